//! Bytes to instances.

pub(crate) mod bnuoj;
pub(crate) mod detect;
mod entry;
pub(crate) mod fault;
mod input;
pub(crate) mod numbers;
mod options;
pub(crate) mod reader;
pub(crate) mod scanner;
pub(crate) mod source;
pub(crate) mod text;
mod warning;

pub use entry::Entry;
pub use input::Reader;
pub(crate) use input::{Chunk, Item, Portion};
pub use options::{InputFormat, ReadOptions};
pub use warning::{Warning, WarningKind};

/// How a line stands to the instance that the lines before it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It is part of the instance, and more may follow.
    Continues,
    /// It is the instance's last.
    Completes,
    /// It is no part of the instance.
    BeginsNext,
}
