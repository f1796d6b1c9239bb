//! Hands out the chunks of a list of inputs, oldest first.
//!
//! One worker at a time cuts a chunk from a file; decoding and solving then run side by side. Short
//! files are each taken by one worker, but nobody overtakes a long one: its output would only have
//! to wait in memory. So the parcel that is next to be written is always in some worker's hands.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::pace::ChunkPace;
use super::reorder::{Ends, Ticket};
use super::{Batch, Input, lock};
use crate::io::{Chunk, Encoder, InputFormat, Portion, Reader};
use crate::model::Error;

/// What all chunks of one input share.
pub struct Job<'a> {
    pub input: &'a Input,
    pub encoder: Encoder,
    /// The first chunk that has stopped the input's answers, or `u64::MAX`.
    stopped_at: AtomicU64,
}

impl Job<'_> {
    /// Notes that no answer after this chunk's will be written.
    pub fn stop_after(&self, chunk: u64) {
        self.stopped_at.fetch_min(chunk, Relaxed);
    }

    pub fn has_stopped_before(&self, chunk: u64) -> bool {
        self.stopped_at.load(Relaxed) < chunk
    }
}

/// A chunk that a worker is to answer.
pub struct Assignment<'a> {
    pub job: Arc<Job<'a>>,
    pub ticket: Ticket,
    pub ends: Ends,
    pub content: Content,
}

pub enum Content {
    /// The worker's chunk has been filled.
    Chunk,
    /// The input cannot be opened.
    Unreadable(Error),
    /// The input's answers have stopped, and it remains only to end them.
    Nothing,
}

enum File<'a> {
    Unopened,
    Open(Box<OpenFile<'a>>),
    Ended,
}

struct OpenFile<'a> {
    job: Arc<Job<'a>>,
    reader: Reader,
    next_chunk: u64,
}

#[derive(Default)]
struct Files<'a> {
    /// How many of the inputs have been begun.
    begun: usize,
    /// Those of them that have chunks left, or may have.
    unfinished: BTreeMap<usize, Arc<Mutex<File<'a>>>>,
    /// How many of those have turned out longer than a chunk.
    long: usize,
}

pub struct Feed<'a> {
    batch: &'a Batch,
    inputs: &'a [&'a Input],
    is_shared: bool,
    files: Mutex<Files<'a>>,
}

impl<'a> Feed<'a> {
    /// `is_shared` says whether more than one worker may come for chunks.
    pub fn new(batch: &'a Batch, inputs: &'a [&'a Input], is_shared: bool) -> Self {
        Self { batch, inputs, is_shared, files: Mutex::default() }
    }

    /// Whether every chunk has been handed out.
    pub fn is_drained(&self) -> bool {
        let files = lock(&self.files);
        files.begun == self.inputs.len() && files.unfinished.is_empty()
    }

    /// Cuts the next chunk that is due, or gives `None` when none is left.
    pub fn next(&self, chunk: &mut Chunk, pace: &ChunkPace) -> Option<Assignment<'a>> {
        loop {
            let (index, file) = self.file_due()?;
            let mut file = lock(&file);
            let assignment = match std::mem::replace(&mut *file, File::Ended) {
                File::Ended => continue,
                File::Open(open) => self.cut(index, open, &mut file, chunk, pace),
                File::Unopened => match self.open(index) {
                    Ok(open) => self.cut(index, open, &mut file, chunk, pace),
                    Err(error) => self.unreadable(index, error),
                },
            };
            self.keep_count(&assignment);
            return Some(assignment);
        }
    }

    fn file_due(&self) -> Option<(usize, Arc<Mutex<File<'a>>>)> {
        let mut files = lock(&self.files);
        if files.long > 0 || files.begun == self.inputs.len() {
            let (&index, oldest) = files.unfinished.first_key_value()?;
            return Some((index, Arc::clone(oldest)));
        }
        let index = files.begun;
        let file = Arc::new(Mutex::new(File::Unopened));
        files.begun += 1;
        files.unfinished.insert(index, Arc::clone(&file));
        Some((index, file))
    }

    fn keep_count(&self, assignment: &Assignment) {
        let is_first = assignment.ticket.chunk == 0;
        if assignment.ends == Ends::File {
            let mut files = lock(&self.files);
            files.unfinished.remove(&assignment.ticket.file);
            files.long -= usize::from(!is_first);
        } else if is_first {
            lock(&self.files).long += 1;
        }
    }

    fn open(&self, index: usize) -> Result<Box<OpenFile<'a>>, Error> {
        let reader = self.inputs[index].open(self.batch.reading)?;
        Ok(Box::new(OpenFile { job: self.job(index, reader.format()), reader, next_chunk: 0 }))
    }

    fn unreadable(&self, index: usize, error: Error) -> Assignment<'a> {
        Assignment {
            job: self.job(index, self.batch.reading.format),
            ticket: Ticket { file: index, chunk: 0, part: 0 },
            ends: Ends::File,
            content: Content::Unreadable(error),
        }
    }

    fn job(&self, index: usize, format: InputFormat) -> Arc<Job<'a>> {
        let input = self.inputs[index];
        let encoder = Encoder::new(self.batch.writing, format, &input.name());
        Arc::new(Job { input, encoder, stopped_at: AtomicU64::new(u64::MAX) })
    }

    /// Fills `chunk` from `open`, and puts that back into `file` unless it has ended.
    fn cut(
        &self,
        index: usize,
        mut open: Box<OpenFile<'a>>,
        file: &mut File<'a>,
        chunk: &mut Chunk,
        pace: &ChunkPace,
    ) -> Assignment<'a> {
        let mut assignment = Assignment {
            job: Arc::clone(&open.job),
            ticket: Ticket { file: index, chunk: open.next_chunk, part: 0 },
            ends: Ends::File,
            content: Content::Nothing,
        };
        if open.job.has_stopped_before(open.next_chunk) {
            return assignment;
        }
        let portion = Portion {
            bytes: pace.portion(),
            shared: self.is_shared && open.next_chunk > 0,
            queries: open.job.encoder.takes_queries(),
        };
        assignment.content = Content::Chunk;
        if open.reader.fill(chunk, portion) {
            assignment.ends = Ends::Chunk;
            open.next_chunk += 1;
            *file = File::Open(open);
        }
        assignment
    }
}
