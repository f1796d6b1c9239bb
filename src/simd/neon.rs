//! [`Lanes`] and [`Words`] on 64-bit Arm. A vector is two of its registers.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array::from_fn;

use super::{LANES, Lanes, Operation, STRIP, WORDS, WordOperation, Words, Work};

/// Exists only where the processor has NEON.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    /// Every Arm target with an operating system is compiled for NEON.
    #[inline]
    pub fn detect() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }

    #[inline]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        work.run(self)
    }
}

impl Lanes for Neon {
    type Vector = [uint8x16_t; 2];

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> Self::Vector {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(*bytes) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> [u8; LANES] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.load(&[byte; LANES])
    }

    #[inline(always)]
    fn combine(self, operation: Operation, one: Self::Vector, other: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        from_fn(|half| unsafe {
            match operation {
                Operation::And => vandq_u8(one[half], other[half]),
                Operation::Or => vorrq_u8(one[half], other[half]),
                Operation::Subtract => vsubq_u8(one[half], other[half]),
                Operation::Equal => vceqq_u8(one[half], other[half]),
                Operation::Greater => {
                    vcgtq_s8(vreinterpretq_s8_u8(one[half]), vreinterpretq_s8_u8(other[half]))
                }
            }
        })
    }

    #[inline(always)]
    fn bits(self, vector: Self::Vector) -> u32 {
        // Give each lane its own bit of a byte, and add up each eight lanes in three rounds.
        let weights = self.load(&from_fn(|lane| 1 << (lane % 8)));
        let is_set = self.combine(Operation::Greater, self.splat(0), vector);
        let [low, high] = self.combine(Operation::And, is_set, weights);
        // SAFETY: `self` proves NEON.
        unsafe {
            let twos = vpaddq_u8(low, high);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn shuffle<const N: usize>(
        self,
        table: &[Self::Vector; N],
        sources: &[u8; LANES],
    ) -> Self::Vector {
        let mut sources = self.load(sources);
        let mut result = self.splat(0);
        for &[low, high] in table {
            // A lane whose source lies outside these 32 bytes keeps what it has.
            let part = uint8x16x2_t(low, high);
            // SAFETY: `self` proves NEON.
            result = from_fn(|half| unsafe { vqtbx2q_u8(result[half], part, sources[half]) });
            sources = self.combine(Operation::Subtract, sources, self.splat(LANES as u8));
        }
        result
    }

    #[inline(always)]
    fn transpose(self, text: &[u8], stride: usize, columns: &mut [[u8; LANES]; STRIP]) {
        super::assert_holds_rows(text, stride);
        for first_row in [0, STRIP] {
            // SAFETY: `self` proves NEON. The assertion keeps the 16 bytes of each of the 32 rows
            // within `text`, and each store fills half of a 32-byte column.
            unsafe {
                let mut vectors: [uint8x16_t; STRIP] =
                    from_fn(|row| vld1q_u8(text.as_ptr().add((first_row + row) * stride)));
                // Four perfect shuffles transpose a 16×16 matrix.
                for _ in 0..4 {
                    let before = vectors;
                    for index in 0..STRIP / 2 {
                        let partner = before[index + STRIP / 2];
                        vectors[2 * index] = vzip1q_u8(before[index], partner);
                        vectors[2 * index + 1] = vzip2q_u8(before[index], partner);
                    }
                }
                for (column, vector) in columns.iter_mut().zip(vectors) {
                    vst1q_u8(column[first_row..].as_mut_ptr(), vector);
                }
            }
        }
    }
}

impl Words for Neon {
    type Words = [int16x8_t; 2];

    #[inline(always)]
    fn load_words(self, words: &[i16; WORDS]) -> Self::Words {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(*words) }
    }

    #[inline(always)]
    fn store_words(self, words: Self::Words) -> [i16; WORDS] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(words) }
    }

    #[inline(always)]
    fn splat_word(self, word: i16) -> Self::Words {
        self.load_words(&[word; WORDS])
    }

    #[inline(always)]
    fn combine_words(
        self,
        operation: WordOperation,
        one: Self::Words,
        other: Self::Words,
    ) -> Self::Words {
        // SAFETY: `self` proves NEON.
        from_fn(|half| unsafe {
            match operation {
                WordOperation::And => vandq_s16(one[half], other[half]),
                WordOperation::Add => vqaddq_s16(one[half], other[half]),
                WordOperation::Subtract => vqsubq_s16(one[half], other[half]),
                WordOperation::Min => vminq_s16(one[half], other[half]),
                WordOperation::Max => vmaxq_s16(one[half], other[half]),
                WordOperation::Greater => vreinterpretq_s16_u16(vcgtq_s16(one[half], other[half])),
            }
        })
    }

    #[inline(always)]
    fn previous_words(self, [low, high]: Self::Words, fill: i16) -> Self::Words {
        // SAFETY: `self` proves NEON.
        unsafe { [vextq_s16::<7>(vdupq_n_s16(fill), low), vextq_s16::<7>(low, high)] }
    }

    #[inline(always)]
    fn next_words(self, [low, high]: Self::Words, fill: i16) -> Self::Words {
        // SAFETY: `self` proves NEON.
        unsafe { [vextq_s16::<1>(low, high), vextq_s16::<1>(high, vdupq_n_s16(fill))] }
    }
}
