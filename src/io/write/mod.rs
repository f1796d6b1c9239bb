//! Answers and instances to bytes.

pub(crate) mod cells;
pub(crate) mod output;
pub(crate) mod text;

use crate::model::Choice;

/// How answers are written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputFormat {
    /// jsonl for JSON input, text for the rest
    #[default]
    Auto,
    /// The contests' answers
    Text,
    /// One JSON object per instance
    Jsonl,
    /// A save file for Twiddle, for one instance per file
    Twiddle,
    /// A Dawnglare link that replays the drag
    Dawnglare,
}

impl Choice for OutputFormat {
    const ALL: &'static [Self] =
        &[Self::Auto, Self::Text, Self::Jsonl, Self::Twiddle, Self::Dawnglare];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Twiddle => "twiddle",
            Self::Dawnglare => "dawnglare",
        }
    }
}
