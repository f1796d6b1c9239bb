//! Fills a distance table by one breadth-first search from the sorted board, a batch of boards at a
//! time.

use bitvec::prelude::*;

use super::{EntryLayout, UNREACHABLE};
use crate::rotation::problem::Variant;
use crate::rotation::rank::{BATCH, rank_vectors, unrank_columns};
use crate::search::permutation::{Rank, factorial};
use crate::simd::{self, Lanes, Work};

/// A *draft* of an entry has the distance in its high bits and the code in these low ones. So of
/// all the drafts that a board is offered, the least is the right one.
const CODE_BITS: u32 = u8::BITS - EntryLayout::USUAL.distance_bits;

/// The memory that a build takes besides its table: the frontier as bits, and as ranks. No frontier
/// has half of all boards.
pub fn scratch_bytes(entries: usize) -> usize {
    entries / 8 + entries / 2 * size_of::<Rank>()
}

/// The table of a standard variant. After each distance, `may_go_on` is told how many boards are
/// done. `None` if it says no.
pub fn entries(variant: Variant, may_go_on: &dyn Fn(usize) -> bool) -> Option<Vec<u8>> {
    match variant.size.area() {
        4 => simd::dispatch(DistanceBuild::<4> { variant, may_go_on }),
        6 => simd::dispatch(DistanceBuild::<6> { variant, may_go_on }),
        8 => simd::dispatch(DistanceBuild::<8> { variant, may_go_on }),
        9 => simd::dispatch(DistanceBuild::<9> { variant, may_go_on }),
        10 => simd::dispatch(DistanceBuild::<10> { variant, may_go_on }),
        _ => unreachable!("no other board has both a block and a table"),
    }
}

struct DistanceBuild<'a, const AREA: usize> {
    variant: Variant,
    may_go_on: &'a dyn Fn(usize) -> bool,
}

impl<const AREA: usize> Work for DistanceBuild<'_, AREA> {
    type Output = Option<Vec<u8>>;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Self::Output {
        let turns = self.variant.turns();
        let mut drafts = vec![UNREACHABLE; factorial(AREA)];
        drafts[0] = 0;
        let mut frontier = vec![0];
        let mut done = 0;
        let mut distance = 0;
        while !frontier.is_empty() {
            done += frontier.len();
            if !(self.may_go_on)(done) {
                return None;
            }
            distance += 1;
            assert!(distance < UNREACHABLE >> CODE_BITS, "a distance fits its entry");
            for batch in frontier.chunks(BATCH) {
                let boards = load_boards::<L, AREA>(cpu, batch);
                for (code, turn) in (0..).zip(&turns) {
                    let mut before = boards;
                    turn.inverse().apply(self.variant.size, &mut before);
                    offer(&mut drafts, &rank_vectors(cpu, &before), distance << CODE_BITS | code);
                }
            }
            frontier.clear();
            frontier.extend(boards_at(&drafts, distance).iter_ones().map(|rank| rank as Rank));
        }
        Some(finish(drafts, EntryLayout::of(self.variant)))
    }
}

/// A vector for each cell. A short batch is filled up with copies, which do no harm.
#[inline(always)]
fn load_boards<L: Lanes, const AREA: usize>(cpu: L, batch: &[Rank]) -> [L::Vector; AREA] {
    let mut ranks = [batch[0]; BATCH];
    ranks[..batch.len()].copy_from_slice(batch);
    let mut boards = [cpu.splat(0); AREA];
    for (vector, column) in boards.iter_mut().zip(&unrank_columns::<AREA>(ranks)) {
        *vector = cpu.load(column);
    }
    boards
}

#[inline(always)]
fn offer(drafts: &mut [u8], ranks: &[Rank; BATCH], draft: u8) {
    // A few loads come before their stores, so that no load has to wait for a store's address.
    for group in ranks.as_chunks::<4>().0 {
        let known = group.map(|rank| drafts[rank as usize]);
        for (&rank, known) in group.iter().zip(known) {
            drafts[rank as usize] = known.min(draft);
        }
    }
}

/// A bit for each board, set if it is at this distance. Whole words are made with no jumps.
#[inline(always)]
fn boards_at(drafts: &[u8], distance: u8) -> BitVec<u32> {
    let bits_of = |drafts: &[u8]| {
        let is_there = drafts.iter().map(|draft| u32::from(draft >> CODE_BITS == distance));
        is_there.enumerate().fold(0, |word, (bit, is_there)| word | is_there << bit)
    };
    let (whole_words, rest) = drafts.as_chunks::<{ u32::BITS as usize }>();
    let mut words = vec![bits_of(rest); whole_words.len() + 1];
    for (word, drafts) in words.iter_mut().zip(whole_words) {
        *word = bits_of(drafts);
    }
    BitVec::from_vec(words)
}

#[inline(always)]
fn finish(mut drafts: Vec<u8>, layout: EntryLayout) -> Vec<u8> {
    for draft in &mut drafts {
        let entry = layout.entry(*draft >> CODE_BITS, *draft % (1 << CODE_BITS));
        *draft = if *draft == UNREACHABLE { UNREACHABLE } else { entry };
    }
    drafts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::table;

    #[test]
    fn vectors_and_plain_loops_build_the_same_table() {
        let plain = DistanceBuild::<9> { variant: table::VARIANT, may_go_on: &|_| true }
            .run(simd::Portable);
        assert!(plain == Some(table::build()));
    }
}
