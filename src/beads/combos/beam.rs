//! Beam search for a drag with more combos, or as many in fewer moves.

use std::cell::Cell;

use super::bitboard::{Bit, Bitboard, bits};
use super::problem::{BITS, Drag, Problem};
use super::score::score;
use crate::model::Meter;
use crate::search::beam::{Beam, Landscape, Offers};
use crate::search::scatter;
use crate::search::schedule::Outlook;

/// A beam ends when so many levels in a row have brought no better score.
const PATIENCE: u32 = 20;

/// Runs one beam, and puts any better drag that it finds in place of `best`. No drag makes more
/// than `combo_bound`.
pub fn improve<const PLANES: usize>(
    problem: &Problem,
    width: usize,
    combo_bound: u32,
    best: &mut Drag,
    meter: &Meter,
) -> Outlook {
    let drags = Drags::<PLANES>::new(problem);
    let firsts: Vec<Bit> = bits(problem.holds).collect();
    let mut beam = Beam::new(width, 0, meter);
    for &held in &firsts {
        beam.add_root(drags.root(held), &[]);
    }
    beam.expect_levels(best.moves().into());
    let mut idle_levels = 0;
    for moves in 1..=problem.max_moves {
        let wanted = best.combos_to_beat(moves);
        let lowest_score = drags.lowest_score.get();
        drags.wanted.set(wanted);
        if wanted > combo_bound || idle_levels == PATIENCE || !beam.advance(&drags) {
            break;
        }
        if drags.wanted.get() > wanted {
            let trail = beam.best_trail();
            let cells = std::iter::once(firsts[trail.root]).chain(trail.moves).collect();
            *best = Drag { cells, combos: beam.best().0.board.cascade().combos };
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
}

/// All drags on one board, as the beam sees them.
struct Drags<'a, const PLANES: usize> {
    problem: &'a Problem,
    /// By kind and cell. A state's hash is the exclusive or of these, and of its held cell's key.
    bead_keys: Vec<[u64; BITS]>,
    held_keys: [u64; BITS],
    /// The combos that would be a record on this level.
    wanted: Cell<u32>,
    lowest_score: Cell<i64>,
}

impl<'a, const PLANES: usize> Drags<'a, PLANES> {
    fn new(problem: &'a Problem) -> Self {
        let keys = |row: usize| std::array::from_fn(|bit| scatter((row * BITS + bit) as u64));
        Self {
            problem,
            bead_keys: (0..problem.counts.len()).map(keys).collect(),
            held_keys: keys(problem.counts.len()),
            wanted: Cell::new(0),
            lowest_score: Cell::new(i64::MAX),
        }
    }

    fn root(&self, held: Bit) -> State<PLANES> {
        let hash = self.held_keys[usize::from(held)];
        State { board: self.problem.start(), hash, held, previous: held }
    }

    #[inline]
    fn after_move(&self, state: &State<PLANES>, next: Bit) -> State<PLANES> {
        let change = |keys: &[u64; BITS]| keys[usize::from(state.held)] ^ keys[usize::from(next)];
        let change_of_bead = |bit| change(&self.bead_keys[usize::from(state.board.kind(bit))]);
        State {
            board: state.board.swapped(state.held, next),
            hash: state.hash
                ^ change(&self.held_keys)
                ^ change_of_bead(state.held)
                ^ change_of_bead(next),
            held: next,
            previous: state.held,
        }
    }
}

impl<const PLANES: usize> Landscape for Drags<'_, PLANES> {
    type Head = State<PLANES>;
    type Cell = ();
    type Move = Bit;
    type Written = [usize; 0];

    fn expand(&self, state: &State<PLANES>, _: &[()], offers: &mut Offers<Bit>) {
        let onward = self.problem.neighbours[usize::from(state.held)] & !(1 << state.previous);
        for next in bits(onward) {
            let child = self.after_move(state, next);
            let cascade = child.board.cascade();
            let mut score = score(self.problem, &cascade);
            self.lowest_score.set(self.lowest_score.get().min(score));
            if cascade.combos >= self.wanted.get() && !offers.is_known(child.hash) {
                // A record goes to the front of the beam, where its trail can be read.
                self.wanted.set(cascade.combos + 1);
                score = i64::from(i32::MIN) - i64::from(cascade.combos);
            }
            offers.offer(next, score, child.hash);
        }
    }

    fn apply(&self, state: &mut State<PLANES>, _: &mut [()], next: Bit) -> [usize; 0] {
        *state = self.after_move(state, next);
        []
    }
}
