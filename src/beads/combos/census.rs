//! The most combos that any arrangement of a board's beads makes, where there are few enough to try.
//!
//! This is what proves a count the best when it falls short of the triples: a colour that fills most
//! of a board, say, cannot be kept apart from itself.

use super::bitboard::{Bit, Bitboard, INERT, Kind};
use super::problem::Problem;
use crate::model::{Meter, OutOfTime};

/// How many arrangements [`most_combos`] tries at most, or `u64::MAX` if they are past counting.
pub fn arrangements(problem: &Problem) -> u64 {
    let mut arrangements = 1.0;
    let mut placed = 0;
    // How many kinds in a row have had this count.
    let mut twins = 0;
    for (kind, &count) in problem.counts.iter().enumerate() {
        for bead in 1..=count {
            placed += 1;
            arrangements *= f64::from(placed) / f64::from(bead);
        }
        twins = if has_earlier_twin(problem, kind) { twins + 1 } else { 1 };
        arrangements /= f64::from(twins);
    }
    arrangements.round() as u64
}

pub fn most_combos<const PLANES: usize>(
    problem: &Problem,
    meter: &Meter,
) -> Result<u32, OutOfTime> {
    let mut census = Census {
        problem,
        meter,
        triples: problem.triples(),
        unplaced: problem.counts.clone(),
        most: 0,
    };
    let cells: Vec<Bit> = problem.cells().collect();
    census.fill(Bitboard::<PLANES>::EMPTY, &cells)?;
    Ok(census.most)
}

/// Whether the kind before this one has as many beads, so that the two can trade names.
fn has_earlier_twin(problem: &Problem, kind: usize) -> bool {
    kind > usize::from(INERT) + 1 && problem.counts[kind - 1] == problem.counts[kind]
}

struct Census<'a> {
    problem: &'a Problem,
    meter: &'a Meter,
    triples: u32,
    /// By kind.
    unplaced: Vec<u32>,
    most: u32,
}

impl Census<'_> {
    /// Puts the unplaced beads into the empty `cells` of `board` in every way.
    fn fill<const PLANES: usize>(
        &mut self,
        board: Bitboard<PLANES>,
        cells: &[Bit],
    ) -> Result<(), OutOfTime> {
        let Some((&cell, rest)) = cells.split_first() else {
            self.most = self.most.max(board.cascade().combos);
            return self.meter.spend(1);
        };
        for kind in 0..self.unplaced.len() {
            if self.may_place(kind) && self.most < self.triples {
                self.unplaced[kind] -= 1;
                self.fill(board.toggled(cell, kind as Kind), rest)?;
                self.unplaced[kind] += 1;
            }
        }
        Ok(())
    }

    /// Of two twins, the earlier is always placed first.
    fn may_place(&self, kind: usize) -> bool {
        let is_untouched = |kind: usize| self.unplaced[kind] == self.problem.counts[kind];
        self.unplaced[kind] > 0 && !(has_earlier_twin(self.problem, kind) && is_untouched(kind - 1))
    }
}
