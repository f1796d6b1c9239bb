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
    #[inline]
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

    /// The quick way along a row: takes whole numbers of up to eight digits, and the commas between
    /// them, until anything else comes. Returns how many it took, and whether it took the row's end.
    #[inline(always)]
    pub fn plain_numbers(&mut self, numbers: &mut [u32]) -> (usize, bool) {
        let mut text = &self.json.as_bytes()[self.index..];
        let mut count = 0;
        let mut is_closed = false;
        for number in numbers {
            let mut rest = text;
            while let [b' ' | b'\n' | b'\r' | b'\t', after_space @ ..] = rest {
                rest = after_space;
            }
            let Some((value, [after @ (b',' | b']'), rest @ ..])) = leading_number(rest) else {
                break;
            };
            *number = value;
            count += 1;
            text = rest;
            is_closed = *after == b']';
            if is_closed {
                break;
            }
        }
        self.index = self.json.len() - text.len();
        (count, is_closed)
    }

    /// Takes the next key and its colon. Returns the key as it is written, and what it says.
    #[inline]
    pub fn key(&mut self) -> Option<(&'a str, Cow<'a, str>)> {
        let key = match plain_string(self.rest()) {
            Some(quoted) => {
                self.index += quoted.len();
                (quoted, quoted[1..quoted.len() - 1].into())
            }
            None => self.value().and_then(|quoted| Some((quoted, string(quoted)?)))?,
        };
        self.expect(b':').map(|()| key)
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

/// The value of the digits that `text` begins with, up to eight, and the text after them.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<(u32, &[u8])> {
    match *text {
        [digit @ b'0'..=b'9', b',' | b']', ..] => Some(((digit - b'0').into(), &text[1..])),
        [b'1'..=b'9', ..] => {
            let padded = || std::array::from_fn(|index| text.get(index).copied().unwrap_or(0));
            let (value, len) = leading_digits(text.first_chunk().copied().unwrap_or_else(padded));
            Some((value, &text[len..]))
        }
        _ => None,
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
