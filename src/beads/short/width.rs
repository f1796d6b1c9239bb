//! How wide a beam is when nobody says.

use crate::beads::problem::Problem;
use crate::model::Size;

/// The work of one beam on a board of usual size, in units of copying one cell: about a second.
const WORK: u64 = 5_500_000_000;
/// Up to 30×30. A larger board gets as many times the work as it has times the cells.
const USUAL_CELLS: u64 = 900;
const MOST_WORK: u64 = 16 * WORK;
/// Longer states are copied only where they differ.
const MOST_CELLS_COPIED: u64 = 8_000;
/// The work of trying one state's moves, which is more where equal beads can trade goals.
const MOVE_WORK: u64 = 2_000;
const TRADING_WORK: u64 = 6_500;
const NARROWEST: u64 = 4;
/// Only a width that is asked for takes more memory than this.
const MOST_BYTES: usize = 1 << 30;

/// The width of the one beam of effort short. `fast_moves` is the length of the first drag.
pub fn usual(problem: &Problem, bound: u64, fast_moves: u64) -> usize {
    let cells = problem.size.area() as u64;
    let work = MOST_WORK.min(WORK * cells.div_ceil(USUAL_CELLS));
    let has_equal_beads = problem.shades <= problem.size.area();
    let move_work = if has_equal_beads { TRADING_WORK } else { MOVE_WORK };
    let work_per_state = cells.min(MOST_CELLS_COPIED) + move_work;
    // On a large board, a few far-flung faults can take many more moves than the bound shows.
    let levels = if cells > USUAL_CELLS { bound.max(fast_moves / 4) } else { bound };
    let affordable = work / (work_per_state * levels.max(1));
    let worthwhile = if problem.is_pattern() { 3000 } else { (1000 + 8 * cells).min(2000) };
    (affordable.clamp(NARROWEST, worthwhile) as usize).min(widest(problem.size))
}

/// The width at which a descent that counts gaps takes about twice as long as a plain one of `width`.
pub fn with_gaps(width: usize, wrong_cells: usize) -> usize {
    const PAIRS_PER_PLAIN_STATE: usize = 2000;
    let cost = 1 + wrong_cells * wrong_cells / PAIRS_PER_PLAIN_STATE;
    (width / (cost + 1)).max(width.min(16))
}

/// The widest beam that is run without being asked for.
pub fn widest(size: Size) -> usize {
    const BYTES_PER_CELL: usize = 2 * size_of::<u32>();
    const BYTES_BESIDES: usize = 600;
    MOST_BYTES / (BYTES_PER_CELL * size.area() + BYTES_BESIDES)
}
