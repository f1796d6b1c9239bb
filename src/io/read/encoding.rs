//! UTF-16, as Windows programs save it, to UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The kind of UTF-16 that begins with these bytes, if any. Without a byte-order mark, it shows in
/// the zero half of the first character.
pub(super) fn utf16(opening: &[u8]) -> Option<&'static Encoding> {
    match opening {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// `input` as UTF-8 if it is UTF-16, and else as it is. This waits for its first two bytes.
pub(crate) fn decoded(mut input: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    let mut opening = Vec::new();
    input.by_ref().take(2).read_to_end(&mut opening)?;
    let encoding = utf16(&opening);
    let whole = Cursor::new(opening).chain(input);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}
