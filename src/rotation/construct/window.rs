//! A rectangle of a board, solved as a board of its own.

use crate::model::{Cell, Shade, Size, Turn};
use crate::rotation::problem::{Problem, Variant};

/// The smallest boards on which every arrangement can be reached, the squarer first.
const LEAST_SIZES: [Size; 3] = [Size::new(3, 3), Size::new(2, 4), Size::new(4, 2)];

#[derive(Clone, Copy)]
pub struct Window {
    top_left: Cell,
    size: Size,
}

impl Window {
    /// The window of this size in the bottom right corner of a board.
    pub fn in_last_corner(board: Size, size: Size) -> Self {
        let row = board.rows - size.rows + 1;
        let col = board.cols - size.cols + 1;
        Self { top_left: Cell::new(row as u16, col as u16), size }
    }

    /// The smallest window that holds these cells, and in which every arrangement can be reached.
    pub fn around(board: Size, cells: &[usize]) -> Self {
        let mut first = board.cell(cells[0]);
        let mut last = first;
        for cell in cells.iter().map(|&index| board.cell(index)) {
            first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
            last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
        }
        let rows = usize::from(last.row - first.row) + 1;
        let cols = usize::from(last.col - first.col) + 1;
        let fitting =
            LEAST_SIZES.iter().filter(|least| least.rows <= board.rows && least.cols <= board.cols);
        // Tiles move more freely in a square window, so a short outline counts before a small area.
        let size = fitting
            .map(|least| Size::new(rows.max(least.rows), cols.max(least.cols)))
            .min_by_key(|size| size.rows + size.cols)
            .expect("the board itself reaches every arrangement");
        let latest = Self::in_last_corner(board, size).top_left;
        Self { top_left: Cell::new(first.row.min(latest.row), first.col.min(latest.col)), size }
    }

    /// Has `solver` solve what the window shows of a problem, and gives its turns on the whole board.
    pub fn solve(self, whole: Problem, solver: impl FnOnce(Problem) -> Vec<Turn>) -> Vec<Turn> {
        let cut_out = |board: &[Shade]| -> Vec<Shade> {
            let cells = self.size.cells().map(|cell| self.on_board(cell));
            cells.map(|cell| board[whole.variant.size.index(cell)]).collect()
        };
        let mut turns = solver(Problem {
            variant: Variant { size: self.size, ..whole.variant },
            start: &cut_out(whole.start),
            target: &cut_out(whole.target),
        });
        for turn in &mut turns {
            turn.cell = self.on_board(turn.cell);
        }
        turns
    }

    fn on_board(self, cell: Cell) -> Cell {
        Cell::new(self.top_left.row + cell.row - 1, self.top_left.col + cell.col - 1)
    }
}
