//! What a caller may choose about the writing of answers.

use std::time::Duration;

use crate::model::Choice;

/// How answers are written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// JSON Lines for JSON input, and text for the rest.
    #[default]
    Auto,
    /// The contests' answers: a count and the moves, or for 3×3 queries the count alone.
    Text,
    /// One JSON object for each instance.
    Jsonl,
    /// A line for each instance that a person can follow, such as `2,6 D L UR`.
    Moves,
    /// A row of figures for each instance, without the moves.
    Csv,
    /// A save file for Simon Tatham's Twiddle or Fifteen. It holds one instance.
    Twiddle,
    /// A Dawnglare link that replays the drag.
    Dawnglare,
}

impl Choice for OutputFormat {
    const ALL: &'static [Self] = &[
        Self::Auto,
        Self::Text,
        Self::Jsonl,
        Self::Moves,
        Self::Csv,
        Self::Twiddle,
        Self::Dawnglare,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Moves => "moves",
            Self::Csv => "csv",
            Self::Twiddle => "twiddle",
            Self::Dawnglare => "dawnglare",
        }
    }
}

/// How to write answers. Start from the default or from an [`OutputFormat`], and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format.
    pub format: OutputFormat,
    /// Whether a saved game opens before the solution, for Redo to step through, or after it.
    pub rewind: bool,
}

impl From<OutputFormat> for WriteOptions {
    fn from(format: OutputFormat) -> Self {
        Self { format, ..Self::default() }
    }
}

/// What it took to find an answer. Only [`OutputFormat::Csv`] shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The states and cells that searches expanded.
    pub nodes: u64,
    /// The time spent solving.
    pub time: Duration,
}

impl Cost {
    /// So many nodes in so much time.
    pub fn new(nodes: u64, time: Duration) -> Self {
        Self { nodes, time }
    }
}
