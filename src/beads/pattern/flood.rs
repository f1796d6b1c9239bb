//! Breadth-first search for the nearest cell of some kind.

use crate::model::{Cell, Size, Step};

const UNREACHED: u32 = u32::MAX;

/// The distances from one cell, as far as the last search went.
pub struct Flood {
    size: Size,
    steps: &'static [Step],
    distances: Vec<u32>,
    /// The cells that have a distance, nearest first. It is the search's queue too.
    reached: Vec<Cell>,
}

impl Flood {
    pub fn new(size: Size, steps: &'static [Step]) -> Self {
        Self { size, steps, distances: vec![UNREACHED; size.area()], reached: Vec::new() }
    }

    /// The nearest cell that `is_sought`, by way of cells that are open.
    pub fn nearest(
        &mut self,
        origin: Cell,
        is_open: impl Fn(Cell) -> bool,
        is_sought: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        for cell in self.reached.drain(..) {
            self.distances[self.size.index(cell)] = UNREACHED;
        }
        self.reach(origin, 0);
        let mut expanded = 0;
        while let Some(&cell) = self.reached.get(expanded) {
            if is_sought(cell) {
                return Some(cell);
            }
            expanded += 1;
            let distance = self.distance(cell) + 1;
            for &step in self.steps {
                let next = cell.after(step);
                if self.size.contains(next) && self.distance(next) == UNREACHED && is_open(next) {
                    self.reach(next, distance);
                }
            }
        }
        None
    }

    fn reach(&mut self, cell: Cell, distance: u32) {
        self.distances[self.size.index(cell)] = distance;
        self.reached.push(cell);
    }

    /// The cells that the last search reached.
    pub fn reached(&self) -> &[Cell] {
        &self.reached
    }

    /// The steps from the origin, or more than any route takes if the cell was not reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> u32 {
        self.distances[self.size.index(cell)]
    }

    /// The cells of a shortest route to a cell that was reached, the origin left out.
    pub fn route_to(&self, mut cell: Cell) -> Vec<Cell> {
        let mut route = Vec::new();
        while self.distance(cell) > 0 {
            route.push(cell);
            let mut neighbours = self.steps.iter().map(|&step| cell.after(step));
            let is_nearer = |&other: &Cell| {
                self.size.contains(other) && self.distance(other) < self.distance(cell)
            };
            cell = neighbours.find(is_nearer).expect("it was reached from a neighbour");
        }
        route.reverse();
        route
    }
}
