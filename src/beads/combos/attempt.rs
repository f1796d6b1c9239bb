//! The best drag for one board so far, and what is proven of it: the combos' side of the schedule.

use super::bitboard::bits;
use super::exact::Deepening;
use super::problem::{Drag, Problem};
use super::{beam, census};
use crate::model::{ComboCount, Effort, Meter, Moves, Options, OutOfTime, Solution};
use crate::search::schedule::{Attempt, Outlook, Schedule};

/// The beam that every effort begins with, and the only one of effort fast.
const FIRST_WIDTH: usize = 200;
/// The nodes of exact search that follow it.
const FIRST_NODES: u64 = 2000;
/// The beam of effort short has so many states for each cell of the board.
const USUAL_WIDTH_PER_CELL: usize = 100;
const WIDEST: usize = 1 << 20;
/// Exact search takes about a twentieth as long for so many nodes as a beam for each unit of width.
const NODES_PER_WIDTH: u64 = 15;
/// Once a beam this wide has fallen short of the bound too, the bound is taken to be out of reach.
const CONVINCING_WIDTH: usize = 10_000;
/// The nodes of exact search after that.
const PARTING_NODES: u64 = 5_000_000;
/// A drag that ends so near the move limit may be short of combos only for lack of moves.
const NEAR_THE_LIMIT: u32 = 12;

pub struct ComboAttempt<'a, const PLANES: usize> {
    problem: &'a Problem,
    meter: &'a Meter,
    best: Drag,
    /// No drag makes more combos than this.
    combo_bound: u32,
    /// Whether a census has shown that some arrangement makes as many as the bound.
    is_bound_attained: bool,
    exact: Deepening<'a, PLANES>,
}

impl<'a, const PLANES: usize> ComboAttempt<'a, PLANES> {
    /// Begins with the drag of no moves.
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        let cells = bits(problem.holds).take(1).collect();
        Self {
            problem,
            meter,
            best: Drag { cells, combos: problem.start::<PLANES>().cascade().combos },
            combo_bound: problem.triples(),
            is_bound_attained: false,
            exact: Deepening::new(problem, meter),
        }
    }

    pub fn solve(mut self, options: &Options) -> Solution {
        self.run_first_beam();
        self.run_exact(FIRST_NODES);
        if options.effort != Effort::Fast {
            let schedule = Schedule {
                usual_width: USUAL_WIDTH_PER_CELL * self.problem.size.area(),
                widest: WIDEST,
                exact_nodes_per_width: NODES_PER_WIDTH,
            };
            let meter = self.meter;
            schedule.run(&mut self, options, meter);
        }
        Solution {
            moves: Moves::Drag(self.problem.path(&self.best)),
            lower_bound: Some(self.bound()),
            combos: Some(ComboCount { made: self.best.combos, bound: self.combo_bound }),
        }
    }

    /// This beam has no deadline, so that no time limit gives a worse drag than effort fast.
    fn run_first_beam(&mut self) {
        let untimed = Meter::new(self.meter.budget().clone());
        beam::improve::<PLANES>(
            self.problem,
            FIRST_WIDTH,
            self.combo_bound,
            &mut self.best,
            &untimed,
        );
        // Whether time is up is for the searches that follow to find.
        let _ = self.meter.spend(untimed.nodes());
    }

    /// Whether the best drag falls short of the bound, and nothing says that more work would help.
    fn is_bound_in_doubt(&self) -> bool {
        let is_cramped = self.problem.max_moves - self.best.moves() <= NEAR_THE_LIMIT;
        self.best.combos < self.combo_bound && !self.is_bound_attained && !is_cramped
    }

    /// Lowers the bound to what some arrangement makes, if all can be tried within `nodes`.
    fn take_census(&mut self, nodes: u64) -> Result<(), OutOfTime> {
        let is_needed = self.best.combos < self.combo_bound && !self.is_bound_attained;
        if is_needed && census::arrangements(self.problem) <= nodes.min(PARTING_NODES) {
            self.combo_bound = census::most_combos::<PLANES>(self.problem, self.meter)?;
            self.is_bound_attained = true;
        }
        Ok(())
    }

    fn prove(&mut self, nodes: u64) -> Result<(), OutOfTime> {
        self.take_census(nodes)?;
        let nodes_before = self.meter.nodes();
        loop {
            if self.exact.is_complete() {
                self.combo_bound = self.best.combos;
            }
            let allowed = if self.is_bound_in_doubt() { nodes.min(PARTING_NODES) } else { nodes };
            if self.is_finished() || self.meter.nodes() - nodes_before >= allowed {
                return Ok(());
            }
            self.exact.advance(&mut self.best)?;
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
        if width <= FIRST_WIDTH {
            return Outlook::Open;
        }
        let outlook = beam::improve::<PLANES>(
            self.problem,
            width,
            self.combo_bound,
            &mut self.best,
            self.meter,
        );
        if width >= CONVINCING_WIDTH && self.is_bound_in_doubt() {
            Outlook::Exhausted
        } else {
            outlook
        }
    }

    fn run_exact(&mut self, nodes: u64) -> Outlook {
        match self.prove(nodes) {
            Ok(()) => Outlook::Open,
            Err(OutOfTime) => Outlook::Exhausted,
        }
    }
}
