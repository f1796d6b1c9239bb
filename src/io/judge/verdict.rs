//! What a judge decides, in testlib's terms.

use std::fmt;

use crate::model::{Error, ErrorKind};

/// Why answers do not pass, from the lightest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// An illegal move, a wrong final board, or a wrong claim.
    WrongAnswer,
    /// The answers are missing, malformed, too few or too many.
    WrongFormat,
    /// The instances, the jury's answers or the judge's own means are at fault.
    Fail,
}

/// A verdict, with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objection {
    /// Whose fault it is, and of what kind.
    pub verdict: Verdict,
    /// What is wrong, and where.
    pub error: Error,
}

impl Objection {
    /// An error that is no fault of the answers being judged.
    pub fn fail(error: Error) -> Self {
        Self { verdict: Verdict::Fail, error }
    }

    /// An error in the answers being judged, or in reading them.
    pub fn against_answer(error: Error) -> Self {
        let verdict = match error.kind() {
            ErrorKind::IllegalMove | ErrorKind::WrongAnswer => Verdict::WrongAnswer,
            _ => Verdict::WrongFormat,
        };
        Self { verdict, error }
    }
}

/// The reason, without the verdict.
impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Objection {}

/// What has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accepted {
    /// The number of instances.
    pub instances: u64,
    /// The combos that the answers make in all, if any board was played for combos.
    pub combos: Option<u64>,
}

impl Accepted {
    /// Adds what has passed elsewhere.
    pub fn add(&mut self, other: Self) {
        self.instances += other.instances;
        if let Some(combos) = other.combos {
            *self.combos.get_or_insert(0) += combos;
        }
    }
}
