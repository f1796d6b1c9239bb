//! Turns a batch of queries on its side, as the vector code of the 3×3 table wants them.

use super::stencil::{LONGEST_PERIOD, QUERY_CELLS, Stencil};
use crate::model::Colour;
use crate::rotation::rank::{BATCH, Columns};
use crate::simd::Operation::Subtract;
use crate::simd::{self, Lanes, STRIP, Work};

/// For each byte of a period, that byte of each query.
type Strips = [[[u8; BATCH]; STRIP]; LONGEST_PERIOD / STRIP];

/// A batch of 3×3 queries.
#[derive(Default)]
#[repr(align(32))]
pub struct Queries {
    boards: [Columns; 2],
    strips: Strips,
}

impl Queries {
    /// The starts and the targets.
    pub fn boards(&self) -> &[Columns; 2] {
        &self.boards
    }

    /// Takes a batch of queries from text that `stencil` fits, and that goes on for a period more.
    #[inline]
    pub(super) fn fill_from_text(&mut self, text: &[u8], stencil: &Stencil) {
        simd::dispatch(FromText { queries: self, text, stencil });
    }

    /// Takes up to a batch of queries from their numbers, unless one of those is too large for a byte.
    /// Each has `header` numbers before its tiles: none, or its size.
    #[inline]
    pub(super) fn fill_from_numbers(&mut self, numbers: &[Colour], header: usize) -> bool {
        simd::dispatch(FromNumbers { queries: self, numbers, header })
    }

    /// `zero` is the byte that stands for the tile 0.
    #[inline(always)]
    fn gather<L: Lanes>(&mut self, cpu: L, bytes: &[u8], stencil: &Stencil, zero: u8) {
        let strips = self.strips.iter_mut().take(stencil.period.div_ceil(STRIP));
        for (index, strip) in strips.enumerate() {
            cpu.transpose(&bytes[index * STRIP..], stencil.period, strip);
        }
        let columns: &mut [[u8; BATCH]] = self.boards.as_flattened_mut();
        for (column, &offset) in columns.iter_mut().zip(&stencil.offsets) {
            let bytes = cpu.load(&self.strips.as_flattened()[usize::from(offset)]);
            *column = cpu.store(cpu.combine(Subtract, bytes, cpu.splat(zero)));
        }
    }
}

struct FromText<'a> {
    queries: &'a mut Queries,
    text: &'a [u8],
    stencil: &'a Stencil,
}

impl Work for FromText<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) {
        self.queries.gather(cpu, self.text, self.stencil, b'0');
    }
}

struct FromNumbers<'a> {
    queries: &'a mut Queries,
    numbers: &'a [Colour],
    header: usize,
}

impl Work for FromNumbers<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> bool {
        const LONGEST_HEADER: usize = 2;
        let mut bytes = [0; BATCH * (LONGEST_HEADER + QUERY_CELLS) + STRIP];
        let mut any_bits = 0;
        for (byte, &number) in bytes.iter_mut().zip(self.numbers) {
            *byte = number as u8;
            any_bits |= number;
        }
        self.queries.gather(cpu, &bytes, &Stencil::packed(self.header), 0);
        any_bits <= u8::MAX.into()
    }
}
