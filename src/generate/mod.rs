//! Seeded instances. Only integer arithmetic on a fixed generator is used, and each instance has
//! its own stream of it, so a seed gives the same instances on every platform and on any number of
//! threads.

mod climb;
mod dice;
mod draft;
mod drags;
mod layer;
mod recipe;
mod walk;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use self::climb::Climber;
use self::dice::Dice;
use self::draft::Draft;
use self::layer::Layer;
pub use self::recipe::Recipe;
use crate::model::{Budget, Error, ErrorKind, Instance};
use crate::tables::Tables;

/// How often an instance is drawn again for being solved as it stands.
const MOST_DRAWS: usize = 1000;
/// The search nodes that the first level may take, before its distance is called out of reach:
/// ten to twenty seconds of work.
const FIRST_NODES: u64 = 30_000_000;
/// The same for the others. The distance is within reach, and one unlucky level must not end a run.
const LATER_NODES: u64 = 30 * FIRST_NODES;

/// Makes the instances of a [`Recipe`], many at a time.
///
/// ```
/// use gridturn::{Generator, Order, Puzzle, Recipe};
///
/// let mut recipe = Recipe::new(Puzzle::Sliding);
/// recipe.rows = 3;
/// recipe.cols = 3;
/// recipe.target = Some(Order::Sorted);
/// recipe.distance = Some(12);
/// let levels = Generator::new(recipe)?.instances(0..100, || {})?;
/// assert_eq!(levels[7], recipe.instance(7)?);
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct Generator {
    recipe: Recipe,
    tables: Tables,
    budget: Budget,
    /// All boards at the recipe's distance, where they can be listed. Found on first use.
    layer: OnceLock<Result<Option<Layer>, Error>>,
    has_made_one: AtomicBool,
}

impl Generator {
    /// A generator with the default budget, and tables in the user's cache directory.
    ///
    /// # Errors
    /// If the size is past a limit, the rules do not fit it, or fields contradict each other.
    pub fn new(recipe: Recipe) -> Result<Self, Error> {
        recipe.check()?;
        Ok(Self {
            recipe,
            tables: Tables::default(),
            budget: Budget::default(),
            layer: OnceLock::new(),
            has_made_one: AtomicBool::new(false),
        })
    }

    /// Takes the look-up tables from `tables`. Only a recipe with a distance needs any.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Draws on `budget` for threads and memory, and stops if it is cancelled.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The instance at `index` in the series.
    ///
    /// # Errors
    /// [`ErrorKind::OutOfReach`], if there is no such instance, or none is found with reasonable
    /// work; [`ErrorKind::Cancelled`]; or as for [`Instance::new`] and
    /// [`Solver::solve`](crate::Solver::solve).
    pub fn instance(&self, index: u64) -> Result<Instance, Error> {
        self.make(index, &mut None)
    }

    /// The instances at `indices`, made in parallel. `on_each` is called as each one is ready.
    ///
    /// # Errors
    /// As for [`instance`](Self::instance).
    pub fn instances(
        &self,
        mut indices: Range<u64>,
        on_each: impl Fn() + Sync,
    ) -> Result<Vec<Instance>, Error> {
        let mut instances = Vec::new();
        // The first is made alone: it builds the tables, and fails once if the recipe is hopeless.
        if !self.has_made_one.load(Relaxed)
            && let Some(first) = indices.next()
        {
            instances.push(self.instance(first)?);
            on_each();
        }
        if !indices.is_empty() {
            let tasks = indices.size_hint().0;
            let make = |climber: &mut _, index| self.make(index, climber).inspect(|_| on_each());
            let others: Result<Vec<Instance>, Error> = self
                .budget
                .in_parallel(tasks, || indices.into_par_iter().map_init(|| None, make).collect())?;
            instances.extend(others?);
        }
        Ok(instances)
    }

    /// `climber` is made on first use, and kept for the caller's next instance.
    fn make<'a>(
        &'a self,
        index: u64,
        climber: &mut Option<Climber<'a>>,
    ) -> Result<Instance, Error> {
        let mut dice = Dice::new(self.recipe.seed, index);
        for _ in 0..MOST_DRAWS {
            if self.budget.is_cancelled() {
                return Err(Error::cancelled());
            }
            let instance = match self.recipe.distance {
                Some(distance) => self.level(distance, &mut dice, climber)?,
                None => Draft::new(&self.recipe, &mut dice).finish(&mut dice)?,
            };
            if self.recipe.may_be_solved || !instance.boards.is_solved() {
                self.has_made_one.store(true, Relaxed);
                return Ok(instance);
            }
        }
        Err(out_of_reach(format!("in {MOST_DRAWS} draws, no start differed from its target")))
    }

    fn level<'a>(
        &'a self,
        distance: u64,
        dice: &mut Dice,
        climber: &mut Option<Climber<'a>>,
    ) -> Result<Instance, Error> {
        let layer = self.layer.get_or_init(|| Layer::find(self, distance));
        if let Some(layer) = layer.as_ref().map_err(Error::clone)? {
            return Draft::new(&self.recipe, dice).rearranged(&layer.pick(dice));
        }
        let nodes = if self.has_made_one.load(Relaxed) { LATER_NODES } else { FIRST_NODES };
        climber.get_or_insert_with(|| Climber::new(self)).level(distance, nodes, dice)
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Generator").field("recipe", &self.recipe).finish_non_exhaustive()
    }
}

fn out_of_reach(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::OutOfReach, cause)
}
