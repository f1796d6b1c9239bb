//! Reads a board: an array of rows.

use bitvec::vec::BitVec;

use super::cursor::Cursor;
use crate::io::read::text::quote;
use crate::model::{Colour, Error, ErrorKind, MAX_SIDE, Size};

/// Why a value is no board.
pub struct Flaw<'a> {
    /// The text from the flaw on.
    pub at: &'a str,
    pub error: Error,
}

/// Where the cells of a board go.
pub struct BoardCells<'a> {
    pub colours: &'a mut Vec<Colour>,
    /// Set for a target, in which `null` is a free cell.
    pub free: Option<&'a mut BitVec>,
}

/// Reads a board into `cells`. It is refused as soon as it is ragged or too large.
#[inline]
pub fn read<'a>(shared: &mut Cursor<'a>, mut cells: BoardCells) -> Result<Size, Flaw<'a>> {
    // A copy can stay in registers.
    let mut cursor = *shared;
    // A cell takes two bytes with its comma, but for a last one that is cut short.
    let most_cells = (cursor.rest().len() / 2 + 1).min(MAX_SIDE * MAX_SIDE);
    cells.colours.resize(most_cells, 0);
    if !cursor.take(b'[') {
        return Err(unexpected(cursor, "a board: an array of rows"));
    }
    let mut size = Size::default();
    let mut has_more = !cursor.take(b']');
    while has_more {
        let mut row_start = cursor;
        if size.rows == MAX_SIDE {
            return Err(past_the_limit(row_start));
        }
        let cols = read_row(&mut cursor, &mut cells, size.area())?;
        if size.rows > 0 && cols != size.cols {
            return Err(Flaw { at: row_start.rest(), error: ragged(size, cols) });
        }
        size = Size::new(size.rows + 1, cols);
        has_more = cursor.has_more(b']').ok_or_else(|| unexpected(cursor, "a comma"))?;
    }
    cells.colours.truncate(size.area());
    if let Some(free) = cells.free.filter(|free| !free.is_empty()) {
        free.resize(size.area(), false);
    }
    *shared = cursor;
    Ok(size)
}

/// Reads a row into the cells from `first` on, and returns its length.
#[inline(always)]
fn read_row<'a>(
    cursor: &mut Cursor<'a>,
    cells: &mut BoardCells,
    first: usize,
) -> Result<usize, Flaw<'a>> {
    if !cursor.take(b'[') {
        return Err(unexpected(*cursor, "a row: an array of numbers"));
    }
    let limit = cells.colours.len().min(first + MAX_SIDE);
    let mut next = first;
    loop {
        let (count, is_closed) = cursor.plain_numbers(&mut cells.colours[next..limit]);
        next += count;
        if is_closed || (next == first && cursor.take(b']')) {
            return Ok(next - first);
        }
        if next == limit {
            return Err(past_the_limit(*cursor));
        }
        *cursor = read_other_cell(*cursor, cells, next)?;
        next += 1;
        if !cursor.has_more(b']').ok_or_else(|| unexpected(*cursor, "a comma"))? {
            return Ok(next - first);
        }
    }
}

/// Reads any value into the cell at `index`, and returns the cursor after it.
#[inline(never)]
fn read_other_cell<'a>(
    before: Cursor<'a>,
    cells: &mut BoardCells,
    index: usize,
) -> Result<Cursor<'a>, Flaw<'a>> {
    let mut cursor = before;
    let value = cursor.value().ok_or_else(|| unexpected(before, "a value"))?;
    if let ("null", Some(free)) = (value, &mut cells.free) {
        free.resize(index, false);
        free.push(true);
    } else {
        cells.colours[index] =
            value.parse().map_err(|_| Flaw { at: value, error: no_colour(value) })?;
    }
    Ok(cursor)
}

fn no_colour(value: &str) -> Error {
    let is_whole = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let number = shown(value);
    let most = Colour::MAX;
    if is_whole(value) {
        return Error::new(ErrorKind::PastLimit, format!("{number} is past the limit of {most}"));
    }
    let cause = if value.strip_prefix('-').is_some_and(is_whole) {
        format!("{number} is negative; numbers run from 0 to {most}")
    } else if value == "null" {
        "null is a free cell, which only a target may have".to_owned()
    } else {
        format!("expected a whole number from 0 to {most}, found {number}")
    };
    Error::new(ErrorKind::Malformed, cause)
}

/// The start of a value, for a message.
pub fn shown(value: &str) -> String {
    let quoted = quote(value.as_bytes());
    quoted[1..quoted.len() - 1].to_owned()
}

#[cold]
fn unexpected<'a>(mut cursor: Cursor<'a>, expected: &str) -> Flaw<'a> {
    let at = cursor.rest();
    let cause = format!("expected {expected}, found {}", shown(cursor.value().unwrap_or(at)));
    Flaw { at, error: Error::new(ErrorKind::Malformed, cause) }
}

/// The error for a row of `cols` cells that follows the rows `above`.
#[cold]
fn ragged(above: Size, cols: usize) -> Error {
    let what = if cols < above.cols { "a number is missing" } else { "wrong count of numbers" };
    let row = above.rows + 1;
    let cause = format!("{what}: row {row} has {cols}, but row 1 has {}", above.cols);
    Error::new(ErrorKind::Malformed, cause)
}

#[cold]
fn past_the_limit(mut cursor: Cursor<'_>) -> Flaw<'_> {
    let cause = format!("the size is past the limit: no board has a side above {MAX_SIDE}");
    Flaw { at: cursor.rest(), error: Error::new(ErrorKind::PastLimit, cause) }
}
