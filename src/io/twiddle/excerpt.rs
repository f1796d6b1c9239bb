//! A piece of input that can tell where it stands.

use super::is_gap;
use crate::io::read::text::quote;
use crate::model::{Error, ErrorKind, Place};

/// Some of a text. Its place is worked out only when an error needs it.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    whole: &'a str,
    place_of_whole: Place,
}

impl<'a> Excerpt<'a> {
    pub fn new(text: &'a str, place: Place) -> Self {
        Self { text, whole: text, place_of_whole: place }
    }

    /// The excerpt of `text`, which is a slice of this one's.
    pub fn part(self, text: &'a str) -> Self {
        debug_assert!(self.text.as_ptr() <= text.as_ptr());
        Self { text, ..self }
    }

    /// The empty excerpt where this one ends.
    pub fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    pub fn trim(self) -> Self {
        self.part(self.text.trim_matches(is_gap))
    }

    /// What stands before the first `separator`, and what after it.
    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let (before, after) = self.text.split_once(separator)?;
        Some((self.part(before), self.part(after)))
    }

    /// What stands before the first `separator`; or all, if there is none.
    pub fn before(self, separator: char) -> Self {
        self.split_once(separator).map_or(self, |(before, _)| before)
    }

    /// The digits that the excerpt begins with, and the rest.
    pub fn split_digits(self) -> (Self, Self) {
        let len = self.text.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.text.split_at(len);
        (self.part(digits), self.part(rest))
    }

    /// The first character in lower case, and the rest.
    pub fn split_letter(self) -> Option<(char, Self)> {
        let mut characters = self.text.chars();
        let letter = characters.next()?.to_ascii_lowercase();
        Some((letter, self.part(characters.as_str())))
    }

    pub fn quoted(self) -> String {
        quote(self.text.as_bytes())
    }

    pub fn place(self) -> Place {
        let offset = self.text.as_ptr().addr() - self.whole.as_ptr().addr();
        self.place_of_whole.after(&self.whole.as_bytes()[..offset])
    }

    pub fn error(self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        Error::new(kind, cause).at(self.place())
    }

    pub fn malformed(self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }
}
