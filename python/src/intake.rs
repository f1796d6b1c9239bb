//! Makes instances of a call's boards and keywords.

use gridturn::{
    Hint, IdleRules, Instance, Options, Puzzle, Search, StatedOptions, StatedRules, Target,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{self, exception, located};
use crate::keywords::{Allowance, Keywords};
use crate::records;
use crate::task::Task;
use crate::values::{self, Value, is_sequence};

/// What a call, or an `Instance`, says besides its boards.
#[derive(Default)]
pub struct Stated<'py> {
    pub rules: StatedRules,
    options: StatedOptions,
    pub orientation: Option<Value<'py>>,
}

impl<'py> Stated<'py> {
    fn take_from(keywords: &mut Keywords<'py>) -> PyResult<Self> {
        Ok(Self {
            rules: keywords.rules()?,
            options: keywords.options()?,
            orientation: keywords.take("orientation", |value| Ok(value.clone()))?,
        })
    }

    fn of_record(instance: &Value<'py>) -> PyResult<Self> {
        let mut keywords = Keywords::new(instance.py(), Some(instance.getattr("rules")?.cast()?))?;
        let stated = Self::take_from(&mut keywords)?;
        keywords.finish()?;
        Ok(stated)
    }
}

pub struct Intake<'py> {
    py: Python<'py>,
    pub stated: Stated<'py>,
    pub allowance: Allowance,
    search: Search,
    pub idle: IdleRules,
}

impl<'py> Intake<'py> {
    pub fn new(py: Python<'py>, mut keywords: Keywords<'py>) -> PyResult<Self> {
        let stated = Stated::take_from(&mut keywords)?;
        let allowance = keywords.allowance()?;
        let search = keywords.take("search", values::choice)?.unwrap_or_default();
        keywords.finish()?;
        Ok(Self { py, idle: IdleRules::new(stated.rules), stated, allowance, search })
    }

    /// The call's options, with what it leaves open taken from `weaker`.
    pub fn options(&self, weaker: StatedOptions) -> Options {
        let mut options = Options::default();
        options.search = self.search;
        self.stated.options.applied_to(weaker.applied_to(options))
    }

    /// The task of a call that takes one instance.
    pub fn one(&mut self, start: &Value<'py>, target: Option<&Value<'py>>) -> PyResult<Task> {
        let orientation = self.stated.orientation.clone();
        let task = self.task(start, target, orientation.as_ref())?;
        errors::warn_of_idle_rules(self.py, &self.idle)?;
        Ok(task)
    }

    /// The tasks of a call that takes many instances.
    pub fn many(
        &mut self,
        starts: &Value<'py>,
        targets: Option<&Value<'py>>,
    ) -> PyResult<Vec<Task>> {
        let starts = collect(starts).map_err(|error| located(self.py, error, "starts"))?;
        let targets = ForEach::new("targets", targets, starts.len())?;
        let orientations =
            ForEach::new("orientations", self.stated.orientation.as_ref(), starts.len())?;
        let mut tasks = Vec::new();
        for (index, start) in starts.iter().enumerate() {
            self.py.check_signals()?;
            let task = self.task(start, targets.get(index), orientations.get(index));
            tasks.push(task.map_err(|error| located(self.py, error, format!("at index {index}")))?);
        }
        errors::warn_of_idle_rules(self.py, &self.idle)?;
        Ok(tasks)
    }

    /// `start` is a board, or an `Instance`. What the call says overrides what that says.
    fn task(
        &mut self,
        start: &Value<'py>,
        target: Option<&Value<'py>>,
        orientation: Option<&Value<'py>>,
    ) -> PyResult<Task> {
        let py = self.py;
        let mut start = start.clone();
        let mut own_target = py.None().into_bound(py);
        let mut own = Stated::default();
        if records::is_instance(&start)? {
            own = Stated::of_record(&start).map_err(|error| located(py, error, "rules"))?;
            own_target = start.getattr("target")?;
            start = start.getattr("start")?;
        }
        let rules = self.stated.rules.or(own.rules).resolve();
        let start = values::board(&start).map_err(|error| located(py, error, "start"))?;
        let target = values::target(target.unwrap_or(&own_target))
            .map_err(|error| located(py, error, "target"))?;
        if target == Target::None && !rules.is_for_combos() {
            let cure = r#"pass a board, "sorted", or goal="combos""#;
            return Err(PyValueError::new_err(format!("the board has no target: {cure}")));
        }
        let mut instance = Instance::new(rules, start, target).map_err(exception)?;
        if let Some(orientation) = orientation.or(own.orientation.as_ref()) {
            instance = oriented(instance, orientation)?;
        }
        self.idle.observe(&instance.rules());
        Ok(Task { instance, options: self.options(own.options) })
    }
}

fn oriented(instance: Instance, orientation: &Value) -> PyResult<Instance> {
    let py = orientation.py();
    if instance.puzzle().is_drag() {
        let hint = Hint::NamePuzzle(Puzzle::Rotation);
        errors::warn(py, "orientation had no effect: beads have none", Some(hint))?;
    }
    let quarters = values::board(orientation).map_err(|error| located(py, error, "orientation"))?;
    instance.with_orientation(quarters).map_err(exception)
}

fn collect<'py>(iterable: &Value<'py>) -> PyResult<Vec<Value<'py>>> {
    if iterable.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected boards, found str"));
    }
    let mut members = Vec::new();
    for member in iterable.try_iter()? {
        iterable.py().check_signals()?;
        members.push(member?);
    }
    Ok(members)
}

/// An argument that is given once for all instances, or once for each.
enum ForEach<'py> {
    Same(Option<Value<'py>>),
    Own(Vec<Value<'py>>),
}

impl<'py> ForEach<'py> {
    fn new(name: &str, value: Option<&Value<'py>>, instances: usize) -> PyResult<Self> {
        let Some(many) = value.filter(|value| !serves_all(value)) else {
            return Ok(Self::Same(value.cloned()));
        };
        let members = collect(many).map_err(|error| located(many.py(), error, name))?;
        if members.len() != instances {
            let cause = format!("there are {instances} starts, but {} {name}", members.len());
            return Err(PyValueError::new_err(cause));
        }
        Ok(Self::Own(members))
    }

    fn get(&self, index: usize) -> Option<&Value<'py>> {
        match self {
            Self::Same(value) => value.as_ref(),
            Self::Own(members) => Some(&members[index]).filter(|member| !member.is_none()),
        }
    }
}

/// Whether `value` is a name or a single board, whose first row holds a cell and not a row.
fn serves_all(value: &Value) -> bool {
    let first_cell = first_member(value).and_then(|row| first_member(&row));
    value.is_instance_of::<PyString>() || first_cell.is_some_and(|cell| !is_sequence(&cell))
}

fn first_member<'py>(value: &Value<'py>) -> Option<Value<'py>> {
    is_sequence(value).then(|| value.get_item(0).ok()).flatten()
}
