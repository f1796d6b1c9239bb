//! The finder for a few common colours: a byte for each site, searched outwards from the goal.

use memchr::{memchr, memrchr};

use super::{COST_PER_CELL, Finder, fetch_cost, shift_beads};
use crate::beads::construct::small::SMALL_CELLS;
use crate::model::{Shade, Size, Step};
use crate::search::route::maze::{Maze, Strides};
use crate::search::route::sites::{Site, SiteMap};
use crate::simd::{self, LANES, Lanes, Work};

/// What a site holds if it is a wall, settled, or the held bead's.
const NO_BEAD: u8 = 0;

/// With fewer beads than this to a shade, it is quicker to keep a list of them.
const COMMON: usize = 16;

#[derive(Default)]
pub struct ColourGrid {
    bytes: SiteMap<u8>,
}

#[inline]
fn byte_of(shade: Shade) -> u8 {
    shade as u8 + 1
}

/// A bead that could be fetched. Its cost is in the high half and its site in the low, so that the
/// better of two is chosen without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64);

impl Candidate {
    #[inline]
    fn new(cost: u32, site: Site) -> Self {
        Self(u64::from(cost) << u32::BITS | site as u64)
    }

    #[inline]
    fn cost(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    #[inline]
    fn site(self) -> Site {
        self.0 as u32 as Site
    }
}

impl ColourGrid {
    pub fn suits(size: Size, shades: usize) -> bool {
        shades < usize::from(u8::MAX) && size.area() > SMALL_CELLS && size.area() >= COMMON * shades
    }

    /// Scans rows outwards from the goal, each only as far as could still beat the best bead.
    fn scan_far(&self, maze: &Maze, byte: u8, goal: Site) -> Site {
        let size = maze.size();
        let goal_row = usize::from(maze.cell(goal).row) - 1;
        let goal_col = usize::from(maze.cell(goal).col) - 1;
        let mut best = Candidate::new(u32::MAX, goal);
        for distance in 0..size.rows {
            let reach = ((best.cost() - 1) / COST_PER_CELL) as usize;
            if distance > reach {
                break;
            }
            let above = goal_row.checked_sub(distance).filter(|_| distance > 0);
            let below = Some(goal_row + distance).filter(|&row| row < size.rows);
            for row in above.into_iter().chain(below) {
                let middle = maze.row_start(row) + goal_col;
                let first = middle - goal_col.min(reach);
                let end = middle + (size.cols - goal_col).min(reach + 1);
                for site in self.nearest_on_each_side(byte, first..end, middle) {
                    let (rows, cols) = maze.offset(site, goal);
                    best = best.min(Candidate::new(fetch_cost(rows, cols), site));
                }
            }
        }
        assert!(best.cost() < u32::MAX, "both boards hold the same colours");
        best.site()
    }

    #[inline]
    fn nearest_on_each_side(
        &self,
        byte: u8,
        sites: std::ops::Range<Site>,
        middle: Site,
    ) -> impl Iterator<Item = Site> {
        let mut found = [None, None];
        // Most rows have no such bead at all, and one scan shows that.
        if let Some(index) = memchr(byte, &self.bytes[sites.clone()]) {
            let leftmost = sites.start + index;
            if leftmost < middle {
                found[0] = memrchr(byte, &self.bytes[leftmost..middle]).map(|at| leftmost + at);
                found[1] = memchr(byte, &self.bytes[middle..sites.end]).map(|at| middle + at);
            } else {
                found[1] = Some(leftmost);
            }
        }
        found.into_iter().flatten()
    }
}

impl Finder for ColourGrid {
    fn load(&mut self, maze: &Maze, board: &[Shade], shades: usize, held: Site) {
        assert!(shades < usize::from(u8::MAX), "every shade fits a byte");
        self.bytes[..maze.sites()].fill(NO_BEAD);
        for (row, shades) in board.chunks(maze.size().cols).enumerate() {
            for (byte, &shade) in self.bytes[maze.row_start(row)..].iter_mut().zip(shades) {
                *byte = byte_of(shade);
            }
        }
        self.bytes[held] = NO_BEAD;
    }

    #[inline]
    fn play(&mut self, held: Site, steps: &[Step], strides: &Strides) {
        shift_beads(&mut self.bytes, held, steps, strides, |_, _| {});
    }

    #[inline]
    fn holds(&self, site: Site, shade: Shade) -> bool {
        self.bytes[site] == byte_of(shade)
    }

    #[inline]
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site, _held: Site) -> Site {
        if self.holds(goal, shade) {
            return goal;
        }
        let close_by =
            simd::dispatch(ScanCloseBy { bytes: &self.bytes, maze, byte: byte_of(shade), goal });
        close_by.unwrap_or_else(|| self.scan_far(maze, byte_of(shade), goal))
    }

    #[inline]
    fn remove(&mut self, site: Site, _: Shade) {
        self.bytes[site] = NO_BEAD;
    }
}

/// Finds the bead if it is within half a vector of the goal: each row is one comparison.
struct ScanCloseBy<'a> {
    bytes: &'a SiteMap<u8>,
    maze: &'a Maze,
    byte: u8,
    goal: Site,
}

impl Work for ScanCloseBy<'_> {
    type Output = Option<Site>;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Option<Site> {
        let Self { bytes, maze, byte, goal } = self;
        const HALF: usize = LANES / 2;
        const TOO_FAR: u32 = fetch_cost(0, HALF as i32);
        let size = maze.size();
        let goal_row = usize::from(maze.cell(goal).row) - 1;
        let goal_col = usize::from(maze.cell(goal).col) - 1;
        let on_board = (u32::MAX << HALF.saturating_sub(goal_col))
            & (u32::MAX >> HALF.saturating_sub(size.cols - goal_col));

        let mut best = Candidate::new(TOO_FAR, 0);
        let mut distance = 0;
        while fetch_cost(distance as i32, 0) < best.cost() {
            let above = goal_row.saturating_sub(distance);
            let below = (goal_row + distance).min(size.rows - 1);
            for row in [above, below] {
                let middle = maze.row_start(row) + goal_col;
                let chunk = bytes[middle - HALF..].first_chunk();
                let chunk = chunk.expect("every board ends well before the last site");
                let found = cpu.matches(cpu.load(chunk), byte) & on_board;
                // A side with no bead gives a distance that is too far.
                let to_left = (found << HALF).leading_zeros() as i32 + 1;
                let to_right = (found >> HALF).trailing_zeros() as i32;
                let cols = if to_left < to_right { -to_left } else { to_right };
                let cost = fetch_cost(distance as i32, cols);
                best = best.min(Candidate::new(cost, maze.shifted(middle, 0, cols)));
            }
            distance += 1;
        }
        (best.cost() < TOO_FAR).then_some(best.site())
    }
}
