//! Boards of up to 16 cells in one word: `BITS` bits for each cell, row by row from the lowest.

use crate::model::{Size, Turn};

/// The most cells of a board that can be packed.
pub const MOST_CELLS: usize = 16;
/// The bits that tell the shades of such a board apart.
pub const SHADE_BITS: usize = 4;

/// Packs values that fit `BITS` bits.
pub fn pack<const BITS: usize>(values: impl IntoIterator<Item = u32>) -> u64 {
    let mut board = 0;
    for (cell, value) in values.into_iter().enumerate() {
        debug_assert!(value < 1 << BITS, "a value fits its cell");
        board |= u64::from(value) << (BITS * cell);
    }
    board
}

/// A turn of a packed board. Each tile of the block goes another way, and so is one shift:
///
/// ```text
/// clockwise   → ↓     anticlockwise   ↓ ←
///             ↑ ←                     → ↑
/// ```
#[derive(Clone, Copy)]
pub struct PackedTurn<const BITS: usize> {
    /// The bits of the cells outside the block.
    stays: u64,
    goes_right: u64,
    goes_left: u64,
    goes_down: u64,
    goes_up: u64,
    row_bits: u32,
}

impl<const BITS: usize> PackedTurn<BITS> {
    pub fn new(size: Size, turn: Turn) -> Self {
        let row_bits = BITS * size.cols;
        let top_left = ((1 << BITS) - 1) << (BITS * size.index(turn.cell));
        let top_right = top_left << BITS;
        let bottom_left = top_left << row_bits;
        let bottom_right = bottom_left << BITS;
        Self {
            stays: !(top_left | top_right | bottom_left | bottom_right),
            goes_right: if turn.clockwise { top_left } else { bottom_left },
            goes_left: if turn.clockwise { bottom_right } else { top_right },
            goes_down: if turn.clockwise { top_right } else { top_left },
            goes_up: if turn.clockwise { bottom_left } else { bottom_right },
            row_bits: row_bits as u32,
        }
    }

    /// Packs each of these turns.
    pub fn each(size: Size, turns: impl IntoIterator<Item = Turn>) -> Vec<Self> {
        turns.into_iter().map(|turn| Self::new(size, turn)).collect()
    }

    /// Whether the turn moves any of these bits.
    pub fn moves_any(&self, bits: u64) -> bool {
        bits & !self.stays != 0
    }

    #[inline]
    pub fn apply(&self, board: u64) -> u64 {
        (board & self.stays)
            | ((board & self.goes_right) << BITS)
            | ((board & self.goes_left) >> BITS)
            | ((board & self.goes_down) << self.row_bits)
            | ((board & self.goes_up) >> self.row_bits)
    }
}
