//! The library's errors and warnings as Python's, with their cures in terms of keywords.

use std::fmt::Display;

use gridturn::{Choice, Error, ErrorKind, Hint, IdleRules};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pub fn exception(error: Error) -> PyErr {
    let message = with_cure(&error, error.hint());
    match error.kind() {
        ErrorKind::Read | ErrorKind::Write | ErrorKind::Table => PyOSError::new_err(message),
        ErrorKind::Thread | ErrorKind::Cancelled => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Says where in the arguments a `TypeError` or a `ValueError` has its cause.
pub fn located(py: Python, error: PyErr, place: impl Display) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        error
    }
}

/// Issues a `UserWarning`, which Python shows at the caller's line.
pub fn warn(py: Python, cause: impl Display, hint: Option<Hint>) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (with_cure(cause, hint),))?;
    Ok(())
}

pub fn warn_of_idle_rules(py: Python, idle: &IdleRules) -> PyResult<()> {
    for (rule, hint) in idle.iter() {
        warn(py, format!("{} had no effect: no instance is played by it", rule.name()), hint)?;
    }
    Ok(())
}

fn with_cure(cause: impl Display, hint: Option<Hint>) -> String {
    let cure = match hint {
        Some(Hint::NameFormat) => "name the format with input_format=".into(),
        Some(Hint::NameSize) => "name the size with size=(rows, cols)".into(),
        Some(Hint::NameTarget) => r#"for start boards with no target, pass target="sorted""#.into(),
        Some(Hint::PlayForCombos) => r#"for the most combos, pass goal="combos""#.into(),
        Some(Hint::NamePuzzle(puzzle)) => {
            format!(r#"if that is meant, pass puzzle="{}""#, puzzle.name())
        }
        _ => return cause.to_string(),
    };
    format!("{cause}; {cure}")
}
