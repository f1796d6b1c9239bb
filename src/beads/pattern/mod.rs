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

mod construction;
mod fetch;
mod flood;

pub use self::construction::Construction;
use super::line;
use super::problem::{ANY, Problem};
use super::solvability::{self, Grip, Grips};
use crate::model::{Meter, Reason};
use crate::search::matching::QUICK_CELLS;

/// With more free cells than this, two equal beads are left whichever is held, so parity forbids
/// nothing. With no more, it may matter which colours the spare beads really have.
const FEW_FREE_CELLS: usize = 2;

/// A problem with as many beads of each shade as cells, `ANY` included, and a way to solve it.
pub struct Completion {
    pub problem: Problem,
    pub grip: Grip,
}

/// Completes a solvable problem whose board is no line.
pub fn complete(problem: &Problem, meter: &Meter) -> Completion {
    let candidates = fillings(problem).unwrap_or_else(|| vec![merge_spares(problem, meter)]);
    first_solvable(candidates).expect("the problem is solvable")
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
