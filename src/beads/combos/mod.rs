//! The drag that makes the most Puzzle & Dragons combos, in the fewest moves.
//!
//! Beams ([`beam`]) find drags, guided by a [`score`]. Exact search ([`exact`]) proves a drag the
//! shortest, and a [`census`] proves a count the highest. An [`attempt`] gives them their turns. All
//! of them play on a [`bitboard`]; the plain [`count`] is for judging their answers.

mod attempt;
mod beam;
mod bitboard;
mod census;
mod columns;
mod count;
mod exact;
mod gathering;
mod problem;
mod score;

use self::attempt::ComboAttempt;
pub use self::count::{Combo, combos};
use self::problem::Problem;
use crate::model::{Instance, Solution};
use crate::solver::Context;

/// Enough for seven colours, and so for nearly every board of the game.
const FEW_PLANES: usize = 3;
/// Enough for the most colours that a board may have.
const ALL_PLANES: usize = 5;

/// The best drag that the effort finds. There always is one, if only of no moves.
pub(crate) fn solve(instance: &Instance, context: Context) -> Solution {
    let problem = Problem::new(instance);
    if problem.counts.len() <= 1 << FEW_PLANES {
        ComboAttempt::<FEW_PLANES>::new(&problem, context.meter).solve(context.options)
    } else {
        ComboAttempt::<ALL_PLANES>::new(&problem, context.meter).solve(context.options)
    }
}
