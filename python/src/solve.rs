//! `solve` and `solve_many`.

use std::cell::RefCell;

use gridturn::{Budget, Error, Options, Solver};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::exception;
use crate::intake::Intake;
use crate::keywords::{Dict, Keywords};
use crate::task::{Method, Task};
use crate::values::Value;
use crate::{records, work};

thread_local! {
    /// Solves the quick tasks, which would take less time than a new solver and its thread.
    static QUICK_SOLVER: RefCell<Solver> =
        RefCell::new(work::solver(Options::default(), &Budget::default()));
}

/// Solves one instance, and returns its `Answer`. "Unsolvable" is an answer, not an error.
///
/// Args:
///     start: A list of rows, a 2-D array of integers, or an `Instance`.
///     target: A board of the same size, in which None is a free cell; or "sorted" or
///         "blank-first", for the start's own tiles in order.
///     puzzle: "beads" (the default), "rotation" or "sliding".
///     neighbours: Beads: 8 (the default) or 4, for where the held bead may move.
///     hold: Beads: the `(row, col)` of the bead that must be picked up.
///     goal: Beads: "target" (the default), or "combos" for a board with no target.
///     max_moves: With combos: the most moves that the drag may have.
///     direction: Rotation: "both" (the default), "cw" or "ccw".
///     block: Rotation: the side of the block that turns, by default 2.
///     orientation: Rotation: rows of 0 to 3, each tile's clockwise quarter turns from upright.
///     effort: "fast" (the default), "short" or "optimal".
///     search: How the fast effort routes the held bead: "auto", "bfs" or "astar".
///     beam: The width of the beam search.
///     time_limit: The seconds for each instance; by default 60 for "optimal", else no limit.
///     memory: The bytes that all searches of the call may use together.
///     jobs: The most threads to use; by default all cores.
///
/// Raises:
///     TypeError: A value is of the wrong kind, or a keyword is unknown.
///     ValueError: The boards and rules describe no puzzle, or one past a limit.
#[pyfunction]
#[pyo3(signature = (start, target = None, **rules))]
pub fn solve<'py>(
    start: &Value<'py>,
    target: Option<&Value<'py>>,
    rules: Option<&Dict<'py>>,
) -> PyResult<Value<'py>> {
    let py = start.py();
    let mut intake = Intake::new(py, Keywords::new(py, rules)?)?;
    let task = intake.one(start, target)?;
    let answer = if task.is_quick() {
        py.detach(|| QUICK_SOLVER.with_borrow_mut(|solver| task.run(solver, Solver::solve)))
    } else {
        let budget = intake.allowance.budget();
        work::interruptibly(py, &budget, || {
            work::solver(task.options, &budget).solve(&task.instance)
        })?
    };
    records::answer(py, &task.instance, &answer.map_err(exception)?)
}

/// Solves many instances in parallel, and returns their answers in order.
///
/// Args:
///     starts: Boards or `Instance`s, or an array of N × rows × cols.
///     targets: A target for each start, or one for all.
///     jobs: The most threads to use; by default all cores.
///     rules: As for `solve`. `orientation` is given for each start, or once for all.
#[pyfunction]
#[pyo3(signature = (starts, targets = None, jobs = None, **rules))]
pub fn solve_many<'py>(
    starts: &Value<'py>,
    targets: Option<&Value<'py>>,
    jobs: Option<&Value<'py>>,
    rules: Option<&Dict<'py>>,
) -> PyResult<Vec<Value<'py>>> {
    let py = starts.py();
    let mut intake = Intake::new(py, Keywords::new(py, rules)?.with("jobs", jobs)?)?;
    let tasks = intake.many(starts, targets)?;
    let answers = for_each_task(py, &tasks, &intake.allowance.budget(), Solver::solve)?;
    let mut records = Vec::new();
    for (task, answer) in tasks.iter().zip(answers) {
        py.check_signals()?;
        records.push(records::answer(py, &task.instance, &answer)?);
    }
    Ok(records)
}

/// What `method` makes of each task's instance, in order, worked out in parallel.
pub fn for_each_task<T: Send>(
    py: Python,
    tasks: &[Task],
    budget: &Budget,
    method: Method<T>,
) -> PyResult<Vec<T>> {
    let run_all = || -> Result<Vec<T>, Error> {
        let wanted = tasks.par_iter().filter(|_| !budget.is_cancelled());
        let new_solver = || work::solver(Options::default(), budget);
        wanted.map_init(new_solver, |solver, task| task.run(solver, method)).collect()
    };
    work::interruptibly(py, budget, || budget.in_parallel(tasks.len(), run_all)?)?
        .map_err(exception)
}
