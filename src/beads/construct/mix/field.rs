//! The board as the mixing sees it: in each cell, the goal of the bead that lies there.
//!
//! On its way along an axis, the held bead passes through one *slice* after another: rows if it
//! goes up or down, and columns if it goes sideways. The board is kept twice, in an [`AxisView`] for
//! each axis, so that the cells of a slice always lie side by side in memory.

use std::array::from_fn;

use crate::model::{Cell, MAX_SIDE, Neighbours, Shade, Size, Step};
use crate::simd::WordOperation::{Add, And, Greater, Max, Subtract};
use crate::simd::{WORDS, Words};

/// The way that the held bead travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Vertical => Self::Horizontal,
            Self::Horizontal => Self::Vertical,
        }
    }

    /// The step that goes so far along this axis and so far across it.
    #[inline(always)]
    pub fn step(self, along: i32, across: i32) -> Step {
        match self {
            Self::Vertical => Step::towards(along, across),
            Self::Horizontal => Step::towards(across, along),
        }
    }
}

/// From one slice of a view to the next: the longest side, rounded up to whole cache lines.
pub const STRIDE: usize = MAX_SIDE.next_multiple_of(2 * WORDS);

const CELLS: usize = MAX_SIDE * STRIDE;

/// The goal across the board of a cell beyond its edge, on a board that is narrower than a vector.
/// To step there costs more than any leg can gain.
const BEYOND_EDGE: i16 = i16::MAX / 2;

/// A bead's goal, counted from 0 along the axis of a view and across it.
#[derive(Clone, Copy)]
pub struct ViewGoal {
    along: i16,
    across: i16,
}

impl ViewGoal {
    /// The same goal, as the other view counts it.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self { along: self.across, across: self.along }
    }
}

/// The board, slice by slice. A cell's index is its slice times [`STRIDE`], plus its place in that.
///
/// All goals along come first, then all goals across, so that one address serves both.
pub struct AxisView(Box<[i16; 2 * CELLS]>);

impl Default for AxisView {
    fn default() -> Self {
        Self(vec![0; 2 * CELLS].try_into().expect("the vector has that length"))
    }
}

impl AxisView {
    #[inline(always)]
    fn along(&self) -> &[i16; CELLS] {
        &self.0.as_chunks().0[0]
    }

    #[inline(always)]
    fn across(&self) -> &[i16; CELLS] {
        &self.0.as_chunks().0[1]
    }

    #[inline(always)]
    pub fn borrow(&mut self) -> ViewMut<'_> {
        ViewMut(self.0.as_chunks_mut().0.first_chunk_mut().expect("it has two halves"))
    }
}

/// A view, borrowed for a hot loop: its address stays in a register however much is written.
pub struct ViewMut<'a>(&'a mut [[i16; CELLS]; 2]);

impl ViewMut<'_> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> ViewGoal {
        let [along, across] = &*self.0;
        ViewGoal { along: along[index], across: across[index] }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, goal: ViewGoal) {
        let [along, across] = &mut *self.0;
        along[index] = goal.along;
        across[index] = goal.across;
    }

    /// The goals along and across of one vector's worth of cells.
    #[inline(always)]
    pub fn load<W: Words>(&self, cpu: W, first: usize) -> [W::Words; 2] {
        let [along, across] = &*self.0;
        [load(cpu, along, first), load(cpu, across, first)]
    }
}

/// How far the beads are from their goals, summed over the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct DistanceSums {
    /// By [`Axis`].
    pub along: [u32; 2],
    /// Counting for each bead only the longer of its two distances.
    pub longer: u32,
}

impl DistanceSums {
    /// The steps that the beads have left to go.
    pub fn steps(self, neighbours: Neighbours) -> u32 {
        match neighbours {
            Neighbours::Eight => self.longer,
            Neighbours::Four => self.along.iter().sum(),
        }
    }
}

/// All arrays are indexed by [`Axis`].
#[derive(Default)]
pub struct GoalField {
    pub views: [AxisView; 2],
    /// The held bead's row and column, from 0.
    pub held: [usize; 2],
    sides: [usize; 2],
}

impl GoalField {
    /// `goals` has the goal of the bead in each cell, row by row.
    pub fn load(&mut self, size: Size, goals: &[Cell], held: Cell) {
        self.sides = [size.rows, size.cols];
        self.held = [usize::from(held.row) - 1, usize::from(held.col) - 1];
        let [mut rows, mut columns] = self.views.each_mut().map(AxisView::borrow);
        for (row, goals) in goals.chunks(size.cols).enumerate() {
            for (col, goal) in goals.iter().enumerate() {
                let goal = ViewGoal { along: goal.row as i16 - 1, across: goal.col as i16 - 1 };
                rows.set(row * STRIDE + col, goal);
                columns.set(col * STRIDE + row, goal.transposed());
            }
        }
        for axis in Axis::BOTH {
            for slice in 0..self.side(axis) {
                for place in self.side(axis.other())..WORDS {
                    let beyond = ViewGoal { along: 0, across: BEYOND_EDGE };
                    self.views[axis as usize].borrow().set(slice * STRIDE + place, beyond);
                }
            }
        }
    }

    /// The cells from one end of the board to the other.
    #[inline]
    pub fn side(&self, axis: Axis) -> usize {
        self.sides[axis as usize]
    }

    pub fn held_cell(&self) -> Cell {
        let [row, col] = self.held;
        Cell::new(row as u16 + 1, col as u16 + 1)
    }

    /// Writes the board as it is now, taking each bead's shade from its goal in `target`.
    pub fn read_back(&self, target: &[Shade], board: &mut Vec<Shade>) {
        let [height, width] = self.sides;
        let rows = &self.views[Axis::Vertical as usize];
        board.clear();
        for (goal_rows, goal_cols) in
            rows.along().chunks(STRIDE).zip(rows.across().chunks(STRIDE)).take(height)
        {
            let goals = goal_rows[..width].iter().zip(goal_cols);
            board.extend(goals.map(|(&row, &col)| target[row as usize * width + col as usize]));
        }
    }

    /// For each bead in a slice, how far on in that slice it has to go.
    #[inline(always)]
    pub fn offsets_in(&self, axis: Axis, slice: usize) -> impl Iterator<Item = i32> {
        let goals =
            &self.views[axis as usize].across()[slice * STRIDE..][..self.side(axis.other())];
        goals.iter().enumerate().map(|(place, &goal)| i32::from(goal - place as i16))
    }

    /// The held bead counts as being at its goal.
    #[inline(always)]
    pub fn distances<W: Words>(&mut self, cpu: W) -> DistanceSums {
        /// So many distances fit a 16-bit sum.
        const ROWS_PER_SUM: usize = i16::MAX as usize / MAX_SIDE;
        let [height, width] = self.sides;
        let [held_row, held_col] = self.held;
        let mut rows = self.views[Axis::Vertical as usize].borrow();
        let in_place = ViewGoal { along: held_row as i16, across: held_col as i16 };
        rows.set(held_row * STRIDE + held_col, in_place);

        let mut totals = [0; 3];
        for first_col in (0..width).step_by(WORDS) {
            let lanes = cpu.load_words(&from_fn(|lane| lane as i16));
            let cols = cpu.combine_words(Add, lanes, cpu.splat_word(first_col as i16));
            let on_board = cpu.combine_words(Greater, cpu.splat_word(width as i16), cols);
            for first_row in (0..height).step_by(ROWS_PER_SUM) {
                let mut sums = [cpu.splat_word(0); 3];
                for row in first_row..height.min(first_row + ROWS_PER_SUM) {
                    let [goal_rows, goal_cols] = rows.load(cpu, row * STRIDE + first_col);
                    let vertical = apart(cpu, goal_rows, cpu.splat_word(row as i16));
                    let horizontal = apart(cpu, goal_cols, cols);
                    let longer = cpu.combine_words(Max, vertical, horizontal);
                    for (sum, distances) in sums.iter_mut().zip([vertical, horizontal, longer]) {
                        *sum = cpu.combine_words(Add, *sum, distances);
                    }
                }
                for (total, sum) in totals.iter_mut().zip(sums) {
                    let sum = cpu.store_words(cpu.combine_words(And, sum, on_board));
                    *total += sum.iter().map(|&lane| lane as u32).sum::<u32>();
                }
            }
        }
        let [vertical, horizontal, longer] = totals;
        DistanceSums { along: [vertical, horizontal], longer }
    }
}

/// One vector's worth of values.
#[inline(always)]
pub fn load<W: Words, const N: usize>(cpu: W, values: &[i16; N], first: usize) -> W::Words {
    assert!(first <= N - WORDS, "a slice is padded to whole vectors");
    cpu.load_words(values[first..first + WORDS].try_into().expect("the range is one vector long"))
}

#[inline(always)]
fn apart<W: Words>(cpu: W, one: W::Words, other: W::Words) -> W::Words {
    let ahead = cpu.combine_words(Subtract, one, other);
    cpu.combine_words(Max, ahead, cpu.combine_words(Subtract, other, one))
}
