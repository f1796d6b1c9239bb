//! Parses one JSON instance.

use serde::de::IgnoredAny;

use super::board::{self, BoardCells, Flaw};
use super::cursor::Cursor;
use super::field::{Field, Speller, Values};
use super::stated::Record;
use super::stencil::Stencil;
use super::{Nesting, cause_of, with_outside};
use crate::io::read::Warnings;
use crate::io::read::text::{is_space, quote};
use crate::io::{Entry, ReadOptions, Warning, WarningKind};
use crate::model::{Boards, Choice, Error, ErrorKind, Place, Size};

/// A new stencil is cut once in so many walks, so that records which never fit cost little more.
const WALKS_PER_STENCIL: usize = 64;

#[derive(Default)]
pub struct Parser {
    speller: Speller,
    stencil: Option<Stencil>,
    walks: usize,
}

/// What a walk through an object has found, as far as it got.
#[derive(Default)]
pub struct Findings<'a> {
    pub values: Values<'a>,
    pub start_size: Option<Size>,
    /// Set if the target is a board.
    pub target_size: Option<Size>,
    /// The first thing that is valid JSON, but no part of an instance.
    flaw: Option<Flaw<'a>>,
    /// The unknown keys that are nearly a field's.
    misspelt: Vec<(&'a str, Field)>,
}

impl Parser {
    /// Reads `text` into `entry`, which has its place and is otherwise empty. The id is set even
    /// for a bad instance, wherever it can be read.
    pub fn read(
        &mut self,
        text: &[u8],
        options: &ReadOptions,
        entry: &mut Entry,
        warnings: &mut Warnings,
    ) -> Result<(), Error> {
        let place = entry.place;
        if !text.starts_with(b"{") {
            check_depth(text, place, Nesting::default())?;
            let target = if options.has_targets() { ", \"target\": ROWS" } else { "" };
            let cause = format!(
                "{} is not a JSON object, such as {{\"start\": ROWS{target}}}",
                quote(text)
            );
            return Err(place.malformed(cause));
        }
        let json = str::from_utf8(text).map_err(|why| {
            place.after(&text[..why.valid_up_to()]).malformed("not valid JSON: this is not UTF-8")
        })?;
        let mut found = Findings::default();
        let is_valid = self.examine(json, &mut entry.instance.boards, &mut found).is_some();
        if !is_valid && json.contains(is_foreign_space) {
            let plain = with_plain_spaces(json);
            if plain != json {
                entry.begin(entry.index, place);
                return self.read(plain.as_bytes(), options, entry, warnings);
            }
        }
        if let Some(id) = found.values.get(Field::Id) {
            write_compactly(id, &mut entry.id);
        }
        if !is_valid {
            check_depth(text, place, Nesting::default())?;
            return Err(syntax_error(json, place));
        }
        warn_of_misspellings(&found, json, place, warnings);
        if let Some(flaw) = found.flaw {
            return Err(flaw.error.at(place.of_part(json, flaw.at)));
        }
        let mut record = Record { json, place, values: &found.values, warnings };
        record.complete(found.start_size, found.target_size, options, entry)
    }

    /// As [`Self::walk`], but by the stencil of an earlier record where that fits.
    #[inline]
    fn examine<'a>(
        &mut self,
        json: &'a str,
        boards: &mut Boards,
        found: &mut Findings<'a>,
    ) -> Option<()> {
        if let Some(stencil) = self.stencil.as_ref().filter(|stencil| stencil.fits(json)) {
            stencil.read(json, boards, found);
            return Some(());
        }
        self.walk(json, boards, found)?;
        self.walks += 1;
        let is_faultless = found.flaw.is_none() && found.misspelt.is_empty();
        if is_faultless && self.walks.is_multiple_of(WALKS_PER_STENCIL) {
            self.stencil = Stencil::cut(json, found, boards);
        }
        Some(())
    }

    /// Goes through the object's fields, and reads its boards on the way. `None` says that it is
    /// no valid JSON, or nested too deep.
    fn walk<'a>(
        &mut self,
        json: &'a str,
        boards: &mut Boards,
        found: &mut Findings<'a>,
    ) -> Option<()> {
        let mut cursor = Cursor::new(json);
        cursor.expect(b'{')?;
        let mut has_more = !cursor.take(b'}');
        while has_more {
            let (quoted_key, key) = cursor.key()?;
            let field = Field::with_key(&key);
            let value = match field {
                Some(field @ (Field::Start | Field::Target)) => {
                    read_board(&mut cursor, field, boards, found)?
                }
                _ => shallow_value(&mut cursor)?,
            };
            match field {
                Some(field) if found.values.set(field, value) => {}
                Some(field) => {
                    let cause = format!("duplicate field `{}`", field.name());
                    let error = Error::new(ErrorKind::Malformed, cause);
                    found.flaw.get_or_insert(Flaw { at: quoted_key, error });
                }
                None => found
                    .misspelt
                    .extend(self.speller.meant_by(&key).map(|meant| (quoted_key, meant))),
            }
            has_more = cursor.has_more(b'}')?;
        }
        cursor.peek().is_none().then_some(())
    }
}

/// Takes the value of the start or the target, and returns its text.
#[inline]
fn read_board<'a>(
    cursor: &mut Cursor<'a>,
    field: Field,
    boards: &mut Boards,
    found: &mut Findings<'a>,
) -> Option<&'a str> {
    let text = cursor.rest();
    let (cells, size) = match field {
        Field::Start => {
            (BoardCells { colours: &mut boards.start, free: None }, &mut found.start_size)
        }
        // The name of an order, or `null`.
        _ if text.starts_with(['"', 'n']) => return cursor.value(),
        _ => (
            BoardCells { colours: &mut boards.target, free: Some(&mut boards.free) },
            &mut found.target_size,
        ),
    };
    match board::read(cursor, cells) {
        Ok(read) => {
            *size = Some(read);
            Some(&text[..text.len() - cursor.rest().len()])
        }
        Err(flaw) => {
            // The walk goes on, as the id may still be to come.
            found.flaw.get_or_insert(flaw);
            shallow_value(cursor)
        }
    }
}

/// Takes the value of a field, unless it is nested too deep.
#[inline]
fn shallow_value<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let value = cursor.value()?;
    if value.starts_with(['[', '{']) {
        let in_record = Nesting { depth: 1, ..Nesting::default() };
        check_depth(value.as_bytes(), Place::START, in_record).ok()?;
    }
    Some(value)
}

fn check_depth(text: &[u8], place: Place, mut nesting: Nesting) -> Result<(), Error> {
    for (offset, &byte) in text.iter().enumerate() {
        nesting.take(byte).map_err(|error| error.at(place.after(&text[..offset])))?;
    }
    Ok(())
}

/// Why `json` is no valid JSON.
fn syntax_error(json: &str, place: Place) -> Error {
    let Err(why) = serde_json::from_str::<IgnoredAny>(json) else {
        return place.malformed("not valid JSON: a key is no proper text");
    };
    let earlier_lines = json.split_inclusive('\n').take(why.line().saturating_sub(1));
    let offset = earlier_lines.map(str::len).sum::<usize>() + why.column().saturating_sub(1);
    let kind = if why.is_eof() { ErrorKind::Truncated } else { ErrorKind::Malformed };
    place.after(&json.as_bytes()[..offset.min(json.len())]).error(kind, cause_of(&why))
}

fn warn_of_misspellings(found: &Findings, json: &str, place: Place, warnings: &mut Warnings) {
    for &(quoted_key, meant) in &found.misspelt {
        let key = quoted_key.trim_matches('"');
        // Beside the field itself, a similar key is the user's own.
        if found.values.get(meant).is_none() && warnings.is_new(WarningKind::UnknownField, key) {
            let cause = format!(
                "the field {} is unknown, and has no effect: is it \"{}\"?",
                quote(key.as_bytes()),
                meant.name()
            );
            let place = place.of_part(json, quoted_key);
            warnings.add(Warning::new(WarningKind::UnknownField, key, place, cause));
        }
    }
}

/// Whether a character is a space that JSON does not know.
fn is_foreign_space(character: char) -> bool {
    is_space(character) && !matches!(character, ' ' | '\t' | '\r' | '\n')
}

fn with_plain_spaces(json: &str) -> String {
    let plain = |(character, is_outside)| {
        if is_outside && is_foreign_space(character) { ' ' } else { character }
    };
    with_outside(json).map(plain).collect()
}

/// Appends a value without the white space between its tokens.
fn write_compactly(value: &str, text: &mut String) {
    if !value.starts_with(['[', '{']) {
        return text.push_str(value);
    }
    for (character, is_outside) in with_outside(value) {
        if !is_outside || !character.is_whitespace() {
            text.push(character);
        }
    }
}
