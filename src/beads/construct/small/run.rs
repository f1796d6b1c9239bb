//! Running an automaton on one board.

use std::array::from_fn;

use super::SMALL_CELLS;
use super::automaton::{Automaton, EdgeNumber, STEP_BLOCK, SWAPPED, UNKNOWN};
use crate::beads::construct::plain::{Plain, Twins};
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
enum Failure {
    ColourMissing,
    Swapped,
}

impl Automaton {
    /// Writes a solving drag to `path`. False if the boards' colours differ, if any is above 254,
    /// or if parity forbids the grip.
    #[inline]
    pub fn solve(&mut self, board: SmallBoard, plain: &mut Plain, path: &mut Path) -> bool {
        simd::dispatch(Run { automaton: self, board, plain, path })
    }
}

pub(super) struct Run<'a> {
    pub automaton: &'a mut Automaton,
    pub board: SmallBoard<'a>,
    pub plain: &'a mut Plain,
    pub path: &'a mut Path,
}

impl simd::Work for Run<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(mut self, cpu: L) -> bool {
        match self.automaton.vectors() {
            1 => self.solve::<L, 1>(cpu).is_some(),
            _ => self.solve::<L, 2>(cpu).is_some(),
        }
    }
}

impl Run<'_> {
    /// The board takes `N` vectors.
    #[inline(always)]
    fn solve<L: Lanes, const N: usize>(&mut self, cpu: L) -> Option<()> {
        let size = self.automaton.size;
        let start = to_bytes(self.board.start)?;
        let mut target = to_bytes(self.board.target)?;
        let grip = match self.board.grip {
            Some(grip) => grip,
            None => self.usual_grip::<L, N>(cpu, &start, &target)?,
        };
        self.automaton.to_last_cell[grip.to].apply(size, &mut target);

        let mut edges = [0; SMALL_CELLS];
        let edges = &mut edges[..size.area()];
        edges[0] = grip.from as EdgeNumber;
        let mut second_choice = None;
        loop {
            match self.follow::<L, N>(cpu, load(cpu, &start), &target, second_choice, edges) {
                Ok(()) => break,
                Err(Failure::Swapped) if second_choice.is_none() => {
                    let colour_of = |cell: usize| usize::from(target[cell]);
                    let twins = Twins::last(&self.automaton.order, colour_of, &mut [false; 256])?;
                    second_choice = Some(twins.turn);
                }
                Err(_) => return None,
            }
        }
        self.write_path(grip, edges);
        Some(())
    }

    /// The held bead ends as late in the board as it can, and if there is a choice it is the first
    /// that can end in the last cell.
    #[inline(always)]
    fn usual_grip<L: Lanes, const N: usize>(
        &self,
        cpu: L,
        start: &Bytes,
        target: &Bytes,
    ) -> Option<Grip> {
        let size = self.automaton.size;
        if let Some(hold) = self.board.hold {
            let from = size.index(hold);
            let to = lanes_of::<L, N>(cpu, load(cpu, target), start[from]).checked_ilog2()?;
            return Some(Grip { from, to: to as usize });
        }
        let to = size.area() - 1;
        let beads = lanes_of::<L, N>(cpu, load(cpu, start), target[to]);
        (beads != 0).then_some(Grip { from: beads.trailing_zeros() as usize, to })
    }

    /// Given the first of `edges`, which picks up the bead, finds the others. In the turn
    /// `second_choice` it passes over the best bead, to change the parity.
    #[inline(always)]
    fn follow<L: Lanes, const N: usize>(
        &mut self,
        cpu: L,
        mut board: [L::Vector; N],
        target: &Bytes,
        second_choice: Option<usize>,
        edges: &mut [EdgeNumber],
    ) -> Result<(), Failure> {
        let mut edge = edges[0];
        for (turn, taken) in edges[1..].iter_mut().enumerate() {
            let first_edge = self.state_after(edge)?;
            let shuffles = &self.automaton.shuffles[edge as usize * N..][..N];
            let before = board;
            for (vector, shuffle) in board.iter_mut().zip(shuffles) {
                *vector = cpu.shuffle(&before, &shuffle.0);
            }
            let mut beads = lanes_of(cpu, board, target[self.automaton.order[turn]]);
            if second_choice == Some(turn) {
                beads &= beads.wrapping_sub(1);
            }
            if beads == 0 {
                return Err(Failure::ColourMissing);
            }
            edge = first_edge + beads.trailing_zeros();
            *taken = edge;
        }
        self.state_after(edge).map(drop)
    }

    /// The first edge of the state that `edge` leads to.
    #[inline(always)]
    fn state_after(&mut self, edge: EdgeNumber) -> Result<EdgeNumber, Failure> {
        loop {
            match self.automaton.edges[edge as usize].next {
                UNKNOWN => self.automaton.work_out(edge, self.plain),
                SWAPPED => return Err(Failure::Swapped),
                first_edge => return Ok(first_edge),
            }
        }
    }

    #[inline(always)]
    fn write_path(&mut self, grip: Grip, taken: &[EdgeNumber]) {
        let Automaton { edges, steps, to_last_cell, .. } = &*self.automaton;
        let moves = taken.iter().map(|&edge| edges[edge as usize].moves as usize).sum::<usize>();
        let path = &mut *self.path;
        path.first = to_last_cell[grip.from].first;
        path.steps.resize(moves + STEP_BLOCK, Step::default());
        let mut written = 0;
        for &edge in taken {
            let edge = edges[edge as usize];
            // Whole blocks are copied, and the next edge overwrites what was too much.
            let mut copied = 0;
            loop {
                let block = &steps[edge.first_step as usize + copied..][..STEP_BLOCK];
                path.steps[written + copied..][..STEP_BLOCK].copy_from_slice(block);
                copied += STEP_BLOCK;
                if copied >= edge.moves as usize {
                    break;
                }
            }
            written += edge.moves as usize;
        }
        path.steps.truncate(moves);
        path.steps.extend(to_last_cell[grip.to].backwards());
    }
}

#[inline(always)]
fn to_bytes(colours: &[Colour]) -> Option<Bytes> {
    let mut bytes = [0; SMALL_CELLS];
    let mut largest = 0;
    for (byte, &colour) in bytes.iter_mut().zip(colours) {
        *byte = (colour as u8).wrapping_add(1);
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
