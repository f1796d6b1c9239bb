//! The descent: a beam that only lowers the potential, from every bead that may be held.

use super::gaps::GapSpace;
use super::layout::BoardLayout;
use super::potential::{Curve, Potential};
use super::run::BeamTurn;
use super::space::{BeadSpace, Index};
use crate::beads::pattern;
use crate::beads::problem::Problem;
use crate::model::{Meter, Path};
use crate::search::beam::Beam;
use crate::search::matching::exact_cells;

/// A descent gives up after this many levels without a new lowest score.
const PATIENCE: usize = 48;
/// The cells in all of a descent's starting states together.
const ROOT_CELLS: usize = 1 << 20;

/// What a descent lowers.
#[derive(Clone, Copy)]
pub struct DescentStyle {
    pub curve: Curve,
    /// Whether the [gaps](super::gaps) between wrong cells count too.
    pub counts_gaps: bool,
}

/// What the descents of one board in one style share, whatever their width.
pub struct Descent {
    layout: BoardLayout,
    goals: Vec<usize>,
    holds: Vec<usize>,
    /// How many wrong cells a state can list.
    room: usize,
}

impl Descent {
    pub fn new(problem: &Problem, style: DescentStyle, meter: &Meter) -> Self {
        let size = problem.size;
        let potential = Potential::new(size, problem.rules.neighbours, style.curve);
        let goals = problem.goals(exact_cells(size), |from, to| potential.between(from, to), meter);
        let layout = BoardLayout::new(problem, &goals, potential, meter);

        // Where not all can be tried, a drag had best start at a bead that has far to go.
        let mut holds = pattern::holds(problem);
        let is_right = |cell: usize| problem.fits(problem.start[cell], cell);
        holds.sort_by_key(|&cell| (-layout.cost(cell, goals[cell]), is_right(cell)));
        holds.truncate(ROOT_CELLS / size.area());

        // The way to a far fault leaves a trail of wrong cells for the while.
        let room = problem.wrong_cells().count() + 2 * (size.rows + size.cols);
        Self { layout, goals, holds, room: if style.counts_gaps { room } else { 0 } }
    }

    /// A drag to the target, or else to the lowest score that the beam reaches in `most_moves`.
    pub fn run<I: Index>(
        &self,
        problem: &Problem,
        width: usize,
        most_moves: usize,
        run: &mut BeamTurn,
    ) -> Path {
        let mut beads = BeadSpace::<I>::new(&self.layout);
        beads.held_trade_cost = 0;
        let space = GapSpace::new(beads, problem, self.room);
        let mut beam = Beam::new(width, space.cells_per_state(), run.meter);
        for &held in &self.holds {
            let state = space.root(&self.goals_holding(held), held);
            beam.add_root(state.head, &state.cells);
            if run.meter.has_run_out() {
                break;
            }
        }
        beam.expect_levels(most_moves as u64);

        let mut lowest = i64::MAX;
        let mut lowest_trail = beam.best_trail();
        let mut idle = 0;
        for _ in 0..most_moves {
            if idle == PATIENCE || !beam.advance(&space) {
                break;
            }
            let (head, _) = beam.best();
            idle += 1;
            if head.score() < lowest || head.beads.is_solved {
                lowest = head.score();
                lowest_trail = beam.best_trail();
                idle = 0;
            }
            if head.beads.is_solved {
                break;
            }
        }
        run.note(beam.outlook());
        Path { first: problem.size.cell(self.holds[lowest_trail.root]), steps: lowest_trail.moves }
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
