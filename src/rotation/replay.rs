//! Plays turns one by one. It shares no code with the solvers whose answers it judges.

use crate::model::{Boards, Cell, Colour, Error, Quarters, Rules, Size, Turn};

/// A board in the middle of a solution.
#[derive(Clone, Debug)]
pub struct Replay {
    size: Size,
    rules: Rules,
    board: Vec<Colour>,
    /// Empty where tiles have no orientation.
    orientation: Vec<Quarters>,
    moves: u64,
}

impl Replay {
    pub fn new(boards: &Boards, rules: Rules) -> Self {
        Self {
            size: boards.size,
            rules,
            board: boards.start.clone(),
            orientation: boards.orientation.clone(),
            moves: 0,
        }
    }

    /// Turns a block. An illegal turn changes nothing.
    pub fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        let number = self.moves + 1;
        if let Some(fault) = self.fault(turn) {
            return Err(Error::illegal_move(number, format!("move {number}, {turn}, {fault}")));
        }
        self.moves = number;
        // Two reflections make a quarter turn, and their order decides its sense.
        if turn.clockwise {
            self.reflect(turn.cell, |_, down, right| (right, down));
        }
        self.reflect(turn.cell, |last, down, right| (down, last - right));
        if !turn.clockwise {
            self.reflect(turn.cell, |_, down, right| (right, down));
        }
        self.spin_tiles(turn);
        Ok(())
    }

    /// What is wrong with a turn, if anything.
    fn fault(&self, turn: Turn) -> Option<String> {
        let reach = usize::from(self.rules.block) - 1;
        let corners = Size::new(self.size.rows - reach, self.size.cols - reach);
        if !corners.contains(turn.cell) {
            Some(format!("names no block of the {} board", self.size))
        } else if self.rules.direction.allows(turn.clockwise) {
            None
        } else if turn.clockwise {
            Some("is clockwise, but only anticlockwise turns are allowed".into())
        } else {
            Some("is anticlockwise, but only clockwise turns are allowed".into())
        }
    }

    /// Swaps each tile of a block with its image. `mirror` is given the block's last row or
    /// column and a tile's row and column, all from 0.
    fn reflect(&mut self, corner: Cell, mirror: impl Fn(u16, u16, u16) -> (u16, u16)) {
        let last = self.rules.block - 1;
        for down in 0..=last {
            for right in 0..=last {
                let (image_down, image_right) = mirror(last, down, right);
                let tile = self.index(corner, down, right);
                let image = self.index(corner, image_down, image_right);
                if tile < image {
                    self.board.swap(tile, image);
                    if !self.orientation.is_empty() {
                        self.orientation.swap(tile, image);
                    }
                }
            }
        }
    }

    fn spin_tiles(&mut self, turn: Turn) {
        if self.orientation.is_empty() {
            return;
        }
        let quarters = if turn.clockwise { 1 } else { 3 };
        for down in 0..self.rules.block {
            for right in 0..self.rules.block {
                let tile = self.index(turn.cell, down, right);
                self.orientation[tile] = (self.orientation[tile] + quarters) % 4;
            }
        }
    }

    fn index(&self, corner: Cell, down: u16, right: u16) -> usize {
        self.size.index(Cell::new(corner.row + down, corner.col + right))
    }

    pub fn board(&self) -> &[Colour] {
        &self.board
    }

    pub fn orientation(&self) -> &[Quarters] {
        &self.orientation
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }
}
