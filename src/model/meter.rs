//! One instance's draw on the budget: its deadline, its work so far, and its memory.

use std::cell::Cell;
use std::time::Duration;

use super::{Budget, Lease, Progress};

/// [`Meter::spend`] looks at the clock once in this many nodes.
const NODES_PER_LOOK: u64 = 1024;

/// The time is up, or the budget was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// What solving one instance took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The states that searches expanded.
    pub nodes: u64,
    /// The routes of the held bead that were searched for.
    pub routes: u64,
    /// Whether a search was cut short by the time limit or by cancellation.
    pub timed_out: bool,
    /// Whether a search had to make do with less memory than it wanted.
    pub narrowed: bool,
}

/// Every search takes the meter by shared reference, and asks it whether to go on.
#[derive(Default)]
pub struct Meter {
    budget: Budget,
    /// On the budget's clock.
    deadline: Cell<Option<Duration>>,
    node_limit: Cell<Option<u64>>,
    nodes: Cell<u64>,
    next_look: Cell<u64>,
    timed_out: Cell<bool>,
    narrowed: Cell<bool>,
    has_reported: Cell<bool>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Begins an instance that may take `time_limit`.
    #[inline]
    pub fn start(&self, time_limit: Option<Duration>) {
        self.deadline.set(time_limit.and_then(|limit| self.budget.now().checked_add(limit)));
        self.node_limit.set(None);
        self.nodes.set(0);
        self.next_look.set(0);
        self.timed_out.set(false);
        self.narrowed.set(false);
    }

    /// Also stops the instance after so many nodes: a limit that is the same in every run.
    pub fn limit_nodes(&self, nodes: u64) {
        self.node_limit.set(Some(nodes));
    }

    /// Ends an instance.
    #[inline]
    pub fn stop(&self) {
        if self.has_reported.replace(false) {
            self.budget.tell(Progress::SearchEnded);
        }
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            nodes: self.nodes(),
            routes: 0,
            timed_out: self.timed_out.get(),
            narrowed: self.narrowed.get(),
        }
    }

    /// Whether to stop now. It reads the clock, so hot loops call [`spend`](Self::spend).
    pub fn has_run_out(&self) -> bool {
        let is_spent = self.node_limit.get().is_some_and(|limit| self.nodes() >= limit);
        if is_spent || self.budget.is_cancelled() || self.time_left() == Some(Duration::ZERO) {
            self.timed_out.set(true);
        }
        self.timed_out.get()
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.get().map(|deadline| deadline.saturating_sub(self.budget.now()))
    }

    /// Counts nodes that were expanded, and now and then looks whether to stop.
    #[inline]
    pub fn spend(&self, nodes: u64) -> Result<(), OutOfTime> {
        let total = self.nodes.get() + nodes;
        self.nodes.set(total);
        if total < self.next_look.get() {
            return Ok(());
        }
        if self.has_run_out() {
            return Err(OutOfTime);
        }
        self.next_look.set(total + NODES_PER_LOOK);
        Ok(())
    }

    /// The nodes spent on this instance so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    /// Runs work that the time limit does not cover, and moves the deadline back by as much.
    pub fn pause_for<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(left) = self.time_left() else { return work() };
        let result = work();
        self.deadline.set(self.budget.now().checked_add(left));
        result
    }

    /// Runs work that the time limit must not cut short. Its time still counts.
    pub fn without_deadline<T>(&self, work: impl FnOnce() -> T) -> T {
        let deadline = self.deadline.take();
        let result = work();
        self.deadline.set(deadline);
        result
    }

    /// Runs work that will have to be done once more at the end, when the searches have
    /// stopped, and brings the deadline forward to leave time for that.
    #[inline]
    pub fn rehearse<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(deadline) = self.deadline.get() else { return work() };
        let began = self.budget.now();
        let result = work();
        let taken = self.budget.now().saturating_sub(began);
        self.deadline.set(Some(deadline.saturating_sub(taken)));
        result
    }

    /// Tells the budget's listener of the best solution and the best bound so far.
    pub fn report(&self, moves: u64, lower_bound: u64) {
        self.has_reported.set(true);
        self.budget.tell(Progress::Search { moves, lower_bound });
    }

    /// Leases `wanted` bytes, or as many as can be had, which may be none. A search that gets less
    /// must narrow to fit, and the statistics will say so.
    pub fn lease(&self, wanted: usize) -> Lease {
        let lease = self.budget.lease(wanted);
        if lease.bytes() < wanted {
            self.narrowed.set(true);
        }
        lease
    }

    /// Leases memory for work that cannot narrow: all of it, or none.
    pub fn lease_whole(&self, wanted: usize) -> Option<Lease> {
        let lease = self.budget.memory().lease(|free| if wanted <= free { wanted } else { 0 });
        if lease.bytes() < wanted {
            self.narrowed.set(true);
            return None;
        }
        Some(lease)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn the_deadline_follows_the_clock_and_stands_still_in_a_pause() {
        let seconds = Arc::new(AtomicU64::new(5));
        let clock = Arc::clone(&seconds);
        let budget = Budget::default().with_clock(move || Duration::from_secs(clock.load(Relaxed)));
        let meter = Meter::new(budget);
        meter.start(Some(Duration::from_secs(10)));
        meter.pause_for(|| seconds.store(105, Relaxed));
        seconds.store(114, Relaxed);
        assert_eq!(meter.spend(NODES_PER_LOOK), Ok(()));
        seconds.store(115, Relaxed);
        assert_eq!(meter.spend(NODES_PER_LOOK), Err(OutOfTime));
        assert_eq!(meter.spend(1), Err(OutOfTime));
        assert!(meter.statistics().timed_out);
    }

    #[test]
    fn a_rehearsal_leaves_time_for_the_end() {
        let seconds = Arc::new(AtomicU64::new(0));
        let clock = Arc::clone(&seconds);
        let budget = Budget::default().with_clock(move || Duration::from_secs(clock.load(Relaxed)));
        let meter = Meter::new(budget);
        meter.start(Some(Duration::from_secs(100)));
        meter.rehearse(|| seconds.store(10, Relaxed));
        assert_eq!(meter.time_left(), Some(Duration::from_secs(80)));
    }

    #[test]
    fn a_lease_that_falls_short_is_noted() {
        let meter = Meter::new(Budget::default().with_memory(1000));
        let first = meter.lease(400);
        assert!(first.bytes() == 400 && !meter.statistics().narrowed);
        assert_eq!(meter.lease(400).bytes(), 300);
        assert!(meter.statistics().narrowed);
        assert!(meter.lease_whole(601).is_none() && meter.lease_whole(600).is_some());
    }
}
