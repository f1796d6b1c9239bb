//! Hands out the reading of files. One worker at a time reads a chunk from a file and puts the
//! reader back; the solving of all chunks then runs side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::{Arc, Condvar, Mutex};

use super::chunk::Chunk;
use super::lane::{Ends, Lane, Note, Target, Ticket};
use super::plan::{Need, Plan};
use super::{Report, Settings, lock};
use crate::io::read::reader::Reader;
use crate::io::{OutputFormat, json};
use crate::model::{Direction, Rules};

/// How often a worker looks again for a free reader before it sleeps. Reading a chunk takes less
/// time than waking up does.
const SPINS: usize = 300;

/// How one file's answers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Grid,
    Bnuoj,
    Json,
    Twiddle,
    Dawnglare,
}

/// What all chunks of one file share.
pub struct Job<'a> {
    pub lane: Arc<Lane<'a>>,
    /// The path, for messages.
    pub path: String,
    /// The relative path: as it is, and as JSON.
    pub name: String,
    pub source: String,
    pub style: Style,
    pub has_heading: bool,
}

/// A chunk that has been read.
pub struct Assignment<'a> {
    pub job: Arc<Job<'a>>,
    pub ticket: Ticket,
    pub rules: Rules,
    pub note: Note,
    /// Why the file could not be opened.
    pub unreadable: Option<String>,
}

struct OpenFile<'a> {
    job: Arc<Job<'a>>,
    reader: Reader,
    next_chunk: u64,
}

#[derive(Default)]
struct Files<'a> {
    unopened: usize,
    idle: BTreeMap<usize, Box<OpenFile<'a>>>,
    being_read: BTreeSet<usize>,
    /// How many open files have turned out longer than a chunk.
    long: usize,
    sleeping: usize,
}

enum Turn<'a> {
    Open(usize),
    Read(usize, Box<OpenFile<'a>>),
    Wait,
    Done,
}

pub struct Schedule<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    report: &'a Report<'a>,
    stream: Arc<Lane<'a>>,
    files: Mutex<Files<'a>>,
    changed: Condvar,
}

impl<'a> Schedule<'a> {
    pub fn new(
        plan: &'a Plan,
        settings: &'a Settings,
        stream: &'a mut (dyn Write + Send),
        report: &'a Report<'a>,
    ) -> Self {
        let stream = Arc::new(Lane::new(Target::Stream(stream), 0, report));
        Self { plan, settings, report, stream, files: Mutex::default(), changed: Condvar::new() }
    }

    /// Reads the next chunk that is due, or gives `None` when nothing is left to read.
    pub fn next(&self, chunk: &mut Chunk) -> Option<Assignment<'a>> {
        chunk.clear();
        let (file, mut assignment, open) = match self.wait_for_turn() {
            Turn::Open(file) => {
                let (assignment, open) = self.open(file);
                (file, assignment, open)
            }
            Turn::Read(file, open) => {
                (file, self.assignment(file, &open.job, open.next_chunk), Some(open))
            }
            Turn::Wait | Turn::Done => return None,
        };
        let open = open.and_then(|open| self.read(open, chunk, &mut assignment));

        let mut files = lock(&self.files);
        files.being_read.remove(&file);
        files.long =
            files.long + usize::from(open.is_some()) - usize::from(assignment.ticket.chunk > 0);
        files.idle.extend(open.map(|open| (file, open)));
        if files.sleeping > 0 {
            self.changed.notify_all();
        }
        Some(assignment)
    }

    fn wait_for_turn(&self) -> Turn<'a> {
        let mut files = lock(&self.files);
        for attempt in 0.. {
            match self.turn(&mut files) {
                Turn::Wait if attempt < SPINS => {
                    drop(files);
                    std::thread::yield_now();
                    files = lock(&self.files);
                }
                Turn::Wait => {
                    files.sleeping += 1;
                    files = self.changed.wait(files).expect("no thread of the batch has panicked");
                    files.sleeping -= 1;
                }
                turn => return turn,
            }
        }
        Turn::Done
    }

    /// The oldest file goes first, so the piece that the writer waits for is always being worked
    /// on. In one stream nobody overtakes a long file, since its output could only be parked.
    fn turn(&self, files: &mut Files<'a>) -> Turn<'a> {
        let may_overtake = self.plan.out.is_some();
        let oldest_being_read = files.being_read.first().copied().unwrap_or(usize::MAX);
        if self.stream.is_closed() {
            Turn::Done
        } else if let Some(entry) = files
            .idle
            .first_entry()
            .filter(|entry| may_overtake || *entry.key() < oldest_being_read)
        {
            let (file, open) = entry.remove_entry();
            files.being_read.insert(file);
            Turn::Read(file, open)
        } else if files.unopened < self.plan.inputs.len() && (may_overtake || files.long == 0) {
            files.being_read.insert(files.unopened);
            files.unopened += 1;
            Turn::Open(files.unopened - 1)
        } else if files.being_read.is_empty() {
            Turn::Done
        } else {
            Turn::Wait
        }
    }

    fn assignment(&self, file: usize, job: &Arc<Job<'a>>, chunk: u64) -> Assignment<'a> {
        let (ticket, note) =
            (Ticket { file, chunk, part: 0 }, Note { ends: Ends::File, ..Note::default() });
        Assignment {
            job: Arc::clone(job),
            ticket,
            rules: self.settings.reading.rules,
            note,
            unreadable: None,
        }
    }

    fn open(&self, file: usize) -> (Assignment<'a>, Option<Box<OpenFile<'a>>>) {
        let input = &self.plan.inputs[file];
        let lane = match &self.plan.out {
            Some((directory, _)) => Arc::new(Lane::new(
                Target::File { path: input.answer_file(directory), draft: None },
                file,
                self.report,
            )),
            None => Arc::clone(&self.stream),
        };
        let need = self.plan.need(input);
        let opened = matches!(need, Need::Solve)
            .then(|| input.open().map(|source| Reader::new(source, self.settings.reading)));
        let reader = opened.as_ref().and_then(|opened| opened.as_ref().ok());
        let style = match self.settings.format {
            OutputFormat::Jsonl => Style::Json,
            OutputFormat::Twiddle => Style::Twiddle,
            OutputFormat::Dawnglare => Style::Dawnglare,
            OutputFormat::Auto if reader.is_some_and(Reader::is_json) => Style::Json,
            _ if reader.is_some_and(Reader::is_bnuoj) => Style::Bnuoj,
            _ => Style::Grid,
        };
        let name = String::from_utf8_lossy(&input.portable_name()).into_owned();
        let has_heading = self.plan.several && self.plan.out.is_none() && style != Style::Json;
        let job = Arc::new(Job {
            lane,
            path: input.shown(),
            source: json::write::string(&name),
            name,
            style,
            has_heading,
        });
        let mut assignment = self.assignment(file, &job, 0);
        let note = &mut assignment.note;
        match (opened, need) {
            (Some(Ok(reader)), _) => {
                note.messages.extend(reader.notes.iter().map(|remark| remark.describe(&job.path)));
                return (assignment, Some(Box::new(OpenFile { job, reader, next_chunk: 0 })));
            }
            (Some(Err(why)), _) => assignment.unreadable = Some(why),
            (None, Need::Refuse(message)) => (note.failed, note.messages) = (true, vec![message]),
            (None, _) => note.kept = true,
        }
        (assignment, None)
    }

    /// Gives the file back, unless it has ended.
    fn read(
        &self,
        mut open: Box<OpenFile<'a>>,
        chunk: &mut Chunk,
        assignment: &mut Assignment,
    ) -> Option<Box<OpenFile<'a>>> {
        assignment.rules = open.reader.rules();
        let fast_lane =
            open.job.style == Style::Bnuoj && assignment.rules.direction == Direction::Both;
        if open.job.lane.has_stopped(assignment.ticket.file)
            || chunk.fill(&mut open.reader, self.settings.options.effort, fast_lane)
        {
            return None;
        }
        assignment.note.ends = Ends::Chunk;
        open.next_chunk += 1;
        Some(open)
    }
}
