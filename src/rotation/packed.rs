//! Boards of up to 16 cells in one word.

use super::Turn;
use crate::model::Size;

/// A board with `BITS` bits per cell, the first cell lowest.
pub fn pack<const BITS: usize>(cells: impl IntoIterator<Item = u32>) -> u64 {
    cells
        .into_iter()
        .enumerate()
        .fold(0, |word, (index, cell)| word | u64::from(cell) << (BITS * index))
}

/// A turn of a packed board: the block's four cells are masked out and shifted.
#[derive(Clone, Copy, Default)]
pub struct PackedTurn {
    keep: u64,
    right: u64,
    left: u64,
    down: u64,
    up: u64,
    cell_bits: u32,
    row_bits: u32,
}

impl PackedTurn {
    pub fn new(size: Size, turn: Turn, bits: usize) -> Self {
        let (cell_bits, row_bits) = (bits as u32, (bits * size.cols) as u32);
        let mut packed = Self { keep: u64::MAX, cell_bits, row_bits, ..Self::default() };
        let cycle = turn.cycle(size);
        for (place, from) in cycle.into_iter().enumerate() {
            let mask = ((1 << bits) - 1) << (bits * from);
            packed.keep ^= mask;
            *match cycle[(place + 1) % 4] as isize - from as isize {
                1 => &mut packed.right,
                -1 => &mut packed.left,
                2.. => &mut packed.down,
                _ => &mut packed.up,
            } = mask;
        }
        packed
    }

    #[inline]
    pub fn apply(&self, board: u64) -> u64 {
        board & self.keep
            | (board & self.right) << self.cell_bits
            | (board & self.left) >> self.cell_bits
            | (board & self.down) << self.row_bits
            | (board & self.up) >> self.row_bits
    }
}
