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
        let colour = self.colours()[usize::from(u8::try_from(symbol).ok()?)];
        (colour != NO_COLOUR).then_some(colour.into())
    }

    /// Appends the colours of `text` if it has nothing else, and says whether it did.
    #[inline]
    pub(super) fn read_plain(self, text: &str, colours: &mut Vec<Colour>) -> bool {
        let first = colours.len();
        let table = self.colours();
        colours.extend(text.bytes().map(|byte| Colour::from(table[usize::from(byte)])));
        let is_plain = !colours[first..].contains(&NO_COLOUR.into());
        if !is_plain {
            colours.truncate(first);
        }
        is_plain
    }

    fn colours(self) -> &'static ColourTable {
        if self == Self::Digits { &COLOUR_OF_DIGIT } else { &COLOUR_OF_LETTER }
    }
}

/// For each byte, the colour that it stands for.
type ColourTable = [u8; 256];

const NO_COLOUR: u8 = 0;

const COLOUR_OF_LETTER: ColourTable = {
    let mut colours = [NO_COLOUR; 256];
    let mut index = 0;
    while index < LETTERS.len() {
        let capital = LETTERS.as_bytes()[index];
        colours[capital as usize] = index as u8 + 1;
        colours[capital.to_ascii_lowercase() as usize] = index as u8 + 1;
        index += 1;
    }
    colours
};

const COLOUR_OF_DIGIT: ColourTable = {
    let mut colours = [NO_COLOUR; 256];
    let mut digit = 0;
    while digit < DIGITS.len() {
        colours[b'0' as usize + digit] = COLOUR_OF_LETTER[DIGITS.as_bytes()[digit] as usize];
        digit += 1;
    }
    colours
};
