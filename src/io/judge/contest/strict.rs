//! Reads text in which every byte is prescribed, and says what stands in place of the right one.

use std::io::Read;
use std::ops::RangeInclusive;

use crate::io::judge::cursor::StreamCursor;
use crate::io::read::text::quote;
use crate::model::{Error, ErrorKind};

/// More than any number needs, and than a message quotes.
const LONGEST_WORD: usize = 40;

/// Reads a whole number with no plus sign and no leading zero.
pub(super) fn integer(cursor: &mut StreamCursor<impl Read>, name: &str) -> Result<i64, Error> {
    let (number, len) = peek_integer(cursor, name)?;
    cursor.advance(len);
    Ok(number)
}

/// Reads such a number, which the statement keeps within `range`.
pub(super) fn bounded(
    cursor: &mut StreamCursor<impl Read>,
    name: &str,
    range: RangeInclusive<u32>,
) -> Result<u32, Error> {
    let (number, len) = peek_integer(cursor, name)?;
    let number = check_range(number, name, range).map_err(|error| error.at(cursor.place()))?;
    cursor.advance(len);
    Ok(number)
}

pub(super) fn check_range(
    number: i64,
    name: &str,
    range: RangeInclusive<u32>,
) -> Result<u32, Error> {
    u32::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Error::invalid(format!(
            "{name} is {number}, but the statement allows {} to {}",
            range.start(),
            range.end()
        ))
    })
}

/// Reads a number of moves, or -1 as `None`.
pub(super) fn count(cursor: &mut StreamCursor) -> Result<Option<u64>, Error> {
    const NAME: &str = "a number of moves or -1";
    let (number, len) = peek_integer(cursor, NAME)?;
    if number < -1 {
        return Err(unexpected(cursor, NAME));
    }
    cursor.advance(len);
    Ok(number.try_into().ok())
}

/// The number that comes next, and its length.
fn peek_integer(cursor: &mut StreamCursor<impl Read>, name: &str) -> Result<(i64, usize), Error> {
    let word = first_word(cursor.look(LONGEST_WORD)?);
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
        Some(number) if is_plain => Ok((number, word.len())),
        Some(_) => Err(unexpected(cursor, &format!("{name} with no plus sign or leading zero"))),
        None => Err(unexpected(cursor, name)),
    }
}

fn first_word(text: &[u8]) -> &[u8] {
    let len = text.iter().take(LONGEST_WORD).take_while(|byte| !byte.is_ascii_whitespace()).count();
    &text[..len]
}

/// Passes `text`, which messages call `name`.
pub(super) fn literal(
    cursor: &mut StreamCursor<impl Read>,
    text: &str,
    name: &str,
) -> Result<(), Error> {
    if cursor.skip(text)? { Ok(()) } else { Err(unexpected(cursor, name)) }
}

pub(super) fn space(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    literal(cursor, " ", "a space and a further number")
}

pub(super) fn line_end(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    literal(cursor, "\n", "the end of the line")
}

pub(super) fn end_of_file(cursor: &mut StreamCursor<impl Read>) -> Result<(), Error> {
    if cursor.peek()?.is_none() { Ok(()) } else { Err(unexpected(cursor, "the end of the file")) }
}

/// Passes the end of a contestant's line. As judges do, this forgives spaces before it, the
/// carriage return of Windows, and a last line that has none.
pub(super) fn answer_line_end(cursor: &mut StreamCursor) -> Result<(), Error> {
    while cursor.skip(" ")? {}
    if cursor.peek()?.is_none() || cursor.skip("\r\n")? {
        return Ok(());
    }
    line_end(cursor)
}

/// Passes white space, and says whether more follows.
pub(in crate::io::judge) fn has_more_than_blanks(cursor: &mut StreamCursor) -> Result<bool, Error> {
    while cursor.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        cursor.advance(1);
    }
    Ok(cursor.peek()?.is_some())
}

#[cold]
fn unexpected(cursor: &mut StreamCursor<impl Read>, expected: &str) -> Error {
    let window = match cursor.look(LONGEST_WORD) {
        Ok(window) => window,
        Err(error) => return error,
    };
    let kind = if window.is_empty() { ErrorKind::Truncated } else { ErrorKind::Malformed };
    let found = match window {
        [] => "the end of the file".to_owned(),
        [b'\n', ..] => "the end of the line".to_owned(),
        [b'\r', ..] => "a carriage return, as in a Windows line end".to_owned(),
        [b' ', ..] => "a space".to_owned(),
        [b'\t', ..] => "a tab".to_owned(),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            "a byte-order mark".to_owned()
        }
        _ => quote(window.split(|&byte| byte == b'\n').next().unwrap_or_default()),
    };
    cursor.error(kind, format!("expected {expected}, found {found}"))
}
