//! Looks up the solutions of 3×3 boards a group at a time. One look-up mostly waits for memory, and
//! those of a group wait together.

use std::sync::{Arc, PoisonError};

use super::Solver;
use super::counts::{columns, is_query};
use crate::model::{Answer, Instance};
use crate::rotation::rank::{BATCH, CELLS, Columns, NO_RANK, RankPairs};
pub use crate::rotation::walks::Walk;
use crate::rotation::walks::Walks;

/// So many boards are solved one by one first. That costs a fair part of making all walks.
const BOARDS_BEFORE_WALKS: usize = 8000;

/// One thread's use of the [`Walks`].
#[derive(Default)]
pub struct LookAhead {
    boards_seen: usize,
    walks: Option<Arc<Walks>>,
}

impl LookAhead {
    /// The walk of each query among up to a [`BATCH`] of instances. `None` leaves all of them to
    /// [`Solver::solve`], which gives the same turns, or tells of a table that cannot be had.
    pub fn look_up<'a>(
        &mut self,
        solver: &mut Solver,
        group: impl Iterator<Item = &'a Instance>,
    ) -> Option<[Option<Walk>; BATCH]> {
        let [starts, targets] = group_columns(group)?;
        self.look_up_queries(solver, &starts, &targets, BATCH)
    }

    /// The same for the first `len` of a batch of queries.
    pub fn look_up_queries(
        &mut self,
        solver: &mut Solver,
        starts: &Columns,
        targets: &Columns,
        len: usize,
    ) -> Option<[Option<Walk>; BATCH]> {
        let mut ranks = RankPairs(starts, targets).ranks();
        ranks[len..].fill(NO_RANK);
        self.boards_seen += ranks.iter().filter(|&&rank| rank != NO_RANK).count();
        if self.boards_seen < BOARDS_BEFORE_WALKS {
            return None;
        }
        let Solver { tables, meter, .. } = solver;
        let table: &[u8] = tables.three_by_three().ok()?;
        if self.walks.is_none() {
            let meter = meter.get_mut().unwrap_or_else(PoisonError::into_inner);
            self.walks = tables.shared("all 3x3 walks", meter, || Some(Walks::new(table)));
        }
        let walks = self.walks.as_deref()?;
        Some(ranks.map(|rank| (rank != NO_RANK).then(|| walks.get(table, rank))))
    }
}

impl Solver {
    /// The answer that a walk stands for.
    #[inline]
    pub(crate) fn answer_from(&mut self, walk: Walk) -> Answer {
        self.methods.take_walk(walk)
    }
}

fn group_columns<'a>(group: impl Iterator<Item = &'a Instance>) -> Option<[Columns; 2]> {
    // An instance that is no query is left as boards of zeros, which have no rank.
    let mut starts = [[0; CELLS]; BATCH];
    let mut targets = [[0; CELLS]; BATCH];
    for ((start, target), instance) in starts.iter_mut().zip(&mut targets).zip(group) {
        if instance.is_plain_rotation() && is_query(&instance.rules, instance.size()) {
            start.copy_from_slice(&instance.boards.start);
            target.copy_from_slice(&instance.boards.target);
        }
    }
    Some([columns(starts.as_flattened())?, columns(targets.as_flattened())?])
}
