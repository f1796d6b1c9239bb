//! The moves of a puzzle, and words of them.

use super::motion::{CellSet, FULL_TURN, Motion, undoing};
use super::shape::Shape;
use super::tiles::Tiles;
use crate::model::{Direction, Quarters, Turn};

/// One block, turned clockwise by one, two or three quarters. The rules decide how many turns
/// that takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spin {
    pub block: u8,
    pub quarters: Quarters,
}

impl Spin {
    #[inline]
    pub fn inverse(self) -> Self {
        Self { quarters: undoing(self.quarters), ..self }
    }
}

/// Spins, to be made in order.
pub type Word = Vec<Spin>;

/// The spins that undo `word`.
pub fn inverse(word: &[Spin]) -> impl Iterator<Item = Spin> {
    word.iter().rev().map(|spin| spin.inverse())
}

/// A shape with the direction in which its blocks may turn.
pub struct Mechanism {
    pub shape: Shape,
    pub direction: Direction,
    blocks: Vec<TurningBlock>,
    /// The spins that are one turn each.
    legal_turns: Vec<Spin>,
}

struct TurningBlock {
    cells: CellSet,
    /// By quarters.
    motions: [Motion; FULL_TURN as usize],
}

impl Mechanism {
    pub fn new(shape: Shape, direction: Direction) -> Self {
        let block = |quarter: Motion| {
            let half = quarter.then(&quarter);
            let motions = [Motion::still(), quarter, half, quarter.inverse()];
            TurningBlock { cells: quarter.support(), motions }
        };
        let blocks = shape.quarter_turns().into_iter().map(block).collect();
        let mut mechanism = Self { shape, direction, blocks, legal_turns: Vec::new() };
        mechanism.legal_turns =
            mechanism.spins().filter(|&spin| mechanism.cost(spin) == 1).collect();
        mechanism
    }

    /// Every spin of every block.
    pub fn spins(&self) -> impl Iterator<Item = Spin> {
        let of_block = |block| (1..FULL_TURN).map(move |quarters| Spin { block, quarters });
        (0..self.blocks.len() as u8).flat_map(of_block)
    }

    /// The spins that are one turn each.
    #[inline]
    pub fn legal_turns(&self) -> &[Spin] {
        &self.legal_turns
    }

    #[inline]
    pub fn motion(&self, spin: Spin) -> &Motion {
        &self.blocks[usize::from(spin.block)].motions[usize::from(spin.quarters)]
    }

    pub fn motion_of(&self, word: &[Spin]) -> Motion {
        word.iter().fold(Motion::still(), |motion, &spin| motion.then(self.motion(spin)))
    }

    /// The cells whose tiles a spin moves or tilts.
    #[inline]
    pub fn support(&self, spin: Spin) -> CellSet {
        self.blocks[usize::from(spin.block)].cells
    }

    /// The board after a spin.
    #[inline]
    pub fn after(&self, tiles: &Tiles, spin: Spin) -> Tiles {
        let motion = self.motion(spin);
        let mut after = *tiles;
        for cell in self.support(spin).iter() {
            let destination = motion.destination(cell);
            after[destination.cell()] = tiles[cell].tilted(destination.tilt());
        }
        after
    }

    pub fn after_all(&self, tiles: &Tiles, word: &[Spin]) -> Tiles {
        word.iter().fold(*tiles, |tiles, &spin| self.after(&tiles, spin))
    }

    #[inline]
    fn is_made_clockwise(&self, spin: Spin) -> bool {
        match self.direction {
            Direction::Both => spin.quarters <= FULL_TURN / 2,
            Direction::Clockwise => true,
            Direction::Anticlockwise => false,
        }
    }

    /// The turns that a spin takes.
    #[inline]
    pub fn cost(&self, spin: Spin) -> usize {
        let way = if self.is_made_clockwise(spin) { spin } else { spin.inverse() };
        way.quarters.into()
    }

    /// The turns that a word takes.
    #[inline]
    pub fn cost_of(&self, word: &[Spin]) -> usize {
        word.iter().map(|&spin| self.cost(spin)).sum()
    }

    /// Spells a word out.
    pub fn turns(&self, word: &[Spin]) -> impl Iterator<Item = Turn> {
        word.iter().flat_map(|&spin| {
            let cell = self.shape.blocks().cell(spin.block.into());
            let turn = Turn { cell, clockwise: self.is_made_clockwise(spin) };
            std::iter::repeat_n(turn, self.cost(spin))
        })
    }

    /// Adds spins to a word. Each merges with an earlier spin of its block, if only blocks that
    /// it does not touch lie between.
    #[inline]
    pub fn append(&self, word: &mut Word, spins: impl IntoIterator<Item = Spin>) {
        for spin in spins {
            let cells = self.support(spin);
            let touching = word.iter().rposition(|&earlier| self.support(earlier).overlaps(cells));
            let Some(place) = touching.filter(|&place| word[place].block == spin.block) else {
                word.push(spin);
                continue;
            };
            word[place].quarters = (word[place].quarters + spin.quarters) % FULL_TURN;
            if word[place].quarters == 0 {
                word.remove(place);
            }
        }
    }

    /// The spins as a word, merged where they can be.
    pub fn word(&self, spins: impl IntoIterator<Item = Spin>) -> Word {
        let mut word = Word::new();
        self.append(&mut word, spins);
        word
    }
}
