//! The finder for many rare colours, and for small boards: it knows the site of every bead.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Finder, fetch_cost, preference, shift_beads};
use crate::beads::construct::small::SMALL_CELLS;
use crate::model::{Shade, Size, Step};
use crate::search::route::maze::{MARGIN, Maze, Strides};
use crate::search::route::sites::{Site, SiteMap};

/// A bead's number. The unsettled beads of one shade have consecutive ones.
type BeadNumber = u32;

/// What a site holds if it is a wall, settled, or the held bead's.
const NO_BEAD: BeadNumber = 0;

/// Up to this many beads are compared sooner than the cells round the goal are looked at.
const FEW_BEADS: usize = 24;

/// Every offset that stays within the walls, the cheapest first.
static NEARBY: LazyLock<Vec<(i32, i32)>> = LazyLock::new(|| {
    let mut offsets: Vec<_> = Size::new(MARGIN + 1, MARGIN + 1).offsets().collect();
    offsets.sort_by_key(|&(rows, cols)| fetch_cost(rows, cols));
    offsets
});

#[derive(Default)]
pub struct BeadIndex {
    bead_at: SiteMap<BeadNumber>,
    /// By bead.
    site_of: SiteMap<u32>,
    /// By shade.
    beads: Vec<Range<BeadNumber>>,
}

impl BeadIndex {
    #[inline]
    fn place(&mut self, bead: BeadNumber, site: Site) {
        self.bead_at[site] = bead;
        self.site_of[bead as usize] = site as u32;
    }

    /// The best of several beads of one shade.
    #[inline(never)]
    fn choose(&self, maze: &Maze, shade: Shade, goal: Site, held: Site) -> Site {
        let beads = &self.beads[shade as usize];
        let sites = &self.site_of[beads.start as usize..beads.end as usize];
        // On a small board the choice must be the automaton's, which always goes by preference.
        if sites.len() > FEW_BEADS
            && maze.size().area() > SMALL_CELLS
            && let Some(site) = self.look_nearby(maze, shade, goal)
        {
            return site;
        }
        let goal = maze.cell(goal);
        let held = maze.cell(held);
        let sites = sites.iter().map(|&site| site as Site);
        let best = sites.min_by_key(|&site| preference(maze.cell(site), goal, held));
        best.expect("both boards hold the same colours")
    }

    fn look_nearby(&self, maze: &Maze, shade: Shade, goal: Site) -> Option<Site> {
        let mut sites = NEARBY.iter().map(|&(rows, cols)| maze.shifted(goal, rows, cols));
        sites.find(|&site| self.holds(site, shade))
    }
}

impl Finder for BeadIndex {
    fn load(&mut self, maze: &Maze, board: &[Shade], shades: usize, held: Site) {
        // Count the beads of each shade, give each shade an empty range with that much room after
        // it, and let the ranges grow.
        self.beads.clear();
        self.beads.resize(shades, 0..0);
        for &shade in board {
            self.beads[shade as usize].end += 1;
        }
        let mut first = NO_BEAD + 1;
        for beads in &mut self.beads {
            let count = beads.end;
            *beads = first..first;
            first += count;
        }
        self.bead_at[..maze.sites()].fill(NO_BEAD);
        for (row, shades) in board.chunks(maze.size().cols).enumerate() {
            for (site, &shade) in (maze.row_start(row)..).zip(shades) {
                if site != held {
                    let bead = self.beads[shade as usize].end;
                    self.beads[shade as usize].end += 1;
                    self.place(bead, site);
                }
            }
        }
    }

    #[inline]
    fn play(&mut self, held: Site, steps: &[Step], strides: &Strides) {
        let site_of = &mut *self.site_of;
        shift_beads(&mut self.bead_at, held, steps, strides, |bead, site| {
            site_of[bead as usize] = site as u32;
        });
    }

    #[inline]
    fn holds(&self, site: Site, shade: Shade) -> bool {
        self.beads[shade as usize].contains(&self.bead_at[site])
    }

    #[inline(always)]
    fn nearest(&self, maze: &Maze, shade: Shade, goal: Site, held: Site) -> Site {
        let beads = &self.beads[shade as usize];
        if beads.start + 1 == beads.end {
            self.site_of[beads.start as usize] as Site
        } else {
            self.choose(maze, shade, goal, held)
        }
    }

    #[inline]
    fn remove(&mut self, site: Site, shade: Shade) {
        // The shade's last bead takes over the number of the one that goes.
        let beads = &mut self.beads[shade as usize];
        beads.end -= 1;
        let site_of_last = self.site_of[beads.end as usize] as Site;
        self.place(self.bead_at[site], site_of_last);
        self.bead_at[site] = NO_BEAD;
    }
}
