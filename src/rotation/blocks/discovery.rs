//! Finds short words that cycle three tiles and leave all others alone.
//!
//! Let `x` be a word that moves few tiles, and `h` any word. Then `h x h⁻¹` does the same as `x`
//! to other tiles. Where the two nearly agree, `x` followed by the inverse of the other moves fewer
//! tiles still; and so may a power of `x`. The search begins with the shortest words, keeps the few
//! cheapest for each number of tiles moved, and works its way down to three.

use rustc_hash::FxHashSet;

use super::mechanism::{Mechanism, Spin, Word, inverse};
use super::motion::{CellSet, MOST_CELLS, Motion};
use super::necklaces::visit_necklaces;
use super::shape::Shape;
use crate::model::Direction;
use crate::search::scatter;

/// The words that serve as `h`, at the first try. If no 3-cycle is found, there are more.
const SETUPS: usize = 20_000;
/// The search grows from the powers of the cheapest words, its roots: first a few, then more.
const FIRST_ROOTS: usize = 300;
const ROOTS_PER_SQUARED_TURN: usize = 150;
const MOST_ROOTS: usize = 300_000;
const HIGHEST_POWER: usize = 12;
/// The words that are kept for each number of tiles moved.
const KEPT: usize = 4;
/// A 3-cycle that takes more than so many turns over the cheapest is of no use.
const SPREAD: usize = 4;
/// The shelf of the 3-cycles.
const THREE: usize = 3;

/// A word with what it does.
#[derive(Clone)]
struct Sequence {
    word: Word,
    motion: Motion,
}

struct CandidateWord {
    sequence: Sequence,
    cost: usize,
    pattern: u64,
    is_expanded: bool,
}

struct WordSearch<'a> {
    mechanism: &'a Mechanism,
    orbit: CellSet,
    /// By the number of tiles moved, cheapest first.
    shelves: Vec<Vec<CandidateWord>>,
}

/// A few words for each orbit, short where blocks turn both ways. They serve for one way too.
/// The group must have 3-cycles, or this never ends.
pub fn three_cycles(shape: Shape, orbits: &[CellSet]) -> Vec<Word> {
    let mechanism = &Mechanism::new(shape, Direction::Both);
    let mut setups = shortest_sequences(mechanism, SETUPS);
    let mut words = Vec::new();
    for &orbit in orbits {
        let mut found = WordSearch::run(mechanism, orbit, &setups);
        while found.is_empty() {
            setups = shortest_sequences(mechanism, 2 * setups.len());
            found = WordSearch::run(mechanism, orbit, &setups);
        }
        words.append(&mut found);
    }
    words
}

/// At least `count` different motions, by breadth-first search.
fn shortest_sequences(mechanism: &Mechanism, count: usize) -> Vec<Sequence> {
    let mut sequences = vec![Sequence { word: Word::new(), motion: Motion::still() }];
    let mut seen = FxHashSet::from_iter([Motion::still()]);
    let mut parent = 0;
    while sequences.len() < count {
        for spin in mechanism.legal_turns().iter().copied() {
            let motion = sequences[parent].motion.then(mechanism.motion(spin));
            if seen.insert(motion) {
                let word = mechanism.word(sequences[parent].word.iter().copied().chain([spin]));
                sequences.push(Sequence { word, motion });
            }
        }
        parent += 1;
    }
    sequences
}

impl<'a> WordSearch<'a> {
    fn run(mechanism: &'a Mechanism, orbit: CellSet, setups: &[Sequence]) -> Vec<Word> {
        let shelves = (0..=MOST_CELLS).map(|_| Vec::new()).collect();
        let mut search = Self { mechanism, orbit, shelves };
        search.grow_from(FIRST_ROOTS, setups);
        // The dearer the 3-cycle, the more there is to gain from a longer search.
        let best = search.best_cost().unwrap_or(usize::MAX);
        let roots = best.saturating_pow(2).saturating_mul(ROOTS_PER_SQUARED_TURN);
        search.grow_from(roots.min(MOST_ROOTS), setups);
        let found = search.shelves.swap_remove(THREE);
        let dearest = found.first().map_or(0, |best| best.cost + SPREAD);
        let cheap = found.into_iter().filter(|candidate| candidate.cost <= dearest);
        cheap.map(|candidate| candidate.sequence.word).collect()
    }

    fn grow_from(&mut self, roots: usize, setups: &[Sequence]) {
        visit_necklaces(self.mechanism, roots, |word, motion| self.offer_powers(word, motion));
        while let Some(sequence) = self.next_to_expand() {
            self.offer_powers(&sequence.word, &sequence.motion);
            self.offer_products(&sequence, setups);
        }
    }

    fn best_cost(&self) -> Option<usize> {
        self.shelves[THREE].first().map(|found| found.cost)
    }

    /// The cheapest word not yet expanded, unless all that it leads to would be too dear.
    fn next_to_expand(&mut self) -> Option<Sequence> {
        let best = self.best_cost().unwrap_or(usize::MAX);
        let waiting = self.shelves.iter_mut().flatten().filter(|candidate| !candidate.is_expanded);
        let next = waiting.min_by_key(|candidate| candidate.cost)?;
        if 2 * next.cost > best {
            return None;
        }
        next.is_expanded = true;
        Some(next.sequence.clone())
    }

    /// A power leaves alone the tiles of every cycle whose order divides the exponent.
    fn offer_powers(&mut self, word: &[Spin], motion: &Motion) {
        let support = motion.support();
        let mut moved_by_power = [support.len(); HIGHEST_POWER + 1];
        for cycle in motion.cycles(support) {
            for exponent in (cycle.order()..=HIGHEST_POWER).step_by(cycle.order()) {
                moved_by_power[exponent] -= cycle.len;
            }
        }
        let cost = self.mechanism.cost_of(word);
        for (exponent, &moved) in moved_by_power.iter().enumerate().skip(1) {
            if (exponent == 1 || moved < support.len()) && self.has_room(moved, exponent * cost) {
                self.offer(word.repeat(exponent));
            }
        }
    }

    /// Offers `x h y⁻¹ h⁻¹` for each setup `h`, where `y` is `x` or its inverse.
    fn offer_products(&mut self, x: &Sequence, setups: &[Sequence]) {
        let support = x.motion.support();
        let backwards = Sequence { word: inverse(&x.word).collect(), motion: x.motion.inverse() };
        let cost = 2 * self.mechanism.cost_of(&x.word);
        for (y, y_inverse) in [(x, &backwards), (&backwards, x)] {
            for setup in setups {
                let moved = disagreements(&x.motion, support, &setup.motion, &y.motion);
                if self.has_room(moved, cost + setup.word.len()) {
                    let there = [&x.word, &setup.word, &y_inverse.word].into_iter().flatten();
                    self.offer(there.copied().chain(inverse(&setup.word)).collect());
                }
            }
        }
    }

    /// Whether a word would be kept: its shelf has room, and no cheaper word moves fewer tiles.
    fn has_room(&self, moved: usize, cost: usize) -> bool {
        let is_beaten =
            |shelf: &Vec<CandidateWord>| shelf.first().is_some_and(|best| best.cost < cost);
        moved >= THREE
            && self.shelves[moved].get(KEPT - 1).is_none_or(|last| cost < last.cost)
            && !self.shelves[THREE..moved].iter().any(is_beaten)
    }

    fn offer(&mut self, spins: Word) {
        let word = without_setup(self.mechanism, spins);
        let cost = self.mechanism.cost_of(&word);
        let pattern = pattern(self.mechanism, &word);
        let motion = self.mechanism.motion_of(&word);
        let moved = motion.support().len();
        if !self.has_room(moved, cost) || !self.is_of_use(&motion) {
            return;
        }
        let shelf = &mut self.shelves[moved];
        if shelf.iter().all(|known| known.pattern != pattern) {
            let sequence = Sequence { word, motion };
            let place = shelf.partition_point(|known| known.cost <= cost);
            shelf.insert(place, CandidateWord { sequence, cost, pattern, is_expanded: false });
            shelf.truncate(KEPT);
        }
    }

    /// It must permute the orbit. If it moves three tiles, it must be a 3-cycle that adds no tilt.
    fn is_of_use(&self, motion: &Motion) -> bool {
        let support = motion.support();
        let mut cycles = motion.cycles(support.within(self.orbit));
        if support.len() == THREE {
            cycles.any(|cycle| cycle.len == THREE && cycle.tilt == 0)
        } else {
            cycles.any(|cycle| cycle.len > 1)
        }
    }
}

/// The number of tiles on which `x` and `h y h⁻¹` differ. Both `x` and `y` move `support`.
#[inline]
fn disagreements(x: &Motion, support: CellSet, h: &Motion, y: &Motion) -> usize {
    let mut moved_by_both = 0;
    let mut moved_alike = 0;
    for cell in support.iter() {
        let set_up = h.destination(cell);
        moved_by_both += usize::from(support.contains(set_up.cell()));
        moved_alike += usize::from(h.carry(x.destination(cell)) == y.carry(set_up));
    }
    2 * support.len() - moved_by_both - moved_alike
}

/// Turns `h x h⁻¹` into `x`, which moves as many tiles.
fn without_setup(mechanism: &Mechanism, spins: Word) -> Word {
    let mut word = mechanism.word(spins);
    while word.len() > 1 {
        let shifted = mechanism.word(word[1..].iter().chain(&word[..1]).copied());
        if shifted.len() == word.len() {
            break;
        }
        word = shifted;
    }
    word
}

/// A number that is the same for a word's mirror images, shifts and inverse, so that a shelf does
/// not fill with those. It sums up how far apart the blocks of nearby spins are.
fn pattern(mechanism: &Mechanism, word: &[Spin]) -> u64 {
    let corner =
        |place: usize| mechanism.shape.blocks().cell(word[place % word.len()].block.into());
    let mut pattern = scatter(mechanism.cost_of(word) as u64);
    for (place, spin) in word.iter().enumerate() {
        let before = corner(place + word.len() - 1);
        let after = corner(place + 1);
        let sides = corner(place).squared_distance(before) * corner(place).squared_distance(after);
        let triangle = scatter(sides as u64) ^ before.squared_distance(after) as u64;
        pattern = pattern.wrapping_add(scatter(scatter(triangle) ^ u64::from(spin.quarters % 2)));
    }
    pattern
}
