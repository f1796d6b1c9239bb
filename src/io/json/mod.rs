//! JSON Lines, and JSON as people also write it: in an array, or pretty-printed.

mod board;
mod cursor;
mod field;
mod parse;
pub mod split;
mod stated;
mod stencil;
pub mod write;

pub use self::parse::Parser;
use crate::model::{Error, ErrorKind, printable};

/// The most bytes in one instance.
pub const MAX_BYTES: usize = 16 << 20;
/// The deepest nesting in one instance.
const MAX_DEPTH: usize = 32;
/// A parser's message may quote its input, and is cut off after so many characters.
const LONGEST_CAUSE: usize = 200;

/// Follows strings and brackets through JSON text, a byte at a time.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Takes the next byte, unless it nests too deep.
    #[inline]
    fn take(&mut self, byte: u8) -> Result<(), Error> {
        match (self.in_string, byte) {
            // No string spans lines, so an unclosed one spoils only its own.
            (true, b'\n' | b'\r') => {
                self.in_string = false;
                self.escaped = false;
            }
            (true, _) if self.escaped => self.escaped = false,
            (true, b'\\') => self.escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.depth > MAX_DEPTH {
            let cause =
                format!("the JSON is past the limit: it is nested more than {MAX_DEPTH} deep");
            return Err(Error::new(ErrorKind::PastLimit, cause));
        }
        Ok(())
    }
}

/// The characters of some JSON, each with whether it is outside all strings.
fn with_outside(json: &str) -> impl Iterator<Item = (char, bool)> {
    let mut nesting = Nesting::default();
    json.chars().map(move |character| {
        // Only strings matter here, and they are followed at any depth.
        nesting.take(u8::try_from(character).unwrap_or(0)).ok();
        (character, !nesting.in_string)
    })
}

/// A parser's message, without the position that it appends.
pub fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = printable(cause).chars().take(LONGEST_CAUSE).collect();
    match error.classify() {
        serde_json::error::Category::Eof => format!("truncated JSON: {cause}"),
        serde_json::error::Category::Syntax => format!("not valid JSON: {cause}"),
        _ => cause,
    }
}
