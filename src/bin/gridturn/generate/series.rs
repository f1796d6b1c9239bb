//! Makes a run's instances a batch at a time, and writes them in order.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use gridturn::io::{Contest, InstanceFormat, InstanceWriter};
use gridturn::{AtomicFile, ErrorKind, Generator, Instance, Recipe};
use indicatif::ProgressBar;

use crate::console::{self, Failure, Outcome};
use crate::progress;

/// Instances are made in batches of about this many cells, and written between batches.
const CELLS_PER_BATCH: usize = 1 << 18;

/// How instances are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Own(InstanceFormat),
    Contest(Contest),
}

/// Why writing stopped.
enum Interruption {
    Making(Failure),
    Writing(io::Error),
}

/// The instances of a run, in order.
pub struct Series {
    generator: Generator,
    batch_len: u64,
    unmade: Range<u64>,
    made: std::vec::IntoIter<Instance>,
    bar: Option<ProgressBar>,
}

impl Series {
    /// The first `total` instances of `recipe`, which is the generator's.
    pub fn new(generator: Generator, recipe: &Recipe, total: u64) -> Self {
        let new_bar = |_| progress::bar(total as usize, "{wide_bar} {pos}/{len} levels {elapsed}");
        Self {
            generator,
            batch_len: (CELLS_PER_BATCH / recipe.size().area()).max(2) as u64,
            unmade: 0..total,
            made: Vec::new().into_iter(),
            bar: recipe.distance.and_then(new_bar),
        }
    }

    /// Writes the next `count` instances to standard output.
    pub fn print(&mut self, count: u64, format: Format) -> Outcome {
        let mut outcome = Ok(());
        console::print(|out| {
            match self.write(count, format, out) {
                Ok(()) => {}
                Err(Interruption::Making(failure)) => outcome = Err(failure),
                Err(Interruption::Writing(why)) => return Err(why),
            }
            Ok(())
        })?;
        outcome
    }

    /// Writes the next `count` instances to a file, whole or not at all.
    pub fn save(&mut self, count: u64, format: Format, path: &Path) -> Outcome {
        // A hopeless recipe fails here, before any directory is made.
        self.refill()?;
        let cannot_write = |why| Failure::writing(path, &why);
        let mut draft = io::BufWriter::new(AtomicFile::create(path).map_err(cannot_write)?);
        self.write(count, format, &mut draft).map_err(|stop| match stop {
            Interruption::Making(failure) => failure,
            Interruption::Writing(why) => cannot_write(why),
        })?;
        let draft = draft.into_inner().map_err(|why| cannot_write(why.into_error()))?;
        draft.commit().map_err(cannot_write)
    }

    fn write(
        &mut self,
        count: u64,
        format: Format,
        mut out: impl Write,
    ) -> Result<(), Interruption> {
        match format {
            Format::Own(format) => {
                let mut writer = InstanceWriter::new(out, format);
                for _ in 0..count {
                    writer
                        .write(&self.next().map_err(Interruption::Making)?)
                        .map_err(Interruption::Writing)?;
                }
                writer.finish().map(drop).map_err(Interruption::Writing)
            }
            Format::Contest(contest) => {
                let file = self.contest_file(count, contest).map_err(Interruption::Making)?;
                out.write_all(&file).map_err(Interruption::Writing)
            }
        }
    }

    fn contest_file(&mut self, count: u64, contest: Contest) -> Result<Vec<u8>, Failure> {
        let instances = (0..count).map(|_| self.next()).collect::<Result<Vec<_>, _>>()?;
        let mut file = Vec::new();
        contest.write(&mut file, &instances)?;
        Ok(file)
    }

    fn next(&mut self) -> Result<Instance, Failure> {
        self.refill()?;
        Ok(self.made.next().expect("the series is as long as all files together"))
    }

    /// Makes another batch, if the last is used up.
    fn refill(&mut self) -> Outcome {
        if self.made.len() > 0 {
            return Ok(());
        }
        let first = self.unmade.start;
        self.unmade.start = first.saturating_add(self.batch_len).min(self.unmade.end);
        let batch = self.generator.instances(first..self.unmade.start, || {
            if let Some(bar) = &self.bar {
                bar.inc(1);
            }
        });
        if self.unmade.is_empty() {
            self.bar = None;
        }
        self.made = batch.map_err(failure)?.into_iter();
        Ok(())
    }
}

/// A recipe that describes no instance is bad usage, since flags are all that it is made from.
pub fn failure(error: gridturn::Error) -> Failure {
    match error.kind() {
        ErrorKind::InvalidInstance | ErrorKind::PastLimit => Failure::usage(error),
        _ => error.into(),
    }
}
