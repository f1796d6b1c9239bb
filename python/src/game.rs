//! `Game`.

use gridturn::{Advice, Budget, Choice};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::exception;
use crate::intake::Intake;
use crate::keywords::{Allowance, Dict, Keywords};
use crate::task::Task;
use crate::values::{self, Value};
use crate::{records, work};

/// The hint to take the last move back, which `play` takes too.
const UNDO: &str = "undo";

/// An instance that is being played: make moves, undo them, and ask for hints.
///
/// It takes the arguments of `solve`. Following hints always reaches the target. Solving afresh
/// after each move and playing the first move does not: that can cycle.
#[pyclass(module = "gridturn")]
pub struct Game {
    game: gridturn::Game,
    /// That of the game's solver.
    budget: Budget,
    task: Task,
    allowance: Allowance,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start, target = None, **rules))]
    fn new<'py>(
        start: &Value<'py>,
        target: Option<&Value<'py>>,
        rules: Option<&Dict<'py>>,
    ) -> PyResult<Self> {
        let py = start.py();
        let mut intake = Intake::new(py, Keywords::new(py, rules)?)?;
        let task = intake.one(start, target)?;
        Self::begin(py, task, intake.allowance)
    }

    /// Makes a move: `(row, col)` picks up a bead or drags it there, and `(row, col, "cw")` or
    /// `(row, col, "ccw")` turns a block. An illegal move raises ValueError, and changes nothing.
    #[pyo3(signature = (r#move))]
    fn play(&mut self, r#move: &Value) -> PyResult<()> {
        if r#move.is_instance_of::<PyString>() && r#move.eq(UNDO)? {
            let undone = self.game.undo();
            return undone
                .map(drop)
                .ok_or_else(|| PyValueError::new_err("there is no move to undo"));
        }
        let play = values::play(r#move)?;
        self.game.play(play).map_err(exception)
    }

    /// Takes back the last move, and returns it. At the start it returns None.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Value<'py>>> {
        self.game.undo().map(|play| records::play(py, play)).transpose()
    }

    /// What to play next: a move, or "undo" if the target cannot be reached from here, or None if
    /// the game is solved. It raises ValueError if the instance is unsolvable.
    fn hint<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Value<'py>>> {
        if self.budget.is_cancelled() {
            self.recover(py)?;
        }
        let hint = || self.game.hint();
        let advice = if self.task.is_quick() {
            py.detach(hint)
        } else {
            work::interruptibly(py, &self.budget, hint)?
        };
        match advice.map_err(exception)? {
            Advice::Play(play) => records::play(py, play).map(Some),
            Advice::Undo => UNDO.into_bound_py_any(py).map(Some),
            Advice::Impossible(reason) => {
                Err(PyValueError::new_err(format!("unsolvable: {reason}")))
            }
            _ => Ok(None),
        }
    }

    /// Whether the board matches its target or, played for combos, makes `par`.
    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    /// The rows of the board as it stands.
    #[getter]
    fn board(&self) -> Vec<Vec<u32>> {
        let game = &self.game;
        records::rows(game.board(), game.instance())
    }

    /// Each tile's clockwise quarter turns from upright, if tiles have an orientation.
    #[getter]
    fn orientation(&self) -> Option<Vec<Vec<u32>>> {
        let game = &self.game;
        game.instance().orientation().map(|_| records::rows(game.orientation(), game.instance()))
    }

    /// Where the held bead is, once one is picked up.
    #[getter]
    fn held(&self) -> Option<(u16, u16)> {
        self.game.held().map(records::cell)
    }

    /// How many moves were made and not undone. Picking up a bead does not count.
    #[getter]
    fn moves(&self) -> u64 {
        self.game.moves()
    }

    /// All that was played and not undone, in order.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Value<'py>>> {
        self.game.history().iter().map(|&play| records::play(py, play)).collect()
    }

    /// For a board played for combos: how many the solver makes from the start.
    #[getter]
    fn par(&self) -> Option<u32> {
        self.game.par()
    }

    fn __repr__(&self) -> String {
        let game = &self.game;
        let puzzle = game.instance().puzzle().name();
        format!("<Game: {puzzle} {}, moves={}>", game.instance().size(), game.moves())
    }
}

impl Game {
    fn begin(py: Python, task: Task, allowance: Allowance) -> PyResult<Self> {
        let budget = allowance.budget();
        let begin =
            || gridturn::Game::new(task.instance.clone(), work::solver(task.options, &budget));
        let game = work::interruptibly(py, &budget, begin)?.map_err(exception)?;
        Ok(Self { game, budget, task, allowance })
    }

    /// After Ctrl-C the solver's budget stays cancelled, so the moves are played on a new game.
    fn recover(&mut self, py: Python) -> PyResult<()> {
        let mut fresh = Self::begin(py, self.task.clone(), self.allowance)?;
        for &play in self.game.history() {
            fresh.game.play(play).map_err(exception)?;
        }
        *self = fresh;
        Ok(())
    }
}
