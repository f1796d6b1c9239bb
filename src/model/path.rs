//! A drag, packed as its first cell and one byte per move.

use crate::model::{Cell, Size, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Where the bead is picked up.
    pub first: Cell,
    pub steps: Vec<Step>,
}

impl Default for Path {
    fn default() -> Self {
        Self { first: Cell::new(1, 1), steps: Vec::new() }
    }
}

impl Path {
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// Every cell visited, the first included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let walk = |cell: &mut Cell, &step| {
            *cell = cell.after(step);
            Some(*cell)
        };
        std::iter::once(self.first).chain(self.steps.iter().scan(self.first, walk))
    }

    /// Where the bead is put down.
    pub fn last(&self) -> Cell {
        self.steps.iter().fold(self.first, |cell, &step| cell.after(step))
    }

    /// The steps that undo the drag.
    pub fn backwards(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().rev().map(|step| step.reversed())
    }

    /// Drags a bead of `board` along the path, and returns the cell where it ends.
    #[inline]
    pub fn apply<T>(&self, size: Size, board: &mut [T]) -> Cell {
        let mut held = self.first;
        for &step in &self.steps {
            let next = held.after(step);
            board.swap(size.index(held), size.index(next));
            held = next;
        }
        held
    }
}
