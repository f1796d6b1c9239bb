//! The 3×3 table: for every board, its distance from the sorted one and a turn towards it.
//!
//! A byte per Cantor rank: the distance in the low four bits, and in the high four the lowest
//! move code that shortens it. A code is twice the block's number, plus one for anticlockwise.

use bitvec::prelude::*;

use super::Turn;
use super::rank::{BATCH, BOARDS, CELLS, Columns, Rank, Tiles, rank, rank_vectors, unrank};
use crate::model::{Cell, Size};
use crate::simd::{self, Lanes, Work};
use crate::store::sealed::{Seal, Spec};

pub const SIZE: Size = Size::new(3, 3);
const CODES: u8 = 8;
const CHECKSUM: u32 = 0x507b3dfe;
const UNREACHED: u8 = u8::MAX;

pub fn spec() -> Spec {
    Spec { name: "rotation-3x3.bin".into(), len: BOARDS, seal: Seal::Known(CHECKSUM) }
}

fn turn(code: u8) -> Turn {
    let block = u16::from(code / 2);
    Turn { cell: Cell::new(block / 2 + 1, block % 2 + 1), clockwise: code.is_multiple_of(2) }
}

#[inline]
pub fn distance(table: &[u8], rank: Rank) -> u8 {
    table[rank as usize] & 0xf
}

/// Appends a shortest list of turns that sorts `tiles`.
pub fn solve(table: &[u8], mut tiles: Tiles, turns: &mut Vec<Turn>) {
    for _ in 0..distance(table, rank(&tiles)) {
        let turn = turn(table[rank(&tiles) as usize] >> 4);
        turn.apply(SIZE, &mut tiles);
        turns.push(turn);
    }
}

/// Fills the table by one breadth-first search from the sorted board.
pub fn build() -> Vec<u8> {
    simd::dispatch(Build)
}

struct Build;

impl Work for Build {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Vec<u8> {
        // Distance high and code low while building, so that the least byte offered is the entry.
        let mut table = vec![UNREACHED; BOARDS];
        table[0] = 0;
        let mut frontier = bitvec![u64, Lsb0; 0; BOARDS];
        frontier.set(0, true);
        let mut depth = 0;
        while frontier.any() {
            depth += 1;
            let ranks: Vec<Rank> = frontier.iter_ones().map(|rank| rank as Rank).collect();
            for batch in ranks.chunks(BATCH) {
                let mut ranks = [batch[0]; BATCH];
                ranks[..batch.len()].copy_from_slice(batch);
                let mut boards = [cpu.splat(0); CELLS];
                for (board, column) in boards.iter_mut().zip(&unrank_columns(ranks)) {
                    *board = cpu.load(column);
                }
                for code in 0..CODES {
                    let mut before = boards;
                    turn(code).inverse().apply(SIZE, &mut before);
                    // Loads before stores. A board that comes twice gets the same entry twice.
                    let ranks = rank_vectors(cpu, &before);
                    for group in ranks.as_chunks::<4>().0 {
                        for (rank, entry) in group.map(|rank| (rank as usize, table[rank as usize]))
                        {
                            table[rank] = entry.min(depth << 4 | code);
                        }
                    }
                }
            }
            for (word, entries) in
                frontier.as_raw_mut_slice().iter_mut().zip(table.as_chunks::<64>().0)
            {
                *word = (0..64)
                    .fold(0, |word, bit| word | u64::from(entries[bit] >> 4 == depth) << bit);
            }
        }
        table.iter_mut().for_each(|entry| *entry = entry.rotate_left(4));
        table
    }
}

/// [`unrank`] for a batch.
#[inline(always)]
fn unrank_columns(mut ranks: [Rank; BATCH]) -> Columns {
    let mut tiles = [[0; BATCH]; CELLS];
    for cell in (0..CELLS - 1).rev() {
        let choices = (CELLS - cell) as Rank;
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

/// Proves every entry against its neighbours, one board at a time. If the sorted board has
/// distance 0 and every other is one more than its nearest neighbour, all distances are exact.
pub fn check(table: &[u8]) -> Result<(), crate::Error> {
    for (number, &entry) in (0..BOARDS as Rank).zip(table) {
        let tiles = unrank(number);
        let neighbour = |code| {
            let mut turned = tiles;
            turn(code).apply(SIZE, &mut turned);
            (distance(table, rank(&turned)) + 1, code)
        };
        let expected =
            if number == 0 { (0, 0) } else { (0..CODES).map(neighbour).min().unwrap_or_default() };
        if (entry & 0xf, entry >> 4) != expected {
            let (distance, code) = expected;
            return Err(crate::Error::Table(format!(
                "entry {number} is {entry:#04x}, but its neighbours call for distance {distance} and move {code}"
            )));
        }
    }
    Ok(())
}

/// How many boards lie at each distance.
pub fn histogram(table: &[u8]) -> Vec<usize> {
    let mut counts = vec![0; 16];
    table.iter().for_each(|entry| counts[usize::from(entry & 0xf)] += 1);
    counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_table_is_proven_and_has_the_known_histogram_and_checksum() {
        let table = build();
        assert_eq!(check(&table), Ok(()));
        assert_eq!(
            histogram(&table),
            [1, 8, 52, 328, 1996, 11336, 51582, 130042, 125929, 39706, 1880, 20]
        );
        assert_eq!(crc32fast::hash(&table), CHECKSUM);
        assert!(table == Build.run(simd::Portable));
    }

    #[test]
    fn the_proof_rejects_a_wrong_distance_and_a_wrong_move() {
        for flipped_bit in [0x01, 0x10] {
            let mut table = build();
            table[1234] ^= flipped_bit;
            assert!(check(&table).is_err());
        }
    }
}
