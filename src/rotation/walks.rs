//! The whole solution of every 3×3 board, for runs that ask for many.
//!
//! The [table](super::table) holds only a board's first turn, so each step of a walk through it must
//! wait for the one before. Here all walks are made once, in memory, and each is then one look-up.

use std::array::from_fn;

use super::rank::{BATCH, BOARDS, CELLS, Rank, rank_vectors, unrank_columns};
use super::table::{self, LAYOUT, TURNS};
use crate::model::Turn;
use crate::simd::Operation::{And, Equal, Or};
use crate::simd::{self, Lanes, Work};

/// No board needs more turns.
const MOST_TURNS: u8 = 11;
const CODE_BITS: u32 = TURNS.len().ilog2();

/// The solution of one board.
#[derive(Clone, Copy)]
pub struct Walk {
    entry: u8,
    later_codes: u32,
}

impl Walk {
    /// Replaces `turns` with those that [`table::walk`] gives.
    #[inline]
    pub fn write(self, turns: &mut Vec<Turn>) {
        // All steps are taken, so that the loop has no end for the processor to guess wrongly.
        let codes = self.codes();
        let turn = |step| TURNS[(codes >> (CODE_BITS * step)) as usize % TURNS.len()];
        turns.clear();
        turns.extend((0..u32::from(MOST_TURNS)).map(turn));
        turns.truncate(LAYOUT.distance(self.entry).into());
    }

    /// The codes of all turns, from the lowest bits up.
    #[inline]
    fn codes(self) -> u64 {
        u64::from(self.later_codes) << CODE_BITS | LAYOUT.code(self.entry) as u64
    }
}

pub struct Walks {
    /// By rank: the codes of all turns but the first, from the lowest bits up.
    later_codes: Vec<u32>,
}

impl Walks {
    pub fn new(table: &[u8]) -> Self {
        let successors = simd::dispatch(Successors { table });
        let mut walks = Self { later_codes: vec![0; BOARDS] };
        for distance in 2..=MOST_TURNS {
            for (rank, &entry) in table.iter().enumerate() {
                if LAYOUT.distance(entry) == distance {
                    walks.later_codes[rank] = walks.get(table, successors[rank]).codes() as u32;
                }
            }
        }
        walks
    }

    #[inline]
    pub fn get(&self, table: &[u8], start: Rank) -> Walk {
        Walk { entry: table[start as usize], later_codes: self.later_codes[start as usize] }
    }
}

/// Works out, for each board, the rank that it has after its first turn.
struct Successors<'a> {
    table: &'a [u8],
}

impl Work for Successors<'_> {
    type Output = Vec<Rank>;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Self::Output {
        const { assert!(BOARDS.is_multiple_of(BATCH)) };
        let mut successors = Vec::with_capacity(BOARDS);
        for entries in self.table.as_chunks::<BATCH>().0 {
            let ranks = from_fn(|lane| (successors.len() + lane) as Rank);
            let codes = cpu.load(&entries.map(|entry| LAYOUT.code(entry) as u8));
            let columns = unrank_columns::<CELLS>(ranks);
            // Every turn is made on all boards, and each board keeps the result of its own.
            let mut kept = [cpu.splat(0); CELLS];
            for (code, turn) in (0..).zip(TURNS) {
                let mut turned = columns;
                turn.apply(table::SIZE, &mut turned);
                let is_own = cpu.combine(Equal, codes, cpu.splat(code));
                for (kept, column) in kept.iter_mut().zip(&turned) {
                    *kept = cpu.combine(Or, *kept, cpu.combine(And, is_own, cpu.load(column)));
                }
            }
            successors.extend(rank_vectors(cpu, &kept));
        }
        successors
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::rank::unrank;

    #[test]
    fn every_walk_is_the_one_through_the_table() {
        let table = table::build();
        let walks = Walks::new(&table);
        for start in 0..BOARDS as Rank {
            let mut looked_up = Vec::new();
            let mut walked = Vec::new();
            walks.get(&table, start).write(&mut looked_up);
            table::walk(&table, unrank(start), &mut walked);
            assert_eq!(looked_up, walked);
        }
        let successors = || Successors { table: &table };
        assert!(simd::dispatch(successors()) == successors().run(simd::Portable));
    }
}
