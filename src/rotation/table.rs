//! The 3×3 table: the distance table that answers queries. Users may keep their
//! own copy, so it has a file format of its own, and a proof.

use super::distances::{self, EntryLayout};
use super::problem::Variant;
use super::rank::{self, BOARDS, Rank, Tiles};
use crate::model::{Boards, Cell, Direction, Error, Size, Turn};
use crate::store::sealed::{Seal, Spec};

/// The size of a query's board.
pub const SIZE: Size = Size::new(3, 3);
pub(super) const VARIANT: Variant = Variant { size: SIZE, direction: Direction::Both };
pub(super) const LAYOUT: EntryLayout = EntryLayout { distance_bits: 4 };
const CHECKSUM: u32 = 0x507b3dfe;

/// What the table's file must be.
pub fn spec() -> Spec {
    Spec { name: "rotation-3x3.bin".into(), len: BOARDS, seal: Seal::Known(CHECKSUM) }
}

/// The table's bytes.
pub fn build() -> Vec<u8> {
    distances::build_unwatched(VARIANT)
}

/// The start's tiles as the table names them, if it covers these boards.
pub(crate) fn tiles(boards: &Boards, direction: Direction) -> Option<Tiles> {
    if (Variant { size: boards.size, direction }) != VARIANT {
        return None;
    }
    rank::relabel(boards.start.first_chunk()?, boards.target.first_chunk()?)
}

/// The fewest turns that sort the board of this rank.
#[inline]
pub fn distance(table: &[u8], rank: Rank) -> u8 {
    LAYOUT.distance(table[rank as usize])
}

/// Every turn, by its code.
pub(super) const TURNS: [Turn; 8] = {
    const fn turn(row: u16, col: u16, clockwise: bool) -> Turn {
        Turn { cell: Cell::new(row, col), clockwise }
    }
    [
        turn(1, 1, true),
        turn(1, 1, false),
        turn(1, 2, true),
        turn(1, 2, false),
        turn(2, 1, true),
        turn(2, 1, false),
        turn(2, 2, true),
        turn(2, 2, false),
    ]
};

/// Appends a shortest list of turns that sorts `tiles`, with a look-up for each.
pub(super) fn walk(table: &[u8], mut tiles: Tiles, turns: &mut Vec<Turn>) {
    for _ in 0..distance(table, rank::rank(&tiles)) {
        let turn = TURNS[LAYOUT.code(table[rank::rank(&tiles) as usize])];
        turn.apply(SIZE, &mut tiles);
        turns.push(turn);
    }
}

/// Proves every entry against its neighbours, one board at a time. If the sorted board has
/// distance 0 and every other is one more than its nearest neighbour, all distances are exact.
pub(crate) fn check(table: &[u8]) -> Result<(), Error> {
    for (number, &entry) in (0..BOARDS as Rank).zip(table) {
        let tiles = rank::unrank(number);
        let by_way_of = |code: usize| {
            let mut turned = tiles;
            TURNS[code].apply(SIZE, &mut turned);
            (distance(table, rank::rank(&turned)) + 1, code)
        };
        let best_way = (0..TURNS.len()).map(by_way_of).min().filter(|_| number > 0);
        let (distance, code) = best_way.unwrap_or((0, 0));
        if LAYOUT.distance(entry) != distance || LAYOUT.code(entry) != code {
            return Err(Error::Table(format!(
                "entry {number} is {entry:#04x}, but its neighbours call for distance {distance} and move {code}"
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_table_is_proven_and_has_the_known_checksum() {
        let table = build();
        assert_eq!(check(&table), Ok(()));
        assert_eq!(crc32fast::hash(&table), CHECKSUM);
        assert_eq!(VARIANT.turns(), TURNS);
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
