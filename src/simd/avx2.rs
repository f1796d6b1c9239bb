//! [`Lanes`] and [`Words`] on x86-64 processors with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{LANES, Lanes, Operation, STRIP, WORDS, WordOperation, Words, Work};

/// Exists only where the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            & is_x86_feature_detected!("bmi1")
            & is_x86_feature_detected!("bmi2")
            & is_x86_feature_detected!("lzcnt")
            & is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    #[inline]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled_for_avx2<W: Work>(cpu: Avx2, work: W) -> W::Output {
            work.run(cpu)
        }
        // SAFETY: `self` proves these features.
        unsafe { compiled_for_avx2(self, work) }
    }

    /// Lane `i` is the lane of `vector` that the low five bits of `sources[i]` name, or 0 if the
    /// top bit is set.
    #[inline(always)]
    fn shuffle_one(self, vector: __m256i, sources: __m256i) -> __m256i {
        // A byte shuffle stays within its half, so shuffle both halves and let bit 4 choose.
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_permute2x128_si256::<0x00>(vector, vector);
            let high = _mm256_permute2x128_si256::<0x11>(vector, vector);
            _mm256_blendv_epi8(
                _mm256_shuffle_epi8(low, sources),
                _mm256_shuffle_epi8(high, sources),
                _mm256_slli_epi16::<3>(sources),
            )
        }
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and this load reads 32 bytes at any alignment.
        unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> [u8; LANES] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn combine(self, operation: Operation, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            match operation {
                Operation::And => _mm256_and_si256(one, other),
                Operation::Or => _mm256_or_si256(one, other),
                Operation::Subtract => _mm256_sub_epi8(one, other),
                Operation::Equal => _mm256_cmpeq_epi8(one, other),
                Operation::Greater => _mm256_cmpgt_epi8(one, other),
            }
        }
    }

    #[inline(always)]
    fn bits(self, vector: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(vector) as u32 }
    }

    #[inline(always)]
    fn shuffle<const N: usize>(self, table: &[__m256i; N], sources: &[u8; LANES]) -> __m256i {
        let sources = self.load(sources);
        let mut result = self.shuffle_one(table[0], sources);
        for (index, &vector) in table.iter().enumerate().skip(1) {
            let last_before = self.splat((index * LANES - 1) as u8);
            let is_here_or_later = self.combine(Operation::Greater, sources, last_before);
            let shuffled = self.shuffle_one(vector, sources);
            // SAFETY: `self` proves AVX2.
            result = unsafe { _mm256_blendv_epi8(result, shuffled, is_here_or_later) };
        }
        result
    }

    #[inline(always)]
    fn transpose(self, text: &[u8], stride: usize, columns: &mut [[u8; LANES]; STRIP]) {
        super::assert_holds_rows(text, stride);
        // SAFETY: `self` proves AVX2. The assertion keeps the 16 bytes of each of the 32 rows
        // within `text`, and each store fills one 32-byte column; neither needs alignment.
        unsafe {
            let row = |row: usize| text.as_ptr().add(row * stride).cast();
            let mut vectors = [_mm256_setzero_si256(); STRIP];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = _mm256_loadu2_m128i(row(index + STRIP), row(index));
            }
            // Four perfect shuffles transpose a 16×16 matrix; each half of a vector holds one.
            for _ in 0..4 {
                let before = vectors;
                for index in 0..STRIP / 2 {
                    let partner = before[index + STRIP / 2];
                    vectors[2 * index] = _mm256_unpacklo_epi8(before[index], partner);
                    vectors[2 * index + 1] = _mm256_unpackhi_epi8(before[index], partner);
                }
            }
            for (column, vector) in columns.iter_mut().zip(vectors) {
                _mm256_storeu_si256(column.as_mut_ptr().cast(), vector);
            }
        }
    }
}

impl Words for Avx2 {
    type Words = __m256i;

    #[inline(always)]
    fn load_words(self, words: &[i16; WORDS]) -> __m256i {
        // SAFETY: `self` proves AVX2, and this load reads 32 bytes at any alignment.
        unsafe { _mm256_loadu_si256(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store_words(self, words: __m256i) -> [i16; WORDS] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { std::mem::transmute(words) }
    }

    #[inline(always)]
    fn splat_word(self, word: i16) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi16(word) }
    }

    #[inline(always)]
    fn combine_words(self, operation: WordOperation, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            match operation {
                WordOperation::And => _mm256_and_si256(one, other),
                WordOperation::Add => _mm256_adds_epi16(one, other),
                WordOperation::Subtract => _mm256_subs_epi16(one, other),
                WordOperation::Min => _mm256_min_epi16(one, other),
                WordOperation::Max => _mm256_max_epi16(one, other),
                WordOperation::Greater => _mm256_cmpgt_epi16(one, other),
            }
        }
    }

    #[inline(always)]
    fn previous_words(self, words: __m256i, fill: i16) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let halves_before = _mm256_permute2x128_si256::<0x02>(words, self.splat_word(fill));
            _mm256_alignr_epi8::<14>(words, halves_before)
        }
    }

    #[inline(always)]
    fn next_words(self, words: __m256i, fill: i16) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let halves_after = _mm256_permute2x128_si256::<0x21>(words, self.splat_word(fill));
            _mm256_alignr_epi8::<2>(halves_after, words)
        }
    }
}
