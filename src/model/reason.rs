//! Why a puzzle can have no solution.

use std::fmt;

use super::Colour;

/// Why no solution exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The two boards hold different numbers of some colour or tile; or a pattern asks for more of
    /// it than the start has.
    #[non_exhaustive]
    Counts {
        /// The lowest such colour.
        colour: Colour,
        /// How often the start has it.
        start: u32,
        /// How often the target has it.
        target: u32,
    },
    /// The board is a single row or column, where next to nothing can be reordered.
    Line,
    /// With four neighbours, no bead that may be held gives the right parity.
    Parity,
    /// The board has so few blocks that their turns reach only some arrangements, and not this one.
    Unreachable,
    /// The block is the whole board, and none of its four positions is the target.
    OneBlock,
    /// A block with an odd side keeps every tile on its colour of a chessboard.
    #[non_exhaustive]
    Chessboard {
        /// A tile that would have to change between light and dark.
        colour: Colour,
    },
    /// With an even block, a tile lies on its side exactly when it has changed its colour of a
    /// chessboard.
    #[non_exhaustive]
    Tilt {
        /// A tile that cannot be upright where the target has it.
        colour: Colour,
    },
    /// Turns make only some parities of permutation, and the target needs another.
    TilesSwapped,
    /// Every tile can reach its cell, but then not all of them are upright.
    TiltSum,
}

impl Reason {
    /// The reason in words, with each colour written as `name` writes it.
    pub fn describe(&self, name: impl Fn(Colour) -> String) -> String {
        match *self {
            Self::Counts { colour, start, target } => {
                format!("colour {}: {start} in start, {target} in target", name(colour))
            }
            Self::Line => "the board is one line, and no moves along it give the target".into(),
            Self::Parity => "parity: with 4 neighbours two beads always stay swapped".into(),
            Self::Unreachable => "turns on a board this small never reach the target".into(),
            Self::OneBlock => {
                "the block is the whole board, and no turn of it gives the target".into()
            }
            Self::Chessboard { colour } => format!(
                "tile {} must change its chessboard colour, which blocks with an odd side never do",
                name(colour)
            ),
            Self::Tilt { colour } => format!(
                "tile {} always arrives on its side, since each quarter turn also changes its \
                 chessboard colour",
                name(colour)
            ),
            Self::TilesSwapped => "parity: with these blocks two tiles always stay swapped".into(),
            Self::TiltSum => {
                "the orientations do not add up: with all tiles in place, some stay turned".into()
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|colour| colour.to_string()))
    }
}
