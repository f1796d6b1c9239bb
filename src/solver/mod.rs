//! Picks the method for an instance, and spends the budget on it.

pub mod counts;

use crate::beads::{BeadSolver, combos};
use crate::model::{
    Answer, Budget, Error, Instance, Meter, Moves, Options, Path, Solution, Statistics, Turn,
};
use crate::rotation::{RotationSolver, blocks};
use crate::search::route::{Counts, Tally};
use crate::tables::Tables;

/// Solves instances of every puzzle. It reuses its memory, so keep one for each thread.
#[derive(Default)]
pub struct Solver {
    options: Options,
    tables: Tables,
    meter: Meter,
    /// Boxed and made on first use, since its arrays are large.
    beads: Option<Box<BeadSolver>>,
    rotation: RotationSolver,
    spare_path: Path,
    spare_turns: Vec<Turn>,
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
        Self { meter: Meter::new(budget), ..self }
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
        self.meter.start(self.options.time_allowed());
        self.solve_tallying(instance, &mut ())
    }

    /// Solves one instance with a limit on its nodes in place of any on its time.
    pub(crate) fn solve_within(
        &mut self,
        instance: &Instance,
        nodes: u64,
    ) -> Result<Answer, Error> {
        self.meter.start(None);
        self.meter.limit_nodes(nodes);
        self.solve_tallying(instance, &mut ())
    }

    /// Solves one instance, and also counts the work of the construction's route searches, which
    /// [`solve`](Self::solve) does not stop to do.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_counting(&mut self, instance: &Instance) -> Result<(Answer, Statistics), Error> {
        let mut counts = Counts::default();
        self.meter.start(self.options.time_allowed());
        let answer = self.solve_tallying(instance, &mut counts)?;
        let mut statistics = self.statistics();
        statistics.routes = counts.searches;
        statistics.nodes += counts.expanded;
        Ok((answer, statistics))
    }

    /// What the last instance took, apart from its route searches.
    pub fn statistics(&self) -> Statistics {
        self.meter.statistics()
    }

    /// Takes back an answer's memory, which saves the next answer an allocation.
    pub fn recycle(&mut self, answer: Answer) {
        let Answer::Solved(solution) = answer else { return };
        match solution.moves {
            Moves::Drag(path) => self.spare_path = path,
            Moves::Turns(turns) => self.spare_turns = turns,
        }
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    fn solve_tallying(
        &mut self,
        instance: &Instance,
        tally: &mut impl Tally,
    ) -> Result<Answer, Error> {
        let answer = if instance.is_plain_rotation() {
            self.turn_plain_blocks(instance)
        } else if instance.rules.is_for_combos() {
            Ok(self.drag_for_combos(instance))
        } else if instance.puzzle().is_drag() {
            Ok(self.drag_to_target(instance, tally))
        } else {
            let context =
                Context { options: &self.options, tables: &self.tables, meter: &self.meter };
            Ok(blocks::solve(instance, context))
        };
        self.meter.stop();
        answer
    }

    fn drag_to_target(&mut self, instance: &Instance, tally: &mut impl Tally) -> Answer {
        let context = Context { options: &self.options, tables: &self.tables, meter: &self.meter };
        let solver = self.beads.get_or_insert_default();
        match solver.solve(instance, context, &mut self.spare_path, tally) {
            Ok(bound) => {
                let path = std::mem::take(&mut self.spare_path);
                Solution::new(Moves::Drag(path), bound).into()
            }
            Err(reason) => Answer::Impossible(reason),
        }
    }

    fn drag_for_combos(&self, instance: &Instance) -> Answer {
        let context = Context { options: &self.options, tables: &self.tables, meter: &self.meter };
        combos::solve(instance, context).into()
    }

    fn turn_plain_blocks(&mut self, instance: &Instance) -> Result<Answer, Error> {
        let context = Context { options: &self.options, tables: &self.tables, meter: &self.meter };
        Ok(match self.rotation.solve(instance, context, &mut self.spare_turns)? {
            Ok(bound) => {
                let turns = std::mem::take(&mut self.spare_turns);
                Solution::new(Moves::Turns(turns), Some(bound)).into()
            }
            Err(reason) => Answer::Impossible(reason),
        })
    }
}

/// What a puzzle's solver is handed besides the instance.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options,
    pub tables: &'a Tables,
    pub meter: &'a Meter,
}
