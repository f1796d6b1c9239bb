//! Remarks on input that was read, but perhaps not as it was meant.

use std::fmt;

use crate::model::{Hint, Place};

/// Something in an input that had no effect. The instances around it are read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What sort of thing it is.
    pub kind: WarningKind,
    /// What it is about, such as a field's name. Warnings of one kind and key have one cause.
    pub key: String,
    /// The file, as messages name it.
    pub file: Option<String>,
    /// Where the cause first shows.
    pub place: Place,
    /// The cause in words, without where.
    pub cause: String,
    /// A setting that would probably cure it.
    pub hint: Option<Hint>,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A first line was skipped as a title.
    Title,
    /// A JSON field is unknown, and perhaps misspelt.
    UnknownField,
    /// A JSON field has a value of the wrong kind.
    WrongValue,
    /// An instance states a rule that its puzzle does not have.
    IdleRule,
    /// A comment looks like a `# puzzle:` line, but is none.
    Directive,
}

/// `file:line:column: cause`, without the file if that is not known.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}:")?;
        }
        write!(f, "{}:{}: {}", self.place.line, self.place.column, self.cause)
    }
}
