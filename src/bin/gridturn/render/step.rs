//! The geometry of one move: where it happens, what it shifts, and the arrows that show it.

use gridturn::{Cell, Move, Turn};

use super::snapshot::Window;

/// A way from one cell to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Arrow {
    pub from: Cell,
    pub to: Cell,
}

impl Arrow {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// For neighbouring cells: the direction as a symbol, and in words.
    pub fn direction(self) -> (char, &'static str) {
        const DIRECTIONS: [[(char, &str); 3]; 3] = [
            [('↖', "up and left"), ('↑', "up"), ('↗', "up and right")],
            [('←', "left"), ('·', "nowhere"), ('→', "right")],
            [('↙', "down and left"), ('↓', "down"), ('↘', "down and right")],
        ];
        let down = usize::from(self.to.row + 1 - self.from.row);
        let across = usize::from(self.to.col + 1 - self.from.col);
        DIRECTIONS[down][across]
    }
}

/// A move, with all that is needed to draw it.
#[derive(Clone, Copy)]
pub enum Step {
    /// The held bead changes places with a neighbour.
    Drag(Arrow),
    /// A block of `side` by `side` tiles turns.
    Turn { turn: Turn, side: u16 },
}

impl Step {
    pub fn as_move(self) -> Move {
        match self {
            Self::Drag(arrow) => Move::Visit(arrow.to),
            Self::Turn { turn, .. } => Move::Turn(turn),
        }
    }

    /// The cell that names the move: where the held bead is, or the block's top left.
    pub fn origin(self) -> Cell {
        match self {
            Self::Drag(arrow) => arrow.from,
            Self::Turn { turn, .. } => turn.cell,
        }
    }

    /// The direction in words.
    pub fn direction(self) -> &'static str {
        match self {
            Self::Drag(arrow) => arrow.direction().1,
            Self::Turn { turn, .. } if turn.clockwise => "clockwise",
            Self::Turn { .. } => "anticlockwise",
        }
    }

    /// The clockwise quarter turns that each shifted piece makes.
    pub fn spin(self) -> i32 {
        match self {
            Self::Drag(_) => 0,
            Self::Turn { turn, .. } if turn.clockwise => 1,
            Self::Turn { .. } => -1,
        }
    }

    /// The smallest window that holds the move.
    pub fn window(self) -> Window {
        match self {
            Self::Drag(arrow) => Window::between(arrow.from, arrow.to),
            Self::Turn { turn: Turn { cell, .. }, side } => {
                Window::between(cell, Cell::new(cell.row + side - 1, cell.col + side - 1))
            }
        }
    }

    /// Where each piece that takes part goes. A block's centre goes to its own cell.
    pub fn shifts(self) -> Vec<Arrow> {
        if let Self::Drag(arrow) = self {
            return vec![arrow, arrow.reversed()];
        }
        // Clockwise, the top row becomes the right column.
        let block = self.window();
        let clockwise = block.cells().map(|from| {
            let down = from.row - block.first.row;
            let across = from.col - block.first.col;
            Arrow { from, to: Cell::new(block.first.row + across, block.last.col - down) }
        });
        self.in_own_sense(clockwise)
    }

    /// The arrows that show the move, each between neighbours. A turn's run round its block:
    ///
    /// ```text
    /// 1 → 2 → 3
    /// ↑       ↓
    /// 4   5   6
    /// ↑       ↓
    /// 7 ← 8 ← 9
    /// ```
    pub fn arrows(self) -> Vec<Arrow> {
        if let Self::Drag(arrow) = self {
            return vec![arrow];
        }
        let Window { first, last } = self.window();
        let mut rim = Vec::new();
        rim.extend((first.col..last.col).map(|col| Cell::new(first.row, col)));
        rim.extend((first.row..last.row).map(|row| Cell::new(row, last.col)));
        rim.extend((first.col + 1..=last.col).rev().map(|col| Cell::new(last.row, col)));
        rim.extend((first.row..=last.row).rev().map(|row| Cell::new(row, first.col)));
        self.in_own_sense(rim.windows(2).map(|pair| Arrow { from: pair[0], to: pair[1] }))
    }

    fn in_own_sense(self, clockwise: impl Iterator<Item = Arrow>) -> Vec<Arrow> {
        if self.spin() > 0 { clockwise.collect() } else { clockwise.map(Arrow::reversed).collect() }
    }
}
