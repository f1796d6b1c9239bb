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

/// The same towards higher indices. `fits(a, b)` says whether the bead that starts in cell `a` may
/// end in cell `b`.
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
    let fits_next_bead = |&cell: &usize| fits(cell + 1, cell);
    if !(low..high).all(|cell| fits_next_bead(&cell)) {
        return None;
    }
    let lowest_start = low - (0..low).rev().take_while(fits_next_bead).count();
    let highest_end = high + (high..cells - 1).take_while(fits_next_bead).count();
    let grip_from = |from| {
        let to = (high..=highest_end).find(|&to| fits(from, to))?;
        Some(Grip { from, to })
    };
    let starts = (lowest_start..=low).rev().filter(|&from| hold.is_none_or(|hold| hold == from));
    starts.filter_map(grip_from).min_by_key(|grip| grip.to - grip.from)
}

/// Writes the straight drag of a grip.
pub fn slide(size: Size, grip: Grip, path: &mut Path) {
    path.first = size.cell(grip.from);
    let (rows, cols) = path.first.offset_to(size.cell(grip.to));
    path.steps.clear();
    path.steps.resize(grip.from.abs_diff(grip.to), Step::towards(rows, cols));
}
