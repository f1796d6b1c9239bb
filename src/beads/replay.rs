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
        let limit = self.rules.max_moves.filter(|_| self.rules.is_for_combos());
        match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            _ if !self.size.contains(to) => Some("leaves the board"),
            _ if limit.is_some_and(|limit| self.moves >= limit.into()) => {
                Some("is one more than the rules allow")
            }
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
