//! Shortest solutions of a few turns, on boards of any size.
//!
//! Some turn must move the first wrong tile. The turns that have to come before that one form a
//! chain of overlapping blocks, and all others can wait. So with k turns left, only blocks within
//! k − 1 steps of that tile's own need trying, however large the board is.

use super::problem::{Problem, Variant};
use super::turn::{BLOCK_CELLS, are_close};
use crate::model::{Cell, Meter, Shade, Turn};
use crate::search::ida::Outcome;

/// The search had to stop.
struct Interrupted;

/// The first shortest solution, if it has at most `most_turns`. The search does not look at the
/// clock, so that is for the very few turns that every effort promises.
pub fn within(problem: Problem, most_turns: usize) -> Option<Vec<Turn>> {
    let mut wrong_cells = problem.wrong_cells();
    if wrong_cells.nth(BLOCK_CELLS * most_turns).is_some() {
        return None;
    }
    let unlimited = Meter::default();
    (0..=most_turns).find_map(|limit| match search(problem, limit, u64::MAX, &unlimited) {
        Outcome::Found(turns) => Some(turns),
        Outcome::TooFew | Outcome::Unfinished => None,
    })
}

/// Looks for a solution of `limit` turns, until the meter's count of nodes has reached `last_node`.
/// Every lower limit must be ruled out already.
pub fn search(problem: Problem, limit: usize, last_node: u64, meter: &Meter) -> Outcome<Turn> {
    let size = problem.variant.size;
    let mut search = NearSearch {
        variant: problem.variant,
        board: problem.start.to_vec(),
        target: problem.target,
        wrong: problem.wrong_cells().map(|index| size.cell(index)).collect(),
        apart: Vec::new(),
        turns: Vec::new(),
        last_node,
        meter,
    };
    match search.descend(0, limit) {
        Ok(true) => Outcome::Found(search.turns),
        Ok(false) => Outcome::TooFew,
        Err(Interrupted) => Outcome::Unfinished,
    }
}

struct NearSearch<'a> {
    variant: Variant,
    board: Vec<Shade>,
    target: &'a [Shade],
    /// The wrong cells of each board on the way to this one, list after list.
    wrong: Vec<Cell>,
    apart: Vec<Cell>,
    turns: Vec<Turn>,
    last_node: u64,
    meter: &'a Meter,
}

impl NearSearch<'_> {
    /// Whether so many more turns can solve the board, whose wrong cells are listed from `first` on.
    /// If so, `turns` ends with them.
    fn descend(&mut self, first: usize, turns_left: usize) -> Result<bool, Interrupted> {
        let Some(&wrong_cell) = self.wrong.get(first) else { return Ok(true) };
        if self.blocks_needed(first) > turns_left {
            return Ok(false);
        }
        if self.meter.spend(1).is_err() || self.meter.nodes() >= self.last_node {
            return Err(Interrupted);
        }
        let blocks = self.variant.blocks();
        let reach = turns_left as u16;
        let around = |line: u16, lines: usize| {
            line.saturating_sub(reach).max(1)..(line + reach).min(lines as u16 + 1)
        };
        for row in around(wrong_cell.row, blocks.rows) {
            for col in around(wrong_cell.col, blocks.cols) {
                for turn in self.variant.turns_of(Cell::new(row, col)) {
                    if self.try_turn(turn, first, turns_left - 1)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn try_turn(
        &mut self,
        turn: Turn,
        first: usize,
        turns_left: usize,
    ) -> Result<bool, Interrupted> {
        let end = self.wrong.len();
        let cycle = turn.cycle(self.variant.size);
        let mut wrong_after = end - first;
        let mut changes_board = false;
        for (corner, &cell) in cycle.iter().enumerate() {
            let arriving = self.board[cycle[(corner + BLOCK_CELLS - 1) % BLOCK_CELLS]];
            wrong_after += usize::from(arriving != self.target[cell]);
            wrong_after -= usize::from(self.board[cell] != self.target[cell]);
            changes_board |= arriving != self.board[cell];
        }
        let undoes_last = self.turns.last() == Some(&turn.inverse());
        if wrong_after > BLOCK_CELLS * turns_left || !changes_board || undoes_last {
            return Ok(false);
        }
        turn.apply(self.variant.size, &mut self.board);
        self.turns.push(turn);
        self.list_wrong_cells(first, turn.cell);
        if self.descend(end, turns_left)? {
            return Ok(true);
        }
        self.wrong.truncate(end);
        self.turns.pop();
        turn.inverse().apply(self.variant.size, &mut self.board);
        Ok(false)
    }

    /// Adds the list of wrong cells after a turn of `block`, given where the list before it begins.
    fn list_wrong_cells(&mut self, first: usize, block: Cell) {
        let Cell { row, col } = block;
        let turned = [[row, col], [row, col + 1], [row + 1, col], [row + 1, col + 1]];
        let turned = turned.map(|[row, col]| Cell::new(row, col));
        for place in first..self.wrong.len() {
            if !turned.contains(&self.wrong[place]) {
                self.wrong.push(self.wrong[place]);
            }
        }
        for cell in turned {
            let index = self.variant.size.index(cell);
            if self.board[index] != self.target[index] {
                self.wrong.push(cell);
            }
        }
    }

    /// Wrong cells of which no two share a block need a turn each.
    fn blocks_needed(&mut self, first: usize) -> usize {
        self.apart.clear();
        for &cell in &self.wrong[first..] {
            if !self.apart.iter().any(|&other| are_close(cell, other)) {
                self.apart.push(cell);
            }
        }
        self.apart.len()
    }
}
