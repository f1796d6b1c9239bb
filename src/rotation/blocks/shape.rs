//! The geometry of a puzzle, from which all else is worked out.

use std::fmt;

use super::motion::{FULL_TURN, Motion, Pose};
use crate::model::{Instance, Quarters, Size};

/// What decides the arrangements that turns can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: Size,
    /// The side of a block.
    pub block: usize,
    pub is_oriented: bool,
}

impl Shape {
    pub fn of(instance: &Instance) -> Self {
        Self {
            size: instance.size(),
            block: instance.rules.block.into(),
            is_oriented: instance.orientation().is_some(),
        }
    }

    pub fn cells(self) -> usize {
        self.size.area()
    }

    /// The tilts that a tile can have are those below this.
    pub fn tilts(self) -> Quarters {
        if self.is_oriented { FULL_TURN } else { 1 }
    }

    pub fn poses(self) -> impl Iterator<Item = Pose> {
        let in_cell = move |cell| (0..self.tilts()).map(move |tilt| Pose::new(cell, tilt));
        (0..self.cells()).flat_map(in_cell)
    }

    /// The grid of the blocks' top left cells. Blocks are numbered through it row by row.
    pub fn blocks(self) -> Size {
        Size::new(self.size.rows + 1 - self.block, self.size.cols + 1 - self.block)
    }

    /// A clockwise quarter turn of a block: its rows become its columns, from the right.
    ///
    /// ```text
    /// a b c      g d a
    /// d e f  ->  h e b
    /// g h i      i f c
    /// ```
    pub fn quarter_turn(self, block: usize) -> Motion {
        let corner = self.size.index(self.blocks().cell(block));
        let cell = |down: usize, right: usize| corner + down * self.size.cols + right;
        let tilt = Quarters::from(self.is_oriented);
        let mut motion = Motion::still();
        for down in 0..self.block {
            for right in 0..self.block {
                let destination = cell(right, self.block - 1 - down);
                motion.send(Pose::upright(cell(down, right)), Pose::new(destination, tilt));
            }
        }
        motion
    }

    /// The clockwise quarter turn of each block.
    pub fn quarter_turns(self) -> Vec<Motion> {
        (0..self.blocks().area()).map(|block| self.quarter_turn(block)).collect()
    }
}

/// As in the names of tables: `4x5n3`, rows first, and then `o` if tiles are oriented.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}n{}{}", self.size, self.block, if self.is_oriented { "o" } else { "" })
    }
}
