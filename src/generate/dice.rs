//! Random choices. Seeds are a promise, so neither these nor the order of their use may change.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::search::scatter;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The dice of the instance at `index` in the series of `seed`.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(scatter(seed).wrapping_add(index)))
    }

    /// Uniform to within `limit` parts in 2⁶⁴.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// One of `choices`, and `shunned` only if there is no other.
    pub fn pick<T: Copy + PartialEq>(&mut self, choices: &[T], shunned: Option<T>) -> Option<T> {
        while choices.len() > 1 {
            let choice = choices[self.below(choices.len())];
            if Some(choice) != shunned {
                return Some(choice);
            }
        }
        choices.first().copied()
    }
}
