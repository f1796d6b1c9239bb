//! Answers and instances to bytes: a file for each format, and the [`Encoder`] that picks one.

mod cells;
mod counts;
mod csv;
mod encoder;
mod instances;
mod moves;
mod options;
mod origin;
mod output;
mod snippet;
pub(crate) mod text;
mod writer;

pub(crate) use cells::{PathStyle, TurnStyle};
pub(crate) use encoder::{Encoder, Needs};
pub use instances::{InstanceFormat, InstanceWriter};
pub use options::{Cost, OutputFormat, WriteOptions};
pub(crate) use origin::Origin;
pub(crate) use output::{BufferedSink, Output};
pub use writer::Writer;

pub use crate::io::letters::Notation;
pub(crate) use counts::COUNT_PREFIX;
pub(crate) use moves::{IMPOSSIBLE_PREFIX, STEP_NAMES};
