//! Many files, or one long one, on many threads: found, scheduled, and written in order.
#![allow(missing_docs)]

mod chunk;
pub mod discover;
mod lane;
pub mod plan;
mod schedule;
mod worker;

use std::io::Write;
use std::sync::Mutex;

use self::plan::Plan;
use self::schedule::Schedule;
use self::worker::Worker;
use crate::io::OutputFormat;
use crate::io::read::reader::Reading;
use crate::model::Options;
use crate::tables::Tables;

/// How to read, solve and write.
#[derive(Clone, Default)]
pub struct Settings {
    pub reading: Reading,
    pub options: Options,
    pub tables: Tables,
    pub format: OutputFormat,
    pub jobs: usize,
    pub budget: crate::Budget,
}

/// Hears how a batch is going, from any thread.
pub trait Observer: Sync {
    /// An error or a remark, in the order of the output that it belongs to.
    fn message(&self, text: &str);
    fn progress(&self, summary: &Summary);
}

/// Hears nothing.
impl Observer for () {
    fn message(&self, _: &str) {}

    fn progress(&self, _: &Summary) {}
}

/// What a batch has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub files: u64,
    /// Of those, the files whose answers were there already and up to date.
    pub kept: u64,
    /// Of those, the files with an error.
    pub failed: u64,
    pub answers: u64,
    /// The stream was closed or broke before the end.
    pub cut_short: bool,
}

/// Solves every input of `plan`. Answers go to `stream`, unless the plan gives them files.
pub fn run(
    plan: &Plan,
    settings: &Settings,
    stream: &mut (dyn Write + Send),
    observer: &dyn Observer,
) -> Result<Summary, String> {
    plan.remove_stale_drafts();
    let report = Report { observer, summary: Mutex::default() };
    let schedule = Schedule::new(plan, settings, stream, &report);
    let work = || Worker::new(&schedule, settings).run();
    if settings.jobs <= 1 {
        work();
    } else {
        thread_pool(settings.jobs)?.broadcast(|_| work());
    }
    Ok(*lock(&report.summary))
}

pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|why| format!("cannot start {threads} threads: {why}; ask for fewer with --jobs"))
}

struct Report<'a> {
    observer: &'a dyn Observer,
    summary: Mutex<Summary>,
}

impl Report<'_> {
    fn update(&self, change: impl FnOnce(&mut Summary)) {
        let mut summary = lock(&self.summary);
        change(&mut summary);
        self.observer.progress(&summary);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().expect("no thread of the batch has panicked")
}
