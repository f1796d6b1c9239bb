//! Blocks of any size, and tiles that have an orientation.

use super::Verdict;
use crate::model::{Error, ErrorKind, Instance, Turn};
use crate::solver::Context;

/// Solves rotation puzzles with larger blocks or orientable tiles.
#[derive(Default)]
pub struct BlockSolver {}

impl BlockSolver {
    /// Writes a solution to `turns`.
    pub fn solve(
        &mut self,
        instance: &Instance,
        _context: Context,
        turns: &mut Vec<Turn>,
    ) -> Result<Verdict, Error> {
        turns.clear();
        if instance.boards.is_solved() {
            return Ok(Ok(0));
        }
        Err(Error::new(ErrorKind::Unsupported, "no solver takes these rules"))
    }
}
