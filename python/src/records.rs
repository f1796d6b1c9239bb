//! Instances, answers and moves as Python's values. The classes are in `_records.py`.

use gridturn::io::Entry;
use gridturn::{
    Answer, Cell, Choice, Instance, Move, Puzzle, Referee, Solution, StatedRules, Turn,
};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

use crate::errors::exception;
use crate::keywords::Dict;
use crate::values::Value;

const MODULE: &str = "gridturn._records";
static INSTANCE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static ANSWER: PyOnceLock<Py<PyType>> = PyOnceLock::new();

pyo3::import_exception!(gridturn._records, WrongAnswer);

pub fn is_instance(value: &Value) -> PyResult<bool> {
    value.is_instance(INSTANCE.import(value.py(), MODULE, "Instance")?)
}

pub fn is_answer(value: &Value) -> PyResult<bool> {
    value.is_instance(ANSWER.import(value.py(), MODULE, "Answer")?)
}

/// A board as lists of numbers. They are widened, since PyO3 would make `bytes` of a row of `u8`.
pub fn rows<T: Copy + Into<u32>>(cells: &[T], instance: &Instance) -> Vec<Vec<u32>> {
    let rows = cells.chunks(instance.size().cols);
    rows.map(|row| row.iter().map(|&cell| cell.into()).collect()).collect()
}

pub fn cell(cell: Cell) -> (u16, u16) {
    (cell.row, cell.col)
}

fn turn(turn: Turn) -> (u16, u16, &'static str) {
    (turn.cell.row, turn.cell.col, turn.sense())
}

pub fn play(py: Python<'_>, play: Move) -> PyResult<Value<'_>> {
    match play {
        Move::Visit(visited) => cell(visited).into_bound_py_any(py),
        Move::Turn(turned) => turn(turned).into_bound_py_any(py),
        _ => unreachable!("every move is a visit or a turn"),
    }
}

pub fn instance<'py>(py: Python<'py>, entry: &Entry) -> PyResult<Value<'py>> {
    let instance = &entry.instance;
    let start: Vec<_> = instance.start().collect();
    let wanted: Vec<_> = instance.size().cells().map(|cell| instance.wanted(cell)).collect();
    let target: Option<Vec<_>> =
        (!instance.rules().is_for_combos()).then(|| wanted.chunks(instance.size().cols).collect());
    let id = match entry.id.as_str() {
        "" => None,
        json => Some(py.import("json")?.call_method1("loads", (json,))?),
    };
    INSTANCE.import(py, MODULE, "Instance")?.call1((start, target, keywords(py, entry)?, id))
}

/// The puzzle, and those of the entry's rules and settings that are not the default for it.
fn keywords<'py>(py: Python<'py>, entry: &Entry) -> PyResult<Dict<'py>> {
    let keywords = PyDict::new(py);
    let rules = entry.instance.rules();
    let mut basics = StatedRules::default();
    basics.puzzle = Some(rules.puzzle);
    basics.goal = Some(rules.goal);
    let usual = basics.resolve();
    keywords.set_item("puzzle", rules.puzzle.name())?;
    if rules.is_for_combos() {
        keywords.set_item("goal", rules.goal.name())?;
        set_some(&keywords, "max_moves", rules.max_moves)?;
    }
    if rules.puzzle == Puzzle::Beads {
        let neighbours = rules.neighbours.name().parse::<u8>().ok();
        set_some(
            &keywords,
            "neighbours",
            neighbours.filter(|_| rules.neighbours != usual.neighbours),
        )?;
        set_some(&keywords, "hold", rules.hold.map(cell))?;
    }
    if rules.puzzle == Puzzle::Rotation {
        let direction = (rules.direction != usual.direction).then(|| rules.direction.name());
        set_some(&keywords, "direction", direction)?;
        set_some(&keywords, "block", (rules.block != usual.block).then_some(rules.block))?;
        let orientation = entry.instance.orientation().map(|cells| rows(cells, &entry.instance));
        set_some(&keywords, "orientation", orientation)?;
    }
    set_some(&keywords, "effort", entry.options.effort.map(Choice::name))?;
    set_some(&keywords, "beam", entry.options.beam)?;
    set_some(&keywords, "time_limit", entry.options.time_limit.map(|limit| limit.as_secs_f64()))?;
    Ok(keywords)
}

fn set_some<'py>(
    dict: &Dict<'py>,
    name: &str,
    value: Option<impl IntoPyObject<'py>>,
) -> PyResult<()> {
    value.map_or(Ok(()), |value| dict.set_item(name, value))
}

pub fn answer<'py>(py: Python<'py>, instance: &Instance, answer: &Answer) -> PyResult<Value<'py>> {
    let fields = PyDict::new(py);
    if let Answer::Impossible(reason) = answer {
        fields.set_item("reason", reason.to_string())?;
    }
    if let Some(solution) = answer.solution() {
        set_solution(&fields, instance, solution)?;
    }
    let status = if answer.solution().is_some() { "solved" } else { "unsolvable" };
    ANSWER.import(py, MODULE, "Answer")?.call((instance.puzzle().name(), status), Some(&fields))
}

fn set_solution(fields: &Dict, instance: &Instance, solution: &Solution) -> PyResult<()> {
    fields.set_item("moves", solution.moves())?;
    fields.set_item("optimal", solution.is_optimal())?;
    set_some(fields, "lower_bound", solution.lower_bound())?;
    set_some(fields, "combos", solution.combos())?;
    set_some(fields, "combo_bound", solution.combo_bound())?;
    if instance.has_free_cells() {
        let mut referee = Referee::new(instance);
        referee.play_all(solution.plays()).map_err(exception)?;
        fields.set_item("end", rows(referee.board(), instance))?;
    }
    if instance.puzzle().is_drag() {
        fields.set_item("path", path(fields.py(), solution)?)
    } else {
        fields.set_item("turns", solution.turns().iter().copied().map(turn).collect::<Vec<_>>())
    }
}

fn path<'py>(py: Python<'py>, solution: &Solution) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let cells = solution.moves() as usize + 1;
    let mut numbers = Vec::with_capacity(2 * cells);
    for cell in solution.path() {
        numbers.extend([i32::from(cell.row), i32::from(cell.col)]);
    }
    PyArray1::from_vec(py, numbers).reshape([cells, 2])
}
