//! The shape of an input's first lines.

use super::cells::{are_distinct, is_typed_board};
use crate::io::read::source::Source;
use crate::io::read::text::is_round;
use crate::model::{Error, MAX_SIDE};
use crate::rotation::rank::CELLS;

/// A line that has any words.
#[derive(Clone, Copy, Default)]
pub struct TextLine {
    /// How many numbers it has, with nine for a typed board; or some number above any row's.
    pub width: usize,
    pub first: Option<u32>,
    pub second: Option<u32>,
    /// Whether a word of it seems to be a whole 3×3 board, such as `413526789`.
    pub has_typed: bool,
}

impl TextLine {
    /// Whether it could be a whole grid: its size, and as many cells.
    pub fn may_be_grid(&self) -> bool {
        let size = self.first.zip(self.second);
        size.is_some_and(|(rows, cols)| u64::from(rows) * u64::from(cols) + 2 == self.width as u64)
    }

    /// Consumes the next line that has any words. At the end of the input, its width is 0.
    pub fn read(source: &mut Source) -> Result<Self, Error> {
        let mut line = Self::default();
        let mut words = 0;
        let mut maybe_typed = 0;
        while words <= MAX_SIDE
            && let Some(word) = source.word()?
        {
            if words == 0 {
                line.first = word.serial_number().ok();
            } else if words == 1 {
                line.second = word.number().ok();
            }
            words += 1;
            maybe_typed += usize::from(is_typed_board(word.bytes()) && !is_round(word.bytes()));
            line.has_typed |= is_surely_typed(word.bytes());
            if source.ends_line()? {
                break;
            }
        }
        line.has_typed |= maybe_typed > 0 && words <= 2;
        line.width = if line.has_typed { words + maybe_typed * (CELLS - 1) } else { words };
        Ok(line)
    }
}

/// Whether a word is nine different tiles, which is hardly a size or a colour.
pub fn is_surely_typed(word: &[u8]) -> bool {
    is_typed_board(word) && are_distinct(word)
}

/// The lines up to the first that holds cells. It reads no further, since a program at the other
/// end of a pipe may be waiting for its first answer.
pub struct Opening {
    /// The number that stands alone on the first line, if one does: a count or a side.
    pub lone_number: Option<u32>,
    /// The first line but for that.
    pub body: TextLine,
    pub has_typed: bool,
}

impl Opening {
    pub fn peek(source: &mut Source) -> Result<Self, Error> {
        source.look_ahead(|source| {
            let first = TextLine::read(source)?;
            let lone_number = first.first.filter(|_| first.width == 1);
            let body = if lone_number.is_some() { TextLine::read(source)? } else { first };
            let may_be_size = body.width == 2 || body.width == 1;
            let has_typed = body.has_typed || (may_be_size && TextLine::read(source)?.has_typed);
            Ok(Self { lone_number, body, has_typed })
        })
    }
}
