//! Gives each tile a home: one of the cells in which the target has its kind.

use super::group::Group;
use super::motion::{CellSet, Motion, Pose};
use super::tiles::Tiles;

/// A target, and the group in which tiles travel to it.
#[derive(Clone, Copy)]
pub struct Homes<'a> {
    pub group: &'a Group,
    pub target: &'a Tiles,
    pub cells: usize,
}

/// The cell of a tile for which no home is left that it can reach upright.
#[derive(Debug)]
pub struct Homeless(pub usize);

impl Homes<'_> {
    /// A motion that would solve `tiles`, and that keeps each tile in its orbit. It need not be in
    /// the group.
    pub fn assign(&self, tiles: &Tiles) -> Result<Motion, Homeless> {
        let pose = |cell: usize| Pose::new(cell, tiles[cell].tilt());
        let suits = |cell: usize, home: usize| {
            tiles[cell].kind() == self.target[home].kind()
                && self.group.connects(pose(cell), Pose::upright(home))
        };
        let staying: CellSet = (0..self.cells).filter(|&cell| suits(cell, cell)).collect();
        let mut taken = staying;
        let mut motion = Motion::still();
        for cell in 0..self.cells {
            let home = if staying.contains(cell) {
                cell
            } else {
                let is_open = |&home: &usize| !taken.contains(home) && suits(cell, home);
                (0..self.cells).find(is_open).ok_or(Homeless(cell))?
            };
            taken.insert(home);
            motion.send(pose(cell), Pose::upright(home));
        }
        Ok(motion)
    }

    /// The pairs of homes that tiles can swap.
    pub fn twins(&self) -> Vec<Twins> {
        let pairs = (0..self.cells).flat_map(|high| (0..high).map(move |low| Twins { low, high }));
        let are_alike = |twins: &Twins| {
            self.target[twins.low] == self.target[twins.high]
                && self.group.connects(Pose::upright(twins.low), Pose::upright(twins.high))
        };
        pairs.filter(are_alike).collect()
    }
}

/// Two homes of one kind in one orbit.
#[derive(Clone, Copy)]
pub struct Twins {
    pub low: usize,
    pub high: usize,
}

impl Twins {
    /// `assignment`, but with the tiles that go to these homes changing places.
    pub fn swapped_in(self, assignment: &Motion) -> Motion {
        let mut swap = Motion::still();
        swap.send(Pose::upright(self.low), Pose::upright(self.high));
        swap.send(Pose::upright(self.high), Pose::upright(self.low));
        assignment.then(&swap)
    }
}
