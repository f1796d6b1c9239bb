//! What a batch tells its caller as it goes.

use std::fmt;

use crate::io::Warning;
use crate::model::{Error, Hint, Place, Reason, Rule, printable};

/// Hears how a batch is going, from any of its threads. Every method has a default, and `()` is an
/// observer that hears nothing.
pub trait Observer: Sync {
    /// Something that a person would want to know, in the order of the answers that it belongs to.
    fn notice(&self, notice: &Notice) {
        let _ = notice;
    }

    /// More is done. This is called often, so it should return quickly.
    fn progress(&self, summary: &Summary) {
        let _ = summary;
    }

    /// Whether to be told of each [impossible](Notice::Impossible) instance.
    fn wants_reasons(&self) -> bool {
        false
    }

    /// The words for an error in a format that has records for errors.
    fn describe(&self, error: &Error) -> String {
        error.to_string()
    }
}

impl Observer for () {}

/// Something about a batch that its answers do not show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// An input, or one instance of it, got no answer.
    Error(Error),
    /// An input was read, but perhaps not as it was meant. Each cause is told once in a batch.
    Warning(Warning),
    /// A stated rule had no effect on any instance. This is told at the end.
    #[non_exhaustive]
    IdleRule {
        /// Which rule.
        rule: Rule,
        /// What would probably give it an effect.
        hint: Option<Hint>,
    },
    /// A beam or a time limit was set, but every instance was solved at the fast effort, which has
    /// no use for either. This is told at the end.
    NoSearch,
    /// A shortest answer was asked for, and the best one found is not proven to be one.
    #[non_exhaustive]
    Unproven {
        /// Which instance.
        location: Location,
        /// The length of the answer.
        moves: u64,
        /// A length that no answer can beat.
        lower_bound: u64,
    },
    /// A search had to make do with less memory than it wanted. This is told once in a batch.
    #[non_exhaustive]
    Narrowed {
        /// Which instance.
        location: Location,
    },
    /// An instance has no solution, and the format does not say why.
    #[non_exhaustive]
    Impossible {
        /// Which instance.
        location: Location,
        /// Why.
        reason: Reason,
        /// The reason in words, with colours as the input wrote them.
        explanation: String,
    },
}

/// Where an instance stands among the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The input's path.
    pub file: String,
    /// Where the instance begins. Queries that are read in bulk have no place.
    pub place: Option<Place>,
    /// The instance's number in the file, from 1.
    pub index: u64,
}

/// `file:line:column: instance N`, as an error begins.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        if let Some(Place { line, column }) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": instance {}", self.index)
    }
}

/// What a batch has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The inputs of this run: all of them, or its shard's.
    pub inputs: u64,
    /// The inputs that are finished.
    pub files: u64,
    /// Of those, the ones whose answers were there already and up to date.
    pub kept: u64,
    /// Of those, the ones with an error.
    pub failed: u64,
    /// The instances that were answered.
    pub answers: u64,
    /// Whether the stream's reader left before the end.
    pub cut_short: bool,
}
