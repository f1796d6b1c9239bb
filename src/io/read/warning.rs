//! Remarks on input that was read, but perhaps not as it was meant.

use std::fmt;

use crate::model::{Hint, Place, printable};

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
    /// A comment looks like a `# puzzle:` line, but has no effect.
    Directive,
    /// Two boards that may each be meant alone were read as a start and its target.
    Pairing,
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

/// So many causes are told. Input with more is so odd that the rest would add nothing.
const MOST_CAUSES: usize = 100;

/// Warnings that wait to be told, each cause only once.
#[derive(Default)]
pub(crate) struct Warnings {
    waiting: Vec<Warning>,
    causes: Vec<(WarningKind, String)>,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, key: &str, place: Place, cause: String) -> Self {
        Self { kind, key: key.to_owned(), file: None, place, cause, hint: None }
    }

    pub(crate) fn with_hint(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl Warnings {
    /// Whether a warning about this cause would be kept. Ask before putting one into words.
    pub fn is_new(&self, kind: WarningKind, key: &str) -> bool {
        let is_known = self.causes.iter().any(|cause| cause.0 == kind && cause.1 == key);
        !is_known && self.causes.len() < MOST_CAUSES
    }

    pub fn add(&mut self, warning: Warning) {
        if self.is_new(warning.kind, &warning.key) {
            self.causes.push((warning.kind, warning.key.clone()));
            self.waiting.push(warning);
        }
    }

    /// Takes over the warnings that wait in `other`.
    pub fn absorb(&mut self, other: &mut Self) {
        for warning in other.waiting.drain(..) {
            self.add(warning);
        }
    }

    /// Hands out the warnings that wait, in the order of their places in `file`.
    pub fn take(&mut self, file: Option<&str>) -> Vec<Warning> {
        let mut warnings = std::mem::take(&mut self.waiting);
        warnings.sort_by_key(|warning| warning.place);
        for warning in &mut warnings {
            warning.file = file.map(|name| printable(name).into_owned());
        }
        warnings
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.causes.clear();
    }
}
