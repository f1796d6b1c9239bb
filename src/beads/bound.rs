//! The matching bound. A move shifts one bead other than the held one by one step, so no drag is
//! shorter than the cheapest way to send those beads to cells of their colour.
//!
//! Beads already in place can be left out: by the triangle inequality, some cheapest matching
//! leaves them where they are.

use crate::model::{BeadRules, Cell, Neighbours, Palette, Size};
use crate::search::matching::{Matcher, distance_along, exact_cells};

/// A proven lower bound on the moves of any drag.
pub fn lower_bound(size: Size, palette: &Palette, rules: BeadRules) -> u64 {
    let hold = rules.hold.map(|cell| size.index(cell));
    let mut strays = vec![(Vec::new(), Vec::new()); palette.shades()];
    for (index, cell) in size.cells().enumerate() {
        let (shade, wanted) = (palette.start[index], palette.target[index]);
        let is_held = hold == Some(index);
        if shade != wanted && !is_held {
            strays[shade as usize].0.push(cell);
        }
        if shade != wanted || is_held {
            strays[wanted as usize].1.push(cell);
        }
    }
    let mut matcher = Matcher::default();
    let (mut total, mut best_saving) = (0, 0);
    for (beads, cells) in strays.iter().filter(|(beads, _)| !beads.is_empty()) {
        let mut cost = |free_one| match beads.len() <= exact_cells(size) {
            true => travel(&mut matcher, beads, cells, rules.neighbours, free_one),
            false => travel_along_axes(size, beads, cells, free_one),
        };
        let all_travel = cost(false);
        total += all_travel;
        if hold.is_none() {
            best_saving = best_saving.max(all_travel.saturating_sub(cost(true)));
        }
    }
    total - best_saving
}

/// The least total distance from beads to cells. With `free_one`, one bead travels for nothing.
fn travel(
    matcher: &mut Matcher,
    beads: &[Cell],
    cells: &[Cell],
    neighbours: Neighbours,
    free_one: bool,
) -> u64 {
    let distance = |bead: usize, cell: usize| neighbours.distance(beads[bead], cells[cell]);
    if !free_one {
        return matcher.solve(beads.len(), cells.len(), distance);
    }
    // An extra row and column take one cell and one bead, and must not take each other.
    let extra = beads.len();
    matcher.solve(extra + 1, extra + 1, |bead, cell| match (bead == extra, cell == extra) {
        (false, false) => distance(bead, cell),
        (true, true) => u32::MAX,
        _ => 0,
    })
}

/// A weaker bound on `travel` for many beads. Along one axis, sorting gives the cheapest matching;
/// and every bead moves at least once.
fn travel_along_axes(size: Size, beads: &[Cell], cells: &[Cell], free_one: bool) -> u64 {
    // Leaving out a bead or a cell saves at most one crossing of the board.
    let one_is_spare = free_one || cells.len() > beads.len();
    let along = |axis, side: usize| {
        distance_along(axis, beads, cells).saturating_sub(if one_is_spare {
            side as u64
        } else {
            0
        })
    };
    along(|cell| cell.row, size.rows)
        .max(along(|cell| cell.col, size.cols))
        .max(beads.len() as u64 - u64::from(free_one))
}
