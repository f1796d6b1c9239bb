//! What a sequence of turns does to the tiles, whichever tiles they are.

use std::array;

use crate::model::{MAX_SMALL_SIDE, Quarters};

/// The cells of the largest board. Smaller boards leave the rest of their arrays unused.
pub const MOST_CELLS: usize = MAX_SMALL_SIDE * MAX_SMALL_SIDE;
/// The quarters in a full turn, and so the tilts that a tile can have.
pub const FULL_TURN: Quarters = 4;
/// The poses on the largest board.
pub const MOST_POSES: usize = MOST_CELLS * FULL_TURN as usize;

/// The quarter turns that undo `quarters`.
#[inline]
pub fn undoing(quarters: Quarters) -> Quarters {
    (FULL_TURN - quarters) % FULL_TURN
}

/// Where a tile is, and its tilt: its clockwise quarter turns from upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose(u8);

impl Pose {
    #[inline]
    pub fn new(cell: usize, tilt: Quarters) -> Self {
        debug_assert!(cell < MOST_CELLS && tilt < FULL_TURN);
        Self(cell as u8 * FULL_TURN + tilt)
    }

    #[inline]
    pub fn upright(cell: usize) -> Self {
        Self::new(cell, 0)
    }

    #[inline]
    pub fn cell(self) -> usize {
        usize::from(self.0 / FULL_TURN)
    }

    #[inline]
    pub fn tilt(self) -> Quarters {
        self.0 % FULL_TURN
    }

    /// A number below [`MOST_POSES`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn tilted(self, quarters: Quarters) -> Self {
        Self::new(self.cell(), (self.tilt() + quarters) % FULL_TURN)
    }
}

/// The poses, in three different cells, that a 3-cycle passes round.
pub type Ring = [Pose; 3];

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(u64);

impl CellSet {
    #[inline]
    pub fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.0 |= 1 << cell;
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The cells in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let cell = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Some(cell)
        })
    }
}

impl FromIterator<usize> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |bits, cell| bits | 1 << cell))
    }
}

/// A permutation of the cells that also tilts tiles: an element of the puzzle's group. For each
/// cell it holds the pose in which an upright tile from there ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion([Pose; MOST_CELLS]);

/// Cells whose tiles a motion passes round in a ring.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub len: usize,
    /// The tilt that a tile gains by going all the way round.
    pub tilt: Quarters,
}

impl Cycle {
    /// How often the motion must be made to leave these tiles as they were.
    #[inline]
    pub fn order(self) -> usize {
        match self.tilt {
            0 => self.len,
            2 => 2 * self.len,
            _ => 4 * self.len,
        }
    }
}

impl Motion {
    /// The motion that moves nothing.
    pub fn still() -> Self {
        Self(array::from_fn(Pose::upright))
    }

    /// The motion that takes each of three poses to the next, and the last to the first.
    pub fn three_cycle([first, second, third]: Ring) -> Self {
        let mut motion = Self::still();
        motion.send(first, second);
        motion.send(second, third);
        motion.send(third, first);
        motion
    }

    pub fn is_still(&self) -> bool {
        *self == Self::still()
    }

    /// Where an upright tile from `cell` ends.
    #[inline]
    pub fn destination(&self, cell: usize) -> Pose {
        self.0[cell]
    }

    /// Makes a tile in the pose `from` end in the pose `to`. The caller sees to it that the whole
    /// stays a permutation.
    #[inline]
    pub fn send(&mut self, from: Pose, to: Pose) {
        self.0[from.cell()] = to.tilted(undoing(from.tilt()));
    }

    /// Where a tile in this pose ends.
    #[inline]
    pub fn carry(&self, pose: Pose) -> Pose {
        self.0[pose.cell()].tilted(pose.tilt())
    }

    /// This motion, and then `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        // In two passes, since the second can then use vector instructions.
        let carried = self.0.map(|pose| next.destination(pose.cell()));
        Self(array::from_fn(|cell| carried[cell].tilted(self.0[cell].tilt())))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = *self;
        for (cell, &destination) in self.0.iter().enumerate() {
            inverse.send(destination, Pose::upright(cell));
        }
        inverse
    }

    /// The cells whose tiles it moves or tilts.
    pub fn support(&self) -> CellSet {
        (0..MOST_CELLS).filter(|&cell| self.0[cell] != Pose::upright(cell)).collect()
    }

    /// The cycles that pass through `cells`.
    pub fn cycles(&self, cells: CellSet) -> impl Iterator<Item = Cycle> {
        let mut seen = CellSet::default();
        cells.iter().filter_map(move |first| {
            let mut pose = Pose::upright(first);
            let mut len = 0;
            while !seen.contains(pose.cell()) {
                seen.insert(pose.cell());
                pose = self.carry(pose);
                len += 1;
            }
            (len > 0).then_some(Cycle { len, tilt: pose.tilt() })
        })
    }

    /// Whether it takes an odd number of swaps to permute `cells` as this does.
    pub fn is_odd_on(&self, cells: CellSet) -> bool {
        self.cycles(cells).filter(|cycle| cycle.len % 2 == 0).count() % 2 == 1
    }
}
