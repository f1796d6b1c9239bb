//! The construction: a solution at once, for any board on which every arrangement can be reached.
//!
//! A board is settled [line by line](lines). That stirs up all that lies after the first wrong
//! tile, so a board with few wrong tiles is also mended [patch by patch](patches), and the shorter
//! of the two solutions is kept.

mod lines;
mod patches;
mod window;

use super::distances;
use super::problem::Problem;
use super::small::SmallSolver;
use super::{near, turn};
use crate::model::Turn;
use crate::solver::Context;

/// Patches are tried where at most one tile in so many is wrong.
const CELLS_PER_WRONG_TILE: usize = 3;
/// A patch that is this near to its target gets a shortest solution.
const NEAR_TURNS: usize = 3;

/// The construction, and what it needs for the small boards that it ends with.
pub struct Constructor<'a> {
    pub small: &'a mut SmallSolver,
    pub context: Context<'a>,
}

impl Constructor<'_> {
    /// Makes a solution of `turns`, by adding what they leave to do. A turn that goes the wrong way
    /// becomes three.
    pub fn complete(&mut self, problem: Problem, turns: &mut Vec<Turn>) {
        let board = problem.board_after(turns);
        let rest = Problem { start: &board, ..problem };
        let wrong_tiles = rest.wrong_cells().count();
        let direction = problem.variant.direction;
        if wrong_tiles > 0 {
            let mut by_lines = self.by_lines(rest);
            if wrong_tiles * CELLS_PER_WRONG_TILE <= board.len() {
                let mut by_patches = self.by_patches(rest);
                turn::simplify(&mut by_lines, direction);
                turn::simplify(&mut by_patches, direction);
                turns.extend(std::cmp::min_by_key(by_lines, by_patches, Vec::len));
            } else {
                turns.extend(by_lines);
            }
        }
        turn::simplify(turns, direction);
    }

    fn by_lines(&mut self, problem: Problem) -> Vec<Turn> {
        if problem.variant.size.area() <= distances::MOST_CELLS {
            let shortest = self.small.solve(problem, self.context);
            return shortest.expect("a board of 8 cells or more reaches every arrangement");
        }
        let settled = lines::settle(problem);
        let mut turns = settled.turns;
        let rest = Problem { start: &settled.board, ..problem };
        turns.extend(settled.rest.solve(rest, |part| self.by_lines(part)));
        turns
    }

    /// Each patch is mended by turns that leave all other cells as they were.
    fn by_patches(&mut self, problem: Problem) -> Vec<Turn> {
        let mut turns = Vec::new();
        let mut board = problem.start.to_vec();
        for patch in patches::find(problem) {
            let mut mended = board.clone();
            for &cell in &patch {
                mended[cell] = problem.target[cell];
            }
            let mending = Problem { variant: problem.variant, start: &board, target: &mended };
            turns.extend(near::within(mending, NEAR_TURNS).unwrap_or_else(|| {
                let window = window::Window::around(problem.variant.size, &patch);
                window.solve(mending, |part| self.by_lines(part))
            }));
            board = mended;
        }
        turns
    }
}
