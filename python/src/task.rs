//! An instance, and how to solve it.

use gridturn::{Effort, Error, Instance, Options, Puzzle, Solver};

/// Up to so many beads, and so many plain tiles, the fast effort takes milliseconds.
const QUICK_BEADS: usize = 900;
const QUICK_TILES: usize = 9;

/// What a solver is asked about an instance: its answer, or only the count of its moves.
pub type Method<T> = fn(&mut Solver, &Instance) -> Result<T, Error>;

#[derive(Clone)]
pub struct Task {
    pub instance: Instance,
    pub options: Options,
}

impl Task {
    pub fn run<T>(&self, solver: &mut Solver, method: Method<T>) -> Result<T, Error> {
        solver.set_options(self.options);
        method(solver, &self.instance)
    }

    /// Whether the task ends so soon that it need not be interruptible.
    pub fn is_quick(&self) -> bool {
        let rules = self.instance.rules();
        let cells = self.instance.size().area();
        let is_small = match rules.puzzle {
            Puzzle::Beads => cells <= QUICK_BEADS && !rules.is_for_combos(),
            Puzzle::Rotation => cells <= QUICK_TILES && self.instance.orientation().is_none(),
            _ => false,
        };
        is_small && self.options.effort == Effort::Fast
    }
}
