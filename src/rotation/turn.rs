//! A quarter turn of a 2×2 block, as the solvers see it.

use crate::model::{Cell, Direction, Size, Turn};
use crate::search::symmetry::Symmetry;

/// The cells of a block, and so the most tiles that a turn moves.
pub const BLOCK_CELLS: usize = 4;

impl Turn {
    /// The block's cell indices: the tile in each moves to the next, and the last to the first.
    #[inline]
    pub(super) fn cycle(self, size: Size) -> [usize; BLOCK_CELLS] {
        let top = size.index(self.cell);
        let bottom = top + size.cols;
        if self.clockwise {
            [top, top + 1, bottom + 1, bottom]
        } else {
            [top, bottom, bottom + 1, top + 1]
        }
    }

    #[inline]
    pub(super) fn apply<T: Copy>(self, size: Size, board: &mut [T]) {
        let [a, b, c, d] = self.cycle(size);
        [board[b], board[c], board[d], board[a]] = [board[a], board[b], board[c], board[d]];
    }

    /// The same turn, once its board of this size is laid down anew.
    pub(super) fn image(self, size: Size, symmetry: Symmetry) -> Self {
        let one = symmetry.cell(size, self.cell);
        let opposite = symmetry.cell(size, Cell::new(self.cell.row + 1, self.cell.col + 1));
        Self {
            cell: Cell::new(one.row.min(opposite.row), one.col.min(opposite.col)),
            clockwise: self.clockwise != symmetry.is_reflection(),
        }
    }
}

/// Whether one block can hold both cells. Of two blocks' top left cells: whether they overlap.
#[inline]
pub fn are_close(one: Cell, other: Cell) -> bool {
    one.row.abs_diff(other.row) < 2 && one.col.abs_diff(other.col) < 2
}

/// Some quarter turns of one block, counted clockwise.
struct Twist {
    block: Cell,
    quarters: usize,
}

/// Merges turns of one block that only unrelated turns keep apart, and makes what is left of them by
/// the fewest turns in `direction`.
pub fn simplify(turns: &mut Vec<Turn>, direction: Direction) {
    /// How far back to look for a turn to merge with.
    const REACH: usize = 64;
    let mut twists: Vec<Twist> = Vec::with_capacity(turns.len());
    for turn in turns.drain(..) {
        let quarters = if turn.clockwise { 1 } else { 3 };
        let mut recent = (0..twists.len()).rev().take(REACH);
        match recent.find(|&index| are_close(twists[index].block, turn.cell)) {
            Some(index) if twists[index].block == turn.cell => {
                twists[index].quarters = (twists[index].quarters + quarters) % 4;
                if twists[index].quarters == 0 {
                    twists.remove(index);
                }
            }
            _ => twists.push(Twist { block: turn.cell, quarters }),
        }
    }
    for Twist { block, quarters } in twists {
        let clockwise = match direction {
            Direction::Both => quarters <= 2,
            one_way => one_way == Direction::Clockwise,
        };
        let count = if clockwise { quarters } else { 4 - quarters };
        turns.extend(std::iter::repeat_n(Turn { cell: block, clockwise }, count));
    }
}
