//! Queries of single digits that are all spaced alike, as a program writes them. Each digit is then
//! at a known distance from the last query's, and nothing needs to be parsed.

use crate::rotation::rank::CELLS;
use crate::rotation::table;
use crate::simd::{self, LANES, Lanes, Work};

/// The cells of a query's start and target.
pub const QUERY_CELLS: usize = 2 * CELLS;
/// The most bytes from one query to the next.
pub const LONGEST_PERIOD: usize = 64;

/// A stretch of text that repeats itself, but for the values of its digits.
#[derive(Clone, Copy)]
pub struct EvenStretch {
    pub start: usize,
    pub end: usize,
    /// The bytes from one query to the next.
    pub period: usize,
}

impl EvenStretch {
    /// The stretch, if it is nearly all of `text` and holds queries. The text may begin anywhere.
    pub fn find(text: &[u8]) -> Option<Self> {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let opening = text.get(..4 * LONGEST_PERIOD)?;
        let first_line = opening.iter().position(is_line_end)?;
        let mut digits =
            (first_line..opening.len()).filter(|&index| opening[index].is_ascii_digit());
        let start = digits.next()?;
        let period = digits.nth(QUERY_CELLS - 1)? - start;
        let line_end = start + opening[start..].iter().position(is_line_end)?;
        Stencil::measure(opening.get(line_end..line_end + period)?)?;
        let end = start + period + simd::dispatch(Alike(&text[start..], &text[start + period..]));
        // The gap before the first digit may repeat too, and a run can begin only at a line end.
        let repeats = |&index: &usize| text[index] == text[index + period];
        let start = (first_line..start).rev().take_while(repeats).last().unwrap_or(start);
        (text.len() - end < LONGEST_PERIOD).then_some(Self { start, end, period })
    }
}

/// Where the digits of a query lie, from the end of the line before it.
#[derive(Clone, Copy)]
pub struct Stencil {
    pub offsets: [u8; QUERY_CELLS],
    pub period: usize,
    /// The line ends in a period.
    pub lines: u64,
}

impl Stencil {
    /// The stencil of numbers that have been put side by side, a byte each, with `header` other
    /// numbers before each query.
    #[inline(always)]
    pub fn packed(header: usize) -> Self {
        let offsets = std::array::from_fn(|cell| (header + cell) as u8);
        Self { offsets, period: header + QUERY_CELLS, lines: 0 }
    }

    /// Measures one period, if it opens with a line end and holds one query, in whole rows.
    pub fn measure(period: &[u8]) -> Option<Self> {
        if period.len() > LONGEST_PERIOD || !matches!(period.first()?, b'\n' | b'\r') {
            return None;
        }
        let mut stencil = Self { offsets: [0; QUERY_CELLS], period: period.len(), lines: 0 };
        let mut cells = 0;
        // The text repeats, so the byte before the first is like the last.
        let mut previous = *period.last()?;
        for (offset, &byte) in period.iter().enumerate() {
            match byte {
                b'0'..=b'9' if !previous.is_ascii_digit() => {
                    *stencil.offsets.get_mut(cells)? = offset as u8;
                    cells += 1;
                }
                b'\n' if previous == b'\r' => {}
                b'\n' | b'\r' if cells.is_multiple_of(table::SIZE.cols) => stencil.lines += 1,
                b' ' | b'\t' | b',' | b';' => {}
                _ => return None,
            }
            previous = byte;
        }
        (cells == QUERY_CELLS).then_some(stencil)
    }
}

/// For how many bytes two texts differ in nothing but their digits.
struct Alike<'a>(&'a [u8], &'a [u8]);

impl Work for Alike<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> usize {
        const STRIDE: usize = 8 * LANES;
        let Self(one, other) = self;
        let mut alike = 0;
        for (these, those) in one.as_chunks::<STRIDE>().0.iter().zip(other.as_chunks::<STRIDE>().0)
        {
            let mut differences = 0;
            for index in 0..STRIDE {
                differences |= difference(these[index], those[index]);
            }
            if differences != 0 {
                break;
            }
            alike += STRIDE;
        }
        let rest = one[alike..].iter().zip(&other[alike..]);
        alike + rest.take_while(|&(&this, &that)| difference(this, that) == 0).count()
    }
}

/// Zero exactly where the two bytes are equal or both digits.
#[inline(always)]
fn difference(one: u8, other: u8) -> u8 {
    let beyond_digits = one.wrapping_sub(b'0').max(other.wrapping_sub(b'0')).saturating_sub(9);
    beyond_digits.min(one ^ other)
}
