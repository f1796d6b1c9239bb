//! The plain twin is held to examples, and the processor's own vectors to the plain twin.
//!
//! These tests use no other crate or module, so `rustc --test src/simd/mod.rs` builds them alone.

use std::array::from_fn;

use super::*;

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    /// Extreme bytes come often, so that equal lanes and overflows do too.
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        from_fn(|_| [0, 0x7f, 0x80, 0xff, self.below(256) as u8][self.below(8).min(4)])
    }

    fn words<const N: usize>(&mut self) -> [i16; N] {
        from_fn(|_| i16::from_le_bytes(self.bytes()))
    }
}

/// Does every operation on random values, and lists the results as text.
struct EveryOperation {
    seed: u64,
}

impl Work for EveryOperation {
    type Output = Vec<String>;

    fn run<L: Lanes>(self, cpu: L) -> Vec<String> {
        let mut random = Random(self.seed);
        let mut results = on_bytes(cpu, &mut random);
        results.extend(on_words(cpu, &mut random));
        results.push(shuffled::<1>(cpu, &mut random));
        results.push(shuffled::<2>(cpu, &mut random));
        results.push(shuffled::<3>(cpu, &mut random));
        results.push(shuffled::<4>(cpu, &mut random));
        results.push(transposed(cpu, &mut random));
        results
    }
}

fn on_bytes(cpu: impl Lanes, random: &mut Random) -> Vec<String> {
    use Operation::*;
    let one = cpu.load(&random.bytes());
    let other = cpu.load(&random.bytes());
    let [byte] = random.bytes();
    let mut results = vec![
        format!("splat {:?}", cpu.store(cpu.splat(byte))),
        format!("bits {}", cpu.bits(one)),
        format!("matches {}", cpu.matches(one, byte)),
    ];
    for operation in [And, Or, Subtract, Equal, Greater] {
        results.push(format!("{operation:?} {:?}", cpu.store(cpu.combine(operation, one, other))));
    }
    results
}

fn on_words(cpu: impl Words, random: &mut Random) -> Vec<String> {
    use WordOperation::*;
    let one = cpu.load_words(&random.words());
    let other = cpu.load_words(&random.words());
    let [word] = random.words();
    let mut results = vec![
        format!("splat {:?}", cpu.store_words(cpu.splat_word(word))),
        format!("previous {:?}", cpu.store_words(cpu.previous_words(one, word))),
        format!("next {:?}", cpu.store_words(cpu.next_words(one, word))),
    ];
    for operation in [And, Add, Subtract, Min, Max, Greater] {
        let combined = cpu.combine_words(operation, one, other);
        results.push(format!("{operation:?} {:?}", cpu.store_words(combined)));
    }
    results
}

fn shuffled<const N: usize>(cpu: impl Lanes, random: &mut Random) -> String {
    let table: [_; N] = from_fn(|_| cpu.load(&random.bytes()));
    let sources =
        from_fn(|_| if random.below(5) == 0 { NO_LANE } else { random.below(N * LANES) as u8 });
    format!("shuffle of {N} {:?}", cpu.store(cpu.shuffle(&table, &sources)))
}

fn transposed(cpu: impl Lanes, random: &mut Random) -> String {
    let text: [u8; 64 * LANES] = random.bytes();
    let stride = random.below(65);
    let mut columns = [[0; LANES]; STRIP];
    cpu.transpose(&text[..(LANES - 1) * stride + STRIP], stride, &mut columns);
    format!("transpose {columns:?}")
}

/// It fails on a processor that lacks them, rather than compare the plain twin with itself.
#[test]
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
fn the_processors_vectors_agree_with_the_plain_twin() {
    let cpu = Native::detect().expect("this test needs AVX2 or NEON");
    for seed in 0..1000 {
        let expected = Portable.run(EveryOperation { seed });
        for (found, expected) in cpu.run(EveryOperation { seed }).iter().zip(&expected) {
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}

#[test]
fn the_plain_twin_works_on_bytes_as_documented() {
    let rising: [u8; LANES] = from_fn(|lane| lane as u8);
    let both_signs: [u8; LANES] = from_fn(|lane| if lane < 3 { 0x80 } else { 5 });
    assert_eq!(Portable.bits(both_signs), 0b111);
    assert_eq!(Portable.matches(both_signs, 5), !0b111);
    assert_eq!(Portable.bits(Portable.combine(Operation::Greater, rising, both_signs)), !0b11_1000);

    let sources = from_fn(|lane| [7, LANES as u8 + 3, NO_LANE][lane % 3]);
    assert_eq!(Portable.shuffle(&[rising, both_signs], &sources)[..3], [7, 5, 0]);

    let text: Vec<u8> = (0..=u8::MAX).collect();
    let mut columns = [[0; LANES]; STRIP];
    Portable.transpose(&text, 7, &mut columns);
    assert_eq!(columns[2][..3], [2, 9, 16]);
}

#[test]
fn the_plain_twin_works_on_words_as_documented() {
    let rising: [i16; WORDS] = from_fn(|lane| lane as i16);
    assert_eq!(Portable.previous_words(rising, 99)[..3], [99, 0, 1]);
    assert_eq!(Portable.next_words(rising, 99)[WORDS - 3..], [14, 15, 99]);
    let nearly_most = Portable.splat_word(i16::MAX - 1);
    let sums = Portable.combine_words(WordOperation::Add, nearly_most, rising);
    assert_eq!(sums[..3], [i16::MAX - 1, i16::MAX, i16::MAX]);
}
