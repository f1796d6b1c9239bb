//! Distance tables: for every arrangement of a small board's distinct tiles, its distance from the
//! sorted board and the first turn towards it, in one byte under the arrangement's rank.

mod build;

use std::sync::Arc;

use super::problem::Variant;
use super::table;
use crate::model::{Direction, Error, ErrorKind, Meter, Size, Turn};
use crate::search::permutation::{self, Rank, factorial};
use crate::store::sealed::{Seal, Spec, Table};
use crate::tables::Tables;

/// The most cells of a board that has a table.
pub const MOST_CELLS: usize = 10;
/// A table of no more entries than this is built in a moment, and with no word of it.
const QUICK_ENTRIES: usize = factorial(9);
/// The entry of a board that no turns can sort.
const UNREACHABLE: u8 = u8::MAX;

/// How an entry holds a distance in its low bits, and the code of a turn above them.
#[derive(Clone, Copy)]
pub(super) struct EntryLayout {
    pub distance_bits: u32,
}

impl EntryLayout {
    /// No board with a table has more than 8 turns, which leaves 5 bits.
    const USUAL: Self = Self { distance_bits: 5 };

    fn of(variant: Variant) -> Self {
        if variant == table::VARIANT { table::LAYOUT } else { Self::USUAL }
    }

    fn entry(self, distance: u8, code: u8) -> u8 {
        code << self.distance_bits | distance
    }

    #[inline]
    pub fn distance(self, entry: u8) -> u8 {
        entry & ((1 << self.distance_bits) - 1)
    }

    #[inline]
    pub fn code(self, entry: u8) -> usize {
        usize::from(entry >> self.distance_bits)
    }
}

/// The distances of one variant's boards. It may be read from the table of a mirror image.
pub struct Distances {
    /// The variant that the table is for.
    standard: Variant,
    /// For each cell of the caller's board, its index on the table's.
    standard_cells: Vec<usize>,
    layout: EntryLayout,
    turns: Vec<Turn>,
    table: Arc<Table>,
}

impl Distances {
    /// Maps the table from the cache, or else builds it. The board must have a block, and at most
    /// [`MOST_CELLS`].
    ///
    /// # Errors
    /// If the table cannot be had.
    pub fn open(
        size: Size,
        direction: Direction,
        tables: &Tables,
        meter: &Meter,
    ) -> Result<Self, Error> {
        assert!(!size.is_line() && size.area() <= MOST_CELLS, "boards of this size have a table");
        let variant = Variant { size, direction };
        let standard = variant.image(variant.standardiser());
        if standard == table::VARIANT {
            return Ok(Self::new(variant, Arc::clone(tables.three_by_three()?)));
        }
        let spec = spec(standard);
        match tables.shared(&spec.name, meter, || load(standard, &spec, tables, meter)) {
            Some(table) => Ok(Self::new(variant, table)),
            None if meter.budget().is_cancelled() => Err(Error::cancelled()),
            None => Err(Error::new(
                ErrorKind::OutOfReach,
                format!("there is too little memory to build the table of {size} boards"),
            )),
        }
    }

    /// Whether a standard variant's table could be opened without being built.
    pub(super) fn is_stored(standard: Variant, tables: &Tables) -> bool {
        tables.is_stored(&spec(standard))
    }

    fn new(variant: Variant, table: Arc<Table>) -> Self {
        let symmetry = variant.standardiser();
        let standard = variant.image(symmetry);
        Self {
            standard,
            standard_cells: symmetry.indices(variant.size).collect(),
            layout: EntryLayout::of(standard),
            turns: standard.turns(),
            table,
        }
    }

    /// How many boards lie at each distance.
    pub fn histogram(&self) -> Vec<u64> {
        let mut counts = vec![0; 1 << self.layout.distance_bits];
        for distance in self.table.iter().filter_map(|&entry| self.distance_in(entry)) {
            counts[usize::from(distance)] += 1;
        }
        counts.retain(|&count| count > 0);
        counts
    }

    /// The ranks of all boards at this distance, in rising order.
    pub fn ranks_at(&self, distance: u64) -> Vec<Rank> {
        let is_there = |entry| self.distance_in(entry).map(u64::from) == Some(distance);
        let entries = (0..).zip(self.table.iter());
        entries.filter_map(|(rank, &entry)| is_there(entry).then_some(rank)).collect()
    }

    /// The board that has this rank: for each cell, the cell where its tile must end.
    pub fn goals(&self, rank: Rank) -> Vec<usize> {
        let mut standard_goals = vec![0; self.standard_cells.len()];
        permutation::unrank(rank, &mut standard_goals);
        let goal_of = |&standard_cell: &usize| {
            let goal = usize::from(standard_goals[standard_cell]);
            self.standard_cells.iter().position(|&cell| cell == goal).expect("a cell of the board")
        };
        self.standard_cells.iter().map(goal_of).collect()
    }

    /// The fewest turns that take each tile of a standard board to its goal, if any do.
    pub(super) fn distance(&self, goals: &[u8]) -> Option<u8> {
        self.distance_in(self.table[permutation::rank(goals) as usize])
    }

    /// The first shortest solution of a standard board that has one, as the codes of its turns.
    pub(super) fn codes(&self, goals: &[u8]) -> Vec<usize> {
        let mut goals = goals.to_vec();
        let mut codes = Vec::new();
        for _ in 0..self.distance(&goals).expect("the board has a solution") {
            let code = self.layout.code(self.table[permutation::rank(&goals) as usize]);
            self.turns[code].apply(self.standard.size, &mut goals);
            codes.push(code);
        }
        codes
    }

    /// The turn of a standard board that has this code.
    pub(super) fn turn(&self, code: usize) -> Turn {
        self.turns[code]
    }

    fn distance_in(&self, entry: u8) -> Option<u8> {
        (entry != UNREACHABLE).then(|| self.layout.distance(entry))
    }
}

/// How many boards of any size lie at each distance.
///
/// # Errors
/// If the board has no cells or too many, or its table cannot be had.
pub fn histogram(
    size: Size,
    direction: Direction,
    tables: &Tables,
    meter: &Meter,
) -> Result<Vec<u64>, Error> {
    match size.rows.saturating_mul(size.cols) {
        0 => Err(Error::invalid(format!("a {size} board has no cells"))),
        1..=MOST_CELLS if size.is_line() => Ok(vec![1]),
        1..=MOST_CELLS => Ok(Distances::open(size, direction, tables, meter)?.histogram()),
        _ => Err(Error::new(
            ErrorKind::PastLimit,
            format!("the size {size} is past the limit: a table is for at most {MOST_CELLS} cells"),
        )),
    }
}

fn spec(standard: Variant) -> Spec {
    if standard == table::VARIANT {
        return table::spec();
    }
    let name = format!("distance-v1-{standard}.bin");
    Spec { name, len: factorial(standard.size.area()), seal: Seal::Trailing }
}

fn load(standard: Variant, spec: &Spec, tables: &Tables, meter: &Meter) -> Option<Table> {
    if spec.len <= QUICK_ENTRIES {
        return Some(tables.load_small(spec, || build_unwatched(standard)));
    }
    tables.load(spec, build::scratch_bytes(spec.len), meter, |watch| {
        build::entries(standard, &|done| {
            watch.report(done, spec.len);
            !watch.is_cancelled()
        })
    })
}

/// The bytes of a standard variant's table.
pub(super) fn build_unwatched(standard: Variant) -> Vec<u8> {
    build::entries(standard, &|_| true).expect("nothing cancels the build")
}
