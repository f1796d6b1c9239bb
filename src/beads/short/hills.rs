//! Keeps the held bead roaming while a board is mixed.
//!
//! Beads near an edge mostly want to go inwards, so the held bead gains by going outwards and
//! sinks into a corner. A little hill raised wherever it lingers fills such hollows, until only
//! the gains that can be had by going round in circles are left to steer it.

use crate::model::{Cell, Size};

/// A bell curve a cell and a half wide, in sixteenths.
const PROFILE: [i64; 7] = [2, 7, 13, 16, 13, 7, 2];

/// Raises a hill of this height round `centre`.
pub fn raise(ground: &mut [i64], size: Size, centre: Cell, height: i64) {
    let cols = footprint(centre.col, size.cols);
    for (row, row_weight) in footprint(centre.row, size.rows).into_iter().zip(PROFILE) {
        for (col, col_weight) in cols.into_iter().zip(PROFILE) {
            ground[row * size.cols + col] += height * row_weight * col_weight / 256;
        }
    }
}

/// The rows or columns under a hill, from 0. What would spill over an edge is folded back.
fn footprint(centre: u16, side: usize) -> [usize; PROFILE.len()] {
    let first = i32::from(centre) - 1 - PROFILE.len() as i32 / 2;
    std::array::from_fn(|index| {
        let place = (first + index as i32).rem_euclid(2 * side as i32) as usize;
        place.min(2 * side - 1 - place)
    })
}
