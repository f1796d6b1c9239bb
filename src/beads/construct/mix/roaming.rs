//! Where the held bead goes in the mixing, and when it stops.
//!
//! It makes a *journey* along one axis to a place picked at random, then one along the other axis,
//! and so on. That takes it through the middle of the board more often than along the edges, as it
//! should: more beads have to pass there.

use std::ops::Range;

use super::Mixture;
use super::field::{Axis, DistanceSums, GoalField};
use super::leg::{LONGEST, Leg, Plan};
use crate::model::{Meter, Neighbours, Step};
use crate::search::scatter;
use crate::simd::{Lanes, Words, Work};

/// On a longer side than this, chance alone leaves some parts of the board far behind the others.
const LONG_SIDE: usize = 2 * LONGEST;
/// A journey's end is near if it is less than this share of the side away.
const NEAR_PERCENT: usize = 40;
/// Any seed will do. Mean lengths differ by a percent or two between them, and this is a good one.
const SEED: u64 = 29_000_000;
/// The fewest moves from which progress can be judged.
const SHORTEST_ROUND: usize = 256;
/// A round has at least one move for so many steps that beads have left to go.
const STEPS_PER_ROUND_MOVE: usize = 8;

/// One mixing under way.
pub struct Roaming<'a> {
    field: &'a mut GoalField,
    area: usize,
    neighbours: Neighbours,
    near_enough: u32,
    meter: Option<&'a Meter>,
    steps: &'a mut Vec<Step>,
    plan: Plan,
    /// How many journeys along an axis have been made.
    journeys: u64,
    poor_rounds: usize,
}

impl Work for Roaming<'_> {
    type Output = ();

    /// Goes in rounds. A round is *poor* if hauls would have gained as much in as many moves. While
    /// beads are far away that is only a slow start, so the poor rounds that it puts up with grow
    /// with the square of their mean distance.
    #[inline(always)]
    fn run<L: Lanes>(mut self, cpu: L) {
        let mut distances = self.field.distances(cpu);
        let mut steps_left = distances.steps(self.neighbours);
        while steps_left > self.near_enough && !self.meter.is_some_and(Meter::has_run_out) {
            let moves = self.round(cpu, distances);
            distances = self.field.distances(cpu);
            let gain = steps_left.saturating_sub(distances.steps(self.neighbours));
            steps_left = distances.steps(self.neighbours);
            if gain as usize <= self.gain_of_hauls(moves) {
                self.poor_rounds += 1;
                if self.poor_rounds >= (steps_left as usize / self.area).pow(2) {
                    return self.go_to_first_cell(cpu);
                }
            }
        }
    }
}

impl<'a> Roaming<'a> {
    /// `field` must have the mixture loaded.
    pub fn new(field: &'a mut GoalField, mixture: Mixture<'a>, steps: &'a mut Vec<Step>) -> Self {
        let Mixture { size, neighbours, near_enough, meter, .. } = mixture;
        let plan = Plan::default();
        Self {
            field,
            area: size.area(),
            neighbours,
            near_enough,
            meter,
            steps,
            plan,
            journeys: 0,
            poor_rounds: 0,
        }
    }

    /// About how many steps nearer to their goals the plain construction brings beads in so many
    /// moves.
    ///
    /// Hauls disturb the beads beside the line that is being settled. That builds up from line to
    /// line, so they gain less on a large board.
    fn gain_of_hauls(&self, moves: usize) -> usize {
        const USUAL_SIDE: usize = 32;
        const LEAST_PERCENT: usize = 10;
        let usual_percent = match self.neighbours {
            Neighbours::Eight => 42,
            Neighbours::Four => 35,
        };
        let side = self.field.side(Axis::Vertical).min(self.field.side(Axis::Horizontal));
        let percent = (usual_percent * USUAL_SIDE / side).clamp(LEAST_PERCENT, usual_percent);
        moves * percent / 100
    }

    /// Returns how many moves it made.
    #[inline(always)]
    fn round(&mut self, cpu: impl Words, distances: DistanceSums) -> usize {
        let least_moves = (distances.longer as usize / STEPS_PER_ROUND_MOVE)
            .max(self.area / 2)
            .max(SHORTEST_ROUND);
        // A move along the axis gains about this much, so one across must do as well.
        let toll = (distances.longer as usize / self.area / 2) as i16;
        // Near an edge, fewer beads need to pass, for as far in as beads travel.
        let margins = Axis::BOTH.map(|axis| {
            let mean_distance = distances.along[axis as usize] as usize / self.area;
            (mean_distance + 1).min(self.field.side(axis) / 2)
        });
        let before = self.steps.len();
        while self.steps.len() - before < least_moves {
            self.journeys += 1;
            let axis = Axis::BOTH[self.journeys as usize % 2];
            let [via, end] = self.next_journey(axis, margins[axis as usize]);
            self.travel(cpu, axis, via, end, toll);
        }
        self.steps.len() - before
    }

    /// A slice to go by, and one to end in. A short leg has little choice of way, so if the end is
    /// near, it goes by the far side of the board, less than `margin` from the edge.
    #[inline(always)]
    fn next_journey(&self, axis: Axis, margin: usize) -> [usize; 2] {
        let side = self.field.side(axis);
        let start = self.field.held[axis as usize];
        let mut dice = JourneyDice::new(SEED + self.journeys);
        let places = self.places_to_end_in(axis);
        let mut end = places.start + dice.below(places.len());
        if side > LONG_SIDE {
            let rival = places.start + dice.below(places.len());
            let work_in = |slice| self.field.offsets_in(axis, slice).map(|offset| offset.pow(2));
            if work_in(rival).sum::<i32>() > work_in(end).sum() {
                end = rival;
            }
        }
        let from_edge = dice.below(margin);
        let far_side = if 2 * start < side { side - 1 - from_edge } else { from_edge };
        let is_near = 100 * start.abs_diff(end) < NEAR_PERCENT * side;
        [if is_near { far_side } else { end }, end]
    }

    /// As a rule, all. But if the beads have to flow round the board, as when the target is the
    /// start turned by a quarter, no choice of bead helps. Then the held bead goes against that
    /// flow, since it pushes every bead that it meets behind itself.
    #[inline(always)]
    fn places_to_end_in(&self, axis: Axis) -> Range<usize> {
        let side = self.field.side(axis);
        // On a short side the look would cost too much, unless there is reason for it.
        if side <= LONG_SIDE && self.poor_rounds == 0 {
            return 0..side;
        }
        let start = self.field.held[axis as usize];
        let lane = self.field.held[axis.other() as usize];
        let offsets = || self.field.offsets_in(axis.other(), lane);
        let flow: i32 = offsets().sum();
        if 2 * flow.abs() <= offsets().map(i32::abs).sum() {
            0..side
        } else if flow > 0 {
            0..start + 1
        } else {
            start..side
        }
    }

    /// Settling begins there, and a plain walk to it would undo some of the mixing.
    #[inline(always)]
    fn go_to_first_cell(&mut self, cpu: impl Words) {
        for axis in Axis::BOTH {
            self.travel(cpu, axis, 0, 0, 0);
        }
    }

    /// Goes along an axis to the slice `via` and from there to `end`, leg by leg.
    #[inline(always)]
    fn travel(&mut self, cpu: impl Words, axis: Axis, via: usize, end: usize, toll: i16) {
        let mut place = self.field.held[axis as usize];
        let mut aim = via;
        loop {
            if place == aim {
                aim = end;
            }
            if place == aim {
                return;
            }
            place = aim.max(place.saturating_sub(LONGEST)).min(place + LONGEST);
            let leg = Leg { axis, end: place, neighbours: self.neighbours, toll };
            leg.run(cpu, self.field, &mut self.plan, self.steps);
        }
    }
}

/// Up to four random numbers. They follow from the seed alone, and so do the answers.
struct JourneyDice(u64);

impl JourneyDice {
    #[inline(always)]
    fn new(seed: u64) -> Self {
        Self(scatter(seed))
    }

    #[inline(always)]
    fn below(&mut self, limit: usize) -> usize {
        let fraction = usize::from(self.0 as u16);
        self.0 >>= u16::BITS;
        (fraction * limit) >> u16::BITS
    }
}
