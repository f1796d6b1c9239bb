//! The plain twin of the vector code, for any processor. It defines what each operation means.

use std::array::from_fn;

use super::{LANES, Lanes, Operation, STRIP, WORDS, WordOperation, Words, Work};

#[derive(Clone, Copy)]
pub struct Portable;

impl Portable {
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little")
    )))]
    pub fn detect() -> Option<Self> {
        Some(Self)
    }

    /// Not inlined, so that a caller of `dispatch` does not carry this copy of the work.
    #[inline(never)]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        work.run(self)
    }
}

impl Lanes for Portable {
    type Vector = [u8; LANES];

    #[inline]
    fn load(self, bytes: &[u8; LANES]) -> Self::Vector {
        *bytes
    }

    #[inline]
    fn store(self, vector: Self::Vector) -> [u8; LANES] {
        vector
    }

    #[inline]
    fn splat(self, byte: u8) -> Self::Vector {
        [byte; LANES]
    }

    #[inline(always)]
    fn combine(self, operation: Operation, one: Self::Vector, other: Self::Vector) -> Self::Vector {
        from_fn(|lane| match operation {
            Operation::And => one[lane] & other[lane],
            Operation::Or => one[lane] | other[lane],
            Operation::Subtract => one[lane].wrapping_sub(other[lane]),
            Operation::Equal => u8::from(one[lane] == other[lane]).wrapping_neg(),
            Operation::Greater => u8::from(one[lane] as i8 > other[lane] as i8).wrapping_neg(),
        })
    }

    #[inline]
    fn bits(self, vector: Self::Vector) -> u32 {
        vector.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte >> 7))
    }

    #[inline]
    fn shuffle<const N: usize>(
        self,
        table: &[Self::Vector; N],
        sources: &[u8; LANES],
    ) -> Self::Vector {
        sources.map(|source| table.as_flattened().get(usize::from(source)).copied().unwrap_or(0))
    }

    fn transpose(self, text: &[u8], stride: usize, columns: &mut [[u8; LANES]; STRIP]) {
        super::assert_holds_rows(text, stride);
        for row in 0..LANES {
            for (column, &byte) in columns.iter_mut().zip(&text[row * stride..]) {
                column[row] = byte;
            }
        }
    }
}

impl Words for Portable {
    type Words = [i16; WORDS];

    #[inline]
    fn load_words(self, words: &[i16; WORDS]) -> Self::Words {
        *words
    }

    #[inline]
    fn store_words(self, words: Self::Words) -> [i16; WORDS] {
        words
    }

    #[inline]
    fn splat_word(self, word: i16) -> Self::Words {
        [word; WORDS]
    }

    #[inline(always)]
    fn combine_words(
        self,
        operation: WordOperation,
        one: Self::Words,
        other: Self::Words,
    ) -> Self::Words {
        from_fn(|lane| match operation {
            WordOperation::And => one[lane] & other[lane],
            WordOperation::Add => one[lane].saturating_add(other[lane]),
            WordOperation::Subtract => one[lane].saturating_sub(other[lane]),
            WordOperation::Min => one[lane].min(other[lane]),
            WordOperation::Max => one[lane].max(other[lane]),
            WordOperation::Greater => -i16::from(one[lane] > other[lane]),
        })
    }

    #[inline]
    fn previous_words(self, words: Self::Words, fill: i16) -> Self::Words {
        from_fn(|lane| if lane == 0 { fill } else { words[lane - 1] })
    }

    #[inline]
    fn next_words(self, words: Self::Words, fill: i16) -> Self::Words {
        from_fn(|lane| if lane == WORDS - 1 { fill } else { words[lane + 1] })
    }
}
