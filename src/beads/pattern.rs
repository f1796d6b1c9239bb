//! Patterns: targets that leave cells free.
//!
//! The bound and the searches take a pattern as it is. Solvability and the construction need a
//! place for every bead, so for them it is *completed*: the nearest beads are chosen for the cells
//! that ask for one, and all other beads become one colour, which the free cells ask for.
//!
//! ```text
//!  start    pattern        completed start and target
//!  R G R    R R .          R . R    R R .
//!  B R G    . . .    →     . . .    . . .
//! ```

use super::construct::{self, Constructor};
use super::line;
use super::problem::{ANY, Problem};
use super::solvability::{self, Grip, Grips};
use crate::model::{Cell, Meter, Path, Reason, Search, Size, Step};
use crate::search::matching::QUICK_CELLS;
use crate::search::route::Tally;

/// With more free cells than this, two equal beads are left whichever is held, so parity forbids
/// nothing. With no more, it may matter which colours the spare beads really have.
const FEW_FREE_CELLS: usize = 2;

/// A problem with as many beads of each shade as cells, `ANY` included, and a way to solve it.
pub struct Completion {
    pub problem: Problem,
    pub grip: Grip,
}

/// Completes a problem whose board is no line, or proves that no drag solves it.
pub fn complete(problem: &Problem, meter: &Meter) -> Result<Completion, Reason> {
    first_solvable(fillings(problem).unwrap_or_else(|| vec![merge_spares(problem, meter)]))
}

fn first_solvable(candidates: Vec<Problem>) -> Result<Completion, Reason> {
    let with_grip = |problem: Problem| {
        let grip = solvability::grip(problem.size, &problem.palette(), problem.rules).ok()?;
        Some(Completion { problem, grip })
    };
    candidates.into_iter().find_map(with_grip).ok_or(Reason::Parity)
}

/// Fails if no drag solves the problem. It chooses no beads, and so is quick on any board.
pub fn check(problem: &Problem) -> Result<(), Reason> {
    if problem.size.is_line() {
        line_grip(problem)?;
    } else if let Some(fillings) = fillings(problem) {
        first_solvable(fillings)?;
    }
    Ok(())
}

/// The shortest drag on a board that is a line.
pub fn line_grip(problem: &Problem) -> Result<Grip, Reason> {
    let hold = problem.rules.hold.map(|cell| problem.size.index(cell));
    line::shortest_grip(&problem.start, |shade, cell| problem.fits(shade, cell), hold)
        .ok_or(Reason::Line)
}

/// The cells from which a solving drag can start, on a board that is no line.
pub fn holds(problem: &Problem) -> Vec<usize> {
    let Problem { size, rules, .. } = *problem;
    if let Some(hold) = rules.hold {
        return vec![size.index(hold)];
    }
    let Some(fillings) = fillings(problem) else { return (0..size.area()).collect() };
    let mut holds = Vec::new();
    for filling in fillings {
        holds.extend(Grips::new(size, &filling.palette(), rules.neighbours).holds());
    }
    holds.sort_unstable();
    holds.dedup();
    holds
}

/// Every full target that meets the pattern, if few cells are free.
fn fillings(problem: &Problem) -> Option<Vec<Problem>> {
    let free: Vec<usize> = problem.free_cells().collect();
    if free.len() > FEW_FREE_CELLS {
        return None;
    }
    let mut spares = problem.counts(&problem.start);
    for &shade in problem.target.iter().filter(|&&shade| shade != ANY) {
        spares[shade as usize] -= 1;
    }
    let shades = (0..).zip(spares).flat_map(|(shade, count)| (0..count).map(move |_| shade));
    let mut filled = problem.clone();
    for (&cell, shade) in free.iter().zip(shades) {
        filled.target[cell] = shade;
    }
    let mut fillings = vec![filled];
    if let [one, other] = free[..] {
        fillings.push(fillings[0].clone());
        fillings[1].target.swap(one, other);
    }
    Some(fillings)
}

fn merge_spares(problem: &Problem, meter: &Meter) -> Problem {
    let distance = |from, to| problem.rules.neighbours.distance(from, to);
    let goals = problem.goals(QUICK_CELLS, distance, meter);
    let start = goals.iter().map(|&goal| problem.target[goal]).collect();
    Problem { start, ..problem.clone() }
}

/// The construction's drag for a problem whose board is no line.
pub fn construct(
    problem: &Problem,
    constructor: &mut Constructor,
    search: Search,
    meter: &Meter,
    tally: &mut impl Tally,
) -> Result<Path, Reason> {
    let completed = complete(problem, meter)?.problem;
    let mut path = Path::default();
    let job =
        construct::Problem { boards: &completed.boards(), rules: problem.rules, search, meter };
    constructor.solve_boards(job, &mut path, tally)?;
    if problem.rules.hold.is_none() {
        drop_idle_start(&completed, &mut path);
    }
    stop_when_solved(problem, &mut path);
    Ok(path)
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

/// Ends the drag as soon as the pattern is met: the construction goes on to tidy the free cells.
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
    path.steps.truncate(moves);
}

/// Flips a board so that the cells that ask for a bead lie towards the top left. Boards are settled
/// from there, and what comes after the last such cell costs nothing.
#[derive(Clone, Copy)]
pub struct Mirror {
    size: Size,
    flips_rows: bool,
    flips_cols: bool,
}

impl Mirror {
    pub fn suiting(problem: &Problem) -> Self {
        let size = problem.size;
        let mut below_middle = 0;
        let mut right_of_middle = 0;
        for (cell, _) in size.cells().zip(&problem.target).filter(|(_, shade)| **shade != ANY) {
            below_middle += 2 * i64::from(cell.row) - (size.rows as i64 + 1);
            right_of_middle += 2 * i64::from(cell.col) - (size.cols as i64 + 1);
        }
        Self { size, flips_rows: below_middle > 0, flips_cols: right_of_middle > 0 }
    }

    pub fn flip_problem(self, problem: &mut Problem) {
        problem.rules.hold = problem.rules.hold.map(|cell| self.cell(cell));
        for board in [&mut problem.start, &mut problem.target] {
            *board =
                self.size.cells().map(|cell| board[self.size.index(self.cell(cell))]).collect();
        }
    }

    pub fn flip_path(self, path: &mut Path) {
        path.first = self.cell(path.first);
        let flip = |offset: i16, flips: bool| i32::from(if flips { -offset } else { offset });
        for step in &mut path.steps {
            let (rows, cols) = step.offset();
            *step = Step::towards(flip(rows, self.flips_rows), flip(cols, self.flips_cols));
        }
    }

    fn cell(self, cell: Cell) -> Cell {
        let row = if self.flips_rows { self.size.rows as u16 + 1 - cell.row } else { cell.row };
        let col = if self.flips_cols { self.size.cols as u16 + 1 - cell.col } else { cell.col };
        Cell::new(row, col)
    }
}
