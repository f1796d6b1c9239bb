//! The best drag for one board so far, and what is proven of it: the combos' side of the schedule.

use super::beam::Finish;
use super::bitboard::bits;
use super::exact::Deepening;
use super::problem::{Problem, ScoredDrag};
use super::{beam, census};
use crate::model::{ComboCount, Effort, Meter, Moves, Options, OutOfTime, Solution};
use crate::search::schedule::{Attempt, Outlook, Schedule};

/// The first beam's width times the square of the board's cells: 100 states on 5×6. Both the levels
/// and the work on each grow with the board.
const FIRST_WORK: usize = 90_000;
const WIDEST_FIRST: usize = 200;
/// The nodes of exact search that follow the first beam.
const FIRST_NODES: u64 = 2000;

/// The beam of effort short has so many states for each cell of the board.
const USUAL_WIDTH_PER_CELL: usize = 70;
const WIDEST_USUAL: usize = 3000;
const WIDEST: usize = 1 << 20;
/// Exact search's nodes for each unit of a beam's width: a few hundredths of the beam's time, or
/// where a proof is asked for, about a quarter of it.
const NODES_PER_WIDTH: u64 = 5;
const PROOF_NODES_PER_WIDTH: u64 = 100;

/// A beam this wide that gains no combo is the last on a board that falls short of its triples.
const CONVINCING_WIDTH: usize = 8000;
/// The nodes that exact search gets there. On a small board, they are nearly always enough for a
/// proof; on a larger one, all they can do is raise the lower bound.
const SMALL_BOARD_NODES: u64 = 20_000_000;
const LARGE_BOARD_NODES: u64 = 1_000_000;
const SMALL_BOARD_CELLS: usize = 20;
/// The most arrangements that a census tries.
const LARGEST_CENSUS: u64 = 5_000_000;
/// A drag that ends so near the move limit may be short of combos only for lack of moves.
const NEAR_THE_LIMIT: u32 = 12;

pub struct ComboAttempt<'a, const PLANES: usize> {
    problem: &'a Problem,
    meter: &'a Meter,
    best: ScoredDrag,
    /// No drag makes more combos than this.
    combo_bound: u32,
    has_census: bool,
    exact: Deepening<'a, PLANES>,
}

impl<'a, const PLANES: usize> ComboAttempt<'a, PLANES> {
    /// Begins with the drag of no moves.
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        let cells = bits(problem.holds).take(1).collect();
        Self {
            problem,
            meter,
            best: ScoredDrag { cells, combos: problem.start::<PLANES>().cascade().combos },
            combo_bound: problem.triples(),
            has_census: false,
            exact: Deepening::new(problem, meter),
        }
    }

    /// Spends the effort on the drag.
    pub fn solve(mut self, options: &Options) -> Solution {
        self.run_first_beam();
        self.run_exact(FIRST_NODES);
        if options.effort != Effort::Fast {
            let meter = self.meter;
            self.schedule(options.effort).run(&mut self, options, meter);
        }
        Solution {
            moves: Moves::Drag(self.problem.path(&self.best)),
            lower_bound: Some(self.bound()),
            combos: Some(ComboCount { made: self.best.combos, bound: self.combo_bound }),
        }
    }

    fn schedule(&self, effort: Effort) -> Schedule {
        Schedule {
            usual_width: WIDEST_USUAL.min(USUAL_WIDTH_PER_CELL * self.problem.size.area()),
            widest: WIDEST,
            exact_nodes_per_width: match effort {
                Effort::Optimal => PROOF_NODES_PER_WIDTH,
                _ => NODES_PER_WIDTH,
            },
        }
    }

    fn first_width(&self) -> usize {
        WIDEST_FIRST.min(FIRST_WORK / self.problem.size.area().pow(2))
    }

    /// The beam that every effort begins with. It has no deadline, so that no time limit gives a
    /// worse drag than effort fast.
    fn run_first_beam(&mut self) {
        let meter = self.meter;
        meter.without_deadline(|| self.improve(self.first_width()));
    }

    fn improve(&mut self, width: usize) -> Outlook {
        let outlook = self.run(width, Finish::Calm);
        // Hurrying gains combos where the limit is too low for all, and can lose one where it is not.
        if self.problem.has_move_limit() && self.best.combos < self.combo_bound {
            return self.run(width, Finish::Hurried);
        }
        outlook
    }

    fn run(&mut self, width: usize, finish: Finish) -> Outlook {
        let Self { problem, meter, combo_bound, .. } = *self;
        beam::improve::<PLANES>(problem, width, finish, combo_bound, &mut self.best, meter)
    }

    /// Whether the best drag leaves triples unmatched, though it has moves to spare. On such a
    /// board, an end to the search may never be proven, so it must not wait for one.
    fn falls_short(&self) -> bool {
        let spare_moves = self.problem.max_moves - self.best.moves();
        self.best.combos < self.problem.triples() && spare_moves > NEAR_THE_LIMIT
    }

    /// Lowers the bound to what some arrangement makes, if all can be tried within `nodes`.
    fn take_census(&mut self, nodes: u64) -> Result<(), OutOfTime> {
        let is_needed = self.best.combos < self.combo_bound && !self.has_census;
        if is_needed && census::arrangements(self.problem) <= nodes.min(LARGEST_CENSUS) {
            self.combo_bound = census::most_combos::<PLANES>(self.problem, self.meter)?;
            self.has_census = true;
        }
        Ok(())
    }

    fn deepen(&mut self, nodes: u64) -> Result<(), OutOfTime> {
        let turn_ends = self.exact.nodes().saturating_add(nodes);
        loop {
            if self.exact.is_complete() {
                self.combo_bound = self.best.combos;
            }
            if self.is_finished() || self.exact.nodes() >= turn_ends.min(self.worthwhile_nodes()) {
                return Ok(());
            }
            self.exact.advance(&mut self.best)?;
        }
    }

    /// The most nodes that exact search is worth, in all its turns together.
    fn worthwhile_nodes(&self) -> u64 {
        if !self.falls_short() {
            u64::MAX
        } else if self.problem.size.area() <= SMALL_BOARD_CELLS {
            SMALL_BOARD_NODES
        } else {
            LARGE_BOARD_NODES
        }
    }
}

impl<const PLANES: usize> Attempt for ComboAttempt<'_, PLANES> {
    fn length(&self) -> u64 {
        self.best.moves().into()
    }

    fn bound(&self) -> u64 {
        self.length().min(self.exact.length().into())
    }

    fn is_finished(&self) -> bool {
        self.best.combos == self.combo_bound && self.bound() == self.length()
    }

    fn run_beam(&mut self, width: usize) -> Outlook {
        if width <= self.first_width() {
            return Outlook::Open;
        }
        let combos_before = self.best.combos;
        let outlook = self.improve(width);
        let may_gain_more = (combos_before + 1..self.combo_bound).contains(&self.best.combos);
        let is_convincing = width >= CONVINCING_WIDTH && !may_gain_more;
        if is_convincing && self.falls_short() { Outlook::Exhausted } else { outlook }
    }

    fn run_exact(&mut self, nodes: u64) -> Outlook {
        match self.take_census(nodes).and_then(|()| self.deepen(nodes)) {
            Ok(()) => Outlook::Open,
            Err(OutOfTime) => Outlook::Exhausted,
        }
    }
}
