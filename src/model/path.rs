//! A drag, packed as its first cell and one byte per move.

use crate::model::{Cell, Size, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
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

    /// The steps that undo the drag.
    pub fn backwards(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().rev().map(|step| step.reversed())
    }

    /// Drags a bead of `board` along the path, and returns the cell where it ends.
    pub fn apply<T>(&self, size: Size, board: &mut [T]) -> Cell {
        self.steps.iter().fold(self.first, |cell, &step| {
            board.swap(size.index(cell), size.index(cell.after(step)));
            cell.after(step)
        })
    }
}
