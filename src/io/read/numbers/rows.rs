//! How the rows of one instance lie on the lines of its text.

use crate::model::{Error, Place, Size};

/// Follows the line breaks among one instance's cells.
pub struct Rows {
    size: Size,
    /// The cells since the last line break.
    in_line: usize,
    in_earlier_lines: usize,
    /// The end of the first line that held no whole number of rows, and how many cells it held.
    ragged: Option<(Place, usize)>,
    /// The last line that held cells.
    last_line: Option<u64>,
    /// Whether the first two such lines had others between them.
    is_double_spaced: Option<bool>,
    /// The end of the first line that was spaced otherwise.
    uneven: Option<Place>,
}

impl Rows {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            in_line: 0,
            in_earlier_lines: 0,
            ragged: None,
            last_line: None,
            is_double_spaced: None,
            uneven: None,
        }
    }

    #[inline]
    pub fn add_cells(&mut self, cells: usize) {
        self.in_line += cells;
    }

    /// Notes that a line ends at `place`.
    #[inline]
    pub fn end_line(&mut self, place: Place) {
        let cells = std::mem::take(&mut self.in_line);
        if cells == 0 {
            return;
        }
        if cells != self.size.cols && !cells.is_multiple_of(self.size.cols) {
            self.ragged.get_or_insert((place, cells));
        }
        // Any spacing may part a start from its target.
        let begins_target = self.in_earlier_lines == self.size.area();
        self.in_earlier_lines += cells;
        if let Some(last_line) = self.last_line.replace(place.line).filter(|_| !begins_target) {
            let is_apart = place.line > last_line + 1;
            if *self.is_double_spaced.get_or_insert(is_apart) != is_apart {
                self.uneven.get_or_insert(place);
            }
        }
    }

    pub fn is_ragged(&self) -> bool {
        self.ragged.is_some()
    }

    pub fn is_parted(&self) -> bool {
        self.uneven.is_some()
    }

    /// The error for the first ragged line, if there is one.
    pub fn ragged_error(&self) -> Option<Error> {
        let (place, cells) = self.ragged?;
        let size = self.size;
        let cols = size.cols;
        let is_short = cells < cols || 2 * (cells % cols) > cols;
        let what = if is_short { "a number is missing" } else { "wrong count of numbers" };
        let numbers = if cells == 1 { "number" } else { "numbers" };
        Some(place.malformed(format!(
            "{what}: this line has {cells} {numbers}, but a row of a {size} board has {cols}"
        )))
    }

    /// The error for a blank line that parts the rows, as it would part two boards.
    pub fn uneven_error(&self) -> Option<Error> {
        let line_start = Place { column: 1, ..self.uneven? };
        let size = self.size;
        Some(line_start.malformed(format!("an empty line parts the rows of a {size} board")))
    }
}
