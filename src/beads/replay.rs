//! Plays a drag move by move. It shares no code with the solvers whose answers it judges.

use crate::model::{Boards, Cell, Colour, Error, Neighbours, Rules, Size};

/// A board in the middle of a drag.
#[derive(Clone, Debug)]
pub struct Replay {
    size: Size,
    rules: Rules,
    board: Vec<Colour>,
    held: Option<Cell>,
    moves: u64,
}

impl Replay {
    pub fn new(boards: &Boards, rules: Rules) -> Self {
        Self { size: boards.size, rules, board: boards.start.clone(), held: None, moves: 0 }
    }

    /// Picks up the bead at `cell` or, once one is held, moves it there. An illegal move changes
    /// nothing.
    #[inline]
    pub fn visit(&mut self, cell: Cell) -> Result<(), Error> {
        let Some(from) = self.held else { return self.pick_up(cell) };
        if let Some(fault) = self.fault(from, cell) {
            return Err(Error::illegal_drag(self.moves + 1, from, cell, fault));
        }
        self.board.swap(self.size.index(from), self.size.index(cell));
        self.held = Some(cell);
        self.moves += 1;
        Ok(())
    }

    /// The same as [`visit`](Self::visit) for each cell in turn, but quicker.
    pub fn visit_all(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let Some((&first, rest)) = cells.split_first() else { return Ok(()) };
        self.visit(first)?;
        if !self.is_legal_drag(cells) {
            return rest.iter().try_for_each(|&cell| self.visit(cell));
        }
        // The held bead stays off the board until the end, which saves a store for each move.
        let size = self.size;
        let board = &mut self.board[..];
        let mut hole = size.index(first);
        let held = board[hole];
        for &to in rest {
            let next = size.index(to);
            board[hole] = board[next];
            hole = next;
        }
        board[hole] = held;
        self.held = cells.last().copied();
        self.moves += rest.len() as u64;
        Ok(())
    }

    /// Whether the held bead, which is in the first of these cells, may go through the others. The
    /// loop has no early exit, so that the compiler can make vector code of it.
    fn is_legal_drag(&self, cells: &[Cell]) -> bool {
        let height = self.size.rows as u16;
        let width = self.size.cols as u16;
        let has_diagonals = self.rules.neighbours == Neighbours::Eight;
        let mut is_legal = self.moves + (cells.len() as u64 - 1) <= move_limit(self.rules);
        for (from, to) in cells.iter().zip(&cells[1..]) {
            let rows = from.row.abs_diff(to.row);
            let cols = from.col.abs_diff(to.col);
            let steps = if has_diagonals { rows | cols } else { rows.saturating_add(cols) };
            let is_on_board = (to.row.wrapping_sub(1) < height) & (to.col.wrapping_sub(1) < width);
            is_legal &= (steps == 1) & is_on_board;
        }
        is_legal
    }

    fn pick_up(&mut self, cell: Cell) -> Result<(), Error> {
        if !self.size.contains(cell) {
            let cause = format!("the first cell, {cell}, is off the {} board", self.size);
            return Err(Error::illegal_move(0, cause));
        }
        if let Some(hold) = self.rules.hold.filter(|&hold| hold != cell) {
            let cause = format!("the path starts at {cell}, but the bead at {hold} must be held");
            return Err(Error::illegal_move(0, cause));
        }
        self.held = Some(cell);
        Ok(())
    }

    /// What is wrong with a move, if anything.
    #[inline]
    fn fault(&self, from: Cell, to: Cell) -> Option<&'static str> {
        match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            _ if !self.size.contains(to) => Some("leaves the board"),
            _ if self.moves >= move_limit(self.rules) => Some("is one more than the rules allow"),
            (0, 0) => Some("stays in place"),
            (1, 1) if self.rules.neighbours == Neighbours::Four => {
                Some("is diagonal, with 4 neighbours")
            }
            (0..=1, 0..=1) => None,
            _ => Some("jumps"),
        }
    }

    pub fn board(&self) -> &[Colour] {
        &self.board
    }

    pub fn held(&self) -> Option<Cell> {
        self.held
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }
}

fn move_limit(rules: Rules) -> u64 {
    rules.max_moves.filter(|_| rules.is_for_combos()).map_or(u64::MAX, u64::from)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::Goal;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn visiting_all_cells_equals_visiting_each(
            cells in prop::collection::vec((1..=2u16, 1..=4u16), 0..8),
            has_diagonals: bool,
            max_moves in prop::option::of(0..4u32),
        ) {
            let cells: Vec<Cell> = cells.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
            let boards = Boards { size: Size::new(2, 3), start: (0..6).collect(), ..Boards::default() };
            let neighbours = if has_diagonals { Neighbours::Eight } else { Neighbours::Four };
            let rules = Rules { neighbours, goal: Goal::Combos, max_moves, ..Rules::default() };
            let mut all = Replay::new(&boards, rules);
            let mut each = all.clone();
            let all_verdict = all.visit_all(&cells);
            let each_verdict = cells.iter().try_for_each(|&cell| each.visit(cell));
            prop_assert_eq!(format!("{all_verdict:?} {all:?}"), format!("{each_verdict:?} {each:?}"));
        }
    }
}
