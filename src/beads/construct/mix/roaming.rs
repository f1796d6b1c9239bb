//! Where the held bead goes in the mixing, and when it stops.
//!
//! It goes to one bead after another that is far from its goal, first along one axis and then along
//! the other. That takes it most often through the parts of the board where most is left to do.

use super::Mixture;
use super::field::{Axis, Distances, Field};
use super::leg::{LONGEST, Leg, Plan};
use crate::model::{Cell, Meter, Neighbours, Size, Step};
use crate::search::scatter;
use crate::simd::{Lanes, Words, Work};

/// The bead to go to is the furthest from its goal of so many, picked at random.
const CANDIDATES: usize = 2;
/// A short leg has little choice of way. So on a side of up to this many cells, the held bead goes
/// by way of the far end.
const SHORT_SIDE: usize = 2 * LONGEST;
/// The fewest moves from which progress can be judged.
const SHORTEST_ROUND: usize = 256;
/// A round has at least one move for so many steps that beads have left to go.
const STEPS_PER_ROUND_MOVE: usize = 8;

/// One mixing under way.
pub struct Roaming<'a> {
    field: &'a mut Field,
    size: Size,
    neighbours: Neighbours,
    near_enough: u32,
    meter: Option<&'a Meter>,
    steps: &'a mut Vec<Step>,
    plan: Plan,
    /// How many random numbers have been drawn.
    draws: u64,
}

impl Work for Roaming<'_> {
    type Output = ();

    /// Goes in rounds. A round is *poor* if hauls would have gained more in as many moves. While
    /// beads are far away that is only a slow start, so it puts up with as many poor rounds as they
    /// have steps to go.
    #[inline(always)]
    fn run<L: Lanes>(mut self, cpu: L) {
        let area = self.size.area() as u32;
        let mut distances = self.field.distances(cpu);
        let mut poor_rounds = 0;
        while distances.steps(self.neighbours) > self.near_enough
            && !self.meter.is_some_and(Meter::has_run_out)
        {
            let before = distances.steps(self.neighbours);
            let moves = self.round(cpu, distances);
            distances = self.field.distances(cpu);
            let after = distances.steps(self.neighbours);
            if before.saturating_sub(after) as usize <= self.gain_of_hauls(moves) {
                poor_rounds += 1;
                if poor_rounds >= after / area {
                    break;
                }
            }
        }
    }
}

impl<'a> Roaming<'a> {
    /// `field` must have the mixture loaded.
    pub fn new(field: &'a mut Field, mixture: Mixture<'a>, steps: &'a mut Vec<Step>) -> Self {
        let Mixture { size, neighbours, near_enough, meter, .. } = mixture;
        Self { field, size, neighbours, near_enough, meter, steps, plan: Plan::default(), draws: 0 }
    }

    /// About how many steps nearer to their goals the plain construction brings beads in so many
    /// moves.
    fn gain_of_hauls(&self, moves: usize) -> usize {
        match self.neighbours {
            Neighbours::Eight => moves / 3,
            Neighbours::Four => moves / 5,
        }
    }

    /// Returns how many moves it made.
    #[inline(always)]
    fn round(&mut self, cpu: impl Words, distances: Distances) -> usize {
        let area = self.size.area();
        let least_moves =
            (distances.longer as usize / STEPS_PER_ROUND_MOVE).max(area / 2).max(SHORTEST_ROUND);
        let mean_distances = distances.along.map(|distance| distance as usize / area);
        let toll = (distances.longer as usize / area / 2) as i16;
        let before = self.steps.len();
        while self.steps.len() - before < least_moves {
            let bead = self.far_bead();
            for (axis, place) in [(Axis::Vertical, bead.row), (Axis::Horizontal, bead.col)] {
                let far_end = self.far_end(axis, mean_distances[axis as usize]);
                for end in [far_end, usize::from(place) - 1] {
                    self.cross(cpu, axis, end, toll);
                }
            }
        }
        self.steps.len() - before
    }

    #[inline(always)]
    fn far_bead(&mut self) -> Cell {
        let mut furthest = (0, Cell::new(1, 1));
        for _ in 0..CANDIDATES {
            let row = self.random_below(self.size.rows);
            let col = self.random_below(self.size.cols);
            let cell = Cell::new(row as u16 + 1, col as u16 + 1);
            let distance = cell.squared_distance(self.field.goal(cell));
            furthest =
                std::hint::select_unpredictable(distance >= furthest.0, (distance, cell), furthest);
        }
        furthest.1
    }

    /// Where to turn on the far side of the board, or the held bead's own place if the side is long.
    ///
    /// Fewer beads need to pass a place near the edge than one in the middle, by as far in as beads
    /// travel. So it turns at a random margin of up to their mean distance.
    #[inline(always)]
    fn far_end(&mut self, axis: Axis, mean_distance: usize) -> usize {
        let side = self.field.side(axis);
        let place = self.field.held[axis as usize];
        if side > SHORT_SIDE {
            return place;
        }
        let margin = self.random_below((mean_distance + 1).min(side / 2));
        if 2 * place < side { side - 1 - margin } else { margin }
    }

    /// Goes along an axis to the slice `end`, leg by leg.
    #[inline(always)]
    fn cross(&mut self, cpu: impl Words, axis: Axis, end: usize, toll: i16) {
        loop {
            let place = self.field.held[axis as usize];
            if place == end {
                return;
            }
            let end = end.clamp(place.saturating_sub(LONGEST), place + LONGEST);
            let leg = Leg { axis, end, neighbours: self.neighbours, toll };
            leg.run(cpu, self.field, &mut self.plan, self.steps);
        }
    }

    /// Every mixing draws the same numbers, so an answer depends on its board alone.
    #[inline(always)]
    fn random_below(&mut self, limit: usize) -> usize {
        self.draws += 1;
        let fraction = scatter(self.draws) >> u32::BITS;
        ((fraction * limit as u64) >> u32::BITS) as usize
    }
}
