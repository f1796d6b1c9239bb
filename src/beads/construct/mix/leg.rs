//! One leg of a journey: the best way through a band of the board, by dynamic programming.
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

use super::field::{Axis, GoalField, STRIDE, ViewMut, load};
use crate::model::{Neighbours, Step};
use crate::simd::WordOperation::{Add, Greater, Min, Subtract};
use crate::simd::{WORDS, Words};

/// The most slices in a leg. Its costs then fit 16 bits on the largest board.
pub const LONGEST: usize = 32;

/// The cost of leaving the band.
const BARRED: i16 = i16::MAX;

/// The cost of ending at each place across the board, plus a constant that makes all fit 16 bits.
static END_COSTS: [i16; STRIDE] = {
    let mut costs = [0; STRIDE];
    let mut place = 0;
    while place < STRIDE {
        costs[place] = (i16::MAX as i32 - (place * place / 2) as i32) as i16;
        place += 1;
    }
    costs
};

/// For each slice of a leg and each lane, the best change of lane from there: -1, 0 or 1.
#[derive(Default)]
#[repr(align(32))]
pub struct Plan([[i16; WORDS]; LONGEST]);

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
    pub fn run(
        self,
        cpu: impl Words,
        field: &mut GoalField,
        plan: &mut Plan,
        steps: &mut Vec<Step>,
    ) {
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
        field: &mut GoalField,
        plan: &mut Plan,
        steps: &mut Vec<Step>,
    ) {
        let axis = self.axis;
        let slice = field.held[axis as usize];
        let place = field.held[axis.other() as usize];
        // The band has no middle lane, so it leans each way in turn.
        let centred = place.saturating_sub(WORDS / 2 - usize::from(FORWARDS));
        let first_lane = centred.min(field.side(axis.other()).saturating_sub(WORDS));
        let [rows, columns] = &mut field.views;
        let [view, other] = if axis == Axis::Vertical { [rows, columns] } else { [columns, rows] };
        let mut band = Band::<DIAGONALS, FORWARDS> {
            view: view.borrow(),
            other: other.borrow(),
            first_lane,
            held: slice * STRIDE + place,
            held_in_other: place * STRIDE + slice,
        };
        let plan = &mut plan.0[..if FORWARDS { self.end - slice } else { slice - self.end }];
        band.plan(cpu, self.end, self.toll, plan);
        let lane = band.follow(plan, place - first_lane, axis, steps);
        field.held[axis as usize] = self.end;
        field.held[axis.other() as usize] = first_lane + lane;
    }
}

/// The part of the field that a leg may touch: one vector wide, with the held bead in the middle.
struct Band<'a, const DIAGONALS: bool, const FORWARDS: bool> {
    /// The view of the leg's axis.
    view: ViewMut<'a>,
    /// The other view, which is only kept up to date.
    other: ViewMut<'a>,
    /// Where the band begins in each slice.
    first_lane: usize,
    /// The held bead's index in each of the two views.
    held: usize,
    held_in_other: usize,
}

impl<const DIAGONALS: bool, const FORWARDS: bool> Band<'_, DIAGONALS, FORWARDS> {
    /// What a move on adds to the slice.
    const ON: isize = if FORWARDS { 1 } else { -1 };

    /// Works back from the slice `end`. `cost` is, for each lane, that of the cheapest way on.
    #[inline(always)]
    fn plan(&self, cpu: impl Words, end: usize, toll: i16, plan: &mut [[i16; WORDS]]) {
        let end_costs = load(cpu, &END_COSTS, self.first_lane);
        let mut cost =
            cpu.combine_words(Subtract, end_costs, cpu.splat_word(END_COSTS[self.first_lane]));
        let go_on = if FORWARDS { Add } else { Subtract };
        let mut index = end * STRIDE + self.first_lane;
        for shifts in plan.iter_mut().rev() {
            let [along, across] = self.view.load(cpu, index);
            index = index.wrapping_add_signed(-Self::ON * STRIDE as isize);

            // Each slice waits for the `cost` of the last, so all else is added up first.
            let shifting = if DIAGONALS {
                cpu.combine_words(go_on, cpu.splat_word(0), along)
            } else {
                cpu.splat_word(toll)
            };
            let to_previous = cpu.combine_words(Subtract, shifting, across);
            let to_next = cpu.combine_words(Add, shifting, across);
            let straight = if DIAGONALS { cpu.combine_words(go_on, cost, along) } else { cost };
            let by_previous = cpu.previous_words(cpu.combine_words(Add, cost, to_previous), BARRED);
            let by_next = cpu.next_words(cpu.combine_words(Add, cost, to_next), BARRED);

            let without_next = cpu.combine_words(Min, straight, by_previous);
            cost = cpu.combine_words(Min, without_next, by_next);
            if !DIAGONALS {
                cost = cpu.combine_words(go_on, cost, along);
            }
            // A comparison gives -1 for yes.
            let without_previous = cpu.combine_words(Min, straight, by_next);
            let takes_previous = cpu.combine_words(Greater, without_previous, by_previous);
            let takes_next = cpu.combine_words(Greater, without_next, by_next);
            *shifts = cpu.store_words(cpu.combine_words(Subtract, takes_previous, takes_next));
        }
    }

    /// Makes the moves of the plan from `lane`, and returns the lane where they end.
    #[inline(always)]
    fn follow(
        &mut self,
        plan: &[[i16; WORDS]],
        mut lane: usize,
        axis: Axis,
        steps: &mut Vec<Step>,
    ) -> usize {
        let straight_step = axis.step(Self::ON as i32, 0);
        let shifting_step = |shift| axis.step(if DIAGONALS { Self::ON as i32 } else { 0 }, shift);
        // By the two lowest bits of the shift.
        let shifting_steps = [straight_step, shifting_step(1), straight_step, shifting_step(-1)];
        let before = steps.len();
        steps.extend_from_slice(&[straight_step; 2 * LONGEST]);
        let room: &mut [Step; 2 * LONGEST] = steps.last_chunk_mut().expect("it was just added");

        let mut moves = plan.len();
        if DIAGONALS {
            for (shifts, step) in plan.iter().zip(room) {
                let shift = isize::from(shifts[lane]);
                lane = lane.wrapping_add_signed(shift);
                self.drag(Self::ON, shift);
                *step = shifting_steps[shift as usize % 4];
            }
        } else {
            moves = 0;
            for shifts in plan {
                let shift = isize::from(shifts[lane]);
                lane = lane.wrapping_add_signed(shift);
                // Without a shift the second move changes nothing, and is not counted.
                self.drag(Self::ON, 0);
                self.drag(0, shift);
                room[moves + 1] = shifting_steps[shift as usize % 4];
                moves += 1 + usize::from(shift != 0);
            }
        }
        steps.truncate(before + moves);
        lane
    }

    /// Moves the held bead by so many slices and lanes. The bead from there takes its place.
    #[inline(always)]
    fn drag(&mut self, slices: isize, lanes: isize) {
        let next = self.held.wrapping_add_signed(slices * STRIDE as isize + lanes);
        let bead = self.view.get(next);
        self.view.set(self.held, bead);
        self.other.set(self.held_in_other, bead.transposed());
        self.held = next;
        self.held_in_other =
            self.held_in_other.wrapping_add_signed(lanes * STRIDE as isize + slices);
    }
}
