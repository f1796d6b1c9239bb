//! How wide a beam is when nobody says.

use crate::beads::problem::Problem;
use crate::model::Size;

/// The work of one beam on a board of usual size, in units of copying one cell: about a second.
const WORK: u64 = 5_500_000_000;
/// Up to 30×30. A board with more to put right gets as many times the work, up to a limit.
const USUAL_CELLS: u64 = 900;
const MOST_WORK: u64 = 16 * WORK;
/// Longer states are copied only where they differ.
const MOST_CELLS_COPIED: u64 = 8_000;
/// The work of trying one state's moves, which is more where equal beads can trade goals.
const MOVE_WORK: u64 = 2_000;
const TRADING_WORK: u64 = 6_500;
const NARROWEST: u64 = 4;
/// The memory that the usual beam may take, and the widest that is not asked for.
const USUAL_BYTES: usize = 1 << 28;
const MOST_BYTES: usize = 1 << 30;

/// The width of the one beam of effort short. `first_moves` is the length of the first drag.
pub fn usual(problem: &Problem, bound: u64, first_moves: u64) -> usize {
    let cells = problem.size.area() as u64;
    let cells_in_play = cells.min((super::MOSTLY_RIGHT * problem.wrong_cells().count()) as u64);
    let work = MOST_WORK.min(WORK * cells_in_play.div_ceil(USUAL_CELLS));

    let has_equal_beads = problem.shades <= problem.size.area();
    let move_work = if has_equal_beads { TRADING_WORK } else { MOVE_WORK };
    let work_per_state = cells.min(MOST_CELLS_COPIED) + move_work;
    // On a large board, a few far-flung faults can take many more moves than the bound shows.
    let levels = if cells > USUAL_CELLS { bound.max(first_moves / 4) } else { bound };
    let affordable = work / (work_per_state * levels.max(1));
    let width = affordable.clamp(NARROWEST, worthwhile(problem)) as usize;
    width.min(fitting(problem.size, USUAL_BYTES))
}

/// The width past which a small board gains little.
fn worthwhile(problem: &Problem) -> u64 {
    const FOR_A_PATTERN: u64 = 3000;
    const LEAST: u64 = 1000;
    const PER_CELL: u64 = 8;
    const MOST: u64 = 2000;
    if problem.is_pattern() {
        return FOR_A_PATTERN;
    }
    MOST.min(LEAST + PER_CELL * problem.size.area() as u64)
}

/// The widest beam that is run without being asked for.
pub fn widest(size: Size) -> usize {
    fitting(size, MOST_BYTES)
}

/// About the width that fits in so many bytes.
fn fitting(size: Size, bytes: usize) -> usize {
    const BYTES_PER_CELL: usize = 2 * size_of::<u32>();
    const BYTES_BESIDES: usize = 600;
    bytes / (BYTES_PER_CELL * size.area() + BYTES_BESIDES)
}

/// The width at which a descent that counts gaps takes about as long as a plain one of `width`.
pub fn with_gaps(width: usize, wrong_cells: usize) -> usize {
    /// Looking at so many pairs of wrong cells takes as long as all else about a state.
    const PAIRS_PER_STATE: usize = 2000;
    /// A narrower beam could not find the way round a bead.
    const LEAST_USEFUL: usize = 16;
    let cost = 2 + wrong_cells * wrong_cells / PAIRS_PER_STATE;
    (width / cost).max(width.min(LEAST_USEFUL))
}

/// The steps, of all beads together, that a sweep of this width takes on itself. The
/// construction's mixing does the rest first: it is far quicker, and spends no more moves than a
/// narrow beam does on a large board.
pub fn steps_for_sweep(width: usize) -> u64 {
    const STEPS_PER_WIDTH: u64 = 100_000;
    (width as u64).saturating_mul(STEPS_PER_WIDTH)
}
