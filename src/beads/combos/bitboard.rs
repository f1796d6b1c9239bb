//! A board of up to 8×8 in a few machine words, and its cascade.
//!
//! Each column is one byte, with its lowest bit at the bottom. So a shift by 1 looks up or down, and
//! a shift by 8 looks sideways:
//!
//! ```text
//! 2 10 18 …
//! 1  9 17 …
//! 0  8 16 …
//! ```
//!
//! A *plane* holds one binary digit of every cell's kind, so all colours are compared at once.

/// A set of cells, a bit for each.
pub type CellSet = u64;
/// A cell, as the number of its bit.
pub type Bit = u8;
/// What the search knows of a bead: the number of its colour, from 1, or [`INERT`].
pub type Kind = u8;

/// The kind of an empty cell, and of a bead whose colour has too few to match.
pub const INERT: Kind = 0;
/// What a step to the right adds to a cell's bit.
pub const COLUMN: u8 = 8;

pub const LEFT_COLUMN: CellSet = 0xff;
pub const BOTTOM_ROW: CellSet = 0x0101_0101_0101_0101;
const BELOW_TOP_ROW: CellSet = 0x7f7f_7f7f_7f7f_7f7f;

/// A board whose kinds have `PLANES` binary digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<const PLANES: usize>([CellSet; PLANES]);

/// How a cascade ends.
pub struct Cascade<const PLANES: usize> {
    pub combos: u32,
    /// The beads that never matched, where they come to rest.
    pub leftovers: Bitboard<PLANES>,
}

/// Pairs of beads of one colour that share a side. Each is named by its lower or left cell.
#[derive(Clone, Copy)]
pub struct Links {
    pub up: CellSet,
    pub right: CellSet,
}

impl<const PLANES: usize> Bitboard<PLANES> {
    pub const EMPTY: Self = Self([0; PLANES]);

    /// Puts a bead into an empty cell, or takes it out again.
    #[inline]
    #[must_use]
    pub fn toggled(self, bit: Bit, kind: Kind) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] ^ CellSet::from(kind >> digit & 1) << bit))
    }

    #[inline]
    pub fn kind(&self, bit: Bit) -> Kind {
        (0..PLANES).map(|digit| ((self.0[digit] >> bit & 1) as Kind) << digit).sum()
    }

    /// The cells that hold `kind`.
    #[inline]
    pub fn cells_of(&self, kind: Kind) -> CellSet {
        let agrees =
            |digit: usize| self.0[digit] ^ CellSet::from(kind >> digit & 1).wrapping_sub(1);
        (0..PLANES).fold(CellSet::MAX, |cells, digit| cells & agrees(digit))
    }

    #[inline]
    #[must_use]
    pub fn swapped(self, one: Bit, other: Bit) -> Self {
        Self(self.0.map(|plane| {
            let difference = (plane >> one ^ plane >> other) & 1;
            plane ^ difference << one ^ difference << other
        }))
    }

    /// Lets beads match, vanish and fall until none does.
    #[inline(always)]
    pub fn cascade(mut self) -> Cascade<PLANES> {
        let mut combos = 0;
        loop {
            let links = self.links();
            let matched = links.runs();
            if matched == 0 {
                return Cascade { combos, leftovers: self };
            }
            combos += links.within(matched).count_groups(matched);
            self.remove(matched);
        }
    }

    #[inline]
    pub fn links(&self) -> Links {
        let mut beads = 0;
        let mut differs_above = 0;
        let mut differs_right = 0;
        for plane in self.0 {
            beads |= plane;
            differs_above |= plane ^ plane >> 1;
            differs_right |= plane ^ plane >> COLUMN;
        }
        Links { up: beads & !differs_above & BELOW_TOP_ROW, right: beads & !differs_right }
    }

    /// Takes `cells` out, the lowest of each column at a time, and lets the beads above them fall.
    #[inline(always)]
    fn remove(&mut self, mut cells: CellSet) {
        while cells != 0 {
            // Three at a time nearly always do, so the processor guesses right when the loop ends.
            for _ in 0..3 {
                let resting = below_lowest(cells);
                let fall = |plane: CellSet| plane & resting | plane >> 1 & BELOW_TOP_ROW & !resting;
                self.0 = self.0.map(fall);
                cells = fall(cells);
            }
        }
    }
}

/// In each column, the cells below the lowest of `cells`; all, where it has none.
#[inline]
fn below_lowest(cells: CellSet) -> CellSet {
    // Adding 1 to a column carries through just those cells. The top one is left out of the sum, so
    // that no carry leaves its column, and is set if the carry gets that far.
    let carried = (!cells & BELOW_TOP_ROW) + BOTTOM_ROW;
    !cells & (carried ^ BELOW_TOP_ROW)
}

impl Links {
    /// The beads in a run of three or more.
    #[inline]
    pub fn runs(self) -> CellSet {
        let upward = self.up & self.up >> 1;
        let across = self.right & self.right >> COLUMN;
        upward | upward << 1 | upward << 2 | across | across << COLUMN | across << (2 * COLUMN)
    }

    #[inline]
    fn within(self, cells: CellSet) -> Self {
        Self { up: self.up & cells & cells >> 1, right: self.right & cells & cells >> COLUMN }
    }

    /// How many groups these links make of `cells`.
    #[inline]
    fn count_groups(self, cells: CellSet) -> u32 {
        if self.up & self.right == 0 {
            // No bead has a choice of ways on, so each group has one bead where all ways end.
            return (cells & !self.up & !self.right).count_ones();
        }
        self.count_groups_by_flooding(cells)
    }

    fn count_groups_by_flooding(self, mut cells: CellSet) -> u32 {
        let mut groups = 0;
        while cells != 0 {
            let mut group = 0;
            let mut grown = 1 << cells.trailing_zeros();
            while grown != group {
                group = grown;
                grown |= (group & self.up) << 1 | group >> 1 & self.up;
                grown |= (group & self.right) << COLUMN | group >> COLUMN & self.right;
            }
            cells ^= group;
            groups += 1;
        }
        groups
    }
}

/// A cell's column, from 0 at the left.
#[inline]
pub fn column(bit: Bit) -> u8 {
    bit / COLUMN
}

/// A cell's row, from 0 at the bottom.
#[inline]
pub fn height(bit: Bit) -> u8 {
    bit % COLUMN
}

/// The members of a set, from the left column to the right, and upwards in each.
#[inline]
pub fn bits(mut cells: CellSet) -> impl Iterator<Item = Bit> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as Bit);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::beads::combos::combos;
    use crate::model::{Colour, Size};

    /// Kinds are given row by row. To the plain evaluator, each inert bead is a colour of its own.
    fn check_against_plain<const PLANES: usize>(size: Size, kinds: &[Kind]) {
        let mut board = Bitboard::<PLANES>::EMPTY;
        let mut colours = Vec::new();
        for (index, &kind) in kinds.iter().enumerate() {
            let bit = index % size.cols * 8 + size.rows - 1 - index / size.cols;
            board = board.toggled(bit as Bit, kind);
            colours.push(if kind == INERT { 100 + index as Colour } else { kind.into() });
        }
        let plain = combos(size, &colours);
        let cascade = board.cascade();
        assert_eq!(cascade.combos as usize, plain.len());
        for kind in 1..1 << PLANES {
            let beads = kinds.iter().filter(|&&other| other == kind).count();
            let of_kind = plain.iter().filter(|combo| combo.colour == Colour::from(kind));
            let matched: usize = of_kind.map(|combo| combo.cells.len()).sum();
            assert_eq!(cascade.leftovers.cells_of(kind).count_ones() as usize, beads - matched);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(4000))]

        #[test]
        fn a_cascade_equals_the_plain_count(
            rows in 1..=8usize,
            cols in 1..=8usize,
            palette in prop::collection::vec(0..=16u8, 1..=5),
            draws in prop::collection::vec(0..60usize, 64),
        ) {
            let size = Size::new(rows, cols);
            let draws = &draws[..size.area()];
            let kinds: Vec<Kind> = draws.iter().map(|draw| palette[draw % palette.len()]).collect();
            check_against_plain::<5>(size, &kinds);
            let few_kinds: Vec<Kind> = kinds.iter().map(|kind| kind % 8).collect();
            check_against_plain::<3>(size, &few_kinds);
        }
    }

    #[test]
    fn a_ring_is_one_combo() {
        check_against_plain::<3>(Size::new(3, 3), &[1, 1, 1, 1, 2, 1, 1, 1, 1]);
    }
}
