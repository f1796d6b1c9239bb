//! Answers as JSON objects. A path may be of any length, so its moves are played as they come.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use crate::io::json::{MAX_BYTES, cause_of};
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::replay::MoveFeed;
use crate::io::judge::statement::{Figures, Statement};
use crate::io::read::text::quote;
use crate::model::{Cell, Error, ErrorKind, Instance};

/// How many cells are handed to the replay at once.
const RUN: usize = 256;

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum AnswerField {
    Status,
    Moves,
    Path,
    Turns,
    End,
    Combos,
    ComboBound,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolvable,
    Error,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Sense {
    Cw,
    Ccw,
}

/// What an object has said so far.
#[derive(Default)]
struct AnswerRecord {
    status: Option<Status>,
    figures: Figures,
    has_list: bool,
}

/// Reads the object that comes next.
pub(super) fn read(
    cursor: &mut StreamCursor,
    instance: &Instance,
    replay: &mut MoveFeed,
) -> Result<Statement, Error> {
    let mut record = AnswerRecord::default();
    let mut has_more = opens(cursor, "{", "}")?;
    while has_more {
        let field = value(cursor)?;
        expect(cursor, ":")?;
        record.read_value(field, cursor, instance, replay)?;
        has_more = continues(cursor, "}")?;
    }
    match (record.status, record.figures.moves) {
        (Some(Status::Unsolvable), _) => Ok(Statement::Impossible),
        (Some(Status::Error), _) => Ok(Statement::Error),
        _ if record.has_list => Ok(Statement::Moves(record.figures)),
        (Some(Status::Solved), Some(turns)) if !replay.is_drag() => Ok(Statement::Count(turns)),
        (Some(Status::Solved), _) if replay.is_skipping() => Ok(Statement::moves(None)),
        (Some(Status::Solved), _) if replay.is_drag() => {
            Err(cursor.malformed("missing field `path`"))
        }
        (Some(Status::Solved), _) => Err(cursor.malformed("missing field `turns`")),
        (None, _) => Err(cursor.malformed("missing field `status`")),
    }
}

impl AnswerRecord {
    fn read_value(
        &mut self,
        field: AnswerField,
        cursor: &mut StreamCursor,
        instance: &Instance,
        replay: &mut MoveFeed,
    ) -> Result<(), Error> {
        let is_for_combos = instance.rules.is_for_combos();
        match field {
            AnswerField::Status => self.status = Some(value(cursor)?),
            AnswerField::Moves => self.figures.moves = value(cursor)?,
            AnswerField::End if instance.has_free_cells() => self.figures.end = value(cursor)?,
            AnswerField::Combos if is_for_combos => self.figures.combos = value(cursor)?,
            AnswerField::ComboBound if is_for_combos => self.figures.combo_bound = value(cursor)?,
            AnswerField::Path if replay.is_drag() => {
                self.begin_list(cursor, "path")?;
                read_path(cursor, replay)?;
            }
            AnswerField::Turns if !replay.is_drag() => {
                self.begin_list(cursor, "turns")?;
                read_turns(cursor, replay)?;
            }
            _ => _ = value::<IgnoredAny>(cursor)?,
        }
        Ok(())
    }

    fn begin_list(&mut self, cursor: &mut StreamCursor, name: &str) -> Result<(), Error> {
        if self.has_list {
            return Err(cursor.malformed(format!("duplicate field `{name}`")));
        }
        self.has_list = true;
        Ok(())
    }
}

fn read_path(cursor: &mut StreamCursor, replay: &mut MoveFeed) -> Result<(), Error> {
    let mut has_more = opens(cursor, "[", "]")?;
    while has_more {
        visit_plain_cells(cursor, replay);
        let (row, col) = value(cursor)?;
        replay.visit(row, col);
        has_more = continues(cursor, "]")?;
    }
    Ok(())
}

/// Plays the cells in the window that are written as programs write them, with a comma after each.
fn visit_plain_cells(cursor: &mut StreamCursor, replay: &mut MoveFeed) {
    let mut run = [Cell::new(0, 0); RUN];
    let mut len = RUN;
    while len == RUN {
        let mut text = cursor.window();
        len = 0;
        while len < RUN
            && let Some((cell, rest)) = plain_cell(text)
        {
            run[len] = cell;
            len += 1;
            text = rest;
        }
        cursor.advance(cursor.window().len() - text.len());
        replay.visit_all(&run[..len]);
    }
}

/// Reads `[row,col],` with white space anywhere, and returns the text after it.
#[inline]
fn plain_cell(text: &[u8]) -> Option<(Cell, &[u8])> {
    let (row, text) = plain_number(after(text, b'[')?)?;
    let (col, text) = plain_number(after(text, b',')?)?;
    Some((Cell::new(row, col), after(after(text, b']')?, b',')?))
}

/// Reads a number from 1 to 999, and returns the text after it.
#[inline]
fn plain_number(text: &[u8]) -> Option<(u16, &[u8])> {
    let digit = |byte: &u8| u16::from(byte - b'0');
    match without_spaces(text) {
        [a @ b'1'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', rest @ ..] => {
            Some((100 * digit(a) + 10 * digit(b) + digit(c), rest))
        }
        [a @ b'1'..=b'9', b @ b'0'..=b'9', rest @ ..] => Some((10 * digit(a) + digit(b), rest)),
        [a @ b'1'..=b'9', rest @ ..] => Some((digit(a), rest)),
        _ => None,
    }
}

/// The text after `mark`, if that comes next.
#[inline]
fn after(text: &[u8], mark: u8) -> Option<&[u8]> {
    text.strip_prefix(&[mark]).or_else(|| without_spaces(text).strip_prefix(&[mark]))
}

#[inline]
fn without_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = text {
        text = rest;
    }
    text
}

fn read_turns(cursor: &mut StreamCursor, replay: &mut MoveFeed) -> Result<(), Error> {
    let mut has_more = opens(cursor, "[", "]")?;
    while has_more {
        let (row, col, sense): (i64, i64, Sense) = value(cursor)?;
        replay.turn(row, col, sense == Sense::Cw);
        has_more = continues(cursor, "]")?;
    }
    Ok(())
}

/// Passes the start of an object or an array. If that is empty, passes its end too and says no.
fn opens(cursor: &mut StreamCursor, start: &str, end: &str) -> Result<bool, Error> {
    expect(cursor, start)?;
    skip_spaces(cursor)?;
    Ok(!cursor.skip(end)?)
}

/// Passes a comma and says yes, or passes `end` and says no.
fn continues(cursor: &mut StreamCursor, end: &str) -> Result<bool, Error> {
    skip_spaces(cursor)?;
    if cursor.skip(",")? {
        return Ok(true);
    }
    expect(cursor, end).map(|()| false)
}

fn expect(cursor: &mut StreamCursor, mark: &str) -> Result<(), Error> {
    skip_spaces(cursor)?;
    if cursor.skip(mark)? {
        return Ok(());
    }
    if cursor.window().is_empty() {
        return Err(cursor.truncated("the output ends within an answer"));
    }
    let found = cursor.quoted_line()?;
    Err(cursor.malformed(format!("not valid JSON: expected `{mark}`, found {found}")))
}

#[inline]
fn skip_spaces(cursor: &mut StreamCursor) -> Result<(), Error> {
    while let Some(b' ' | b'\t' | b'\n' | b'\r') = cursor.peek()? {
        cursor.advance(1);
    }
    Ok(())
}

/// Reads one value, with a window that grows until it holds all of it.
fn value<T: DeserializeOwned>(cursor: &mut StreamCursor) -> Result<T, Error> {
    skip_spaces(cursor)?;
    let mut wanted = 1;
    loop {
        let window = cursor.look(wanted)?;
        let is_all = window.len() < wanted;
        let mut values = serde_json::Deserializer::from_slice(window).into_iter();
        match values.next() {
            // A number that fills the window may go on after it.
            Some(Ok(value)) if is_all || values.byte_offset() < window.len() => {
                let len = values.byte_offset();
                cursor.advance(len);
                return Ok(value);
            }
            Some(Err(why)) if !why.is_eof() => {
                let cause = cause_of(&why).replace("expected i64", "expected a whole number");
                let whole_value = serde_json::Deserializer::from_slice(window).into_iter().next();
                let quoted = match whole_value {
                    Some(Ok::<&RawValue, _>(value)) => quote(value.get().as_bytes()),
                    _ => cursor.quoted_line()?,
                };
                let cause = format!("{cause}, in {quoted}");
                return Err(cursor.malformed(cause));
            }
            _ if is_all => return Err(cursor.truncated("the output ends within an answer")),
            _ if window.len() > MAX_BYTES => {
                let cause = "a field other than the moves is past the limit of 16 MiB";
                return Err(cursor.error(ErrorKind::PastLimit, cause));
            }
            _ => wanted = 2 * window.len(),
        }
    }
}
