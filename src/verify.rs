//! Judges one answer: replays its moves, or checks "impossible" against the solvability rules.

use std::borrow::Cow;

use crate::model::{
    Answer, Cell, Colour, Error, ErrorKind, Instance, Move, Quarters, Reason, Solution,
};
use crate::{beads, combos, rotation};

/// Checks an answer by replaying it. Any legal solution passes, however long; one that counts its
/// combos must count them right. A [`Referee`] does the same move by move, and gives its errors
/// with their particulars.
///
/// # Errors
/// [`Error::WrongAnswer`], naming the first wrong move or the first wrong cell at the end.
pub fn verify(instance: &Instance, answer: &Answer) -> Result<(), Error> {
    let verdict = match answer.solution() {
        Some(solution) => check_solution(instance, solution),
        None => check_impossible(instance),
    };
    verdict.map_err(Error::into_plain)
}

fn check_solution(instance: &Instance, solution: &Solution) -> Result<(), Error> {
    let mut referee = Referee::new(instance);
    referee.play_all(solution.plays())?;
    referee.finish()?;
    let Some(stated) = solution.combos().filter(|_| instance.rules.is_for_combos()) else {
        return Ok(());
    };
    let made = combos(instance.size(), referee.board()).len();
    if made != stated as usize {
        return Err(wrong(format!("it says {stated} combos, but makes {made}")));
    }
    Ok(())
}

pub(crate) fn check_impossible(instance: &Instance) -> Result<(), Error> {
    match instance.obstacle() {
        Some(_) => Ok(()),
        None => Err(wrong("it says impossible, but a solution exists")),
    }
}

fn wrong(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::WrongAnswer, cause)
}

impl Instance {
    /// Why no solution exists, if none does. This needs no search for one.
    pub fn obstacle(&self) -> Option<Reason> {
        if self.rules.is_for_combos() {
            None
        } else if self.puzzle().is_drag() {
            beads::obstacle(&self.boards, self.rules.beads())
        } else if self.is_plain_rotation() {
            rotation::obstacle(&self.boards)
        } else {
            rotation::blocks::obstacle(self)
        }
    }
}

#[derive(Clone, Debug)]
enum Replay {
    Drag(beads::Replay),
    Turns(rotation::Replay),
}

/// Plays moves on an instance's board, and refuses those that break its rules. It shares no code
/// with the solvers.
#[derive(Clone, Debug)]
pub struct Referee<'a> {
    instance: Cow<'a, Instance>,
    replay: Replay,
}

impl<'a> Referee<'a> {
    /// The start board, with no move made.
    pub fn new(instance: &'a Instance) -> Self {
        Self::of(Cow::Borrowed(instance))
    }

    pub(crate) fn of(instance: Cow<'a, Instance>) -> Self {
        let Instance { rules, boards } = &*instance;
        let replay = if rules.puzzle.is_drag() {
            Replay::Drag(beads::Replay::new(boards, *rules))
        } else {
            Replay::Turns(rotation::Replay::new(boards, *rules))
        };
        Self { instance, replay }
    }

    /// The instance that is being played.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// Makes one move.
    ///
    /// # Errors
    /// [`ErrorKind::IllegalMove`], with the move's number. The board is then as it was.
    #[inline]
    pub fn play(&mut self, play: Move) -> Result<(), Error> {
        match (&mut self.replay, play) {
            (Replay::Drag(replay), Move::Visit(cell)) => replay.visit(cell),
            (Replay::Turns(replay), Move::Turn(turn)) => replay.turn(turn),
            _ => Err(Error::illegal_move(self.moves() + 1, "the move is for the other puzzle")),
        }
    }

    /// Makes moves, up to the first illegal one.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    #[inline]
    pub fn play_all(&mut self, plays: impl IntoIterator<Item = Move>) -> Result<(), Error> {
        plays.into_iter().try_for_each(|play| self.play(play))
    }

    /// Drags the bead through `cells`, up to the first illegal move. It is quicker than a
    /// [`Move::Visit`] for each.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    #[inline]
    pub fn visit_all(&mut self, cells: &[Cell]) -> Result<(), Error> {
        match &mut self.replay {
            Replay::Drag(replay) => replay.visit_all(cells),
            Replay::Turns(_) => self.play_all(cells.iter().copied().map(Move::Visit)),
        }
    }

    /// The board as it stands, row by row.
    pub fn board(&self) -> &[Colour] {
        match &self.replay {
            Replay::Drag(replay) => replay.board(),
            Replay::Turns(replay) => replay.board(),
        }
    }

    /// How each tile is turned now, row by row. Empty where tiles have no orientation.
    pub fn orientation(&self) -> &[Quarters] {
        match &self.replay {
            Replay::Drag(_) => &[],
            Replay::Turns(replay) => replay.orientation(),
        }
    }

    /// Where the held bead is, once one is picked up.
    pub fn held(&self) -> Option<Cell> {
        match &self.replay {
            Replay::Drag(replay) => replay.held(),
            Replay::Turns(_) => None,
        }
    }

    /// The number of moves made.
    pub fn moves(&self) -> u64 {
        match &self.replay {
            Replay::Drag(replay) => replay.moves(),
            Replay::Turns(replay) => replay.moves(),
        }
    }

    /// Whether the board matches its target, with every tile upright. A free cell matches any
    /// colour, so a board that is played for combos always does.
    pub fn is_solved(&self) -> bool {
        self.instance.boards.first_mismatch(self.board()).is_none() && self.first_tilted().is_none()
    }

    /// Takes the moves so far as a whole answer, and returns their number.
    ///
    /// # Errors
    /// [`ErrorKind::WrongAnswer`], naming the first cell that is not as the target has it.
    pub fn finish(&self) -> Result<u64, Error> {
        self.finish_naming(|colour| colour.to_string())
    }

    /// As [`finish`](Self::finish), with each colour in a message written as `name` writes it.
    pub(crate) fn finish_naming(&self, name: impl Fn(Colour) -> String) -> Result<u64, Error> {
        if self.instance.puzzle().is_drag() && self.held().is_none() {
            return Err(wrong("the path has no cell"));
        }
        let boards = &self.instance.boards;
        let moves = self.moves();
        if let Some(index) = boards.first_mismatch(self.board()) {
            let cell = boards.size.cell(index);
            let found = name(self.board()[index]);
            let wanted = name(boards.target[index]);
            return Err(wrong(format!(
                "after all {moves} moves, cell {cell} holds {found}, but the target has {wanted}"
            )));
        }
        if let Some(index) = self.first_tilted() {
            let cell = boards.size.cell(index);
            return Err(wrong(format!(
                "after all {moves} moves, the tile in cell {cell} is not upright"
            )));
        }
        Ok(moves)
    }

    /// The index of the first tile that is not upright.
    fn first_tilted(&self) -> Option<usize> {
        self.orientation().iter().position(|&quarters| quarters != 0)
    }
}
