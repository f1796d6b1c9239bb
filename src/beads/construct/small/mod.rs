//! The plain construction from memory, for batches of small boards.
//!
//! On one shape, a haul depends only on the cell being settled, the held bead's cell and the hauled
//! bead's cell. So an [`Automaton`] works each out once, and keeps it as its steps and a shuffle of
//! the board. The board is one or two vectors, with a *lane* for each unsettled bead. The shuffle
//! also sorts the beads by nearness to the next cell, so the bead to fetch is the first of its
//! colour, and settling a cell is one comparison and one shuffle.
//!
//! The drag is the same, move for move, as the plain construction's. So it shows in no answer
//! whether or since when an automaton is in use.

mod automaton;
mod run;

use rustc_hash::FxHashMap;

use self::automaton::Automaton;
pub use self::run::SmallBoard;
use crate::model::{Neighbours, Size};
use crate::simd::LANES;

/// The most cells of a small board.
pub const SMALL_CELLS: usize = 2 * LANES;

/// When the automata together have grown past this, they are all dropped.
const MOST_BYTES: usize = 16 << 20;
/// Their memory is added up once in this many boards.
const BOARDS_PER_CHECK: usize = 256;

/// The automata of the shapes met so far.
#[derive(Default)]
pub struct SmallBoards {
    /// By size, and by whether there are 8 neighbours.
    shapes: FxHashMap<(Size, bool), Demand>,
    boards: usize,
}

/// How many boards of one shape have come, and the automaton once they are enough.
#[derive(Default)]
struct Demand {
    boards: usize,
    automaton: Option<Automaton>,
}

impl SmallBoards {
    /// Counts one more board of this shape, and gives its automaton if that is worth having.
    #[inline]
    pub fn automaton(&mut self, size: Size, neighbours: Neighbours) -> Option<&mut Automaton> {
        if size.is_line() || size.area() > SMALL_CELLS {
            return None;
        }
        self.boards += 1;
        if self.boards.is_multiple_of(BOARDS_PER_CHECK) && self.bytes() > MOST_BYTES {
            self.shapes.clear();
        }
        let demand = self.shapes.entry((size, neighbours == Neighbours::Eight)).or_default();
        demand.boards += 1;
        // Filling it in takes about as long as this many boards do without it.
        let is_worth_having = demand.boards > size.area().pow(2) / 2;
        is_worth_having
            .then(|| demand.automaton.get_or_insert_with(|| Automaton::new(size, neighbours)))
    }

    fn bytes(&self) -> usize {
        self.shapes.values().flat_map(|demand| &demand.automaton).map(Automaton::bytes).sum()
    }
}

#[cfg(test)]
mod tests;
