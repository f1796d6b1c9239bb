//! A solver for two grid puzzles: dragging one bead until a board matches its target, and turning
//! blocks in the fewest moves.
//!
//! ```
//! use gridturn::{Instance, Solver};
//!
//! let instance = Instance::beads(&[[1, 3], [2, 3]], &[[1, 3], [3, 2]])?;
//! let answer = Solver::default().solve(&instance)?;
//! let solution = answer.solution().expect("this board can be solved");
//! println!("{} moves: {:?}", solution.moves(), solution.path().collect::<Vec<_>>());
//! # gridturn::verify(&instance, &answer)?;
//! # Ok::<(), gridturn::Error>(())
//! ```
//!
//! [`Options`] trade time for shorter answers, an [`Instance`] carries its own rules, and
//! [`verify`] replays an answer:
//!
//! ```
//! use gridturn::{Direction, Effort, Instance, Options, Solver};
//!
//! let instance = Instance::rotation(&[[1, 2], [3, 4]], &[[2, 4], [1, 3]])?
//!     .with_direction(Direction::Clockwise);
//! let mut options = Options::default();
//! options.effort = Effort::Optimal;
//! let answer = Solver::new(options).solve(&instance)?;
//! gridturn::verify(&instance, &answer)?;
//! let solution = answer.solution().unwrap();
//! assert!(solution.is_optimal() && solution.turns().len() == 3);
//! # Ok::<(), gridturn::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Pose a sliding puzzle, a pattern, combos or larger blocks | [`Instance::new`], [`Rules`] |
//! | Watch, limit or cancel the work | [`Budget`] |
//! | Judge someone's moves | [`Solution::from_path`], [`Solution::from_turns`], [`Referee`] |
//! | Play with hints | [`Game`] |
//! | Make instances and levels | [`Recipe`], [`Generator`] |
//! | Read and write files | The module `io`, under the feature of that name |
//! | Solve directories in parallel | The module `batch`, likewise |

#![warn(missing_docs)]
// Each layer has parts that only the later ones call, so dead code shows only with all of them.
#![cfg_attr(not(feature = "batch"), allow(dead_code, unused_imports))]

#[cfg(feature = "batch")]
pub mod batch;
mod beads;
mod game;
mod generate;
#[cfg(feature = "io")]
pub mod io;
mod model;
mod rotation;
mod search;
mod simd;
mod solver;
mod store;
mod tables;
mod verify;

pub use beads::combos::{Combo, combos};
pub use game::{Advice, Game};
pub use generate::{Generator, Recipe};
pub use model::{
    Answer, Board, Budget, Cell, Choice, Colour, Direction, Effort, Error, ErrorDetails, ErrorKind,
    Goal, Hint, IdleRules, Instance, Move, Neighbours, Options, Order, Place, Progress, Puzzle,
    Quarters, Reason, Rule, Rules, Search, Size, Solution, StatedOptions, StatedRules, Statistics,
    Target, Turn, printable,
};
pub use solver::Solver;
pub use solver::counts::Targets;
pub use store::atomic::AtomicFile;
pub use tables::Tables;
pub use verify::{Referee, verify};

/// What the benchmarks need. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::rotation::{rank, table};
    pub use crate::search::route::*;
}

/// Runs the Rust examples of the README and the manual with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
