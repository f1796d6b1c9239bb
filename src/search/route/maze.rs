//! A board with walls round it, on which routes are searched.

use std::ops::ControlFlow;

use super::Tally;
use super::stamps::{REACH, Site, SiteMap, Stamps};
use crate::model::{Cell, Neighbours, Size, Step};

/// The walls are this thick, so a look this far from any cell needs no edge test.
pub const MARGIN: usize = 3;

/// A route to find. Neither end is a wall or the avoided site.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub from: Site,
    pub to: Site,
    pub avoid: Site,
}

/// The open and the walled sites of a board.
#[derive(Default)]
pub struct Maze {
    pub stamps: Stamps,
    size: Size,
    neighbours: Neighbours,
    stride: usize,
    /// What each step adds to a site, wrapping.
    strides: [usize; 8],
    /// Row and column; a pair of plain numbers so that the memory starts as untouched zeros.
    cells: SiteMap<[u16; 2]>,
}

impl Maze {
    /// Opens every cell of a board of this size.
    pub fn reset(&mut self, size: Size, neighbours: Neighbours) {
        self.neighbours = neighbours;
        if size != self.size {
            self.size = size;
            self.stride = size.cols + MARGIN;
            self.strides = Step::strides(self.stride).map(isize::cast_unsigned);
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

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// How many sites the board and its walls take.
    pub fn sites(&self) -> usize {
        self.row_start(self.size.rows + MARGIN) + MARGIN
    }

    /// The first site of a row, counted from 0.
    pub fn row_start(&self, row: usize) -> Site {
        REACH + (row + MARGIN) * self.stride
    }

    #[inline]
    pub fn site(&self, cell: Cell) -> Site {
        self.row_start(usize::from(cell.row) - 1) + usize::from(cell.col) - 1
    }

    #[inline]
    pub fn cell(&self, site: Site) -> Cell {
        let [row, col] = self.cells[site];
        Cell::new(row, col)
    }

    #[inline]
    pub fn offset(&self, from: Site, to: Site) -> (i32, i32) {
        self.cell(from).offset_to(self.cell(to))
    }

    /// What to add to a site, wrapping, to go so many rows down and columns right.
    #[inline]
    pub fn displacement(&self, rows: i32, cols: i32) -> usize {
        (rows as isize * self.stride as isize + cols as isize) as usize
    }

    pub fn strides(&self) -> &[usize; 8] {
        &self.strides
    }

    #[inline]
    pub fn stride_of(&self, step: Step) -> usize {
        self.strides[step.index()]
    }

    #[inline]
    pub fn after(&self, site: Site, step: Step) -> Site {
        site.wrapping_add(self.stride_of(step))
    }

    #[inline]
    pub fn after_many(&self, site: Site, (step, times): (Step, usize)) -> Site {
        site.wrapping_add(self.stride_of(step).wrapping_mul(times))
    }

    #[inline]
    pub fn is_open(&self, site: Site) -> bool {
        self.stamps.is_open(site)
    }

    /// Starts a search, with the trip's first site and its avoided site spent. Breaks off with the
    /// route where the first expansion would find the goal, as it does for most steps of a haul.
    #[inline]
    pub(super) fn begin(
        &mut self,
        trip: Trip,
        route: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> ControlFlow<()> {
        route.clear();
        let (rows, cols) = self.offset(trip.from, trip.to);
        let distance = self.neighbours.span((rows, cols));
        if distance <= 1 {
            route.extend((distance == 1).then(|| Step::towards(rows, cols)));
            tally.searched(distance as usize);
            return ControlFlow::Break(());
        }
        self.stamps.next_epoch();
        self.stamps.visit(trip.avoid);
        self.stamps.visit(trip.from);
        ControlFlow::Continue(())
    }

    /// Reads a route off the index of the step that reached each site, last step first.
    #[inline]
    pub(super) fn trace(&self, trip: Trip, came_by: &SiteMap<u8>, route: &mut Vec<Step>) {
        let mut site = trip.to;
        while site != trip.from {
            let step = Step::from_index(came_by[site].into());
            route.push(step);
            site = site.wrapping_sub(self.stride_of(step));
        }
    }
}
