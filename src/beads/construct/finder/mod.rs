//! Where the unsettled beads are, and which of a colour is nearest.

mod bead_index;
mod colour_grid;

pub use self::bead_index::BeadIndex;
pub use self::colour_grid::ColourGrid;
use crate::model::{Cell, Shade, Step};
use crate::search::route::maze::{Maze, Strides};
use crate::search::route::sites::{SITES, Site};

/// The unsettled beads of a board, kept up to date as the held one moves among them.
pub trait Finder {
    /// Takes in every bead of `board` but the held one. Each shade is below `shades`.
    fn load(&mut self, maze: &Maze, board: &[Shade], shades: usize, held: Site);

    /// Moves the held bead from `held` by `steps`.
    fn play(&mut self, held: Site, steps: &[Step], strides: &Strides);

    /// Whether an unsettled bead of this shade is at `site`.
    fn holds(&self, site: Site, shade: Shade) -> bool;

    /// The unsettled bead of this shade that is cheapest to haul to `goal`. There must be one.
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site, held: Site) -> Site;

    /// Forgets a bead that is now settled.
    fn remove(&mut self, site: Site, shade: Shade);
}

/// What each cell of distance along the longer axis adds to [`fetch_cost`].
const COST_PER_CELL: u32 = 4;

/// About how many moves it takes to walk to a bead at this offset and haul it back.
#[inline]
const fn fetch_cost(rows: i32, cols: i32) -> u32 {
    let rows = rows.unsigned_abs();
    let cols = cols.unsigned_abs();
    if rows > cols { COST_PER_CELL * rows + cols } else { COST_PER_CELL * cols + rows }
}

/// Orders the beads that could be fetched to `goal`, the best lowest: by cost, then by distance
/// from the held bead, then in reading order.
#[inline]
pub fn preference(bead: Cell, goal: Cell, held: Cell) -> u64 {
    /// Enough for a squared distance on the largest board.
    const DISTANCE_BITS: u32 = 20;
    let (rows, cols) = bead.offset_to(goal);
    let rank = fetch_cost(rows, cols) << DISTANCE_BITS | bead.squared_distance(held) as u32;
    u64::from(rank) << u32::BITS | u64::from(bead.row) << u16::BITS | u64::from(bead.col)
}

/// Moves each bead on the held bead's way one step back, and tells `moved_to` where it went. The
/// site where the way ends is left with the default value.
#[inline(always)]
fn shift_beads<T: Copy + Default>(
    board: &mut [T; SITES],
    mut held: Site,
    steps: &[Step],
    strides: &Strides,
    mut moved_to: impl FnMut(T, Site),
) {
    const GROUP: usize = 4;
    // `moved_to` stores at an address that depends on a load. Where speculative store bypass is
    // off, as in many virtual machines, the next load would wait for that. So loads go in groups.
    let (groups, rest) = steps.as_chunks::<GROUP>();
    let mut shift = |step: Step| {
        let site = held;
        held = strides.after(site, step);
        board[site] = board[held];
        (board[site], site)
    };
    for group in groups {
        for (bead, site) in group.map(&mut shift) {
            moved_to(bead, site);
        }
    }
    for &step in rest {
        let (bead, site) = shift(step);
        moved_to(bead, site);
    }
    board[held] = T::default();
}
