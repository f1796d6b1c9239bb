//! The sweep: a beam that mixes a board until every bead is near its goal, and then settles it
//! cell by cell, choosing the way that does the other beads most good.

use super::layout::BoardLayout;
use super::potential::{Curve, Potential};
use super::run::BeamTurn;
use super::space::{BeadSpace, Index};
use super::sweeper::Sweeper;
use super::width;
use crate::beads::construct::{Mixture, to_last_cell};
use crate::beads::pattern::{self, Completion};
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Path, Shade};
use crate::search::beam::Beam;
use crate::search::matching::exact_cells;

/// The construction's mixing is of use only while beads are this many steps away on average.
const FAR_STEPS: u64 = 5;
/// The cost that keeps a matching from pairing two cells.
const BARRED: u32 = 1 << 30;

/// What all sweeps of one board share.
pub struct Sweep {
    layout: BoardLayout,
    goals: Vec<usize>,
    held: usize,
    /// A sweep ends in the last cell. So, like the construction, it aims at the target with the
    /// held bead dragged there along this path, and then undoes that.
    detour: Path,
}

impl Sweep {
    pub fn new(problem: &Problem, meter: &Meter) -> Self {
        let size = problem.size;
        let neighbours = problem.rules.neighbours;
        let Completion { mut problem, grip } = pattern::complete(problem, meter);
        let detour = to_last_cell(size, size.cell(grip.to), neighbours);
        if problem.start[grip.from] == ANY && detour.moves() > 0 {
            // Even a spare bead must then end exactly there, so it gets a shade of its own.
            problem.start[grip.from] = problem.shades as Shade;
            problem.target[grip.to] = problem.shades as Shade;
            problem.shades += 1;
        }
        let first = size.cell(grip.from);
        let last = detour.apply(size, &mut problem.target);

        let potential = Potential::new(size, neighbours, Curve::steep(neighbours));
        let cost = |from, to| {
            if (from == first) == (to == last) { potential.between(from, to) } else { BARRED }
        };
        let mut goals = problem.goals(exact_cells(size), cost, meter);
        // A board that is matched in parts may have kept the held bead and the last cell apart.
        let rival = goals.iter().position(|&goal| goal == size.index(last));
        goals.swap(grip.from, rival.expect("every cell is some bead's goal"));
        let layout = BoardLayout::new(&problem, &goals, potential, meter);
        Self { layout, goals, held: grip.from, detour }
    }

    /// The drag of no moves, from which a sweep may start.
    pub fn pick_up(&self) -> Path {
        Path { first: self.layout.size.cell(self.held), steps: Vec::new() }
    }

    /// Goes on from `path` to the target, or as far towards it as the beam gets in `most_moves`.
    pub fn run<I: Index>(
        &self,
        mut path: Path,
        width: usize,
        most_moves: usize,
        run: &mut BeamTurn,
    ) -> Path {
        let size = self.layout.size;
        let mut goals = self.goals.clone();
        let held = size.index(path.apply(size, &mut goals));
        let moves_left = most_moves.saturating_sub(path.moves());

        let space = BeadSpace::<I>::new(&self.layout);
        let state = space.state(&goals, held);
        let mut beam = Beam::from_root(width, state.head, &state.cells, run.meter);
        beam.expect_levels(moves_left as u64);
        let sweeper = Sweeper { space, beam, steps: &mut path.steps, moves_left, run };
        if sweeper.sweep() {
            path.steps.extend(self.detour.backwards());
        }
        path
    }

    /// A start in which the construction's mixing does what a beam of this width should not.
    pub fn premix(&self, width: usize, run: &mut BeamTurn) -> Path {
        let BoardLayout { size, neighbours, ref sites, .. } = self.layout;
        let near_enough = width::steps_for_sweep(width).max(FAR_STEPS * size.area() as u64);
        let mut path = self.pick_up();
        if self.steps_left() > near_enough {
            let goals: Vec<Cell> = self.goals.iter().map(|&goal| sites[goal].cell).collect();
            let mixture = Mixture {
                size,
                neighbours,
                goals: &goals,
                held: path.first,
                near_enough: near_enough as u32,
                meter: Some(run.meter),
            };
            run.constructor.mix(mixture, &mut path.steps);
        }
        path
    }

    /// How far the beads that some cell asks for are from their goals, all together.
    fn steps_left(&self) -> u64 {
        let layout = &self.layout;
        let asked_for =
            self.goals.iter().enumerate().filter(|&(_, &goal)| !layout.sites[goal].is_free);
        asked_for.map(|(bead, &goal)| u64::from(layout.distance(bead, goal))).sum()
    }
}
