//! Vector code, chosen at run time.
//!
//! A piece of [`Work`] is written once, against the traits [`Lanes`] and [`Words`], and compiled
//! for each kind of processor: AVX2 on x86-64, NEON on 64-bit Arm, and plain loops for the rest.
//! Ordinary loops in it gain from the wider registers too, so all of it must be inlined.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "x86_64")]
use self::avx2::Avx2 as Native;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use self::neon::Neon as Native;
pub use self::portable::Portable;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
)))]
use self::portable::Portable as Native;

/// The bytes in a vector.
pub const LANES: usize = 32;
/// The 16-bit words in a vector.
pub const WORDS: usize = LANES / 2;
/// The bytes of each row that one transposition takes.
pub const STRIP: usize = 16;
/// In a shuffle: put 0 here.
pub const NO_LANE: u8 = 0x80;

/// Something to run with the best [`Lanes`] at hand. Mark `run` as `#[inline(always)]`.
pub trait Work {
    type Output;

    fn run<L: Lanes>(self, cpu: L) -> Self::Output;
}

/// Runs `work` on this processor's vectors, or on the plain twin if it has none.
#[inline]
pub fn dispatch<W: Work>(work: W) -> W::Output {
    match Native::detect() {
        Some(cpu) => cpu.run(work),
        None => Portable.run(work),
    }
}

/// What can be done with two bytes. A comparison gives 0xff, which is -1, for yes and 0 for no.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    And,
    Or,
    Subtract,
    Equal,
    /// Of signed bytes.
    Greater,
}

/// Operations on vectors of bytes. A value of the type proves that the processor has them.
pub trait Lanes: Words {
    type Vector: Copy;

    fn load(self, bytes: &[u8; LANES]) -> Self::Vector;

    fn store(self, vector: Self::Vector) -> [u8; LANES];

    fn splat(self, byte: u8) -> Self::Vector;

    /// Combines two vectors lane by lane. The choice is made when the call is inlined.
    fn combine(self, operation: Operation, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    /// Bit `i` of the result is the top bit of lane `i`.
    fn bits(self, vector: Self::Vector) -> u32;

    /// Lane `i` of the result is lane `sources[i]` of `table`, or 0 for [`NO_LANE`]. The table is
    /// up to four vectors, whose lanes are numbered on from one to the next.
    fn shuffle<const N: usize>(
        self,
        table: &[Self::Vector; N],
        sources: &[u8; LANES],
    ) -> Self::Vector;

    /// Sets `columns[i][row]` to `text[row * stride + i]`.
    fn transpose(self, text: &[u8], stride: usize, columns: &mut [[u8; LANES]; STRIP]);

    /// A bit for each lane that holds `byte`.
    #[inline(always)]
    fn matches(self, vector: Self::Vector, byte: u8) -> u32 {
        self.bits(self.combine(Operation::Equal, vector, self.splat(byte)))
    }
}

/// What can be done with two signed words.
#[derive(Clone, Copy, Debug)]
pub enum WordOperation {
    And,
    /// Saturating.
    Add,
    /// Saturating.
    Subtract,
    Min,
    Max,
    /// Gives -1 for yes and 0 for no.
    Greater,
}

/// Operations on vectors of signed 16-bit words.
pub trait Words: Copy {
    type Words: Copy;

    fn load_words(self, words: &[i16; WORDS]) -> Self::Words;

    fn store_words(self, words: Self::Words) -> [i16; WORDS];

    fn splat_word(self, word: i16) -> Self::Words;

    /// Combines two vectors lane by lane. The choice is made when the call is inlined.
    fn combine_words(
        self,
        operation: WordOperation,
        one: Self::Words,
        other: Self::Words,
    ) -> Self::Words;

    /// Each lane takes the word of the lane before it, and the first takes `fill`.
    fn previous_words(self, words: Self::Words, fill: i16) -> Self::Words;

    /// Each lane takes the word of the lane after it, and the last takes `fill`.
    fn next_words(self, words: Self::Words, fill: i16) -> Self::Words;
}

/// Checks that `text` holds the rows that [`Lanes::transpose`] reads.
#[inline(always)]
fn assert_holds_rows(text: &[u8], stride: usize) {
    assert!(stride.saturating_mul(LANES - 1).saturating_add(STRIP) <= text.len());
}
