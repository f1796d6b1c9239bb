//! Random moves, and where they take each tile.

use super::dice::Dice;
use crate::beads;
use crate::model::{Boards, Cell, Colour, Quarters, Rules, Size, Turn};
use crate::rotation;

const LEGAL: &str = "only legal moves are chosen";

/// A walk that never undoes its last move while it has another. Its tiles are named by the index of
/// the cell where they began.
#[derive(Clone)]
pub enum RandomWalk {
    Drag(Drag),
    Turns(Turns),
}

impl RandomWalk {
    /// Picks up the bead that the rules name, or any.
    pub fn drag(size: Size, rules: Rules, dice: &mut Dice) -> Self {
        let held = rules.hold.unwrap_or_else(|| size.cell(dice.below(size.area())));
        let mut replay = beads::Replay::new(&numbered(size), rules);
        replay.visit(held).expect(LEGAL);
        Self::Drag(Drag { size, rules, replay, held, previous: None })
    }

    pub fn turns(size: Size, rules: Rules, orientable: bool) -> Self {
        let mut boards = numbered(size);
        if orientable {
            boards.orientation = vec![0; size.area()];
        }
        let reach = usize::from(rules.block) - 1;
        let corners = Size::new(size.rows - reach, size.cols - reach);
        let both_ways = |cell| [true, false].map(|clockwise| Turn { cell, clockwise });
        let mut choices: Vec<Turn> = corners.cells().flat_map(both_ways).collect();
        choices.retain(|turn| rules.direction.allows(turn.clockwise));
        Self::Turns(Turns { replay: rotation::Replay::new(&boards, rules), choices, last: None })
    }

    /// Makes so many more moves, if the board has any.
    pub fn extend(&mut self, moves: u64, dice: &mut Dice) {
        match self {
            Self::Drag(drag) => drag.extend(moves, dice),
            Self::Turns(turns) => turns.extend(moves, dice),
        }
    }

    /// For each cell, the index of the cell where its tile began.
    pub fn origins(&self) -> impl Iterator<Item = usize> {
        let board = match self {
            Self::Drag(drag) => drag.replay.board(),
            Self::Turns(turns) => turns.replay.board(),
        };
        board.iter().map(|&origin| origin as usize)
    }

    /// How the tile in each cell is turned. Empty where tiles have no orientation.
    pub fn orientation(&self) -> &[Quarters] {
        match self {
            Self::Drag(_) => &[],
            Self::Turns(turns) => turns.replay.orientation(),
        }
    }
}

fn numbered(size: Size) -> Boards {
    Boards { size, start: (0..size.area() as Colour).collect(), ..Boards::default() }
}

#[derive(Clone)]
pub struct Drag {
    size: Size,
    rules: Rules,
    replay: beads::Replay,
    held: Cell,
    previous: Option<Cell>,
}

impl Drag {
    fn extend(&mut self, moves: u64, dice: &mut Dice) {
        let mut choices = Vec::new();
        for _ in 0..moves {
            let around = self.rules.neighbours.steps().iter().map(|&step| self.held.after(step));
            choices.clear();
            choices.extend(around.filter(|&cell| self.size.contains(cell)));
            let Some(next) = dice.pick(&choices, self.previous) else { return };
            self.replay.visit(next).expect(LEGAL);
            self.previous = Some(self.held);
            self.held = next;
        }
    }
}

#[derive(Clone)]
pub struct Turns {
    replay: rotation::Replay,
    choices: Vec<Turn>,
    last: Option<Turn>,
}

impl Turns {
    fn extend(&mut self, moves: u64, dice: &mut Dice) {
        for _ in 0..moves {
            let Some(turn) = dice.pick(&self.choices, self.last.map(Turn::inverse)) else { return };
            self.replay.turn(turn).expect(LEGAL);
            self.last = Some(turn);
        }
    }
}
