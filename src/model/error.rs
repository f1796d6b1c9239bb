//! What can go wrong in the library: of which kind, where, and what might cure it.

use std::borrow::Cow;
use std::path::Path;
use std::{fmt, io};

use super::{Cell, Puzzle};

/// A request that could not be carried out. A puzzle with no solution is not an error.
///
/// Match on [`kind`](Self::kind), and ask for the [`place`](Self::place) and the other
/// particulars. The three variants that hold only a message come from the functions whose
/// documentation names them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The boards or the rules describe no puzzle, or one past a limit.
    Instance(String),
    /// A look-up table is missing or damaged, or cannot be written.
    Table(String),
    /// An answer does not hold when it is replayed.
    WrongAnswer(String),
    /// An error with particulars, which the methods of [`Error`] give.
    Detailed(Box<ErrorDetails>),
}

/// The particulars of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorDetails {
    kind: ErrorKind,
    cause: String,
    file: Option<String>,
    place: Option<Place>,
    instance: Option<u64>,
    move_number: Option<u64>,
    hint: Option<Hint>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The boards or the rules describe no puzzle.
    InvalidInstance,
    /// Something is larger than a documented limit allows.
    PastLimit,
    /// The input is not written as its format demands.
    Malformed,
    /// The input ends too soon.
    Truncated,
    /// The input can be read in more than one way.
    Ambiguous,
    /// The puzzle or the format cannot express what was asked.
    Unsupported,
    /// A move breaks the rules.
    IllegalMove,
    /// An answer's moves are legal, but it does not hold.
    WrongAnswer,
    /// A look-up table is missing or damaged.
    Table,
    /// A file or stream cannot be read.
    Read,
    /// A file or stream cannot be written.
    Write,
    /// A file would be written over an input, an answer that exists, or another answer.
    Clash,
    /// What was asked for does not exist, or was not found with reasonable work.
    OutOfReach,
    /// The [`Budget`](crate::Budget) was cancelled.
    Cancelled,
    /// A thread could not be started, or panicked.
    Thread,
}

/// A setting that would probably cure an error. A program says it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// Name the input's format.
    NameFormat,
    /// Name the size of boards that come without one.
    NameSize,
    /// The boards have no targets: name an order to serve as one.
    NameTarget,
    /// The boards have no targets: play them for combos.
    PlayForCombos,
    /// Name this puzzle.
    NamePuzzle(Puzzle),
    /// Allow an answer file that exists to be replaced, or kept.
    ReplaceOrResume,
}

/// A line and a column of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Instance(_) => ErrorKind::InvalidInstance,
            Self::Table(_) => ErrorKind::Table,
            Self::WrongAnswer(_) => ErrorKind::WrongAnswer,
            Self::Detailed(details) => details.kind,
        }
    }

    /// What went wrong, in words, without where.
    pub fn cause(&self) -> &str {
        match self {
            Self::Instance(cause) | Self::Table(cause) | Self::WrongAnswer(cause) => cause,
            Self::Detailed(details) => &details.cause,
        }
    }

    /// The file, as messages name it.
    pub fn file(&self) -> Option<&str> {
        self.details()?.file.as_deref()
    }

    /// The place in the file.
    pub fn place(&self) -> Option<Place> {
        self.details()?.place
    }

    /// The instance's number in its file, from 1.
    pub fn instance(&self) -> Option<u64> {
        self.details()?.instance
    }

    /// The number of the move that breaks the rules, from 1. Picking up a bead is move 0.
    pub fn move_number(&self) -> Option<u64> {
        self.details()?.move_number
    }

    /// A setting that would probably cure the error.
    pub fn hint(&self) -> Option<Hint> {
        self.details()?.hint
    }

    fn details(&self) -> Option<&ErrorDetails> {
        match self {
            Self::Detailed(details) => Some(details),
            _ => None,
        }
    }
}

/// Making errors, and adding what is known of them on the way up.
impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self::Detailed(Box::new(ErrorDetails {
            kind,
            cause: cause.into(),
            file: None,
            place: None,
            instance: None,
            move_number: None,
            hint: None,
        }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInstance, cause)
    }

    pub(crate) fn illegal_move(number: u64, cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::IllegalMove, cause).with(|details| details.move_number = Some(number))
    }

    pub(crate) fn illegal_drag(number: u64, from: Cell, to: Cell, fault: &str) -> Self {
        Self::illegal_move(number, format!("move {number}, from {from} to {to}, {fault}"))
    }

    pub(crate) fn reading(why: &io::Error) -> Self {
        Self::new(ErrorKind::Read, format!("cannot read: {why}"))
    }

    pub(crate) fn writing(why: &io::Error) -> Self {
        Self::new(ErrorKind::Write, format!("cannot write: {why}"))
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    pub(crate) fn in_file(self, file: impl AsRef<Path>) -> Self {
        let name = printable(&file.as_ref().to_string_lossy()).into_owned();
        self.with(|details| details.file = Some(name))
    }

    pub(crate) fn at(self, place: Place) -> Self {
        self.with(|details| details.place = Some(place))
    }

    pub(crate) fn in_instance(self, index: u64) -> Self {
        self.with(|details| details.instance = Some(index))
    }

    pub(crate) fn with_hint(self, hint: Hint) -> Self {
        self.with(|details| details.hint = Some(hint))
    }

    /// Appends `note` to the cause.
    pub(crate) fn noting(self, note: &str) -> Self {
        self.with(|details| details.cause += note)
    }

    #[cold]
    fn with(self, change: impl FnOnce(&mut ErrorDetails)) -> Self {
        match self {
            Self::Detailed(mut details) => {
                change(&mut details);
                Self::Detailed(details)
            }
            plain => Self::new(plain.kind(), plain.cause()).with(change),
        }
    }

    /// The error as one of the variants that hold only a message, if its kind has one.
    pub(crate) fn into_plain(self) -> Self {
        match self.kind() {
            ErrorKind::InvalidInstance | ErrorKind::PastLimit => Self::Instance(self.to_string()),
            ErrorKind::IllegalMove | ErrorKind::WrongAnswer => Self::WrongAnswer(self.to_string()),
            _ => self,
        }
    }
}

/// `file:line:column: instance N: cause`, without the parts that are not known.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.place()) {
            (Some(file), Some(Place { line, column })) => write!(f, "{file}:{line}:{column}: ")?,
            (None, Some(Place { line, column })) => write!(f, "{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, None) => {}
        }
        if let Some(index) = self.instance() {
            write!(f, "instance {index}: ")?;
        }
        f.write_str(self.cause())
    }
}

impl std::error::Error for Error {}

/// Text with its control characters spelled out, so that a file's name or an instance's id can
/// neither steer a terminal nor add a line to a message.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// Control characters, line and paragraph separators, changes of direction, and non-characters.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        )
}
