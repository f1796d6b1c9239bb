//! The `bnuoj` answers, and the fast lane for its usual input: single digits, evenly spaced.

use crate::io::read::source::Source;
use crate::io::write::output::Output;
use crate::rotation::rank::{BATCH, CELLS, Columns, NO_RANK, rank_pairs};
use crate::rotation::table;
use crate::simd::{self, LANES, Lanes, STRIP, Work};

pub const ANSWER_PREFIX: &str = "Number Of Move(s) Needed: ";
/// The longest spacing that the fast lane takes.
pub const MAX_PERIOD: usize = 64;
/// A batch is transposed in whole strips, which reach a little past its last query.
const BATCH_BYTES: usize = BATCH * MAX_PERIOD + MAX_PERIOD;

pub fn write_count(out: &mut Output, turns: Option<u64>) {
    out.text(ANSWER_PREFIX);
    match turns {
        Some(turns) => out.number(turns),
        None => out.text("-1"),
    }
    out.text("\n");
}

/// Where the 18 digits of one query lie, from the end of the query before.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    offsets: [u8; 2 * CELLS],
    pub period: usize,
}

pub enum Measured {
    Even(Spacing),
    /// The text ends before a query does.
    TooShort,
    Irregular,
}

impl Spacing {
    /// Measures the query at the front of `text`. Unless `any_lines`, it must have whole rows on
    /// each line and start a new one, so that nothing the slow reader would query slips by.
    pub fn measure(text: &[u8], any_lines: bool) -> Measured {
        let (mut spacing, mut digits, mut starts_line) = (Self::default(), 0, false);
        for (offset, &byte) in text.iter().enumerate().take(MAX_PERIOD) {
            match byte {
                b'0'..=b'9'
                    if offset > 0
                        && !text[offset - 1].is_ascii_digit()
                        && (starts_line || any_lines) =>
                {
                    spacing.offsets[digits] = offset as u8;
                    digits += 1;
                }
                b'\n' | b'\r' if digits % 3 == 0 || any_lines => starts_line = true,
                b' ' | b'\t' | b',' | b';' => {}
                _ => return Measured::Irregular,
            }
            if digits == 2 * CELLS {
                return Measured::Even(Self { period: offset + 1, ..spacing });
            }
        }
        if text.len() < MAX_PERIOD { Measured::TooShort } else { Measured::Irregular }
    }

    /// How many queries at the front of `text` are spaced like the first, and followed likewise.
    pub fn run_length(&self, text: &[u8]) -> usize {
        let alike = self.period + simd::dispatch(Alike(text, &text[self.period..]));
        alike.saturating_sub(usize::from(self.offsets[0])) / self.period
    }
}

/// For how long two texts differ in nothing but their digits.
struct Alike<'a>(&'a [u8], &'a [u8]);

impl Work for Alike<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> usize {
        const BLOCK: usize = 8 * LANES;
        // Zero exactly where the two bytes are equal or both digits.
        let difference = |(&one, &other): (&u8, &u8)| {
            one.wrapping_sub(b'0').max(other.wrapping_sub(b'0')).saturating_sub(9).min(one ^ other)
        };
        let mut same = 0;
        for (one, other) in self.0.as_chunks::<BLOCK>().0.iter().zip(self.1.as_chunks::<BLOCK>().0)
        {
            if one.iter().zip(other).fold(0, |any, pair| any | difference(pair)) != 0 {
                break;
            }
            same += BLOCK;
        }
        same + self.0[same..]
            .iter()
            .zip(&self.1[same..])
            .take_while(|&pair| difference(pair) == 0)
            .count()
    }
}

/// Evenly spaced queries, as text that has been checked but not parsed.
#[derive(Default)]
pub struct Run {
    spacing: Spacing,
    /// The queries begin at `start`. What follows them is read, but means nothing.
    text: Vec<u8>,
    start: usize,
    pub queries: usize,
}

impl Run {
    /// Consumes so many queries from the front of `source`.
    pub fn fill(&mut self, source: &mut Source, spacing: Spacing, queries: usize) {
        let len = queries * spacing.period;
        source.advance_periods(spacing.period, queries);
        (self.spacing, self.queries, self.start) =
            (spacing, queries, source.hand_over(len, &mut self.text));
        self.text.resize(self.text.len().max(self.start + len + BATCH_BYTES), 0);
    }

    /// Writes every answer. `solve` gets the pairs that are not the same nine distinct tiles.
    pub fn answer(
        &self,
        table: &[u8],
        out: &mut Output,
        solve: impl FnMut([[u8; CELLS]; 2]) -> Option<u64>,
    ) {
        simd::dispatch(AnswerRun { run: self, table, out, solve });
    }
}

/// Each distance's answer line, padded to a vector.
const LINES: [[u8; LANES]; 16] = {
    let mut lines = [[0; LANES]; 16];
    let mut distance = 0;
    while distance < lines.len() {
        let (prefix, rest) = lines[distance].split_at_mut(ANSWER_PREFIX.len());
        prefix.copy_from_slice(ANSWER_PREFIX.as_bytes());
        let tens = distance / 10;
        rest[0] = b'1';
        (rest[tens], rest[tens + 1]) = (b'0' + (distance % 10) as u8, b'\n');
        distance += 1;
    }
    lines
};

struct AnswerRun<'a, 'b, F> {
    run: &'a Run,
    table: &'a [u8],
    out: &'a mut Output<'b>,
    solve: F,
}

impl<F: FnMut([[u8; CELLS]; 2]) -> Option<u64>> Work for AnswerRun<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, cpu: L) {
        let Run { spacing: Spacing { offsets, period }, ref text, start, queries } = *self.run;
        let mut strips = [[[0; BATCH]; STRIP]; MAX_PERIOD / STRIP];
        for first in (0..queries).step_by(BATCH) {
            for (index, strip) in strips.iter_mut().enumerate().take(period.div_ceil(STRIP)) {
                cpu.transpose(&text[start + first * period + index * STRIP..], period, strip);
            }
            let mut boards: [Columns; 2] = [[[0; BATCH]; CELLS]; 2];
            for (column, offset) in boards.as_flattened_mut().iter_mut().zip(offsets) {
                *column = strips.as_flattened()[usize::from(offset) % MAX_PERIOD];
            }
            let ranks = rank_pairs(cpu, &boards[0], &boards[1]);
            let count = BATCH.min(queries - first);
            if count == BATCH && ranks.iter().fold(0, |any, rank| any | rank) != NO_RANK {
                // All look-ups first, so that their cache misses overlap.
                let mut distances = [0; BATCH];
                for (distance, rank) in distances.iter_mut().zip(ranks) {
                    *distance = table::distance(self.table, rank);
                }
                let (room, mut len) = (self.out.room::<{ (BATCH + 1) * LANES }>(), 0);
                for group in distances.as_chunks::<8>().0 {
                    for distance in group.map(|distance| usize::from(distance) % LINES.len()) {
                        room[len % (BATCH * LANES)..][..LANES].copy_from_slice(&LINES[distance]);
                        len += ANSWER_PREFIX.len() + if distance < 10 { 2 } else { 3 };
                    }
                }
                self.out.wrote(len);
                continue;
            }
            for (query, &rank) in ranks[..count].iter().enumerate() {
                let turns = match rank {
                    NO_RANK => {
                        (self.solve)(boards.map(|columns| columns.map(|column| column[query])))
                    }
                    _ => Some(table::distance(self.table, rank).into()),
                };
                write_count(self.out, turns);
            }
        }
    }
}
