//! Many files, or one long one, on many threads: found, solved, and written in order.
//!
//! [`discover`] lists the inputs, and a [`Batch`] answers them, into one stream or into a directory:
//!
//! ```
//! use gridturn::batch::{Batch, Filter, discover};
//!
//! let found = discover(&["data/samples"], &Filter::default(), None);
//! let mut answers = Vec::new();
//! let summary = Batch::default().write_to(&found.inputs, &mut answers, &())?;
//! assert_eq!(summary.failed, 0);
//! # Ok::<(), gridturn::Error>(())
//! ```

// A lane is a list of inputs with one destination: all inputs and the stream, or one input and its
// answer file. Lanes are rayon's tasks. Within a lane, idle threads help:
//
//                     ┌─ worker ─┐
//   inputs ── feed ───┼─ worker ─┼─── reorder ── destination
//           (chunks)  └─ worker ─┘   (parcels)

mod answer_file;
mod answers;
mod clash;
mod crew;
mod destination;
mod feed;
mod filter;
mod input;
mod lane;
mod observer;
mod pace;
mod reorder;
mod report;
mod shard;
mod unnamed;
mod walk;
mod worker;

use std::io::Write;
use std::path::Path;
use std::slice;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use answers::Existing;
use answers::{AnswerDirectory, Need};
use crew::Crew;
use destination::Outlet;
pub use filter::Filter;
pub use input::Input;
use lane::Lane;
pub use observer::{Location, Notice, Observer, Summary};
use rayon::prelude::*;
use report::Report;
pub use shard::Shard;
pub use walk::{Discovery, discover};

use crate::io::{ReadOptions, WriteOptions};
use crate::model::{Budget, Error, Options};
use crate::tables::Tables;

/// How to read, solve and write a list of inputs. Start from the default and set fields.
///
/// The output is the same for any number of threads, unless a limit on time or memory cuts a search
/// short. What is wrong with an input is told to the [`Observer`] and counted in the [`Summary`],
/// and the other inputs are still answered.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Batch {
    /// The format of the inputs, and the rules for instances that state none.
    pub reading: ReadOptions,
    /// The format of the answers.
    pub writing: WriteOptions,
    /// How hard to search, for instances that do not say.
    pub options: Options,
    /// Where the look-up tables are.
    pub tables: Tables,
    /// The threads and the memory, and the means to cancel.
    pub budget: Budget,
    /// The part of the inputs to answer, if not all.
    pub shard: Option<Shard>,
}

impl Batch {
    /// Writes the answers to all `inputs` to `stream`, in order. Where there are several inputs and
    /// the format has no records, a `# name` line comes before each one's answers.
    ///
    /// # Errors
    /// If the stream cannot be written, the budget is cancelled, or a worker panics.
    pub fn write_to(
        &self,
        inputs: &[Input],
        stream: &mut (dyn Write + Send),
        observer: &dyn Observer,
    ) -> Result<Summary, Error> {
        clash::check_standard_input(inputs)?;
        let share = self.share_of(inputs);
        let report = Report::new(observer, share.len());
        let crew = Crew::new(self, &report);
        Lane::new(&crew, &share, Outlet::Stream(stream)).with_headings(inputs.len() > 1).run()?;
        Ok(crew.dismiss())
    }

    /// Writes each input's answers to its own [file](Input::answer_file) under `directory`. A file
    /// appears whole or not at all, and an input with an error gets none.
    ///
    /// # Errors
    /// Before any work, if an answer file would be an input or another's answer file. Later, if the
    /// budget is cancelled or a worker panics.
    pub fn write_into(
        &self,
        inputs: &[Input],
        directory: &Path,
        existing: Existing,
        observer: &dyn Observer,
    ) -> Result<Summary, Error> {
        clash::check_answer_files(inputs, self.tables.table_file(), directory)?;
        let share = self.share_of(inputs);
        let directory = AnswerDirectory::prepare(directory, existing, &share);
        let report = Report::new(observer, share.len());
        let crew = Crew::new(self, &report);
        let answer = |input| answer_into(&directory, input, &crew);
        if crew.threads == 1 || share.len() == 1 {
            share.iter().try_for_each(answer)?;
        } else {
            // A file may take microseconds or hours, so each is a task of its own.
            crew.in_parallel(|| share.par_iter().with_max_len(1).try_for_each(answer))??;
        }
        Ok(crew.dismiss())
    }

    fn share_of<'a>(&self, inputs: &'a [Input]) -> Vec<&'a Input> {
        inputs.iter().filter(|input| self.shard.is_none_or(|shard| shard.holds(input))).collect()
    }
}

fn answer_into<'a>(
    directory: &AnswerDirectory,
    input: &'a &'a Input,
    crew: &Crew<'a>,
) -> Result<(), Error> {
    match directory.need(input) {
        Need::Keep => crew.report.keep(),
        Need::Refuse(error) => crew.report.fail(error),
        Need::Solve(file) => Lane::new(crew, slice::from_ref(input), Outlet::File(file)).run()?,
    }
    Ok(())
}

/// A panic ends the batch with an error, and until then the other workers must be able to go on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
