//! Words, with everything that people put between them: white space, punctuation and comments.

use std::ops::Range;

use crate::io::judge::cursor::StreamCursor;
use crate::io::read::text::{is_punctuation, is_space, quote};
use crate::model::Error;

/// A longer word is cut off here, and is then nothing that an answer may hold.
const LONGEST_WORD: usize = 64;
const LONGEST_CHARACTER: usize = 4;

impl StreamCursor {
    /// Passes gaps and a comment, and says whether more follows on this line.
    #[inline]
    pub(super) fn skip_gaps_in_line(&mut self) -> Result<bool, Error> {
        loop {
            match self.look(LONGEST_CHARACTER)? {
                [] | [b'\n' | b'\r', ..] => return Ok(false),
                [b'#', ..] => self.skip_rest_of_line()?,
                window => match gap_length(window) {
                    Some(len) => self.advance(len),
                    None => return Ok(true),
                },
            }
        }
    }

    /// Passes all up to the end of the line, however far that is.
    pub(super) fn skip_rest_of_line(&mut self) -> Result<(), Error> {
        while !matches!(self.peek()?, None | Some(b'\n' | b'\r')) {
            let window = self.window();
            self.advance(memchr::memchr2(b'\n', b'\r', window).unwrap_or(window.len()));
        }
        Ok(())
    }

    /// Passes gaps, comments and line ends, and says whether more follows.
    #[inline]
    pub(super) fn skip_gaps(&mut self) -> Result<bool, Error> {
        while !self.skip_gaps_in_line()? {
            if !self.skip_line_end()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Passes the next word, and returns what `parse` makes of it. If that is nothing, the error
    /// says that `expected` was.
    #[inline]
    pub(super) fn word<T>(
        &mut self,
        expected: &str,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        if let Some(word) = plain_word(self.window())
            && let Some(value) = parse(&self.window()[word.clone()])
        {
            self.advance(word.end);
            return Ok(value);
        }
        self.any_word(expected, parse)
    }

    #[cold]
    fn any_word<T>(
        &mut self,
        expected: &str,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        if !self.skip_gaps()? {
            return Err(self.truncated("the output ends within an answer"));
        }
        let window = self.look(LONGEST_WORD + LONGEST_CHARACTER)?;
        let word = &window[..word_length(window)];
        let Some(value) = parse(word).filter(|_| word.len() <= LONGEST_WORD) else {
            let cause = format!("expected {expected}, found {}", quote(word));
            return Err(self.malformed(cause));
        };
        let len = word.len();
        self.advance(len);
        Ok(value)
    }

    #[inline]
    pub(super) fn integer(&mut self) -> Result<i64, Error> {
        self.word("a whole number", parse_integer)
    }
}

#[inline]
pub(super) fn parse_integer(word: &[u8]) -> Option<i64> {
    match *word {
        [units @ b'0'..=b'9'] => Some(i64::from(units - b'0')),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(i64::from(10 * (tens - b'0') + (units - b'0')))
        }
        _ => str::from_utf8(word).ok()?.parse().ok(),
    }
}

/// Where the first word lies, if it is a short one of letters and digits between the usual gaps.
#[inline]
fn plain_word(text: &[u8]) -> Option<Range<usize>> {
    let text: &[u8; 16] = text.first_chunk()?;
    let is_usual_gap = |byte: &u8| matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b',');
    let start = text.iter().position(|byte| !is_usual_gap(byte))?;
    let end = start + text[start..].iter().position(|byte| !byte.is_ascii_alphanumeric())?;
    is_usual_gap(&text[end]).then_some(start..end)
}

fn word_length(text: &[u8]) -> usize {
    let mut len = 0;
    while len <= LONGEST_WORD && text.get(len).is_some_and(|&byte| byte != b'#') {
        let (character, bytes) = first_character(&text[len..]);
        if is_gap(character) {
            break;
        }
        len += bytes;
    }
    len
}

/// The length of the first character, if that is a gap.
#[inline]
fn gap_length(text: &[u8]) -> Option<usize> {
    let (character, bytes) = first_character(text);
    is_gap(character).then_some(bytes)
}

#[inline]
fn is_gap(character: char) -> bool {
    !character.is_ascii_alphanumeric() && (is_space(character) || is_punctuation(character))
}

/// The first character and its length. A byte that is no UTF-8 stands for itself, as in the Windows
/// code pages.
#[inline]
fn first_character(text: &[u8]) -> (char, usize) {
    let len = text[0].leading_ones() as usize;
    let decoded = (len > 0).then(|| str::from_utf8(text.get(..len)?).ok()?.chars().next());
    decoded.flatten().map_or((text[0].into(), 1), |character| (character, len))
}
