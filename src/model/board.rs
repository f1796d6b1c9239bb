//! Boards as a caller gives them, and targets.

use super::{Choice, Colour, Error, Size};

/// The tile that a sliding puzzle holds.
pub const BLANK: Colour = 0;

/// A rectangle of values, by default colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<T = Colour> {
    pub(super) size: Size,
    pub(super) cells: Vec<T>,
}

impl<T: Copy> Board<T> {
    /// A board from its cells, row by row.
    ///
    /// # Errors
    /// If there are not as many cells as the size calls for.
    pub fn new(size: Size, cells: Vec<T>) -> Result<Self, Error> {
        if size.rows.checked_mul(size.cols) != Some(cells.len()) {
            return Err(Error::invalid(format!(
                "{} cells do not make a {size} board",
                cells.len()
            )));
        }
        Ok(Self { size, cells })
    }

    /// A board from its rows.
    ///
    /// # Errors
    /// If the rows differ in length.
    pub fn from_rows(rows: &[impl AsRef<[T]>]) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let len = row.as_ref().len();
            if len != cols {
                return Err(Error::invalid(format!(
                    "row {number} differs in length from row 1: it has {len} cells, not {cols}"
                )));
            }
            cells.extend_from_slice(row.as_ref());
        }
        Ok(Self { size: Size::new(rows.len(), cols), cells })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }
}

/// What a board is to become.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// This board.
    Board(Board),
    /// Any board with these colours; a cell that is `None` is free to hold any.
    Pattern(Board<Option<Colour>>),
    /// The start's own tiles, in this order.
    Ordered(Order),
    /// Nothing in particular, as for a board that is played for combos.
    None,
}

/// An order of tiles that serves as a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Rising, row by row, with a sliding puzzle's blank last.
    Sorted,
    /// Rising, row by row, with a sliding puzzle's blank first.
    BlankFirst,
}

impl Choice for Order {
    const ALL: &'static [Self] = &[Self::Sorted, Self::BlankFirst];

    fn name(self) -> &'static str {
        match self {
            Self::Sorted => "sorted",
            Self::BlankFirst => "blank-first",
        }
    }
}
