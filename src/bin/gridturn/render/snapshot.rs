//! A board, or a part of one, as it stands at one moment.

use std::ops::RangeInclusive;

use gridturn::{Cell, Colour, Instance, Quarters, Referee, Size};

/// A rectangle of cells, from its top left to its bottom right.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub first: Cell,
    pub last: Cell,
}

impl Window {
    pub fn whole(size: Size) -> Self {
        Self { first: Cell::new(1, 1), last: size.cell(size.area() - 1) }
    }

    pub fn between(one: Cell, other: Cell) -> Self {
        Self { first: one, last: one }.joined(Self { first: other, last: other })
    }

    /// The smallest window that holds both.
    pub fn joined(self, other: Self) -> Self {
        let top = self.first.row.min(other.first.row);
        let left = self.first.col.min(other.first.col);
        let bottom = self.last.row.max(other.last.row);
        let right = self.last.col.max(other.last.col);
        Self { first: Cell::new(top, left), last: Cell::new(bottom, right) }
    }

    pub fn rows(self) -> RangeInclusive<u16> {
        self.first.row..=self.last.row
    }

    pub fn cols(self) -> RangeInclusive<u16> {
        self.first.col..=self.last.col
    }

    pub fn size(self) -> Size {
        Size::new(self.rows().len(), self.cols().len())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |row| self.cols().map(move |col| Cell::new(row, col)))
    }

    /// Where `cell` stands among [`cells`](Self::cells).
    pub fn index(self, cell: Cell) -> usize {
        self.size().index(Cell::new(cell.row + 1 - self.first.row, cell.col + 1 - self.first.col))
    }
}

/// How much a piece stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    /// It has no part in what the picture shows.
    Faded,
    Plain,
    /// It is the held bead, or a tile of the block that turns.
    Marked,
}

/// What is in one cell.
#[derive(Clone, Copy)]
pub struct Occupant {
    pub cell: Cell,
    /// `None` in a free cell of a target.
    pub colour: Option<Colour>,
    /// `None` where tiles have no orientation.
    pub quarters: Option<Quarters>,
    pub emphasis: Emphasis,
}

pub struct Snapshot {
    pub window: Window,
    /// Row by row.
    pub pieces: Vec<Occupant>,
}

impl Snapshot {
    /// What `window` shows of the referee's board.
    pub fn of(referee: &Referee, window: Window) -> Self {
        let size = referee.instance().size();
        let piece = |cell| Occupant {
            cell,
            colour: Some(referee.board()[size.index(cell)]),
            quarters: referee.orientation().get(size.index(cell)).copied(),
            emphasis: Emphasis::Plain,
        };
        Self { window, pieces: window.cells().map(piece).collect() }
    }

    pub fn start(instance: &Instance) -> Self {
        Self::of(&Referee::new(instance), Window::whole(instance.size()))
    }

    pub fn target(instance: &Instance) -> Self {
        let window = Window::whole(instance.size());
        let piece = |cell| Occupant {
            cell,
            colour: instance.wanted(cell),
            quarters: instance.orientation().map(|_| 0),
            emphasis: Emphasis::Plain,
        };
        Self { window, pieces: window.cells().map(piece).collect() }
    }

    pub fn emphasise(&mut self, cells: impl IntoIterator<Item = Cell>, emphasis: Emphasis) {
        for cell in cells {
            self.pieces[self.window.index(cell)].emphasis = emphasis;
        }
    }

    /// Fades every piece but those in `cells`.
    pub fn single_out(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.emphasise(self.window.cells(), Emphasis::Faded);
        self.emphasise(cells, Emphasis::Plain);
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Occupant]> {
        self.pieces.chunks(self.window.size().cols)
    }
}
