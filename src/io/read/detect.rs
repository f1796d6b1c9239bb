//! Tells the input formats apart, and a title from an instance.

use super::lines::LINE_OPENING;
use super::numbers::{self, NumberReader};
use super::scanner::Gaps;
use super::source::Source;
use super::text::{quote, words};
use super::{InputFormat, ReadOptions, Warning, WarningKind};
use crate::io::json::split::Splitter;
use crate::io::{letters, twiddle};
use crate::model::{Error, ErrorKind, Place, Rules};

/// So many numbers in a row are taken for part of a board, whatever words stand round them.
const NUMBERS_OF_A_BOARD: usize = 4;
/// The same for so many different digits, which a 3×3 board has besides its blank.
const DIGITS_OF_A_BOARD: usize = 8;

/// A format, with what its reader must remember from one instance to the next.
pub enum Form {
    Numbers(NumberReader),
    Json(Splitter),
    Twiddle,
    Letters,
}

impl Form {
    pub fn format(&self) -> InputFormat {
        match self {
            Self::Numbers(reader) if reader.layout.is_queries => InputFormat::Bnuoj,
            Self::Numbers(_) => InputFormat::Grid,
            Self::Json(_) => InputFormat::Jsonl,
            Self::Twiddle => InputFormat::Twiddle,
            Self::Letters => InputFormat::Letters,
        }
    }
}

/// Skips to the first instance, and decides how it and the rest are written.
pub fn detect(source: &mut Source, options: &ReadOptions) -> Result<Form, Error> {
    let first = skip_to_first_instance(source, options)?;
    let format = match options.format {
        InputFormat::Auto => guess_format(source, first, options)?,
        named => named,
    };
    Ok(match format {
        InputFormat::Jsonl => Form::Json(Splitter::default()),
        InputFormat::Twiddle => Form::Twiddle,
        InputFormat::Letters => Form::Letters,
        _ => Form::Numbers(numbers::choose_layout(source, options)?),
    })
}

/// Skips gaps and a title, and returns the character that follows. All that comes after this can
/// rely on the size in `options` being one that a board can have.
pub fn skip_to_first_instance(source: &mut Source, options: &ReadOptions) -> Result<char, Error> {
    if let Some(size) = options.size {
        Rules::default().check(size).map_err(|error| error.at(Place::START))?;
    }
    let Some(first) = source.skip(Gaps::Punctuated)? else {
        let cause = "the input is empty: it holds no instance";
        return Err(Place::START.error(ErrorKind::Truncated, cause));
    };
    if !first.is_alphabetic() || !is_title(source, options)? {
        return Ok(first);
    }
    let place = source.place();
    let title = quote(source.line_opening(LINE_OPENING)?);
    source.skip_line()?;
    let Some(first) = source.skip(Gaps::Punctuated)? else {
        return Err(place.malformed(format!(
            "{title} is not a number, fits no other format, and has no instance after it"
        )));
    };
    let cause = format!("skipped the title {title}");
    source.warnings.add(Warning::new(WarningKind::Title, &title, place, cause));
    Ok(first)
}

/// Whether the line, which starts with a letter, looks like no instance, not even a faulty one.
fn is_title(source: &mut Source, options: &ReadOptions) -> Result<bool, Error> {
    let Some(len) = source.line_length(LINE_OPENING)? else { return Ok(false) };
    let bytes = &source.window()[..len];
    let line = String::from_utf8_lossy(bytes);
    let is_link = words(&line).next().is_some_and(letters::is_link);
    if is_link || line.contains("{\"") || holds_board(&line) || twiddle::recognises(bytes) {
        return Ok(false);
    }
    Ok(!letters::come_next(source, options)?)
}

/// Whether a line holds a board of numbers, or a row of one.
fn holds_board(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default();
    let words: Vec<&str> = words(line).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_cell = |word: &str| is_number(word) || word.chars().count() == 1;
    // As in "x 1 2", with a sliding puzzle's blank, or in "l 2 3", with a slip.
    let is_row = words.iter().all(|word| is_cell(word)) && words.iter().any(|word| is_number(word));
    // The parts of a date are padded with zeros, and tiles seldom are.
    let is_tile = |word: &str| is_number(word) && (word.len() == 1 || !word.starts_with('0'));
    let mut runs = words.split(|word| !is_tile(word));
    // As in "b13 425 786" and "p1:123405786".
    let different_digits = ('0'..='9').filter(|&digit| line.contains(digit)).count();
    is_row
        || different_digits >= DIGITS_OF_A_BOARD
        || line.contains("[[")
        || runs.any(|run| run.len() >= NUMBERS_OF_A_BOARD)
        || words.iter().any(|word| numbers::is_surely_typed(word.as_bytes()))
}

/// The format of an input whose first instance begins with `first`. Any layout of numbers is
/// [`InputFormat::Auto`].
fn guess_format(
    source: &mut Source,
    first: char,
    options: &ReadOptions,
) -> Result<InputFormat, Error> {
    if matches!(first, '{' | '[') {
        return Ok(InputFormat::Jsonl);
    }
    let line = source.line_opening(LINE_OPENING)?;
    // No game has a side below 2, so these are serial numbers.
    let is_numbered = !options.has_targets() && matches!(line, [b'0' | b'1', b':', ..]);
    // As in 1234x5678, where x is a blank.
    let is_typed =
        line.split(|byte| b" \t,;\"".contains(byte)).next().is_some_and(numbers::is_typed_board);
    Ok(if !is_numbered && !is_typed && twiddle::recognises(line) {
        InputFormat::Twiddle
    } else if letters::come_next(source, options)? {
        InputFormat::Letters
    } else if !first.is_ascii_digit() && is_json_from_next_line(source)? {
        InputFormat::Jsonl
    } else {
        InputFormat::Auto
    })
}

/// A bad first line must not cost a file of JSON Lines its other answers.
fn is_json_from_next_line(source: &mut Source) -> Result<bool, Error> {
    let Some(len) = source.line_length(LINE_OPENING)? else { return Ok(false) };
    Ok(source.look_ahead(|source| {
        source.advance(len);
        matches!(source.skip(Gaps::Blank), Ok(Some('{')))
    }))
}
