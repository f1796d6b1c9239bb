//! Takes the moves out of a drag that plainly do nothing.

use super::problem::Problem;
use crate::model::{Cell, Path};

/// Shortens a drag that solves `problem`. It still does so afterwards.
pub fn trim(problem: &Problem, path: &mut Path) {
    cancel_reversals(path);
    if problem.rules.hold.is_none() {
        drop_idle_start(problem, path);
    }
    if problem.is_pattern() {
        stop_when_solved(problem, path);
    }
}

/// A move and its reverse undo each other. Such pairs arise where two drags are joined.
fn cancel_reversals(path: &mut Path) {
    let steps = &mut path.steps;
    let mut kept = 0;
    for index in 0..steps.len() {
        if kept > 0 && steps[kept - 1] == steps[index].reversed() {
            kept -= 1;
        } else {
            steps[kept] = steps[index];
            kept += 1;
        }
    }
    steps.truncate(kept);
}

/// Drops the first moves, as long as they swap equal beads.
fn drop_idle_start(problem: &Problem, path: &mut Path) {
    let shade = |cell: Cell| problem.start[problem.size.index(cell)];
    let held = shade(path.first);
    let idle_cells = path.cells().take_while(|&cell| shade(cell) == held);
    let (idle_moves, first) = idle_cells.enumerate().last().expect("a path has a first cell");
    path.first = first;
    path.steps.drain(..idle_moves);
}

/// Ends the drag as soon as the pattern is met. The construction goes on to tidy the free cells.
fn stop_when_solved(problem: &Problem, path: &mut Path) {
    let mut board = problem.start.clone();
    let mut wrong = problem.wrong_cells().count();
    let mut held = problem.size.index(path.first);
    let mut moves = 0;
    for next in path.cells().skip(1).map(|cell| problem.size.index(cell)) {
        if wrong == 0 {
            break;
        }
        for (cell, other) in [(held, next), (next, held)] {
            wrong += usize::from(problem.fits(board[cell], cell));
            wrong -= usize::from(problem.fits(board[other], cell));
        }
        board.swap(held, next);
        held = next;
        moves += 1;
    }
    assert_eq!(wrong, 0, "the drag solves the problem");
    path.steps.truncate(moves);
}
