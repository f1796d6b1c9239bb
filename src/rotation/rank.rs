//! Cantor ranks of boards, a batch at a time, and the renaming of 3×3 queries for their table.

use crate::model::Colour;
pub use crate::search::permutation::Rank;
use crate::search::permutation::{self, factorial};
use crate::simd::Operation::{And, Equal, Greater, Or, Subtract};
use crate::simd::{self, LANES, Lanes, Work};

/// The cells of a query's board.
pub const CELLS: usize = 9;
/// How many such boards there are.
pub const BOARDS: usize = factorial(CELLS);

/// The tiles 0 to 8, row by row.
pub type Tiles = [u8; CELLS];

/// How many boards are ranked side by side.
pub const BATCH: usize = LANES;
/// For each cell, its tile in each board of a batch.
pub type Columns<const AREA: usize = CELLS> = [[u8; BATCH]; AREA];
/// Given to a pair of boards that are not the same nine distinct tiles.
pub const NO_RANK: Rank = Rank::MAX;

/// A rank is put together from two parts that each fit 16 bits, of which a vector holds twice as
/// many as of whole ranks. The low part comes from so many of the last cells.
const LOW_CELLS: usize = 7;

/// The rank of one board.
#[inline]
pub fn rank(tiles: &Tiles) -> Rank {
    permutation::rank(tiles)
}

/// The board that has this rank.
pub fn unrank(rank: Rank) -> Tiles {
    let mut tiles = [0; CELLS];
    permutation::unrank(rank, &mut tiles);
    tiles
}

/// Renames each start tile by its place in the target, if both are the same nine distinct tiles.
pub fn relabel(start: &[Colour; CELLS], target: &[Colour; CELLS]) -> Option<Tiles> {
    // A set of matching places takes no jumps to make, where a search for the first would.
    let place_of = |tile: Colour| {
        let mut places = 1_u32 << CELLS;
        for (place, &wanted) in target.iter().enumerate() {
            places |= u32::from(wanted == tile) << place;
        }
        places.trailing_zeros() as u8
    };
    let tiles = start.map(place_of);
    let places_taken = tiles.iter().fold(0, |places, tile| places | 1 << tile);
    (places_taken == (1 << CELLS) - 1).then_some(tiles)
}

/// The ranks of a batch of boards, given a vector for each cell.
#[inline(always)]
pub fn rank_vectors<L: Lanes, const AREA: usize>(
    cpu: L,
    tiles: &[L::Vector; AREA],
) -> [Rank; BATCH] {
    // A cell's digit is the number of later tiles that are smaller. The last cell's is always 0.
    let mut digits = [[0; BATCH]; AREA];
    for (cell, digit) in digits[..AREA - 1].iter_mut().enumerate() {
        let mut smaller_later = cpu.splat(0);
        for &later in &tiles[cell + 1..] {
            let minus_one_if_smaller = cpu.combine(Greater, tiles[cell], later);
            smaller_later = cpu.combine(Subtract, smaller_later, minus_one_if_smaller);
        }
        *digit = cpu.store(smaller_later);
    }
    // Hiding where the digits came from keeps the compiler from taking the vectors apart.
    let digits = std::hint::black_box(&digits);
    let high_cells = AREA.saturating_sub(LOW_CELLS);
    let mut ranks = [0; BATCH];
    for (board, rank) in ranks.iter_mut().enumerate() {
        let append =
            |part: u16, cell: usize| part * (AREA - cell) as u16 + u16::from(digits[cell][board]);
        let high = (0..high_cells).fold(0, append);
        let low = (high_cells..AREA - 1).fold(0, append);
        *rank = Rank::from(high) * const { factorial(LOW_CELLS) as Rank } + Rank::from(low);
    }
    ranks
}

/// The boards that have a batch of ranks.
#[inline(always)]
pub fn unrank_columns<const AREA: usize>(mut ranks: [Rank; BATCH]) -> Columns<AREA> {
    let mut tiles = [[0; BATCH]; AREA];
    for cell in (0..AREA - 1).rev() {
        let choices = (AREA - cell) as Rank;
        let mut column = [0; BATCH];
        for board in 0..BATCH {
            column[board] = (ranks[board] % choices) as u8;
            ranks[board] /= choices;
        }
        tiles[cell] = column;
        for later in &mut tiles[cell + 1..] {
            for board in 0..BATCH {
                later[board] += u8::from(later[board] >= column[board]);
            }
        }
    }
    tiles
}

/// [`relabel`] and [`rank`] for a batch.
#[inline(always)]
pub fn rank_pairs<L: Lanes>(cpu: L, starts: &Columns, targets: &Columns) -> [Rank; BATCH] {
    let zero = cpu.splat(0);
    // Places count from 1 here, so that 0 is left for a tile that the target lacks.
    let mut places = [zero; CELLS];
    let mut invalid = zero;
    for (cell, place) in places.iter_mut().enumerate() {
        let start = cpu.load(&starts[cell]);
        for (number, target) in (1..).zip(targets) {
            let is_here = cpu.combine(Equal, start, cpu.load(target));
            *place = cpu.combine(Or, *place, cpu.combine(And, is_here, cpu.splat(number)));
        }
        // Nine distinct start tiles that are all in the target leave no room for a repeat there.
        invalid = cpu.combine(Or, invalid, cpu.combine(Equal, *place, zero));
        for earlier in &starts[..cell] {
            invalid = cpu.combine(Or, invalid, cpu.combine(Equal, start, cpu.load(earlier)));
        }
    }
    let mut ranks = rank_vectors(cpu, &places);
    if cpu.bits(invalid) != 0 {
        for (rank, invalid) in ranks.iter_mut().zip(cpu.store(invalid)) {
            if invalid != 0 {
                *rank = NO_RANK;
            }
        }
    }
    ranks
}

/// [`rank_pairs`] of some starts and their targets, as a piece of work.
pub struct RankPairs<'a>(pub &'a Columns, pub &'a Columns);

impl Work for RankPairs<'_> {
    type Output = [Rank; BATCH];

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Self::Output {
        rank_pairs(cpu, self.0, self.1)
    }
}

impl RankPairs<'_> {
    /// Does the work with the best instructions at hand.
    pub fn ranks(self) -> [Rank; BATCH] {
        simd::dispatch(self)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use proptest::prelude::*;

    use super::*;

    /// A board, of which one in four has a tile overwritten.
    fn board() -> impl Strategy<Value = Tiles> {
        (0..BOARDS as Rank, 0..4 * CELLS, 0..10u8).prop_map(|(rank, cell, stray)| {
            let mut tiles = unrank(rank);
            if let Some(tile) = tiles.get_mut(cell) {
                *tile = stray;
            }
            tiles
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn batches_agree_with_single_boards(
            starts in prop::array::uniform32(board()),
            targets in prop::array::uniform32(board()),
        ) {
            let expected: [Rank; BATCH] = from_fn(|lane| {
                let tiles = relabel(&starts[lane].map(Into::into), &targets[lane].map(Into::into));
                tiles.map_or(NO_RANK, |tiles| rank(&tiles))
            });
            let starts = from_fn(|cell| starts.map(|board| board[cell]));
            let targets = from_fn(|cell| targets.map(|board| board[cell]));
            prop_assert_eq!(RankPairs(&starts, &targets).ranks(), expected);
            prop_assert_eq!(RankPairs(&starts, &targets).run(simd::Portable), expected);
        }
    }
}
