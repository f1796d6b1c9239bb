//! Steps through the text of one JSON object.
//!
//! Boards are nearly all of an instance, and a general parser spends most of its time on them. So
//! the object's frame and its boards are read here, and every other value is left to `serde_json`.
//! `None` says that the text is no valid JSON; `serde_json` then says why.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::io::read::scanner::leading_digits;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    json: &'a str,
    index: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(json: &'a str) -> Self {
        Self { json, index: 0 }
    }

    /// The text from the next token on.
    pub fn rest(&mut self) -> &'a str {
        self.peek();
        &self.json[self.index..]
    }

    /// Skips white space, and returns the byte after it.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.json.as_bytes().get(self.index)? {
                b' ' | b'\t' | b'\n' | b'\r' => self.index += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Takes the next token, if it is `byte`.
    #[inline]
    pub fn take(&mut self, byte: u8) -> bool {
        let is_next =
            self.json.as_bytes().get(self.index) == Some(&byte) || self.peek() == Some(byte);
        if is_next {
            self.index += 1;
        }
        is_next
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Option<()> {
        self.take(byte).then_some(())
    }

    /// Takes what follows an element of an array or object, and says whether another comes.
    #[inline]
    pub fn has_more(&mut self, closing: u8) -> Option<bool> {
        if self.take(b',') { Some(true) } else { self.expect(closing).map(|()| false) }
    }

    /// Takes the next value, if it is a whole number of up to seven digits.
    #[inline]
    pub fn small_number(&mut self) -> Option<u32> {
        self.peek()?;
        let bytes = &self.json.as_bytes()[self.index..];
        if let [digit @ b'0'..=b'9', b',' | b']', ..] = *bytes {
            self.index += 1;
            return Some((digit - b'0').into());
        }
        let bytes: [u8; 8] = *bytes.first_chunk()?;
        let (value, len) = leading_digits(bytes);
        let is_all_of_it = matches!(bytes.get(len)?, b',' | b']' | b' ' | b'\n' | b'\r');
        if len == 0 || bytes[0] == b'0' || !is_all_of_it {
            return None;
        }
        self.index += len;
        Some(value)
    }

    /// Takes the next value, and returns its text.
    pub fn value(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let value = match plain_string(rest) {
            Some(string) => string,
            None => {
                <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get()
            }
        };
        self.index += value.len();
        Some(value)
    }
}

/// The string that `json` begins with, in its quotes, if it has no escapes.
#[inline]
fn plain_string(json: &str) -> Option<&str> {
    let inside = json.strip_prefix('"')?.as_bytes();
    let len = inside.iter().position(|&byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    (inside[len] == b'"').then(|| &json[..len + 2])
}

/// What a value says, if it is a string.
#[inline]
pub fn string(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.bytes().any(|byte| byte == b'\\') {
        return serde_json::from_str::<String>(value).ok().map(Cow::Owned);
    }
    Some(inside.into())
}
