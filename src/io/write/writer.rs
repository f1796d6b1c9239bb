//! The public face of the encoder.

use std::io::Write;

use super::encoder::Encoder;
use super::options::{Cost, WriteOptions};
use super::output::{BufferedSink, Output};
use crate::io::{Entry, InputFormat};
use crate::model::{Answer, Error, ErrorKind, Instance, Moves, Solution};

/// Writes answers in any [`OutputFormat`](super::OutputFormat).
///
/// Each call passes its bytes on before it returns, so give it a [`BufWriter`](std::io::BufWriter)
/// where many small answers go to a file.
///
/// ```
/// use gridturn::io::{Entry, OutputFormat, Writer};
/// use gridturn::{Instance, Solver};
///
/// let entry = Entry::new(1, Instance::rotation(&[[1, 2], [3, 4]], &[[3, 1], [4, 2]])?);
/// let answer = Solver::default().solve(&entry.instance)?;
/// let mut writer = Writer::new(Vec::new(), OutputFormat::Moves);
/// writer.write(&entry, &answer)?;
/// assert_eq!(writer.finish()?, b"1,1cw\n");
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct Writer<W> {
    sink: BufferedSink<W>,
    options: WriteOptions,
    encoder: Encoder,
    has_header: bool,
}

impl<W: Write> Writer<W> {
    /// A writer with these options, or just this format. Until [`set_source`](Self::set_source)
    /// says otherwise, it answers grids from a source named `-`.
    pub fn new(destination: W, options: impl Into<WriteOptions>) -> Self {
        let options = options.into();
        let encoder = Encoder::new(options, InputFormat::Grid, "-");
        Self { sink: BufferedSink::new(destination), options, encoder, has_header: false }
    }

    /// Says where the next instances come from. Records carry the `name`; and the `format`, which
    /// their [`Reader`](crate::io::Reader) gives, settles what automatic and text answers look like.
    pub fn set_source(&mut self, name: &str, format: InputFormat) {
        self.encoder = Encoder::new(self.options, format, name);
    }

    /// Writes the answer to one entry.
    ///
    /// # Errors
    /// If the format cannot hold the instance, the moves are for another puzzle or a larger board,
    /// or the destination fails.
    pub fn write(&mut self, entry: &Entry, answer: &Answer) -> Result<(), Error> {
        self.write_answer(entry, answer, None)
    }

    /// Writes an answer with what it took to find.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_with_cost(
        &mut self,
        entry: &Entry,
        answer: &Answer,
        cost: Cost,
    ) -> Result<(), Error> {
        self.write_answer(entry, answer, Some(cost))
    }

    /// Writes a record of why an entry has no answer.
    ///
    /// # Errors
    /// That same error, if the format has no such records: any answer after the gap would be taken
    /// for this entry's. JSON Lines and CSV fail only if the destination does.
    pub fn write_error(&mut self, entry: &Entry, error: &Error) -> Result<(), Error> {
        if self.encoder.stops_at_error() {
            return Err(error.clone());
        }
        self.encode(|encoder, out| encoder.error(out, entry.index, &entry.id, &error.to_string()))
    }

    /// Flushes the destination, and gives it back.
    ///
    /// # Errors
    /// If the destination fails.
    pub fn finish(mut self) -> Result<W, Error> {
        // A table with no rows still has its header.
        self.encode(|_, _| {})?;
        self.sink.destination.flush().map_err(|why| Error::writing(&why))?;
        Ok(self.sink.destination)
    }

    fn write_answer(
        &mut self,
        entry: &Entry,
        answer: &Answer,
        cost: Option<Cost>,
    ) -> Result<(), Error> {
        self.encoder.check(entry)?;
        if answer.solution().is_some_and(|solution| !fits(solution, &entry.instance)) {
            let cause = "the moves are for another puzzle, or leave the board";
            return Err(Error::new(ErrorKind::WrongAnswer, cause).in_instance(entry.index));
        }
        self.encode(|encoder, out| encoder.answer(out, entry, answer, cost))
    }

    fn encode(&mut self, write: impl FnOnce(&Encoder, &mut Output)) -> Result<(), Error> {
        let needs_header = !self.has_header;
        self.has_header = true;
        let outcome = self.sink.write(|out| {
            if needs_header {
                self.encoder.header(out);
            }
            write(&self.encoder, out);
        });
        outcome.map_err(|why| Error::writing(&why))
    }
}

/// Whether the moves name only cells of the instance's board, as every format takes for granted.
fn fits(solution: &Solution, instance: &Instance) -> bool {
    let size = instance.size();
    let is_drag = instance.puzzle().is_drag();
    match &solution.moves {
        Moves::Drag(path) => is_drag && path.cells().all(|cell| size.contains(cell)),
        Moves::Turns(turns) => !is_drag && turns.iter().all(|turn| size.contains(turn.cell)),
    }
}
