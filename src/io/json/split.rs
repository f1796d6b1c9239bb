//! Cuts JSON input into one piece of text per instance, without parsing it.

use super::{MAX_BYTES, Nesting};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::model::{Error, ErrorKind, Place};

/// Lines up to this long are tried as a whole first.
const USUAL_LINE: usize = 1 << 20;

#[derive(Default)]
pub struct Splitter {
    in_array: bool,
    /// The last record was refused before its line ended.
    is_mid_line: bool,
    /// Where the last record ended. If another follows there, the line is no shortcut.
    last_line: u64,
}

/// Where a record began, or why it was refused. After a refusal the next line can still be read.
pub type RecordStart = Result<Place, Error>;

/// How far a record reaches.
struct Extent {
    len: usize,
    /// Set if it was cut off there, at a limit.
    refusal: Option<Error>,
}

impl Splitter {
    /// Moves the next record from `source` to the end of `text`. An `Err` ends the input.
    pub fn take(
        &mut self,
        source: &mut Source,
        text: &mut Vec<u8>,
    ) -> Result<Option<RecordStart>, Error> {
        if std::mem::take(&mut self.is_mid_line) {
            source.skip_line()?;
        }
        let Some(first) = self.skip_to_record(source)? else { return Ok(None) };
        let place = source.place();
        if place.line > self.last_line
            && let Some(len) = source.line_length(USUAL_LINE)?
            && let Some(object) = flat_object(&source.window()[..len])
        {
            text.extend_from_slice(object);
            source.advance(len);
            return Ok(Some(Ok(place)));
        }
        let Extent { len, refusal } = self.measure(source, first == '{')?;
        if refusal.is_none() {
            text.extend_from_slice(&source.window()[..len]);
        }
        source.advance_text(len);
        self.last_line = source.place().line;
        let Some(error) = refusal else { return Ok(Some(Ok(place))) };
        // Only a line's end shows where the next record starts.
        if self.in_array || self.last_line > place.line {
            return Err(error.at(place));
        }
        self.is_mid_line = true;
        Ok(Some(Err(error.at(place))))
    }

    /// Whether the last record was refused in mid-line, so that reading on may take a while.
    pub fn is_mid_line(&self) -> bool {
        self.is_mid_line
    }

    fn skip_to_record(&mut self, source: &mut Source) -> Result<Option<char>, Error> {
        loop {
            match source.skip(Gaps::Blank)? {
                None if self.in_array => {
                    let cause = "truncated JSON: the array is not closed";
                    return Err(source.place().error(ErrorKind::Truncated, cause));
                }
                Some(',') => {}
                Some(']') if self.in_array => self.in_array = false,
                Some('[') if !self.in_array && opens_list_of_objects(source)? => {
                    self.in_array = true
                }
                next => return Ok(next),
            }
            source.advance(1);
        }
    }

    /// The extent of the record at the front of the window.
    fn measure(&self, source: &mut Source, is_object: bool) -> Result<Extent, Error> {
        let mut nesting = Nesting::default();
        let mut first_line = None;
        let mut refusal = None;
        let mut len = 0;
        while let Some(byte) = source.peek(len)? {
            let ends_line = matches!(byte, b'\n' | b'\r');
            let ends_element =
                nesting.depth == 0 && !nesting.in_string && len > 0 && matches!(byte, b',' | b']');
            let ends_other_value = if self.in_array { ends_element } else { ends_line };
            if !is_object && ends_other_value {
                return Ok(Extent { len, refusal });
            }
            if ends_line {
                first_line.get_or_insert(len);
                if begins_record(source, len + 1)? {
                    break;
                }
            }
            refusal = nesting.take(byte).err().or_else(|| (len == MAX_BYTES).then(too_long));
            if refusal.is_some() {
                break;
            }
            len += 1;
            if is_object && nesting.depth == 0 {
                return Ok(Extent { len, refusal });
            }
        }
        // Never closed. A line of JSON Lines was cut short, and the next line is not its business.
        Ok(match first_line.filter(|&line| !is_pretty(source, line)) {
            Some(len) => Extent { len, refusal: None },
            None => Extent { len, refusal },
        })
    }
}

/// The object that a line is, perhaps before a comma, if it has no other braces.
#[inline]
fn flat_object(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_end();
    let object = line.strip_suffix(b",").unwrap_or(line);
    let [b'{', inside @ .., b'}'] = object else { return None };
    memchr::memchr2(b'{', b'}', inside).is_none().then_some(object)
}

/// Whether the line at `index` in the window opens as a line of JSON Lines does.
fn begins_record(source: &mut Source, index: usize) -> Result<bool, Error> {
    Ok(source.peek(index)? == Some(b'{') && !matches!(source.peek(index + 1)?, Some(b'\n' | b'\r')))
}

fn too_long() -> Error {
    let cause = format!("the JSON instance is past the limit of {} MiB", MAX_BYTES >> 20);
    Error::new(ErrorKind::PastLimit, cause)
}

/// Whether the record's first line is a lone brace with a field on the line after it.
fn is_pretty(source: &Source, first_line: usize) -> bool {
    let (line, rest) = source.window().split_at(first_line);
    line.trim_ascii() == b"{" && rest.trim_ascii_start().starts_with(b"\"")
}

fn opens_list_of_objects(source: &mut Source) -> Result<bool, Error> {
    let next = source.look_ahead(|source| {
        source.advance(1);
        source.skip(Gaps::Blank)
    })?;
    Ok(matches!(next, Some('{' | ']')))
}
