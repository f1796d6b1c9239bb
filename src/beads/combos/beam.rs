//! Beam search for a drag with more combos, or as many in fewer moves.

use std::cell::Cell;

use super::bitboard::{Bit, Bitboard, bits};
use super::problem::{BITS, Problem, ScoredDrag};
use super::score::Scorer;
use crate::model::Meter;
use crate::search::beam::{Beam, Offers, SearchSpace};
use crate::search::scatter;
use crate::search::schedule::Outlook;
use crate::simd::{self, Lanes, Work};

/// A beam that is past the best drag ends when so many levels in a row bring no better score.
const PATIENCE: u32 = 20;
/// Lower than any board's score.
const RECORD_SCORE: i64 = i32::MIN as i64;

/// How a beam meets the limit on moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// It searches as if there were none, and is stopped there.
    Calm,
    /// Towards the limit it takes what combos it can.
    Hurried,
}

/// Runs one beam, and puts any better drag that it finds in place of `best`. No drag makes more
/// than `combo_bound`.
pub fn improve<const PLANES: usize>(
    problem: &Problem,
    width: usize,
    finish: Finish,
    combo_bound: u32,
    best: &mut ScoredDrag,
    meter: &Meter,
) -> Outlook {
    let mut drags = DragSpace::<PLANES>::new(problem, width);
    let firsts: Vec<Bit> = bits(problem.holds).collect();
    let mut beam = Beam::new(width, 0, meter);
    for &held in &firsts {
        beam.add_root(drags.root(held), &[]);
    }
    beam.expect_levels(best.moves().into());
    let mut idle_levels = 0;
    for moves in 1..=problem.max_moves {
        let record = best.combos_to_beat(moves);
        let is_stuck = idle_levels >= PATIENCE && moves > best.moves();
        if record > combo_bound || is_stuck {
            break;
        }
        let lowest_score = drags.lowest_score.get();
        drags.record.set(record);
        if finish == Finish::Hurried {
            drags.scorer.hurry(problem.max_moves - moves);
        }
        if !beam.advance(&drags) {
            break;
        }
        let combos = beam.best().0.board.cascade().combos;
        if combos >= record {
            let trail = beam.best_trail();
            let visits = trail.moves.iter().map(|visit| visit.cell);
            let cells = std::iter::once(firsts[trail.root]).chain(visits).collect();
            *best = ScoredDrag { cells, combos };
        }
        idle_levels = if drags.lowest_score.get() < lowest_score { 0 } else { idle_levels + 1 };
    }
    beam.outlook()
}

#[derive(Clone, Copy)]
struct State<const PLANES: usize> {
    board: Bitboard<PLANES>,
    hash: u64,
    held: Bit,
    /// Where the held bead came from, or for a root, where it is.
    previous: Bit,
    /// The sum of [`Scorer::gathering_cost`] over all kinds.
    gathering_cost: i16,
}

/// A move of the held bead.
#[derive(Clone, Copy)]
struct Visit {
    cell: Bit,
    /// What the state's cost becomes. It comes along so that it is looked up only once.
    gathering_cost: i16,
}

/// All drags on one board, as the beam sees them.
struct DragSpace<'a, const PLANES: usize> {
    problem: &'a Problem,
    scorer: Scorer<'a>,
    /// By kind and cell. A state's hash is the exclusive or of its held cell's key and these, for
    /// each bead that has come to a cell or left it.
    bead_keys: Vec<[u64; BITS]>,
    held_keys: [u64; BITS],
    /// The combos that would be a record on this level.
    record: Cell<u32>,
    lowest_score: Cell<i32>,
}

impl<'a, const PLANES: usize> DragSpace<'a, PLANES> {
    fn new(problem: &'a Problem, width: usize) -> Self {
        let keys = |row: usize| std::array::from_fn(|bit| scatter((row * BITS + bit) as u64));
        Self {
            problem,
            scorer: Scorer::new(problem, width),
            bead_keys: (0..problem.counts.len()).map(keys).collect(),
            held_keys: keys(problem.counts.len()),
            record: Cell::new(0),
            lowest_score: Cell::new(i32::MAX),
        }
    }

    fn root(&self, held: Bit) -> State<PLANES> {
        let board = self.problem.start();
        let cost = |kind| self.scorer.gathering_cost(&board, held, kind);
        State {
            board,
            hash: self.held_keys[usize::from(held)],
            held,
            previous: held,
            gathering_cost: self.problem.matching_kinds().map(cost).sum(),
        }
    }

    /// A move displaces one bead, so only the cost of that bead's kind changes.
    #[inline(always)]
    fn visit(&self, state: &State<PLANES>, cell: Bit) -> Visit {
        let kind = state.board.kind(cell);
        let before = self.scorer.gathering_cost(&state.board, state.held, kind);
        let after = self.scorer.gathering_cost(&state.board.swapped(state.held, cell), cell, kind);
        Visit { cell, gathering_cost: state.gathering_cost + after - before }
    }

    #[inline(always)]
    fn after(&self, state: &State<PLANES>, visit: Visit) -> State<PLANES> {
        let from = state.held;
        let to = visit.cell;
        let change = |keys: &[u64; BITS]| keys[usize::from(from)] ^ keys[usize::from(to)];
        let change_of_bead = |bit| change(&self.bead_keys[usize::from(state.board.kind(bit))]);
        State {
            board: state.board.swapped(from, to),
            hash: state.hash ^ change(&self.held_keys) ^ change_of_bead(from) ^ change_of_bead(to),
            held: to,
            previous: from,
            gathering_cost: visit.gathering_cost,
        }
    }
}

impl<const PLANES: usize> SearchSpace for DragSpace<'_, PLANES> {
    type Head = State<PLANES>;
    type Cell = ();
    type Move = Visit;
    type Written = [usize; 0];

    fn expand(&self, state: &State<PLANES>, _: &[()], offers: &mut Offers<Visit>) {
        simd::dispatch(Expansion { drags: self, state, offers });
    }

    fn apply(&self, state: &mut State<PLANES>, _: &mut [()], visit: Visit) -> [usize; 0] {
        *state = self.after(state, visit);
        []
    }
}

/// The moves from one state. It uses no vectors, but gains from the bit-counting instructions that
/// come with them.
struct Expansion<'a, const PLANES: usize> {
    drags: &'a DragSpace<'a, PLANES>,
    state: &'a State<PLANES>,
    offers: &'a mut Offers<Visit>,
}

impl<const PLANES: usize> Work for Expansion<'_, PLANES> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let Self { drags, state, offers } = self;
        let onward = drags.problem.neighbours[usize::from(state.held)] & !(1 << state.previous);
        for cell in bits(onward) {
            let visit = drags.visit(state, cell);
            let child = drags.after(state, visit);
            let cascade = child.board.cascade();
            let score = i32::from(child.gathering_cost)
                + drags.scorer.unfinished(&cascade, cell)
                + drags.scorer.layout(&child.board, cell);
            drags.lowest_score.set(drags.lowest_score.get().min(score));
            if cascade.combos >= drags.record.get() {
                // A record goes to the front of the beam, where it is safe and its trail is read.
                drags.record.set(cascade.combos + 1);
                offers.offer(visit, RECORD_SCORE - i64::from(cascade.combos), child.hash);
            } else {
                offers.offer(visit, score.into(), child.hash);
            }
        }
    }
}
