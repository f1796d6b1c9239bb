//! One run of the beam. It may reach the target; more often it gets near, and the best skeletons
//! that it met on the way are completed with 3-cycles.

use super::insertion::{Inserter, Skeleton};
use super::mechanism::{Mechanism, Word};
use super::space::PairSpace;
use super::tiles::StartAndTarget;
use crate::model::Meter;
use crate::search::beam::Beam;
use crate::search::schedule::Outlook;

/// The beam that finds the first answer.
const NARROW_WIDTH: usize = 16;
/// The beam gives up after at least so many levels without progress. Where 3-cycles are longer than
/// that, it is worth waiting for as long as one takes.
const LEAST_PATIENCE: usize = 8;
/// Progress is a fall in the middle score of the beam, by at least one part in this many.
const PROGRESS: u32 = 200;
/// Skeletons are looked for in the best part of each level: one state in so many.
const SEARCHED_PART: usize = 4;
/// Of those, so many with the fewest unsolved tiles are looked at closely.
const EXAMINED: usize = 48;
/// One more skeleton is completed for each so many units of width, up to a limit.
const WIDTH_PER_SKELETON: usize = 256;
const MOST_SKELETONS: usize = 256;
/// No level gives more than one part in this many of the skeletons.
const LEVELS_OF_SKELETONS: usize = 4;

pub struct Descent<'a> {
    pub mechanism: &'a Mechanism,
    pub space: PairSpace<'a>,
    pub inserter: &'a Inserter<'a>,
    pub ends: &'a StartAndTarget,
}

/// What a run found.
pub struct DescentResult {
    /// The best solution, unless there was no skeleton to make one of.
    pub word: Option<Word>,
    pub levels: usize,
    pub outlook: Outlook,
}

/// The skeletons that promise the shortest solutions, best first.
struct Shortlist {
    entries: Vec<Contender>,
    room: usize,
}

struct Contender {
    estimate: usize,
    skeleton: Skeleton,
}

impl Shortlist {
    fn admits(&self, estimate: usize) -> bool {
        self.entries.get(self.room - 1).is_none_or(|last| estimate < last.estimate)
    }

    fn add(&mut self, entry: Contender) {
        let place = self.entries.partition_point(|known| known.estimate <= entry.estimate);
        self.entries.insert(place, entry);
        self.entries.truncate(self.room);
    }
}

impl Descent<'_> {
    /// Looks for any solution, quickly.
    pub fn run_narrow(&self, meter: &Meter) -> DescentResult {
        self.run(NARROW_WIDTH, usize::MAX, 0, meter)
    }

    /// Looks for a solution of fewer than `to_beat` turns, in about `expected_levels` levels.
    pub fn run(
        &self,
        width: usize,
        to_beat: usize,
        expected_levels: usize,
        meter: &Meter,
    ) -> DescentResult {
        let mut beam = Beam::from_root(width, self.space.state(self.ends.start), &[], meter);
        beam.expect_levels(expected_levels as u64);
        let room = (2 + width / WIDTH_PER_SKELETON).min(MOST_SKELETONS);
        let mut shortlist = Shortlist { entries: Vec::new(), room };
        let patience = self.inserter.usual_cost().max(LEAST_PATIENCE);
        let mut score_to_beat = u32::MAX;
        let mut last_progress = 0;
        let mut levels = 0;
        while levels + 1 < to_beat && levels < last_progress + patience && beam.advance(&self.space)
        {
            levels += 1;
            self.gather(&beam, levels, &mut shortlist);
            if beam.best().0.tiles == self.ends.target {
                break;
            }
            let middle = beam.heads().nth(beam.heads().count() / 2).expect("a beam has states");
            if middle.score < score_to_beat {
                score_to_beat = middle.score - middle.score / PROGRESS;
                last_progress = levels;
            }
        }
        let outlook = beam.outlook();
        drop(beam);
        DescentResult { word: self.best_completion(shortlist, meter), levels, outlook }
    }

    /// Adds the most promising states of a level to the shortlist.
    fn gather(&self, beam: &Beam<PairSpace>, level: usize, shortlist: &mut Shortlist) {
        let searched = (beam.heads().count() / SEARCHED_PART).max(EXAMINED);
        let mut states: Vec<_> = beam.heads().take(searched).enumerate().collect();
        states.sort_by_cached_key(|(_, state)| state.tiles.differences(&self.ends.target));
        states.truncate(EXAMINED);
        let with_remainders = states
            .into_iter()
            .filter_map(|(rank, state)| Some((rank, self.inserter.remainder(&state.tiles)?)));
        for (rank, remainder) in with_remainders.take(shortlist.room.div_ceil(LEVELS_OF_SKELETONS))
        {
            let estimate = level + self.inserter.estimate(&remainder);
            if shortlist.admits(estimate) {
                let word = self.mechanism.word(beam.trail(rank).moves.iter().map(|step| step.turn));
                shortlist.add(Contender { estimate, skeleton: Skeleton { word, remainder } });
            }
        }
    }

    /// The first skeleton is completed even if time is up, or the beam would have run for nothing.
    fn best_completion(&self, shortlist: Shortlist, meter: &Meter) -> Option<Word> {
        let entries = shortlist.entries.into_iter().enumerate();
        let in_time = entries.take_while(|&(place, _)| place == 0 || !meter.has_run_out());
        let words = in_time.map(|(_, entry)| self.inserter.complete(entry.skeleton));
        words.min_by_key(|word| self.mechanism.cost_of(word))
    }
}
