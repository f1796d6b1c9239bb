//! Completes a skeleton, a word that leaves some tiles unsolved, by inserting 3-cycles into it.
//!
//! A 3-cycle need not wait for the end. Three tiles can be cycled at any point of the skeleton,
//! wherever they are then, and at some point they stand where that is cheap.

use super::cycles::Cycles;
use super::homes::{Homes, Twins};
use super::mechanism::{Mechanism, Spin, Word};
use super::motion::{CellSet, FULL_TURN, Motion, Pose, Ring};
use super::tiles::Tiles;

/// An insertion may cost this much more than the cheapest, and still win by what it cancels.
const SLACK: usize = 2;
/// So many of the cheapest insertions are tried for cancellations.
const TRIES: usize = 32;
/// How many spins on each side of an insertion are looked at for cancellations.
const REACH: usize = 8;

/// A word, and the motion that would solve the board after it.
#[derive(Clone)]
pub struct Skeleton {
    pub word: Word,
    pub remainder: Remainder,
}

/// A motion that is a product of 3-cycles.
#[derive(Clone, Copy)]
pub struct Remainder {
    motion: Motion,
    /// About twice the number of 3-cycles that it takes.
    disorder: usize,
}

/// One way to make progress: cycling `ring` before the spin at `place`.
#[derive(Clone, Copy)]
struct Insertion {
    place: usize,
    ring: Ring,
    /// The same three tiles at the end of the word.
    final_ring: Ring,
    cost: usize,
}

pub struct Inserter<'a> {
    mechanism: &'a Mechanism,
    cycles: &'a Cycles,
    homes: Homes<'a>,
    twins: Vec<Twins>,
}

/// Each 3-cycle can split off two more cycles of odd length that add no tilt, and a solved tile is
/// one of those. So this counts the tiles, less such cycles.
fn disorder(motion: &Motion) -> usize {
    let support = motion.support();
    let simple = motion.cycles(support).filter(|cycle| cycle.len % 2 == 1 && cycle.tilt == 0);
    support.len() - simple.count()
}

/// What remains of `motion` once a ring has been cycled.
fn after_cycling(motion: &Motion, [first, second, third]: Ring) -> Motion {
    let mut rest = *motion;
    rest.send(second, motion.carry(first));
    rest.send(third, motion.carry(second));
    rest.send(first, motion.carry(third));
    rest
}

impl<'a> Inserter<'a> {
    pub fn new(mechanism: &'a Mechanism, cycles: &'a Cycles, homes: Homes<'a>) -> Self {
        Self { mechanism, cycles, homes, twins: homes.twins() }
    }

    /// What 3-cycles would have to do to solve a board, if they can. They cannot change the parity
    /// of an orbit, nor the sum of its tilts.
    pub fn remainder(&self, tiles: &Tiles) -> Option<Remainder> {
        let orbits = self.homes.group.orbits();
        let tilt_sum = |orbit: &CellSet| orbit.iter().map(|cell| tiles[cell].tilt()).sum::<u8>();
        if orbits.iter().any(|orbit| tilt_sum(orbit) % FULL_TURN != 0) {
            return None;
        }
        let assignment = self.homes.assign(tiles).expect("turns keep every tile in its orbit");
        let mut motion = self.tidied(assignment);
        for &orbit in orbits {
            if motion.is_odd_on(orbit) {
                let twins = self.twins.iter().filter(|twins| orbit.contains(twins.low));
                motion = twins.map(|twins| twins.swapped_in(&motion)).min_by_key(disorder)?;
            }
        }
        Some(Remainder { motion, disorder: disorder(&motion) })
    }

    /// Lets unsolved tiles of one kind swap homes, wherever that leaves less to do.
    fn tidied(&self, mut motion: Motion) -> Motion {
        let unsolved = motion.support();
        for twins in &self.twins {
            if unsolved.contains(twins.low) && unsolved.contains(twins.high) {
                motion = std::cmp::min_by_key(motion, twins.swapped_in(&motion), disorder);
            }
        }
        motion
    }

    /// A skeleton that leaves all to 3-cycles but what they cannot do. It spins the first two
    /// blocks, which are centred on different colours of the chessboard, and so can mend every
    /// parity and sum of tilts.
    pub fn bare_skeleton(&self, start: &Tiles) -> Skeleton {
        let mut words = Vec::new();
        for first in 0..FULL_TURN {
            for second in 0..FULL_TURN {
                let spins =
                    [Spin { block: 0, quarters: first }, Spin { block: 1, quarters: second }];
                words.push(Word::from_iter(spins.into_iter().filter(|spin| spin.quarters != 0)));
            }
        }
        words.sort_by_key(|word| self.mechanism.cost_of(word));
        let skeleton = words.into_iter().find_map(|word| {
            let remainder = self.remainder(&self.mechanism.after_all(start, &word))?;
            Some(Skeleton { word, remainder })
        });
        skeleton.expect("two neighbouring blocks make every parity that turns can")
    }

    /// The turns that a 3-cycle usually adds.
    pub fn usual_cost(&self) -> usize {
        self.cycles.usual_cost()
    }

    /// About how many turns it takes to do away with a remainder.
    pub fn estimate(&self, remainder: &Remainder) -> usize {
        remainder.disorder * self.usual_cost() / 2
    }

    /// The skeleton, with 3-cycles inserted until it is a solution.
    pub fn complete(&self, skeleton: Skeleton) -> Word {
        let mut word = skeleton.word;
        let mut motion = skeleton.remainder.motion;
        while !motion.is_still() {
            let mut insertions = self.cheap_insertions(&word, &self.best_rings(&motion));
            insertions.sort_by_key(|insertion| insertion.cost);
            insertions.truncate(TRIES);
            let best = insertions.iter().min_by_key(|insertion| self.net_cost(&word, insertion));
            let best = best.expect("an even remainder can always be reduced");
            let (before, after) = word.split_at(best.place);
            word = self.spliced(before, best.ring, after);
            motion = after_cycling(&motion, best.final_ring);
        }
        word
    }

    /// The rings that leave the least disorder, out of those that send a tile home. If all are home
    /// and some only tilted, a ring takes two of those out, to bring them back upright later.
    fn best_rings(&self, motion: &Motion) -> Vec<Ring> {
        let unsolved = motion.support();
        let is_misplaced = |&cell: &usize| motion.destination(cell).cell() != cell;
        let any_is_misplaced = unsolved.iter().any(|cell| is_misplaced(&cell));
        let mut rings = Vec::new();
        if any_is_misplaced {
            for cell in unsolved.iter().filter(is_misplaced) {
                self.add_rings(Pose::upright(cell), motion.destination(cell), unsolved, &mut rings);
            }
        } else {
            for &orbit in self.homes.group.orbits() {
                let mut tilted = unsolved.within(orbit).iter();
                let Some(first) = tilted.next() else { continue };
                for second in tilted.flat_map(|cell| self.poses_in(cell)) {
                    self.add_rings(Pose::upright(first), second, orbit, &mut rings);
                }
            }
        }
        let left: Vec<usize> =
            rings.iter().map(|&ring| disorder(&after_cycling(motion, ring))).collect();
        let least = left.iter().min();
        let best = rings.into_iter().zip(&left).filter(|&(_, left)| Some(left) == least);
        best.map(|(ring, _)| ring).collect()
    }

    /// Adds the rings that turns can cycle, of two given poses and a third in one of `cells`.
    fn add_rings(&self, first: Pose, second: Pose, cells: CellSet, rings: &mut Vec<Ring>) {
        let others = cells.iter().filter(|&cell| cell != first.cell() && cell != second.cell());
        let all = others.flat_map(|cell| self.poses_in(cell)).map(|third| [first, second, third]);
        rings.extend(all.filter(|&ring| self.cycles.cost(ring).is_some()));
    }

    fn poses_in(&self, cell: usize) -> impl Iterator<Item = Pose> + use<> {
        (0..self.mechanism.shape.tilts()).map(move |tilt| Pose::new(cell, tilt))
    }

    /// Follows the rings' tiles back through the word, and notes where they are cheap to cycle.
    fn cheap_insertions(&self, word: &[Spin], final_rings: &[Ring]) -> Vec<Insertion> {
        let mut insertions = Vec::new();
        let mut dearest = usize::MAX;
        let mut rewind = Motion::still();
        for place in (0..=word.len()).rev() {
            if let Some(spin) = word.get(place) {
                rewind = rewind.then(self.mechanism.motion(spin.inverse()));
            }
            for &final_ring in final_rings {
                let ring = final_ring.map(|pose| rewind.carry(pose));
                let cost = self.cycles.cost(ring).expect("a ring stays one that can be cycled");
                if cost <= dearest {
                    dearest = dearest.min(cost + SLACK);
                    insertions.push(Insertion { place, ring, final_ring, cost });
                }
            }
        }
        insertions.retain(|insertion| insertion.cost <= dearest);
        insertions
    }

    /// The turns that an insertion adds, once it has merged with its surroundings.
    fn net_cost(&self, word: &[Spin], insertion: &Insertion) -> isize {
        let before = &word[insertion.place.saturating_sub(REACH)..insertion.place];
        let after = &word[insertion.place..word.len().min(insertion.place + REACH)];
        let old = self.mechanism.cost_of(before) + self.mechanism.cost_of(after);
        let new = self.mechanism.cost_of(&self.spliced(before, insertion.ring, after));
        new as isize - old as isize
    }

    fn spliced(&self, before: &[Spin], ring: Ring, after: &[Spin]) -> Word {
        let mut word = before.to_vec();
        self.mechanism.append(&mut word, self.cycles.word(self.mechanism, ring));
        self.mechanism.append(&mut word, after.iter().copied());
        word
    }
}
