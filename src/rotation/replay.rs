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
        // Each cell of the block's top left quarter lies on one ring, and the rings cover the block.
        let side = self.rules.block;
        for down in 0..side / 2 {
            for right in 0..side.div_ceil(2) {
                let mut ring = self.clockwise_ring(turn.cell, down, right);
                if !turn.clockwise {
                    ring.reverse();
                }
                pass_round(&mut self.board, ring);
                if !self.orientation.is_empty() {
                    pass_round(&mut self.orientation, ring);
                }
            }
        }
        if !self.orientation.is_empty() {
            self.tilt_tiles(turn);
        }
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

    /// The four cells that a tile of a block visits in four clockwise turns.
    ///
    /// ```text
    /// . 0 . .
    /// . . . 1
    /// 3 . . .
    /// . . 2 .
    /// ```
    fn clockwise_ring(&self, corner: Cell, down: u16, right: u16) -> [usize; 4] {
        let last = self.rules.block - 1;
        [
            self.index(corner, down, right),
            self.index(corner, right, last - down),
            self.index(corner, last - down, last - right),
            self.index(corner, last - right, down),
        ]
    }

    /// Every tile of the block turns with it, the one in the centre too.
    fn tilt_tiles(&mut self, turn: Turn) {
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

/// Moves the value at each index of the ring to the next, and the last to the first.
fn pass_round<T: Copy>(values: &mut [T], ring: [usize; 4]) {
    let mut carried = values[ring[3]];
    for index in ring {
        carried = std::mem::replace(&mut values[index], carried);
    }
}
