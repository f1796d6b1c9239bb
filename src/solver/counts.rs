//! Counts the moves of instances without listing them, which for 3×3 boards is a look-up.

use super::Solver;
use crate::model::{Board, Colour, Error, Instance, Order, Puzzle, Rules, Size, Solution, Target};
use crate::rotation::rank::{self, BATCH, CELLS, Columns, NO_RANK, RankPairs};
use crate::rotation::table;
use crate::simd::{self, Lanes, STRIP, Work};

/// Stands for "impossible" among the counts of a batch of queries.
pub const IMPOSSIBLE: u8 = u8::MAX;

/// The targets of many start boards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Targets<'a> {
    /// A board for each start, laid out as the starts are.
    Each(&'a [Colour]),
    /// Each start's own tiles, in this order.
    Ordered(Order),
}

impl Solver {
    /// The moves of the answer that [`solve`](Self::solve) gives, or `None` if the instance is
    /// impossible. Where the 3×3 table covers the instance, this is one look-up.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn count_moves(&mut self, instance: &Instance) -> Result<Option<u64>, Error> {
        if instance.is_plain_rotation()
            && let Some(tiles) = table::tiles(&instance.boards, instance.rules.direction)
        {
            let table = self.tables.three_by_three()?;
            return Ok(Some(table::distance(table, rank::rank(&tiles)).into()));
        }
        let answer = self.solve(instance)?;
        let moves = answer.solution().map(Solution::moves);
        self.recycle(answer);
        Ok(moves)
    }

    /// [`count_moves`](Self::count_moves) for many boards of one size. `starts` holds board after
    /// board, each row by row, and `found` is given each count in turn. 3×3 rotation boards go
    /// through the table 32 at a time.
    ///
    /// # Errors
    /// If the boards are no instances under these rules, a table cannot be had, or the budget is
    /// cancelled.
    pub fn count_many(
        &mut self,
        rules: Rules,
        size: Size,
        starts: &[Colour],
        targets: Targets,
        mut found: impl FnMut(Option<u64>),
    ) -> Result<(), Error> {
        rules.check(size)?;
        let area = size.area();
        let is_paired = !matches!(targets, Targets::Each(boards) if boards.len() != starts.len());
        if !starts.len().is_multiple_of(area) || !is_paired {
            return Err(Error::invalid(format!("the boards are not so many pairs of {size}")));
        }
        for (first, starts) in (0..).step_by(BATCH * area).zip(starts.chunks(BATCH * area)) {
            let targets = match targets {
                Targets::Each(boards) => Targets::Each(&boards[first..first + starts.len()]),
                ordered => ordered,
            };
            match as_queries(&rules, size, starts, targets) {
                Some([start_columns, target_columns]) => {
                    let len = starts.len() / CELLS;
                    let counts = self.count_queries(&start_columns, &target_columns, len)?;
                    for &count in &counts[..len] {
                        found((count != IMPOSSIBLE).then_some(count.into()));
                    }
                }
                None => self.count_each(rules, size, starts, targets, &mut found)?,
            }
        }
        Ok(())
    }

    fn count_each(
        &mut self,
        rules: Rules,
        size: Size,
        starts: &[Colour],
        targets: Targets,
        found: &mut impl FnMut(Option<u64>),
    ) -> Result<(), Error> {
        let area = size.area();
        for (index, start) in starts.chunks(area).enumerate() {
            let target = match targets {
                Targets::Ordered(order) => Target::Ordered(order),
                Targets::Each(boards) => {
                    Target::Board(Board::new(size, boards[index * area..][..area].to_vec())?)
                }
            };
            let instance = Instance::new(rules, Board::new(size, start.to_vec())?, target)?;
            let count = self.count_moves(&instance)?;
            if self.meter().budget().is_cancelled() {
                return Err(Error::cancelled());
            }
            found(count);
        }
        Ok(())
    }

    /// The fewest turns, or [`IMPOSSIBLE`], for the first `len` of a batch of 3×3 queries.
    #[inline]
    pub(crate) fn count_queries(
        &mut self,
        starts: &Columns,
        targets: &Columns,
        len: usize,
    ) -> Result<[u8; BATCH], Error> {
        let ranks = RankPairs(starts, targets).ranks();
        let table: &[u8] = self.tables.three_by_three()?;
        // All look-ups come first and take no branch, so that their cache misses overlap.
        let mut counts = [0; BATCH];
        for (count, &rank) in counts.iter_mut().zip(&ranks) {
            *count = table::distance(table, if rank == NO_RANK { 0 } else { rank });
        }
        if ranks.contains(&NO_RANK) {
            for lane in (0..len).filter(|&lane| ranks[lane] == NO_RANK) {
                let turns = self.count_moves(&query(starts, targets, lane))?;
                counts[lane] = turns.map_or(IMPOSSIBLE, |turns| turns as u8);
            }
        }
        Ok(counts)
    }
}

/// Whether boards of this size are played as the 3×3 table has them.
pub fn is_query(rules: &Rules, size: Size) -> bool {
    let usual = Rules::new(Puzzle::Rotation);
    size == table::SIZE
        && rules.puzzle == usual.puzzle
        && rules.direction == usual.direction
        && rules.block == usual.block
}

/// One query of a batch, as an instance.
pub fn query(starts: &Columns, targets: &Columns, lane: usize) -> Instance {
    let board = |columns: &Columns| columns.iter().map(|column| column[lane].into()).collect();
    let mut instance = Instance::blank();
    instance.rules = Rules::new(Puzzle::Rotation);
    instance.boards.size = table::SIZE;
    instance.boards.start = board(starts);
    instance.boards.target = board(targets);
    instance
}

/// Up to a batch of boards as the starts and targets of queries, if they are such.
fn as_queries(
    rules: &Rules,
    size: Size,
    starts: &[Colour],
    targets: Targets,
) -> Option<[Columns; 2]> {
    if !is_query(rules, size) {
        return None;
    }
    let start_columns = columns(starts)?;
    let target_columns = match targets {
        Targets::Each(boards) => columns(boards)?,
        Targets::Ordered(_) => sorted(start_columns),
    };
    Some([start_columns, target_columns])
}

/// Boards cell by cell, if each tile fits a byte.
pub(super) fn columns(boards: &[Colour]) -> Option<Columns> {
    simd::dispatch(IntoColumns(boards))
}

struct IntoColumns<'a>(&'a [Colour]);

impl Work for IntoColumns<'_> {
    type Output = Option<Columns>;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Self::Output {
        // The transposition reads a whole strip from the last board too.
        let mut tiles = [0; BATCH * CELLS + STRIP];
        for (byte, &tile) in tiles.iter_mut().zip(self.0) {
            *byte = tile as u8;
        }
        let mut strip = [[0; BATCH]; STRIP];
        cpu.transpose(&tiles, CELLS, &mut strip);
        let any_bits = self.0.iter().fold(0, |bits, tile| bits | tile);
        strip.first_chunk().copied().filter(|_| any_bits <= u8::MAX.into())
    }
}

/// Each board with its tiles in rising order. It is a bubble sort, of all the boards at once.
fn sorted(mut columns: Columns) -> Columns {
    for end in (1..CELLS).rev() {
        for cell in 0..end {
            let [one, next] = columns.get_disjoint_mut([cell, cell + 1]).expect("two cells");
            for (low, high) in one.iter_mut().zip(next) {
                let least = (*low).min(*high);
                *high = (*low).max(*high);
                *low = least;
            }
        }
    }
    columns
}
