//! Keeps a beam to its time: an answer from a narrower beam is worth more than half of a wide one.

use std::time::Duration;

use crate::model::Meter;

/// The part of the time left that the beam plans to use. Its speed is only an estimate.
const PLANNED: f64 = 0.9;
/// The beam's speed is trusted once it has used this part of its time. Until then, one hiccup of
/// the machine could narrow a beam that has time to spare, and change its answer.
const WARM_UP: u32 = 32;
/// However near the end seems, so many more levels are allowed for.
const FEWEST_LEVELS: u64 = 8;
/// The meter is polled when about this many cells may have been copied, within these visits.
const CELLS_PER_POLL: u64 = 1 << 17;
const FEWEST_VISITS: u64 = 32;
const MOST_VISITS: u64 = 1024;

pub struct Pace<'a> {
    meter: &'a Meter,
    /// The time that was left when the beam began.
    time_given: Option<Duration>,
    /// The meter is polled once in so many visits to states.
    visits_per_poll: u64,
    visits_to_poll: u64,
    expanded: u64,
    levels_to_go: u64,
    affordable_width: usize,
    is_stopped: bool,
}

impl<'a> Pace<'a> {
    pub fn new(meter: &'a Meter, cells_per_state: usize) -> Self {
        Self {
            meter,
            time_given: meter.time_left(),
            visits_per_poll: (CELLS_PER_POLL / (cells_per_state as u64 + 1))
                .clamp(FEWEST_VISITS, MOST_VISITS),
            visits_to_poll: 0,
            expanded: 0,
            levels_to_go: 0,
            affordable_width: usize::MAX,
            is_stopped: false,
        }
    }

    pub fn expect_levels(&mut self, levels: u64) {
        self.levels_to_go = levels;
    }

    /// The width at which the levels to go fit into the time left.
    pub fn affordable_width(&self) -> usize {
        self.affordable_width
    }

    /// Notes that a state is about to be expanded or copied, and says whether there is time.
    #[inline]
    pub fn allows_visit(&mut self) -> bool {
        if self.visits_to_poll == 0 {
            self.poll();
        } else {
            self.visits_to_poll -= 1;
        }
        !self.is_stopped
    }

    pub fn end_level(&mut self, expanded: usize) {
        self.expanded += expanded as u64;
        self.is_stopped |= self.meter.spend(expanded as u64).is_err();
        self.levels_to_go = self.levels_to_go.saturating_sub(1);
    }

    #[cold]
    fn poll(&mut self) {
        self.visits_to_poll = self.visits_per_poll;
        self.is_stopped = self.meter.has_run_out();
        let Some((given, left)) = self.time_given.zip(self.meter.time_left()) else { return };
        let used = given.saturating_sub(left);
        if used > given / WARM_UP && self.expanded > 0 {
            let states_left = PLANNED * self.expanded as f64 * left.div_duration_f64(used);
            let levels = self.levels_to_go.max(FEWEST_LEVELS);
            self.affordable_width = ((states_left / levels as f64) as usize).max(1);
        }
    }
}
