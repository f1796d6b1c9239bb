//! Boards, in a byte a cell.

use std::ops::{Index, IndexMut};

use super::motion::{FULL_TURN, MOST_CELLS};
use crate::model::{Boards, Colour, Quarters};
use crate::search::scatter;

/// A tile's kind and tilt. Tiles of one colour are of one kind, and the kinds are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u8);

impl Tile {
    #[inline]
    pub fn new(kind: usize, tilt: Quarters) -> Self {
        debug_assert!(kind < MOST_CELLS && tilt < FULL_TURN);
        Self(kind as u8 * FULL_TURN + tilt)
    }

    #[inline]
    pub fn kind(self) -> usize {
        usize::from(self.0 / FULL_TURN)
    }

    #[inline]
    pub fn tilt(self) -> Quarters {
        self.0 % FULL_TURN
    }

    #[inline]
    pub fn tilted(self, quarters: Quarters) -> Self {
        Self::new(self.kind(), (self.tilt() + quarters) % FULL_TURN)
    }
}

/// The tile in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles([Tile; MOST_CELLS]);

impl Tiles {
    /// A board from its cells, of which there may be fewer than it has room for.
    #[inline]
    pub fn new(cells: &[Tile]) -> Self {
        let mut tiles = [Tile(0); MOST_CELLS];
        tiles[..cells.len()].copy_from_slice(cells);
        Self(tiles)
    }

    #[inline]
    pub fn first(&self, cells: usize) -> &[Tile] {
        &self.0[..cells]
    }

    /// The number of cells in which two boards differ.
    #[inline]
    pub fn differences(&self, other: &Self) -> u8 {
        self.0.iter().zip(&other.0).map(|(one, other)| u8::from(one != other)).sum()
    }

    /// The same on every machine, since beams break ties by it.
    #[inline]
    pub fn hash(&self, cells: usize) -> u64 {
        let bytes = self.0.map(|tile| tile.0);
        let (words, _) = bytes.as_chunks::<{ size_of::<u64>() }>();
        let words = &words[..cells.div_ceil(size_of::<u64>())];
        words.iter().fold(0, |hash, &word| scatter(hash ^ u64::from_le_bytes(word)))
    }
}

impl Index<usize> for Tiles {
    type Output = Tile;

    #[inline]
    fn index(&self, cell: usize) -> &Tile {
        &self.0[cell]
    }
}

impl IndexMut<usize> for Tiles {
    #[inline]
    fn index_mut(&mut self, cell: usize) -> &mut Tile {
        &mut self.0[cell]
    }
}

/// An instance's boards.
pub struct StartAndTarget {
    pub start: Tiles,
    pub target: Tiles,
}

impl StartAndTarget {
    /// Kinds are numbered in the order in which the target shows them, so all targets with
    /// distinct tiles are the same. Both boards must hold the same colours.
    pub fn of(boards: &Boards) -> Self {
        let mut colours: Vec<Colour> = Vec::new();
        for colour in &boards.target {
            if !colours.contains(colour) {
                colours.push(*colour);
            }
        }
        let kind = |colour| {
            colours.iter().position(|&known| known == colour).expect("the target has every colour")
        };
        let mut ends = Self { start: Tiles::new(&[]), target: Tiles::new(&[]) };
        for cell in 0..boards.size.area() {
            let tilt = boards.orientation.get(cell).copied().unwrap_or(0);
            ends.start[cell] = Tile::new(kind(boards.start[cell]), tilt);
            ends.target[cell] = Tile::new(kind(boards.target[cell]), 0);
        }
        ends
    }
}
