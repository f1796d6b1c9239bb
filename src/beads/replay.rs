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
    pub fn visit_all(&mut self, mut cells: &[Cell]) -> Result<(), Error> {
        while let Some((&cell, rest)) = cells.split_first() {
            self.visit(cell)?;
            cells = &rest[self.drag_while_legal(cell, rest)..];
        }
        Ok(())
    }

    /// Drags the bead in `from` through the cells before the first illegal one, and counts them.
    fn drag_while_legal(&mut self, mut from: Cell, cells: &[Cell]) -> usize {
        let size = self.size;
        let board = &mut self.board[..];
        let has_diagonals = self.rules.neighbours == Neighbours::Eight;
        let allowed = move_limit(self.rules).saturating_sub(self.moves).min(cells.len() as u64);
        let mut hole = size.index(from);
        let held = board[hole];
        let mut moves = 0;
        for &to in &cells[..allowed as usize] {
            let rows = u32::from(from.row.abs_diff(to.row));
            let cols = u32::from(from.col.abs_diff(to.col));
            let steps = if has_diagonals { rows | cols } else { rows + cols };
            if steps != 1 || !size.contains(to) {
                break;
            }
            let next = size.index(to);
            board[hole] = board[next];
            hole = next;
            from = to;
            moves += 1;
        }
        board[hole] = held;
        self.held = Some(from);
        self.moves += moves as u64;
        moves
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
        #![proptest_config(crate::search::tests::seeded(500))]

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
