//! Where the unsettled beads are, and which of a colour is nearest.

use std::ops::IndexMut;

use crate::model::{Cell, Shade, Size, Step};
use crate::search::route::maze::{MARGIN, Maze};
use crate::search::route::stamps::{Site, SiteMap, moved};
use crate::simd::{self, LANES, Lanes};

/// The beads on a board, kept up to date as the held one moves.
pub trait Stock {
    fn load(&mut self, maze: &Maze, start: &[Shade], shades: usize, held: Site);

    /// Moves the held bead by `steps`, and returns where it ends. What its own site holds is
    /// undefined until `vacate`.
    fn follow(&mut self, held: Site, steps: &[Step], strides: &[usize; 8]) -> Site;

    fn vacate(&mut self, held: Site);

    /// Whether an unsettled bead of this shade is at `site`.
    fn holds(&self, site: Site, shade: Shade) -> bool;

    /// The unsettled bead of this shade that is cheapest to haul to `goal`. There must be one.
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site) -> Site;

    /// Takes a settled bead out of the stock.
    fn retire(&mut self, site: Site, shade: Shade);
}

/// About how many moves it takes to walk to a bead at this offset and haul it back.
pub const fn fetch_cost((rows, cols): (i32, i32)) -> i32 {
    let (rows, cols) = (rows.abs(), cols.abs());
    if rows > cols { 4 * rows + cols } else { 4 * cols + rows }
}

const SIDE: usize = 2 * MARGIN + 1;

/// Every offset within the margin, cheapest first.
const PROBES: [(i32, i32); SIDE * SIDE] = {
    let mut probes = [(0, 0); SIDE * SIDE];
    let mut count = 0;
    while count < probes.len() {
        let probe = ((count / SIDE) as i32 - MARGIN as i32, (count % SIDE) as i32 - MARGIN as i32);
        let mut place = count;
        while place > 0 && fetch_cost(probes[place - 1]) > fetch_cost(probe) {
            probes[place] = probes[place - 1];
            place -= 1;
        }
        probes[place] = probe;
        count += 1;
    }
    probes
};

#[inline]
fn look_nearby(stock: &ByBead, maze: &Maze, shade: Shade, goal: Site) -> Option<Site> {
    let sites = PROBES.iter().map(|&(rows, cols)| goal.wrapping_add(maze.displacement(rows, cols)));
    sites.into_iter().find(|&site| stock.holds(site, shade))
}

/// Moves each bead on the held bead's way one step back, telling `moved_to` where it went, and
/// returns where the way ends.
#[inline(always)]
fn shift<T: Copy>(
    board: &mut impl IndexMut<Site, Output = T>,
    held: Site,
    steps: &[Step],
    strides: &[usize; 8],
    mut moved_to: impl FnMut(T, Site),
) -> Site {
    let mut held = moved(held, 0);
    let mut take = |step: Step| {
        let next = moved(held, strides[step.index()]);
        (std::mem::replace(&mut held, next), next)
    };
    let mut swap = |(site, next): (Site, Site)| {
        let bead = board[next];
        board[site] = bead;
        (bead, site)
    };
    // Addresses before stores, a group at a time: see "Loads first" in docs/performance.md.
    let (groups, rest) = steps.as_chunks::<4>();
    for group in groups {
        group
            .map(&mut take)
            .map(&mut swap)
            .into_iter()
            .for_each(|(bead, site)| moved_to(bead, site));
    }
    rest.iter().map(|&step| swap(take(step))).for_each(|(bead, site)| moved_to(bead, site));
    held
}

/// For a few common colours: a byte per site, searched outwards from the goal.
#[derive(Default)]
pub struct ByColour {
    shades: SiteMap<u8>,
}

impl ByColour {
    const NONE: u8 = u8::MAX;

    pub fn suits(size: Size, shades: usize) -> bool {
        shades < usize::from(Self::NONE) && size.area() >= 16 * shades
    }

    /// Finds the bead if it is within half a vector of the goal: each row is one comparison.
    #[inline]
    fn scan_band(&self, maze: &Maze, shade: u8, goal: Site) -> Option<Site> {
        const HALF: usize = LANES / 2;
        /// The cost of a bead just beyond the band.
        const TOO_FAR: u32 = fetch_cost((0, HALF as i32)) as u32;
        let (Size { rows, cols }, Cell { row, col }) = (maze.size(), maze.cell(goal));
        let (row, col) = (usize::from(row) - 1, usize::from(col) - 1);
        let on_board =
            (u32::MAX << HALF.saturating_sub(col)) & (u32::MAX >> HALF.saturating_sub(cols - col));
        // The cost goes in the high half and the site in the low, so the least number wins.
        let mut best = u64::from(TOO_FAR) << 32;
        let mut distance = 0;
        while (fetch_cost((distance as i32, 0)) as u64) < best >> 32 {
            for row in [row.saturating_sub(distance), (row + distance).min(rows - 1)] {
                let middle = maze.row_start(row) + col;
                let found =
                    simd::Portable.matches(*self.shades.chunk(middle - HALF), shade) & on_board;
                // A side with no bead gives a distance beyond the band.
                let (left, right) = (
                    (found << HALF).leading_zeros() as i32 + 1,
                    (found >> HALF).trailing_zeros() as i32,
                );
                let shift = if left < right { -left } else { right };
                let cost = fetch_cost((distance as i32, shift)) as u64;
                best = best.min(cost << 32 | middle.wrapping_add_signed(shift as isize) as u64);
            }
            distance += 1;
        }
        (best >> 32 < u64::from(TOO_FAR)).then_some(best as u32 as Site)
    }

    /// Scans rows outwards from the goal, each only as far as could still beat the best bead.
    fn scan_rows(&self, maze: &Maze, shade: u8, goal: Site) -> Site {
        let Size { rows, cols } = maze.size();
        let Cell { row, col } = maze.cell(goal);
        let (row, col) = (usize::from(row) - 1, usize::from(col) - 1);
        let mut best = (i32::MAX, goal);
        for distance in 0..rows {
            let reach = (best.0 as usize - 1) / 4;
            if distance > reach {
                break;
            }
            let (left, right) = (col.min(reach), (cols - col).min(reach + 1));
            let above = row.checked_sub(distance).filter(|_| distance > 0);
            for row in above.into_iter().chain(Some(row + distance).filter(|&row| row < rows)) {
                let middle = maze.row_start(row) + col;
                let window = self.shades.span(middle - left, left + right);
                let Some(first) = memchr::memchr(shade, window) else { continue };
                let (before, after) = window.split_at(left);
                let to_left = (first < left).then(|| memchr::memrchr(shade, before)).flatten();
                let to_right = memchr::memchr(shade, after).map(|index| index + left);
                for site in to_left.into_iter().chain(to_right).map(|index| middle - left + index) {
                    best = best.min((fetch_cost(maze.offset(site, goal)), site));
                }
            }
        }
        best.1
    }
}

impl Stock for ByColour {
    fn load(&mut self, maze: &Maze, start: &[Shade], _: usize, _: Site) {
        self.shades.span_mut(0, maze.sites()).fill(Self::NONE);
        for (row, shades) in start.chunks(maze.size().cols).enumerate() {
            let sites = self.shades.span_mut(maze.row_start(row), shades.len());
            sites.iter_mut().zip(shades).for_each(|(site, &shade)| *site = shade as u8);
        }
    }

    #[inline]
    fn follow(&mut self, held: Site, steps: &[Step], strides: &[usize; 8]) -> Site {
        shift(&mut self.shades.view(), held, steps, strides, |_, _| {})
    }

    fn vacate(&mut self, held: Site) {
        self.shades[held] = Self::NONE;
    }

    fn holds(&self, site: Site, shade: Shade) -> bool {
        self.shades[site] == shade as u8
    }

    #[inline]
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site) -> Site {
        if self.holds(goal, shade) {
            return goal;
        }
        let near = self.scan_band(maze, shade as u8, goal);
        near.unwrap_or_else(|| self.scan_rows(maze, shade as u8, goal))
    }

    fn retire(&mut self, site: Site, _: Shade) {
        self.shades[site] = Self::NONE;
    }
}

/// A bead's number. The unsettled beads of one shade have consecutive ones.
type Bead = u32;

/// For many rare colours: the site of every bead.
#[derive(Default)]
pub struct ByBead {
    bead_at: SiteMap<Bead>,
    site_of: SiteMap<u32>,
    beads: Vec<std::ops::Range<Bead>>,
}

impl ByBead {
    const NONE: Bead = 0;
    /// Up to this many beads are compared sooner than the cells round the goal are looked at.
    const FEW: usize = 24;

    fn place(&mut self, bead: Bead, site: Site) {
        self.bead_at[site] = bead;
        self.site_of[bead as usize] = site as u32;
    }
}

impl Stock for ByBead {
    fn load(&mut self, maze: &Maze, start: &[Shade], shades: usize, held: Site) {
        self.bead_at.span_mut(0, maze.sites()).fill(Self::NONE);
        self.beads.clear();
        self.beads.resize(shades, 0..0);
        start.iter().for_each(|&shade| self.beads[shade as usize].end += 1);
        let mut first = Self::NONE + 1;
        for beads in &mut self.beads {
            (*beads, first) = (first..first, first + beads.end);
        }
        for (row, shades) in start.chunks(maze.size().cols).enumerate() {
            for (site, &shade) in
                (maze.row_start(row)..).zip(shades).filter(|&(site, _)| site != held)
            {
                self.place(self.beads[shade as usize].end, site);
                self.beads[shade as usize].end += 1;
            }
        }
    }

    #[inline]
    fn follow(&mut self, held: Site, steps: &[Step], strides: &[usize; 8]) -> Site {
        let mut site_of = self.site_of.view();
        shift(&mut self.bead_at.view(), held, steps, strides, |bead, site| {
            site_of[bead as usize] = site as u32
        })
    }

    fn vacate(&mut self, held: Site) {
        self.bead_at[held] = Self::NONE;
    }

    fn holds(&self, site: Site, shade: Shade) -> bool {
        self.beads[shade as usize].contains(&self.bead_at[site])
    }

    #[inline]
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site) -> Site {
        let beads = &self.beads[shade as usize];
        let sites = self.site_of.span(beads.start as usize, beads.len());
        if let [only] = sites {
            return *only as Site;
        }
        let nearby = (sites.len() > Self::FEW).then(|| look_nearby(self, maze, shade, goal));
        let cheapest = || {
            sites
                .iter()
                .map(|&site| site as Site)
                .min_by_key(|&site| fetch_cost(maze.offset(site, goal)))
        };
        nearby.flatten().or_else(cheapest).expect("both boards hold the same colours")
    }

    #[inline]
    fn retire(&mut self, site: Site, shade: Shade) {
        // The shade's last bead takes over the retired one's number.
        let beads = &mut self.beads[shade as usize];
        beads.end -= 1;
        let last = self.site_of[beads.end as usize];
        self.place(self.bead_at[site], last as Site);
        self.bead_at[site] = Self::NONE;
    }
}
