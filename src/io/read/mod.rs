//! Bytes to instances.

pub(crate) mod bnuoj;
pub(crate) mod detect;
pub(crate) mod fault;
pub(crate) mod numbers;
pub(crate) mod reader;
pub(crate) mod scanner;
pub(crate) mod source;

use crate::model::Choice;

/// How instances are written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputFormat {
    /// Tell from the first lines
    #[default]
    Auto,
    /// "R C", the start, the target; with or without a count first
    Grid,
    /// A count, then pairs of 3x3 rotation boards
    Bnuoj,
    /// JSON Lines, a JSON array, or pretty-printed JSON
    Jsonl,
    /// Twiddle game IDs, one a line
    Twiddle,
    /// Two letter boards or Dawnglare links a line
    Letters,
}

impl Choice for InputFormat {
    const ALL: &'static [Self] =
        &[Self::Auto, Self::Grid, Self::Bnuoj, Self::Jsonl, Self::Twiddle, Self::Letters];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Grid => "grid",
            Self::Bnuoj => "bnuoj",
            Self::Jsonl => "jsonl",
            Self::Twiddle => "twiddle",
            Self::Letters => "letters",
        }
    }
}
