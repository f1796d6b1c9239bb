//! The drag that makes the most Puzzle & Dragons combos, in the fewest moves.

mod count;

pub use self::count::{Combo, combos};
