//! The workers of one run, lent to whichever thread has work, so that their memory is reused.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::pace::ChunkPace;
use super::report::Report;
use super::worker::Worker;
use super::{Batch, Notice, Summary, lock};
use crate::io::Chunk;
use crate::model::{Effort, Error, IdleRules, Options};

/// A worker, with the chunk that it reads and the buffer that it writes.
pub struct Hand<'a> {
    pub worker: Worker<'a>,
    pub chunk: Chunk,
    pub buffer: Vec<u8>,
    pub pace: ChunkPace,
}

pub struct Crew<'a> {
    pub batch: &'a Batch,
    pub report: &'a Report<'a>,
    pub threads: usize,
    has_pool: AtomicBool,
    #[expect(clippy::vec_box, reason = "a hand is large, and is taken and put back for each file")]
    resting: Mutex<Vec<Box<Hand<'a>>>>,
}

impl<'a> Crew<'a> {
    pub fn new(batch: &'a Batch, report: &'a Report<'a>) -> Self {
        let threads = batch.budget.threads();
        Self { batch, report, threads, has_pool: AtomicBool::new(false), resting: Mutex::default() }
    }

    /// Runs `work` on the crew's thread pool. The outermost call starts it, so a run that has
    /// nothing to share out starts no thread.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
        if self.has_pool.swap(true, Relaxed) {
            return Ok(work());
        }
        self.batch.budget.in_parallel(self.threads, work)
    }

    pub fn with_a_hand<T>(&self, work: impl FnOnce(&mut Hand<'a>) -> T) -> T {
        let rested = lock(&self.resting).pop();
        let mut hand = rested.unwrap_or_else(|| self.hire());
        let result = work(&mut hand);
        lock(&self.resting).push(hand);
        result
    }

    fn hire(&self) -> Box<Hand<'a>> {
        Box::new(Hand {
            worker: Worker::new(self.batch, self.report.observer()),
            chunk: Chunk::default(),
            buffer: Vec::new(),
            pace: ChunkPace::new(self.batch.options.effort, self.threads > 1),
        })
    }

    /// Ends the run, and tells of the settings that had no effect on any worker's instances.
    pub fn dismiss(self) -> Summary {
        let summary = self.report.summary();
        // A setting may be meant for the instances that this run has not looked at.
        let has_seen_all = summary.kept == 0 && !summary.cut_short && self.batch.shard.is_none();
        if has_seen_all && summary.answers > 0 {
            self.tell_of_idle_settings();
        }
        summary
    }

    fn tell_of_idle_settings(&self) {
        let mut idle_rules = IdleRules::new(self.batch.reading.rules);
        let mut searches = 0;
        for hand in lock(&self.resting).iter() {
            idle_rules.merge(&hand.worker.idle_rules);
            searches += hand.worker.searches;
        }
        for (rule, hint) in idle_rules.iter() {
            self.report.tell(&Notice::IdleRule { rule, hint });
        }
        let Options { effort, beam, time_limit, .. } = self.batch.options;
        if effort == Effort::Fast && searches == 0 && (beam.is_some() || time_limit.is_some()) {
            self.report.tell(&Notice::NoSearch);
        }
    }
}
