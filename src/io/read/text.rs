//! Characters, places and quotations, as every format sees them.

use std::borrow::Cow;

use crate::model::{Error, ErrorKind, Place, printable};

/// The ways to write a target cell in which any colour may end.
pub const FREE_MARKS: &[u8] = b".?";

const CTRL_Z: char = '\u{1a}';

/// Any white space, the byte-order mark, the zero-width space, and the end-of-file mark of DOS.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | CTRL_Z)
}

/// What spreadsheets put round numbers.
pub fn is_punctuation(character: char) -> bool {
    matches!(character, ',' | ';' | '"')
}

/// What parts one word from the next.
pub fn is_gap(character: char) -> bool {
    is_space(character) || is_punctuation(character)
}

/// Bytes as text, with a mark for any that are no UTF-8.
#[inline]
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    // The lossy conversion alone is several times slower on good text.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The words of some text.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether digits are one digit and then only zeros, and so more likely a number than a board.
pub fn is_round(digits: &[u8]) -> bool {
    matches!(digits, [b'1'..=b'9', rest @ ..] if rest.iter().all(|&digit| digit == b'0'))
}

/// Whether `typed` is `name` but for case, `_`, `-` and spaces, and a slip or two of the finger.
pub fn is_near(typed: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let typed = letters(typed);
    let name = letters(name);
    let slips = match name.len() {
        ..4 => 0,
        4..8 => 1,
        _ => 2,
    };
    typed.len().abs_diff(name.len()) <= slips && strsim::osa_distance(&typed, &name) <= slips
}

/// The start of some input, in quotes, for a message.
pub fn quote(bytes: &[u8]) -> String {
    const SHOWN: usize = 32;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN)]);
    format!("\"{}{}\"", printable(&text), if bytes.len() > SHOWN { "…" } else { "" })
}

/// Where `part`, which is a slice of `text`, lies in it.
pub fn range_in(text: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place that follows `text`, if that begins here.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let mut place = self;
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                b'\r' if text.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => place = Self { line: place.line + 1, column: 1 },
                // The later bytes of a UTF-8 character take no column.
                0x80..0xc0 => {}
                _ => place.column += 1,
            }
        }
        place
    }

    /// The place of `part`, which is a slice of `text`, if that begins here.
    pub(crate) fn of_part(self, text: &str, part: &str) -> Self {
        self.after(&text.as_bytes()[..range_in(text, part).start])
    }

    pub(crate) fn error(self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        Error::new(kind, cause).at(self)
    }

    pub(crate) fn malformed(self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }
}
