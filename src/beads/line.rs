//! Boards of one row or one column. The held bead is taken out and put back, and the beads between
//! shift by one cell:
//!
//! ```text
//! a X b c d e   →   a b c d X e
//!   from              to
//! ```

use super::solvability::Grip;
use crate::model::{Path, Shade, Size, Step};

/// The shortest drag after which every cell `fits` its bead, if there is one.
pub fn shortest_grip(
    start: &[Shade],
    fits: impl Fn(Shade, usize) -> bool,
    hold: Option<usize>,
) -> Option<Grip> {
    let last = start.len() - 1;
    let forwards = shortest_forwards(start.len(), |bead, cell| fits(start[bead], cell), hold);
    let backwards = shortest_forwards(
        start.len(),
        |bead, cell| fits(start[last - bead], last - cell),
        hold.map(|hold| last - hold),
    );
    let backwards = backwards.map(|grip| Grip { from: last - grip.from, to: last - grip.to });
    forwards.into_iter().chain(backwards).min_by_key(|grip| grip.from.abs_diff(grip.to))
}

/// The same towards higher indices. `fits` is asked about the bead that starts in its first cell.
fn shortest_forwards(
    cells: usize,
    fits: impl Fn(usize, usize) -> bool,
    hold: Option<usize>,
) -> Option<Grip> {
    let mut wrong = (0..cells).filter(|&cell| !fits(cell, cell));
    let Some(low) = wrong.next() else {
        let cell = hold.unwrap_or(0);
        return Some(Grip { from: cell, to: cell });
    };
    let high = wrong.next_back().unwrap_or(low);
    // The drag must cover all wrong cells, and may cover more where the shift does no harm.
    let takes_next = |&cell: &usize| fits(cell + 1, cell);
    if !(low..high).all(|cell| takes_next(&cell)) {
        return None;
    }
    let lowest = (0..low).rev().take_while(takes_next).last().unwrap_or(low);
    let highest = high + (high..cells - 1).take_while(takes_next).count();
    let grip_from = |from| Some(Grip { from, to: (high..=highest).find(|&to| fits(from, to))? });
    let starts = (lowest..=low).rev().filter(|&from| hold.is_none_or(|hold| hold == from));
    starts.filter_map(grip_from).min_by_key(|grip| grip.to - grip.from)
}

/// Writes the straight drag of a grip.
pub fn slide(size: Size, grip: Grip, path: &mut Path) {
    path.first = size.cell(grip.from);
    let (rows, cols) = path.first.offset_to(size.cell(grip.to));
    path.steps.clear();
    path.steps.resize(grip.from.abs_diff(grip.to), Step::towards(rows, cols));
}
