//! Answers and instances to bytes: a file for each format, and the [`Encoder`] that picks one.

mod cells;
pub(crate) mod counts;
mod csv;
mod encoder;
mod instances;
mod moves;
mod options;
mod origin;
pub(crate) mod output;
mod snippet;
pub(crate) mod text;
mod writer;

pub(crate) use cells::{PathStyle, TurnStyle};
pub(crate) use encoder::{Encoder, Needs};
pub use instances::{InstanceFormat, InstanceWriter};
pub use options::{Cost, OutputFormat, WriteOptions};
pub(crate) use origin::Origin;
pub(crate) use output::{BUFFER, Output, Sink};
pub use writer::Writer;

pub use crate::io::letters::Notation;
pub(crate) use counts::{COUNT_PREFIX, NO_COUNT};
pub(crate) use moves::{IMPOSSIBLE_PREFIX, STEP_NAMES};

pub(crate) mod internal {
    pub use super::output::Output;
    pub mod text {
        pub use crate::io::write::text::*;
    }
    pub mod json {
        pub use crate::io::json::write;
    }
}
