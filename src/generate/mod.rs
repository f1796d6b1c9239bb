//! Seeded instances. Only integer arithmetic on a fixed generator is used, so a seed gives the
//! same instances on every platform.

use std::num::NonZeroU32;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::model::{
    Boards, Cell, Colour, Direction, Error, Instance, Neighbours, Puzzle, Rules, Size, Turn,
};
use crate::search::scatter;
use crate::{beads, rotation};

/// What kind of instances to make. Start from [`Recipe::new`] and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Which puzzle.
    pub puzzle: Puzzle,
    /// The boards' rows.
    pub rows: usize,
    /// The boards' columns.
    pub cols: usize,
    /// Cells are drawn uniformly from this many colours. With `None`, all differ.
    pub colours: Option<NonZeroU32>,
    /// The target is this many random moves from the start. With `None`, it is a shuffle.
    pub scramble: Option<u64>,
    /// Where the held bead may move.
    pub neighbours: Neighbours,
    /// Which bead must be picked up.
    pub hold: Option<Cell>,
    /// Which way blocks may turn.
    pub direction: Direction,
    /// Picks the series of instances.
    pub seed: u64,
}

impl Recipe {
    /// Beads are 5×6 in six colours, and rotation is 3×3 with distinct tiles.
    pub fn new(puzzle: Puzzle) -> Self {
        let (rows, cols, colours) = match puzzle {
            Puzzle::Beads => (5, 6, NonZeroU32::new(6)),
            Puzzle::Rotation | Puzzle::Sliding => (3, 3, None),
        };
        let (neighbours, direction) = Default::default();
        Self {
            puzzle,
            rows,
            cols,
            colours,
            scramble: None,
            neighbours,
            hold: None,
            direction,
            seed: 0,
        }
    }

    /// The instance at `index` in the series.
    ///
    /// # Errors
    /// If the size is past the puzzle's limit, or the held cell is off the board.
    pub fn instance(&self, index: u64) -> Result<Instance, Error> {
        let rules = Rules {
            neighbours: self.neighbours,
            hold: self.hold,
            direction: self.direction,
            ..Rules::new(self.puzzle)
        };
        let size = Size::new(self.rows, self.cols);
        rules.check(size).map_err(Error::into_plain)?;
        let mut dice =
            Dice(Xoshiro256PlusPlus::seed_from_u64(scatter(self.seed).wrapping_add(index)));
        let start = match self.colours {
            Some(colours) => {
                (0..size.area()).map(|_| dice.below(colours.get() as usize) as Colour + 1).collect()
            }
            None => dice.shuffled((1..=size.area() as Colour).collect()),
        };
        let mut boards = Boards { size, start, ..Boards::default() };
        boards.target = match (self.scramble, self.puzzle) {
            (None, _) => Ok(dice.shuffled(boards.start.clone())),
            (Some(moves), Puzzle::Beads | Puzzle::Sliding) => dice.dragged(&boards, rules, moves),
            (Some(moves), Puzzle::Rotation) => dice.turned(&boards, rules, moves),
        }
        .map_err(Error::into_plain)?;
        Ok(Instance { rules, boards })
    }
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Uniform to within `limit` parts in 2⁶⁴.
    fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    fn shuffled(&mut self, mut colours: Vec<Colour>) -> Vec<Colour> {
        for last in (1..colours.len()).rev() {
            colours.swap(last, self.below(last + 1));
        }
        colours
    }

    /// One of `choices`, and the one that undoes the last move only if there is no other.
    fn pick<T: Copy + PartialEq>(&mut self, choices: &[T], undo: Option<T>) -> Option<T> {
        while choices.len() > 1 {
            let choice = choices[self.below(choices.len())];
            if Some(choice) != undo {
                return Some(choice);
            }
        }
        choices.first().copied()
    }

    fn dragged(&mut self, boards: &Boards, rules: Rules, moves: u64) -> Result<Vec<Colour>, Error> {
        let size = boards.size;
        let mut replay = beads::Replay::new(boards, rules);
        let mut held = rules.hold.unwrap_or_else(|| size.cell(self.below(size.area())));
        let (mut previous, mut choices) = (None, Vec::new());
        replay.visit(held)?;
        for _ in 0..moves {
            choices.clear();
            choices.extend(
                rules
                    .neighbours
                    .steps()
                    .iter()
                    .map(|&step| held.after(step))
                    .filter(|&cell| size.contains(cell)),
            );
            let Some(next) = self.pick(&choices, previous) else { break };
            (previous, held) = (Some(held), next);
            replay.visit(held)?;
        }
        Ok(replay.board().to_vec())
    }

    fn turned(&mut self, boards: &Boards, rules: Rules, moves: u64) -> Result<Vec<Colour>, Error> {
        let mut replay = rotation::Replay::new(boards, rules);
        let (mut undo, choices) = (None, Turn::all(boards.size, rules.direction));
        for _ in 0..moves {
            let Some(turn) = self.pick(&choices, undo) else { break };
            undo = Some(Turn { clockwise: !turn.clockwise, ..turn });
            replay.turn(turn)?;
        }
        Ok(replay.board().to_vec())
    }
}
