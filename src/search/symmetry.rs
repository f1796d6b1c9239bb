//! The eight ways to lay a board down again, by turning it or flipping it over. They let one table
//! serve several shapes, rules and parts of a board.

use crate::model::{Cell, Size};

/// A transposition, and then two flips. Each of the three may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transposes: bool,
    swaps_top_and_bottom: bool,
    swaps_left_and_right: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0b000);
    pub const HALF_TURN: Self = Self::numbered(0b011);
    /// Clockwise.
    pub const QUARTER_TURN: Self = Self::numbered(0b101);

    const fn numbered(bits: u8) -> Self {
        Self {
            transposes: bits & 0b100 != 0,
            swaps_top_and_bottom: bits & 0b010 != 0,
            swaps_left_and_right: bits & 0b001 != 0,
        }
    }

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// Those that leave a board of this size no taller than it is wide.
    pub fn laying_flat(size: Size) -> impl Iterator<Item = Self> {
        Self::all().filter(move |symmetry| {
            let image = symmetry.size(size);
            image.rows <= image.cols
        })
    }

    /// What becomes of a board's shape.
    pub fn size(self, size: Size) -> Size {
        if self.transposes { Size::new(size.cols, size.rows) } else { size }
    }

    /// Where a cell of a board of this size comes to lie.
    pub fn cell(self, size: Size, cell: Cell) -> Cell {
        let image_size = self.size(size);
        let mut image = if self.transposes { Cell::new(cell.col, cell.row) } else { cell };
        if self.swaps_top_and_bottom {
            image.row = image_size.rows as u16 + 1 - image.row;
        }
        if self.swaps_left_and_right {
            image.col = image_size.cols as u16 + 1 - image.col;
        }
        image
    }

    /// For each cell index of a board of this size, the index where the cell comes to lie.
    pub fn indices(self, size: Size) -> impl Iterator<Item = usize> {
        size.cells().map(move |cell| self.size(size).index(self.cell(size, cell)))
    }

    /// Whether the board is flipped over, so that clockwise becomes anticlockwise.
    pub fn is_reflection(self) -> bool {
        self.transposes ^ self.swaps_top_and_bottom ^ self.swaps_left_and_right
    }

    /// This symmetry, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let first = if next.transposes { self.with_flips_exchanged() } else { self };
        Self {
            transposes: first.transposes ^ next.transposes,
            swaps_top_and_bottom: first.swaps_top_and_bottom ^ next.swaps_top_and_bottom,
            swaps_left_and_right: first.swaps_left_and_right ^ next.swaps_left_and_right,
        }
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transposes { self.with_flips_exchanged() } else { self }
    }

    /// A flip before a transposition is the other flip after it.
    fn with_flips_exchanged(self) -> Self {
        Self {
            transposes: self.transposes,
            swaps_top_and_bottom: self.swaps_left_and_right,
            swaps_left_and_right: self.swaps_top_and_bottom,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_compose_and_invert_as_their_cells_do() {
        let size = Size::new(3, 5);
        let cell = Cell::new(1, 2);
        assert_eq!(Symmetry::QUARTER_TURN.cell(size, cell), Cell::new(2, 3));
        for first in Symmetry::all() {
            assert_eq!(first.then(first.inverse()), Symmetry::IDENTITY);
            for second in Symmetry::all() {
                let in_two_steps = second.cell(first.size(size), first.cell(size, cell));
                assert_eq!(first.then(second).cell(size, cell), in_two_steps);
            }
        }
    }
}
