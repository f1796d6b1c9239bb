//! The boards that a search has reached, each with the way to it.

use super::mechanism::{Spin, Word};
use super::tiles::{Tile, Tiles};
use crate::model::{Lease, Meter};

const FIRST_CAPACITY: usize = 1 << 7;
/// So few boards need no lease.
const UNLEASED_CAPACITY: usize = 1 << 14;
/// More would fill gigabytes, to get one turn deeper.
const MOST_BOARDS: usize = 1 << 24;
const SLOTS_PER_BOARD: usize = 2;
const NO_BOARD: u32 = u32::MAX;

/// The end of the puzzle from which a search sets out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    Target,
}

impl Side {
    /// The spin that stands for a turn: from the target, turns are taken back.
    #[inline]
    pub fn walks(self, turn: Spin) -> Spin {
        match self {
            Self::Start => turn,
            Self::Target => turn.inverse(),
        }
    }
}

/// How a board was reached.
#[derive(Clone, Copy)]
pub struct Provenance {
    side: Side,
    parent: u32,
    spin: Spin,
}

impl Provenance {
    pub fn root(side: Side) -> Self {
        Self { side, parent: NO_BOARD, spin: Spin::default() }
    }

    #[inline]
    pub fn child(side: Side, parent: usize, spin: Spin) -> Self {
        Self { side, parent: parent as u32, spin }
    }
}

/// A board with its hash.
pub struct Key {
    tiles: Tiles,
    hash: u32,
}

/// An entry of the hash table. The hash saves looking at boards that cannot match.
#[derive(Clone, Copy)]
struct HashSlot {
    hash: u32,
    board: u32,
}

const EMPTY: HashSlot = HashSlot { hash: 0, board: NO_BOARD };

/// Boards are numbered in the order in which they are added.
pub struct Visited {
    cells: usize,
    tiles: Vec<Tile>,
    origins: Vec<Provenance>,
    slots: Vec<HashSlot>,
    memory: Option<Lease>,
}

impl Visited {
    pub fn new(cells: usize) -> Self {
        let slots = vec![EMPTY; FIRST_CAPACITY * SLOTS_PER_BOARD];
        Self { cells, tiles: Vec::new(), origins: Vec::new(), slots, memory: None }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_BOARD
    }

    /// Makes room for more boards, if the meter grants the memory.
    #[inline]
    pub fn lease_room(&mut self, boards: usize, meter: &Meter) -> bool {
        let needed = self.len() + boards;
        if needed <= self.capacity() {
            return true;
        }
        if needed > MOST_BOARDS {
            return false;
        }
        if needed > UNLEASED_CAPACITY {
            let per_board =
                self.cells + size_of::<Provenance>() + SLOTS_PER_BOARD * size_of::<HashSlot>();
            let Some(lease) = meter.lease_whole(needed.next_power_of_two() * per_board) else {
                return false;
            };
            self.memory = Some(lease);
        }
        self.grow(needed.next_power_of_two());
        true
    }

    fn grow(&mut self, capacity: usize) {
        self.tiles.reserve_exact((capacity - self.len()) * self.cells);
        self.origins.reserve_exact(capacity - self.len());
        let old = std::mem::replace(&mut self.slots, vec![EMPTY; capacity * SLOTS_PER_BOARD]);
        for slot in old.into_iter().filter(|slot| slot.board != NO_BOARD) {
            let place = self.place(slot.hash, |_| false);
            self.slots[place] = slot;
        }
    }

    /// The slot of the board that `matches`, or else the empty slot where it belongs.
    #[inline]
    fn place(&self, hash: u32, matches: impl Fn(usize) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot.board == NO_BOARD || (slot.hash == hash && matches(slot.board as usize)) {
                return place;
            }
            place = (place + 1) & mask;
        }
    }

    #[inline]
    pub fn key(&self, tiles: Tiles) -> Key {
        Key { hash: tiles.hash(self.cells) as u32, tiles }
    }

    /// Reads a key's slot into the processor's cache. Several such reads in a row overlap.
    #[inline]
    pub fn warm(&self, key: &Key) {
        std::hint::black_box(self.slots[key.hash as usize & (self.slots.len() - 1)].board);
    }

    #[inline]
    fn place_of(&self, key: &Key) -> usize {
        self.place(key.hash, |board| self.cells_of(board) == key.tiles.first(self.cells))
    }

    #[inline]
    pub fn find(&self, key: &Key) -> Option<usize> {
        let board = self.slots[self.place_of(key)].board;
        (board != NO_BOARD).then_some(board as usize)
    }

    /// The number of a board that is known. One that is not is added, and there must be room.
    #[inline]
    pub fn find_or_add(&mut self, key: &Key, origin: Provenance) -> Option<usize> {
        let place = self.place_of(key);
        if self.slots[place].board != NO_BOARD {
            return Some(self.slots[place].board as usize);
        }
        debug_assert!(self.len() < self.capacity());
        self.slots[place] = HashSlot { hash: key.hash, board: self.len() as u32 };
        self.tiles.extend_from_slice(key.tiles.first(self.cells));
        self.origins.push(origin);
        None
    }

    #[inline]
    fn cells_of(&self, board: usize) -> &[Tile] {
        &self.tiles[board * self.cells..][..self.cells]
    }

    #[inline]
    pub fn board(&self, board: usize) -> Tiles {
        Tiles::new(self.cells_of(board))
    }

    #[inline]
    pub fn side(&self, board: usize) -> Side {
        self.origins[board].side
    }

    /// The spin that led to a board. A root's turns nothing.
    #[inline]
    pub fn last_spin(&self, board: usize) -> Spin {
        self.origins[board].spin
    }

    /// The spins that lead from a board's root to it.
    pub fn way_to(&self, board: usize) -> Word {
        let mut way = Word::new();
        let mut origin = self.origins[board];
        while origin.parent != NO_BOARD {
            way.push(origin.spin);
            origin = self.origins[origin.parent as usize];
        }
        way.reverse();
        way
    }
}
