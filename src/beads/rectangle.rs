//! A part of a board, to be solved as a board of its own.

use crate::model::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    top_left: Cell,
    bottom_right: Cell,
}

impl Rectangle {
    /// The smallest rectangle that has all of these cells. There must be one at least.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        let rectangles = cells.into_iter().map(|cell| Self { top_left: cell, bottom_right: cell });
        rectangles.reduce(Self::joined).expect("a rectangle has a cell")
    }

    fn joined(self, other: Self) -> Self {
        let top = self.top_left.row.min(other.top_left.row);
        let left = self.top_left.col.min(other.top_left.col);
        let bottom = self.bottom_right.row.max(other.bottom_right.row);
        let right = self.bottom_right.col.max(other.bottom_right.col);
        Self { top_left: Cell::new(top, left), bottom_right: Cell::new(bottom, right) }
    }

    /// With so many more cells on each side, as far as the `board` goes.
    pub fn grown(self, margin: u16, board: Size) -> Self {
        let lower = |place: u16| place.saturating_sub(margin).max(1);
        let higher = |place: u16, side: usize| (place + margin).min(side as u16);
        let Self { top_left, bottom_right } = self;
        Self {
            top_left: Cell::new(lower(top_left.row), lower(top_left.col)),
            bottom_right: Cell::new(
                higher(bottom_right.row, board.rows),
                higher(bottom_right.col, board.cols),
            ),
        }
    }

    pub fn size(self) -> Size {
        let (rows, cols) = self.top_left.offset_to(self.bottom_right);
        Size::new(rows as usize + 1, cols as usize + 1)
    }

    /// A cell of the board, as the rectangle counts it.
    pub fn inner(self, cell: Cell) -> Cell {
        Cell::new(cell.row + 1 - self.top_left.row, cell.col + 1 - self.top_left.col)
    }

    /// A cell of the rectangle, as the board counts it.
    pub fn outer(self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.top_left.row - 1, cell.col + self.top_left.col - 1)
    }

    /// What the rectangle shows of a board of this size.
    pub fn crop<T: Copy>(self, size: Size, board: &[T]) -> Vec<T> {
        self.size().cells().map(|cell| board[size.index(self.outer(cell))]).collect()
    }
}
