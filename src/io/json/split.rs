//! Cuts JSON input into one piece of text per instance, without parsing it.

use super::{MAX_BYTES, Nesting};
use crate::io::read::fault::{Fault, Place};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;

/// Lines up to this long are tried as a whole first.
const USUAL_LINE: usize = 1 << 16;

#[derive(Default)]
pub struct Splitter {
    in_array: bool,
    /// The last record was refused before its line ended.
    mid_line: bool,
    /// Where the last record ended. If another follows there, the line is no shortcut.
    last_line: u64,
}

/// One record, or why it was refused. After a refusal the next line can still be read.
pub type Record = Result<Place, Fault>;

impl Splitter {
    /// Copies the next record to `text`. An `Err` ends the input.
    pub fn read(
        &mut self,
        source: &mut Source,
        text: &mut Vec<u8>,
    ) -> Result<Option<Record>, Fault> {
        if std::mem::take(&mut self.mid_line) {
            source.skip_line()?;
        }
        let Some(first) = self.skip_to_record(source)? else { return Ok(None) };
        let place = source.place();
        text.clear();
        if place.line > self.last_line
            && let Some(len) = source.line_length(USUAL_LINE)?
            && let [b'{', inside @ .., b'}'] = source.window()[..len].trim_ascii_end()
            && memchr::memchr2(b'{', b'}', inside).is_none()
        {
            text.extend_from_slice(&source.window()[..len]);
            source.advance(len);
            return Ok(Some(Ok(place)));
        }
        let (len, refusal) = self.measure(source, first)?;
        if refusal.is_none() {
            text.extend_from_slice(&source.window()[..len]);
        }
        source.advance_text(len);
        self.last_line = source.line();
        match refusal {
            None => Ok(Some(Ok(place))),
            // Only a line's end shows where the next record starts.
            Some(cause) if self.in_array || source.line() > place.line => Err(place.fault(cause)),
            Some(cause) => {
                self.mid_line = true;
                Ok(Some(Err(place.fault(cause))))
            }
        }
    }

    /// Whether the last record was refused in mid-line, so that reading on may take a while.
    pub fn is_mid_line(&self) -> bool {
        self.mid_line
    }

    fn skip_to_record(&mut self, source: &mut Source) -> Result<Option<char>, Fault> {
        loop {
            match source.skip(Gaps::Blank)? {
                None if self.in_array => {
                    return Err(source.place().fault("truncated JSON: the array is not closed"));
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

    /// The length of the record at the front of the window, or how far it went before a limit.
    fn measure(&self, source: &mut Source, first: char) -> Result<(usize, Option<String>), Fault> {
        let mut nesting = Nesting::default();
        let (mut len, mut first_line) = (0, None);
        while let Some(byte) = source.peek(len)? {
            let ends_line = matches!(byte, b'\n' | b'\r');
            let is_loose = nesting.depth == 0 && !nesting.in_string;
            if first != '{'
                && (if self.in_array {
                    is_loose && len > 0 && matches!(byte, b',' | b']')
                } else {
                    ends_line
                })
            {
                return Ok((len, None));
            } else if ends_line {
                first_line.get_or_insert(len);
                if source.peek(len + 1)? == Some(b'{')
                    && !matches!(source.peek(len + 2)?, Some(b'\n' | b'\r'))
                {
                    break;
                }
            }
            let too_long =
                || format!("the JSON instance is past the limit of {} MiB", MAX_BYTES >> 20);
            if let Some(cause) =
                nesting.take(byte).err().or_else(|| (len == MAX_BYTES).then(too_long))
            {
                return Ok(match first_line.filter(|&line| !is_pretty(source, line)) {
                    Some(line) => (line, None),
                    None => (len, Some(cause)),
                });
            }
            len += 1;
            if first == '{' && nesting.depth == 0 {
                return Ok((len, None));
            }
        }
        // Never closed. A line of JSON Lines was cut short, and the next line is not its business.
        Ok((first_line.filter(|&line| !is_pretty(source, line)).unwrap_or(len), None))
    }
}

/// Whether the record's first line is a lone brace with an indented line after it.
fn is_pretty(source: &Source, first_line: usize) -> bool {
    let (line, rest) = source.window().split_at(first_line);
    line.trim_ascii() == b"{" && rest.trim_ascii_start().starts_with(b"\"")
}

fn opens_list_of_objects(source: &mut Source) -> Result<bool, Fault> {
    let next = source.look_ahead(|source| {
        source.advance(1);
        source.skip(Gaps::Blank)
    })??;
    Ok(matches!(next, Some('{' | ']')))
}
