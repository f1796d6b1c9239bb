//! Turning 2×2 blocks until the board matches its target.
//!
//! A [`small`] board gets a shortest solution at every effort, and so does one that is [`near`] its
//! target. Any other gets a first solution from the [construction](construct), and that is all of
//! effort fast. The other efforts go on from there in an [`attempt`], where beams ([`short`]) take
//! turns with [`exact`] search.

mod attempt;
pub mod blocks;
mod bound;
mod construct;
pub mod distances;
mod exact;
mod labelling;
mod meet;
mod near;
mod optimal;
mod packed;
mod problem;
pub mod rank;
mod replay;
mod short;
mod small;
pub mod table;
mod turn;
pub mod walks;

use self::attempt::RotationAttempt;
use self::bound::Parity;
use self::construct::Constructor;
use self::meet::{Meet, Meeting};
use self::problem::{Problem, Variant};
pub use self::replay::Replay;
use self::small::SmallSolver;
use crate::model::{Boards, Direction, Effort, Error, Instance, Palette, Reason, Turn};
use crate::solver::Context;

/// Every board with more cells than this, and no line, reaches every arrangement of its tiles.
const MOST_CRAMPED_CELLS: usize = 6;

/// A proven lower bound, or why there is no solution.
pub type Verdict = Result<u64, Reason>;

/// Why no solution exists, if none does. The direction makes no difference, since three turns one
/// way are one the other way.
pub fn obstacle(boards: &Boards) -> Option<Reason> {
    let palette = match Palette::of(boards) {
        Ok(palette) => palette,
        Err(reason) => return Some(reason),
    };
    if palette.is_solved() {
        None
    } else if boards.size.is_line() {
        Some(Reason::Line)
    } else if boards.size.area() > MOST_CRAMPED_CELLS {
        None
    } else {
        let variant = Variant { size: boards.size, direction: Direction::Both };
        let problem = Problem { variant, start: &palette.start, target: &palette.target };
        let meeting = Meet::new(problem).resume(usize::MAX);
        matches!(meeting, Meeting::Unreachable).then_some(Reason::Unreachable)
    }
}

/// The rotation solvers' memory, reused from one board to the next.
#[derive(Default)]
pub struct RotationSolver {
    palette: Palette,
    small: SmallSolver,
}

impl RotationSolver {
    /// Writes a solution to `turns`.
    pub fn solve(
        &mut self,
        instance: &Instance,
        context: Context,
        turns: &mut Vec<Turn>,
    ) -> Result<Verdict, Error> {
        let boards = &instance.boards;
        let direction = instance.rules.direction;
        turns.clear();
        if let Some(tiles) = table::tiles(boards, direction) {
            table::walk(context.tables.three_by_three()?, tiles, turns);
            return Ok(Ok(turns.len() as u64));
        }
        Ok(self.search(boards, direction, context, turns))
    }

    fn search(
        &mut self,
        boards: &Boards,
        direction: Direction,
        context: Context,
        turns: &mut Vec<Turn>,
    ) -> Verdict {
        self.palette.load(boards)?;
        let palette = &self.palette;
        let size = boards.size;
        if palette.is_solved() {
            return Ok(0);
        }
        if size.is_line() {
            return Err(Reason::Line);
        }
        let variant = Variant { size, direction };
        let problem = Problem { variant, start: &palette.start, target: &palette.target };
        if size.area() <= distances::MOST_CELLS {
            *turns = self.small.solve(problem, context).ok_or(Reason::Unreachable)?;
            return Ok(turns.len() as u64);
        }
        let effort = context.options.effort;
        if let Some(shortest) = near::within(problem, always_exact(effort)) {
            *turns = shortest;
            return Ok(turns.len() as u64);
        }

        let mut constructor = Constructor { small: &mut self.small, context };
        constructor.complete(problem, turns);
        let not_near = always_exact(effort) as u64 + 1;
        let bound = bound::by_travel(size, palette, context.meter).max(not_near);
        let bound = Parity::of(palette).round_up(bound);
        if effort == Effort::Fast {
            return Ok(bound);
        }
        Ok(RotationAttempt::new(problem, palette, turns, bound, constructor).improve())
    }
}

/// A board of any size that is at most this many turns from its target gets a shortest solution.
fn always_exact(effort: Effort) -> usize {
    if effort == Effort::Fast { 3 } else { 4 }
}
