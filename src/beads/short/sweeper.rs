//! The two phases of a [sweep](super::sweep) that its beam runs: mixing, and then settling.

use super::potential::UNIT;
use super::run::BeamTurn;
use super::space::{BeadSpace, Head, Index};
use super::visits;
use crate::beads::construct::Task;
use crate::model::{Neighbours, Path, Search, Shade, Step};
use crate::search::beam::Beam;

/// Mixing ends at this mean potential: beads are then a step or two from their goals.
const MIXED: i64 = UNIT * 5 / 2;
/// A round of mixing has one move for so many cells.
const CELLS_PER_MOVE: i64 = 4;
/// A round is poor if so many of its moves gain less than one bead's step.
const MOVES_PER_GAIN: i64 = 8;
/// What a move towards settling the next cell is worth at first.
const FIRST_URGENCY: i64 = UNIT * 7 / 10;
/// The beam has stalled on a cell when it has had the moves to go round the board so many times.
const LAPS_PER_CELL: usize = 2;

/// How many poor rounds in a row end the mixing of a board with about this side. Gains are poor
/// until the first corners are penalised, which takes longer on a large board.
fn mixing_patience(side: i64) -> i64 {
    (side / 8).max(3)
}

/// A visit's penalty, in percent of what a bead's step is worth. Penalties stay when their reason
/// has gone, and on a large board very many pile up.
fn penalty_percent(side: i64) -> i64 {
    (1800 / side).clamp(20, 60)
}

/// One sweep under way.
pub struct Sweeper<'a, 'run, I: Index> {
    pub space: BeadSpace<'a, I>,
    pub beam: Beam<'run, BeadSpace<'a, I>>,
    /// The moves before the beam's root.
    pub steps: &'a mut Vec<Step>,
    /// When these are used up, the drag is no shorter than the best one known.
    pub moves_left: usize,
    pub run: &'a mut BeamTurn<'run>,
}

impl<I: Index> Sweeper<'_, '_, I> {
    /// Adds the moves to the best state that the beam reaches, and says whether that is solved.
    pub fn sweep(mut self) -> bool {
        self.mix();
        self.settle_all();
        self.run.note(self.beam.outlook());
        self.steps.extend(self.beam.best_trail().moves);
        self.best().is_solved
    }

    fn best(&self) -> Head {
        *self.beam.best().0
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
        let patience = mixing_patience(area.isqrt());
        let levels = area / CELLS_PER_MOVE;
        let mut poor_rounds = 0;
        while self.best().potential > low_enough * beads && poor_rounds < patience {
            let before = self.best().potential;
            let slope = layout.potential.curve.slope(before / beads);
            self.roam(levels, slope * penalty_percent(area.isqrt()) / 100);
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
        let patience = (LAPS_PER_CELL * 2 * (layout.size.rows + layout.size.cols)) as i64;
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
