//! The descent: a beam that only lowers the potential, from every bead that may be held.

use super::Run;
use super::landscape::{Beads, Index};
use super::layout::Layout;
use super::potential::Potential;
use crate::beads::pattern;
use crate::beads::problem::Problem;
use crate::model::Meter;
use crate::model::Path;
use crate::search::beam::Beam;
use crate::search::matching::exact_cells;

/// A descent gives up after this many levels without a new lowest potential.
const PATIENCE: usize = 24;
/// The cells in all of a descent's starting states together.
const ROOT_CELLS: usize = 1 << 20;

/// What all descents of one board share.
pub struct Descent {
    layout: Layout,
    goals: Vec<usize>,
    holds: Vec<usize>,
}

impl Descent {
    pub fn new(problem: &Problem, meter: &Meter) -> Self {
        let size = problem.size;
        let mut holds = pattern::holds(problem);
        // Where not all can be tried, a drag had best start at a bead that must move.
        holds.sort_by_key(|&cell| problem.start[cell] == problem.target[cell]);
        holds.truncate(ROOT_CELLS / size.area());
        let potential = Potential::new(size, problem.rules.neighbours);
        let goals = problem.goals(exact_cells(size), |from, to| potential.between(from, to), meter);
        Self { layout: Layout::new(problem, &goals, potential, meter), goals, holds }
    }

    /// A drag to the target, or else to the lowest potential that the beam reaches.
    pub fn run<I: Index>(&self, run: &mut Run) -> Path {
        let mut beads = Beads::<I>::new(&self.layout);
        beads.held_trade_cost = 0;
        let mut beam = Beam::new(run.width, 2 * self.layout.size.area(), run.meter);
        for &held in &self.holds {
            let state = beads.state(&self.goals_holding(held), held);
            beam.add_root(state.head, &state.cells);
        }
        beam.expect_levels(run.most_moves as u64);
        let mut lowest = i64::MAX;
        let mut lowest_trail = beam.best_trail();
        let mut idle = 0;
        for _ in 0..run.most_moves {
            if idle == PATIENCE || !beam.advance(&beads) {
                break;
            }
            let (head, _) = beam.best();
            idle += 1;
            if head.potential < lowest || head.is_solved {
                lowest = head.potential;
                lowest_trail = beam.best_trail();
                idle = 0;
            }
            if head.is_solved {
                break;
            }
        }
        run.note(beam.outlook());
        Path {
            first: self.layout.size.cell(self.holds[lowest_trail.root]),
            steps: lowest_trail.moves,
        }
    }

    /// The held bead travels for nothing, so it takes the goal that relieves another bead most.
    fn goals_holding(&self, held: usize) -> Vec<usize> {
        let mut goals = self.goals.clone();
        let own_goal = goals[held];
        let partners = self.layout.partners(own_goal);
        let relief =
            |&bead: &usize| self.layout.cost(bead, goals[bead]) - self.layout.cost(bead, own_goal);
        let others = (0..goals.len())
            .filter(|&bead| partners.iter().any(|partner| partner.goal as usize == goals[bead]));
        if let Some(other) = others.max_by_key(relief).filter(|other| relief(other) > 0) {
            goals.swap(held, other);
        }
        goals
    }
}
