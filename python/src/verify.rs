//! `verify`.

use gridturn::{Cell, Choice, Instance, Referee, combos};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::arrays;
use crate::errors::located;
use crate::intake::Intake;
use crate::keywords::{Dict, Keywords};
use crate::records::{self, WrongAnswer};
use crate::values::{self, Value};

/// A path that is an array is replayed so many cells at a time.
const CELLS_AT_ONCE: usize = 1 << 16;

/// Replays an answer, and returns True if it solves the instance. Any legal solution passes,
/// however long; claims to be optimal are not checked.
///
/// Call it as ``verify(start, target, answer)``, or as ``verify(instance, answer)``.
///
/// Args:
///     answer: An `Answer`; or a path, as a list of cells or an array; or a list of turns.
///     rules: As for `solve`.
///
/// Raises:
///     WrongAnswer: It names the first illegal move, or the first wrong cell at the end.
#[pyfunction]
#[pyo3(signature = (start, target = None, answer = None, **rules))]
pub fn verify<'py>(
    start: &Value<'py>,
    mut target: Option<&Value<'py>>,
    answer: Option<&Value<'py>>,
    rules: Option<&Dict<'py>>,
) -> PyResult<bool> {
    let py = start.py();
    let answer = match (answer, target) {
        (Some(answer), _) => answer,
        (None, Some(second)) if records::is_instance(start)? || records::is_answer(second)? => {
            target = None;
            second
        }
        _ => return Err(PyTypeError::new_err("verify() needs an answer")),
    };
    let instance = Intake::new(py, Keywords::new(py, rules)?)?.one(start, target)?.instance;
    if records::is_answer(answer)? {
        check_record(&instance, answer)?;
    } else {
        replay(&instance, answer)?;
    }
    Ok(true)
}

fn wrong(error: gridturn::Error) -> PyErr {
    WrongAnswer::new_err(error.to_string())
}

fn check_record(instance: &Instance, answer: &Value) -> PyResult<()> {
    if answer.getattr("status")?.eq("unsolvable")? {
        return match instance.obstacle() {
            Some(_) => Ok(()),
            None => Err(WrongAnswer::new_err("it says unsolvable, but a solution exists")),
        };
    }
    let list = if instance.puzzle().is_drag() { "path" } else { "turns" };
    let moves = answer.getattr(list)?;
    if moves.is_none() {
        let puzzle = instance.puzzle().name();
        return Err(WrongAnswer::new_err(format!("the puzzle is {puzzle}, but it has no {list}")));
    }
    let referee = replay(instance, &moves)?;
    check_field(answer, "moves", referee.moves())?;
    check_field(answer, "end", records::rows(referee.board(), instance))?;
    if instance.rules().is_for_combos() {
        check_field(answer, "combos", combos(instance.size(), referee.board()).len())?;
    }
    Ok(())
}

/// Fails if the answer has the field `name`, with another value than the replay gave.
fn check_field<'py>(
    answer: &Value<'py>,
    name: &str,
    replayed: impl IntoPyObject<'py>,
) -> PyResult<()> {
    let stated = answer.getattr(name)?;
    let replayed = replayed.into_bound_py_any(answer.py())?;
    if stated.is_none() || stated.eq(&replayed)? {
        return Ok(());
    }
    Err(WrongAnswer::new_err(format!("it says {name}={stated}, but the replay gives {replayed}")))
}

/// Plays `moves`, which must solve the instance.
fn replay<'a>(instance: &'a Instance, moves: &Value) -> PyResult<Referee<'a>> {
    let py = moves.py();
    let mut referee = Referee::new(instance);
    let played = play_array(&mut referee, moves)?;
    let rest = match played {
        0 => moves.clone(),
        _ => moves.get_item(PySlice::new(py, played as isize, isize::MAX, 1))?,
    };
    for (index, play) in (played..).zip(rest.try_iter()?) {
        py.check_signals()?;
        let play = values::play(&play?)
            .map_err(|error| located(py, error, format!("answer, at index {index}")))?;
        referee.play(play).map_err(wrong)?;
    }
    referee.finish().map_err(wrong)?;
    Ok(referee)
}

/// If `moves` is an array of cells, plays it in place for as long as its values are in range, and
/// returns how many cells that was. A long path is so spared a Python value for every cell.
fn play_array(referee: &mut Referee, moves: &Value) -> PyResult<usize> {
    let Ok(array) = moves.cast::<PyUntypedArray>() else { return Ok(0) };
    let &[len, 2] = array.shape() else { return Ok(0) };
    let Some(loan) = arrays::borrow(&array.call_method1("reshape", (len, 1, 2))?)? else {
        return Ok(0);
    };
    let stack = loan.stack();
    let cell = |pair: &[u32]| Some(Cell::new(pair[0].try_into().ok()?, pair[1].try_into().ok()?));
    let mut numbers = Vec::new();
    for first in (0..len).step_by(CELLS_AT_ONCE) {
        moves.py().check_signals()?;
        let is_in_range = stack.copy(first..len.min(first + CELLS_AT_ONCE), &mut numbers);
        let cells: Option<Vec<Cell>> = numbers.chunks(2).map(cell).collect();
        match cells.filter(|_| is_in_range) {
            Some(cells) => referee.visit_all(&cells).map_err(wrong)?,
            None => return Ok(first),
        }
    }
    Ok(len)
}
