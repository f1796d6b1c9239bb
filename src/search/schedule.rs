//! The schedule: how the search for a better answer spends its budget.
//!
//! Beams find good answers and prove nothing. Exact search raises the bound, and finds the best
//! answer if it gets far enough. Nobody can tell beforehand which will pay, so they take turns:
//!
//! ```text
//! exact  beam w  exact  beam 4w  exact  beam 16w  …  exact, for the time that is left
//! ```
//!
//! Turns are measured in work, never in seconds. So the same turns are taken on any machine, and a
//! time limit decides only how many of them are.

use crate::model::{Effort, Meter, Options};

/// Each beam is this many times as wide as the one before, so all earlier ones together cost a
/// third of it.
const GROWTH: usize = 4;
/// How much larger exact search's share is when a proof is asked for.
const PROOF_BONUS: u64 = 4;

/// Whether a kind of search is worth another turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// More work may find more.
    Open,
    /// More work would find nothing new, or cannot be done.
    Exhausted,
}

/// The work on one instance. It holds a complete answer from the start, and keeps the best.
pub trait Attempt {
    /// The moves of the best answer so far.
    fn length(&self) -> u64;

    /// A number of moves that no answer can beat.
    fn bound(&self) -> u64;

    /// Whether there is nothing left to search for.
    fn is_finished(&self) -> bool {
        self.bound() >= self.length()
    }

    /// Runs one beam of this width from the start.
    fn run_beam(&mut self, width: usize) -> Outlook;

    /// Goes on with exact search for about this many more nodes.
    fn run_exact(&mut self, nodes: u64) -> Outlook;
}

/// What a puzzle tells the schedule about an instance.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The one beam of effort short, where neither a width nor a time is given.
    pub usual_width: usize,
    /// The widest beam that is run without being asked for.
    pub widest: usize,
    /// Exact search's share after a beam: so many nodes for each unit of the beam's width.
    pub exact_nodes_per_width: u64,
}

impl Schedule {
    /// Improves `attempt` until it is finished, or the effort or the time is spent.
    pub fn run(&self, attempt: &mut impl Attempt, options: &Options, meter: &Meter) {
        let asked = options.beam.map(usize::from);
        let wants_proof = options.effort == Effort::Optimal;
        let bonus = if wants_proof { PROOF_BONUS } else { 1 };
        let mut turns = Rounds {
            attempt,
            meter,
            nodes_per_width: self.exact_nodes_per_width.saturating_mul(bonus),
            exact: Outlook::Open,
        };
        let has_time_to_use = asked.is_none() && meter.time_left().is_some();
        if wants_proof || has_time_to_use {
            turns.widen(self.widths(asked));
        } else {
            turns.one_beam(asked.unwrap_or(self.usual_width));
        }
    }

    /// Ever wider beams. They pass through the usual width, so that time enough for that one
    /// never gives a worse answer than no limit.
    fn widths(&self, asked: Option<usize>) -> Vec<usize> {
        let mut widths = vec![asked.unwrap_or(self.usual_width).max(1)];
        while asked.is_none() && widths[0] >= GROWTH {
            widths.insert(0, widths[0] / GROWTH);
        }
        while let Some(&last) = widths.last().filter(|&&last| last < self.widest) {
            widths.push(last.saturating_mul(GROWTH).min(self.widest));
        }
        widths
    }
}

/// Hands out turns, as long as there is a reason to.
struct Rounds<'a, A> {
    attempt: &'a mut A,
    meter: &'a Meter,
    nodes_per_width: u64,
    exact: Outlook,
}

impl<A: Attempt> Rounds<'_, A> {
    fn one_beam(&mut self, width: usize) {
        self.round(width);
        self.run_exact(self.share(width));
    }

    fn widen(&mut self, widths: Vec<usize>) {
        for width in widths {
            if self.round(width) == Outlook::Exhausted {
                break;
            }
        }
        self.run_exact(u64::MAX);
    }

    /// Exact search goes first, since on an easy instance it saves the beam.
    fn round(&mut self, width: usize) -> Outlook {
        self.run_exact(self.share(width) / GROWTH as u64);
        if !self.may_go_on() {
            return Outlook::Exhausted;
        }
        let outlook = self.attempt.run_beam(width);
        self.report();
        outlook
    }

    fn share(&self, width: usize) -> u64 {
        self.nodes_per_width.saturating_mul(width as u64)
    }

    fn run_exact(&mut self, nodes: u64) {
        self.report();
        if nodes > 0 && self.exact == Outlook::Open && self.may_go_on() {
            self.exact = self.attempt.run_exact(nodes);
            self.report();
        }
    }

    fn may_go_on(&self) -> bool {
        !self.attempt.is_finished() && !self.meter.has_run_out()
    }

    fn report(&self) {
        self.meter.report(self.attempt.length(), self.attempt.bound());
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::time::Duration;

    use self::Turn::{Beam, Exact};
    use super::*;

    const SCHEDULE: Schedule = Schedule { usual_width: 20, widest: 200, exact_nodes_per_width: 8 };
    const ALL_THAT_IS_LEFT: Turn = Exact(u64::MAX);

    #[derive(Debug, PartialEq)]
    enum Turn {
        Beam(usize),
        Exact(u64),
    }

    /// Notes its turns. A beam costs as many nodes as it is wide.
    struct Script<'a> {
        meter: &'a Meter,
        turns: Vec<Turn>,
        /// A beam of this width finds an answer as short as the bound.
        proving_width: usize,
        /// A beam of this width has room for every state.
        ample_width: usize,
        exact_outlook: Outlook,
    }

    impl<'a> Script<'a> {
        fn new(meter: &'a Meter) -> Self {
            Self {
                meter,
                turns: Vec::new(),
                proving_width: usize::MAX,
                ample_width: usize::MAX,
                exact_outlook: Outlook::Open,
            }
        }

        fn run(mut self, options: Options) -> Vec<Turn> {
            let meter = self.meter;
            SCHEDULE.run(&mut self, &options, meter);
            self.turns
        }
    }

    impl Attempt for Script<'_> {
        fn length(&self) -> u64 {
            if self.turns.contains(&Beam(self.proving_width)) { self.bound() } else { 99 }
        }

        fn bound(&self) -> u64 {
            10
        }

        fn run_beam(&mut self, width: usize) -> Outlook {
            self.turns.push(Beam(width));
            let _ = self.meter.spend(width as u64);
            if width >= self.ample_width { Outlook::Exhausted } else { Outlook::Open }
        }

        fn run_exact(&mut self, nodes: u64) -> Outlook {
            self.turns.push(Exact(nodes));
            self.exact_outlook
        }
    }

    fn options(effort: Effort, beam: usize) -> Options {
        Options { effort, beam: NonZeroUsize::new(beam), ..Options::default() }
    }

    fn meter_with_time() -> Meter {
        let meter = Meter::default();
        meter.start(Some(Duration::from_secs(3600)));
        meter
    }

    fn widths(turns: &[Turn]) -> Vec<usize> {
        turns
            .iter()
            .filter_map(|turn| if let Beam(width) = turn { Some(*width) } else { None })
            .collect()
    }

    #[test]
    fn short_runs_one_beam_unless_it_has_time_to_use() {
        let usual = Script::new(&Meter::default()).run(options(Effort::Short, 0));
        assert_eq!(usual, [Exact(40), Beam(20), Exact(160)]);
        let asked = Script::new(&meter_with_time()).run(options(Effort::Short, 3));
        assert_eq!(asked, [Exact(6), Beam(3), Exact(24)]);
    }

    #[test]
    fn time_goes_to_wider_beams_through_the_usual_one_and_then_to_exact_search() {
        let turns = Script::new(&meter_with_time()).run(options(Effort::Short, 0));
        assert_eq!(widths(&turns), [1, 5, 20, 80, 200]);
        assert_eq!(turns[..4], [Exact(2), Beam(1), Exact(10), Beam(5)]);
        assert_eq!(turns.last(), Some(&ALL_THAT_IS_LEFT));
    }

    #[test]
    fn optimal_widens_from_the_asked_width_with_more_exact_search() {
        let turns = Script::new(&Meter::default()).run(options(Effort::Optimal, 100));
        assert_eq!(turns, [Exact(800), Beam(100), Exact(1600), Beam(200), ALL_THAT_IS_LEFT]);
    }

    #[test]
    fn a_proof_ends_the_schedule() {
        let meter = meter_with_time();
        let turns =
            Script { proving_width: 5, ..Script::new(&meter) }.run(options(Effort::Short, 0));
        assert_eq!(turns.last(), Some(&Beam(5)));
    }

    #[test]
    fn a_search_that_is_exhausted_leaves_its_turns_to_the_other() {
        let meter = meter_with_time();
        let short = options(Effort::Short, 0);
        let turns = Script { ample_width: 5, ..Script::new(&meter) }.run(short);
        assert_eq!(turns[3..], [Beam(5), ALL_THAT_IS_LEFT]);
        let turns = Script { exact_outlook: Outlook::Exhausted, ..Script::new(&meter) }.run(short);
        assert_eq!(turns, [Exact(2), Beam(1), Beam(5), Beam(20), Beam(80), Beam(200)]);
    }

    #[test]
    fn no_turn_begins_once_the_budget_is_spent() {
        let meter = meter_with_time();
        meter.limit_nodes(1 + 5 + 20);
        let turns = Script::new(&meter).run(options(Effort::Optimal, 0));
        assert_eq!(turns.last(), Some(&Beam(20)));
        assert!(meter.statistics().timed_out);
    }
}
