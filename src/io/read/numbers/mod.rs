//! The contest layouts, which are streams of numbers.
//!
//! First the layout is chosen: by `pairs` where each start has a target, else by `starts`. Then
//! `reader` reads word by word, and knows every rule. Most text breaks none, so `skim` takes whole
//! runs of instances from a `block` whose numbers were found with vector code, and leaves to the
//! reader whatever is at all unusual.

mod block;
mod cells;
mod head;
mod kinds;
mod layout;
mod pairs;
mod queries;
mod reader;
mod rows;
mod run;
mod skim;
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
use super::ReadOptions;
use super::detect::skip_to_first_instance;
use super::source::Source;
use crate::model::Error;

/// Decides how the numbers at the front of `source` are laid out. Nothing is consumed.
pub fn choose_layout(source: &mut Source, options: &ReadOptions) -> Result<NumberReader, Error> {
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
        starts::try_without_targets(&mut source, options).map(|trial| starts::cure(&trial))
    };
    match cure() {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}
