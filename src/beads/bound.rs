//! The matching bound. A move shifts one bead other than the held one by one step, so no drag is
//! shorter than the cheapest way to bring a bead to every cell that lacks one.
//!
//! Beads already in place can be left out: by the triangle inequality, some cheapest matching
//! leaves them where they are.

use super::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Neighbours, Size};
use crate::search::matching::{self, Matcher, QUICK_CELLS, distance_along, exact_cells};

/// Under a time limit, exact matchings get one part in so many of it.
const TIME_PARTS: u32 = 4;

/// A proven lower bound on the moves of any drag.
pub fn lower_bound(problem: &Problem, meter: &Meter) -> u64 {
    let mut estimator = Estimator {
        size: problem.size,
        neighbours: problem.rules.neighbours,
        matcher: Matcher::default(),
        is_impatient: matching::patience(meter, TIME_PARTS),
    };
    let mut total = 0;
    let mut best_saving = 0;
    for mut errand in errands(problem) {
        let travel = estimator.travel(&errand);
        total += travel;
        if problem.rules.hold.is_none() && travel > best_saving {
            errand.has_held_bead = true;
            best_saving = best_saving.max(travel.saturating_sub(estimator.travel(&errand)));
        }
    }
    total - best_saving
}

/// What is left to do for one shade.
#[derive(Clone, Default)]
pub struct Errand {
    /// The cells that lack the shade.
    pub cells: Vec<Cell>,
    /// The beads of the shade that are not in place, the held one aside.
    pub beads: Vec<Cell>,
    /// Whether the held bead has this shade. It fills one cell for nothing.
    pub has_held_bead: bool,
}

impl Errand {
    /// The least total distance that beads must travel, unless `gives_up` says so first.
    pub fn least_travel(
        &self,
        neighbours: Neighbours,
        matcher: &mut Matcher,
        gives_up: impl Fn() -> bool,
    ) -> Option<u64> {
        let beads = self.beads.len() + usize::from(self.has_held_bead);
        let distance = |cell: usize, bead: usize| {
            self.beads.get(bead).map_or(0, |&bead| neighbours.distance(bead, self.cells[cell]))
        };
        matcher.solve_unless(self.cells.len(), beads, distance, gives_up)
    }

    /// A bound on that which needs no matching. Every bead that is used moves at least once. And
    /// where all are used, sorting gives the cheapest matching along one axis.
    fn rough_travel(&self, size: Size) -> u64 {
        let one_move_each = self.cells.len() as u64 - u64::from(self.has_held_bead);
        if self.beads.len() > self.cells.len() {
            return one_move_each;
        }
        // Leaving out a cell for the held bead saves at most one crossing of the board.
        let along = |axis, side: usize| {
            let saving = if self.has_held_bead { side as u64 } else { 0 };
            distance_along(axis, &self.beads, &self.cells).saturating_sub(saving)
        };
        one_move_each.max(along(|cell| cell.row, size.rows)).max(along(|cell| cell.col, size.cols))
    }
}

/// The errands of the shades that have one.
fn errands(problem: &Problem) -> impl Iterator<Item = Errand> {
    let mut errands = vec![Errand::default(); problem.shades];
    for (index, cell) in problem.size.cells().enumerate() {
        let shade = problem.start[index] as usize;
        let wanted = problem.target[index] as usize;
        if problem.rules.hold == Some(cell) {
            errands[shade].has_held_bead = true;
            errands[wanted].cells.push(cell);
        } else if shade != wanted {
            errands[shade].beads.push(cell);
            errands[wanted].cells.push(cell);
        }
    }
    errands[ANY as usize].cells.clear();
    errands.into_iter().filter(|errand| !errand.cells.is_empty())
}

/// Matches exactly where size and time allow, and roughly otherwise.
struct Estimator<F> {
    size: Size,
    neighbours: Neighbours,
    matcher: Matcher,
    is_impatient: F,
}

impl<F: Fn() -> bool> Estimator<F> {
    fn travel(&mut self, errand: &Errand) -> u64 {
        let cells = errand.cells.len();
        let is_tiny = cells * errand.beads.len() <= QUICK_CELLS;
        let is_feasible = || cells <= exact_cells(self.size) && !(self.is_impatient)();
        if is_tiny || is_feasible() {
            let exact = errand.least_travel(self.neighbours, &mut self.matcher, &self.is_impatient);
            if let Some(travel) = exact {
                return travel;
            }
        }
        errand.rough_travel(self.size)
    }
}
