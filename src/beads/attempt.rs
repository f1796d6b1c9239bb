//! The search for a shorter drag than the first, and for a proof: the beads' side of the schedule.

use super::bound;
use super::construct::Constructor;
use super::optimal::{Deepening, Outcome};
use super::problem::Problem;
use super::short::Shortener;
use super::sliding;
use crate::model::{Effort, Meter, Path};
use crate::search::schedule::{Attempt, Outlook, Schedule};
use crate::solver::Context;

/// At any effort, a pattern this many moves away gets a shortest drag.
const NEAR: u32 = 3;
/// At any effort above fast, a board this many moves from its target gets a shortest drag.
const ALWAYS_EXACT: u64 = 10;
/// The nodes that this may take for a pattern, whose bound is much weaker.
const PATTERN_NODES: u64 = 1 << 20;
/// Up to this bound, exact search often succeeds in the time of one beam.
const PROMISING: u64 = 30;
/// Each move between the bound and the best drag multiplies the work of a proof. Past this many,
/// exact search gets only a small part of its share, to raise the bound.
const PROVABLE_GAP: u64 = 8;
const SMALL_SHARE: u64 = 8;
/// Past this bound it is left out: it could not even raise the bound by much.
const HOPELESS: u64 = 1000;
/// Exact search takes about as long for so many nodes as a beam for each unit of its width.
const NODES_PER_WIDTH: u64 = 100;

/// Effort fast for a pattern that is all but met: the construction may have chosen other beads than
/// those few moves need. Returns the length if `path` is now a shortest drag.
pub fn shorten_if_near(problem: &Problem, path: &mut Path, meter: &Meter) -> Option<u64> {
    if problem.wrong_cells().count() > NEAR as usize + 1 {
        return None;
    }
    let mut exact = Deepening::new(problem, meter);
    exact.allow(u64::MAX);
    for limit in 1..=NEAR {
        match exact.search(limit) {
            Outcome::Found(shortest) => {
                *path = shortest;
                return Some(limit.into());
            }
            Outcome::TooFew => {}
            Outcome::Unfinished => break,
        }
    }
    None
}

/// Whether a full target has nearly as many wrong cells as a shuffle would leave. Beams do well on
/// such a board, while on one that a drag has disturbed they may miss a far shorter way back.
fn looks_shuffled(problem: &Problem) -> bool {
    const PERCENT_OF_A_SHUFFLE: usize = 85;
    if problem.is_pattern() {
        return false;
    }
    let cells = problem.size.area();
    let counts = problem.counts(&problem.target);
    let right_by_chance =
        counts.iter().map(|&count| (count as usize).pow(2)).sum::<usize>() / cells;
    100 * problem.wrong_cells().count() >= PERCENT_OF_A_SHUFFLE * (cells - right_by_chance)
}

/// The best drag for one board so far, the best bound, and the searches that improve them.
pub struct BeadAttempt<'a> {
    problem: &'a Problem,
    best: &'a mut Path,
    bound: u64,
    shortener: Shortener<'a>,
    exact: Option<Deepening<'a>>,
    /// For a sliding puzzle, it takes the schedule's turns in place of `exact`.
    sliding: Option<sliding::Prover<'a>>,
    context: Context<'a>,
}

impl<'a> BeadAttempt<'a> {
    /// `best` must solve the problem, whose board is no line.
    pub fn new(
        problem: &'a Problem,
        best: &'a mut Path,
        constructor: &'a mut Constructor,
        context: Context<'a>,
    ) -> Self {
        let meter = context.meter;
        let bound = bound::lower_bound(problem, meter).max(1);
        let shortener = Shortener::new(problem, bound, constructor, meter);
        let sliding = sliding::Prover::new(problem, context);
        Self { problem, best, bound, shortener, exact: None, sliding, context }
    }

    /// Spends the effort on the drag, and returns the bound proven on the way.
    pub fn improve(mut self) -> u64 {
        let Context { options, meter, .. } = self.context;
        let schedule = Schedule {
            usual_width: self.shortener.usual_width(self.length()),
            widest: self.shortener.widest(),
            exact_nodes_per_width: self.exact_nodes_per_width(options.effort),
        };
        let nodes = if self.problem.is_pattern() { PATTERN_NODES } else { u64::MAX };
        self.deepen(ALWAYS_EXACT, nodes);
        schedule.run(&mut self, options, meter);
        self.bound
    }

    fn exact_nodes_per_width(&self, effort: Effort) -> u64 {
        if effort == Effort::Optimal {
            if self.sliding.is_some() { sliding::NODES_PER_WIDTH } else { NODES_PER_WIDTH }
        } else if self.bound > PROMISING {
            0
        } else if looks_shuffled(self.problem) {
            NODES_PER_WIDTH / SMALL_SHARE
        } else {
            NODES_PER_WIDTH
        }
    }

    /// Tries one length after another from the bound up to `most_moves`, within so many nodes.
    fn deepen(&mut self, most_moves: u64, nodes: u64) -> Outlook {
        if self.is_finished() || self.bound > most_moves || self.context.meter.has_run_out() {
            return Outlook::Exhausted;
        }
        let exact =
            self.exact.get_or_insert_with(|| Deepening::new(self.problem, self.context.meter));
        exact.allow(nodes);
        while self.bound < self.best.moves() as u64 && self.bound <= most_moves {
            match exact.search(self.bound as u32) {
                Outcome::Found(path) => *self.best = path,
                Outcome::TooFew => self.bound += 1,
                Outcome::Unfinished => return Outlook::Open,
            }
            self.context.meter.report(self.best.moves() as u64, self.bound);
        }
        Outlook::Exhausted
    }
}

impl Attempt for BeadAttempt<'_> {
    fn length(&self) -> u64 {
        self.best.moves() as u64
    }

    fn bound(&self) -> u64 {
        self.bound
    }

    fn run_beam(&mut self, width: usize) -> Outlook {
        let Some(prover) = &mut self.sliding else {
            return self.shortener.improve(width, self.best);
        };
        // The guided beam is the better one on most boards, but can get lost on a narrow one.
        let half = width.div_ceil(2);
        let outlook = self.shortener.improve(half, self.best);
        if self.bound < self.best.moves() as u64 {
            prover.run_beam(half, self.best);
        }
        outlook
    }

    fn run_exact(&mut self, nodes: u64) -> Outlook {
        if let Some(prover) = &mut self.sliding {
            return prover.raise(&mut self.bound, self.best, nodes);
        }
        let is_proof_in_sight = self.length() - self.bound <= PROVABLE_GAP;
        let is_promising = self.bound <= PROMISING && !self.problem.is_pattern();
        let share = if is_proof_in_sight || is_promising { nodes } else { nodes / SMALL_SHARE };
        self.deepen(HOPELESS, share)
    }
}
