//! Answers for people: a line such as `2,6 D L UR`, `1,1cw 2,1ccw` or `impossible: REASON`.

use super::text::is_clockwise;
use super::words::parse_integer;
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::replay::MoveFeed;
use crate::io::judge::statement::Statement;
use crate::io::write::{IMPOSSIBLE_PREFIX, STEP_NAMES};
use crate::model::{Error, Step};

/// Whether a text begins as such a line does: with a cell and a letter. A cell alone could also
/// be a contest's answer with commas, and so is a path only where no move may be needed.
pub(super) fn resembles(text: &[u8], replay: &MoveFeed) -> bool {
    let after_cell =
        after_digits(text).and_then(|rest| after_digits(without_spaces(rest.strip_prefix(b",")?)));
    let Some(rest) = after_cell else { return text.starts_with(IMPOSSIBLE_PREFIX.as_bytes()) };
    match without_spaces(rest).first() {
        None | Some(b'\n' | b'\r' | b'#') => replay.may_be_solved(),
        Some(byte) => byte.is_ascii_alphabetic(),
    }
}

fn without_spaces(text: &[u8]) -> &[u8] {
    let spaces = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    &text[spaces..]
}

/// The text after its first digits, if it has any.
fn after_digits(text: &[u8]) -> Option<&[u8]> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &text[digits..])
}

/// Reads a line, and passes its end.
pub(super) fn read(cursor: &mut StreamCursor, replay: &mut MoveFeed) -> Result<Statement, Error> {
    let mut statement = Statement::moves(None);
    if cursor.skip(IMPOSSIBLE_PREFIX)? {
        statement = Statement::Impossible;
        cursor.skip_rest_of_line()?;
    } else if replay.is_drag() {
        read_drag(cursor, replay)?;
    } else {
        read_turns(cursor, replay)?;
    }
    cursor.skip_line_end()?;
    Ok(statement)
}

fn read_drag(cursor: &mut StreamCursor, replay: &mut MoveFeed) -> Result<(), Error> {
    let mut row = cursor.integer()?;
    let mut col = cursor.integer()?;
    replay.visit(row, col);
    while cursor.skip_gaps_in_line()? {
        let step = cursor.word("a direction such as U, R or DL", parse_step)?;
        let (down, right) = step.offset();
        row = row.saturating_add(down.into());
        col = col.saturating_add(right.into());
        replay.visit(row, col);
    }
    Ok(())
}

fn parse_step(word: &[u8]) -> Option<Step> {
    let index = STEP_NAMES.iter().position(|name| word.eq_ignore_ascii_case(name.as_bytes()));
    index.map(Step::from_index)
}

fn read_turns(cursor: &mut StreamCursor, replay: &mut MoveFeed) -> Result<(), Error> {
    while cursor.skip_gaps_in_line()? {
        let row = cursor.integer()?;
        let (col, clockwise) = cursor.word("a column and then cw or ccw", |word| {
            let sense = after_digits(word)?;
            Some((parse_integer(word.strip_suffix(sense)?)?, is_clockwise(sense)?))
        })?;
        replay.turn(row, col, clockwise);
    }
    Ok(())
}
