//! Cantor (Lehmer) ranks of 3×3 boards.

use crate::model::Colour;
use crate::simd::Operation::{And, Equal, Greater, Or, Subtract};
use crate::simd::{self, LANES, Lanes, Work};

pub const CELLS: usize = 9;
/// 9!
pub const BOARDS: usize = 362_880;

/// A board's place among all boards in dictionary order. The sorted board is 0.
pub type Rank = u32;
/// The tiles 0 to 8, row by row.
pub type Tiles = [u8; CELLS];

/// How many boards are ranked side by side.
pub const BATCH: usize = LANES;
/// For each cell, its tile in each board of a batch.
pub type Columns = [[u8; BATCH]; CELLS];
/// Given to a pair of boards that are not the same nine distinct tiles.
pub const NO_RANK: Rank = Rank::MAX;

pub fn rank(tiles: &Tiles) -> Rank {
    (0..CELLS).fold(0, |rank, cell| {
        let smaller_later = tiles[cell + 1..].iter().filter(|&&later| later < tiles[cell]).count();
        rank * (CELLS - cell) as Rank + smaller_later as Rank
    })
}

pub fn unrank(mut rank: Rank) -> Tiles {
    let mut tiles = [0; CELLS];
    for cell in (0..CELLS).rev() {
        let choices = (CELLS - cell) as Rank;
        let tile = (rank % choices) as u8;
        rank /= choices;
        tiles[cell] = tile;
        tiles[cell + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= tile));
    }
    tiles
}

/// Renames each start tile by its place in the target, if both are the same nine distinct tiles.
pub fn relabel(start: &[Colour; CELLS], target: &[Colour; CELLS]) -> Option<Tiles> {
    let places = start.map(|tile| {
        (0..CELLS)
            .fold(1 << CELLS, |places, place| places | u32::from(target[place] == tile) << place)
    });
    let tiles = places.map(|places| places.trailing_zeros() as u8);
    let seen = tiles.iter().fold(0, |seen, tile| seen | 1 << tile);
    (seen == (1 << CELLS) - 1).then_some(tiles)
}

/// [`rank`] for a batch, given a vector for each cell.
#[inline(always)]
pub fn rank_vectors<L: Lanes>(cpu: L, tiles: &[L::Vector; CELLS]) -> [Rank; BATCH] {
    let mut digits = [[0; BATCH]; CELLS - 1];
    for (cell, digit) in digits.iter_mut().enumerate() {
        let mut smaller_later = cpu.splat(0);
        for &later in &tiles[cell + 1..] {
            smaller_later =
                cpu.combine(Subtract, smaller_later, cpu.combine(Greater, tiles[cell], later));
        }
        *digit = cpu.store(smaller_later);
    }
    // Hiding where the digits came from keeps the compiler from taking the vectors apart.
    let digits = std::hint::black_box(&digits);
    let mut ranks = [0; BATCH];
    for (board, rank) in ranks.iter_mut().enumerate() {
        let digit = |cell: usize| u16::from(digits[cell][board]);
        let low = digit(2) * 720
            + digit(3) * 120
            + digit(4) * 24
            + digit(5) * 6
            + digit(6) * 2
            + digit(7);
        *rank = Rank::from(digit(0) * 8 + digit(1)) * 5040 + Rank::from(low);
    }
    ranks
}

/// [`relabel`] and [`rank`] for a batch.
#[inline(always)]
pub fn rank_pairs<L: Lanes>(cpu: L, starts: &Columns, targets: &Columns) -> [Rank; BATCH] {
    let zero = cpu.splat(0);
    let (mut tiles, mut invalid) = ([zero; CELLS], zero);
    for (cell, tile) in tiles.iter_mut().enumerate() {
        let start = cpu.load(&starts[cell]);
        for (place, target) in (1..).zip(targets) {
            let is_here = cpu.combine(Equal, start, cpu.load(target));
            *tile = cpu.combine(Or, *tile, cpu.combine(And, is_here, cpu.splat(place)));
        }
        // Nine distinct start tiles that are all in the target leave no room for a repeat there.
        invalid = cpu.combine(Or, invalid, cpu.combine(Equal, *tile, zero));
        for earlier in &starts[..cell] {
            invalid = cpu.combine(Or, invalid, cpu.combine(Equal, start, cpu.load(earlier)));
        }
    }
    let mut ranks = rank_vectors(cpu, &tiles);
    if cpu.find(invalid, u8::MAX) < BATCH {
        ranks
            .iter_mut()
            .zip(cpu.store(invalid))
            .filter(|&(_, invalid)| invalid != 0)
            .for_each(|(rank, _)| *rank = NO_RANK);
    }
    ranks
}

/// [`rank_pairs`] as a piece of work, for the best instructions at hand.
pub struct RankPairs<'a>(pub &'a Columns, pub &'a Columns);

impl Work for RankPairs<'_> {
    type Output = [Rank; BATCH];

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Self::Output {
        rank_pairs(cpu, self.0, self.1)
    }
}

impl RankPairs<'_> {
    pub fn ranks(self) -> [Rank; BATCH] {
        simd::dispatch(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ranks_count_the_boards_in_dictionary_order() {
        assert_eq!(unrank(0), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
        for number in 1..BOARDS as Rank {
            assert!(unrank(number - 1) < unrank(number));
            assert_eq!(rank(&unrank(number)), number);
        }
    }

    fn board() -> impl Strategy<Value = Tiles> {
        (0..BOARDS as Rank, 0..4 * CELLS, 0..10u8).prop_map(|(rank, cell, tile)| {
            let mut tiles = unrank(rank);
            tiles.get_mut(cell).into_iter().for_each(|spoiled| *spoiled = tile);
            tiles
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn batches_agree_with_single_boards(pairs in prop::array::uniform32((board(), board()))) {
            let starts = std::array::from_fn(|cell| pairs.map(|pair| pair.0[cell]));
            let targets = std::array::from_fn(|cell| pairs.map(|pair| pair.1[cell]));
            let expected = pairs.map(|(start, target)| {
                relabel(&start.map(Into::into), &target.map(Into::into)).map_or(NO_RANK, |tiles| rank(&tiles))
            });
            prop_assert_eq!(RankPairs(&starts, &targets).ranks(), expected);
            prop_assert_eq!(RankPairs(&starts, &targets).run(simd::Portable), expected);
        }
    }
}
