//! The contest layouts, which are streams of numbers.
//!
//! First the layout is chosen: by `pairs` where each start has a target, else by `starts`. Then
//! `reader` reads word by word, and knows every rule. Most text breaks none, so `run` takes whole
//! runs of instances from a `block` whose numbers were found with vector code, and leaves to the
//! reader whatever is at all unusual.

mod block;
mod cells;
mod head;
mod layout;
mod pairs;
mod queries;
mod reader;
mod rows;
mod run;
mod starts;
mod stencil;
mod survey;
mod trial;

pub use self::block::Block;
pub use self::cells::{Cells, Found, is_typed_board, set_boards};
pub use self::head::is_surely_typed;
pub use self::queries::Queries;
pub use self::reader::NumberReader;
pub use self::run::Run;
use super::detect::skip_to_first_instance;
use super::source::Source;
use super::{InputFormat, ReadOptions};
use crate::model::{Error, Hint, Order, Puzzle, Rules};

/// Decides how the numbers at the front of `source` are laid out. Nothing is consumed.
pub fn choose_layout(source: &mut Source, options: &ReadOptions) -> Result<NumberReader, Error> {
    if let Some(size) = options.size {
        Rules::default().check(size).map_err(|error| error.at(source.place()))?;
    }
    if options.has_targets() {
        pairs::choose(source, options)
    } else {
        starts::choose(source, options)
    }
}

/// Adds a hint to `error`, if the input was to have targets, but reads well as start boards only.
pub fn with_cure(error: Error, source: &Source, options: &ReadOptions) -> Error {
    let cure = || {
        let mut source = source.again().filter(|_| options.has_targets())?;
        skip_to_first_instance(&mut source, options).ok()?;
        cure_for_lone_boards(&mut source, options)
    };
    match cure() {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

/// The setting that the input lacks, if all of it reads as start boards.
fn cure_for_lone_boards(source: &mut Source, options: &ReadOptions) -> Option<Hint> {
    let options = ReadOptions {
        format: InputFormat::Auto,
        target: Some(Order::Sorted),
        // It has the most ways to write a tile.
        ..options.for_puzzle(Some(Puzzle::Sliding))
    };
    let reader = starts::choose(source, &options).ok()?;
    let is_bare =
        matches!(reader.layout.sizing, layout::Sizing::Inferred(_)) && !reader.layout.is_counted;
    match reader.try_out(source).ok()?.instances {
        0 => None,
        // These are more likely a start and its target.
        2 if is_bare && !reader.layout.is_numbered => Some(Hint::NameSize),
        _ => Some(Hint::NameTarget),
    }
}
