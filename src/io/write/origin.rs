//! What an answer must remember of the way its instance was written.

use crate::io::letters::Notation;
use crate::io::twiddle::SavedGame;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Numbers, with nothing to remember.
    #[default]
    Plain,
    /// A Puzzle & Dragons board, whose colours keep the names that they were given.
    Letters(Notation),
    /// A saved game, whose history is kept when it is saved again.
    Save(Box<SavedGame>),
}

impl Origin {
    pub fn notation(&self) -> Notation {
        match self {
            Self::Letters(notation) => *notation,
            Self::Plain | Self::Save(_) => Notation::Numbers,
        }
    }

    pub fn saved_game(&self) -> Option<&SavedGame> {
        match self {
            Self::Save(saved) => Some(saved),
            Self::Plain | Self::Letters(_) => None,
        }
    }
}
