//! The workers of one run, lent to whichever thread has work, so that their memory is reused.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::pace::Pace;
use super::report::Report;
use super::worker::Worker;
use super::{Batch, Notice, Summary, lock};
use crate::io::Chunk;
use crate::model::{Error, IdleRules};

/// A worker, with the chunk that it reads and the buffer that it writes.
pub struct Hand<'a> {
    pub worker: Worker<'a>,
    pub chunk: Chunk,
    pub buffer: Vec<u8>,
    pub pace: Pace,
}

pub struct Crew<'a> {
    pub batch: &'a Batch,
    pub report: &'a Report<'a>,
    pub threads: usize,
    has_pool: AtomicBool,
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
            pace: Pace::new(self.batch.options.effort, self.threads > 1),
        })
    }

    /// Ends the run, and tells of the rules that had no effect on any worker's instances.
    pub fn dismiss(self) -> Summary {
        let summary = self.report.summary();
        // A rule may be meant for the instances that this run has not looked at.
        if summary.kept == 0 && !summary.cut_short && self.batch.shard.is_none() {
            let mut idle_rules = IdleRules::new(self.batch.reading.rules);
            for hand in lock(&self.resting).iter() {
                idle_rules.merge(&hand.worker.idle_rules);
            }
            for (rule, hint) in idle_rules.iter() {
                self.report.tell(&Notice::IdleRule { rule, hint });
            }
        }
        summary
    }
}
