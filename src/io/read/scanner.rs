//! Words and numbers, with everything that people put between them.

use crate::io::read::fault::{Fault, Place, quote};
use crate::io::read::source::Source;
use crate::model::{Choice, Puzzle};

/// No word of any format but the line-based ones is longer.
const LONGEST_WORD: usize = 64;

/// What counts as a gap between words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    /// White space and `#` comments.
    Blank,
    /// Also what spreadsheets put round numbers: commas, semicolons and quotes.
    Punctuated,
}

pub use super::text::{is_punctuation, is_space};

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

    pub fn text(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// The word as a colour, a size or a count.
    pub fn number(&self) -> Result<u32, Fault> {
        let text = self.text();
        let cause = match text.parse::<u32>().map_err(|_| text.parse::<f64>()) {
            _ if self.len > LONGEST_WORD => {
                format!("is past the limit of {LONGEST_WORD} characters for a number")
            }
            Ok(number) => return Ok(number),
            Err(Ok(_)) if text.starts_with('-') => {
                "is negative; numbers run from 0 to 4294967295".into()
            }
            Err(Ok(_)) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                "is past the limit of 4294967295".into()
            }
            Err(Ok(value)) if value.is_finite() => "is not a whole number in plain digits".into(),
            _ => "is not a number".into(),
        };
        Err(self.place.fault(format!("{} {cause}", quote(self.bytes()))))
    }
}

impl Source {
    /// The character at `index` in the window, and its length. A byte that is no UTF-8 stands for
    /// itself, as in the Windows code pages.
    pub fn peek_char(&mut self, index: usize) -> Result<Option<(char, usize)>, Fault> {
        let Some(first) = self.peek(index)? else { return Ok(None) };
        let len = first.leading_ones() as usize;
        if (2..=4).contains(&len)
            && self.peek(index + len - 1)?.is_some()
            && let Ok(text) = str::from_utf8(&self.window()[index..index + len])
        {
            return Ok(text.chars().next().map(|c| (c, len)));
        }
        Ok(Some((first.into(), 1)))
    }

    /// Skips gaps up to the end of the line. Returns the next character, if the line has one.
    pub fn skip_in_line(&mut self, gaps: Gaps) -> Result<Option<char>, Fault> {
        while let Some((c, len)) = self.peek_char(0)? {
            match c {
                '\r' | '\n' => break,
                '#' => self.skip_comment()?,
                _ if is_space(c) || (gaps == Gaps::Punctuated && is_punctuation(c)) => {
                    self.advance_text(len)
                }
                _ => return Ok(Some(c)),
            }
        }
        Ok(None)
    }

    /// Skips gaps and line ends. Returns the next character, if the input has one.
    pub fn skip(&mut self, gaps: Gaps) -> Result<Option<char>, Fault> {
        loop {
            match self.peek(0)? {
                None => return Ok(None),
                Some(b'\r' | b'\n') => self.advance_line(),
                Some(byte @ (b'0'..=b'9' | b'{')) => return Ok(Some(byte.into())),
                Some(_) => match self.skip_in_line(gaps)? {
                    None => {}
                    next => return Ok(next),
                },
            }
        }
    }

    fn skip_comment(&mut self) -> Result<(), Fault> {
        if let Some(len) = self.line_length(LONGEST_WORD)?
            && let Some((key, value)) =
                String::from_utf8_lossy(&self.window()[1..len]).split_once(':')
            && key.trim_matches(is_space).eq_ignore_ascii_case("puzzle")
            && let Some(puzzle) =
                Puzzle::named(value.trim_matches(|c| is_space(c) || is_punctuation(c)))
        {
            self.declare_puzzle(puzzle);
        }
        self.skip_line()
    }

    /// Skips to the end of the line, however far that is, without keeping it.
    pub fn skip_line(&mut self) -> Result<(), Fault> {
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
    pub fn line_length(&mut self, limit: usize) -> Result<Option<usize>, Fault> {
        let mut searched = 0;
        loop {
            let end = memchr::memchr2(b'\n', b'\r', &self.window()[searched..]);
            searched = end.map_or(self.window().len(), |end| searched + end);
            if end.is_some() || searched > limit || !self.read_more()? {
                return Ok(Some(searched).filter(|&len| len <= limit));
            }
        }
    }

    /// The next word, or `None` at the end of the input.
    pub fn word(&mut self) -> Result<Option<Word>, Fault> {
        if self.skip(Gaps::Punctuated)?.is_none() {
            return Ok(None);
        }
        let mut word = Word { place: self.place(), bytes: [0; LONGEST_WORD + 1], len: 0 };
        while word.len <= LONGEST_WORD {
            match self.peek_char(word.len)? {
                Some((c, len)) if !is_space(c) && !is_punctuation(c) && c != '#' => word.len += len,
                _ => break,
            }
        }
        word.len = word.len.min(LONGEST_WORD + 1);
        word.bytes[..word.len].copy_from_slice(&self.window()[..word.len]);
        self.advance_text(word.len);
        Ok(Some(word))
    }

    /// The next number, or `None` at the end of the input.
    #[inline]
    pub fn number(&mut self) -> Result<Option<u32>, Fault> {
        match self.plain_number() {
            None => self.word()?.map(|word| word.number()).transpose(),
            number => Ok(number),
        }
    }

    /// The next number, if it is a plain one on this line or at the start of the next.
    #[inline]
    pub fn plain_number(&mut self) -> Option<u32> {
        if self.window().first() == Some(&b'\n') {
            self.advance_line();
        }
        let mut number = [0];
        (self.plain_numbers(&mut number) == 1).then_some(number[0])
    }

    /// The fastest way: reads whole lines of `cols` single digits and single spaces into `numbers`,
    /// if that is exactly what follows this line.
    #[inline]
    pub fn digit_rows(&mut self, cols: usize, numbers: &mut [u32]) -> bool {
        let Some([text @ .., b'\n']) = self.window().get(..=2 * numbers.len()) else {
            return false;
        };
        let (mut all_digits, mut spaces) = (true, 0);
        for (number, &pair) in numbers.iter_mut().zip(text.as_chunks().0) {
            let pair = u16::from_le_bytes(pair);
            *number = (pair >> 8).wrapping_sub(b'0'.into()).into();
            all_digits &= *number <= 9;
            spaces += u32::from(pair & 0xff == u16::from(b' '));
        }
        let rows = numbers.len() / cols;
        let is_exact = all_digits
            && spaces as usize == numbers.len() - rows
            && (0..rows).all(|row| text[2 * cols * row] == b'\n');
        if is_exact {
            self.advance_line();
            self.advance_lines(rows - 1, 2 * cols);
            self.advance(2 * cols - 1);
        }
        is_exact
    }

    /// The fast way through a clean line: reads numbers of up to seven digits into `numbers` until
    /// anything unusual comes, and returns how many it read.
    #[inline]
    pub fn plain_numbers(&mut self, numbers: &mut [u32]) -> usize {
        let mut text = self.window();
        let mut count = 0;
        for number in numbers {
            let gap = usize::from(matches!(text.first(), Some(b' ' | b'\t' | b',')));
            let Some(&bytes) = text[gap..].first_chunk() else { break };
            let (value, len) = leading_digits(bytes);
            if !(1..bytes.len()).contains(&len)
                || !matches!(bytes[len], b' ' | b'\n' | b'\r' | b'\t' | b',')
            {
                break;
            }
            (*number, text) = (value, &text[gap + len..]);
            count += 1;
        }
        self.advance(self.window().len() - text.len());
        count
    }
}

/// The value and the length of the digits that these bytes begin with, without a branch.
#[inline]
fn leading_digits(bytes: [u8; 8]) -> (u32, usize) {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits.wrapping_add(EACH_BYTE * (0x80 - 10)) | digits) & (EACH_BYTE * 0x80);
    let len = above_nine.trailing_zeros() / 8;
    // Zeros go in front; then neighbours are joined into pairs, fours and the whole.
    let mut value = digits.unbounded_shl(64 - 8 * len);
    value = (value * 10 + (value >> 8)) & 0x00ff_00ff_00ff_00ff;
    value = (value * 100 + (value >> 16)) & 0x0000_ffff_0000_ffff;
    ((value as u32 & 0xffff) * 10_000 + (value >> 32) as u32, len as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(5000))]

        #[test]
        fn leading_digits_agree_with_the_standard_parser(bytes in prop::array::uniform8(prop_oneof![5 => b'0'..=b'9', 1 => any::<u8>()])) {
            let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let value = str::from_utf8(&bytes[..len]).unwrap().parse().unwrap_or(0);
            prop_assert_eq!(super::leading_digits(bytes), (value, len));
        }
    }
}
