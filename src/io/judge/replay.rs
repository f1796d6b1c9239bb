//! Takes the moves of one answer as they are read, so that no answer need be whole in memory.

use super::contest::{CF_MOST_MOVES, CF_SIDES};
use super::statement::{Claim, Statement};
use crate::Referee;
use crate::model::{
    Cell, Error, ErrorKind, Instance, Move, Moves, Path, Puzzle, Solution, Step, Turn,
};

/// Hands moves to a [`Referee`], and remembers the first that it refuses. Reading goes on after
/// that, so that the next answer can be found.
pub(super) struct MoveFeed<'a> {
    puzzle: Puzzle,
    /// `None` for an answer that is only passed over.
    referee: Option<Referee<'a>>,
    fault: Option<Error>,
    most_moves: u64,
    kept: Option<Kept>,
}

/// The legal moves so far.
#[derive(Default)]
struct Kept {
    path: Path,
    last_cell: Option<Cell>,
    turns: Vec<Turn>,
}

impl<'a> MoveFeed<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        Self { referee: Some(Referee::new(instance)), ..Self::skipping(instance.puzzle()) }
    }

    /// A replay that ignores every move.
    pub fn skipping(puzzle: Puzzle) -> Self {
        Self { puzzle, referee: None, fault: None, most_moves: u64::MAX, kept: None }
    }

    /// Keeps the moves, for [`into_claim`](Self::into_claim).
    pub fn keeping_moves(self) -> Self {
        Self { kept: Some(Kept::default()), ..self }
    }

    /// Holds a bead path to the limit of Codeforces 472E, on a board that is small enough for it.
    pub fn limiting_moves(mut self) -> Self {
        let size = self.referee().instance().size();
        if self.puzzle == Puzzle::Beads && size.rows.max(size.cols) <= *CF_SIDES.end() as usize {
            self.most_moves = CF_MOST_MOVES;
        }
        self
    }

    pub fn is_drag(&self) -> bool {
        self.puzzle.is_drag()
    }

    pub fn is_skipping(&self) -> bool {
        self.referee.is_none()
    }

    /// Whether the board is solved as it stands, or is not known.
    pub fn may_be_solved(&self) -> bool {
        self.referee.as_ref().is_none_or(Referee::is_solved)
    }

    pub fn referee(&self) -> &Referee<'a> {
        self.referee.as_ref().expect("an answer that is passed over is not judged")
    }

    /// Checks that an answer may have so many moves.
    pub fn check_length(&self, moves: u64) -> Result<(), Error> {
        if moves <= self.most_moves {
            return Ok(());
        }
        let cause = format!("{moves} moves are past the limit of {}", self.most_moves);
        Err(Error::new(ErrorKind::WrongAnswer, cause))
    }

    /// Checks that every move so far was legal.
    pub fn check_moves(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Picks up the bead in a cell as it was written or, once one is held, drags it there.
    #[inline]
    pub fn visit(&mut self, row: i64, col: i64) {
        match cell(row, col) {
            Some(cell) => self.play(Move::Visit(cell)),
            None => self.refuse_stray(&format!("{row} {col}")),
        }
    }

    /// Turns a block whose cell is as it was written.
    #[inline]
    pub fn turn(&mut self, row: i64, col: i64, clockwise: bool) {
        match cell(row, col) {
            Some(cell) => self.play(Move::Turn(Turn { cell, clockwise })),
            None => {
                self.refuse_stray(&format!("{row} {col} {}", if clockwise { "cw" } else { "ccw" }))
            }
        }
    }

    #[inline]
    pub fn play(&mut self, play: Move) {
        let (Some(referee), None) = (&mut self.referee, &self.fault) else { return };
        match (referee.play(play), &mut self.kept) {
            (Err(fault), _) => self.fault = Some(fault),
            (Ok(()), Some(kept)) => kept.push(play),
            (Ok(()), None) => {}
        }
    }

    /// The same as [`play`](Self::play) for a visit to each cell, but quicker.
    pub fn visit_all(&mut self, cells: &[Cell]) {
        let (Some(referee), None) = (&mut self.referee, &self.fault) else { return };
        self.fault = referee.visit_all(cells).err();
        if let (Some(kept), None) = (&mut self.kept, &self.fault) {
            for &cell in cells {
                kept.push(Move::Visit(cell));
            }
        }
    }

    /// Refuses a move whose numbers no [`Cell`] can hold, and so the referee could not quote.
    #[cold]
    fn refuse_stray(&mut self, written: &str) {
        let (Some(referee), None) = (&self.referee, &self.fault) else { return };
        let size = referee.instance().size();
        let number = referee.moves() + 1;
        self.fault = Some(match referee.held() {
            Some(from) => {
                let cause = format!("move {number}, from {from} to {written}, leaves the board");
                Error::illegal_move(number, cause)
            }
            None if self.is_drag() => Error::illegal_move(
                0,
                format!("the first cell, {written}, is off the {size} board"),
            ),
            None => {
                let cause = format!("move {number}, {written}, names no block of the {size} board");
                Error::illegal_move(number, cause)
            }
        });
    }

    /// The statement that was read into this replay, together with the moves that it has kept.
    pub fn into_claim(self, statement: &Statement) -> Result<Claim, Error> {
        match *statement {
            Statement::Count(turns) => return Ok(Claim::Count(turns)),
            Statement::Impossible => return Ok(Claim::Impossible),
            Statement::Error => return Ok(Claim::Error),
            Statement::Moves(_) => self.check_moves()?,
        }
        let kept = self.kept.expect("the moves have been kept");
        let moves = match kept.last_cell {
            Some(_) => Moves::Drag(kept.path),
            None if !self.puzzle.is_drag() => Moves::Turns(kept.turns),
            None => return Err(Error::new(ErrorKind::WrongAnswer, "the path has no cell")),
        };
        Ok(Claim::Solution(Solution::new(moves, None)))
    }
}

impl Kept {
    fn push(&mut self, play: Move) {
        match play {
            Move::Turn(turn) => self.turns.push(turn),
            Move::Visit(cell) => match self.last_cell.replace(cell) {
                None => self.path.first = cell,
                Some(from) => {
                    let (rows, cols) = from.offset_to(cell);
                    self.path.steps.push(Step::towards(rows, cols));
                }
            },
        }
    }
}

#[inline]
fn cell(row: i64, col: i64) -> Option<Cell> {
    Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?))
}
