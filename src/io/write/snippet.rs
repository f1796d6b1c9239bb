//! Short texts that are made at compile time, and copied as one machine word whatever their length.

/// A text of up to eight bytes.
#[derive(Clone, Copy)]
pub(crate) struct Snippet {
    bytes: [u8; Self::CAPACITY],
    len: u8,
}

impl Snippet {
    pub const CAPACITY: usize = 8;
    pub const EMPTY: Self = Self { bytes: [0; Self::CAPACITY], len: 0 };

    pub const fn new(text: &str) -> Self {
        Self::EMPTY.then(text)
    }

    /// This snippet with `text` after it.
    pub const fn then(mut self, text: &str) -> Self {
        let mut index = 0;
        while index < text.len() {
            self = self.then_byte(text.as_bytes()[index]);
            index += 1;
        }
        self
    }

    /// This snippet with a number after it.
    pub const fn then_number(self, number: usize) -> Self {
        let all_but_last_digit = if number < 10 { self } else { self.then_number(number / 10) };
        all_but_last_digit.then_byte(b'0' + (number % 10) as u8)
    }

    const fn then_byte(mut self, byte: u8) -> Self {
        self.bytes[self.len as usize] = byte;
        self.len += 1;
        self
    }

    pub const fn text(&self) -> &[u8] {
        self.bytes.split_at(self.len as usize).0
    }

    /// Copies the text to `room[start..]`, and returns where it ends. The padding is copied too,
    /// and is covered by whatever comes next.
    #[inline(always)]
    pub fn write_at<const N: usize>(self, room: &mut [u8; N], start: usize) -> usize {
        // One comparison with a constant, where slicing alone would make two.
        assert!(start <= N - Self::CAPACITY);
        room[start..][..Self::CAPACITY].copy_from_slice(&self.bytes);
        start + usize::from(self.len)
    }
}

/// A table of snippets. Texts and lengths lie apart, so that each is one aligned load.
#[repr(align(8))]
pub(crate) struct Snippets<const N: usize> {
    texts: [[u8; Snippet::CAPACITY]; N],
    lens: [u8; N],
}

impl<const N: usize> Snippets<N> {
    pub const EMPTY: Self = Self { texts: [[0; Snippet::CAPACITY]; N], lens: [0; N] };

    /// Every number below `N`, with the same text before and after it.
    pub const fn numbers(before: &str, after: &str) -> Self {
        let mut table = Self::EMPTY;
        let mut number = 0;
        while number < N {
            table.set(number, Snippet::new(before).then_number(number).then(after));
            number += 1;
        }
        table
    }

    pub const fn set(&mut self, index: usize, snippet: Snippet) {
        self.texts[index] = snippet.bytes;
        self.lens[index] = snippet.len;
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Snippet {
        Snippet { bytes: self.texts[index], len: self.lens[index] }
    }
}
