//! Writes instances, so that a reader gives them back.

use std::io::{self, Write};

use super::output::BufferedSink;
use super::text;
use crate::io::json;
use crate::model::{Choice, Instance, Puzzle};

/// How instances are written down. For a contest's own format, see [`Contest`](crate::io::Contest).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstanceFormat {
    /// Grids of numbers. They record the puzzle, and none of its other rules.
    #[default]
    Text,
    /// One JSON object for each instance, with all its rules.
    Jsonl,
}

impl Choice for InstanceFormat {
    const ALL: &'static [Self] = &[Self::Text, Self::Jsonl];

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
        }
    }
}

/// Writes instances. Each call passes its bytes on before it returns.
///
/// ```
/// use gridturn::Instance;
/// use gridturn::io::{InstanceFormat, InstanceWriter};
///
/// let mut writer = InstanceWriter::new(Vec::new(), InstanceFormat::Text);
/// writer.write(&Instance::beads(&[[1, 2]], &[[2, 1]])?)?;
/// assert_eq!(writer.finish()?, b"1 2\n1 2\n2 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct InstanceWriter<W> {
    sink: BufferedSink<W>,
    format: InstanceFormat,
    /// The puzzle that a reader of the text so far would assume.
    declared: Puzzle,
}

impl<W: Write> InstanceWriter<W> {
    /// A writer in this format.
    pub fn new(destination: W, format: InstanceFormat) -> Self {
        Self { sink: BufferedSink::new(destination), format, declared: Puzzle::default() }
    }

    /// Writes one instance.
    ///
    /// # Errors
    /// If the destination fails; or [`io::ErrorKind::InvalidInput`] for orientable tiles as text,
    /// which would lose a part of the board.
    pub fn write(&mut self, instance: &Instance) -> io::Result<()> {
        match self.format {
            InstanceFormat::Text => self.write_text(instance),
            InstanceFormat::Jsonl => {
                self.sink.write(|out| json::write::write_instance(out, instance))
            }
        }
    }

    /// Flushes the destination, and gives it back.
    ///
    /// # Errors
    /// If the destination fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.sink.destination.flush()?;
        Ok(self.sink.destination)
    }

    fn write_text(&mut self, instance: &Instance) -> io::Result<()> {
        if instance.orientation().is_some() {
            let cause = "text cannot hold the orientation of tiles, but JSON Lines can";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let puzzle = instance.puzzle();
        if puzzle != self.declared {
            writeln!(self.sink.destination, "# puzzle: {}", puzzle.name())?;
            self.declared = puzzle;
        }
        self.sink.write(|out| text::write_instance(out, instance))
    }
}
