//! Where answers go once they are in order: a stream, or an answer file.

use std::io::{self, Write};

use super::Notice;
use super::answer_file::AnswerFile;
use super::reorder::{self, Ends, Sink};
use super::report::Report;
use crate::model::Error;

/// What a notice is taken to cost while it waits for its turn.
const BYTES_PER_NOTICE: usize = 256;

/// What comes with a parcel of output.
#[derive(Default)]
pub struct Note {
    pub ends: Ends,
    pub notices: Vec<Notice>,
    pub answers: u64,
    /// Whether all that follows in this file is to be dropped.
    pub stops: bool,
}

impl Note {
    fn has_error(&self) -> bool {
        self.notices.iter().any(|notice| matches!(notice, Notice::Error(_)))
    }
}

impl reorder::Note for Note {
    fn ends(&self) -> Ends {
        self.ends
    }

    fn bytes(&self) -> usize {
        self.notices.len() * BYTES_PER_NOTICE
    }
}

pub enum Outlet<'a> {
    Stream(&'a mut (dyn Write + Send)),
    File(AnswerFile),
}

pub struct Destination<'a> {
    outlet: Outlet<'a>,
    report: &'a Report<'a>,
    /// Of the input whose answers are being written.
    has_failed: bool,
    has_stopped: bool,
    /// Why nothing more can be written.
    broken: Option<io::Error>,
}

impl<'a> Destination<'a> {
    pub fn new(outlet: Outlet<'a>, report: &'a Report<'a>) -> Self {
        Self { outlet, report, has_failed: false, has_stopped: false, broken: None }
    }

    /// Ends the output. An answer file that cannot be written fails its own input and no other, but
    /// a stream that cannot is the end of the batch.
    pub fn finish(self) -> Result<(), Error> {
        let Some(why) = self.broken else { return Ok(()) };
        match self.outlet {
            Outlet::File(file) => {
                self.report.fail(Error::writing(&why).in_file(file.path()));
                Ok(())
            }
            // The reader has all that it wants.
            Outlet::Stream(_) if why.kind() == io::ErrorKind::BrokenPipe => {
                self.report.update(|summary| summary.cut_short = true);
                Ok(())
            }
            Outlet::Stream(_) => Err(Error::writing(&why)),
        }
    }

    fn write_parcel(&mut self, bytes: &[u8], note: &Note) -> io::Result<()> {
        let mut answers = 0;
        if !self.has_stopped {
            self.has_failed |= note.has_error();
            self.has_stopped = note.stops;
            self.write_bytes(bytes, note.ends)?;
            answers = note.answers;
            for notice in &note.notices {
                self.report.tell(notice);
            }
        }
        if note.ends == Ends::File {
            self.end_file(answers);
        } else if answers > 0 {
            self.report.update(|summary| summary.answers += answers);
        }
        Ok(())
    }

    fn write_bytes(&mut self, bytes: &[u8], ends: Ends) -> io::Result<()> {
        match &mut self.outlet {
            Outlet::Stream(stream) => {
                stream.write_all(bytes)?;
                stream.flush()
            }
            // An input with any error gets no answer file.
            Outlet::File(_) if self.has_failed => Ok(()),
            Outlet::File(file) if ends == Ends::File => file.finish(bytes),
            Outlet::File(file) => file.write(bytes),
        }
    }

    fn end_file(&mut self, last_answers: u64) {
        self.report.update(|summary| {
            summary.files += 1;
            summary.failed += u64::from(self.has_failed);
            summary.answers += last_answers;
        });
        self.has_failed = false;
        self.has_stopped = false;
    }
}

impl Sink for Destination<'_> {
    type Note = Note;

    fn write(&mut self, bytes: &[u8], note: Note) -> bool {
        self.broken = self.write_parcel(bytes, &note).err();
        self.broken.is_none()
    }
}
