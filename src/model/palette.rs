//! Renames any colours to 0, 1, 2… and checks that both boards hold the same ones.

use rustc_hash::FxHashMap;

use super::Reason;
use crate::model::{Boards, Colour};

/// A colour's number in a [`Palette`]. Unlike a colour, it is small enough to index an array.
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
    target_counts: Vec<u32>,
    names: Names,
}

impl Palette {
    pub fn of(boards: &Boards) -> Result<Self, Reason> {
        let mut palette = Self::default();
        palette.load(boards)?;
        Ok(palette)
    }

    pub fn load(&mut self, boards: &Boards) -> Result<(), Reason> {
        self.load_colours(&boards.start, &boards.target)
    }

    /// Fails, naming the lowest such colour, if the boards do not hold each colour equally often.
    pub fn load_colours(&mut self, start: &[Colour], target: &[Colour]) -> Result<(), Reason> {
        self.names.clear();
        self.names.rename(start, &mut self.start);
        self.names.rename(target, &mut self.target);
        let shades = self.shades();
        count(&self.start, shades, &mut self.counts);
        count(&self.target, shades, &mut self.target_counts);
        if self.counts == self.target_counts {
            return Ok(());
        }
        let colours = &self.names.colours;
        let unequal = (0..shades).filter(|&shade| self.counts[shade] != self.target_counts[shade]);
        let shade = unequal.min_by_key(|&shade| colours[shade]).expect("the counts differ");
        Err(Reason::Counts {
            colour: colours[shade],
            start: self.counts[shade],
            target: self.target_counts[shade],
        })
    }

    /// How many shades there are.
    pub fn shades(&self) -> usize {
        self.names.colours.len()
    }

    pub fn is_solved(&self) -> bool {
        self.start == self.target
    }

    pub fn is_distinct(&self) -> bool {
        self.shades() == self.start.len()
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
        // The target cells of each shade, as a linked list.
        let mut first_of_shade = vec![0; self.shades()];
        let mut next_of_cell = vec![0; self.target.len()];
        for (cell, &shade) in self.target.iter().enumerate().rev() {
            next_of_cell[cell] = std::mem::replace(&mut first_of_shade[shade as usize], cell);
        }
        let mut goals = Vec::with_capacity(self.start.len());
        for &shade in &self.start {
            let goal = first_of_shade[shade as usize];
            first_of_shade[shade as usize] = next_of_cell[goal];
            goals.push(goal);
        }
        goals
    }
}

fn count(board: &[Shade], shades: usize, counts: &mut Vec<u32>) {
    counts.clear();
    counts.resize(shades, 0);
    for &shade in board {
        counts[shade as usize] += 1;
    }
}

/// The shade of each colour met so far.
#[derive(Clone, Default)]
struct Names {
    /// By shade.
    colours: Vec<Colour>,
    /// By colour. Never cleared: an entry counts only if `colours` points back at it.
    direct: Vec<Shade>,
    hashed: FxHashMap<Colour, Shade>,
}

impl Names {
    fn clear(&mut self) {
        self.colours.clear();
        self.hashed.clear();
    }

    fn rename(&mut self, board: &[Colour], shades: &mut Vec<Shade>) {
        shades.clear();
        shades.extend(board.iter().map(|&colour| self.shade(colour)));
    }

    #[inline]
    fn shade(&mut self, colour: Colour) -> Shade {
        let fresh = self.colours.len() as Shade;
        match self.direct.get_mut(colour as usize) {
            Some(shade) if self.colours.get(*shade as usize) == Some(&colour) => return *shade,
            Some(shade) => *shade = fresh,
            None => return self.shade_of_large(colour),
        }
        self.colours.push(colour);
        fresh
    }

    /// The shade of a colour that lies beyond the array as it is now.
    fn shade_of_large(&mut self, colour: Colour) -> Shade {
        if (colour as usize) < DIRECT_COLOURS {
            self.direct.resize((colour as usize + 1).next_power_of_two(), 0);
            return self.shade(colour);
        }
        let fresh = self.colours.len() as Shade;
        let shade = *self.hashed.entry(colour).or_insert(fresh);
        if shade == fresh {
            self.colours.push(colour);
        }
        shade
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
    let mut is_odd = false;
    for first in 0..permutation.len() {
        // A cycle takes one swap fewer than it has members.
        let mut index = first;
        while !seen.replace(index, true) {
            index = permutation[index];
            is_odd ^= index != first;
        }
    }
    is_odd
}
