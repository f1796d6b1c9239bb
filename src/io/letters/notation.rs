//! The names that players give to colours.

use crate::model::{Colour, Reason};

/// Colours 1 to 11.
pub(super) const LETTERS: &str = "RBGLDHJPMXZ";
/// The letters that the digits 0 to 7 stand for.
const DIGITS: &str = "RGBLDHJP";

/// How an instance's colours were written, so that messages and pictures can do the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Each colour as its own number.
    #[default]
    Numbers,
    /// `RBGLDHJPMXZ` for colours 1 to 11.
    Capitals,
    /// The same letters in lower case.
    SmallLetters,
    /// The digits 0 to 7 for the colours of `RGBLDHJP`.
    Digits,
}

impl Notation {
    /// The colour's letter or digit; or its number, if it has none.
    pub fn label(self, colour: Colour) -> String {
        self.symbol(colour).map_or_else(|| colour.to_string(), String::from)
    }

    /// Why an instance is impossible, with its colours named in this notation.
    pub fn explain(self, reason: &Reason) -> String {
        reason.describe(|colour| self.label(colour))
    }

    pub(super) fn symbol(self, colour: Colour) -> Option<char> {
        let letter = LETTERS.chars().nth(colour.checked_sub(1)? as usize)?;
        match self {
            Self::Numbers => None,
            Self::Capitals => Some(letter),
            Self::SmallLetters => Some(letter.to_ascii_lowercase()),
            Self::Digits => char::from_digit(DIGITS.find(letter)? as u32, 10),
        }
    }

    /// The notation of a board that is written mostly as `text` is.
    pub(super) fn of(text: &str) -> Self {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        if digits > text.bytes().filter(u8::is_ascii_alphabetic).count() {
            Self::Digits
        } else if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            Self::Capitals
        } else {
            Self::SmallLetters
        }
    }

    /// The colour that `symbol` stands for on a board in this notation. Case does not matter.
    #[inline]
    pub(super) fn colour(self, symbol: char) -> Option<Colour> {
        let letter = match self {
            Self::Digits => *DIGITS.as_bytes().get(symbol.to_digit(10)? as usize)?,
            _ => u8::try_from(symbol).ok()?.to_ascii_uppercase(),
        };
        let colour = COLOUR_OF_LETTER[usize::from(letter)];
        (colour > 0).then_some(colour.into())
    }
}

/// For each byte, the colour whose capital it is, or 0.
const COLOUR_OF_LETTER: [u8; 256] = {
    let mut colours = [0; 256];
    let mut index = 0;
    while index < LETTERS.len() {
        colours[LETTERS.as_bytes()[index] as usize] = index as u8 + 1;
        index += 1;
    }
    colours
};
