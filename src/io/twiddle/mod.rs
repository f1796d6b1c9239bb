//! Twiddle and Fifteen, from Simon Tatham's Portable Puzzle Collection: game IDs, links and saves.

mod excerpt;
mod game;
mod history;
mod id;
mod link;
mod parameters;
mod save;
mod tiles;
mod write;

use self::excerpt::Excerpt;
pub(crate) use self::history::read_added_moves;
pub(crate) use self::save::{begins_save, continues_save};
pub(crate) use self::write::{SavedGame, check_save, write_save};
use crate::io::read::text::{is_punctuation, is_space};
use crate::io::{Entry, Origin, ReadOptions};
use crate::model::{Error, Place};

/// Whether a line is meant as a game ID, a link to a game or the start of a save, even a faulty one.
pub(crate) fn recognises(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches(is_gap);
    id::resembles(text) || link::resembles(text) || begins_save(line)
}

/// Reads the line of an ID or a link, or all the lines of a save, which begin at `place`.
pub(crate) fn read(
    text: &[u8],
    place: Place,
    options: &ReadOptions,
    entry: &mut Entry,
) -> Result<(), Error> {
    let decoded = String::from_utf8_lossy(text);
    let excerpt = Excerpt::new(&decoded, place).trim();
    entry.origin = Origin::Plain;
    if begins_save(text) {
        let saved = history::read_position(excerpt, options, &mut entry.instance)?;
        entry.origin = Origin::Save(Box::new(saved));
        Ok(())
    } else if link::resembles(excerpt.text) {
        link::read(excerpt, options, &mut entry.instance)
    } else {
        id::read(excerpt, None, options, &mut entry.instance)
    }
}

/// White space, and what spreadsheets put round a value.
fn is_gap(character: char) -> bool {
    is_space(character) || is_punctuation(character)
}
