//! Lower bounds on the number of turns.

use crate::model::{Cell, Neighbours, Palette, Size, is_odd};
use crate::search::matching::{Matcher, distance_along};

/// A turn moves two tiles one row and two tiles one column. And it is an odd permutation, so with
/// distinct tiles the parity of the count is fixed.
pub fn lower_bound(size: Size, palette: &Palette) -> u64 {
    let (mut vertical, mut horizontal, mut both) = (0, 0, 0);
    let mut matcher = Matcher::default();
    for places in palette.places() {
        // Tiles in place can stay out of the matching, by the triangle inequality.
        let [from, to] = [places.start, places.target].map(|indices| {
            let strays =
                indices.into_iter().filter(|&index| palette.start[index] != palette.target[index]);
            strays.map(|index| size.cell(index)).collect::<Vec<Cell>>()
        });
        vertical += distance_along(|cell| cell.row, &from, &to);
        horizontal += distance_along(|cell| cell.col, &from, &to);
        both +=
            matcher.solve(from.len(), to.len(), |i, j| Neighbours::Four.distance(from[i], to[j]));
    }
    with_parity(palette, vertical.max(horizontal).div_ceil(2).max(both.div_ceil(4)))
}

/// Raises a bound to the next count whose parity is possible.
pub fn with_parity(palette: &Palette, bound: u64) -> u64 {
    bound
        + u64::from(palette.is_distinct() && is_odd(&palette.goals_in_order()) != (bound % 2 == 1))
}
