//! Giving each bead a goal: a cell of the target that wants its colour.

use crate::beads::construct::plain::Task;
use crate::model::{Cell, Neighbours, Shade, Size};

/// Memory that is reused from one board to the next.
#[derive(Default)]
pub struct Goals {
    /// The goal of the bead in each cell, row by row.
    pub of_cell: Vec<Cell>,
    /// The cells of the start and of the target, sorted by shade.
    beads: Vec<Cell>,
    wanting: Vec<Cell>,
    /// By shade: where its cells end in those lists.
    ends: Vec<u32>,
    /// By shade: the sum of the offsets, down and right, that its beads must travel.
    drifts: Vec<[i32; 2]>,
}

impl Goals {
    /// About what [`distance`](Self::distance) would be, without choosing any goal.
    ///
    /// On a random board it exceeds the drift by a factor that grows with the logarithm of the
    /// beads to a colour.
    pub fn guess_distance(&mut self, task: Task) -> u64 {
        let beads_per_shade = task.size.area() / task.shades;
        self.drift(task) * u64::from(3 + beads_per_shade.ilog2()) / 4
    }

    /// A total distance that the beads must travel whichever goals they get: the centre of each
    /// colour has to move to where it is in the target.
    fn drift(&mut self, task: Task) -> u64 {
        self.drifts.clear();
        self.drifts.resize(task.shades, [0; 2]);
        let rows = task.start.chunks(task.size.cols).zip(task.target.chunks(task.size.cols));
        for (row, (start, target)) in (0..).zip(rows) {
            for (col, (&bead, &wanted)) in (0..).zip(start.iter().zip(target)) {
                let [down, right] = self.drifts[bead as usize];
                self.drifts[bead as usize] = [down - row, right - col];
                let [down, right] = self.drifts[wanted as usize];
                self.drifts[wanted as usize] = [down + row, right + col];
            }
        }
        self.drifts
            .iter()
            .map(|&[down, right]| u64::from(Neighbours::Eight.span((down, right))))
            .sum()
    }

    /// Gives the held bead the last cell, and every other bead a goal that is not far away.
    pub fn assign(&mut self, task: Task) {
        if task.shades == task.size.area() {
            self.assign_distinct(task);
        } else {
            self.assign_by_halving(task);
        }
    }

    /// The total distance of the beads from their goals, with diagonal steps.
    pub fn distance(&self, size: Size) -> u64 {
        let mut total = 0;
        for (row, goals) in (1..).zip(self.of_cell.chunks(size.cols)) {
            let distance = |(col, &goal)| Neighbours::Eight.distance(Cell::new(row, col), goal);
            total += u64::from((1..).zip(goals).map(distance).sum::<u32>());
        }
        total
    }

    fn assign_distinct(&mut self, task: Task) {
        self.wanting.resize(task.shades, task.held);
        for (row, shades) in (1..).zip(task.target.chunks(task.size.cols)) {
            for (col, &shade) in (1..).zip(shades) {
                self.wanting[shade as usize] = Cell::new(row, col);
            }
        }
        self.of_cell.clear();
        self.of_cell.extend(task.start.iter().map(|&shade| self.wanting[shade as usize]));
    }

    fn assign_by_halving(&mut self, task: Task) {
        let size = task.size;
        let last = size.cell(size.area() - 1);
        self.of_cell.clear();
        self.of_cell.resize(size.area(), last);
        sort_by_shade(task, task.start, task.held, &mut self.beads, &mut self.ends);
        sort_by_shade(task, task.target, last, &mut self.wanting, &mut self.ends);
        let mut first = 0;
        for &end in &self.ends {
            let shade = first..end as usize;
            if shade.len() > 1 {
                pair_up(&mut self.beads[shade.clone()], &mut self.wanting[shade]);
            }
            first = end as usize;
        }
        for (&bead, &goal) in self.beads.iter().zip(&self.wanting) {
            self.of_cell[size.index(bead)] = goal;
        }
    }
}

/// Lists all cells of `board` but one in the order of their shades, by counting sort.
fn sort_by_shade(
    task: Task,
    board: &[Shade],
    but: Cell,
    cells: &mut Vec<Cell>,
    ends: &mut Vec<u32>,
) {
    ends.clear();
    ends.resize(task.shades, 0);
    for &shade in board {
        ends[shade as usize] += 1;
    }
    ends[board[task.size.index(but)] as usize] -= 1;
    let mut first = 0;
    for end in ends.iter_mut() {
        first += std::mem::replace(end, first);
    }
    cells.resize(board.len() - 1, but);
    for (row, shades) in (1..).zip(board.chunks(task.size.cols)) {
        for (col, &shade) in (1..).zip(shades) {
            let cell = Cell::new(row, col);
            if cell != but {
                cells[ends[shade as usize] as usize] = cell;
                ends[shade as usize] += 1;
            }
        }
    }
}

/// Reorders two equally long lists of cells so that those at the same index lie near each other.
/// Both are cut in half across the longer side of the area that they cover, again and again.
fn pair_up(beads: &mut [Cell], goals: &mut [Cell]) {
    if beads.len() <= 1 {
        return;
    }
    let extent = |axis: fn(&Cell) -> u16| {
        let places = || beads.iter().chain(goals.iter()).map(axis);
        places().fold(0, u16::max) - places().fold(u16::MAX, u16::min)
    };
    let is_tall = extent(|cell| cell.row) >= extent(|cell| cell.col);
    // No two cells have the same key, so the halves do not depend on how they are selected.
    let key = |cell: &Cell| {
        let [major, minor] = if is_tall { [cell.row, cell.col] } else { [cell.col, cell.row] };
        u32::from(major) << u16::BITS | u32::from(minor)
    };
    let half = beads.len() / 2;
    beads.select_nth_unstable_by_key(half, key);
    goals.select_nth_unstable_by_key(half, key);
    pair_up(&mut beads[..half], &mut goals[..half]);
    pair_up(&mut beads[half..], &mut goals[half..]);
}
