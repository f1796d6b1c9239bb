//! BNUOJ 1071: a count, then pairs of boards, with a blank line before and after each pair.

use std::io::Read;
use std::ops::RangeInclusive;

use super::strict;
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::statement::Statement;
use crate::io::write::{COUNT_PREFIX, Output};
use crate::model::{Boards, Colour, Error, Instance};

pub(super) const MOST_PAIRS: usize = 50;
/// A board has each of these once.
const TILES: RangeInclusive<Colour> = 1..=9;

pub(super) fn check(boards: &Boards) -> Result<(), Error> {
    for board in [&boards.start, &boards.target] {
        for (index, &tile) in board.iter().enumerate() {
            strict::check_range(tile.into(), "a tile", TILES)?;
            check_unused(tile, &board[..index])?;
        }
    }
    Ok(())
}

fn check_unused(tile: Colour, earlier: &[Colour]) -> Result<(), Error> {
    if earlier.contains(&tile) {
        return Err(Error::invalid(format!(
            "the tile {tile} comes twice, but a board has each of 1 to 9 once"
        )));
    }
    Ok(())
}

pub(super) fn write_input(out: &mut Output, instances: &[Instance]) {
    out.number(instances.len() as u64);
    out.text("\n\n");
    for instance in instances {
        out.numbers(&instance.boards.start, " ");
        out.text("\n");
        out.numbers(&instance.boards.target, " ");
        out.text("\n\n");
    }
}

/// Returns the number of pairs.
pub(super) fn validate(cursor: &mut StreamCursor<impl Read>) -> Result<u64, Error> {
    let pairs = strict::bounded(cursor, "the number of pairs", 1..=MOST_PAIRS as u32)?.into();
    strict::line_end(cursor)?;
    blank_line(cursor)?;
    for index in 1..=pairs {
        validate_pair(cursor).map_err(|error| error.in_instance(index))?;
    }
    Ok(pairs)
}

fn validate_pair(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    validate_board(cursor)?;
    validate_board(cursor)?;
    blank_line(cursor)
}

fn validate_board(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    let mut board = Vec::new();
    for _ in TILES {
        if !board.is_empty() {
            strict::space(cursor)?;
        }
        let place = cursor.place();
        let tile = strict::bounded(cursor, "a tile", TILES)?;
        check_unused(tile, &board).map_err(|error| error.at(place))?;
        board.push(tile);
    }
    strict::line_end(cursor)
}

fn blank_line(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    strict::literal(cursor, "\n", "a blank line")
}

/// Reads a line with the fewest turns.
pub(super) fn read_answer(cursor: &mut StreamCursor) -> Result<Statement, Error> {
    strict::literal(cursor, COUNT_PREFIX, &format!("\"{COUNT_PREFIX}N\""))?;
    let count = strict::count(cursor)?;
    strict::answer_line_end(cursor)?;
    Ok(count.map_or(Statement::Impossible, Statement::Count))
}
