//! Penalties on the cells that the held bead has visited, which keep it roaming while a board is
//! mixed.
//!
//! Beads near an edge mostly want to go inwards, so the held bead gains by going outwards and gets
//! stuck in a corner. Penalties pile up wherever it lingers and cancel that gain, until only the
//! gains that can be had by going round in circles are left to steer it.

use crate::model::{Cell, Size};

/// How a penalty is spread along each axis: a bell curve with this peak.
const PROFILE: [i64; 7] = [2, 7, 13, PEAK, 13, 7, 2];
const PEAK: i64 = 16;

/// Adds `penalty` at `centre`, and less to the cells round it.
pub fn penalise(penalties: &mut [i64], size: Size, centre: Cell, penalty: i64) {
    let cols = footprint(centre.col, size.cols);
    for (row, row_weight) in footprint(centre.row, size.rows).into_iter().zip(PROFILE) {
        for (col, col_weight) in cols.into_iter().zip(PROFILE) {
            penalties[row * size.cols + col] += penalty * row_weight * col_weight / (PEAK * PEAK);
        }
    }
}

/// The rows or columns round `centre`, from 0. What would spill over an edge is folded back.
fn footprint(centre: u16, side: usize) -> [usize; PROFILE.len()] {
    let first = i32::from(centre) - 1 - PROFILE.len() as i32 / 2;
    std::array::from_fn(|index| {
        let place = (first + index as i32).rem_euclid(2 * side as i32) as usize;
        place.min(2 * side - 1 - place)
    })
}
