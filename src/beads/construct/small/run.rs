//! Running an automaton on one board.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::SMALL_CELLS;
use super::automaton::{Automaton, EDGE_STEPS, EdgeNumber, SWAPPED, Shuffle, Transition, UNKNOWN};
use crate::beads::construct::plain::{Plain, last_choice};
use crate::beads::solvability::Grip;
use crate::model::{Cell, Colour, Path, Step};
use crate::simd::{self, LANES, Lanes};

/// A board for an automaton.
#[derive(Clone, Copy)]
pub struct SmallBoard<'a> {
    pub start: &'a [Colour],
    pub target: &'a [Colour],
    pub hold: Option<Cell>,
    /// Without one, it takes the grip that serves unless parity forbids it.
    pub grip: Option<Grip>,
}

/// A board with a byte for each cell. Colours count from 1 here, since unused lanes hold 0.
type Bytes = [u8; SMALL_CELLS];

/// Why a run did not reach the target.
enum Halt {
    ColourMissing,
    Swapped,
    Unknown(EdgeNumber),
}

impl Automaton {
    /// Writes a solving drag to `path`. False if the boards' colours differ, if any is above 254,
    /// or if parity forbids the grip.
    #[inline]
    pub fn solve(&mut self, board: SmallBoard, plain: &mut Plain, path: &mut Path) -> bool {
        simd::dispatch(Solving { automaton: self, board, plain, path })
    }
}

/// One board on its way through an automaton.
pub(super) struct Solving<'a> {
    pub automaton: &'a mut Automaton,
    pub board: SmallBoard<'a>,
    pub plain: &'a mut Plain,
    pub path: &'a mut Path,
}

impl simd::Work for Solving<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(mut self, cpu: L) -> bool {
        match self.automaton.vectors() {
            1 => self.solve::<L, 1>(cpu).is_some(),
            _ => self.solve::<L, 2>(cpu).is_some(),
        }
    }
}

impl Solving<'_> {
    /// The board takes `N` vectors.
    #[inline(always)]
    fn solve<L: Lanes, const N: usize>(&mut self, cpu: L) -> Option<()> {
        let start = load::<L, N>(cpu, &to_bytes(self.board.start)?);
        let target = load::<L, N>(cpu, &to_bytes(self.board.target)?);
        let grip = match self.board.grip {
            Some(grip) => grip,
            None => self.usual_grip(cpu, start, target)?,
        };
        let wanted = shuffled(cpu, target, &self.automaton.endings[grip.to].wanted);
        let wanted = wanted.map(|vector| cpu.store(vector));
        let wanted = &wanted.as_flattened()[..self.board.start.len() - 1];

        let mut second_choice = None;
        let moves = loop {
            let pick_up = grip.from as EdgeNumber;
            match self.automaton.follow(cpu, start, pick_up, wanted, second_choice) {
                Ok(moves) => break moves,
                Err(Halt::Unknown(edge)) => self.automaton.work_out(edge, self.plain),
                Err(Halt::Swapped) if second_choice.is_none() => {
                    let [stage, _] = last_choice(wanted, &mut [false; 1 << u8::BITS])?;
                    second_choice = Some(stage);
                }
                Err(Halt::Swapped | Halt::ColourMissing) => return None,
            }
        };
        let Automaton { endings, drag, .. } = &*self.automaton;
        self.path.first = endings[grip.from].cell;
        self.path.steps.clear();
        self.path.steps.extend_from_slice(&drag[..moves]);
        self.path.steps.extend_from_slice(&endings[grip.to].steps);
        Some(())
    }

    /// The held bead ends as late in the board as it can, and if there is a choice it is the first
    /// that can end in the last cell.
    #[inline(always)]
    fn usual_grip<L: Lanes, const N: usize>(
        &self,
        cpu: L,
        start: [L::Vector; N],
        target: [L::Vector; N],
    ) -> Option<Grip> {
        if let Some(hold) = self.board.hold {
            let from = self.automaton.size.index(hold);
            let to = lanes_of(cpu, target, to_byte(self.board.start[from])).checked_ilog2()?;
            return Some(Grip { from, to: to as usize });
        }
        let to = self.board.target.len() - 1;
        let beads = lanes_of(cpu, start, to_byte(self.board.target[to]));
        (beads != 0).then_some(Grip { from: beads.trailing_zeros() as usize, to })
    }
}

impl Automaton {
    /// Takes `edge`, and from there fetches a bead of each `wanted` colour in order. In the stage
    /// `second_choice` it passes over the best bead, to change the parity. Leaves the steps in
    /// `drag`, and returns how many they are.
    #[inline(always)]
    fn follow<L: Lanes, const N: usize>(
        &mut self,
        cpu: L,
        mut board: [L::Vector; N],
        mut edge: EdgeNumber,
        wanted: &[u8],
        second_choice: Option<usize>,
    ) -> Result<usize, Halt> {
        let edges = &self.edges[..];
        let shuffles = &self.shuffles.as_chunks::<N>().0[..edges.len()];
        let drag = &mut self.drag[..];
        let second_choice = second_choice.unwrap_or(usize::MAX);
        let mut length: u32 = 0;
        for stage in 0.. {
            let Transition { next, moves, ref steps } = edges[edge as usize];
            if next <= SWAPPED {
                let is_unknown = next == UNKNOWN;
                return Err(if is_unknown { Halt::Unknown(edge) } else { Halt::Swapped });
            }
            // Copying too much takes no branch on the length, and the next edge overwrites it.
            drag[length as usize..length as usize + EDGE_STEPS].copy_from_slice(steps);
            if usize::from(moves) > EDGE_STEPS {
                copy_long_haul(&self.long_hauls, edge, &mut drag[length as usize..]);
            }
            length += u32::from(moves);

            let Some(&colour) = wanted.get(stage) else { break };
            board = shuffled(cpu, board, &shuffles[edge as usize]);
            let mut beads = lanes_of(cpu, board, colour);
            if stage == second_choice {
                beads = without_first(beads);
            }
            if beads == 0 {
                return Err(Halt::ColourMissing);
            }
            edge = next + beads.trailing_zeros();
        }
        Ok(length as usize)
    }
}

#[cold]
#[inline(never)]
fn copy_long_haul(
    long_hauls: &FxHashMap<EdgeNumber, Vec<Step>>,
    edge: EdgeNumber,
    to: &mut [Step],
) {
    let steps = &long_hauls[&edge];
    to[..steps.len()].copy_from_slice(steps);
}

/// Kept out of line, since each stage waits for the one before and must not do more than it has to.
#[cold]
#[inline(never)]
fn without_first(lanes: u64) -> u64 {
    lanes & lanes.wrapping_sub(1)
}

#[inline(always)]
fn shuffled<L: Lanes, const N: usize>(
    cpu: L,
    board: [L::Vector; N],
    shuffles: &[Shuffle],
) -> [L::Vector; N] {
    let mut result = board;
    for (vector, shuffle) in result.iter_mut().zip(shuffles) {
        *vector = cpu.shuffle(&board, &shuffle.0);
    }
    result
}

#[inline(always)]
fn to_byte(colour: Colour) -> u8 {
    (colour as u8).wrapping_add(1)
}

#[inline(always)]
fn to_bytes(colours: &[Colour]) -> Option<Bytes> {
    let mut bytes = [0; SMALL_CELLS];
    let mut largest = 0;
    for (byte, &colour) in bytes.iter_mut().zip(colours) {
        *byte = to_byte(colour);
        largest = largest.max(colour);
    }
    (largest < u8::MAX.into()).then_some(bytes)
}

#[inline(always)]
fn load<L: Lanes, const N: usize>(cpu: L, bytes: &Bytes) -> [L::Vector; N] {
    let (vectors, _) = bytes.as_chunks::<LANES>();
    from_fn(|index| cpu.load(&vectors[index]))
}

/// A bit for each lane that holds `colour`.
#[inline(always)]
fn lanes_of<L: Lanes, const N: usize>(cpu: L, board: [L::Vector; N], colour: u8) -> u64 {
    let mut lanes = 0;
    for (index, vector) in board.into_iter().enumerate() {
        lanes |= u64::from(cpu.matches(vector, colour)) << (index * LANES);
    }
    lanes
}
