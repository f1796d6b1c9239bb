//! A breadth-first search over all drags on a small board of distinct tiles.

use rustc_hash::FxHashMap;

use crate::model::{Cell, Meter, Neighbours, OutOfTime, Size};

const BITS_PER_TILE: usize = 4;

/// A permutation of up to 16 cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Arrangement(u64);

impl Arrangement {
    fn sorted(cells: usize) -> Self {
        Self((0..cells).map(|cell| placed(cell, cell)).sum())
    }

    pub fn tile(self, cell: usize) -> usize {
        (self.0 >> (BITS_PER_TILE * cell)) as usize % (1 << BITS_PER_TILE)
    }

    fn swapped(self, one: usize, other: usize) -> Self {
        let difference = self.tile(one) ^ self.tile(other);
        Self(self.0 ^ placed(difference, one) ^ placed(difference, other))
    }

    pub fn inverse(self, cells: usize) -> Self {
        Self((0..cells).map(|cell| placed(cell, self.tile(cell))).sum())
    }
}

fn placed(tile: usize, cell: usize) -> u64 {
    (tile as u64) << (BITS_PER_TILE * cell)
}

/// A board in the middle of a drag.
#[derive(Clone, Copy)]
struct State {
    arrangement: Arrangement,
    held: usize,
}

/// The drags from the sorted arrangement, one more move at a time.
pub struct Drags {
    /// For each cell, those that the held bead may move to.
    neighbours: Vec<Vec<usize>>,
    /// For each arrangement that was reached, a bit for each cell where the held bead has been.
    reached: FxHashMap<Arrangement, u16>,
    /// The states that the last move was the first to reach.
    frontier: Vec<State>,
    newest: Vec<Arrangement>,
}

impl Drags {
    pub fn new(size: Size, neighbours: Neighbours, hold: Option<Cell>) -> Self {
        let around = |cell: Cell| {
            let cells = neighbours.steps().iter().map(|&step| cell.after(step));
            cells.filter(|&next| size.contains(next)).map(|next| size.index(next)).collect()
        };
        let arrangement = Arrangement::sorted(size.area());
        let holds = size.cells().filter(|&cell| hold.is_none_or(|hold| hold == cell));
        let frontier: Vec<State> =
            holds.map(|cell| State { arrangement, held: size.index(cell) }).collect();
        let held_cells = frontier.iter().map(|state| 1 << state.held).sum();
        Self {
            neighbours: size.cells().map(around).collect(),
            reached: FxHashMap::from_iter([(arrangement, held_cells)]),
            frontier,
            newest: vec![arrangement],
        }
    }

    /// The arrangements that the last move was the first to reach.
    pub fn newest(&self) -> &[Arrangement] {
        &self.newest
    }

    /// Whether the last move reached no new state, so that no later one will.
    pub fn is_exhausted(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Makes one more move.
    pub fn advance(&mut self, meter: &Meter) -> Result<(), OutOfTime> {
        self.newest.clear();
        for state in std::mem::take(&mut self.frontier) {
            meter.spend(1)?;
            for &held in &self.neighbours[state.held] {
                let arrangement = state.arrangement.swapped(state.held, held);
                let held_cells = self.reached.entry(arrangement).or_default();
                if *held_cells == 0 {
                    self.newest.push(arrangement);
                }
                if *held_cells & 1 << held == 0 {
                    *held_cells |= 1 << held;
                    self.frontier.push(State { arrangement, held });
                }
            }
        }
        Ok(())
    }
}
