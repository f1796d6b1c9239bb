//! Skips sequences of turns that another sequence, no longer, already stands for.

use super::TURNS;
use crate::model::{Direction, Turn};

/// A history is the last turn's code and how often in a row it was made.
const RUNS: usize = 4;

/// For each history, the codes of the turns worth trying, and their number.
pub struct Order(Vec<([u8; TURNS], usize)>);

impl Order {
    /// No turn yet: a run of length 0.
    pub const START: usize = 0;

    pub fn new(turns: &[Turn], direction: Direction) -> Self {
        // A half turn is always made clockwise, and so are three quarters where they must be.
        let longest_run = if direction == Direction::Both { 2 } else { 3 };
        let allowed = |history: usize| {
            let (last_code, run) = (history / RUNS, history % RUNS);
            let last = turns[last_code];
            let (mut codes, mut count) = ([0; TURNS], 0);
            for (code, &turn) in turns.iter().enumerate() {
                codes[count] = code as u8;
                count += usize::from(match run {
                    0 => true,
                    _ if turn.cell == last.cell => {
                        turn.clockwise && last.clockwise && run < longest_run
                    }
                    // Turns of separate blocks commute, so one order of the two is enough.
                    _ => turn.overlaps(last) || code > last_code,
                });
            }
            (codes, count)
        };
        Self((0..turns.len() * RUNS).map(allowed).collect())
    }

    #[inline]
    pub fn after(&self, history: usize) -> ([u8; TURNS], usize) {
        self.0[history]
    }

    #[inline]
    pub fn next(history: usize, code: usize) -> usize {
        if history / RUNS == code { history + 1 } else { code * RUNS + 1 }
    }
}
