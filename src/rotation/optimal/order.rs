//! Skips sequences of turns that another sequence, no longer, already stands for.

use crate::model::{Direction, Turn};
use crate::rotation::turn::are_close;

/// The most times that one turn is made in a row. A fourth would undo them.
const LONGEST_STREAK: u8 = 3;

/// A turn, as part of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub code: u8,
    /// How often in a row the turn was made just before.
    repeats: u8,
}

impl Play {
    fn index(self) -> usize {
        usize::from(self.code * LONGEST_STREAK + self.repeats)
    }
}

/// Which plays are worth trying after which.
pub struct PlayOrder {
    first: Vec<Play>,
    /// By the index of the last play.
    later: Vec<Vec<Play>>,
}

impl PlayOrder {
    /// `turns` are all legal turns, by code.
    pub fn new(turns: &[Turn], direction: Direction) -> Self {
        let codes = 0..turns.len() as u8;
        let mut later = Vec::new();
        for code in codes.clone() {
            for repeats in 0..LONGEST_STREAK {
                let last = Play { code, repeats };
                let plays = codes.clone().filter_map(|next| follow(last, next, turns, direction));
                later.push(plays.collect());
            }
        }
        Self { first: codes.map(|code| Play { code, repeats: 0 }).collect(), later }
    }

    #[inline]
    pub fn after(&self, last: Option<Play>) -> &[Play] {
        last.map_or(&self.first, |last| &self.later[last.index()])
    }
}

/// The turn with this code as the play after `last`, if that is worth trying.
fn follow(last: Play, code: u8, turns: &[Turn], direction: Direction) -> Option<Play> {
    let before = turns[usize::from(last.code)];
    let turn = turns[usize::from(code)];
    if turn.cell != before.cell {
        // Turns of separate blocks commute, so one order of the two is enough.
        let is_in_order = are_close(turn.cell, before.cell) || code > last.code;
        return is_in_order.then_some(Play { code, repeats: 0 });
    }
    // Where there is a choice, a half turn is made clockwise, and three quarters never.
    let longest_streak = match direction {
        Direction::Both => 1 + u8::from(turn.clockwise),
        _ => LONGEST_STREAK,
    };
    let repeats = last.repeats + 1;
    (turn == before && repeats < longest_streak).then_some(Play { code, repeats })
}
