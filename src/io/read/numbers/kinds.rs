//! Sorts bytes into digits, line ends and gaps, a group at a time.

use crate::simd::Operation::{Equal, Greater, Or, Subtract};
use crate::simd::{LANES, Lanes};

/// The bytes that one mask covers.
pub const GROUP: usize = u64::BITS as usize;

/// A bit for each byte of a group that is of each kind.
#[derive(Clone, Copy, Default)]
pub struct Kinds {
    pub digits: u64,
    pub returns: u64,
    pub feeds: u64,
    /// Spaces, tabs, and what spreadsheets put round numbers.
    pub gaps: u64,
}

impl Kinds {
    #[inline(always)]
    pub fn of<L: Lanes>(cpu: L, group: &[u8]) -> Self {
        let mut kinds = Self::default();
        for (half, bytes) in group.as_chunks::<LANES>().0.iter().enumerate() {
            let bytes = cpu.load(bytes);
            // This takes the digits to the ten least signed bytes.
            let shifted = cpu.combine(Subtract, bytes, cpu.splat(b'0' + 0x80));
            let digits = cpu.combine(Greater, cpu.splat(0x80 + 10), shifted);
            let mut gaps = cpu.combine(Equal, bytes, cpu.splat(b' '));
            for gap in *b"\t,;\"" {
                gaps = cpu.combine(Or, gaps, cpu.combine(Equal, bytes, cpu.splat(gap)));
            }
            let shift = half * LANES;
            kinds.digits |= u64::from(cpu.bits(digits)) << shift;
            kinds.returns |= u64::from(cpu.matches(bytes, b'\r')) << shift;
            kinds.feeds |= u64::from(cpu.matches(bytes, b'\n')) << shift;
            kinds.gaps |= u64::from(cpu.bits(gaps)) << shift;
        }
        kinds
    }
}
