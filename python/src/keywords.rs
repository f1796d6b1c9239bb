//! The keywords of a call, taken one by one until only the unknown ones are left.

use std::num::NonZeroUsize;

use gridturn::{Budget, StatedOptions, StatedRules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::located;
use crate::values::{self, Value};

pub type Dict<'py> = Bound<'py, PyDict>;

pub struct Keywords<'py> {
    left: Dict<'py>,
    /// Every name that was asked for, from which a misspelt one gets a suggestion.
    known: Vec<&'static str>,
}

impl<'py> Keywords<'py> {
    pub fn new(py: Python<'py>, given: Option<&Dict<'py>>) -> PyResult<Self> {
        let left = given.map_or_else(|| Ok(PyDict::new(py)), |given| given.copy())?;
        Ok(Self { left, known: Vec::new() })
    }

    /// Adds an argument that may also be given by its position.
    pub fn with(self, name: &str, value: Option<&Value<'py>>) -> PyResult<Self> {
        self.left.set_item(name, value)?;
        Ok(self)
    }

    /// The value of `name`, unless it is missing or `None`.
    pub fn take<T>(
        &mut self,
        name: &'static str,
        convert: impl FnOnce(&Value<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.known.push(name);
        if self.left.is_empty() {
            return Ok(None);
        }
        let Some(value) = self.left.get_item(name)? else { return Ok(None) };
        self.left.del_item(name)?;
        if value.is_none() {
            return Ok(None);
        }
        convert(&value).map(Some).map_err(|error| located(value.py(), error, name))
    }

    pub fn rules(&mut self) -> PyResult<StatedRules> {
        let mut rules = StatedRules::default();
        rules.puzzle = self.take("puzzle", values::choice)?;
        rules.neighbours =
            self.take("neighbours", values::choice)?.or(self.take("neighbors", values::choice)?);
        rules.hold = self.take("hold", values::cell)?;
        rules.goal = self.take("goal", values::choice)?;
        rules.max_moves = self.take("max_moves", values::number)?;
        rules.direction = self.take("direction", values::choice)?;
        rules.block = self.take("block", values::number)?;
        Ok(rules)
    }

    pub fn options(&mut self) -> PyResult<StatedOptions> {
        let mut options = StatedOptions::default();
        options.effort = self.take("effort", values::choice)?;
        options.beam = self.take("beam", values::positive)?;
        options.time_limit = self.take("time_limit", values::seconds)?;
        Ok(options)
    }

    pub fn allowance(&mut self) -> PyResult<Allowance> {
        let threads = self.take("jobs", values::positive)?;
        let bytes = self.take("memory", values::positive)?;
        Ok(Allowance { threads, bytes })
    }

    /// Fails if any keyword was not taken.
    pub fn finish(self) -> PyResult<()> {
        let Some((name, _)) = self.left.iter().next() else { return Ok(()) };
        let difflib = name.py().import("difflib")?;
        let alike: Vec<String> =
            difflib.call_method1("get_close_matches", (name.str()?, &self.known))?.extract()?;
        let help = match alike.first() {
            Some(closest) => format!("did you mean '{closest}'?"),
            None => format!("the keywords are {}", self.known.join(", ")),
        };
        Err(PyTypeError::new_err(format!("unexpected keyword {name:?}; {help}")))
    }
}

/// The threads and the memory that a call may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    threads: Option<NonZeroUsize>,
    bytes: Option<NonZeroUsize>,
}

impl Allowance {
    /// A new budget, since one that was cancelled stays so.
    pub fn budget(self) -> Budget {
        let mut budget = Budget::default();
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads);
        }
        if let Some(bytes) = self.bytes {
            budget = budget.with_memory(bytes.get() as u64);
        }
        budget
    }
}
