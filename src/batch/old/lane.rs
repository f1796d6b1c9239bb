//! Puts the output of many workers back in order, in bounded memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex};

use super::discover::shown;
use super::{Report, lock};
use crate::io::write::output::BUFFER;
use crate::store::atomic::AtomicFile;

/// A worker that is this far ahead of the writer waits.
const MOST_PARKED: usize = 12 << 20;
/// What a parked piece costs beyond its bytes.
const OVERHEAD: usize = 256;

/// A piece's place in the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub file: usize,
    pub chunk: u64,
    pub part: u64,
}

/// What a piece is the last of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ends {
    #[default]
    Nothing,
    Chunk,
    File,
}

/// What comes with a piece's bytes.
#[derive(Default)]
pub struct Note {
    pub ends: Ends,
    pub messages: Vec<String>,
    pub answers: u64,
    pub failed: bool,
    /// Nothing that follows in this file may be written.
    pub stops: bool,
    /// The file's answers were there already.
    pub kept: bool,
}

pub enum Target<'a> {
    Stream(&'a mut (dyn Write + Send)),
    File { path: PathBuf, draft: Option<AtomicFile> },
}

/// One destination: standard output, or an answer file.
pub struct Lane<'a> {
    queue: Mutex<Queue>,
    advanced: Condvar,
    /// Only the worker whose turn it is takes this, so nobody waits for a slow write to park.
    writer: Mutex<Writer<'a>>,
    /// The stream is broken or closed: the whole batch can stop.
    closed: AtomicBool,
    /// One more than the last file that was stopped.
    stopped: AtomicUsize,
}

#[derive(Default)]
struct Queue {
    next: Ticket,
    parked: BTreeMap<Ticket, (Vec<u8>, usize, Note)>,
    parked_bytes: usize,
    spare_buffers: Vec<Vec<u8>>,
    waiting: usize,
}

struct Writer<'a> {
    target: Target<'a>,
    report: &'a Report<'a>,
    /// Whether the current file has had an error.
    failed: bool,
}

impl<'a> Lane<'a> {
    pub fn new(target: Target<'a>, first_file: usize, report: &'a Report<'a>) -> Self {
        let queue =
            Queue { next: Ticket { file: first_file, ..Ticket::default() }, ..Queue::default() };
        Self {
            queue: Mutex::new(queue),
            advanced: Condvar::new(),
            writer: Mutex::new(Writer { target, report, failed: false }),
            closed: AtomicBool::new(false),
            stopped: AtomicUsize::new(0),
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    /// Whether further output of this file would be thrown away.
    pub fn has_stopped(&self, file: usize) -> bool {
        self.is_closed() || self.stopped.load(Relaxed) == file + 1
    }

    /// Writes the first `len` bytes of `buffer` if it is their turn, and else parks them. A full
    /// buffer is swapped for a spare one, not copied.
    pub fn deliver(&self, mut ticket: Ticket, buffer: &mut Vec<u8>, len: usize, note: Note) {
        let mut queue = lock(&self.queue);
        while queue.next != ticket && queue.parked_bytes > MOST_PARKED && !self.is_closed() {
            queue.waiting += 1;
            queue = self.advanced.wait(queue).expect("no thread of the batch has panicked");
            queue.waiting -= 1;
        }
        if self.is_closed() {
            return;
        } else if queue.next != ticket {
            let bytes = if len < BUFFER / 4 {
                buffer[..len].to_vec()
            } else {
                std::mem::replace(
                    buffer,
                    queue.spare_buffers.pop().unwrap_or_else(|| vec![0; BUFFER]),
                )
            };
            queue.parked_bytes += cost(&bytes, &note);
            queue.parked.insert(ticket, (bytes, len, note));
            return;
        }
        drop(queue);
        ticket = self.write(ticket, &buffer[..len], note);
        let mut used: Option<Vec<u8>> = None;
        loop {
            let mut queue = lock(&self.queue);
            queue.next = ticket;
            queue.spare_buffers.extend(used.take().filter(|bytes| bytes.len() == BUFFER));
            if queue.waiting > 0 {
                self.advanced.notify_all();
            }
            let Some((bytes, len, note)) = queue.parked.remove(&ticket) else { return };
            queue.parked_bytes -= cost(&bytes, &note);
            drop(queue);
            ticket = self.write(ticket, &bytes[..len], note);
            used = Some(bytes);
        }
    }

    /// Returns the ticket that comes next.
    fn write(&self, ticket: Ticket, bytes: &[u8], note: Note) -> Ticket {
        let mut writer = lock(&self.writer);
        let mut outcome = Ok(());
        if !self.has_stopped(ticket.file) {
            outcome = writer.write(bytes, &note);
            if note.stops || outcome.is_err() {
                self.stopped.store(ticket.file + 1, Relaxed);
            }
        }
        if note.ends == Ends::File && !note.kept {
            outcome = outcome.and_then(|()| writer.commit());
        }
        if let Err(why) = outcome {
            self.closed.store(matches!(writer.target, Target::Stream(_)), Relaxed);
            writer.complain(&why);
        }
        if note.ends == Ends::File || self.is_closed() {
            let failed = std::mem::take(&mut writer.failed);
            writer.report.update(|summary| {
                summary.files += 1;
                summary.cut_short = self.is_closed();
                summary.failed += u64::from(failed);
                summary.kept += u64::from(note.kept);
            });
        }
        match note.ends {
            Ends::Nothing => Ticket { part: ticket.part + 1, ..ticket },
            Ends::Chunk => Ticket { chunk: ticket.chunk + 1, part: 0, ..ticket },
            Ends::File => Ticket { file: ticket.file + 1, chunk: 0, part: 0 },
        }
    }
}

fn cost(bytes: &[u8], note: &Note) -> usize {
    OVERHEAD + bytes.len() + note.messages.iter().map(String::len).sum::<usize>()
}

impl Writer<'_> {
    fn write(&mut self, bytes: &[u8], note: &Note) -> io::Result<()> {
        self.failed |= note.failed;
        let outcome = match &mut self.target {
            _ if bytes.is_empty() => Ok(()),
            Target::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Target::File { .. } if self.failed => Ok(()),
            Target::File { draft: Some(draft), .. } => draft.write_all(bytes),
            Target::File { path, draft } => AtomicFile::replacing(path.clone())
                .and_then(|file| draft.insert(file).write_all(bytes)),
        };
        note.messages.iter().for_each(|message| self.report.observer.message(message));
        if note.answers > 0 {
            self.report.update(|summary| summary.answers += note.answers);
        }
        outcome
    }

    /// An input with any error gets no answer file.
    fn commit(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::File { path, draft } if !self.failed => {
                draft.take().map_or_else(|| AtomicFile::replacing(path.clone()), Ok)?.commit()
            }
            _ => Ok(()),
        }
    }

    fn complain(&mut self, why: &io::Error) {
        let destination = match &self.target {
            // The reader has all it wants.
            Target::Stream(_) if why.kind() == io::ErrorKind::BrokenPipe => return,
            Target::Stream(_) => "standard output".into(),
            Target::File { path, .. } => shown(path),
        };
        self.failed = true;
        self.report.observer.message(&format!("{destination}: cannot write: {why}"));
    }
}
