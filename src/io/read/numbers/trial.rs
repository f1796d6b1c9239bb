//! Reads ahead in a layout, for nothing but to see how well it fits.

use super::cells::are_distinct;
use super::{Cells, NumberReader};
use crate::io::read::source::{Source, undecided};
use crate::model::{Error, ErrorKind, Hint, Place};

/// What reading the rest of an input has shown, when it met no error.
#[derive(Clone, Copy)]
pub struct Trial {
    /// The reader as it was before.
    reader: NumberReader,
    /// False if the input is a stream that goes on past what can be kept.
    pub is_whole: bool,
    pub instances: u64,
    pub agrees_with_lines: bool,
    pub has_met_ragged: bool,
    pub has_met_typed: bool,
}

impl Trial {
    /// The reader that was tried, to read in earnest.
    pub fn reader(&self) -> NumberReader {
        let mut reader = self.reader;
        reader.is_proven = self.is_whole;
        reader
    }
}

/// How the first two boards compare: a start and its target, or else two starts.
#[derive(Clone, Copy, Default)]
pub struct FirstBoards {
    pub have_same_tiles: bool,
    pub have_same_distinct_tiles: bool,
    /// Whether an empty line stands among the close rows of one.
    pub are_parted: bool,
    /// Whether they would have the same distinct tiles if their rows came in turn, as they do where
    /// the two stand side by side.
    pub fit_side_by_side: bool,
    /// Whether they are the same tiles, all different, on whole lines. Few wrong readings are so.
    pub are_convincing: bool,
}

impl NumberReader {
    /// Reads the rest of the input and puts it back. Line breaks are no error, unless the layout
    /// rests on them.
    pub fn try_out(&self, source: &mut Source) -> Result<Trial, Error> {
        let mut reader = *self;
        reader.is_proven = true;
        let is_whole = match reader.read_to_error(source) {
            None => true,
            Some(error) if error.kind() == ErrorKind::Ambiguous => false,
            Some(error) => return Err(error),
        };
        Ok(Trial {
            reader: *self,
            is_whole,
            instances: reader.done,
            agrees_with_lines: reader.agrees_with_lines,
            has_met_ragged: reader.has_met_ragged,
            has_met_typed: reader.has_met_typed,
        })
    }

    /// Reads ahead as far as the first error.
    pub fn read_to_error(&mut self, source: &mut Source) -> Option<Error> {
        let mut cells = Cells::default();
        source.look_ahead(|source| {
            loop {
                cells.clear();
                let index = self.done + 1;
                match self.read(source, &mut cells) {
                    Ok(Some(_)) => {}
                    Ok(None) => return None,
                    Err(error) => return Some(error.in_instance(index)),
                }
            }
        })
    }

    /// Reads ahead two boards. A board that is all of the input is compared with itself.
    pub fn first_boards(&self, source: &mut Source) -> FirstBoards {
        let mut reader = *self;
        reader.is_proven = true;
        let mut cells = Cells::default();
        let read = source.look_ahead(|source| {
            let first = reader.read(source, &mut cells).ok()??;
            if !self.layout.has_targets {
                reader.read(source, &mut cells).ok()?;
            }
            Some((first.size, source.ends_line().ok()?))
        });
        let Some((size, ends_line)) = read else { return FirstBoards::default() };
        let [left, right] = [0, 1].map(|first_row| {
            let mut tiles: Vec<_> =
                cells.colours.chunks(size.cols).skip(first_row).step_by(2).flatten().collect();
            tiles.sort_unstable();
            tiles
        });
        let fit_side_by_side = left == right && are_distinct(&left);
        let (one, other) = cells.colours.split_at_mut(size.area());
        one.sort_unstable();
        other.sort_unstable();
        let have_same_tiles = other.is_empty() || one == other;
        let is_on_whole_lines = ends_line && !reader.has_met_ragged;
        let have_same_distinct_tiles = have_same_tiles && are_distinct(one);
        FirstBoards {
            have_same_tiles,
            have_same_distinct_tiles,
            are_parted: reader.has_met_parted,
            fit_side_by_side,
            are_convincing: have_same_distinct_tiles && is_on_whole_lines,
        }
    }
}

/// The error for an input that several layouts fit.
pub fn ambiguous(trials: &[Trial], place: Place, hint: Hint) -> Error {
    if trials.iter().any(|trial| !trial.is_whole) {
        return undecided(place).with_hint(hint);
    }
    let names: Vec<String> = trials.iter().map(|trial| trial.reader.layout.describe()).collect();
    let cause = format!("the numbers fit several layouts ({})", names.join("; "));
    place.error(ErrorKind::Ambiguous, cause).with_hint(hint)
}
