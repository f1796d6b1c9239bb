//! Numbers, names, cells and boards from Python. An error says what was expected and what was
//! found, and the caller adds where.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::time::Duration;

use gridturn::{Board, Cell, Choice, Colour, Move, Size, Target, Turn};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PySequence, PyString};

use crate::errors::{exception, located};

/// A board of more cells is refused before it is copied. The library's own limits are lower.
const MOST_CELLS: usize = 1 << 20;

pub type Value<'py> = Bound<'py, PyAny>;

fn wrong_type(expected: &str, found: &Value) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, found {name}")),
        Err(error) => error,
    }
}

pub fn out_of_range(number: impl Display, least: u64, most: u64) -> PyErr {
    let number = number.to_string();
    let sign = if number.starts_with('-') { "the negative number " } else { "" };
    PyValueError::new_err(format!("expected a number from {least} to {most}, found {sign}{number}"))
}

/// A whole number from `least` to `most`. A float or a bool is none, even if it equals one.
fn number_within(value: &Value, least: u64, most: u64) -> PyResult<u64> {
    if value.is_instance_of::<PyBool>() {
        return Err(wrong_type("an integer", value));
    }
    match value.extract::<u64>() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_type("an integer", value))
        }
        _ => Err(out_of_range(value, least, most)),
    }
}

/// A whole number that fits the unsigned type `T`.
pub fn number<T: TryFrom<u64>>(value: &Value) -> PyResult<T> {
    let most = u64::MAX >> (u64::BITS as usize - 8 * size_of::<T>());
    let number = number_within(value, 0, most)?;
    T::try_from(number).map_err(|_| out_of_range(number, 0, most))
}

pub fn positive(value: &Value) -> PyResult<NonZeroUsize> {
    let number = number_within(value, 1, usize::MAX as u64)?;
    Ok(NonZeroUsize::new(number as usize).expect("the number is 1 at least"))
}

pub fn flag(value: &Value) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type("True or False", value))
}

pub fn seconds(value: &Value) -> PyResult<Duration> {
    let seconds: f64 = value.extract().map_err(|_| wrong_type("seconds", value))?;
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| PyValueError::new_err(format!("expected seconds from 0, found {value}")))
}

/// One of a setting's names. A name that is a number, as `4` neighbours, may be given as one.
pub fn choice<T: Choice>(value: &Value) -> PyResult<T> {
    if !value.is_instance_of::<PyString>() && !value.hasattr("__index__")? {
        return Err(wrong_type(&T::listed(), value));
    }
    let unknown = || PyValueError::new_err(format!("expected {}, found {value:?}", T::listed()));
    T::named(&value.to_string()).ok_or_else(unknown)
}

/// Whether `value` is a list, a tuple, an array or the like, and not text or a single number.
pub fn is_sequence(value: &Value) -> bool {
    if let Ok(array) = value.cast::<PyUntypedArray>() {
        return array.ndim() > 0;
    }
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    !is_text && value.cast::<PySequence>().is_ok()
}

/// The members of a sequence that has at most `most`. An array's become plain Python values, and
/// those under a mask become `None`.
fn members<'py>(value: &Value<'py>, expected: &str, most: usize) -> PyResult<Vec<Value<'py>>> {
    if !is_sequence(value) {
        return Err(wrong_type(expected, value));
    }
    let array = value.cast::<PyUntypedArray>().ok();
    if array.map_or_else(|| value.len(), |array| Ok(array.len().max(array.shape()[0])))? > most {
        let cause = format!("expected {expected}, found one past the limit of {most} values");
        return Err(PyValueError::new_err(cause));
    }
    match array {
        Some(array) => array.call_method0("tolist")?.try_iter()?.collect(),
        None => value.try_iter()?.collect(),
    }
}

fn board_of<T: Copy>(value: &Value, convert: fn(&Value) -> PyResult<T>) -> PyResult<Board<T>> {
    let py = value.py();
    let given = members(value, "a list of rows or a 2-D array", MOST_CELLS)?;
    let mut rows: Vec<Vec<T>> = Vec::new();
    for (row, cells) in (1..).zip(&given) {
        let cells = members(cells, "a list of numbers", MOST_CELLS / given.len())
            .map_err(|error| located(py, error, format!("row {row}")))?;
        let converted = (1..).zip(&cells).map(|(col, cell)| {
            convert(cell).map_err(|error| located(py, error, format!("row {row}, column {col}")))
        });
        rows.push(converted.collect::<PyResult<_>>()?);
    }
    Board::from_rows(&rows).map_err(exception)
}

pub fn board<T: Copy + TryFrom<u64>>(value: &Value) -> PyResult<Board<T>> {
    board_of(value, number)
}

/// A board in which `None` is a free cell, the name of an order, or `None` for no target.
pub fn target(value: &Value) -> PyResult<Target> {
    if value.is_none() {
        return Ok(Target::None);
    }
    if value.is_instance_of::<PyString>() {
        return choice(value).map(Target::Ordered);
    }
    let wanted = |cell: &Value| (!cell.is_none()).then(|| number::<Colour>(cell)).transpose();
    board_of(value, wanted).map(Target::Pattern)
}

/// The members of a short tuple, list or array.
fn parts<'py>(value: &Value<'py>, expected: &str) -> PyResult<Vec<Value<'py>>> {
    members(value, expected, MOST_CELLS)
}

fn wrong_shape(expected: &str, found: &Value) -> PyErr {
    PyValueError::new_err(format!("expected {expected}, found {found:?}"))
}

pub fn cell(value: &Value) -> PyResult<Cell> {
    const EXPECTED: &str = "(row, col)";
    match parts(value, EXPECTED)?.as_slice() {
        [row, col] => Ok(Cell::new(number(row)?, number(col)?)),
        _ => Err(wrong_shape(EXPECTED, value)),
    }
}

pub fn size(value: &Value) -> PyResult<Size> {
    const EXPECTED: &str = r#"(rows, cols) or text such as "5x6""#;
    if value.is_instance_of::<PyString>() {
        let text = value.to_string();
        let sides = text.split_once('x');
        let size =
            sides.and_then(|(rows, cols)| Some(Size::new(rows.parse().ok()?, cols.parse().ok()?)));
        return size.ok_or_else(|| wrong_shape(EXPECTED, value));
    }
    match parts(value, EXPECTED)?.as_slice() {
        [rows, cols] => Ok(Size::new(number(rows)?, number(cols)?)),
        _ => Err(wrong_shape(EXPECTED, value)),
    }
}

pub fn play(value: &Value) -> PyResult<Move> {
    const EXPECTED: &str = r#"(row, col), (row, col, "cw") or (row, col, "ccw")"#;
    match parts(value, EXPECTED)?.as_slice() {
        [row, col] => Ok(Move::Visit(Cell::new(number(row)?, number(col)?))),
        [row, col, sense] if sense.eq("cw")? || sense.eq("ccw")? => {
            let cell = Cell::new(number(row)?, number(col)?);
            Ok(Move::Turn(Turn { cell, clockwise: sense.eq("cw")? }))
        }
        _ => Err(wrong_shape(EXPECTED, value)),
    }
}
