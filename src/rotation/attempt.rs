//! The search for a shorter solution than the first, and for a proof: rotation's side of the
//! schedule.

use super::bound::Parity;
use super::construct::Constructor;
use super::exact::{Exact, Finding};
use super::problem::Problem;
use super::short::{self, Limits, Position, Shortener};
use crate::model::{Direction, Effort, Palette, Turn};
use crate::search::schedule::{Attempt, Outlook, Schedule};
use crate::solver::Context;

/// Exact search takes about as long for so many nodes as a beam for each unit of its width.
const NODES_PER_WIDTH: u64 = 150;
/// Databases are opened after a beam of this width, which on an easy board saves the trouble.
const WIDTH_BEFORE_DATABASES: usize = 100;
/// The construction is tried from so many points on the way of a beam that stalls.
const HANDOVERS: usize = 10;

/// The best solution of one board so far, the best bound, and the searches that improve them.
pub struct RotationAttempt<'a> {
    problem: Problem<'a>,
    palette: &'a Palette,
    best: &'a mut Vec<Turn>,
    bound: u64,
    parity: Parity,
    constructor: Constructor<'a>,
    /// Made for the first beam, since matching equal tiles to their goals takes time.
    shortener: Option<Shortener<'a>>,
    /// The width of the last beam.
    width: usize,
    exact: Exact<'a>,
    context: Context<'a>,
}

impl<'a> RotationAttempt<'a> {
    /// `best` must solve the problem, whose boards are the palette's, and none be below `bound`.
    pub fn new(
        problem: Problem<'a>,
        palette: &'a Palette,
        best: &'a mut Vec<Turn>,
        bound: u64,
        constructor: Constructor<'a>,
    ) -> Self {
        let context = constructor.context;
        let exact = Exact::new(problem, context);
        let parity = Parity::of(palette);
        Self {
            problem,
            palette,
            best,
            bound,
            parity,
            constructor,
            shortener: None,
            width: 0,
            exact,
            context,
        }
    }

    /// Spends the effort on the solution, and returns the bound proven on the way.
    pub fn improve(mut self) -> u64 {
        let Context { options, meter, .. } = self.context;
        let size = self.problem.variant.size;
        // A single beam is better off with all the time.
        let is_single_beam = options.effort == Effort::Short && meter.time_left().is_none();
        let schedule = Schedule {
            usual_width: short::usual_width(size),
            widest: short::widest(size),
            exact_nodes_per_width: if is_single_beam { 0 } else { NODES_PER_WIDTH },
        };
        self.raise_bound(Exact::FIRST_NODES);
        schedule.run(&mut self, options, meter);
        self.bound
    }

    /// Raises the bound until it meets a solution, or so many nodes are spent.
    fn raise_bound(&mut self, nodes: u64) -> Outlook {
        let meter = self.context.meter;
        let last_node = meter.nodes().saturating_add(nodes);
        while !self.is_finished() {
            match self.exact.advance(self.bound, last_node) {
                Finding::Shortest(turns) => {
                    self.bound = turns.len() as u64;
                    *self.best = turns;
                }
                Finding::AtLeast(bound) => self.bound = self.parity.round_up(bound),
                Finding::Paused => return Outlook::Open,
                Finding::Exhausted => break,
            }
            meter.report(self.length(), self.bound);
        }
        Outlook::Exhausted
    }

    fn run_plain_beam(&mut self, width: usize) -> Outlook {
        let new_shortener = || Shortener::new(self.problem, self.palette, self.context.meter);
        let mut shortener = self.shortener.take().unwrap_or_else(new_shortener);
        let mut position = shortener.start();
        let direction = self.problem.variant.direction;
        let outlook = self.approach(&mut shortener, &mut position, direction, width);
        // Turning one way only, a beam soon stalls. Turns the other way, at three each, may still
        // beat the construction.
        if direction != Direction::Both && !position.is_solved() {
            self.approach(&mut shortener, &mut position, Direction::Both, width);
        }
        self.shortener = Some(shortener);
        outlook
    }

    /// Moves `position` towards the target by a beam and then by repairs, and keeps any better
    /// solution that this leads to.
    fn approach(
        &mut self,
        shortener: &mut Shortener,
        position: &mut Position,
        direction: Direction,
        width: usize,
    ) -> Outlook {
        let meter = self.context.meter;
        // Beams end about half as far again from the start as the bound.
        let likely_turns = (self.bound + self.bound / 2).max(self.length() / 2);
        let limits = Limits { likely_turns, turns_to_beat: self.best.len() };
        let outlook = shortener.descend(position, direction, width, limits);
        if !position.is_solved() {
            // Before it stalls, a beam gains less with each turn than the construction would.
            for step in (1..HANDOVERS).rev().take_while(|_| !meter.has_run_out()) {
                self.complete(&position.turns[..position.turns.len() * step / HANDOVERS]);
            }
            shortener.repair(position, width, self.best.len());
        }
        self.complete(&position.turns);
        outlook
    }

    /// Lets the construction finish these turns, and keeps the solution if it is the best.
    fn complete(&mut self, opening: &[Turn]) {
        let mut turns = opening.to_vec();
        self.constructor.complete(self.problem, &mut turns);
        if turns.len() < self.best.len() {
            *self.best = turns;
        }
    }

    fn run_guided_beam(&mut self, width: usize) {
        let Some(prover) = self.exact.prover().filter(|_| !self.is_finished()) else { return };
        let shorter = (0..self.length()).rfind(|&turns| self.parity.allows(turns)).unwrap_or(0);
        if let Some(turns) = prover.run_beam(width, u8::try_from(shorter).unwrap_or(u8::MAX)) {
            *self.best = turns;
        }
    }
}

impl Attempt for RotationAttempt<'_> {
    fn length(&self) -> u64 {
        self.best.len() as u64
    }

    fn bound(&self) -> u64 {
        self.bound
    }

    fn run_beam(&mut self, width: usize) -> Outlook {
        self.width = width;
        let outlook = self.run_plain_beam(width);
        self.run_guided_beam(width);
        outlook
    }

    fn run_exact(&mut self, nodes: u64) -> Outlook {
        if self.exact.wants_databases() {
            let is_last_turn = nodes == u64::MAX;
            if self.width < WIDTH_BEFORE_DATABASES && !is_last_turn {
                return Outlook::Open;
            }
            self.exact.open_databases();
        }
        self.raise_bound(nodes)
    }
}
