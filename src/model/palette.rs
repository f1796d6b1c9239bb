//! Renames any colours to 0, 1, 2… and checks that both boards hold the same ones.

use rustc_hash::FxHashMap;

use super::Reason;
use crate::model::{Boards, Colour};

/// A colour's number in a [`Palette`].
pub type Shade = u32;

/// Colours below this are renamed through an array, the others through a hash map.
const DIRECT_COLOURS: usize = 1 << 17;

/// Two boards in shades, which are numbered in the order the start first shows them.
#[derive(Clone, Default)]
pub struct Palette {
    pub start: Vec<Shade>,
    pub target: Vec<Shade>,
    /// How many beads each shade has.
    pub counts: Vec<u32>,
    colours: Vec<Colour>,
    target_counts: Vec<u32>,
    /// Never cleared: an entry counts only if `colours` points back at it.
    direct: Vec<Shade>,
    hashed: FxHashMap<Colour, Shade>,
}

impl Palette {
    pub fn of(boards: &Boards) -> Result<Self, Reason> {
        let mut palette = Self::default();
        palette.load(boards)?;
        Ok(palette)
    }

    pub fn load(&mut self, boards: &Boards) -> Result<(), Reason> {
        self.colours.clear();
        self.hashed.clear();
        let [mut start, mut target] = [&mut self.start, &mut self.target].map(std::mem::take);
        for (shades, board) in [(&mut start, &boards.start), (&mut target, &boards.target)] {
            shades.clear();
            shades.extend(board.iter().map(|&colour| self.shade(colour)));
        }
        for (counts, shades) in [(&mut self.counts, &start), (&mut self.target_counts, &target)] {
            counts.clear();
            counts.resize(self.colours.len(), 0);
            shades.iter().for_each(|&shade| counts[shade as usize] += 1);
        }
        (self.start, self.target) = (start, target);
        let unequal = (0..self.shades()).filter(|&i| self.counts[i] != self.target_counts[i]);
        match unequal.min_by_key(|&i| self.colours[i]) {
            None => Ok(()),
            Some(i) => Err(Reason::Counts {
                colour: self.colours[i],
                start: self.counts[i],
                target: self.target_counts[i],
            }),
        }
    }

    pub fn shades(&self) -> usize {
        self.colours.len()
    }

    pub fn is_solved(&self) -> bool {
        self.start == self.target
    }

    pub fn is_distinct(&self) -> bool {
        self.shades() == self.start.len()
    }

    #[inline]
    fn shade(&mut self, colour: Colour) -> Shade {
        match self.direct.get(colour as usize) {
            Some(&shade) if self.colours.get(shade as usize) == Some(&colour) => shade,
            _ => self.new_or_large_shade(colour),
        }
    }

    fn new_or_large_shade(&mut self, colour: Colour) -> Shade {
        let (index, fresh) = (colour as usize, self.colours.len() as Shade);
        if index < DIRECT_COLOURS {
            if index >= self.direct.len() {
                self.direct.resize((index + 1).next_power_of_two(), 0);
            }
            self.direct[index] = fresh;
        } else if let Some(&known) = self.hashed.get(&colour) {
            return known;
        } else {
            self.hashed.insert(colour, fresh);
        }
        self.colours.push(colour);
        fresh
    }

    /// For each shade, where it lies in the start and where in the target.
    pub fn places(&self) -> Vec<Places> {
        let mut places = vec![Places::default(); self.shades()];
        for (index, (&start, &target)) in self.start.iter().zip(&self.target).enumerate() {
            places[start as usize].start.push(index);
            places[target as usize].target.push(index);
        }
        places
    }

    /// For each start cell, a target cell of its shade: equal beads keep their reading order.
    pub fn goals_in_order(&self) -> Vec<usize> {
        let mut goals = vec![0; self.start.len()];
        for places in self.places() {
            places.start.iter().zip(&places.target).for_each(|(&from, &to)| goals[from] = to);
        }
        goals
    }
}

/// The cell indices of one shade, in rising order.
#[derive(Clone, Default)]
pub struct Places {
    pub start: Vec<usize>,
    pub target: Vec<usize>,
}

/// Whether a permutation takes an odd number of swaps.
pub fn is_odd(permutation: &[usize]) -> bool {
    let mut seen = bitvec::bitvec![0; permutation.len()];
    let mut odd = false;
    for first in 0..permutation.len() {
        let mut index = first;
        while !seen.replace(index, true) {
            index = permutation[index];
            odd ^= index != first;
        }
    }
    odd
}
