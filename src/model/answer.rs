//! Moves, solutions and answers.

use std::fmt;

use super::{Cell, Error, ErrorKind, Path, Reason, Step};

/// A quarter turn of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The block's top left cell.
    pub cell: Cell,
    /// Whether the turn is clockwise.
    pub clockwise: bool,
}

impl Turn {
    /// `cw` or `ccw`.
    pub fn sense(self) -> &'static str {
        if self.clockwise { "cw" } else { "ccw" }
    }

    /// The turn that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { clockwise: !self.clockwise, ..self }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cell, self.sense())
    }
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Picks up the bead in this cell or, once one is held, drags it here. Picking up does not
    /// count as a move.
    Visit(Cell),
    /// Turns a block.
    Turn(Turn),
}

/// The moves that take a start to its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) moves: Moves,
    pub(crate) lower_bound: Option<u64>,
    pub(crate) combos: Option<ComboCount>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    Drag(Path),
    Turns(Vec<Turn>),
}

/// How well a drag does when the board is played for combos.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComboCount {
    /// The combos that the drag makes.
    pub made: u32,
    /// A count that no drag can beat.
    pub bound: u32,
}

impl Solution {
    pub(crate) fn new(moves: Moves, lower_bound: Option<u64>) -> Self {
        Self { moves, lower_bound, combos: None }
    }

    /// Someone else's drag, from the cells that the held bead visits, its first included.
    /// [`verify`](crate::verify) tells whether it solves an instance.
    ///
    /// # Errors
    /// If there is no cell, or one is no neighbour of the one before.
    pub fn from_path(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let mut cells = cells.into_iter();
        let Some(first) = cells.next() else {
            return Err(Error::new(ErrorKind::WrongAnswer, "the path has no cell"));
        };
        let mut steps = Vec::new();
        let mut from = first;
        for (number, to) in (1..).zip(cells) {
            let (rows, cols) = from.offset_to(to);
            match rows.abs().max(cols.abs()) {
                0 => return Err(Error::illegal_drag(number, from, to, "stays in place")),
                1 => steps.push(Step::towards(rows, cols)),
                _ => return Err(Error::illegal_drag(number, from, to, "jumps")),
            }
            from = to;
        }
        Ok(Self::new(Moves::Drag(Path { first, steps }), None))
    }

    /// Someone else's turns. [`verify`](crate::verify) tells whether they solve an instance.
    pub fn from_turns(turns: impl IntoIterator<Item = Turn>) -> Self {
        Self::new(Moves::Turns(turns.into_iter().collect()), None)
    }

    /// The number of moves.
    pub fn moves(&self) -> u64 {
        match &self.moves {
            Moves::Drag(path) => path.moves() as u64,
            Moves::Turns(turns) => turns.len() as u64,
        }
    }

    /// A number of moves that no solution can beat; with combos, none that makes as many. Beads at
    /// the fast effort may have no bound.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// Whether this solution is proven to be a shortest one; with combos, also that no drag makes
    /// more.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == Some(self.moves())
            && self.combos.is_none_or(|combos| combos.made == combos.bound)
    }

    /// The combos that the drag makes, if the board was played for combos.
    pub fn combos(&self) -> Option<u32> {
        self.combos.map(|combos| combos.made)
    }

    /// A count of combos that no drag can beat, if the board was played for combos.
    pub fn combo_bound(&self) -> Option<u32> {
        self.combos.map(|combos| combos.bound)
    }

    /// The cells that the held bead visits, its first included. Empty for a rotation puzzle.
    pub fn path(&self) -> impl Iterator<Item = Cell> {
        let path = match &self.moves {
            Moves::Drag(path) => Some(path),
            Moves::Turns(_) => None,
        };
        path.into_iter().flat_map(Path::cells)
    }

    /// The turns, in order. Empty for a bead puzzle.
    pub fn turns(&self) -> &[Turn] {
        match &self.moves {
            Moves::Drag(_) => &[],
            Moves::Turns(turns) => turns,
        }
    }

    /// All that a player does, in order: the visits of a drag, or the turns.
    pub fn plays(&self) -> impl Iterator<Item = Move> {
        self.path().map(Move::Visit).chain(self.turns().iter().copied().map(Move::Turn))
    }
}

/// A solution, or the proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The target can be reached, like this.
    Solved(Solution),
    /// The target cannot be reached, for this reason.
    Impossible(Reason),
}

impl Answer {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) => None,
        }
    }
}

impl From<Solution> for Answer {
    fn from(solution: Solution) -> Self {
        Self::Solved(solution)
    }
}
