//! The order in which a board is settled: line by line from the top and the left.
//!
//! The line always comes off the longer side, so what is left stays nearly square and distances
//! in it short. Each line starts next to where the one before ended, if it can.
//!
//! ```text
//!  1  6  7  8
//!  2  5 10  9
//!  3  4 11 12
//! ```

use crate::model::{Cell, Size, Step};

/// A row or column on the edge of the rectangle that is still unsettled.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub first: Cell,
    /// The step from one of its cells to the next.
    pub along: Step,
    pub len: usize,
    /// The step from the line into the rest of the rectangle.
    pub inward: Step,
    /// The rectangle, this line included. It ends at the board's bottom right corner.
    pub rest: Size,
}

impl Line {
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let (rows, cols) = self.along.offset();
        let shift = |start: u16, by: i16| start.wrapping_add_signed(by * index as i16);
        Cell::new(shift(self.first.row, rows), shift(self.first.col, cols))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len).map(move |index| self.cell(index))
    }

    /// The line's last two cells, then the two pairs inward of them.
    ///
    /// ```text
    ///  . . 0 1    → along
    ///  . . 2 3    ↓ inward
    ///  . . 4 5
    /// ```
    pub fn end_window(self) -> [Cell; 6] {
        let mut window = [self.cell(self.len - 2); 6];
        window[1] = self.cell(self.len - 1);
        for index in 2..window.len() {
            window[index] = window[index - 2].after(self.inward);
        }
        window
    }
}

/// The lines that cover a board. The last is the bottom right cell alone.
pub fn lines(size: Size) -> impl Iterator<Item = Line> {
    Lines { size, rest: size, last_settled: Cell::new(1, 1) }
}

/// Every cell, in the order of [`lines`].
pub fn order(size: Size) -> impl Iterator<Item = Cell> {
    lines(size).flat_map(Line::cells)
}

struct Lines {
    size: Size,
    rest: Size,
    last_settled: Cell,
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let rest = self.rest;
        if rest.area() == 0 {
            return None;
        }
        let bottom = self.size.rows as u16;
        let right = self.size.cols as u16;
        let top = bottom + 1 - rest.rows as u16;
        let left = right + 1 - rest.cols as u16;
        let ended_low = self.last_settled.row > top;
        let ended_right = self.last_settled.col > left;

        let line = if rest.rows > rest.cols || (rest.rows == rest.cols && !ended_low) {
            self.rest.rows -= 1;
            let first = Cell::new(top, if ended_right { right } else { left });
            let along = if ended_right { Step::Left } else { Step::Right };
            Line { first, along, len: rest.cols, inward: Step::Down, rest }
        } else {
            self.rest.cols -= 1;
            let first = Cell::new(if ended_low { bottom } else { top }, left);
            let along = if ended_low { Step::Up } else { Step::Down };
            Line { first, along, len: rest.rows, inward: Step::Right, rest }
        };
        self.last_settled = line.cell(line.len - 1);
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn indices(size: Size) -> Vec<usize> {
        order(size).map(|cell| size.index(cell)).collect()
    }

    #[test]
    fn the_order_is_that_of_the_diagram() {
        assert_eq!(indices(Size::new(3, 4)), [0, 4, 8, 9, 5, 1, 2, 3, 7, 6, 10, 11]);
    }

    #[test]
    fn the_order_covers_every_board_once_and_ends_in_the_corner() {
        for size in (1..12).flat_map(|rows| (1..12).map(move |cols| Size::new(rows, cols))) {
            let mut order = indices(size);
            assert_eq!(order.last(), Some(&(size.area() - 1)));
            order.sort_unstable();
            assert!(order.into_iter().eq(0..size.area()));
        }
    }
}
