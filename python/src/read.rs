//! `read`.

use std::collections::HashSet;
use std::path::PathBuf;

use gridturn::IdleRules;
use gridturn::io::{Entry, ReadOptions, Reader};
use pyo3::prelude::*;

use crate::errors::{self, exception};
use crate::keywords::{Dict, Keywords};
use crate::records;
use crate::values::{self, Value};

/// Reads the instances of a file, in any format that the command reads.
///
/// Args:
///     path: The file.
///     input_format: How it is written, such as "grid" or "letters". By default that is detected.
///     target: "sorted" or "blank-first", if the file holds start boards only.
///     size: The `(rows, cols)` of boards that come without a size.
///     rules: `puzzle` and the other rules of `solve`, for instances that state none.
///
/// Returns:
///     A list of `Instance`s.
///
/// Raises:
///     OSError: The file cannot be read.
///     ValueError: An instance is bad. The message gives its line and column.
#[pyfunction]
#[pyo3(signature = (path, **rules))]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    rules: Option<&Dict<'py>>,
) -> PyResult<Vec<Value<'py>>> {
    let mut keywords = Keywords::new(py, rules)?;
    let mut options = ReadOptions::default();
    options.rules = keywords.rules()?;
    options.format = keywords.take("input_format", values::choice)?.unwrap_or_default();
    options.target = keywords.take("target", values::choice)?;
    options.size = keywords.take("size", values::size)?;
    keywords.finish()?;

    // Python's own error for a missing file is the one that callers catch.
    py.import("os")?.call_method1("stat", (&path,))?;
    let mut reader = Reader::open(&path, options).map_err(exception)?;
    let mut idle = IdleRules::new(options.rules);
    let mut causes_told = HashSet::new();
    let mut instances = Vec::new();
    let mut entry = Entry::default();
    loop {
        py.check_signals()?;
        let outcome = reader.read(&mut entry);
        for warning in reader.take_warnings() {
            if causes_told.insert((warning.kind, warning.key.clone())) {
                errors::warn(py, &warning, warning.hint)?;
            }
        }
        if !outcome.map_err(exception)? {
            errors::warn_of_idle_rules(py, &idle)?;
            return Ok(instances);
        }
        idle.observe(&entry.instance.rules());
        instances.push(records::instance(py, &entry)?);
    }
}
