//! Which patterns each shape uses, and from which sides each is looked at.

use super::pattern::Pattern;
use crate::model::{Cell, Direction, Size, Turn};

/// A pattern laid on the board after some quarter turns of the whole board. Turning the board
/// keeps clockwise clockwise, which a reflection would not, so this serves both rules.
pub struct View {
    pub pattern: Pattern,
    quarters: u8,
    board: Size,
}

impl View {
    /// Where a cell of the board lies in the pattern.
    pub fn cell(&self, cell: Cell) -> Cell {
        let turn = |(cell, size): (Cell, Size), _| {
            (Cell::new(cell.col, size.rows as u16 + 1 - cell.row), Size::new(size.cols, size.rows))
        };
        (0..self.quarters).fold((cell, self.board), turn).0
    }

    pub fn turn(&self, turn: Turn) -> Turn {
        let far = Cell::new(turn.cell.row + 1, turn.cell.col + 1);
        let (one, other) = (self.cell(turn.cell), self.cell(far));
        Turn { cell: Cell::new(one.row.min(other.row), one.col.min(other.col)), ..turn }
    }
}

type Colouring = fn(u32, u32) -> u32;

/// The views of a board of 11 to 16 cells.
pub fn views(board: Size, direction: Direction) -> Vec<View> {
    let upright = u8::from(board.rows > board.cols);
    let size = Size::new(board.rows.min(board.cols), board.rows.max(board.cols));
    let colourings: &[(Colouring, &[u8])] = match (size.rows, size.cols) {
        (4, 4) => &[(|row, _| row, &[0, 1]), (|row, col| row / 2 * 2 + col / 2, &[0])],
        (3, 4) => &[
            (|_, col| col, &[0]),
            (|row, _| row, &[0]),
            (|row, col| row.min(1) * 2 + col / 2, &[0, 2]),
        ],
        (3, _) => &[(|_, col| col.min(3), &[0, 2]), (|row, _| row, &[0])],
        (_, 8) => &[(|_, col| col / 2, &[0]), (|_, col| col.div_ceil(2).min(3), &[0, 2])],
        _ => &[(|_, col| col / 2, &[0, 2]), (|row, col| row * 2 + col / 3 % 2, &[0])],
    };
    let mut views = Vec::new();
    for (colouring, sides) in colourings {
        let classes =
            size.cells().map(|cell| colouring(u32::from(cell.row) - 1, u32::from(cell.col) - 1));
        let pattern = Pattern { size, direction, classes: classes.collect() };
        views.extend(sides.iter().map(|side| View {
            pattern: pattern.clone(),
            quarters: side + upright,
            board,
        }));
    }
    views
}
