//! How much it costs for a bead to be away from its goal.

use crate::model::{Cell, Neighbours, Size};

/// The potential of a bead one straight step from its goal. All scores are on this scale.
pub const UNIT: i64 = 100;
/// Above 1, so that far beads are helped at the expense of near ones and none is left behind.
const EXPONENT: f64 = 1.7;
/// How much of the straight-line distance is mixed into the count of king moves, which alone would
/// not tell a bead that is off in one direction from one that is off in both.
const ROUNDNESS: f64 = 0.45;

/// A cell's number on a board twice as wide, where a difference identifies an offset.
pub type Place = i32;

/// The potential of one bead, for every offset on a board.
pub struct Potential {
    stride: i32,
    costs: Vec<u32>,
}

impl Potential {
    pub fn new(size: Size, neighbours: Neighbours) -> Self {
        let cost = |(rows, cols): (i32, i32)| {
            let steps = f64::from(neighbours.span((rows, cols)));
            let roundness = if neighbours == Neighbours::Eight { ROUNDNESS } else { 0.0 };
            let distance =
                steps + roundness * (f64::from(rows * rows + cols * cols).sqrt() - steps);
            (UNIT as f64 * distance.powf(EXPONENT)) as u32
        };
        Self { stride: 2 * size.cols as i32 - 1, costs: size.offsets().map(cost).collect() }
    }

    pub fn place(&self, cell: Cell) -> Place {
        i32::from(cell.row) * self.stride + i32::from(cell.col)
    }

    #[inline]
    pub fn between_places(&self, at: Place, goal: Place) -> u32 {
        self.costs[((self.costs.len() / 2) as i32 + at - goal) as usize]
    }

    #[inline]
    pub fn between(&self, at: Cell, goal: Cell) -> u32 {
        self.between_places(self.place(at), self.place(goal))
    }
}

/// About what one step is worth to a bead of this potential.
pub fn slope(potential: i64) -> i64 {
    (UNIT as f64 * (potential as f64 / UNIT as f64).powf(1.0 - 1.0 / EXPONENT)) as i64
}
