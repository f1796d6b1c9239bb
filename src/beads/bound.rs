//! The matching bound. A move shifts one bead other than the held one by one step, so no drag is
//! shorter than the cheapest way to bring a bead to every cell that lacks one.
//!
//! Beads already in place can be left out: by the triangle inequality, some cheapest matching
//! leaves them where they are.

use super::problem::{ANY, Problem};
use super::rectangle::Rectangle;
use crate::model::{Cell, Meter, Neighbours, Size};
use crate::search::matching::{self, Matcher, QUICK_CELLS, distance_along, exact_cells};

/// Under a time limit, exact matchings get one part in so many of it.
const TIME_PARTS: u32 = 4;

/// A proven lower bound on the moves of any drag, for a problem that is not solved already.
pub fn lower_bound(problem: &Problem, meter: &Meter) -> u64 {
    let mut estimator = Estimator {
        size: problem.size,
        neighbours: problem.rules.neighbours,
        matcher: Matcher::default(),
        is_impatient: matching::patience(meter, TIME_PARTS),
    };
    let mut total = 0;
    let mut best_saving = 0;
    for mut transport in transports(problem) {
        let travel = estimator.travel(&transport);
        total += travel;
        if problem.rules.hold.is_none() && travel > best_saving {
            transport.has_held_bead = true;
            best_saving = best_saving.max(travel.saturating_sub(estimator.travel(&transport)));
        }
    }
    (total - best_saving).max(crossing(problem))
}

/// The held bead must visit every wrong cell, and so cross the rectangle round them.
fn crossing(problem: &Problem) -> u64 {
    let Size { rows, cols } = Rectangle::around(problem.cells_to_visit()).size();
    problem.rules.neighbours.span((rows as i32 - 1, cols as i32 - 1)).into()
}

/// The transport problem of one shade: which cells lack it, and which beads could fill them.
#[derive(Clone, Default)]
pub struct Transport {
    /// The cells that lack the shade.
    pub cells: Vec<Cell>,
    /// The beads of the shade that are not in place, the held one aside.
    pub beads: Vec<Cell>,
    /// Whether the held bead has this shade. It fills one cell for nothing.
    pub has_held_bead: bool,
}

impl Transport {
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

/// The transport problem of each shade that some cell lacks.
fn transports(problem: &Problem) -> impl Iterator<Item = Transport> {
    let mut transports = vec![Transport::default(); problem.shades];
    for (index, cell) in problem.size.cells().enumerate() {
        let shade = problem.start[index] as usize;
        let wanted = problem.target[index] as usize;
        if problem.rules.hold == Some(cell) {
            transports[shade].has_held_bead = true;
            transports[wanted].cells.push(cell);
        } else if shade != wanted {
            transports[shade].beads.push(cell);
            transports[wanted].cells.push(cell);
        }
    }
    transports[ANY as usize].cells.clear();
    transports.into_iter().filter(|transport| !transport.cells.is_empty())
}

/// Matches exactly where size and time allow, and roughly otherwise.
struct Estimator<F> {
    size: Size,
    neighbours: Neighbours,
    matcher: Matcher,
    is_impatient: F,
}

impl<F: Fn() -> bool> Estimator<F> {
    fn travel(&mut self, transport: &Transport) -> u64 {
        let cells = transport.cells.len();
        let is_tiny = cells * transport.beads.len() <= QUICK_CELLS;
        let is_feasible = || cells <= exact_cells(self.size) && !(self.is_impatient)();
        if is_tiny || is_feasible() {
            let exact =
                transport.least_travel(self.neighbours, &mut self.matcher, &self.is_impatient);
            if let Some(travel) = exact {
                return travel;
            }
        }
        transport.rough_travel(self.size)
    }
}
