//! A stretch of the input, loaded and surveyed so that whole runs can be taken from it.

use std::ops::Range;

use super::stencil::{EvenStretch, LONGEST_PERIOD};
use super::survey::{LEAD, Survey};
use crate::io::read::Portion;
use crate::io::read::source::Source;
use crate::io::read::supply::SharedFile;
use crate::model::Error;
use crate::rotation::rank::BATCH;

/// Less text is read word by word sooner than it is surveyed.
const SMALLEST: usize = 256;
/// A block of a file reaches so far into the next, to hold all of a small instance that it begins.
const OVERLAP: usize = 1 << 10;
/// Vector code reads whole batches of queries, and so up to this far past the text.
const SLACK: usize = (BATCH + 1) * LONGEST_PERIOD;

#[derive(Default)]
pub struct Block {
    /// [`LEAD`] spaces, the text, and [`SLACK`] bytes that mean nothing.
    buffer: Vec<u8>,
    len: usize,
    /// The text's offset in the input.
    pub(super) offset: u64,
    /// Set if the text is evenly spaced queries. It then has no survey.
    pub(super) even: Option<EvenStretch>,
    pub(super) survey: Survey,
}

impl Block {
    pub fn clear(&mut self) {
        self.len = 0;
        self.even = None;
        self.survey.clear();
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.padded_text()[..self.len]
    }

    /// The text, and then the slack.
    pub(super) fn padded_text(&self) -> &[u8] {
        self.buffer.get(LEAD..).unwrap_or_default()
    }

    /// The index in the text of an offset in the input, if the text has it.
    #[inline]
    pub(super) fn index_of(&self, offset: u64) -> Option<usize> {
        let index = offset.checked_sub(self.offset)?;
        (index < self.len as u64).then_some(index as usize)
    }

    /// Loads a stretch of a file. `queries` says whether it holds queries with no size before them.
    pub fn load(&mut self, file: &SharedFile, range: Range<u64>, queries: bool) {
        let end = file.len.min(range.end + OVERLAP as u64);
        let room = self.room(end.saturating_sub(range.start) as usize);
        // What cannot be read here is left to the source, which will say why.
        let len = file.read_at(range.start, room).unwrap_or(0);
        self.examine(range.start, len, queries);
    }

    /// Loads what `source` is about to read, and returns the offset past which that would wait.
    pub fn load_next(&mut self, source: &mut Source, portion: Portion) -> Result<u64, Error> {
        if portion.bytes < SMALLEST {
            return Ok(u64::MAX);
        }
        let position = source.position();
        let wanted = portion.bytes + OVERLAP;
        if let Some(file) = source.plain_file() {
            if !source.has_all() && source.window().len() < wanted {
                self.load(file, position..position + portion.bytes as u64, portion.queries);
                return Ok(u64::MAX);
            }
        } else if source.window().trim_ascii_start().is_empty() {
            source.read_more()?;
        }
        let len = source.window().len().min(wanted);
        if len >= SMALLEST {
            self.room(len).copy_from_slice(&source.window()[..len]);
            self.examine(position, len, portion.queries);
        }
        Ok(position + source.window().len() as u64)
    }

    fn room(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() < LEAD + len + SLACK {
            self.buffer.resize(LEAD + len + SLACK, b' ');
        }
        &mut self.buffer[LEAD..][..len]
    }

    fn examine(&mut self, offset: u64, len: usize, queries: bool) {
        self.offset = offset;
        self.len = len;
        self.even = if queries { EvenStretch::find(self.text()) } else { None };
        if self.even.is_none() {
            self.survey.make(&mut self.buffer, len);
        }
    }

    /// The index at which the line that ends at `end` begins.
    #[inline]
    pub(super) fn line_start(&self, end: usize) -> usize {
        let last_end = memchr::memrchr2(b'\n', b'\r', &self.text()[..end]);
        last_end.map_or(0, |index| index + 1)
    }
}
