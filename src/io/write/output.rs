//! A buffer that hands its bytes on whenever it fills, so that no answer is ever whole in memory.

/// The size of an output buffer.
pub const BUFFER: usize = 128 << 10;

/// Takes the first so many bytes of a full buffer. It may swap in another buffer of that size.
pub type Drain<'a> = &'a mut dyn FnMut(&mut Vec<u8>, usize);

pub struct Output<'a> {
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

    /// Collects what `write` writes.
    pub fn collect(write: impl FnOnce(&mut Output)) -> Vec<u8> {
        let (mut bytes, mut buffer) = (Vec::new(), Vec::new());
        let mut drain = |buffer: &mut Vec<u8>, len| bytes.extend_from_slice(&buffer[..len]);
        let mut out = Output::new(&mut buffer, &mut drain);
        write(&mut out);
        out.flush();
        bytes
    }

    #[cold]
    pub fn flush(&mut self) {
        (self.drain)(self.buffer, std::mem::take(&mut self.len));
    }

    /// The next `N` bytes, to be written and then counted with `wrote`.
    #[inline]
    pub fn room<const N: usize>(&mut self) -> &mut [u8; N] {
        if self.len + N > BUFFER {
            self.flush();
        }
        self.buffer[self.len..].first_chunk_mut().expect("the buffer was just drained")
    }

    #[inline]
    pub fn wrote(&mut self, bytes: usize) {
        self.len += bytes;
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        match self.buffer.get_mut(self.len..self.len + text.len()) {
            Some(room) => {
                room.copy_from_slice(text.as_bytes());
                self.len += text.len();
            }
            None => self.overflowing_text(text),
        }
    }

    #[cold]
    fn overflowing_text(&mut self, text: &str) {
        for piece in text.as_bytes().chunks(BUFFER) {
            self.flush();
            self.buffer[..piece.len()].copy_from_slice(piece);
            self.len = piece.len();
        }
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) {
        self.text(itoa::Buffer::new().format(number.into()));
    }

    pub fn list(&mut self, numbers: &[u32], between: &str) {
        for (index, &number) in numbers.iter().enumerate() {
            self.text(if index == 0 { "" } else { between });
            self.number(number);
        }
    }
}
