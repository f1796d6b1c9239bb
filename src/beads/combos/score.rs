//! How far a board seems from making all its combos.

use super::bitboard::{COLUMN, Cascade, CellSet};
use super::problem::{Problem, TRIPLE};

/// The lower, the nearer.
pub fn score<const PLANES: usize>(problem: &Problem, cascade: &Cascade<PLANES>) -> i64 {
    let mut score = -26 * i64::from(cascade.combos);
    for kind in 1..=problem.last_kind() {
        let beads: CellSet = cascade.leftovers.cells_of(kind);
        let triples = beads.count_ones() / TRIPLE;
        if triples > 0 {
            let spread =
                beads.ilog2() / u32::from(COLUMN) - beads.trailing_zeros() / u32::from(COLUMN);
            score += 3 * i64::from(spread) - 22 * i64::from(triples);
        }
    }
    score
}
