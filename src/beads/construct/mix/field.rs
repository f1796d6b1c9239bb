//! The board as the mixing sees it: in each cell, the goal of the bead that lies there.

use std::array::from_fn;

use crate::model::{Cell, MAX_SIDE, Neighbours, Shade, Size, Step};
use crate::simd::WordOperation::{And, Greater, Max, Subtract};
use crate::simd::{WORDS, Words};

/// The way that the held bead crosses the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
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

    /// The steps that go so far along this axis, by the two lowest bits of how far they go across.
    #[inline(always)]
    pub fn steps_by_turn(self, along: i32) -> [Step; 4] {
        let straight = self.step(along, 0);
        [straight, self.step(along, 1), straight, self.step(along, -1)]
    }
}

/// The longest row or column, rounded up to whole cache lines.
pub const SLICE_CELLS: usize = MAX_SIDE.next_multiple_of(2 * WORDS);

/// The goal across the board of a cell beyond its edge, for a board that is narrower than a vector.
/// To step there costs more than any leg can gain.
const BEYOND_EDGE: i16 = i16::MAX / 2;

/// A row, for a vertical crossing, or a column, for a horizontal one. It has each bead's goal,
/// counted from 0 along the crossing's axis and across it.
#[derive(Clone)]
#[repr(align(64))]
pub struct Slice {
    pub along: [i16; SLICE_CELLS],
    pub across: [i16; SLICE_CELLS],
}

impl Slice {
    fn end_at(&mut self, cells: usize) {
        if cells < WORDS {
            self.along[cells..WORDS].fill(0);
            self.across[cells..WORDS].fill(BEYOND_EDGE);
        }
    }
}

/// How far the beads are from their goals, summed over the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distances {
    /// By [`Axis`].
    pub along: [u32; 2],
    /// Counting for each bead only the longer of its two distances.
    pub longer: u32,
}

impl Distances {
    /// The steps that the beads have left to go.
    pub fn steps(self, neighbours: Neighbours) -> u32 {
        match neighbours {
            Neighbours::Eight => self.longer,
            Neighbours::Four => self.along.iter().sum(),
        }
    }
}

/// The board is kept twice, by rows and by columns, so that on either axis the cells which the held
/// bead can choose from lie side by side.
#[derive(Default)]
pub struct Field {
    /// By [`Axis`]: the rows, then the columns.
    pub slices: [Vec<Slice>; 2],
    /// By [`Axis`]: the held bead's row and column, from 0.
    pub held: [usize; 2],
}

impl Field {
    /// `goals` has the goal of the bead in each cell, row by row.
    pub fn load(&mut self, size: Size, goals: &[Cell], held: Cell) {
        const EMPTY: Slice = Slice { along: [0; SLICE_CELLS], across: [0; SLICE_CELLS] };
        let [rows, columns] = &mut self.slices;
        rows.resize(size.rows, EMPTY);
        columns.resize(size.cols, EMPTY);
        for (row_index, (row, goals)) in rows.iter_mut().zip(goals.chunks(size.cols)).enumerate() {
            for (col_index, (column, goal)) in columns.iter_mut().zip(goals).enumerate() {
                let goal_row = goal.row as i16 - 1;
                let goal_col = goal.col as i16 - 1;
                row.along[col_index] = goal_row;
                row.across[col_index] = goal_col;
                column.along[row_index] = goal_col;
                column.across[row_index] = goal_row;
            }
        }
        for slice in rows.iter_mut() {
            slice.end_at(size.cols);
        }
        for slice in columns.iter_mut() {
            slice.end_at(size.rows);
        }
        self.held = [usize::from(held.row) - 1, usize::from(held.col) - 1];
    }

    /// The cells from one end of the board to the other.
    #[inline]
    pub fn side(&self, axis: Axis) -> usize {
        self.slices[axis as usize].len()
    }

    pub fn held_cell(&self) -> Cell {
        let [row, col] = self.held;
        Cell::new(row as u16 + 1, col as u16 + 1)
    }

    /// The goal of the bead in a cell. That of the held bead means nothing.
    #[inline]
    pub fn goal(&self, cell: Cell) -> Cell {
        let row = &self.slices[Axis::Vertical as usize][usize::from(cell.row) - 1];
        let col = usize::from(cell.col) - 1;
        Cell::new(row.along[col] as u16 + 1, row.across[col] as u16 + 1)
    }

    /// Writes the board as it is now, taking each bead's shade from its goal in `target`.
    pub fn read_back(&self, target: &[Shade], board: &mut Vec<Shade>) {
        let cols = self.side(Axis::Horizontal);
        board.clear();
        for row in &self.slices[Axis::Vertical as usize] {
            let goals = row.along[..cols].iter().zip(&row.across);
            board.extend(goals.map(|(&row, &col)| target[row as usize * cols + col as usize]));
        }
    }

    /// The held bead counts as being at its goal.
    #[inline(always)]
    pub fn distances<W: Words>(&mut self, cpu: W) -> Distances {
        let width = self.side(Axis::Horizontal);
        let rows = &mut self.slices[Axis::Vertical as usize];
        let [held_row, held_col] = self.held;
        rows[held_row].along[held_col] = held_row as i16;
        rows[held_row].across[held_col] = held_col as i16;

        let mut sums = [[0; WORDS]; 3];
        for first in (0..width).step_by(WORDS) {
            let cols = cpu.load_words(&from_fn(|lane| (first + lane) as i16));
            let on_board = cpu.combine_words(Greater, cpu.splat_word(width as i16), cols);
            for (row_index, row) in rows.iter().enumerate() {
                let goal_rows = cpu.load_words(band(&row.along, first));
                let goal_cols = cpu.load_words(band(&row.across, first));
                let vertical = apart(cpu, goal_rows, cpu.splat_word(row_index as i16));
                let horizontal = apart(cpu, goal_cols, cols);
                let longer = cpu.combine_words(Max, vertical, horizontal);
                for (sum, distances) in sums.iter_mut().zip([vertical, horizontal, longer]) {
                    let distances = cpu.store_words(cpu.combine_words(And, distances, on_board));
                    for lane in 0..WORDS {
                        sum[lane] += u32::from(distances[lane] as u16);
                    }
                }
            }
        }
        let [vertical, horizontal, longer] = sums.map(|sum| sum.iter().sum());
        Distances { along: [vertical, horizontal], longer }
    }
}

/// One vector's worth of a slice.
#[inline(always)]
pub fn band(values: &[i16; SLICE_CELLS], first: usize) -> &[i16; WORDS] {
    values[first..].first_chunk().expect("a slice is padded to whole vectors")
}

#[inline(always)]
fn apart<W: Words>(cpu: W, one: W::Words, other: W::Words) -> W::Words {
    let ahead = cpu.combine_words(Subtract, one, other);
    cpu.combine_words(Max, ahead, cpu.combine_words(Subtract, other, one))
}
