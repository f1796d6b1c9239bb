//! The solver: its settings, its tables and its draw on the budget.

pub mod ahead;
pub mod counts;
mod methods;

use std::sync::{Mutex, PoisonError};

use self::methods::Methods;
use crate::model::{Answer, Budget, Error, Instance, Meter, Options, Statistics};
use crate::search::route::{Counts, Tally};
use crate::tables::Tables;

/// Solves instances of every puzzle. It reuses its memory, so keep one for each thread.
#[derive(Default)]
pub struct Solver {
    options: Options,
    tables: Tables,
    /// A meter is for one thread. This lock is never contended, and only lets a solver be `Sync`.
    meter: Mutex<Meter>,
    methods: Methods,
}

impl Solver {
    /// A solver with these settings, and tables in the user's cache directory.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Takes the look-up tables from `tables`.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Draws on `budget` for memory and threads, tells it of progress, and stops if it is cancelled.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { meter: Mutex::new(Meter::new(budget)), ..self }
    }

    /// The settings in force.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Changes the settings for the instances to come.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Solves one instance. The answer does not depend on what was solved before.
    ///
    /// # Errors
    /// [`Error::Table`], if a table that it needs cannot be had.
    pub fn solve(&mut self, instance: &Instance) -> Result<Answer, Error> {
        self.start_meter();
        self.solve_tallying(instance, &mut ())
    }

    /// Solves one instance with a limit on its nodes in place of any on its time.
    pub(crate) fn solve_within(
        &mut self,
        instance: &Instance,
        nodes: u64,
    ) -> Result<Answer, Error> {
        self.meter().start(None);
        self.meter().limit_nodes(nodes);
        self.solve_tallying(instance, &mut ())
    }

    /// Solves one instance, and also counts the work of the construction's route searches, which
    /// [`solve`](Self::solve) does not stop to do.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_counting(&mut self, instance: &Instance) -> Result<(Answer, Statistics), Error> {
        let mut counts = Counts::default();
        self.start_meter();
        let answer = self.solve_tallying(instance, &mut counts)?;
        let mut statistics = self.statistics();
        statistics.routes = counts.searches;
        statistics.nodes += counts.expanded;
        Ok((answer, statistics))
    }

    /// What the last instance took, apart from its route searches.
    pub fn statistics(&self) -> Statistics {
        self.meter.lock().unwrap_or_else(PoisonError::into_inner).statistics()
    }

    /// Takes back an answer's memory, which saves the next answer an allocation.
    pub fn recycle(&mut self, answer: Answer) {
        self.methods.recycle(answer);
    }

    fn meter(&mut self) -> &Meter {
        self.meter.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_meter(&mut self) {
        let time_limit = self.options.time_allowed();
        self.meter().start(time_limit);
    }

    fn solve_tallying(
        &mut self,
        instance: &Instance,
        tally: &mut impl Tally,
    ) -> Result<Answer, Error> {
        let meter = self.meter.get_mut().unwrap_or_else(PoisonError::into_inner);
        let context = Context { options: &self.options, tables: &self.tables, meter };
        let answer = self.methods.solve(instance, context, tally);
        meter.stop();
        answer
    }
}

/// What a puzzle's solver is handed besides the instance.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options,
    pub tables: &'a Tables,
    pub meter: &'a Meter,
}
