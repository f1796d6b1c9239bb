//! The work on one board in a large group: the best word so far, and the best bound.

use super::bound::Bound;
use super::descent::Descent;
use super::mechanism::{Mechanism, Word};
use super::meet::Meet;
use crate::model::{Meter, OutOfTime};
use crate::search::schedule::{Attempt, Outlook, Schedule};

/// The beam of effort short makes at most so many look-ups, and is at most so wide.
const USUAL_WORK: usize = 600_000_000;
const MOST_USUAL_WIDTH: usize = 1 << 13;
const WIDEST: usize = 1 << 22;
/// Exact search stores a board in about the time of so many look-ups.
const LOOKUPS_PER_BOARD: usize = 50;
/// Exact search gets one part in this many of the work.
const EXACT_PART: usize = 8;

pub struct BlockAttempt<'a> {
    pub mechanism: &'a Mechanism,
    pub meter: &'a Meter,
    /// `None` if its scores could not be had.
    pub descent: Option<Descent<'a>>,
    pub meet: Meet<'a>,
    pub best: Word,
    pub bound: Bound,
    /// How deep the last beam went.
    pub levels: usize,
}

impl BlockAttempt<'_> {
    /// The widths and shares that suit this board.
    pub fn schedule(&self) -> Schedule {
        let work_per_state = self.descent.as_ref().map_or(0, |descent| descent.space.work());
        // A beam is never deeper than the answer that it has to beat.
        let work_per_width = (work_per_state * self.turns()).max(1);
        let work_per_node = self.mechanism.legal_turns().len() * LOOKUPS_PER_BOARD;
        Schedule {
            usual_width: (USUAL_WORK / work_per_width).min(MOST_USUAL_WIDTH),
            widest: WIDEST,
            exact_nodes_per_width: work_per_width.div_ceil(work_per_node * EXACT_PART) as u64,
        }
    }

    fn turns(&self) -> usize {
        self.mechanism.cost_of(&self.best)
    }
}

impl Attempt for BlockAttempt<'_> {
    fn length(&self) -> u64 {
        self.turns() as u64
    }

    fn bound(&self) -> u64 {
        let at_least = self.bound.at_least.max(self.meet.bound());
        let is_wrong_parity = self.bound.has_fixed_parity && at_least % 2 != self.turns() % 2;
        at_least as u64 + u64::from(is_wrong_parity)
    }

    fn run_beam(&mut self, width: usize) -> Outlook {
        let Some(descent) = &self.descent else { return Outlook::Exhausted };
        let outcome = descent.run(width, self.turns(), self.levels, self.meter);
        if let Some(word) = outcome.word.filter(|word| self.mechanism.cost_of(word) < self.turns())
        {
            self.best = word;
        }
        self.levels = outcome.levels;
        outcome.outlook
    }

    fn run_exact(&mut self, nodes: u64) -> Outlook {
        let step = if self.bound.has_fixed_parity { 2 } else { 1 };
        match self.meet.search(self.turns().saturating_sub(step), nodes, self.meter) {
            Ok(Some(shortest)) => {
                self.best = shortest;
                Outlook::Exhausted
            }
            Ok(None) => Outlook::Open,
            Err(OutOfTime) => Outlook::Exhausted,
        }
    }
}
