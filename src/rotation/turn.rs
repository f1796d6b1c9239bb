//! A quarter turn of a 2×2 block, and the solvers' view of it.

use crate::model::{Direction, Size, Turn};

impl Turn {
    /// The block's cell indices: the tile in each moves to the next, and the last to the first.
    pub(crate) fn cycle(self, size: Size) -> [usize; 4] {
        let (top, bottom) = (size.index(self.cell), size.index(self.cell) + size.cols);
        if self.clockwise {
            [top, top + 1, bottom + 1, bottom]
        } else {
            [top, bottom, bottom + 1, top + 1]
        }
    }

    pub(super) fn apply<T: Copy>(self, size: Size, board: &mut [T]) {
        let [a, b, c, d] = self.cycle(size);
        [board[b], board[c], board[d], board[a]] = [board[a], board[b], board[c], board[d]];
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.cell.row.abs_diff(other.cell.row) < 2 && self.cell.col.abs_diff(other.cell.col) < 2
    }

    /// Every legal turn: blocks row by row, clockwise first.
    pub(crate) fn all(size: Size, direction: Direction) -> Vec<Self> {
        let senses: &[bool] = if direction == Direction::Both { &[true, false] } else { &[true] };
        let blocks = Size::new(size.rows - 1, size.cols - 1).cells();
        blocks
            .flat_map(|cell| senses.iter().map(move |&clockwise| Self { cell, clockwise }))
            .collect()
    }
}

/// Merges turns of one block that only unrelated turns keep apart.
pub(super) fn simplify(turns: &mut Vec<Turn>, direction: Direction) {
    /// How far back to look for a turn to merge with.
    const REACH: usize = 64;
    let mut merged: Vec<(Turn, u8)> = Vec::with_capacity(turns.len());
    for turn in turns.drain(..) {
        let quarters = if turn.clockwise { 1 } else { 3 };
        let mut recent = (0..merged.len()).rev().take(REACH);
        match recent.find(|&index| merged[index].0.overlaps(turn)) {
            Some(index) if merged[index].0.cell == turn.cell => {
                merged[index].1 = (merged[index].1 + quarters) % 4;
                if merged[index].1 == 0 {
                    merged.remove(index);
                }
            }
            _ => merged.push((turn, quarters)),
        }
    }
    for (Turn { cell, .. }, quarters) in merged {
        let clockwise = quarters != 3 || direction == Direction::Clockwise;
        turns.extend(std::iter::repeat_n(
            Turn { cell, clockwise },
            if clockwise { quarters.into() } else { 1 },
        ));
    }
}
