//! A buffer that hands its bytes on whenever it fills, so that no answer is ever whole in memory.

use std::io;

use super::snippet::{Snippet, Snippets};
use crate::model::Cell;

/// The size of an output buffer.
const BUFFER: usize = 128 << 10;

static SMALL_NUMBERS: Snippets<1000> = Snippets::numbers("", "");

/// Takes the first so many bytes of a full buffer. It may swap in another buffer of that size.
pub(crate) type Drain<'a> = &'a mut dyn FnMut(&mut Vec<u8>, usize);

/// Where every format writes. Nothing here can fail: a failed write is the drain's to remember.
pub(crate) struct Output<'a> {
    buffer: &'a mut Vec<u8>,
    len: usize,
    drain: Drain<'a>,
}

impl<'a> Output<'a> {
    pub fn new(buffer: &'a mut Vec<u8>, drain: Drain<'a>) -> Self {
        if buffer.len() != BUFFER {
            *buffer = vec![0; BUFFER];
        }
        Self { buffer, len: 0, drain }
    }

    /// Ends the output, and returns how many bytes are left in the buffer.
    pub fn finish(self) -> usize {
        self.len
    }

    /// Hands the buffer's bytes to the drain.
    #[cold]
    pub fn flush(&mut self) {
        (self.drain)(self.buffer, self.len);
        self.len = 0;
    }

    /// The next `N` bytes, to be written and then counted with [`Self::wrote`].
    #[inline]
    pub fn room<const N: usize>(&mut self) -> &mut [u8; N] {
        if self.len + N > BUFFER {
            self.flush();
        }
        self.buffer[self.len..].first_chunk_mut().expect("an empty buffer has room")
    }

    #[inline]
    pub fn wrote(&mut self, bytes: usize) {
        self.len += bytes;
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        match self.buffer.get_mut(self.len..self.len + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.overflowing_bytes(bytes),
        }
    }

    #[cold]
    fn overflowing_bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(BUFFER) {
            self.flush();
            self.buffer[..piece.len()].copy_from_slice(piece);
            self.len = piece.len();
        }
    }

    #[inline]
    pub(crate) fn snippet(&mut self, snippet: Snippet) {
        let len = snippet.write_at(self.room::<{ Snippet::CAPACITY }>(), 0);
        self.wrote(len);
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) {
        match number.into() {
            small @ 0..1000 => self.snippet(SMALL_NUMBERS.get(small as usize)),
            large => self.text(itoa::Buffer::new().format(large)),
        }
    }

    /// Writes a cell's row and column with `between` between them.
    #[inline]
    pub fn cell(&mut self, cell: Cell, between: &str) {
        self.number(cell.row);
        self.text(between);
        self.number(cell.col);
    }

    /// Writes numbers with `between` between them.
    pub fn numbers(&mut self, numbers: &[u32], between: &str) {
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.text(between);
            }
            self.number(number);
        }
    }
}

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    /// Does nothing: only the owner of the drain knows when bytes are due.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A destination, with the buffer through which it is written.
pub(crate) struct BufferedSink<W> {
    pub destination: W,
    buffer: Vec<u8>,
}

impl<W: io::Write> BufferedSink<W> {
    pub fn new(destination: W) -> Self {
        Self { destination, buffer: Vec::new() }
    }

    /// Passes all that `write` writes on to the destination, up to the first failure.
    pub fn write(&mut self, write: impl FnOnce(&mut Output)) -> io::Result<()> {
        let mut outcome = Ok(());
        let mut drain = |buffer: &mut Vec<u8>, len: usize| {
            if outcome.is_ok() {
                outcome = self.destination.write_all(&buffer[..len]);
            }
        };
        let mut out = Output::new(&mut self.buffer, &mut drain);
        write(&mut out);
        out.flush();
        outcome
    }
}
