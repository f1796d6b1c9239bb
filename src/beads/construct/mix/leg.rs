//! One leg of a crossing: the best way through a band of the board, by dynamic programming.
//!
//! The held bead goes one slice on with each move, and may change to the next *lane* as it does.
//! Each bead that it meets takes its place, one slice back:
//!
//! ```text
//!  slice   0 1 2 3 4         0 1 2 3 4
//!  lane 0  . . b c .         . . c d .
//!  lane 1  H a . . d    →    a b . . H
//! ```
//!
//! No bead is met twice, so the costs of the moves simply add up, and the cheapest way on from each
//! lane of a slice follows from those of the next slice. One vector does that for all lanes.
//!
//! The cost is half the change in the sum of the beads' squared distances from their goals. A bead
//! with goal `g` that moves from `p` to `q` on one axis adds `(q² − p²) / 2 − g (q − p)` to that.
//! Over a leg the squares cancel but for the first and the last. So a move costs only `±g` for each
//! axis, and the lane where the leg ends costs `−p² / 2`.
//!
//! With 4 neighbours a change of lane is a move of its own, made within the new slice.

use std::array::from_fn;

use super::field::{Axis, Field, SLICE_CELLS, Slice, band};
use crate::model::{Neighbours, Step};
use crate::simd::WordOperation::{Add, Greater, Min, Subtract};
use crate::simd::{WORDS, Words};

/// The most slices in a leg. Its costs then fit 16 bits on the largest board.
pub const LONGEST: usize = 32;

/// The cost of leaving the band.
const BARRED: i16 = i16::MAX;

/// For each slice of a leg and each lane, the best change of lane from there: -1, 0 or 1.
pub type Plan = [[i16; WORDS]; LONGEST];

#[derive(Clone, Copy)]
pub struct Leg {
    pub axis: Axis,
    /// The slice where it ends, which is not the held bead's, and at most [`LONGEST`] from it.
    pub end: usize,
    pub neighbours: Neighbours,
    /// With 4 neighbours, what a change of lane must gain to be worth its move.
    pub toll: i16,
}

impl Leg {
    /// Plans the leg, makes its moves on the field, and appends them to `steps`.
    #[inline(always)]
    pub fn run(self, cpu: impl Words, field: &mut Field, plan: &mut Plan, steps: &mut Vec<Step>) {
        match (self.neighbours, self.end > field.held[self.axis as usize]) {
            (Neighbours::Eight, true) => self.run_as::<true, true>(cpu, field, plan, steps),
            (Neighbours::Eight, false) => self.run_as::<true, false>(cpu, field, plan, steps),
            (Neighbours::Four, true) => self.run_as::<false, true>(cpu, field, plan, steps),
            (Neighbours::Four, false) => self.run_as::<false, false>(cpu, field, plan, steps),
        }
    }

    /// The same, compiled apart for each rule and direction.
    #[inline(always)]
    fn run_as<const DIAGONALS: bool, const FORWARDS: bool>(
        self,
        cpu: impl Words,
        field: &mut Field,
        plan: &mut Plan,
        steps: &mut Vec<Step>,
    ) {
        let mut stretch = Stretch::<DIAGONALS, FORWARDS>::new(field, self.axis, self.end);
        stretch.plan(cpu, self.toll, plan);
        let across = stretch.follow(plan, self.axis, steps);
        field.held[self.axis as usize] = self.end;
        field.held[self.axis.other() as usize] = across;
    }
}

/// The part of the field that a leg may touch.
struct Stretch<'a, const DIAGONALS: bool, const FORWARDS: bool> {
    /// From the held bead's slice to the leg's end, in the order of the board.
    slices: &'a mut [Slice],
    first_slice: usize,
    /// The other copy of the board, from the band's first lane on.
    lanes: &'a mut [Slice],
    /// Where the band begins in each slice.
    first_lane: usize,
    held_lane: usize,
}

impl<'a, const DIAGONALS: bool, const FORWARDS: bool> Stretch<'a, DIAGONALS, FORWARDS> {
    #[inline(always)]
    fn new(field: &'a mut Field, axis: Axis, end: usize) -> Self {
        let start = field.held[axis as usize];
        let across = field.held[axis.other() as usize];
        let last_band = field.side(axis.other()).saturating_sub(WORDS);
        // The band has no middle lane, so it leans each way in turn.
        let first_lane = across.saturating_sub(WORDS / 2 - usize::from(FORWARDS)).min(last_band);
        let first_slice = if FORWARDS { start } else { end };
        let moves = if FORWARDS { end - start } else { start - end };
        assert!(moves <= LONGEST && first_slice < SLICE_CELLS - moves);
        assert!(first_lane <= SLICE_CELLS - WORDS);

        let [rows, columns] = &mut field.slices;
        let [slices, lanes] =
            if axis == Axis::Vertical { [rows, columns] } else { [columns, rows] };
        Self {
            slices: &mut slices[first_slice..][..moves + 1],
            first_slice,
            lanes: &mut lanes[first_lane..],
            first_lane,
            held_lane: across - first_lane,
        }
    }

    /// How many slices the held bead goes on.
    #[inline(always)]
    fn len(&self) -> usize {
        self.slices.len() - 1
    }

    /// The index in `slices` of the one that is so many on from the start.
    #[inline(always)]
    fn nth(&self, count: usize) -> usize {
        if FORWARDS { count } else { self.len() - count }
    }

    /// Works back from the end. `cost` is, for each lane, that of the cheapest way on from there.
    #[inline(always)]
    fn plan(&self, cpu: impl Words, toll: i16, plan: &mut Plan) {
        let first_lane = self.first_lane as i16;
        let end_cost = |lane: i16| -(lane * first_lane + lane * lane / 2);
        let mut cost = cpu.load_words(&from_fn(|lane| end_cost(lane as i16)));
        let go_on = if FORWARDS { Add } else { Subtract };
        for count in (0..self.len()).rev() {
            let slice = &self.slices[self.nth(count + 1)];
            let along = cpu.load_words(band(&slice.along, self.first_lane));
            let across = cpu.load_words(band(&slice.across, self.first_lane));

            let straight = if DIAGONALS { cpu.combine_words(go_on, cost, along) } else { cost };
            let turning = if DIAGONALS {
                straight
            } else {
                cpu.combine_words(Add, cost, cpu.splat_word(toll))
            };
            let by_next = cpu.next_words(cpu.combine_words(Add, turning, across), BARRED);
            let by_previous =
                cpu.previous_words(cpu.combine_words(Subtract, turning, across), BARRED);

            let without_next = cpu.combine_words(Min, straight, by_previous);
            let without_previous = cpu.combine_words(Min, straight, by_next);
            cost = cpu.combine_words(Min, without_next, by_next);
            if !DIAGONALS {
                cost = cpu.combine_words(go_on, cost, along);
            }
            // A comparison gives -1 for yes.
            let takes_next = cpu.combine_words(Greater, without_next, by_next);
            let takes_previous = cpu.combine_words(Greater, without_previous, by_previous);
            plan[count] = cpu.store_words(cpu.combine_words(Subtract, takes_previous, takes_next));
        }
    }

    /// Makes the moves of the plan, and returns the held bead's place across the board.
    #[inline(always)]
    fn follow(&mut self, plan: &Plan, axis: Axis, steps: &mut Vec<Step>) -> usize {
        let along = if FORWARDS { 1 } else { -1 };
        let straight_step = axis.step(along, 0);
        let turning_steps = axis.steps_by_turn(if DIAGONALS { along } else { 0 });
        let before = steps.len();
        steps.extend_from_slice(&[straight_step; 2 * LONGEST]);
        let room: &mut [Step; 2 * LONGEST] = steps.last_chunk_mut().expect("it was just added");

        let mut moves = 0;
        let mut lane = self.held_lane % WORDS;
        for count in 0..self.len() {
            let turn = plan[count][lane] as u16 as usize;
            let next_lane = (lane + turn) % WORDS;
            let here = Place { slice: self.nth(count), lane };
            let ahead = Place { slice: self.nth(count + 1), lane };
            let next = Place { lane: next_lane, ..ahead };
            if DIAGONALS {
                self.move_bead(next, here);
                room[count] = turning_steps[turn % 4];
                moves += 1;
            } else {
                // Where the lane stays the same, the second move changes nothing and is not counted.
                self.move_bead(ahead, here);
                self.move_bead(next, ahead);
                room[moves] = straight_step;
                room[moves + 1] = turning_steps[turn % 4];
                moves += 1 + usize::from(turn != 0);
            }
            lane = next_lane;
        }
        steps.truncate(before + moves);
        self.first_lane + lane
    }

    #[inline(always)]
    fn move_bead(&mut self, from: Place, to: Place) {
        let along = self.slices[from.slice].along[self.first_lane + from.lane];
        let across = self.slices[from.slice].across[self.first_lane + from.lane];
        self.slices[to.slice].along[self.first_lane + to.lane] = along;
        self.slices[to.slice].across[self.first_lane + to.lane] = across;
        self.lanes[to.lane].along[self.first_slice + to.slice] = across;
        self.lanes[to.lane].across[self.first_slice + to.slice] = along;
    }
}

/// A cell of a [`Stretch`].
#[derive(Clone, Copy)]
struct Place {
    slice: usize,
    lane: usize,
}
