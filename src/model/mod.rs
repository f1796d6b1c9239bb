//! The words that everything else uses: boards, rules, instances, answers, errors and the budget.

mod answer;
mod board;
mod budget;
mod choice;
mod error;
mod grid;
mod idle;
mod instance;
mod memory;
mod meter;
mod options;
mod palette;
mod path;
mod reason;
mod rules;
mod stated;

pub use answer::*;
pub use board::*;
pub use budget::*;
pub use choice::*;
pub use error::*;
pub use grid::*;
pub use idle::*;
pub use instance::*;
pub use memory::*;
pub use meter::*;
pub use options::*;
pub use palette::*;
pub use path::*;
pub use reason::*;
pub use rules::*;
pub use stated::*;
