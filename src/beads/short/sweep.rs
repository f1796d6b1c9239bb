//! The sweep: a beam that mixes a board until every bead is near its goal, and then settles it
//! cell by cell, choosing the way that does the other beads most good.

use super::layout::Layout;
use super::potential::{Curve, Potential, UNIT};
use super::run::Run;
use super::space::{BeadSpace, Head, Index};
use super::{visits, width};
use crate::beads::construct::{Mixture, Task, to_last_cell};
use crate::beads::pattern::{self, Completion};
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Neighbours, Path, Search, Shade, Step};
use crate::search::beam::Beam;
use crate::search::matching::exact_cells;

/// Mixing ends at this mean potential: beads are then a step or two from their goals.
const MIXED: i64 = UNIT * 5 / 2;
/// The construction's mixing is of use only while beads are this many steps away on average.
const FAR_STEPS: u64 = 5;
/// A round of mixing is poor if so many of its moves gain less than one bead's step.
const MOVES_PER_GAIN: i64 = 8;
/// What a move towards settling the next cell is worth at first.
const FIRST_URGENCY: i64 = UNIT * 7 / 10;
/// The cost that keeps a matching from pairing two cells.
const BARRED: u32 = 1 << 30;

/// What all sweeps of one board share.
pub struct Sweep {
    layout: Layout,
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
        let layout = Layout::new(&problem, &goals, potential, meter);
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
        run: &mut Run,
    ) -> Path {
        let size = self.layout.size;
        let mut goals = self.goals.clone();
        let held = size.index(path.apply(size, &mut goals));
        let moves_left = most_moves.saturating_sub(path.moves());

        let space = BeadSpace::<I>::new(&self.layout);
        let state = space.state(&goals, held);
        let mut beam = Beam::from_root(width, state.head, &state.cells, run.meter);
        beam.expect_levels(moves_left as u64);
        let mut sweeper = Sweeper { space, beam, steps: &mut path.steps, moves_left, run };
        sweeper.mix();
        sweeper.settle_all();
        if sweeper.end() {
            path.steps.extend(self.detour.backwards());
        }
        path
    }

    /// A start in which the construction's mixing does what a beam of this width should not.
    pub fn premix(&self, width: usize, run: &mut Run) -> Path {
        let Layout { size, neighbours, ref sites, .. } = self.layout;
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

/// One sweep under way.
struct Sweeper<'a, 'run, I: Index> {
    space: BeadSpace<'a, I>,
    beam: Beam<'run, BeadSpace<'a, I>>,
    /// The moves before the beam's root.
    steps: &'a mut Vec<Step>,
    /// When these are used up, the drag is no shorter than the best one known.
    moves_left: usize,
    run: &'a mut Run<'run>,
}

impl<I: Index> Sweeper<'_, '_, I> {
    fn best(&self) -> Head {
        *self.beam.best().0
    }

    /// Adds the moves to the best state, and says whether that is solved.
    fn end(self) -> bool {
        self.run.note(self.beam.outlook());
        self.steps.extend(self.beam.best_trail().moves);
        self.best().is_solved
    }

    fn may_go_on(&self) -> bool {
        self.moves_left > 0 && !self.best().is_solved
    }

    fn advance(&mut self) -> bool {
        self.moves_left -= 1;
        self.beam.advance(&self.space)
    }

    /// Lowers the potential all over the board, in rounds, for as long as that pays.
    fn mix(&mut self) {
        let layout = self.space.layout;
        let area = layout.size.area() as i64;
        let beads = layout.sites.iter().filter(|site| !site.is_free).count() as i64;
        let low_enough = if layout.neighbours == Neighbours::Eight { MIXED } else { 2 * MIXED };
        // Gains are poor until the first corners are penalised, which takes longer on a large board.
        let patience = (area.isqrt() / 8).max(3);
        let levels = area / 4;
        let mut poor_rounds = 0;
        while self.best().potential > low_enough * beads && poor_rounds < patience {
            let before = self.best().potential;
            let slope = layout.potential.curve.slope(before / beads);
            // Penalties stay when their reason has gone, and on a large board very many pile up.
            let percent = (1800 / area.isqrt()).clamp(20, 60);
            self.roam(levels, slope * percent / 100);
            let was_poor = MOVES_PER_GAIN * (before - self.best().potential) < levels * slope;
            poor_rounds = if was_poor { poor_rounds + 1 } else { 0 };
        }
        self.space.visit_penalties.fill(0);
    }

    fn roam(&mut self, levels: i64, penalty: i64) {
        let layout = self.space.layout;
        for _ in 0..levels {
            if !(self.may_go_on() && self.advance()) {
                return;
            }
            let held = layout.sites[self.best().held as usize].cell;
            visits::penalise(&mut self.space.visit_penalties, layout.size, held, penalty);
        }
    }

    /// Settles cell after cell. Where the beam cannot, the construction does.
    fn settle_all(&mut self) {
        let layout = self.space.layout;
        let patience = 4 * (layout.size.rows + layout.size.cols) as i64;
        let mut settled = 0;
        let mut idle = 0;
        while self.may_go_on() {
            // The longer a cell takes, the more it matters, or the beam could circle for ever.
            self.space.urgency = FIRST_URGENCY + idle;
            let has_moved = self.advance();
            let best = self.best();
            idle = if best.settled > settled { 0 } else { idle + 1 };
            settled = settled.max(best.settled);
            let is_stuck = !has_moved || idle > patience || layout.is_dead_end(settled);
            if is_stuck && !best.is_solved {
                settled += 1;
                idle = 0;
                if self.run.meter.has_run_out() || !self.construct(settled) {
                    return;
                }
            }
        }
    }

    /// Has the construction settle the first cells from the best state, and starts the beam again
    /// from there. False if the goals turn out to have the wrong parity.
    fn construct(&mut self, settled: u32) -> bool {
        let layout = self.space.layout;
        let size = layout.size;
        let (head, cells) = self.beam.best();
        let mut goals: Vec<usize> = cells[..size.area()].iter().map(|goal| goal.get()).collect();
        // Each goal is a shade of its own, but that all free cells share the first one's.
        let first_free = layout.sites.iter().position(|site| site.is_free).unwrap_or(0);
        let shade = |goal: usize| if layout.sites[goal].is_free { first_free } else { goal };
        let start: Vec<Shade> = goals.iter().map(|&goal| shade(goal) as Shade).collect();
        let target: Vec<Shade> = (0..size.area()).map(|goal| shade(goal) as Shade).collect();
        let task = Task {
            size,
            neighbours: layout.neighbours,
            search: Search::Auto,
            start: &start,
            target: &target,
            shades: size.area(),
            held: size.cell(head.held as usize),
            cells: settled as usize,
        };
        let mut haul = Path::default();
        let is_possible = self.run.constructor.settle(task, &mut haul, &mut ());
        let held = size.index(haul.apply(size, &mut goals));
        self.steps.extend(self.beam.best_trail().moves);
        self.steps.extend(&haul.steps);
        self.moves_left = self.moves_left.saturating_sub(haul.moves());

        let mut state = self.space.state(&goals, held);
        state.head.settled = settled;
        self.beam.restart(state.head, &state.cells);
        is_possible && (settled as usize) < size.area() - 1
    }
}
