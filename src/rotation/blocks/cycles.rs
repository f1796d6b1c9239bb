//! A short word for every 3-cycle of a puzzle.
//!
//! A few words are given. Their mirror images, wherever they fit on the board, are the seeds.
//! Any other 3-cycle is a seed between a setup and its undoing, and Dijkstra's search finds the
//! cheapest setups.

use rustc_hash::FxHashMap;

use super::mechanism::{Mechanism, Spin, Word, inverse};
use super::motion::{CellSet, Pose, Ring, undoing};
use crate::model::{Cell, Size};

const UNREACHED: u16 = u16::MAX;
/// An insertion is reckoned to be as cheap as the best of so many 3-cycles, picked at random.
const CHOICE: usize = 4;

pub struct Cycles {
    numbering: Numbering,
    /// By ring: the turns of its word.
    costs: Vec<u16>,
    /// By ring: the first spin of its setup, which leads to a cheaper ring.
    setups: Vec<Spin>,
    /// The words of the rings that have no setup.
    seeds: FxHashMap<usize, Word>,
    usual_cost: usize,
}

/// Rings that wait to be expanded, by their cost.
#[derive(Default)]
struct RingQueue(Vec<Vec<Ring>>);

impl Cycles {
    /// Grows from some 3-cycles, at least one for each orbit.
    pub fn new(mechanism: &Mechanism, words: &[Word]) -> Self {
        let numbering = Numbering::new(mechanism);
        let mut cycles = Self {
            usual_cost: 0,
            costs: vec![UNREACHED; numbering.len()],
            setups: vec![Spin::default(); numbering.len()],
            seeds: FxHashMap::default(),
            numbering,
        };
        let mut queue = RingQueue::default();
        for word in words {
            for image in images(mechanism.shape.blocks(), word) {
                cycles.plant(mechanism, &inverse(&image).collect::<Word>(), &mut queue);
                cycles.plant(mechanism, &image, &mut queue);
            }
        }
        cycles.spread(mechanism, queue);
        cycles.usual_cost = usual_cost(&cycles.costs);
        cycles
    }

    /// Makes seeds of a word and of its shifts: `b c a` is a 3-cycle if `a b c` is.
    fn plant(&mut self, mechanism: &Mechanism, word: &[Spin], queue: &mut RingQueue) {
        let motion = mechanism.motion_of(word);
        let first = Pose::upright(motion.support().iter().next().expect("a 3-cycle moves tiles"));
        let mut ring = [first, motion.carry(first), motion.carry(motion.carry(first))];
        let cost = mechanism.cost_of(word);
        for (shift, &spin) in word.iter().enumerate() {
            if let Some(number) = self.lower(ring, cost, queue) {
                self.seeds.insert(number, [&word[shift..], &word[..shift]].concat());
            }
            ring = ring.map(|pose| mechanism.motion(spin).carry(pose));
        }
    }

    fn spread(&mut self, mechanism: &Mechanism, mut queue: RingQueue) {
        let toll = |spin: Spin| mechanism.cost(spin) + mechanism.cost(spin.inverse());
        let quarter_toll = toll(Spin { block: 0, quarters: 1 });
        let spins: Vec<Spin> =
            mechanism.spins().filter(|&spin| toll(spin) <= quarter_toll).collect();
        let mut cost = 0;
        while cost < queue.0.len() {
            for ring in std::mem::take(&mut queue.0[cost]) {
                if self.cost(ring) != Some(cost) {
                    continue;
                }
                let cells: CellSet = ring.into_iter().map(Pose::cell).collect();
                for &spin in spins.iter().filter(|&&spin| mechanism.support(spin).overlaps(cells)) {
                    let moved = ring.map(|pose| mechanism.motion(spin).carry(pose));
                    if let Some(number) = self.lower(moved, cost + quarter_toll, &mut queue) {
                        self.setups[number] = spin.inverse();
                    }
                }
            }
            cost += 1;
        }
    }

    /// Gives a ring a lower cost and returns its number, unless it is as cheap already.
    #[inline]
    fn lower(&mut self, ring: Ring, cost: usize, queue: &mut RingQueue) -> Option<usize> {
        let number = self.numbering.number(ring);
        if cost >= self.costs[number].into() {
            return None;
        }
        self.costs[number] = cost as u16;
        if queue.0.len() <= cost {
            queue.0.resize(cost + 1, Vec::new());
        }
        queue.0[cost].push(ring);
        Some(number)
    }

    /// The turns that a 3-cycle takes where there is some choice.
    pub fn usual_cost(&self) -> usize {
        self.usual_cost
    }

    /// The turns that it takes to cycle a ring, if turns can.
    #[inline]
    pub fn cost(&self, ring: Ring) -> Option<usize> {
        let cost = self.costs[self.numbering.number(ring)];
        (cost != UNREACHED).then_some(cost.into())
    }

    /// The word that cycles a ring which has a cost.
    pub fn word(&self, mechanism: &Mechanism, mut ring: Ring) -> Word {
        let mut setup = Word::new();
        loop {
            let number = self.numbering.number(ring);
            let spin = self.setups[number];
            if spin == Spin::default() {
                let seed = self.seeds[&number].iter().copied();
                return mechanism.word(setup.iter().copied().chain(seed).chain(inverse(&setup)));
            }
            setup.push(spin);
            ring = ring.map(|pose| mechanism.motion(spin).carry(pose));
        }
    }
}

/// The cost that one ring in [`CHOICE`] does not exceed.
fn usual_cost(costs: &[u16]) -> usize {
    let mut costs: Vec<u16> = costs.iter().copied().filter(|&cost| cost != UNREACHED).collect();
    let place = costs.len() / CHOICE;
    usize::from(*costs.select_nth_unstable(place).1)
}

/// Numbers rings, so that those which stand for one 3-cycle get one number. A ring is read from
/// its highest cell, and tilted as a whole until it is upright there.
struct Numbering {
    tilts: usize,
    /// By cell: the rings whose highest cell is lower. The last entry counts all.
    rings_below: Vec<usize>,
}

impl Numbering {
    fn new(mechanism: &Mechanism) -> Self {
        let tilts = usize::from(mechanism.shape.tilts());
        let mut rings_below = vec![0];
        for cell in 0..mechanism.shape.cells() {
            rings_below.push(rings_below[cell] + (cell * tilts).pow(2));
        }
        Self { tilts, rings_below }
    }

    fn len(&self) -> usize {
        self.rings_below[self.rings_below.len() - 1]
    }

    #[inline]
    fn number(&self, [a, b, c]: Ring) -> usize {
        let [highest, second, third] = match a.max(b).max(c) {
            highest if highest == a => [a, b, c],
            highest if highest == b => [b, c, a],
            _ => [c, a, b],
        };
        let digit = |pose: Pose| {
            pose.cell() * self.tilts + usize::from(pose.tilted(undoing(highest.tilt())).tilt())
        };
        let lower_poses = highest.cell() * self.tilts;
        self.rings_below[highest.cell()] + digit(second) * lower_poses + digit(third)
    }
}

/// A spin, with its block named by its top left cell.
#[derive(Clone, Copy)]
struct PlacedSpin {
    corner: Cell,
    spin: Spin,
}

/// A word in all its reflections and rotations, at every place where it fits on the board.
fn images(blocks: Size, word: &[Spin]) -> Vec<Word> {
    /// Reflecting left to right and in the diagonal, in turn, gives all symmetries of a square.
    const ROUNDS: usize = 4;
    let place = |&spin: &Spin| PlacedSpin { corner: blocks.cell(spin.block.into()), spin };
    let mut figure: Vec<PlacedSpin> = word.iter().map(place).collect();
    let past_last = blocks.rows.max(blocks.cols) as u16 + 1;
    let mut images = Vec::new();
    for _ in 0..ROUNDS {
        reflect(&mut figure, |corner| Cell::new(corner.row, past_last - corner.col));
        images.extend(blocks.cells().filter_map(|top_left| moved_to(blocks, &figure, top_left)));
        reflect(&mut figure, |corner| Cell::new(corner.col, corner.row));
        images.extend(blocks.cells().filter_map(|top_left| moved_to(blocks, &figure, top_left)));
    }
    images
}

/// In a mirror, every block turns the other way.
fn reflect(figure: &mut [PlacedSpin], mirror: impl Fn(Cell) -> Cell) {
    for placed in figure {
        *placed = PlacedSpin { corner: mirror(placed.corner), spin: placed.spin.inverse() };
    }
}

/// The figure with its top row and left column of blocks at `top_left`, if it fits there.
fn moved_to(blocks: Size, figure: &[PlacedSpin], top_left: Cell) -> Option<Word> {
    let top = figure.iter().map(|placed| placed.corner.row).min()?;
    let left = figure.iter().map(|placed| placed.corner.col).min()?;
    let moved = |&PlacedSpin { corner, spin }: &PlacedSpin| {
        let corner = Cell::new(corner.row - top + top_left.row, corner.col - left + top_left.col);
        blocks.contains(corner).then(|| Spin { block: blocks.index(corner) as u8, ..spin })
    };
    figure.iter().map(moved).collect()
}
