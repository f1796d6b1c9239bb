use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::*;
use crate::model::Budget;
use crate::search::scatter;

/// A tree in which every state is new, and scores are random. A state is a hash of its moves, kept
/// both in its head and in its one cell. Each expansion takes a microsecond on the clock.
#[derive(Default)]
struct Hashes {
    microseconds: Arc<AtomicU64>,
    expanded: Cell<u64>,
}

impl Hashes {
    fn meter(&self, time_limit: Duration) -> Meter {
        let microseconds = Arc::clone(&self.microseconds);
        let clock = move || Duration::from_micros(microseconds.load(Relaxed));
        let meter = Meter::new(Budget::default().with_clock(clock));
        meter.start(Some(time_limit));
        meter
    }
}

fn after(state: u64, step: u8) -> u64 {
    scatter(state ^ u64::from(step))
}

impl SearchSpace for Hashes {
    type Head = u64;
    type Cell = u64;
    type Move = u8;
    type Written = [usize; 1];

    fn expand(&self, head: &u64, cells: &[u64], offers: &mut Offers<u8>) {
        assert_eq!(cells, [*head], "a head stays with its cells");
        self.microseconds.fetch_add(1, Relaxed);
        self.expanded.set(self.expanded.get() + 1);
        for step in 0..3 {
            offers.offer(step, (after(*head, step) % 1000) as i64, after(*head, step));
        }
    }

    fn apply(&self, head: &mut u64, cells: &mut [u64], step: u8) -> [usize; 1] {
        *head = after(*head, step);
        cells[0] = *head;
        [0]
    }
}

#[test]
fn each_level_holds_the_best_children_and_the_ways_to_them() {
    const WIDTH: usize = 40;
    let meter = Meter::default();
    let roots = [100, 200];
    let mut beam = Beam::new(WIDTH, 1, &meter);
    for root in roots {
        beam.add_root(root, &[root]);
    }
    let mut expected = roots.to_vec();
    // Deep enough for the history to be pruned more than once.
    for _ in 0..1500 {
        assert!(beam.advance(&Hashes::default()));
        let children = expected.iter().flat_map(|&state| [0, 1, 2].map(|step| after(state, step)));
        expected = children.collect();
        expected.sort_by_key(|&state| (state % 1000, state));
        // Of the states that tie with the last one kept, the beam may keep any.
        let scores = |states: &[u64]| states.iter().map(|state| state % 1000).collect::<Vec<_>>();
        let kept: Vec<u64> = beam.heads().copied().collect();
        assert_eq!(scores(&kept), scores(&expected[..expected.len().min(WIDTH)]));
        expected = kept;
    }
    for (rank, &head) in beam.heads().enumerate() {
        let trail = beam.trail(rank);
        assert_eq!(trail.moves.into_iter().fold(roots[trail.root], after), head);
    }
    assert_eq!(beam.outlook(), Outlook::Open);
}

/// States count up in separate lines that never meet or die, and each may also start a new line.
struct Strands;

impl SearchSpace for Strands {
    type Head = u64;
    type Cell = ();
    type Move = bool;
    type Written = [usize; 0];

    fn expand(&self, head: &u64, _: &[()], offers: &mut Offers<bool>) {
        offers.offer(false, 0, scatter(head + 1));
        offers.offer(true, 1, scatter(scatter(*head)));
    }

    fn apply(&self, head: &mut u64, _: &mut [()], starts_line: bool) -> [usize; 0] {
        *head = if starts_line { scatter(*head) } else { *head + 1 };
        []
    }
}

#[test]
fn a_beam_that_cuts_long_branches_gets_its_width_back() {
    let meter = Meter::default();
    let mut beam = Beam::from_root(8, 1, &[], &meter);
    let mut narrow_levels = 0;
    for _ in 0..20_000 {
        assert!(beam.advance(&Strands));
        narrow_levels += usize::from(beam.heads().count() < 8);
    }
    assert!((5..200).contains(&narrow_levels), "{narrow_levels}");
}

#[test]
fn a_beam_narrows_to_its_memory_and_says_so() {
    let bytes = 50 * Beam::<Hashes>::bytes_per_state(1) as u64;
    let meter = Meter::new(Budget::default().with_memory(2 * bytes));
    let mut beam = Beam::from_root(1000, 7, &[7], &meter);
    for _ in 0..10 {
        beam.advance(&Hashes::default());
    }
    assert_eq!(beam.heads().count(), 50);
    assert!(meter.statistics().narrowed);
    assert_eq!(beam.outlook(), Outlook::Exhausted);
}

#[test]
fn a_beam_narrows_so_that_its_levels_fit_the_time() {
    let space = Hashes::default();
    let meter = space.meter(Duration::from_millis(200));
    let mut beam = Beam::from_root(5000, 7, &[7], &meter);
    beam.expect_levels(200);
    assert!((0..200).all(|_| beam.advance(&space)));
    assert!((150_000..200_000).contains(&space.expanded.get()), "{}", space.expanded.get());
}

#[test]
fn a_beam_stops_within_a_level_when_the_time_is_up() {
    let space = Hashes::default();
    let meter = space.meter(Duration::from_millis(5));
    let mut beam = Beam::new(20_000, 1, &meter);
    for root in 0..20_000 {
        beam.add_root(root << 8, &[root << 8]);
    }
    assert!(!beam.advance(&space));
    assert!((5000..6100).contains(&space.expanded.get()));
    assert_eq!(beam.heads().count(), 20_000);
}
