//! A window on the input, which counts lines and can look ahead.

use std::io;

use super::Warnings;
use super::directive::Directive;
use super::supply::{SharedFile, Supply};
use crate::model::{Error, ErrorKind, Hint, Place};

/// The first read of a file is small, as most of a long one may be read by other means.
const FIRST_READ_OF_FILE: usize = 8 << 10;
/// As much as a pipe usually holds.
const FIRST_READ_OF_STREAM: usize = 64 << 10;
/// Reads double up to this, which stays in the processor's cache until it is parsed.
const LARGEST_READ: usize = 256 << 10;
/// The most of a stream that is kept during a look ahead.
const LOOK_AHEAD: usize = 4 << 20;

/// What the bytes consumed so far have shown. Offsets count bytes from the input's start.
#[derive(Clone, Copy)]
struct Consumed {
    line: u64,
    /// The offset of the line's start, plus the bytes since then that take no column.
    line_start: u64,
    /// The offset just after the last carriage return, where a line feed starts no further line.
    after_return: Option<u64>,
    directive: Option<Directive>,
}

/// A stretch of plain ASCII text that has been read by other means, up to the end of a line.
#[derive(Clone, Copy)]
pub struct Leap {
    /// The offset of that line end.
    pub to: u64,
    /// How many lines further on it is.
    pub lines: u64,
    /// The offset of that line's start.
    pub line_start: u64,
}

/// ```text
///  offset       position()
///  ▼            ▼
///  [ consumed   | window      | room ]   buffer
///               start         end
/// ```
pub struct Source {
    supply: Supply,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    offset: u64,
    next_read: usize,
    /// Whether the window reaches the end of the input.
    has_all: bool,
    /// The offset that a look ahead will return to.
    mark: Option<u64>,
    progress: Consumed,
    pub warnings: Warnings,
}

impl Source {
    pub(super) fn new(supply: Supply) -> Self {
        Self {
            next_read: if supply.is_stream() { FIRST_READ_OF_STREAM } else { FIRST_READ_OF_FILE },
            supply,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            offset: 0,
            has_all: false,
            mark: None,
            progress: Consumed { line: 1, line_start: 0, after_return: None, directive: None },
            warnings: Warnings::default(),
        }
    }

    /// A second source from the start of the input. Of a stream it has what has come so far, if
    /// all that is still at hand.
    pub fn again(&self) -> Option<Self> {
        let replay = || Supply::Stream(Box::new(io::Cursor::new(self.buffer[..self.end].to_vec())));
        self.supply.again().or_else(|| (self.offset == 0).then(replay)).map(Self::new)
    }

    pub(super) fn plain_file(&self) -> Option<&SharedFile> {
        self.supply.plain_file()
    }

    /// The bytes that have been read and not yet consumed.
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The offset of the window's first byte.
    #[inline]
    pub fn position(&self) -> u64 {
        self.offset + self.start as u64
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place { line: self.progress.line, column: self.position() - self.progress.line_start + 1 }
    }

    /// The last `# puzzle:` line that was consumed.
    #[inline]
    pub(super) fn directive(&self) -> Option<Directive> {
        self.progress.directive
    }

    pub(super) fn obey(&mut self, directive: Directive) {
        self.progress.directive = Some(directive);
    }

    /// Consumes bytes that end no line and take a column each.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Consumes the carriage return or line feed at the front of the window.
    #[inline]
    pub fn advance_line(&mut self) {
        let is_return = self.buffer[self.start] == b'\r';
        if is_return || self.progress.after_return != Some(self.position()) {
            self.progress.line += 1;
        }
        self.start += 1;
        self.progress.line_start = self.position();
        if is_return {
            self.progress.after_return = Some(self.position());
        }
    }

    /// Consumes any bytes.
    pub fn advance_text(&mut self, bytes: usize) {
        for _ in 0..bytes {
            match self.buffer[self.start] {
                b'\r' | b'\n' => self.advance_line(),
                // The later bytes of a UTF-8 character take no column.
                0x80..0xc0 => {
                    self.start += 1;
                    self.progress.line_start += 1;
                }
                _ => self.start += 1,
            }
        }
    }

    /// Consumes text without looking at it. In a plain file it may reach past the window.
    #[inline]
    pub fn leap(&mut self, leap: Leap) {
        self.progress.line += leap.lines;
        self.progress.line_start = leap.line_start;
        self.move_to(leap.to);
    }

    #[inline]
    fn move_to(&mut self, position: u64) {
        if (self.offset..=self.offset + self.end as u64).contains(&position) {
            self.start = (position - self.offset) as usize;
            return;
        }
        assert!(!self.supply.is_stream(), "a stream has only what is in the buffer");
        self.offset = position;
        self.start = 0;
        self.end = 0;
        self.has_all = false;
        self.next_read = FIRST_READ_OF_FILE;
    }

    /// Whether the window reaches the end of the input.
    pub fn has_all(&self) -> bool {
        self.has_all
    }

    /// Whether nothing but white space is left.
    pub fn is_spent(&self) -> bool {
        self.has_all && self.window().trim_ascii_start().is_empty()
    }

    /// Whether reading on could mean waiting for another program.
    #[inline]
    pub fn may_block(&self) -> bool {
        self.supply.is_stream() && !self.has_all && self.window().trim_ascii_start().is_empty()
    }

    /// The byte at `index` in the window, which grows to hold it; `None` past the end.
    #[inline]
    pub fn peek(&mut self, index: usize) -> Result<Option<u8>, Error> {
        while self.start + index >= self.end {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.start + index]))
    }

    /// Extends the window, and says whether there was more.
    pub fn read_more(&mut self) -> Result<bool, Error> {
        if self.has_all {
            return Ok(false);
        }
        let offset = self.offset + self.end as u64;
        // To ask for a byte more than a file has shows its end, and saves the call that finds none.
        let left = self.plain_file().map(|file| file.len.saturating_sub(offset));
        let wanted = match left {
            Some(left) if left > 0 => (left + 1).min(self.next_read as u64) as usize,
            _ => self.next_read,
        };
        self.make_room(wanted)?;
        let room_end = self.buffer.len().min(self.end + wanted);
        let room = &mut self.buffer[self.end..room_end];
        let len = match self.supply.read_at(offset, room) {
            Ok(len) => len,
            Err(why) => return Err(Error::reading(&why).at(self.place())),
        };
        let is_short = len < room.len();
        let is_whole_file = self.plain_file().is_some() && left == Some(len as u64);
        self.has_all = len == 0 || (is_short && is_whole_file);
        if !is_short {
            self.next_read = LARGEST_READ.min(2 * self.next_read);
        }
        self.end += len;
        Ok(len > 0)
    }

    /// Makes room for most of the bytes that are `wanted`.
    fn make_room(&mut self, wanted: usize) -> Result<(), Error> {
        let marked = self.mark.and_then(|mark| mark.checked_sub(self.offset));
        let keep_from = match marked.map(|index| index as usize) {
            Some(mark) if self.end - mark < LARGEST_READ => mark,
            Some(mark) if self.supply.is_stream() && self.end - mark < LOOK_AHEAD => mark,
            Some(_) if self.supply.is_stream() => return Err(undecided(self.place())),
            _ => self.start,
        };
        if self.buffer.len() - self.end > wanted - wanted / 4 {
            return Ok(());
        }
        if keep_from > 0 {
            self.buffer.copy_within(keep_from..self.end, 0);
            self.offset += keep_from as u64;
            self.start -= keep_from;
            self.end -= keep_from;
        }
        if self.buffer.is_empty() {
            // Fresh memory is zero already, so pages that are never used are never touched.
            self.buffer = vec![0; wanted];
        } else if self.buffer.len() < self.end + wanted {
            self.buffer.resize(self.end + wanted, 0);
        }
        Ok(())
    }

    /// Runs `look`, then puts back all that it consumed. In a stream it meets an error of the kind
    /// [`ErrorKind::Ambiguous`] after 4 MiB; a file is read again instead.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let position = self.position();
        let progress = self.progress;
        let outer_mark = self.mark;
        self.mark = outer_mark.or(Some(position));
        let seen = look(self);
        self.mark = outer_mark;
        self.progress = progress;
        self.move_to(position);
        seen
    }

    pub(super) fn is_looking_ahead(&self) -> bool {
        self.mark.is_some()
    }
}

/// The error for a stream whose layout does not show in as much of it as can be kept.
pub(super) fn undecided(place: Place) -> Error {
    let cause = format!("{} MiB of the pipe do not show its layout", LOOK_AHEAD >> 20);
    place.error(ErrorKind::Ambiguous, cause).with_hint(Hint::NameFormat)
}
