//! Bytes to instances.
//!
//! ```text
//!  Supply ─► Source ─► Cutter ─────────────────► Chunk ─────────► Entry
//!  a file    a window  finds where instances     holds them, not   one instance
//!  or pipe   on it     begin and end             yet decoded
//!                      (one thread at a time)    (any thread)
//! ```
//!
//! `detect` picks the format. `numbers` reads the contest layouts, and the other formats have
//! modules beside this one. `relay` lets many threads read one file.

mod chunk;
mod cutter;
mod detect;
mod directive;
pub(crate) mod encoding;
mod entry;
#[cfg(test)]
mod fuzz;
pub(super) mod lines;
mod numbers;
mod options;
mod reader;
mod relay;
pub(super) mod scanner;
pub(super) mod source;
mod supply;
pub(crate) mod text;
mod warning;

pub(crate) use chunk::{Chunk, Item, Portion};
pub use entry::Entry;
pub use options::{InputFormat, ReadOptions};
pub use reader::Reader;
pub(super) use warning::Warnings;
pub use warning::{Warning, WarningKind};
