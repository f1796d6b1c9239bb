//! Characters, places and quotations, as every format sees them.

use crate::model::{Error, ErrorKind, Place, printable};

const CTRL_Z: char = '\u{1a}';

/// Any white space, the byte-order mark, the zero-width space, and the end-of-file mark of DOS.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | CTRL_Z)
}

/// What spreadsheets put round numbers.
pub fn is_punctuation(character: char) -> bool {
    matches!(character, ',' | ';' | '"')
}

/// The start of some input, in quotes, for a message.
pub fn quote(bytes: &[u8]) -> String {
    const SHOWN: usize = 32;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN)]);
    format!("\"{}{}\"", printable(&text), if bytes.len() > SHOWN { "…" } else { "" })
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

    pub(crate) fn error(self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        Error::new(kind, cause).at(self)
    }

    pub(crate) fn malformed(self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }
}
