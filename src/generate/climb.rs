//! Levels at an exact distance, on boards too many to list.
//!
//! K random moves seldom lead K moves away. So the solver measures how far they did lead, and the
//! walk is extended by what is missing, again and again. An extension that loses ground or
//! overshoots is taken back. Only proven distances steer this, never the solver's moves or its
//! speed, so a seed's levels stay the same whatever the solver does.

use super::dice::Dice;
use super::draft::Draft;
use super::{Generator, Recipe, out_of_reach};
use crate::model::{Budget, Effort, Error, Instance, Options, Rules};
use crate::solver::Solver;

/// What a proof is charged besides its nodes, so that there is an end even where they are few.
const NODES_PER_PROOF: u64 = 5000;
/// After so many extensions in a row that gain nothing, the climb starts again with new boards.
const PATIENCE: u32 = 24;

/// One thread's solver, and its work on the level in hand.
pub struct Climber<'a> {
    recipe: &'a Recipe,
    budget: &'a Budget,
    solver: Solver,
    nodes_left: u64,
    /// The greatest distance that was proven.
    farthest: u64,
}

impl<'a> Climber<'a> {
    pub fn new(generator: &'a Generator) -> Self {
        let Generator { recipe, tables, budget, .. } = generator;
        let options = Options { effort: Effort::Optimal, ..Options::default() };
        let solver = Solver::new(options).with_tables(tables.clone()).with_budget(budget.clone());
        Self { recipe, budget, solver, nodes_left: 0, farthest: 0 }
    }

    /// An instance whose shortest solution has `distance` moves, found within the work of so many
    /// `nodes` of a small board.
    pub fn level(&mut self, distance: u64, nodes: u64, dice: &mut Dice) -> Result<Instance, Error> {
        self.nodes_left = nodes / cost_of_a_node(self.recipe);
        self.farthest = 0;
        loop {
            if let Some(level) = self.climb(distance, dice)? {
                return Ok(level);
            }
        }
    }

    /// One climb from a new board. `None` if it gets stuck.
    fn climb(&mut self, wanted: u64, dice: &mut Dice) -> Result<Option<Instance>, Error> {
        let draft = Draft::new(self.recipe, dice);
        let mut walk = draft.walk(dice);
        let mut reached = 0;
        let mut failures = 0;
        while failures < PATIENCE {
            let missing = wanted - reached;
            // Far out, most moves lead back, and a few at a time have the better chance. Two more
            // than are missing can get round a dead end.
            let moves = match failures {
                0 => missing,
                _ => 1 + dice.below(((missing >> failures.ilog2()) + 2) as usize) as u64,
            };
            let mut longer = walk.clone();
            longer.extend(moves, dice);
            let instance = draft.walked(&longer)?;
            let distance = self.measure(&instance)?.ok_or_else(|| self.failure(wanted))?;
            if distance == wanted {
                return Ok(Some(instance));
            }
            failures = if (reached + 1..wanted).contains(&distance) { 0 } else { failures + 1 };
            if (reached..wanted).contains(&distance) {
                walk = longer;
                reached = distance;
            }
        }
        Ok(None)
    }

    /// The proven distance of an instance. `None` once the level's work is used up.
    fn measure(&mut self, instance: &Instance) -> Result<Option<u64>, Error> {
        if self.nodes_left == 0 {
            return Ok(None);
        }
        let answer = self.solver.solve_within(instance, self.nodes_left)?;
        if self.budget.is_cancelled() {
            return Err(Error::cancelled());
        }
        let work = self.solver.statistics().nodes + NODES_PER_PROOF;
        self.nodes_left = self.nodes_left.saturating_sub(work);
        let solution = answer.solution().expect("the walk itself is a solution");
        let distance = solution.is_optimal().then(|| solution.moves());
        self.farthest = self.farthest.max(distance.unwrap_or(0));
        Ok(distance)
    }

    fn failure(&self, wanted: u64) -> Error {
        let mut cause = format!(
            "no {} board at distance {wanted} was found and proven with reasonable work",
            self.recipe.size()
        );
        if (1..wanted).contains(&self.farthest) {
            cause +=
                &format!(": there may be none, and the farthest found was at {}", self.farthest);
        }
        out_of_reach(cause)
    }
}

/// About how many times as long a node takes as on a small board with plain rules.
fn cost_of_a_node(recipe: &Recipe) -> u64 {
    const SMALL_CELLS: usize = 30;
    /// Searches keep to the damaged part of a larger board.
    const MOST_FOR_SIZE: usize = 4;
    const FOR_GENERAL_BLOCKS: usize = 4;
    let rules = recipe.rules();
    let is_general = rules.block != Rules::USUAL_BLOCK || recipe.orientable;
    let for_rules = if is_general && !rules.puzzle.is_drag() { FOR_GENERAL_BLOCKS } else { 1 };
    ((recipe.size().area() / SMALL_CELLS).clamp(1, MOST_FOR_SIZE) * for_rules) as u64
}
