//! Keeps the held bead roaming while a board is mixed.
//!
//! Beads near an edge mostly want to go inwards, so the held bead gains by going outwards and
//! sinks into a corner. A little hill raised wherever it lingers fills such hollows, until only
//! the gains that can be had by going round in circles are left to steer it.

use crate::model::{Cell, Size};

/// A bell curve a cell and a half wide, in sixteenths.
const PROFILE: [(i32, i64); 7] = [(-3, 2), (-2, 7), (-1, 13), (0, 16), (1, 13), (2, 7), (3, 2)];

/// Raises a hill of this height round `centre`. What would spill over an edge is folded back.
pub fn raise(ground: &mut [i64], size: Size, centre: Cell, height: i64) {
    let fold = |centre: u16, shift: i32, side: usize| {
        let place = (i32::from(centre) - 1 + shift).rem_euclid(2 * side as i32) as usize;
        place.min(2 * side - 1 - place)
    };
    let cols = PROFILE.map(|(shift, weight)| (fold(centre.col, shift, size.cols), weight));
    for (shift, row_weight) in PROFILE {
        let row = &mut ground[fold(centre.row, shift, size.rows) * size.cols..];
        cols.iter().for_each(|&(col, weight)| row[col] += height * row_weight * weight / 256);
    }
}
