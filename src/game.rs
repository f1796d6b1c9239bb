//! A game in progress: moves, undo and hints.

use std::borrow::Cow;

use crate::beads::combos::combos;
use crate::model::{Answer, Cell, Colour, Error, Instance, Move, Quarters, Reason, Solution};
use crate::solver::Solver;
use crate::verify::Referee;

/// What a player should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Make this move.
    Play(Move),
    /// Take back the last move, since the target cannot be reached from here. That happens once a
    /// bead is held that cannot do the job, or too few moves are left for the combos.
    Undo,
    /// Nothing: the game is solved.
    Solved,
    /// Give up: no moves solve this instance.
    Impossible(Reason),
}

/// An instance that is being played.
///
/// Following [hints](Self::hint) always reaches the target. Solving afresh after each move and
/// playing the first move does not: unless every solution is a shortest one, the next may begin by
/// undoing that move. So a game keeps its solution for as long as the player keeps to it.
///
/// ```
/// use gridturn::{Advice, Cell, Game, Instance, Move, Solver};
///
/// let instance = Instance::beads(&[[1, 2], [3, 4]], &[[2, 4], [3, 1]])?;
/// let mut game = Game::new(instance, Solver::default())?;
/// game.play(Move::Visit(Cell::new(2, 1)))?;
/// assert!(game.play(Move::Visit(Cell::new(3, 1))).is_err());
/// game.undo();
/// while let Advice::Play(next) = game.hint()? {
///     game.play(next)?;
/// }
/// assert!(game.is_solved());
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct Game {
    referee: Referee<'static>,
    solver: Solver,
    history: Vec<Move>,
    /// The rest of a solution from the board as it stands, last move first. Empty if none is known.
    plan: Vec<Move>,
    /// For a board played for combos: the solver's drag from the start, which the player must equal.
    par: Option<Solution>,
}

impl Game {
    /// A game at its start. Hints come from `solver`, with its effort, tables and budget.
    ///
    /// # Errors
    /// As for [`Solver::solve`]. Only a board played for combos is solved this early.
    pub fn new(instance: Instance, mut solver: Solver) -> Result<Self, Error> {
        let mut par = None;
        if instance.rules().is_for_combos() {
            par = solver.solve(&instance)?.solution().cloned();
        }
        let referee = Referee::of(Cow::Owned(instance));
        Ok(Self { referee, solver, history: Vec::new(), plan: Vec::new(), par })
    }

    /// Makes a move. A drag begins with a visit to the bead that is picked up, as a solution's path
    /// does, even where the rules say which that is.
    ///
    /// # Errors
    /// [`ErrorKind::IllegalMove`](crate::ErrorKind::IllegalMove). Nothing has changed then.
    pub fn play(&mut self, play: Move) -> Result<(), Error> {
        self.referee.play(play)?;
        self.history.push(play);
        if self.plan.pop() != Some(play) {
            self.plan.clear();
        }
        Ok(())
    }

    /// Takes back the last move, and returns it. `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.history.pop()?;
        // The rules may forbid a move's inverse, so the others are played again.
        self.referee = Referee::of(Cow::Owned(self.instance().clone()));
        self.referee.play_all(self.history.iter().copied()).expect("these moves were legal");
        self.plan.clear();
        Some(undone)
    }

    /// Whether the board matches its target. A board played for combos is solved when it makes
    /// [par](Self::par).
    pub fn is_solved(&self) -> bool {
        match self.par() {
            Some(par) => combos(self.instance().size(), self.board()).len() >= par as usize,
            None => self.referee.is_solved(),
        }
    }

    /// What to do next. It searches only for the first hint, and after the player has left the
    /// hinted way or undone a move.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn hint(&mut self) -> Result<Advice, Error> {
        if self.is_solved() {
            return Ok(Advice::Solved);
        }
        if self.plan.is_empty() {
            match self.solve_the_rest()? {
                Answer::Solved(rest) if rest.combos() >= self.par() => self.adopt(&rest),
                Answer::Impossible(reason) if self.history.is_empty() => {
                    return Ok(Advice::Impossible(reason));
                }
                _ => {
                    return Ok(self.instance().obstacle().map_or(Advice::Undo, Advice::Impossible));
                }
            }
        }
        Ok(Advice::Play(*self.plan.last().expect("an unsolved board needs a move")))
    }

    /// Solves from the board as it stands, with the bead in hand and the moves that are left.
    fn solve_the_rest(&mut self) -> Result<Answer, Error> {
        if let Some(par) = self.par.as_ref().filter(|_| self.history.is_empty()) {
            // Under a time limit, a second search might not find as many.
            return Ok(par.clone().into());
        }
        let mut rest = self.instance().clone();
        rest.boards.start = self.board().to_vec();
        rest.boards.orientation = self.orientation().to_vec();
        let mut rules = rest.rules();
        rules.hold = self.held().or(rules.hold);
        rules.max_moves = rules.max_moves.map(|most| most.saturating_sub(self.moves() as u32));
        rest.complete(rules)?;
        self.solver.solve(&rest)
    }

    fn adopt(&mut self, rest: &Solution) {
        let is_picked_up = self.held().is_some();
        self.plan.extend(rest.plays().skip(usize::from(is_picked_up)));
        self.plan.reverse();
    }

    /// The instance that is being played.
    pub fn instance(&self) -> &Instance {
        self.referee.instance()
    }

    /// The board as it stands, row by row.
    pub fn board(&self) -> &[Colour] {
        self.referee.board()
    }

    /// How each tile is turned now, row by row. Empty where tiles have no orientation.
    pub fn orientation(&self) -> &[Quarters] {
        self.referee.orientation()
    }

    /// Where the held bead is, once one is picked up.
    pub fn held(&self) -> Option<Cell> {
        self.referee.held()
    }

    /// The number of moves made and not undone. Picking up a bead does not count.
    pub fn moves(&self) -> u64 {
        self.referee.moves()
    }

    /// All that was played and not undone, in order.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// For a board played for combos: how many the solver makes from the start.
    pub fn par(&self) -> Option<u32> {
        self.par.as_ref().and_then(Solution::combos)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("referee", &self.referee).finish_non_exhaustive()
    }
}
