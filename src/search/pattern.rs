//! Builds pattern databases. A pattern is a puzzle with some differences between its pieces left
//! out, so that its states are few enough to list. The database holds each state's distance from
//! the goal, which no solution of the whole puzzle can beat.
//!
//! The build is a breadth-first search whose sets of states are bits: they take an eighth of the
//! table's memory, and so stay closer to the processor.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

/// The distance of a state from which the goal cannot be reached.
pub const UNREACHABLE: u8 = u8::MAX;

const WORD_BITS: usize = u64::BITS as usize;

/// The states of a pattern, numbered without gaps. They come in *runs* of consecutive numbers whose
/// states have much in common, which is then worked out once for each run.
pub trait Space: Sync {
    fn states(&self) -> usize;

    fn goal(&self) -> usize;

    fn runs(&self) -> usize;

    /// The states of a run.
    fn run(&self, run: usize) -> Range<usize>;

    /// The moves from a run's states, or those that lead to them.
    fn links(&self, run: usize, way: Way) -> impl Links;
}

/// Whether moves are followed as they are made, or against that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forwards,
    Backwards,
}

/// The moves of one run, followed one way.
pub trait Links {
    /// The states one move from the state at this place in the run.
    fn neighbours(&self, place: usize) -> impl Iterator<Item = usize>;
}

/// The memory that a build takes besides its table: three sets of states.
pub fn scratch_bytes(states: usize) -> usize {
    3 * states.div_ceil(8)
}

/// Each state's distance from the goal, found on the threads of the current rayon pool. `report` is
/// told now and then how many states are done. `None` if the build is cancelled.
pub fn distances(
    space: &impl Space,
    is_cancelled: impl Fn() -> bool + Sync,
    report: impl Fn(usize),
) -> Option<Vec<u8>> {
    let mut build = Build::new(space);
    let mut done = 0;
    for distance in 0..UNREACHABLE {
        let frontier = build.settle(distance);
        done += frontier;
        let left = space.states() - done;
        if frontier == 0 || left == 0 {
            break;
        }
        report(done);
        // A state that asks stops at its first settled neighbour, so asking pays once the frontier
        // is a fair part of what is left.
        let step = if 2 * frontier < left { Build::spread } else { Build::ask };
        let runs = (0..space.runs()).into_par_iter();
        runs.try_for_each(|run| (!is_cancelled()).then(|| step(&build, run)))?;
    }
    Some(build.distances)
}

struct Build<'a, S> {
    space: &'a S,
    distances: Vec<u8>,
    /// The states whose distances are written.
    settled: Vec<u64>,
    /// The farthest of those.
    frontier: Vec<u64>,
    /// The settled states, and those that have been found one move farther out.
    reached: Vec<AtomicU64>,
}

impl<'a, S: Space> Build<'a, S> {
    fn new(space: &'a S) -> Self {
        let words = space.states().div_ceil(WORD_BITS);
        let build = Self {
            space,
            distances: vec![UNREACHABLE; space.states()],
            settled: vec![0; words],
            frontier: vec![0; words],
            reached: (0..words).map(|_| AtomicU64::new(0)).collect(),
        };
        build.reach(space.goal());
        build
    }

    /// Makes the newly reached states the frontier, at this distance. Returns how many they are.
    fn settle(&mut self, distance: u8) -> usize {
        let words = (&mut self.settled, &mut self.frontier, &self.reached).into_par_iter();
        let entries = self.distances.par_chunks_mut(WORD_BITS);
        let counts = words.zip(entries).map(|((settled, frontier, reached), entries)| {
            *frontier = reached.load(Relaxed) & !*settled;
            *settled |= *frontier;
            let mut count = 0;
            for bit in ones(*frontier) {
                entries[bit] = distance;
                count += 1;
            }
            count
        });
        counts.sum()
    }

    /// Reaches all states that have a move to the frontier states of a run.
    fn spread(&self, run: usize) {
        let states = self.space.run(run);
        let mut links = None;
        for word in words_of(&states) {
            for bit in ones(self.frontier[word] & bits_within(&states, word)) {
                let links = links.get_or_insert_with(|| self.space.links(run, Way::Backwards));
                for before in links.neighbours(word * WORD_BITS + bit - states.start) {
                    self.reach(before);
                }
            }
        }
    }

    /// Reaches the states of a run that have a move to a settled state.
    fn ask(&self, run: usize) {
        let states = self.space.run(run);
        let is_settled =
            |state: usize| self.settled[state / WORD_BITS] >> (state % WORD_BITS) & 1 == 1;
        let mut links = None;
        for word in words_of(&states) {
            let mut found = 0;
            for bit in ones(!self.settled[word] & bits_within(&states, word)) {
                let links = links.get_or_insert_with(|| self.space.links(run, Way::Forwards));
                let mut after = links.neighbours(word * WORD_BITS + bit - states.start);
                found |= u64::from(after.any(is_settled)) << bit;
            }
            if found != 0 {
                self.reached[word].fetch_or(found, Relaxed);
            }
        }
    }

    #[inline]
    fn reach(&self, state: usize) {
        let word = &self.reached[state / WORD_BITS];
        let bit = 1 << (state % WORD_BITS);
        // Reading is much cheaper than an atomic write, and most states are reached already.
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }
}

/// The words of a set that hold these states.
#[inline]
fn words_of(states: &Range<usize>) -> Range<usize> {
    states.start / WORD_BITS..states.end.div_ceil(WORD_BITS)
}

/// The bits of one of [`words_of`] that stand for these states.
#[inline]
fn bits_within(states: &Range<usize>, word: usize) -> u64 {
    let before = states.start.saturating_sub(word * WORD_BITS);
    let after = ((word + 1) * WORD_BITS).saturating_sub(states.end);
    (u64::MAX << before) & (u64::MAX >> after)
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}
