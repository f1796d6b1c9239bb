//! The share of one file that a worker takes at a time.

use std::time::{Duration, Instant};

use crate::io::read::bnuoj::Run;
use crate::io::read::reader::{Entry, Reader};
use crate::model::Effort;

/// The work in one chunk, in units of about one bead move: enough to dwarf the cost of
/// scheduling, and little enough to share a file out evenly.
const WORK: usize = 200_000;
/// The work of reading and writing an instance, however small.
const WORK_PER_ENTRY: usize = 100;
/// A search may take microseconds or minutes. So at those efforts a chunk is one instance, unless
/// the last chunk took less than this; then it may be a few.
const QUICK: Duration = Duration::from_micros(200);
const FEW_ENTRIES: usize = 32;
/// Entries larger than this are not kept for reuse, or they would add up.
const REUSED_BYTES: usize = 4096;
/// How many `bnuoj` queries go the slow way before the fast lane is tried again.
const SLOW_QUERIES: usize = 256;

#[derive(Default)]
pub struct Chunk {
    entries: Vec<Entry>,
    len: usize,
    filled_at: Option<Instant>,
    was_quick: bool,
    /// Queries that follow the entries.
    pub run: Run,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.was_quick = self.filled_at.take().is_some_and(|filled| filled.elapsed() < QUICK);
        for entry in self
            .entries
            .iter_mut()
            .take(self.len)
            .skip(8)
            .filter(|entry| entry.footprint() > REUSED_BYTES)
        {
            *entry = Entry::default();
        }
        (self.len, self.run.queries) = (0, 0);
    }

    /// Takes the next instances, and says whether the input has ended.
    pub fn fill(&mut self, reader: &mut Reader, effort: Effort, fast_lane: bool) -> bool {
        self.filled_at = Some(Instant::now());
        let most = match (effort == Effort::Fast || reader.is_bnuoj(), self.was_quick) {
            (true, _) => usize::MAX,
            (false, true) => FEW_ENTRIES,
            (false, false) => 1,
        };
        let mut work = 0;
        while work < WORK && self.len < most && !(self.len > 0 && reader.may_stall()) {
            // The first query also reads the count, without which there are no runs.
            if fast_lane && (self.len % SLOW_QUERIES <= 1) && reader.read_run(&mut self.run) {
                break;
            }
            if self.len == self.entries.len() {
                self.entries.push(Entry::default());
            }
            let entry = &mut self.entries[self.len];
            if !reader.read(entry) {
                return true;
            }
            self.len += 1;
            work += WORK_PER_ENTRY + 2 * entry.cells() * entry.cells().isqrt();
        }
        false
    }

    pub fn entries(&mut self) -> &mut [Entry] {
        &mut self.entries[..self.len]
    }
}
