//! A board with walls round it, on which routes are searched.
//!
//! Sites run row by row. The walls between two rows serve as the right edge of one and the left
//! edge of the next, so a step in one direction always adds the same *stride* to a site:
//!
//! ```text
//!  # # # # # #
//!  . . . # # #      stride of Right: 1
//!  . . . # # #      stride of Down:  6
//!  # # # # # #
//! ```

use super::sites::{REACH, Site, SiteMap};
use super::stamps::Stamps;
use crate::model::{Cell, Neighbours, Size, Step};

/// The walls are this thick, so a look this far from any cell needs no edge test.
pub const MARGIN: usize = 3;

/// A route to find. Neither end is a wall or the avoided site.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// Where it starts.
    pub from: Site,
    /// Its goal.
    pub to: Site,
    /// An open site that it must not enter.
    pub avoid: Site,
}

/// What each step adds to a site, wrapping.
#[derive(Clone, Copy, Default)]
pub struct Strides([usize; 8]);

impl Strides {
    /// What `step` adds.
    #[inline]
    pub fn of(&self, step: Step) -> usize {
        self.0[step.index()]
    }

    /// The site one step on.
    #[inline]
    pub fn after(&self, site: Site, step: Step) -> Site {
        site.wrapping_add(self.of(step))
    }
}

/// The open and the walled sites of a board.
#[derive(Default)]
pub struct Maze {
    /// The walls, and the visits of the latest search.
    pub stamps: Stamps,
    /// What each step adds to a site.
    pub strides: Strides,
    size: Size,
    neighbours: Neighbours,
    /// The sites from one row to the next.
    width: usize,
    /// Row and column, as plain numbers so that the memory starts as untouched zeros.
    cells: SiteMap<[u16; 2]>,
}

impl Maze {
    /// Opens every cell of a board of this size.
    pub fn reset(&mut self, size: Size, neighbours: Neighbours) {
        self.neighbours = neighbours;
        if size != self.size {
            self.size = size;
            self.width = size.cols + MARGIN;
            self.strides = Strides(Step::strides(self.width).map(isize::cast_unsigned));
            for cell in size.cells() {
                let site = self.site(cell);
                self.cells[site] = [cell.row, cell.col];
            }
        }
        self.stamps.wall_all(self.sites());
        for row in 0..size.rows {
            self.stamps.open(self.row_start(row), size.cols);
        }
    }

    /// The board's size, without its walls.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The steps that a route may take.
    #[inline]
    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// How many sites the board and its walls take.
    pub fn sites(&self) -> usize {
        self.row_start(self.size.rows + MARGIN) + MARGIN
    }

    /// The first site of a row, counted from 0.
    #[inline]
    pub fn row_start(&self, row: usize) -> Site {
        REACH + (row + MARGIN) * self.width
    }

    /// The site of a cell.
    #[inline]
    pub fn site(&self, cell: Cell) -> Site {
        self.row_start(usize::from(cell.row) - 1) + usize::from(cell.col) - 1
    }

    /// The cell at a site that is on the board.
    #[inline]
    pub fn cell(&self, site: Site) -> Cell {
        let [row, col] = self.cells[site];
        Cell::new(row, col)
    }

    /// How many rows down and columns right `to` lies.
    #[inline]
    pub fn offset(&self, from: Site, to: Site) -> (i32, i32) {
        self.cell(from).offset_to(self.cell(to))
    }

    /// The site so many rows down and columns right.
    #[inline]
    pub fn shifted(&self, site: Site, rows: i32, cols: i32) -> Site {
        site.wrapping_add_signed(rows as isize * self.width as isize + cols as isize)
    }

    /// The site one step on.
    #[inline]
    pub fn after(&self, site: Site, step: Step) -> Site {
        self.strides.after(site, step)
    }

    /// The site so many equal steps on.
    #[inline]
    pub fn after_many(&self, site: Site, step: Step, times: usize) -> Site {
        site.wrapping_add(self.strides.of(step).wrapping_mul(times))
    }

    /// Whether `site` is no wall.
    #[inline]
    pub fn is_open(&self, site: Site) -> bool {
        self.stamps.is_open(site)
    }

    /// Appends the route of a trip whose first expansion would find the goal, as it does for most
    /// steps of a haul, and returns the sites that this expands. None if the goal is further.
    #[inline]
    pub(super) fn step_to_neighbour(&self, trip: Trip, steps: &mut Vec<Step>) -> Option<usize> {
        let (rows, cols) = self.offset(trip.from, trip.to);
        let distance = self.neighbours.span((rows, cols));
        if distance == 1 {
            steps.push(Step::towards(rows, cols));
        }
        (distance <= 1).then_some(distance as usize)
    }

    /// Appends the route that `came_by` records, as the index of the step that reached each site.
    #[inline]
    pub(super) fn trace(&self, trip: Trip, came_by: &SiteMap<u8>, steps: &mut Vec<Step>) {
        let before = steps.len();
        let mut site = trip.to;
        while site != trip.from {
            let step = Step::from_index(came_by[site].into());
            steps.push(step);
            site = site.wrapping_sub(self.strides.of(step));
        }
        steps[before..].reverse();
    }
}
