//! Words and numbers, with everything that people put between them.

use super::directive::Comment;
use super::source::Source;
use super::text::{is_gap, is_space, quote};
use crate::model::{Error, ErrorKind, Place};

/// No word among numbers is longer.
const LONGEST_WORD: usize = 64;
/// So much of a comment shows whether it is a directive.
const COMMENT_OPENING: usize = 128;

/// What counts as a gap between words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    /// White space and `#` comments.
    Blank,
    /// Also what spreadsheets put round numbers: commas, semicolons and quotes.
    Punctuated,
}

impl Gaps {
    fn include(self, character: char) -> bool {
        match self {
            Self::Blank => is_space(character),
            Self::Punctuated => is_gap(character),
        }
    }
}

/// A run of characters between gaps, cut off once it is too long to be anything.
pub struct Word {
    pub place: Place,
    bytes: [u8; LONGEST_WORD + 1],
    len: usize,
}

impl Word {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The word, or nothing if it is no UTF-8.
    pub fn text(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// The word as a colour, a size or a count.
    pub fn number(&self) -> Result<u32, Error> {
        match self.text().parse() {
            Ok(number) if self.len <= LONGEST_WORD => Ok(number),
            _ => Err(self.why_no_number()),
        }
    }

    /// The word as the number of a line, which may be written as in a list: `7.`, `7:` or `7)`.
    pub fn serial_number(&self) -> Result<u32, Error> {
        let listed = self.text().strip_suffix(['.', ':', ')']).and_then(|text| text.parse().ok());
        listed.map_or_else(|| self.number(), Ok)
    }

    #[cold]
    fn why_no_number(&self) -> Error {
        let text = self.text();
        let error =
            |kind, flaw: &str| self.place.error(kind, format!("{} {flaw}", quote(self.bytes())));
        let is_numeric = text.parse::<f64>().is_ok_and(f64::is_finite);
        if self.len > LONGEST_WORD {
            let flaw = format!("is past the limit of {LONGEST_WORD} characters for a number");
            error(ErrorKind::PastLimit, &flaw)
        } else if !is_numeric {
            error(ErrorKind::Malformed, "is not a number")
        } else if text.starts_with('-') {
            error(ErrorKind::Malformed, &format!("is negative; numbers run from 0 to {}", u32::MAX))
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            error(ErrorKind::PastLimit, &format!("is past the limit of {}", u32::MAX))
        } else {
            error(ErrorKind::Malformed, "is not a whole number in plain digits")
        }
    }
}

impl Source {
    /// The character at `index` in the window, and its length. A byte that is no UTF-8 stands for
    /// itself, as in the Windows code pages.
    #[inline]
    fn peek_char(&mut self, index: usize) -> Result<Option<(char, usize)>, Error> {
        let Some(first) = self.peek(index)? else { return Ok(None) };
        let len = first.leading_ones() as usize;
        if (2..=4).contains(&len)
            && self.peek(index + len - 1)?.is_some()
            && let Ok(text) = str::from_utf8(&self.window()[index..index + len])
        {
            return Ok(text.chars().next().map(|character| (character, len)));
        }
        Ok(Some((first.into(), 1)))
    }

    /// Skips gaps up to the end of the line. Returns the next character, if the line has one.
    pub fn skip_in_line(&mut self, gaps: Gaps) -> Result<Option<char>, Error> {
        while let Some((character, len)) = self.peek_char(0)? {
            match character {
                '\r' | '\n' => break,
                ' ' => self.advance(1),
                '#' => self.skip_comment()?,
                _ if gaps.include(character) => self.advance_text(len),
                _ => return Ok(Some(character)),
            }
        }
        Ok(None)
    }

    /// Skips gaps up to the end of the line, and says whether that is all that the line has.
    #[inline]
    pub fn ends_line(&mut self) -> Result<bool, Error> {
        let is_at_end = self.window().first() == Some(&b'\n');
        Ok(is_at_end || self.skip_in_line(Gaps::Punctuated)?.is_none())
    }

    /// Skips gaps and line ends. Returns the next character, if the input has one.
    #[inline]
    pub fn skip(&mut self, gaps: Gaps) -> Result<Option<char>, Error> {
        loop {
            match self.peek(0)? {
                None => return Ok(None),
                Some(b'\r' | b'\n') => self.advance_line(),
                Some(byte @ (b'0'..=b'9' | b'{')) => return Ok(Some(byte.into())),
                Some(_) => {
                    if let Some(character) = self.skip_in_line(gaps)? {
                        return Ok(Some(character));
                    }
                }
            }
        }
    }

    /// Skips to the end of the comment that comes next in the window, and says whether one did.
    pub fn skip_next_comment(&mut self) -> Result<bool, Error> {
        let rest = self.window().trim_ascii_start();
        if !rest.starts_with(b"#") {
            return Ok(false);
        }
        self.advance_text(self.window().len() - rest.len());
        self.skip_comment().map(|()| true)
    }

    fn skip_comment(&mut self) -> Result<(), Error> {
        let place = self.place();
        match Comment::read(self.line_opening(COMMENT_OPENING)?, place) {
            Comment::Directive(directive) => self.obey(directive),
            Comment::Doubtful(warning) if !self.is_looking_ahead() => self.warnings.add(warning),
            Comment::Doubtful(_) | Comment::Remark => {}
        }
        self.skip_line()
    }

    /// Skips to the end of the line, however far that is, without keeping it.
    pub fn skip_line(&mut self) -> Result<(), Error> {
        loop {
            let end = memchr::memchr2(b'\n', b'\r', self.window());
            self.advance(end.unwrap_or(self.window().len()));
            if end.is_some() || !self.read_more()? {
                return Ok(());
            }
        }
    }

    /// Brings the rest of the line into the window and returns its length, unless that is above
    /// `limit`.
    #[inline]
    pub fn line_length(&mut self, limit: usize) -> Result<Option<usize>, Error> {
        let mut searched = 0;
        loop {
            let within_limit = self.window().len().min(limit + 1);
            let end = memchr::memchr2(b'\n', b'\r', &self.window()[searched..within_limit]);
            searched = end.map_or(within_limit, |end| searched + end);
            if end.is_some() || searched > limit || !self.read_more()? {
                return Ok((searched <= limit).then_some(searched));
            }
        }
    }

    /// The rest of the line, or its next `limit` bytes. Nothing is consumed.
    pub fn line_opening(&mut self, limit: usize) -> Result<&[u8], Error> {
        let len = self.line_length(limit)?.unwrap_or(limit);
        Ok(&self.window()[..len])
    }

    /// The next word, or `None` at the end of the input.
    pub fn word(&mut self) -> Result<Option<Word>, Error> {
        if self.skip(Gaps::Punctuated)?.is_none() {
            return Ok(None);
        }
        let mut len = self.window().iter().take_while(|byte| byte.is_ascii_digit()).count();
        while len <= LONGEST_WORD
            && let Some((character, bytes)) = self.peek_char(len)?
            && !is_gap(character)
            && character != '#'
        {
            len += bytes;
        }
        let len = len.min(LONGEST_WORD + 1);
        let mut word = Word { place: self.place(), bytes: [0; LONGEST_WORD + 1], len };
        word.bytes[..len].copy_from_slice(&self.window()[..len]);
        self.advance_text(len);
        Ok(Some(word))
    }

    /// The next number, or `None` at the end of the input.
    #[inline]
    pub fn number(&mut self) -> Result<Option<u32>, Error> {
        let mut number = [0];
        if self.plain_numbers(&mut number) == 1 {
            return Ok(Some(number[0]));
        }
        self.word()?.map(|word| word.number()).transpose()
    }

    /// The quick way along a clean line: reads numbers of up to seven digits into `numbers` until
    /// anything unusual comes, and returns how many it read.
    #[inline]
    pub fn plain_numbers(&mut self, numbers: &mut [u32]) -> usize {
        let mut text = self.window();
        let mut count = 0;
        for number in numbers {
            let gap = usize::from(matches!(text.first(), Some(b' ' | b'\t' | b',')));
            let Some(&bytes) = text[gap..].first_chunk() else { break };
            let (value, len) = leading_digits(bytes);
            if len == 0 || !matches!(bytes.get(len), Some(b' ' | b'\n' | b'\r' | b'\t' | b',')) {
                break;
            }
            *number = value;
            text = &text[gap + len..];
            count += 1;
        }
        self.advance(self.window().len() - text.len());
        count
    }
}

/// The value and the length of the digits that these bytes begin with, without a branch.
#[inline]
pub fn leading_digits(bytes: [u8; 8]) -> (u32, usize) {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits.wrapping_add(EACH_BYTE * (0x80 - 10)) | digits) & (EACH_BYTE * 0x80);
    let len = above_nine.trailing_zeros() / 8;
    // Zeros go in front; then neighbours are joined into pairs, fours and the whole.
    let singles = digits.unbounded_shl(64 - 8 * len);
    let pairs = (singles * 10 + (singles >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours as u32) * 10_000 + (fours >> 32) as u32, len as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(5000))]

        #[test]
        fn leading_digits_agree_with_the_standard_parser(
            bytes in prop::array::uniform8(prop_oneof![5 => b'0'..=b'9', 1 => any::<u8>()]),
        ) {
            let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let value = str::from_utf8(&bytes[..len]).unwrap().parse().unwrap_or(0);
            prop_assert_eq!(super::leading_digits(bytes), (value, len));
        }
    }
}
