//! Builds pattern databases. A pattern is a puzzle with some differences between its pieces left
//! out, so that its states are few enough to list. The database holds each state's distance from
//! the goal, which no solution of the whole puzzle can beat.
//!
//! The build is a breadth-first search whose sets of states are bits: they take an eighth of the
//! table's memory, and so stay closer to the processor. It tries one move at a time on a whole word
//! of states, in a loop with no store to wait for and no jump to guess wrongly.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

/// The distance of a state from which the goal cannot be reached.
pub const UNREACHABLE: u8 = u8::MAX;

/// The frontier spreads while it is small. Once there are no more than so many states left for each
/// of its own, those ask instead: each can stop at its first settled neighbour.
const LEFT_PER_FRONTIER: usize = 3;
const WORD_BITS: usize = u64::BITS as usize;

/// The states of a pattern, numbered without gaps. They come in *runs* of consecutive numbers whose
/// states all have the same moves, so that a move is worked out once for a whole run.
pub trait Space: Sync {
    fn states(&self) -> usize;

    fn goal(&self) -> usize;

    fn runs(&self) -> usize;

    /// The states of a run.
    fn run(&self, run: usize) -> Range<usize>;

    /// The moves that lead from a run's states, or those that lead to them.
    fn links(&self, run: usize, way: Way) -> impl Iterator<Item = Link<impl Fn(usize) -> usize>>;
}

/// One move, for all states of a run: from a state's place in the run to the state at the move's
/// other end.
pub enum Link<F> {
    /// To the same place in the run that begins with this state. It is much the quicker kind.
    SamePlace {
        first: usize,
    },
    AnyPlace(F),
}

/// Whether moves are followed as they are made, or against that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forwards,
    Backwards,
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
        let step = if frontier * LEFT_PER_FRONTIER < left { Build::spread } else { Build::ask };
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
            for offset in ones(*frontier) {
                entries[offset] = distance;
                count += 1;
            }
            count
        });
        counts.sum()
    }

    /// Reaches all states that have a move to the frontier states of a run.
    fn spread(&self, run: usize) {
        let states = self.space.run(run);
        let frontier = |word| self.frontier[word] & bits_within(&states, word);
        if words_of(&states).all(|word| frontier(word) == 0) {
            return;
        }
        let reached = &self.reached[..];
        let reached = |word: usize| reached.get(word).map_or(0, |bits| bits.load(Relaxed));
        for link in self.space.links(run, Way::Backwards) {
            for word in words_of(&states) {
                let first_place = first_place(&states, word);
                // Reading is much cheaper than an atomic write, and most states are reached already.
                let fresh = frontier(word) & !link.select(frontier(word), first_place, reached);
                for offset in ones(fresh) {
                    self.reach(link.follow(first_place.wrapping_add(offset)));
                }
            }
        }
    }

    /// Reaches the states of a run that have a move to a settled state.
    fn ask(&self, run: usize) {
        let states = self.space.run(run);
        let settled = &self.settled[..];
        let settled = |word: usize| settled.get(word).copied().unwrap_or(0);
        let unsettled = |word| !settled(word) & bits_within(&states, word);
        if words_of(&states).all(|word| unsettled(word) == 0) {
            return;
        }
        let mut links: Vec<_> = self.space.links(run, Way::Forwards).collect();
        links.sort_by_key(|link| matches!(link, Link::AnyPlace(_)));
        for word in words_of(&states) {
            let mut asking = unsettled(word);
            for link in &links {
                if asking == 0 {
                    break;
                }
                asking &= !link.select(asking, first_place(&states, word), settled);
            }
            if asking != unsettled(word) {
                self.reached[word].fetch_or(unsettled(word) & !asking, Relaxed);
            }
        }
    }

    #[inline]
    fn reach(&self, state: usize) {
        self.reached[state / WORD_BITS].fetch_or(1 << (state % WORD_BITS), Relaxed);
    }
}

impl<F: Fn(usize) -> usize> Link<F> {
    #[inline]
    fn follow(&self, place: usize) -> usize {
        match self {
            Self::SamePlace { first } => first.wrapping_add(place),
            Self::AnyPlace(follow) => follow(place),
        }
    }

    /// Of the states in one word, whose lowest bit has `first_place`: those that the link takes into
    /// a set. `set` gives that set's words, and 0 past its ends.
    #[inline(always)]
    fn select(&self, mut bits: u64, first_place: usize, set: impl Fn(usize) -> u64) -> u64 {
        let Self::AnyPlace(follow) = self else {
            let first = self.follow(first_place);
            let low = set(first / WORD_BITS);
            let high = set(first.wrapping_add(WORD_BITS) / WORD_BITS);
            let both = u128::from(high) << WORD_BITS | u128::from(low);
            return bits & (both >> (first % WORD_BITS)) as u64;
        };
        let mut selected = 0;
        while bits != 0 {
            let state = follow(first_place.wrapping_add(bits.trailing_zeros() as usize));
            let is_member = set(state / WORD_BITS) & 1 << (state % WORD_BITS) != 0;
            let higher_bits = bits & (bits - 1);
            selected |= std::hint::select_unpredictable(is_member, bits ^ higher_bits, 0);
            bits = higher_bits;
        }
        selected
    }
}

/// The place among `states` of a word's lowest bit. In their first word it may wrap below 0.
#[inline]
fn first_place(states: &Range<usize>, word: usize) -> usize {
    (word * WORD_BITS).wrapping_sub(states.start)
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
