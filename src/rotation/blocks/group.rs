//! The group of all motions that turns can make, as a stabiliser chain (Schreier–Sims).
//!
//! Level `k` of the chain is the subgroup that leaves the tiles of cells `0..k` alone. For each
//! pose into which that subgroup can bring the tile of cell `k`, the level keeps one motion that
//! does so. Every member of the group is a product of one such motion from each level.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::motion::{CellSet, MOST_POSES, Motion, Pose};
use super::shape::Shape;
use crate::search::scatter;

/// The chain is begun with so many long products of turns. They nearly always generate the whole
/// group, and a level with few generators has few products to check.
const SCRAMBLES: u64 = 3;
const TURNS_PER_SCRAMBLE: u64 = 1000;

pub struct Group {
    levels: Vec<ChainLevel>,
    /// For each pose, the lowest pose that turns can bring a tile to from there.
    lowest_in_orbit: Vec<Pose>,
    orbits: Vec<CellSet>,
}

struct ChainLevel {
    generators: Vec<Motion>,
    /// One for each pose that the level's tile can reach.
    transversal: Vec<Representative>,
    /// By pose: its place in `transversal`.
    places: [Option<u8>; MOST_POSES],
}

struct Representative {
    there: Motion,
    back: Motion,
}

impl ChainLevel {
    fn trivial(cell: usize) -> Self {
        let mut level =
            Self { generators: Vec::new(), transversal: Vec::new(), places: [None; MOST_POSES] };
        level.add(Pose::upright(cell), Motion::still());
        level
    }

    fn representative(&self, pose: Pose) -> Option<&Representative> {
        self.places[pose.index()].map(|place| &self.transversal[usize::from(place)])
    }

    fn add(&mut self, pose: Pose, there: Motion) {
        self.places[pose.index()] = Some(self.transversal.len() as u8);
        self.transversal.push(Representative { there, back: there.inverse() });
    }
}

impl Group {
    /// The group of a shape, worked out once in a process.
    pub fn of(shape: Shape) -> Arc<Self> {
        type Slot = Arc<OnceLock<Arc<Group>>>;
        static KNOWN: LazyLock<Mutex<FxHashMap<Shape, Slot>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(known.entry(shape).or_default());
        drop(known);
        Arc::clone(slot.get_or_init(|| Arc::new(Self::new(shape))))
    }

    fn new(shape: Shape) -> Self {
        let turns = shape.quarter_turns();
        let lowest_in_orbit = lowest_in_orbits(shape, &turns);
        let mut group = Self {
            levels: (0..shape.cells()).map(ChainLevel::trivial).collect(),
            orbits: cell_orbits(shape, &lowest_in_orbit),
            lowest_in_orbit,
        };
        if !turns.is_empty() {
            for seed in 0..SCRAMBLES {
                group.include(0, scramble(&turns, seed));
            }
        }
        for turn in turns {
            group.include(0, turn);
        }
        group
    }

    /// Makes `generator` a member of the subgroup at level `cell`, and completes the chain below.
    fn include(&mut self, cell: usize, generator: Motion) {
        if self.level_contains(cell, generator) {
            return;
        }
        let level = &mut self.levels[cell];
        level.generators.push(generator);
        let mut products: Vec<Motion> =
            level.transversal.iter().map(|known| known.there.then(&generator)).collect();
        while let Some(product) = products.pop() {
            let level = &mut self.levels[cell];
            let pose = product.destination(cell);
            if let Some(known) = level.representative(pose) {
                // By Schreier's lemma, these detours generate the next level.
                let detour = product.then(&known.back);
                self.include(cell + 1, detour);
            } else {
                level.add(pose, product);
                products.extend(level.generators.iter().map(|generator| product.then(generator)));
            }
        }
    }

    /// Sifts a motion that leaves the cells before `first` alone.
    fn level_contains(&self, first: usize, mut motion: Motion) -> bool {
        for (cell, level) in self.levels.iter().enumerate().skip(first) {
            let pose = motion.destination(cell);
            if pose != Pose::upright(cell) {
                let Some(known) = level.representative(pose) else { return false };
                motion = motion.then(&known.back);
            }
        }
        true
    }

    pub fn contains(&self, motion: &Motion) -> bool {
        self.level_contains(0, *motion)
    }

    /// The least of the motions that are a member of the group followed by `motion`. It names
    /// their coset, and is still if `motion` is a member.
    pub fn least_in_coset(&self, mut motion: Motion) -> Motion {
        for (cell, level) in self.levels.iter().enumerate() {
            let choices = level.transversal.iter().map(|known| &known.there);
            let least = choices.min_by_key(|choice| motion.carry(choice.destination(cell)));
            motion = least.expect("a level holds the still motion").then(&motion);
        }
        motion
    }

    /// The number of members, if that fits.
    pub fn order(&self) -> Option<u128> {
        let mut factors = self.levels.iter().map(|level| level.transversal.len() as u128);
        factors.try_fold(1, u128::checked_mul)
    }

    /// Whether any three tiles of an orbit can be cycled with nothing else moved. It is so in all
    /// but a few small groups.
    pub fn has_three_cycles(&self) -> bool {
        self.orbits.iter().all(|orbit| {
            let mut poses: Vec<Pose> = orbit.iter().map(Pose::upright).collect();
            let first = poses[0];
            poses.retain(|&pose| self.connects(first, pose));
            poses.first_chunk().is_some_and(|&ring| self.contains(&Motion::three_cycle(ring)))
        })
    }

    /// Whether turns can bring a tile from one pose to the other.
    #[inline]
    pub fn connects(&self, from: Pose, to: Pose) -> bool {
        self.lowest_in_orbit[from.index()] == self.lowest_in_orbit[to.index()]
    }

    /// The sets of cells that tiles never leave.
    pub fn orbits(&self) -> &[CellSet] {
        &self.orbits
    }
}

fn scramble(turns: &[Motion], seed: u64) -> Motion {
    let draws = (0..TURNS_PER_SCRAMBLE).map(|step| scatter(seed * TURNS_PER_SCRAMBLE + step));
    let picks = draws.map(|draw| &turns[(draw % turns.len() as u64) as usize]);
    picks.fold(Motion::still(), |motion, turn| motion.then(turn))
}

fn lowest_in_orbits(shape: Shape, turns: &[Motion]) -> Vec<Pose> {
    let mut lowest = vec![None; MOST_POSES];
    for first in shape.poses() {
        let mut pending = vec![first];
        while let Some(pose) = pending.pop() {
            if lowest[pose.index()].is_none() {
                lowest[pose.index()] = Some(first);
                pending.extend(turns.iter().map(|turn| turn.carry(pose)));
            }
        }
    }
    // Poses that the shape does not have are never asked about.
    lowest.into_iter().map(|pose| pose.unwrap_or(Pose::upright(0))).collect()
}

fn cell_orbits(shape: Shape, lowest_in_orbit: &[Pose]) -> Vec<CellSet> {
    let lowest_cell = |cell| lowest_in_orbit[Pose::upright(cell).index()].cell();
    let orbit = |first| (0..shape.cells()).filter(|&cell| lowest_cell(cell) == first).collect();
    (0..shape.cells()).filter(|&cell| lowest_cell(cell) == cell).map(orbit).collect()
}
