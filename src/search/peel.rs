//! The order in which a board is settled: line by line from the top and the left.
//!
//! The line always comes off the longer side, so what is left stays nearly square and distances
//! in it short. Each line starts where the one before ended.

use crate::model::{Cell, Size, Step};

/// A row or column on the edge of the rectangle that is still unsettled.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub first: Cell,
    pub along: Step,
    pub len: usize,
    /// The step from the line into the rest of the rectangle.
    pub inward: Step,
    /// The rectangle, this line included. It ends at the board's bottom right corner.
    pub rest: Size,
}

impl Line {
    pub fn cell(self, index: usize) -> Cell {
        let (rows, cols) = self.along.offset();
        let shift = |start: u16, by: i16| start.wrapping_add_signed(by * index as i16);
        Cell::new(shift(self.first.row, rows), shift(self.first.col, cols))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len).map(move |index| self.cell(index))
    }

    /// The line's last two cells, then the two pairs inward of them.
    pub fn end_window(self) -> [Cell; 6] {
        let mut window = [self.cell(self.len - 2); 6];
        window[1] = self.cell(self.len - 1);
        for index in 2..6 {
            window[index] = window[index - 2].after(self.inward);
        }
        window
    }
}

/// The lines that cover a board. The last is the bottom right cell alone.
pub fn lines(size: Size) -> impl Iterator<Item = Line> {
    let (bottom, right) = (size.rows as u16, size.cols as u16);
    let (mut rest, mut at) = (size, Cell::new(1, 1));
    std::iter::from_fn(move || {
        if rest.area() == 0 {
            return None;
        }
        let corner = Cell::new(bottom + 1 - rest.rows as u16, right + 1 - rest.cols as u16);
        let (far_down, far_right) = (at.row > corner.row, at.col > corner.col);
        let take_row = rest.rows > rest.cols || (rest.rows == rest.cols && !far_down);
        let (first, along, len, inward) = match (take_row, far_right, far_down) {
            (true, false, _) => (corner, (0, 1), rest.cols, (1, 0)),
            (true, true, _) => (Cell::new(corner.row, right), (0, -1), rest.cols, (1, 0)),
            (false, _, false) => (corner, (1, 0), rest.rows, (0, 1)),
            (false, _, true) => (Cell::new(bottom, corner.col), (-1, 0), rest.rows, (0, 1)),
        };
        let [along, inward] = [along, inward].map(|(rows, cols)| Step::towards(rows, cols));
        let line = Line { first, along, len, inward, rest };
        at = line.cell(len - 1);
        *(if take_row { &mut rest.rows } else { &mut rest.cols }) -= 1;
        Some(line)
    })
}

/// Every cell, in the order of [`lines`].
pub fn order(size: Size) -> impl Iterator<Item = Cell> {
    lines(size).flat_map(Line::cells)
}
