//! What it would take to gather the beads of one colour into triples, if nothing were in the way.
//!
//! A triple ends *level* or *upright*. Columns cost more than rows, since falling can make up for a
//! row. And a far bead costs more than its distance says, since the held bead has to come round for
//! each step that it pushes another. Costs are in the points of the [`score`](super::score).

use std::cell::Cell;

use super::bitboard::{Bit, CellSet, bits, column, height};
use super::problem::TRIPLE;
use crate::model::Size;

/// By the columns that its beads have to go, the cost of a level triple.
const LEVEL: [i16; 8] = [0, 11, 35, 58, 78, 96, 112, 128];
/// What it costs besides for each row between its highest bead and its lowest.
const LEVEL_PER_ROW: i16 = 8;
/// By the columns that its beads have to go, the cost of an upright triple.
const UPRIGHT: [i16; 8] = [4, 14, 23, 42, 64, 86, 108, 130];
/// By the columns between them, the cost of two beads that the held one is to join.
const PAIR: [i16; 8] = [17, 15, 18, 30, 47, 64, 81, 98];
/// What a pair or an upright triple costs besides for each row that its beads have to go.
const PER_ROW: i16 = 4;

/// A bead's partners are sought among so many of the beads that follow it, column by column.
const PARTNERS: usize = 5;
/// Among more beads than this, the next two are near enough.
const CROWD: u32 = 9;
/// Two fifths of a board are plenty, and so are more than this on any.
const ALWAYS_PLENTY: u32 = 16;

const ENTRIES_PER_STATE: usize = 64;
const FEWEST_ENTRIES: usize = 1 << 12;
/// A megabyte: a larger cache would not stay near the processor.
const MOST_ENTRIES: usize = 1 << 16;

/// Beads of one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beads {
    pub cells: CellSet,
    /// Whether the held bead is one more of them. It can be put down anywhere, so it has no cell.
    pub with_held: bool,
}

/// The cheapest way to make all the triples that some beads have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gathering {
    pub cost: i16,
    pub triples: u8,
    /// A bit for each column that has a bead of those triples.
    pub columns: u8,
}

/// Works gatherings out, and remembers them: a move changes the cells of only one colour, so nearly
/// all have been seen before.
pub struct Gatherings {
    /// More beads than this have partners wherever they lie, and cost nothing to gather.
    plenty: u32,
    /// A newcomer overwrites. The blank entry is true: no beads have no triples.
    cache: Vec<Cell<CacheEntry>>,
}

/// The fields of [`Beads`] are spelled out, so that an entry takes 16 bytes.
#[derive(Clone, Copy, Default)]
struct CacheEntry {
    cells: CellSet,
    with_held: bool,
    gathering: Gathering,
}

impl Gatherings {
    /// With a cache that suits a beam of this width.
    pub fn new(size: Size, width: usize) -> Self {
        let entries = width
            .saturating_mul(ENTRIES_PER_STATE)
            .clamp(FEWEST_ENTRIES, MOST_ENTRIES)
            .next_power_of_two();
        let plenty = ALWAYS_PLENTY.min(size.area() as u32 * 2 / 5).max(CROWD);
        Self { plenty, cache: vec![Cell::default(); entries] }
    }

    #[inline(always)]
    pub fn of(&self, beads: Beads) -> Gathering {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash =
            (beads.cells.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - MOST_ENTRIES.ilog2())) as usize;
        let slot = &self.cache[(hash ^ usize::from(beads.with_held)) & (self.cache.len() - 1)];
        let entry = slot.get();
        if entry.cells == beads.cells && entry.with_held == beads.with_held {
            return entry.gathering;
        }
        let gathering = self.work_out(beads);
        slot.set(CacheEntry { cells: beads.cells, with_held: beads.with_held, gathering });
        gathering
    }

    /// The leftmost bead is spare, or waits with one other for the held bead, or joins two others.
    #[inline(never)]
    fn work_out(&self, beads: Beads) -> Gathering {
        let count = beads.cells.count_ones() + u32::from(beads.with_held);
        if count < TRIPLE {
            return Gathering::default();
        }
        if count > self.plenty {
            let columns = bits(beads.cells).fold(0, |columns, bit| columns | 1 << column(bit));
            return Gathering { cost: 0, triples: (count / TRIPLE) as u8, columns };
        }
        let first = beads.cells.trailing_zeros() as Bit;
        let others = beads.without(first);
        let mut best = Gathering { cost: i16::MAX, ..Gathering::default() };
        if !count.is_multiple_of(TRIPLE) {
            best = self.of(others);
        }
        let reach = if count > CROWD { 2 } else { PARTNERS };
        for (passed, second) in bits(others.cells).take(reach).enumerate() {
            let rest = others.without(second);
            if beads.with_held {
                let rest = Beads { with_held: false, ..rest };
                self.keep_cheaper(&mut best, Gathering::pair([first, second]), rest);
            }
            for third in bits(rest.cells >> second << second).take(reach - passed - 1) {
                let triple = Gathering::triple([first, second, third]);
                self.keep_cheaper(&mut best, triple, rest.without(third));
            }
        }
        best
    }

    /// Makes `best` one `triple` and the gathering of the `rest`, if that is cheaper.
    #[inline(always)]
    fn keep_cheaper(&self, best: &mut Gathering, mut triple: Gathering, rest: Beads) {
        if rest.has_triple() && triple.cost < best.cost {
            triple = triple.and(self.of(rest));
        }
        *best = std::cmp::min_by_key(*best, triple, |gathering| gathering.cost);
    }
}

impl Beads {
    #[inline]
    fn without(self, bit: Bit) -> Self {
        Self { cells: self.cells ^ 1 << bit, ..self }
    }

    #[inline]
    fn has_triple(self) -> bool {
        let but_one = |cells: CellSet| cells & cells.wrapping_sub(1);
        let beyond_pair = if self.with_held { self.cells } else { but_one(self.cells) };
        but_one(beyond_pair) != 0
    }
}

impl Gathering {
    /// Of three beads, given from left to right.
    #[inline]
    fn triple(beads: [Bit; 3]) -> Self {
        let [left, middle, right] = beads.map(column);
        let [one, two, three] = beads.map(height);
        let low = one.min(two).min(three);
        let high = one.max(two).max(three);
        let between = one + two + three - low - high;
        let level = LEVEL[usize::from(steps_to_line_up([left, middle, right]))]
            + LEVEL_PER_ROW * i16::from(high - low);
        let upright = UPRIGHT[usize::from(right - left)]
            + PER_ROW * i16::from(steps_to_line_up([low, between, high]));
        Self { cost: level.min(upright), triples: 1, columns: 1 << left | 1 << middle | 1 << right }
    }

    /// Of two beads, given from left to right, and the held one.
    #[inline]
    fn pair(beads: [Bit; 2]) -> Self {
        let [left, right] = beads.map(column);
        let [one, other] = beads.map(height);
        let cost = PAIR[usize::from(right - left)] + PER_ROW * i16::from(one.abs_diff(other));
        Self { cost, triples: 1, columns: 1 << left | 1 << right }
    }

    /// This gathering and one of other beads together.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            triples: self.triples + other.triples,
            columns: self.columns | other.columns,
        }
    }
}

/// The steps that make three rising coordinates consecutive.
#[inline]
fn steps_to_line_up([first, second, third]: [u8; 3]) -> u8 {
    (second - first).abs_diff(1) + (third - second).abs_diff(1)
}
