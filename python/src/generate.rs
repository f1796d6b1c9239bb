//! `generate`.

use std::num::NonZeroU32;

use gridturn::io::Entry;
use gridturn::{Generator, IdleRules, Recipe, Rules};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{self, exception};
use crate::keywords::{Dict, Keywords};
use crate::values::{self, Value};
use crate::{records, work};

/// Instances are made in batches of about this many cells, and converted between batches.
const CELLS_PER_BATCH: usize = 1 << 18;

/// Makes seeded instances: the same as the command's, on every platform and for any `jobs`.
///
/// Args:
///     puzzle: "beads" (the default), "rotation" or "sliding".
///     count: How many instances, by default 1.
///     seed: Picks the series of instances, by default 0.
///     size: `(rows, cols)`; by default 5×6 for beads, 3×3 for rotation and 4×4 for sliding.
///     colours: How many colours to draw from, or "distinct"; by default 6 for beads.
///     target: "sorted" or "blank-first", for a target with its tiles in that order.
///     scramble: The target is this many random moves away, and not a shuffle.
///     distance: The shortest solution is proven to have exactly this many moves.
///     solvable: Only instances with a solution, or only those with none.
///     orientable: Rotation: tiles turn with their block, and must end upright.
///     recipe: The rules of `solve`, and its `jobs` and `memory`.
///
/// Returns:
///     A list of `Instance`s.
#[pyfunction]
#[pyo3(signature = (puzzle = None, **recipe))]
pub fn generate<'py>(
    py: Python<'py>,
    puzzle: Option<&Value<'py>>,
    recipe: Option<&Dict<'py>>,
) -> PyResult<Vec<Value<'py>>> {
    let mut keywords = Keywords::new(py, recipe)?.with("puzzle", puzzle)?;
    let stated = keywords.rules()?;
    let recipe = take_recipe(&mut keywords, stated.resolve())?;
    let count: u64 = keywords.take("count", values::number)?.unwrap_or(1);
    let budget = keywords.allowance()?.budget();
    keywords.finish()?;

    let generator = Generator::new(recipe).map_err(exception)?;
    let generator = generator.with_tables(work::tables()).with_budget(budget.clone());
    let mut idle = IdleRules::new(stated);
    idle.observe(&recipe.rules());
    errors::warn_of_idle_rules(py, &idle)?;

    let batch_len = CELLS_PER_BATCH.div_ceil(recipe.size().area());
    let mut instances = Vec::new();
    for first in (0..count).step_by(batch_len) {
        let indices = first..count.min(first + batch_len as u64);
        let batch = work::interruptibly(py, &budget, || generator.instances(indices, || {}))?;
        for instance in batch.map_err(exception)? {
            py.check_signals()?;
            let entry = Entry::new(instances.len() as u64 + 1, instance);
            instances.push(records::instance(py, &entry)?);
        }
    }
    Ok(instances)
}

fn take_recipe(keywords: &mut Keywords, rules: Rules) -> PyResult<Recipe> {
    let mut recipe = Recipe::with_rules(rules);
    if let Some(size) = keywords.take("size", values::size)? {
        recipe.rows = size.rows;
        recipe.cols = size.cols;
    }
    if let Some(colours) = keywords.take("colours", colours)?.or(keywords.take("colors", colours)?)
    {
        recipe.colours = colours;
    }
    recipe.target = keywords.take("target", values::choice)?.or(recipe.target);
    recipe.scramble = keywords.take("scramble", values::number)?;
    recipe.distance = keywords.take("distance", values::number)?;
    recipe.solvable = keywords.take("solvable", values::flag)?;
    recipe.orientable = keywords.take("orientable", values::flag)?.unwrap_or(false);
    recipe.seed = keywords.take("seed", values::number)?.unwrap_or(0);
    Ok(recipe)
}

/// A count of colours, or `None` for "distinct".
fn colours(value: &Value) -> PyResult<Option<NonZeroU32>> {
    if value.is_instance_of::<PyString>() && value.eq("distinct")? {
        return Ok(None);
    }
    let count = NonZeroU32::new(values::number(value)?);
    count.map(Some).ok_or_else(|| values::out_of_range(value, 1, u32::MAX.into()))
}
