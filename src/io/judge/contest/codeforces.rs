//! Codeforces 472E: the size, the rows of the start, and the rows of the target.

use std::io::Read;
use std::ops::RangeInclusive;

use super::strict;
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::replay::MoveFeed;
use crate::io::judge::statement::Statement;
use crate::model::{Boards, Colour, Error, ErrorKind, Size};

pub(in crate::io::judge) const SIDES: RangeInclusive<u32> = 1..=30;
pub(in crate::io::judge) const MOST_MOVES: u64 = 1_000_000;
const COLOURS: RangeInclusive<Colour> = 1..=900;

pub(super) fn check(boards: &Boards) -> Result<(), Error> {
    strict::check_range(boards.size.rows as i64, "the number of rows", SIDES)?;
    strict::check_range(boards.size.cols as i64, "the number of columns", SIDES)?;
    for &colour in boards.start.iter().chain(&boards.target) {
        strict::check_range(colour.into(), "a colour", COLOURS)?;
    }
    check_different(&boards.start, &boards.target)
}

fn check_different(start: &[Colour], target: &[Colour]) -> Result<(), Error> {
    if start == target {
        return Err(Error::invalid(
            "the target equals the start, but the statement has them differ",
        ));
    }
    Ok(())
}

pub(super) fn validate(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    let rows = strict::bounded(cursor, "the number of rows", SIDES)?;
    strict::space(cursor)?;
    let cols = strict::bounded(cursor, "the number of columns", SIDES)?;
    strict::line_end(cursor)?;
    let size = Size::new(rows as usize, cols as usize);
    let start = read_board(cursor, size)?;
    let target_place = cursor.place();
    let target = read_board(cursor, size)?;
    check_different(&start, &target).map_err(|error| error.at(target_place))
}

fn read_board(cursor: &mut StreamCursor<impl Read>, size: Size) -> Result<Vec<Colour>, Error> {
    let mut board = Vec::new();
    for cell in size.cells() {
        board.push(strict::bounded(cursor, "a colour", COLOURS)?);
        if usize::from(cell.col) < size.cols {
            strict::space(cursor)?;
        } else {
            strict::line_end(cursor)?;
        }
    }
    Ok(board)
}

/// Reads -1; or the number of moves, and then a line for each cell of the path.
pub(super) fn read_answer(
    cursor: &mut StreamCursor,
    replay: &mut MoveFeed,
) -> Result<Statement, Error> {
    let count = strict::count(cursor)?;
    strict::answer_line_end(cursor)?;
    let Some(moves) = count else { return Ok(Statement::Impossible) };
    if !(1..=MOST_MOVES).contains(&moves) {
        let cause = format!("it says {moves} moves, but the statement allows 1 to {MOST_MOVES}");
        return Err(Error::new(ErrorKind::WrongAnswer, cause));
    }
    for _ in 0..=moves {
        let row = strict::integer(cursor, "a row")?;
        strict::space(cursor)?;
        let col = strict::integer(cursor, "a column")?;
        strict::answer_line_end(cursor)?;
        replay.visit(row, col);
    }
    Ok(Statement::moves(Some(moves)))
}
