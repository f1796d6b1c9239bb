//! A window on the input: decoded to UTF-8, with lines counted, and able to look ahead.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::io::read::fault::{Fault, Place};
use crate::model::Puzzle;

/// Small enough to stay in the processor's cache between being read and being parsed.
const WINDOW: usize = 256 << 10;
/// The most that is kept in memory during a look ahead.
const LOOK_AHEAD: usize = 4 << 20;

type Reader = Box<dyn Read + Send>;

/// How far the input has been consumed. Offsets count decoded bytes from its start.
#[derive(Clone, Copy)]
struct Progress {
    line: u64,
    /// The offset of the line's start, plus the bytes since then that take no column.
    line_start: u64,
    /// The offset just after the last carriage return, where a line feed starts no further line.
    after_return: u64,
    declared: Option<Puzzle>,
}

pub struct Source {
    reader: Reader,
    /// Set for a regular file, which can be read a second time.
    file: Option<PathBuf>,
    buffer: Vec<u8>,
    /// The window is `buffer[start..end]`, and `buffer[0]` is at `offset`.
    start: usize,
    end: usize,
    offset: u64,
    decoding: bool,
    ended: bool,
    /// The offset that a look ahead will return to.
    mark: Option<u64>,
    progress: Progress,
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if !metadata.is_file() {
            return Ok(Self::stream(file));
        }
        let window = metadata.len().saturating_add(1).clamp(256, WINDOW as u64) as usize;
        Ok(Self::new(Box::new(file), Some(path.to_owned()), window))
    }

    pub fn stream(reader: impl Read + Send + 'static) -> Self {
        Self::new(Box::new(reader), None, WINDOW)
    }

    fn new(reader: Reader, file: Option<PathBuf>, window: usize) -> Self {
        let progress = Progress { line: 1, line_start: 0, after_return: u64::MAX, declared: None };
        Self {
            reader,
            file,
            buffer: vec![0; window],
            start: 0,
            end: 0,
            offset: 0,
            decoding: false,
            ended: false,
            mark: None,
            progress,
        }
    }

    /// The bytes that have been read and not yet consumed.
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Consumes bytes that end no line and take a column each.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Consumes the one-byte line end at the front of the window.
    #[inline]
    pub fn advance_line(&mut self) {
        let is_return = self.buffer[self.start] == b'\r';
        self.progress.line += u64::from(is_return || self.position() != self.progress.after_return);
        self.start += 1;
        self.progress.line_start = self.position();
        if is_return {
            self.progress.after_return = self.position();
        }
    }

    /// Consumes so many whole lines of `len` bytes each, from the start of one.
    #[inline]
    pub fn advance_lines(&mut self, lines: usize, len: usize) {
        self.start += lines * len;
        self.progress.line += lines as u64;
        self.progress.line_start = self.position();
    }

    /// Consumes any bytes.
    pub fn advance_text(&mut self, bytes: usize) {
        for _ in 0..bytes {
            match self.buffer[self.start] {
                b'\r' | b'\n' => self.advance_line(),
                byte => {
                    self.start += 1;
                    self.progress.line_start += u64::from(matches!(byte, 0x80..0xc0));
                }
            }
        }
    }

    /// Consumes `times` stretches of `period` ASCII bytes whose line ends all lie alike.
    pub fn advance_periods(&mut self, period: usize, times: usize) {
        let line = self.progress.line;
        self.advance_text(period);
        let (lines, more) = (self.progress.line - line, (period * (times - 1)) as u64);
        self.start += more as usize;
        if lines > 0 {
            self.progress.line += lines * (times as u64 - 1);
            self.progress.line_start += more;
        }
    }

    /// Puts the `len` bytes just consumed into `other`, and returns where they start there. If
    /// they are most of the buffer, the two buffers change places and only the window is copied.
    pub fn hand_over(&mut self, len: usize, other: &mut Vec<u8>) -> usize {
        let (first, unread) = (self.start - len, self.end - self.start);
        other.resize(other.len().max(self.buffer.len()), 0);
        if len < unread {
            other[..len].copy_from_slice(&self.buffer[first..self.start]);
            return 0;
        }
        other[..unread].copy_from_slice(self.window());
        std::mem::swap(&mut self.buffer, other);
        (self.offset, self.start, self.end) = (self.position(), 0, unread);
        first
    }

    #[inline]
    fn position(&self) -> u64 {
        self.offset + self.start as u64
    }

    #[inline]
    pub fn line(&self) -> u64 {
        self.progress.line
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place { line: self.progress.line, column: self.position() - self.progress.line_start + 1 }
    }

    /// The puzzle that the last `# puzzle:` comment named.
    pub fn declared_puzzle(&self) -> Option<Puzzle> {
        self.progress.declared
    }

    pub fn declare_puzzle(&mut self, puzzle: Puzzle) {
        self.progress.declared = Some(puzzle);
    }

    /// Whether reading on could mean waiting for another program.
    pub fn may_block(&self) -> bool {
        self.file.is_none() && !self.ended && self.window().iter().all(u8::is_ascii_whitespace)
    }

    /// The byte at `index` in the window, which grows to hold it; `None` past the end.
    #[inline]
    pub fn peek(&mut self, index: usize) -> Result<Option<u8>, Fault> {
        while self.start + index >= self.end {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.start + index]))
    }

    /// Extends the window; false at the end of the input.
    pub fn read_more(&mut self) -> Result<bool, Fault> {
        if self.ended {
            return Ok(false);
        }
        self.make_room()?;
        let read =
            self.read_once().map_err(|why| self.place().fault(format!("cannot read: {why}")))?;
        self.end += read;
        self.ended = read == 0;
        Ok(read > 0)
    }

    fn make_room(&mut self) -> Result<(), Fault> {
        let marked =
            self.mark.and_then(|mark| mark.checked_sub(self.offset)).map(|mark| mark as usize);
        let keep_from = match marked {
            Some(mark) if self.end - mark < LOOK_AHEAD => mark,
            Some(_) if self.file.is_none() => return Err(Fault::undecided(self.place())),
            _ => self.start,
        };
        if keep_from > 0 {
            self.buffer.copy_within(keep_from..self.end, 0);
            self.offset += keep_from as u64;
            (self.start, self.end) = (self.start - keep_from, self.end - keep_from);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        Ok(())
    }

    fn read_once(&mut self) -> io::Result<usize> {
        let room = self.buffer.len().min(self.end + WINDOW);
        if std::mem::replace(&mut self.decoding, true) {
            return read_uninterrupted(&mut self.reader, &mut self.buffer[self.end..room]);
        }
        let mut read = read_uninterrupted(&mut self.reader, &mut self.buffer[..room])?;
        if read == 1 {
            read += read_uninterrupted(&mut self.reader, &mut self.buffer[1..room])?;
        }
        // Without a byte-order mark, UTF-16 shows in the zero half of its first character.
        let encoding = match self.buffer[..read] {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => UTF_16BE,
            _ => return Ok(read),
        };
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        let whole = Cursor::new(self.buffer[..read].to_vec()).chain(rest);
        self.reader =
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole));
        self.read_once()
    }

    /// Runs `look`, then puts back all that it consumed. In a pipe it meets an undecided fault
    /// after 4 MiB; a file is read again instead.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> Result<T, Fault> {
        let (mark, progress, place) = (self.position(), self.progress, self.place());
        self.mark = Some(mark);
        let seen = look(self);
        self.mark = None;
        if let (true, Some(file)) = (mark < self.offset, &self.file) {
            *self =
                Self::open(file).map_err(|why| place.fault(format!("cannot read again: {why}")))?;
            while self.offset + (self.end as u64) < mark {
                self.start = self.end;
                if !self.read_more()? {
                    return Err(place.fault("the file shrank while it was read"));
                }
            }
        }
        (self.start, self.progress) = ((mark - self.offset) as usize, progress);
        Ok(seen)
    }
}

fn read_uninterrupted(reader: &mut Reader, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
