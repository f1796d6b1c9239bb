//! Sizes, cells and steps.

use std::fmt;

use self::Step::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

/// A bead's colour or a tile's number, as the user wrote it.
pub type Colour = u32;

/// The longest side of any board.
pub const MAX_SIDE: usize = 300;

/// A place on a board, counted from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The row, from 1 at the top.
    pub row: u16,
    /// The column, from 1 at the left.
    pub col: u16,
}

impl Cell {
    /// The cell in `row` and `col`, both counted from 1.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    #[inline]
    pub(crate) fn after(self, step: Step) -> Self {
        let (rows, cols) = step.offset();
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    /// How many rows down and columns right `other` lies.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.row) - i32::from(self.row), i32::from(other.col) - i32::from(self.col))
    }

    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> i32 {
        let (rows, cols) = self.offset_to(other);
        rows * rows + cols * cols
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

/// The shape of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// So many rows by so many columns.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row.into()) && (1..=self.cols).contains(&cell.col.into())
    }

    /// Where a cell of the board stands, from 0, when the board is read row by row.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (usize::from(cell.row) - 1) * self.cols + usize::from(cell.col) - 1
    }

    /// The cell that stands at `index` when the board is read row by row.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.cols + 1) as u16, (index % self.cols + 1) as u16)
    }

    /// Every offset from one cell to another, row by row. Zero is in the middle.
    pub(crate) fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        let rows = self.rows as i32;
        let cols = self.cols as i32;
        (1 - rows..rows).flat_map(move |row| (1 - cols..cols).map(move |col| (row, col)))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let row = move |row| (1..=self.cols as u16).map(move |col| Cell::new(row, col));
        (1..=self.rows as u16).flat_map(row)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A move to a neighbouring cell. The eight run clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Step {
    pub const ALL: [Self; 8] = [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft];
    pub const STRAIGHT: [Self; 4] = [Up, Right, Down, Left];

    /// The step with the signs of an offset that is not zero.
    #[inline]
    pub fn towards(rows: i32, cols: i32) -> Self {
        const BY_SIGNS: [[Step; 3]; 3] =
            [[UpLeft, Up, UpRight], [Left, Up, Right], [DownLeft, Down, DownRight]];
        let sign = |offset: i32| usize::from(offset >= 0) + usize::from(offset > 0);
        BY_SIGNS[sign(rows)][sign(cols)]
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The step with this index, modulo 8. A match compiles to a mask, where a table would not.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        match index % 8 {
            0 => Up,
            1 => UpRight,
            2 => Right,
            3 => DownRight,
            4 => Down,
            5 => DownLeft,
            6 => Left,
            _ => UpLeft,
        }
    }

    /// Rows down and columns right.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        const OFFSETS: [(i16, i16); 8] =
            [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
        OFFSETS[self.index()]
    }

    /// What each step adds to an index into rows of this width.
    #[inline]
    pub fn strides(width: usize) -> [isize; 8] {
        Self::ALL
            .map(Self::offset)
            .map(|(rows, cols)| isize::from(rows) * width as isize + isize::from(cols))
    }

    /// This step turned clockwise by so many eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i8) -> Self {
        Self::from_index(self.index().wrapping_add_signed(eighths as isize))
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        self.turned(4)
    }

    pub const fn is_diagonal(self) -> bool {
        self.index() % 2 == 1
    }
}
