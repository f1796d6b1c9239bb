//! The potential: how much it costs for a bead to be away from its goal.

use crate::model::{Cell, Neighbours, Size};

/// The potential of a bead one straight step from its goal. All scores are on this scale.
pub const UNIT: i64 = 100;

/// How a bead's potential grows with its offset from its goal.
#[derive(Clone, Copy)]
pub struct Curve {
    /// Above 1, far beads are helped at the expense of near ones, so that none is left behind.
    exponent: f64,
    /// How much of the straight-line distance is mixed into the count of steps.
    roundness: f64,
}

impl Curve {
    /// The count of steps itself, as in the matching bound. It follows a drag that was short.
    pub const LINEAR: Self = Self { exponent: 1.0, roundness: 0.0 };

    /// The curve for boards that are well shuffled.
    ///
    /// King moves alone would not tell a bead that is off in one direction from one that is off in
    /// both. With 4 neighbours a zigzag hauls a bead faster than a straight line, and the
    /// straight-line distance is taken as it is.
    pub fn steep(neighbours: Neighbours) -> Self {
        Self { exponent: 1.7, roundness: if neighbours == Neighbours::Eight { 0.45 } else { 1.0 } }
    }

    /// The curve for patterns, where a move can seldom help any bead but the one being hauled.
    pub fn gentle(neighbours: Neighbours) -> Self {
        Self { exponent: 1.3, ..Self::steep(neighbours) }
    }

    /// Powers come from `libm`, which gives the same bits on every platform, and so the same answers.
    fn cost(self, offset: (i32, i32), neighbours: Neighbours) -> u32 {
        let (rows, cols) = offset;
        let steps = f64::from(neighbours.span(offset));
        let straight_line = f64::from(rows * rows + cols * cols).sqrt();
        let distance = steps + self.roundness * (straight_line - steps);
        (UNIT as f64 * libm::pow(distance, self.exponent)) as u32
    }

    /// About what one step is worth to a bead of this potential.
    pub fn slope(self, potential: i64) -> i64 {
        (UNIT as f64 * libm::pow(potential as f64 / UNIT as f64, 1.0 - 1.0 / self.exponent)) as i64
    }
}

/// A cell's number on a board twice as wide. A bead's place plus its goal's is the index of the
/// offset between them, so a potential takes one addition and one look-up.
pub type WideIndex = i32;

/// The potential of one bead, for every offset on a board.
pub struct Potential {
    pub curve: Curve,
    stride: i32,
    /// The index of the offset zero.
    centre: i32,
    /// Every offset, row by row, and then as many zeros for beads that may end anywhere.
    costs: Vec<u32>,
}

impl Potential {
    pub fn new(size: Size, neighbours: Neighbours, curve: Curve) -> Self {
        let corner = Cell::new(1, 1);
        let quadrant: Vec<u32> =
            size.cells().map(|cell| curve.cost(corner.offset_to(cell), neighbours)).collect();
        let mirrored = |(rows, cols): (i32, i32)| {
            quadrant[rows.unsigned_abs() as usize * size.cols + cols.unsigned_abs() as usize]
        };
        let mut costs: Vec<u32> = size.offsets().map(mirrored).collect();
        let centre = costs.len() as i32 / 2;
        costs.resize(2 * costs.len(), 0);
        Self { curve, stride: 2 * size.cols as i32 - 1, centre, costs }
    }

    /// The place of a bead in this cell.
    #[inline]
    pub fn place(&self, cell: Cell) -> WideIndex {
        i32::from(cell.row - 1) * self.stride + i32::from(cell.col - 1)
    }

    /// The place of a goal in this cell.
    #[inline]
    pub fn goal_place(&self, cell: Cell) -> WideIndex {
        self.centre - self.place(cell)
    }

    /// The place of a goal that costs nothing from anywhere.
    pub fn anywhere(&self) -> WideIndex {
        2 * self.centre + 1
    }

    #[inline]
    pub fn between_places(&self, bead: WideIndex, goal: WideIndex) -> u32 {
        self.costs[(bead + goal) as usize]
    }

    #[inline]
    pub fn between(&self, bead: Cell, goal: Cell) -> u32 {
        self.between_places(self.place(bead), self.goal_place(goal))
    }
}
