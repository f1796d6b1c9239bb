//! Finds all the numbers and line ends in a block of text, 64 bytes at a time.
//!
//! It needs to know nothing of what came before, so any thread can do it. Whatever is no plain
//! number or gap, such as a comment, it only marks as odd.
//!
//! ```text
//!  text         1 2 _ 7 \n _ 3 0 0 _ x \n
//!  digits       1 1 . 1 .  . 1 1 1 . . .      a bit for each byte
//!  number ends  . . 1 . 1  . . . . 1 . .      numbers: 12, 7, 300
//!  line ends    . . . . 1  . . . . . . 1      after 2 numbers, and after 3
//!  odd          . . . . .  . . . . . 1 .
//! ```

use super::kinds::{GROUP, Kinds};
use crate::simd::{self, Lanes, Work};

/// The spaces that must stand before the text, so that any number can be read from its end.
pub const LEAD: usize = 64;
/// Numbers of up to so many digits are converted side by side.
const SHORT: usize = 4;
/// A longer number is odd: it may be a typed board, or past the limit.
const LONGEST: usize = 8;
/// So many numbers are converted at a time, while they are still in the nearest cache.
const CONVERSION: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
pub struct LineEnd {
    /// The index of the carriage return, or of a line feed that has none before it.
    pub index: u32,
    /// How many numbers the text has up to here.
    pub numbers: u32,
}

/// The vectors keep their length from text to text, so that nothing is zeroed twice.
#[derive(Default)]
pub struct Survey {
    numbers: Vec<u32>,
    number_count: usize,
    line_ends: Vec<LineEnd>,
    line_count: usize,
    /// The index of each group that has odd bytes, and a bit for each of those.
    odd_groups: Vec<(usize, u64)>,
    /// The place among the numbers, and the value, of those that are not short.
    long_numbers: Vec<(usize, u32)>,
    /// Reading goes only forwards, so each search begins where the last one ended.
    next_line: usize,
    next_odd_group: usize,
}

impl Survey {
    pub fn clear(&mut self) {
        self.number_count = 0;
        self.line_count = 0;
        self.odd_groups.clear();
        self.long_numbers.clear();
        self.next_line = 0;
        self.next_odd_group = 0;
    }

    /// Surveys the `len` bytes that follow the lead of `buffer`. It overwrites a group past them.
    pub fn make(&mut self, buffer: &mut [u8], len: usize) {
        self.clear();
        buffer[LEAD + len..][..GROUP].fill(b' ');
        simd::dispatch(Surveying { survey: self, buffer, len });
    }

    /// The numbers. Near an odd byte they mean nothing.
    #[inline]
    pub fn numbers(&self) -> &[u32] {
        &self.numbers[..self.number_count]
    }

    #[inline]
    pub fn line_ends(&self) -> &[LineEnd] {
        &self.line_ends[..self.line_count]
    }

    /// Which of the line ends is at `index`, if one is.
    #[inline]
    pub fn line_end_at(&mut self, index: usize) -> Option<usize> {
        while (self.line_ends().get(self.next_line)?.index as usize) < index {
            self.next_line += 1;
        }
        (self.line_ends[self.next_line].index as usize == index).then_some(self.next_line)
    }

    /// Lets the next search begin at this line end.
    pub fn pass_to(&mut self, line: usize) {
        self.next_line = line;
    }

    /// The index of the first odd byte after `index`, or `usize::MAX`.
    #[inline]
    pub fn next_odd(&mut self, index: usize) -> usize {
        while let Some(&(first, bits)) = self.odd_groups.get(self.next_odd_group) {
            let passed = (index + 1).saturating_sub(first).min(GROUP);
            let ahead = bits & u64::MAX.unbounded_shl(passed as u32);
            if ahead != 0 {
                return first + ahead.trailing_zeros() as usize;
            }
            self.next_odd_group += 1;
        }
        usize::MAX
    }

    /// Notes the line ends of a group. Call it before the group's numbers are counted.
    #[inline(always)]
    fn add_line_ends(&mut self, first: usize, mut line_ends: u64, number_ends: u64) {
        let room: &mut [LineEnd; GROUP] = room(&mut self.line_ends, self.line_count);
        self.line_count += line_ends.count_ones() as usize;
        // A few at a time, wanted or not, as that is cheaper than a branch that cannot be foreseen.
        for some in room.as_chunks_mut::<4>().0 {
            for line_end in some {
                let up_to_here = line_ends ^ line_ends.wrapping_sub(1);
                line_end.index = first as u32 + line_ends.trailing_zeros();
                line_end.numbers =
                    self.number_count as u32 + (number_ends & up_to_here).count_ones();
                line_ends &= line_ends.wrapping_sub(1);
            }
            if line_ends == 0 {
                break;
            }
        }
    }

    /// Notes the last four bytes of each number of a group. `bytes` begins four before the group.
    #[inline(always)]
    fn add_numbers(&mut self, bytes: &[u8; SHORT + GROUP], mut number_ends: u64) {
        let room: &mut [u32; GROUP / 2] = room(&mut self.numbers, self.number_count);
        self.number_count += number_ends.count_ones() as usize;
        for some in room.as_chunks_mut::<8>().0 {
            let mut tails = [0; 8];
            for tail in &mut tails {
                let end = number_ends.trailing_zeros() as usize;
                *tail = u32::from_le_bytes(
                    *bytes[end..].first_chunk().expect("an end is in its group"),
                );
                number_ends &= number_ends.wrapping_sub(1);
            }
            *some = tails;
            if number_ends == 0 {
                break;
            }
        }
    }

    /// Reads those numbers of a group that are not short, and returns the ends of any too long.
    /// `through_group` is the buffer up to the end of the group.
    fn add_long_numbers(
        &mut self,
        through_group: &[u8],
        mut long_ends: u64,
        number_ends: u64,
    ) -> u64 {
        let mut too_long = 0;
        while long_ends != 0 {
            let bit = long_ends.trailing_zeros();
            long_ends &= long_ends - 1;
            let text = &through_group[..through_group.len() - GROUP + bit as usize];
            let len = text
                .iter()
                .rev()
                .take(LONGEST + 1)
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            if len > LONGEST {
                too_long |= 1 << bit;
                continue;
            }
            let digits = text[text.len() - len..].iter().map(|digit| u32::from(digit - b'0'));
            let place = self.number_count + (number_ends & ((1 << bit) - 1)).count_ones() as usize;
            self.long_numbers.push((place, digits.fold(0, |value, digit| 10 * value + digit)));
        }
        too_long
    }
}

/// The `N` items from `len` on, which `items` grows to hold.
#[inline(always)]
fn room<T: Copy + Default, const N: usize>(items: &mut Vec<T>, len: usize) -> &mut [T; N] {
    if items.len() < len + N {
        items.resize(len + len / 4 + N, T::default());
    }
    items[len..].first_chunk_mut().expect("it has just grown")
}

/// The bytes of a group that come `distance` after one of `bits`, or of the last group's `earlier`.
#[inline(always)]
fn following(bits: u64, earlier: u64, distance: usize) -> u64 {
    bits << distance | earlier >> (GROUP - distance)
}

/// Turns the last four bytes of each number into its value, if it is short.
#[inline(always)]
fn convert(numbers: &mut [u32]) {
    for number in numbers {
        *number = trailing_digits(*number);
    }
}

/// The value of the digits that end these four bytes.
#[inline(always)]
fn trailing_digits(bytes: u32) -> u32 {
    const EACH_BYTE: u32 = u32::MAX / 0xff;
    let digits = bytes ^ (EACH_BYTE * u32::from(b'0'));
    let carried = (digits & (EACH_BYTE * 0x7f)) + EACH_BYTE * (0x80 - 10);
    let above_nine = (carried | digits) & (EACH_BYTE * 0x80);
    // The last byte that is no digit is cleared, with all before it.
    let mut cleared = above_nine | above_nine >> 8;
    cleared |= cleared >> 16;
    let singles = digits & !((cleared - (cleared >> 7)) | cleared);
    let pairs = (singles * 10 + (singles >> 8)) & 0x00ff_00ff;
    (pairs & 0xffff) * 100 + (pairs >> 16)
}

struct Surveying<'a> {
    survey: &'a mut Survey,
    buffer: &'a [u8],
    len: usize,
}

impl Work for Surveying<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) {
        let Self { survey, buffer, len } = self;
        let mut earlier = Kinds::default();
        let mut converted = 0;
        for first in (0..len).step_by(GROUP) {
            let through_group = &buffer[..LEAD + first + GROUP];
            let bytes: &[u8; SHORT + GROUP] = through_group.last_chunk().expect("there is a lead");
            let kinds = Kinds::of(cpu, &bytes[SHORT..]);
            let after_digit = |distance| following(kinds.digits, earlier.digits, distance);
            let number_ends = !kinds.digits & after_digit(1);
            let line_ends =
                kinds.returns | (kinds.feeds & !following(kinds.returns, earlier.returns, 1));
            let long_ends =
                (2..=SHORT + 1).fold(number_ends, |ends, distance| ends & after_digit(distance));
            let mut odd = !(kinds.digits | kinds.gaps | kinds.returns | kinds.feeds);
            if long_ends != 0 {
                odd |= survey.add_long_numbers(through_group, long_ends, number_ends);
            }
            if odd != 0 {
                survey.odd_groups.push((first, odd));
            }
            survey.add_line_ends(first, line_ends, number_ends);
            survey.add_numbers(bytes, number_ends);
            earlier = kinds;
            if survey.number_count >= converted + CONVERSION {
                convert(&mut survey.numbers[converted..][..CONVERSION]);
                converted += CONVERSION;
            }
        }
        convert(&mut survey.numbers[converted..survey.number_count]);
        for &(place, value) in &survey.long_numbers {
            survey.numbers[place] = value;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::simd::Portable;

    proptest! {
        #![proptest_config(crate::seeded(1000))]

        #[test]
        fn a_survey_finds_what_the_standard_library_finds(
            lines in prop::collection::vec("([0-9]{1,8}[ \t,;\"]{1,2}){0,12}[0-9]{0,3}", 0..12),
            line_end in "\n|\r\n|\r",
        ) {
            let text: String = lines.iter().map(|line| format!("{line}{line_end}")).collect();
            let mut numbers = Vec::new();
            let mut line_ends = Vec::new();
            let mut line_start = 0;
            for line in &lines {
                let words = line.split(|character: char| !character.is_ascii_digit());
                numbers.extend(words.filter_map(|word| word.parse::<u32>().ok()));
                line_ends.push((line_start + line.len(), numbers.len()));
                line_start += line.len() + line_end.len();
            }
            let mut buffer = format!("{:LEAD$}{text}{:GROUP$}", "", "").into_bytes();
            let mut native = Survey::default();
            native.make(&mut buffer, text.len());
            let mut plain = Survey::default();
            Portable.run(Surveying { survey: &mut plain, buffer: &buffer, len: text.len() });
            for mut survey in [native, plain] {
                prop_assert_eq!(survey.numbers(), &numbers);
                let found = survey.line_ends().iter().map(|end| (end.index as usize, end.numbers as usize));
                prop_assert_eq!(&found.collect::<Vec<_>>(), &line_ends);
                prop_assert_eq!(survey.next_odd(0), usize::MAX);
            }
        }
    }
}
