//! What an answer says.

use crate::model::{Colour, Solution};

/// What an answer says about its instance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These moves solve it.
    Solution(Solution),
    /// Its shortest solution has so many turns, which are not listed.
    Count(u64),
    /// It has no solution.
    Impossible,
    /// An error record: whoever wrote the file gave no answer.
    Error,
}

/// A [`Claim`] as it is read: its moves are not here, since they are played as they come.
#[derive(Debug)]
pub(super) enum Statement {
    Moves(Figures),
    Count(u64),
    Impossible,
    Error,
}

impl Statement {
    /// A list of moves, perhaps with their number, and with no other figures.
    pub fn moves(moves: Option<u64>) -> Self {
        Self::Moves(Figures { moves, ..Figures::default() })
    }
}

/// What an answer may say about the moves that it lists.
#[derive(Debug, Default)]
pub(super) struct Figures {
    pub moves: Option<u64>,
    /// The rows of the board after the last move.
    pub end: Option<Vec<Vec<Colour>>>,
    pub combos: Option<u64>,
    pub combo_bound: Option<u64>,
}
