//! A plain rotation instance as the solvers see it.

use std::fmt;

use crate::model::{Cell, Choice, Direction, Shade, Size, Turn};
use crate::search::symmetry::Symmetry;

/// All that decides which turns there are: a shape with at least one block, and a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub size: Size,
    pub direction: Direction,
}

impl Variant {
    /// The top left cells of all blocks, as a board of their own.
    #[inline]
    pub fn blocks(self) -> Size {
        Size::new(self.size.rows - 1, self.size.cols - 1)
    }

    /// The legal turns of a block, clockwise first.
    #[inline]
    pub fn turns_of(self, block: Cell) -> impl Iterator<Item = Turn> {
        let senses: &[bool] = match self.direction {
            Direction::Both => &[true, false],
            Direction::Clockwise => &[true],
            Direction::Anticlockwise => &[false],
        };
        senses.iter().map(move |&clockwise| Turn { cell: block, clockwise })
    }

    /// Every legal turn, the blocks row by row. A turn's place in this list is its *code*.
    pub fn turns(self) -> Vec<Turn> {
        self.blocks().cells().flat_map(|block| self.turns_of(block)).collect()
    }

    /// The same puzzle, once its board is laid down anew.
    pub fn image(self, symmetry: Symmetry) -> Self {
        let direction = match self.direction {
            Direction::Clockwise if symmetry.is_reflection() => Direction::Anticlockwise,
            Direction::Anticlockwise if symmetry.is_reflection() => Direction::Clockwise,
            unchanged => unchanged,
        };
        Self { size: symmetry.size(self.size), direction }
    }

    /// How to lay the board down so that its variant is *standard*: no taller than wide, and not
    /// anticlockwise. Only standard variants have tables.
    pub fn standardiser(self) -> Symmetry {
        Symmetry::laying_flat(self.size)
            .find(|&symmetry| self.image(symmetry).direction != Direction::Anticlockwise)
            .expect("a flat board can be flipped over")
    }
}

/// As in the names of tables.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.size, self.direction.name())
    }
}

/// Two boards that hold each shade equally often.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub variant: Variant,
    pub start: &'a [Shade],
    pub target: &'a [Shade],
}

impl Problem<'_> {
    /// The indices of the cells that start with a wrong tile.
    pub fn wrong_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.start.len()).filter(|&cell| self.start[cell] != self.target[cell])
    }

    /// The board that these turns make of the start.
    pub fn board_after(&self, turns: &[Turn]) -> Vec<Shade> {
        let mut board = self.start.to_vec();
        for turn in turns {
            turn.apply(self.variant.size, &mut board);
        }
        board
    }
}
