//! A position in a stream of any length, with a window on what follows.

use std::io::{self, Read};

use crate::io::read::text::quote;
use crate::model::{Error, ErrorKind, Place};

/// Most files of answers are small, and a large buffer would take longer to clear than they to read.
const FIRST_BUFFER: usize = 4 << 10;
/// Small enough to stay in the processor's cache between being read and being parsed.
const USUAL_BUFFER: usize = 128 << 10;

pub(super) struct StreamCursor<R = Box<dyn Read + Send>> {
    input: R,
    has_ended: bool,
    /// The window is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Lines are counted only on demand, and so far up to this index, which is at `counted_place`.
    counted: usize,
    counted_place: Place,
}

impl<R: Read> StreamCursor<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            has_ended: false,
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            counted: 0,
            counted_place: Place::START,
        }
    }

    /// The bytes that have been read and not yet passed.
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes some of the window.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        debug_assert!(bytes <= self.window().len());
        self.start += bytes;
    }

    /// The window, with at least `wanted` bytes unless the input ends first.
    #[inline]
    pub fn look(&mut self, wanted: usize) -> Result<&[u8], Error> {
        while self.end - self.start < wanted && !self.has_ended {
            self.read_more()?;
        }
        Ok(self.window())
    }

    /// The next byte, unless the input has ended.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, Error> {
        Ok(self.look(1)?.first().copied())
    }

    /// Passes `text` if it comes next, and says whether it did.
    #[inline]
    pub fn skip(&mut self, text: &str) -> Result<bool, Error> {
        let is_next = self.look(text.len())?.starts_with(text.as_bytes());
        if is_next {
            self.advance(text.len());
        }
        Ok(is_next)
    }

    /// Passes a line end of any system if one comes next, and says whether it did.
    pub fn skip_line_end(&mut self) -> Result<bool, Error> {
        Ok(self.skip("\n")? || self.skip("\r\n")? || self.skip("\r")?)
    }

    /// The rest of the line without its end, which is not passed. It is cut off past `limit` bytes.
    pub fn line(&mut self, limit: usize) -> Result<&[u8], Error> {
        let mut len = 0;
        while len <= limit && self.look(len + 1)?.len() > len {
            match memchr::memchr2(b'\n', b'\r', &self.window()[len..]) {
                Some(more) => {
                    len += more;
                    break;
                }
                None => len = self.window().len(),
            }
        }
        Ok(&self.window()[..len.min(limit + 1)])
    }

    #[cold]
    fn read_more(&mut self) -> Result<(), Error> {
        if self.end == self.buffer.len() {
            self.make_room();
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.has_ended = true,
            Ok(bytes) => self.end += bytes,
            Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
            Err(why) => return Err(Error::reading(&why)),
        }
        Ok(())
    }

    fn make_room(&mut self) {
        self.place();
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        self.counted = 0;
        let len = self.buffer.len();
        if len < USUAL_BUFFER || self.end > len / 2 {
            self.buffer.resize(2 * len, 0);
        }
    }

    /// Where the window begins.
    pub fn place(&mut self) -> Place {
        let has_line_feeds = memchr::memchr(b'\n', &self.buffer[self.counted..self.end]).is_some();
        let line_end = if has_line_feeds { b'\n' } else { b'\r' };
        let mut passed = &self.buffer[self.counted..self.start];
        if let Some(last) = memchr::memrchr(line_end, passed) {
            let lines = memchr::memchr_iter(line_end, passed).count() as u64;
            self.counted_place = Place { line: self.counted_place.line + lines, column: 1 };
            passed = &passed[last + 1..];
        }
        self.counted_place.column += characters(passed) as u64;
        self.counted = self.start;
        self.counted_place
    }

    /// The start of the rest of the line, in quotes.
    pub fn quoted_line(&mut self) -> Result<String, Error> {
        /// More than a quotation shows.
        const ENOUGH: usize = 64;
        self.line(ENOUGH).map(quote)
    }

    /// An error about what comes next.
    #[cold]
    pub fn error(&mut self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        Error::new(kind, cause).at(self.place())
    }

    pub fn malformed(&mut self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }

    pub fn truncated(&mut self, cause: &str) -> Error {
        self.error(ErrorKind::Truncated, format!("truncated: {cause}"))
    }
}

/// How many characters of UTF-8 begin in `text`.
fn characters(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().filter(|byte| !matches!(byte, 0x80..0xc0)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_hold_across_buffers_with_any_line_end() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("é 12{line_end}").repeat(100_000) + "é x";
            let mut cursor = StreamCursor::new(text.as_bytes());
            while cursor.peek().unwrap() != Some(b'x') {
                if !cursor.skip_line_end().unwrap() {
                    cursor.advance(1);
                }
            }
            assert_eq!(cursor.place(), Place { line: 100_001, column: 3 }, "{line_end:?}");
            assert!(cursor.buffer.len() <= USUAL_BUFFER);
        }
    }
}
