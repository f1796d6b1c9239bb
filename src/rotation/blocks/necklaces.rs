//! Lists words from the cheapest up, but only one of each word's shifts: `a b c`, `b c a` and
//! `c a b` move as many tiles, in cycles of the same lengths.

use super::mechanism::{Mechanism, Spin};
use super::motion::Motion;

/// Calls `visit` with so many words, each with its motion. There must be two blocks or more.
pub fn visit_necklaces(mechanism: &Mechanism, count: usize, visit: impl FnMut(&[Spin], &Motion)) {
    let mut walk = NecklaceSearch {
        mechanism,
        alphabet: mechanism.spins().collect(),
        letters: Vec::new(),
        word: Vec::new(),
        left: count,
        visit,
    };
    let mut cost = 0;
    while walk.left > 0 {
        cost += 1;
        walk.extend(&Motion::still(), 0, cost);
    }
}

struct NecklaceSearch<'a, V> {
    mechanism: &'a Mechanism,
    alphabet: Vec<Spin>,
    /// The word so far, as places in the alphabet and as spins.
    letters: Vec<usize>,
    word: Vec<Spin>,
    left: usize,
    visit: V,
}

impl<V: FnMut(&[Spin], &Motion)> NecklaceSearch<'_, V> {
    /// Adds spins that cost `turns` in all. The word so far repeats its first `period` letters.
    /// It stays the least of its shifts if no letter is less than the one a period before it.
    fn extend(&mut self, motion: &Motion, period: usize, turns: usize) {
        let len = self.letters.len();
        if turns == 0 {
            let ends_merge = len > 1 && self.word[0].block == self.word[len - 1].block;
            if period == len && !ends_merge {
                (self.visit)(&self.word, motion);
                self.left -= 1;
            }
            return;
        }
        let repeated = self.letters.get(len - period).copied();
        for letter in repeated.unwrap_or(0)..self.alphabet.len() {
            let spin = self.alphabet[letter];
            let cost = self.mechanism.cost(spin);
            let merges = self.word.last().is_some_and(|last| last.block == spin.block);
            if self.left == 0 || cost > turns || merges {
                continue;
            }
            self.letters.push(letter);
            self.word.push(spin);
            let period = if Some(letter) == repeated { period } else { len + 1 };
            self.extend(&motion.then(self.mechanism.motion(spin)), period, turns - cost);
            self.letters.pop();
            self.word.pop();
        }
    }
}
