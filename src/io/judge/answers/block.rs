//! Reads the cells of a long path a block of text at a time.
//!
//! Reading number after number is slow, since where one begins is known only once the last is read.
//! Here every byte is treated alike, in loops that the compiler turns into vector code:
//!
//! ```text
//! text      1  2  ␣  7  ⏎  9  ␣  1  0  ⏎
//! digits    1  2  -  7  -  9  -  1  0  -
//! endings   -  12 -  7  -  9  -  -  10 -      the number that ends at each byte
//! slots     12    7     9     -     10        one for every two bytes
//! cells     (12, 7)     (9, 10)
//! ```

use crate::model::Cell;
use crate::simd::{self, Lanes, Work};

/// The most text that is read at once.
pub(super) const BLOCK: usize = 2048;
const SLOTS: usize = BLOCK / 2;
/// The least text that a cell takes: two digits and two gaps.
const SHORTEST_CELL: usize = 4;
/// No row or column has more digits.
const LONGEST_NUMBER: usize = 3;

/// Among the digits, a byte that is none.
const GAP: u8 = u8::MAX;
/// Beside the last two digits, the bit that tells a number from none.
const ENDS_HERE: u8 = 1 << 7;

/// The memory for reading blocks.
pub(super) struct BlockReader {
    /// Begins with [`LONGEST_NUMBER`] gaps, so that every byte has as many before it.
    digits: [u8; LONGEST_NUMBER + BLOCK],
    /// The endings, in two parts that each fit a byte, so that a vector holds more of them.
    last_two_digits: [u8; BLOCK],
    third_digits: [u8; BLOCK],
    /// For every two bytes: twice the number that ends there and 1 more, or else 0.
    slots: [u16; SLOTS],
    full_slots: [u16; SLOTS],
    cells: [Cell; BLOCK / SHORTEST_CELL],
}

/// The cells that a text begins with.
#[derive(Debug, Default)]
pub(super) struct CellBlock<'a> {
    pub cells: &'a [Cell],
    /// How much of the text they take.
    pub bytes: usize,
}

impl BlockReader {
    pub fn new() -> Self {
        Self {
            digits: [GAP; _],
            last_two_digits: [0; _],
            third_digits: [0; _],
            slots: [0; _],
            full_slots: [0; _],
            cells: [Cell::new(0, 0); _],
        }
    }

    /// Reads up to `wanted` cells from a text that does not begin within a word. It reads none if
    /// the block holds anything but short numbers and the usual gaps.
    pub fn read(&mut self, text: &[u8], wanted: u64) -> CellBlock<'_> {
        // So short a text cannot reach past the last cell that is wanted.
        let most_cells = wanted.min(self.cells.len() as u64) as usize;
        let text = &text[..text.len().min(most_cells * SHORTEST_CELL)];
        simd::dispatch(ReadBlock { reader: self, text: without_last_digits(text) })
    }

    /// Reads a text that does not end within a number either.
    #[inline(always)]
    fn read_all(&mut self, text: &[u8]) -> CellBlock<'_> {
        if text.is_empty() || !self.find_digits(text) || !self.find_endings(text.len()) {
            return CellBlock::default();
        }
        self.fill_slots(text.len());
        let count = self.gather(text.len() / 2);
        let (pairs, lone_row) = self.full_slots[..count].as_chunks();
        for (cell, [row, col]) in self.cells.iter_mut().zip(pairs) {
            *cell = Cell::new(row / 2, col / 2);
        }
        let taken = if lone_row.is_empty() { text } else { without_last_number(text) };
        CellBlock { cells: &self.cells[..pairs.len()], bytes: taken.len() }
    }

    /// Returns whether every byte is a digit or a usual gap.
    #[inline(always)]
    fn find_digits(&mut self, text: &[u8]) -> bool {
        let mut unusual = 0;
        for (digit, &byte) in self.digits[LONGEST_NUMBER..].iter_mut().zip(text) {
            let value = byte.wrapping_sub(b'0');
            *digit = if value < 10 { value } else { GAP };
            // The bits are joined one by one, as a `match` would become a look-up for each byte.
            let is_blank = u8::from(byte.wrapping_sub(b'\t') <= b'\r' - b'\t');
            let is_separator = u8::from(byte == b' ') + u8::from(byte == b',');
            unusual |= u8::from(value >= 10) - is_blank - is_separator;
        }
        unusual == 0
    }

    /// Returns whether every number is short. The last of the `len` bytes is a gap.
    #[inline(always)]
    fn find_endings(&mut self, len: usize) -> bool {
        let last = len - 1;
        let shifted = |by: usize| &self.digits[by..][..last];
        let [thousands, hundreds, tens, units, following] = [0, 1, 2, 3, 4].map(shifted);
        let last_two_digits = &mut self.last_two_digits[..last];
        let third_digits = &mut self.third_digits[..last];
        let mut too_long = false;
        for index in 0..last {
            let ends_here = (units[index] != GAP) & (following[index] == GAP);
            let has_tens = tens[index] != GAP;
            let has_hundreds = ends_here & has_tens & (hundreds[index] != GAP);
            too_long |= has_hundreds & (thousands[index] != GAP);
            let ten = if has_tens { tens[index] } else { 0 };
            let ending = (10 * ten).wrapping_add(units[index]) | ENDS_HERE;
            last_two_digits[index] = if ends_here { ending } else { 0 };
            third_digits[index] = if has_hundreds { hundreds[index] } else { 0 };
        }
        self.last_two_digits[last] = 0;
        self.third_digits[last] = 0;
        !too_long
    }

    /// Of two bytes side by side, at most one ends a number; and an odd last byte ends none.
    #[inline(always)]
    fn fill_slots(&mut self, len: usize) {
        let either = |pair: &[u8; 2]| {
            let both = u16::from_le_bytes(*pair);
            (both | both >> 8) & 0xff
        };
        let endings = self.last_two_digits[..len].as_chunks().0.iter().map(either);
        let thirds = self.third_digits[..len].as_chunks().0.iter().map(either);
        for ((slot, ending), third) in self.slots.iter_mut().zip(endings).zip(thirds) {
            let flag = u16::from(ENDS_HERE);
            *slot = 2 * (100 * third + ending % flag) + ending / flag;
        }
    }

    /// Moves the full slots together, and counts them. An empty one is covered by the next.
    #[inline(always)]
    fn gather(&mut self, slots: usize) -> usize {
        let mut count = 0;
        for &slot in &self.slots[..slots] {
            // The remainder changes nothing, but spares a test of the bounds.
            self.full_slots[count % SLOTS] = slot;
            count += usize::from(slot % 2);
        }
        count
    }
}

/// Has the loops compiled for the widest vectors that the processor has.
struct ReadBlock<'a, 'text> {
    reader: &'a mut BlockReader,
    text: &'text [u8],
}

impl<'a> Work for ReadBlock<'a, '_> {
    type Output = CellBlock<'a>;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> CellBlock<'a> {
        self.reader.read_all(self.text)
    }
}

/// Drops a number that may go on after the text.
fn without_last_digits(text: &[u8]) -> &[u8] {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    &text[..text.len() - digits]
}

fn without_last_number(text: &[u8]) -> &[u8] {
    let gaps = text.iter().rev().take_while(|byte| !byte.is_ascii_digit()).count();
    without_last_digits(&text[..text.len() - gaps])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain_numbers(text: &str) -> Vec<u16> {
        let words = text.split([' ', ',', '\t', '\r', '\n']).filter(|word| !word.is_empty());
        words.map(|word| word.parse().unwrap()).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn a_block_holds_the_numbers_of_the_text_it_takes(
            text in "([0-9]{1,3}[ ,\t\r\n]{1,2}){4,900}[0-9]{0,2}",
            wanted in 3..700u64,
        ) {
            let mut reader = BlockReader::new();
            let block = reader.read(text.as_bytes(), wanted);
            let read: Vec<u16> = block.cells.iter().flat_map(|cell| [cell.row, cell.col]).collect();
            prop_assert!((1..=wanted).contains(&(block.cells.len() as u64)));
            prop_assert_eq!(&read, &plain_numbers(&text[..block.bytes]));
            prop_assert!(plain_numbers(&text).starts_with(&read));
        }
    }

    #[test]
    fn anything_unusual_is_left_to_the_plain_reader() {
        for text in ["1 1\n1000 2\n", "1 1\n-1 2\n", "1 1\n1 2x\n", "1 1 # 2\n", "1 1\n1.0 2\n"] {
            assert_eq!(BlockReader::new().read(text.as_bytes(), 100).bytes, 0, "{text:?}");
        }
    }
}
