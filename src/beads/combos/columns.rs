//! A lower bound on the moves before a colour can make a combo of each of its triples.
//!
//! Beads fall, but never change column. So when the drag ends, each triple must already stand in one
//! column, or in three side by side. A move takes one bead besides the held one at most one column
//! further. So the columns that those beads have to go, added over all colours, are a lower bound.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bitboard::{self, Bit, CellSet, bits};
use super::problem::TRIPLE;
use crate::model::Size;

/// A colour with more beads is taken to need no moves. It seldom does, and its table would be large.
const MOST_BEADS: u32 = 10;

/// How many beads of one colour each column has, in a byte for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Histogram(u64);

impl Histogram {
    pub fn of(cells: CellSet) -> Self {
        bits(cells).fold(Self::default(), |histogram, bit| histogram.plus(column_of(bit)))
    }

    /// The histogram after a bead has gone from one cell to another.
    #[inline]
    pub fn after_move(self, from: Bit, to: Bit) -> Self {
        self.minus(column_of(from)).plus(column_of(to))
    }

    #[inline]
    fn plus(self, column: usize) -> Self {
        Self(self.0 + (1 << (u8::BITS as usize * column)))
    }

    #[inline]
    fn minus(self, column: usize) -> Self {
        Self(self.0 - (1 << (u8::BITS as usize * column)))
    }

    fn count(self, column: usize) -> usize {
        self.0.to_le_bytes()[column].into()
    }

    fn fits(self, size: Size) -> bool {
        (0..size.cols).all(|column| self.count(column) <= size.rows)
    }
}

#[inline]
fn column_of(bit: Bit) -> usize {
    bitboard::column(bit).into()
}

/// For every histogram of one colour, the columns that its beads have to go: a pattern database.
#[derive(Default)]
pub struct ColumnDistances(FxHashMap<Histogram, u32>);

impl ColumnDistances {
    /// For a colour of so many `beads`. If one of them `is_held`, it is left out of the histograms,
    /// and may end in any column.
    pub fn new(size: Size, beads: u32, is_held: bool) -> Self {
        if beads > MOST_BEADS {
            return Self::default();
        }
        let mut frontier: Vec<Histogram> = goals(size, beads, is_held).into_iter().collect();
        let mut distances: FxHashMap<_, _> = frontier.iter().map(|&goal| (goal, 0)).collect();
        let mut distance = 0;
        while !frontier.is_empty() {
            distance += 1;
            for histogram in std::mem::take(&mut frontier) {
                for next in one_column_further(histogram, size) {
                    distances.entry(next).or_insert_with(|| {
                        frontier.push(next);
                        distance
                    });
                }
            }
        }
        Self(distances)
    }

    #[inline]
    pub fn get(&self, histogram: Histogram) -> u32 {
        self.0.get(&histogram).copied().unwrap_or(0)
    }
}

/// The histograms in which every triple stands in one column, or in three side by side.
fn goals(size: Size, beads: u32, is_held: bool) -> FxHashSet<Histogram> {
    let columns = 0..size.cols;
    let upright = columns.clone().map(|column| vec![column; TRIPLE as usize]);
    let level = (2..size.cols).map(|last| vec![last - 2, last - 1, last]);
    let triples: Vec<Vec<usize>> = upright.chain(level).collect();
    let singles: Vec<Vec<usize>> = columns.clone().map(|column| vec![column]).collect();

    let mut goals = FxHashSet::from_iter([Histogram::default()]);
    for _ in 0..beads / TRIPLE {
        goals = with_any_of(&triples, &goals);
    }
    for _ in 0..beads % TRIPLE {
        goals = with_any_of(&singles, &goals);
    }
    goals.retain(|goal| goal.fits(size));
    if !is_held {
        return goals;
    }
    let without_one = |goal: Histogram| {
        let occupied = columns.clone().filter(move |&column| goal.count(column) > 0);
        occupied.map(move |column| goal.minus(column))
    };
    goals.into_iter().flat_map(without_one).collect()
}

/// Each of `histograms` with each of `groups` added. A group is the columns of its beads.
fn with_any_of(groups: &[Vec<usize>], histograms: &FxHashSet<Histogram>) -> FxHashSet<Histogram> {
    let mut larger = FxHashSet::default();
    for &histogram in histograms {
        for group in groups {
            larger.insert(group.iter().fold(histogram, |sum, &column| sum.plus(column)));
        }
    }
    larger
}

/// The histograms in which one bead has gone to the next column.
fn one_column_further(histogram: Histogram, size: Size) -> impl Iterator<Item = Histogram> {
    (1..size.cols)
        .flat_map(|right| [(right - 1, right), (right, right - 1)])
        .filter(move |&(from, to)| histogram.count(from) > 0 && histogram.count(to) < size.rows)
        .map(move |(from, to)| histogram.minus(from).plus(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance(counts: [u8; 8], beads: u32, is_held: bool) -> u32 {
        let table = ColumnDistances::new(Size::new(5, 8), beads, is_held);
        table.get(Histogram(u64::from_le_bytes(counts)))
    }

    #[test]
    fn a_triple_goes_to_the_nearer_of_its_two_shapes() {
        assert_eq!(distance([0, 3, 0, 0, 0, 0, 0, 0], 3, false), 0);
        assert_eq!(distance([0, 0, 0, 0, 0, 1, 1, 1], 3, false), 0);
        assert_eq!(distance([2, 1, 0, 0, 0, 0, 0, 0], 3, false), 1);
        assert_eq!(distance([1, 0, 0, 1, 0, 0, 0, 1], 3, false), 5);
    }

    #[test]
    fn spare_beads_and_the_held_bead_need_no_moves() {
        assert_eq!(distance([3, 0, 0, 1, 0, 0, 0, 1], 5, false), 0);
        assert_eq!(distance([1, 0, 1, 0, 0, 0, 0, 0], 3, true), 0);
        assert_eq!(distance([1, 0, 0, 0, 0, 0, 0, 1], 3, true), 5);
    }
}
