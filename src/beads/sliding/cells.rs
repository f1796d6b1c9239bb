//! Sets of cells on a board of at most 16.

use crate::model::{Size, Step};
use crate::search::pattern::ones;

pub const MOST_CELLS: usize = 16;

/// A bit for each cell index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet(pub u16);

impl CellSet {
    #[inline(always)]
    pub fn len(self) -> usize {
        // Not every processor can count bits in one step, and two look-ups beat the long way.
        static BITS_SET: [u8; 256] = {
            let mut counts = [0; 256];
            let mut byte = 0;
            while byte < counts.len() {
                counts[byte] = byte.count_ones() as u8;
                byte += 1;
            }
            counts
        };
        let [low, high] = self.0.to_le_bytes();
        usize::from(BITS_SET[usize::from(low)]) + usize::from(BITS_SET[usize::from(high)])
    }

    pub fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    /// In rising order.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        ones(self.0.into())
    }

    /// The set with `cell` added if it was missing, or else taken out.
    #[inline]
    pub fn toggled(self, cell: usize) -> Self {
        Self(self.0 ^ 1 << cell)
    }

    /// How many of the set's cells come before `cell`.
    #[inline(always)]
    pub fn count_before(self, cell: usize) -> usize {
        Self(self.0 & ((1 << cell) - 1)).len()
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | 1 << cell))
    }
}

/// Which cells of a board share a side.
pub struct Adjacency(Vec<CellSet>);

impl Adjacency {
    pub fn new(size: Size) -> Self {
        let around = size.cells().map(|cell| {
            let neighbours = Step::STRAIGHT.into_iter().map(|step| cell.after(step));
            neighbours.filter(|&next| size.contains(next)).map(|next| size.index(next)).collect()
        });
        Self(around.collect())
    }

    pub fn around(&self, cell: usize) -> CellSet {
        self.0[cell]
    }

    /// The cells that the blank can reach from `cell` without entering `walls`.
    pub fn region(&self, cell: usize, walls: CellSet) -> CellSet {
        let mut region = 1 << cell;
        let mut rim = CellSet(region);
        while rim != CellSet::default() {
            let around = rim.cells().fold(0, |bits, cell| bits | self.around(cell).0);
            rim = CellSet(around & !walls.0 & !region);
            region |= rim.0;
        }
        CellSet(region)
    }
}
