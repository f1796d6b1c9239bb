//! The ways in which numbers make up instances.

use crate::io::{InputFormat, ReadOptions};
use crate::model::{Puzzle, Size};
use crate::rotation::table;

/// Where a board's size comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// Each instance begins with its rows and columns.
    Stated,
    /// A line with one number gives the side of the square boards after it.
    Side,
    /// The caller or the format has given it.
    Known(Size),
    /// The first line's length has suggested it, so every line must bear it out.
    Inferred(Size),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub sizing: Sizing,
    /// Whether the number of instances comes first.
    pub is_counted: bool,
    /// Whether a serial number opens each instance.
    pub is_numbered: bool,
    /// Whether a word of nine digits may stand for a whole 3×3 board.
    pub is_typed: bool,
    pub has_targets: bool,
    /// Whether the instances are 3×3 rotation queries, which are answered by counts.
    pub is_queries: bool,
}

impl Layout {
    pub fn new(sizing: Sizing, is_counted: bool, options: &ReadOptions) -> Self {
        Self {
            sizing,
            is_counted,
            is_numbered: false,
            is_typed: false,
            has_targets: options.has_targets(),
            is_queries: false,
        }
    }

    /// Whether this layout means queries, given the puzzle that a flag or a directive asks for.
    pub fn means_queries(&self, asked: Option<Puzzle>, options: &ReadOptions) -> bool {
        if self.sizing != Sizing::Known(table::SIZE) {
            return false;
        }
        // The contest's own layout says what its puzzle is, as a game ID does.
        let is_contest = self.is_counted && !self.is_typed && options.size.is_none();
        let is_rotation = match asked {
            None | Some(Puzzle::Rotation) => true,
            Some(Puzzle::Beads) => is_contest,
            Some(Puzzle::Sliding) => false,
        };
        options.format == InputFormat::Bnuoj || (self.has_targets && is_rotation)
    }

    pub fn boards_per_instance(&self) -> usize {
        if self.has_targets { 2 } else { 1 }
    }

    /// Whether the lines are all that shows where a board ends.
    pub fn rests_on_lines(&self) -> bool {
        self.is_numbered || matches!(self.sizing, Sizing::Side | Sizing::Inferred(_))
    }

    /// The layout in a few words, for a message.
    pub fn describe(&self) -> String {
        let boards = match self.sizing {
            Sizing::Stated => "grids".to_owned(),
            Sizing::Side => "boards after their side".to_owned(),
            Sizing::Known(size) | Sizing::Inferred(size) => format!("{size} boards"),
        };
        let kind = match (self.is_numbered, self.is_typed) {
            (true, _) => "numbered ",
            (false, true) if self.sizing != Sizing::Stated => "typed ",
            (false, _) => "",
        };
        let count = if self.is_counted { " after a count" } else { "" };
        format!("{kind}{boards}{count}")
    }
}
