//! The two games whose boards are our puzzles.

use super::excerpt::Excerpt;
use crate::model::{BLANK, Colour, Error, ErrorKind, Instance, Puzzle};

/// A game of the collection that is one of our puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CollectionGame {
    Twiddle,
    Fifteen,
}

impl CollectionGame {
    pub fn name(self) -> &'static str {
        match self {
            Self::Twiddle => "Twiddle",
            Self::Fifteen => "Fifteen",
        }
    }

    /// The game with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Twiddle, Self::Fifteen]
            .into_iter()
            .find(|game| name.eq_ignore_ascii_case(game.name()))
    }

    /// The game that a link or a save names.
    pub fn read(name: Excerpt) -> Result<Self, Error> {
        Self::named(name.text).ok_or_else(|| {
            let cause = format!("the game {} is neither Twiddle nor Fifteen", name.quoted());
            name.error(ErrorKind::Unsupported, cause)
        })
    }

    /// The game that shows this instance, and is won where the instance is solved.
    pub fn showing(instance: &Instance) -> Result<Self, Error> {
        let boards = &instance.boards;
        let cause = match instance.puzzle() {
            Puzzle::Beads => "holds only rotation and sliding puzzles",
            _ if boards.size.is_line() => "needs a board of at least 2x2",
            Puzzle::Rotation if boards.target.is_sorted() => return Ok(Self::Twiddle),
            Puzzle::Rotation => "needs a target in rising order",
            Puzzle::Sliding if is_fifteen_target(&boards.target) && !boards.is_pattern() => {
                return Ok(Self::Fifteen);
            }
            Puzzle::Sliding => "needs the target 1, 2, 3 and so on, with the blank last",
        };
        Err(Error::new(ErrorKind::Unsupported, format!("a saved game {cause}")))
    }
}

fn is_fifteen_target(target: &[Colour]) -> bool {
    target.iter().copied().eq((1..target.len() as Colour).chain([BLANK]))
}
