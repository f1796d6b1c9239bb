//! Recognises letter boards, and finds the lines of one instance.

use super::Notation;
use super::link::is_board_link;
use super::piece::{Kind, Piece, Sizes, pieces, symbols};
use crate::io::ReadOptions;
use crate::io::read::lines::{Fit, LONGEST_LINE, begin_next_line, take_lines};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::io::read::text::{as_text, is_round, words};
use crate::model::Error;

/// So much of a line shows whether it holds boards.
const OPENING: usize = 4096;
/// A word with so many of the colours' letters, and few others, is meant as a board.
const LETTERS_OF_A_BOARD: usize = 12;
/// The letters include no vowel, so a word of as many is meant as a row.
const LETTERS_OF_A_ROW: usize = 5;

/// Whether the line at the front of `source` is meant as boards, even faulty ones.
pub(crate) fn come_next(source: &mut Source, options: &ReadOptions) -> Result<bool, Error> {
    let sizes = Sizes(options.size);
    let bytes = source.line_opening(OPENING)?;
    // The usual case: a size, a count or a small tile.
    if matches!(
        bytes,
        [b'0'..=b'9'] | [b'0'..=b'9', b' ', ..] | [b'0'..=b'9', b'0'..=b'9', b' ', ..]
    ) {
        return Ok(false);
    }
    let line = as_text(bytes);
    if words(&line).take_while(|word| !word.starts_with('#')).any(is_board_link) {
        return Ok(true);
    }
    let pieces: Vec<Piece> = pieces(&line, sizes).collect();
    let Some(&first) = pieces.first() else { return Ok(false) };
    if pieces.iter().any(|piece| is_letter_board(piece.text)) || is_digit_board(first) {
        return Ok(true);
    }
    if first.kind == Kind::Link {
        return Ok(false);
    }
    if known_symbols(first.text, Notation::Capitals) == first.len && first.len >= LETTERS_OF_A_ROW {
        return Ok(true);
    }
    let width = first.len;
    let is_row =
        if Notation::of(first.text) == Notation::Digits { is_digit_row } else { is_letter_row };
    if !is_row(first)
        || (is_digit_row(first) && !may_be_digit_rows(&line, pieces.len(), width, options))
    {
        return Ok(false);
    }
    let is_second_row = |piece: Piece| piece.len == width && is_row(piece);
    if let Some(&second) = pieces.get(1) {
        return Ok(is_second_row(second));
    }
    source.look_ahead(|source| {
        source.skip_line()?;
        source.skip(Gaps::Punctuated)?;
        let line = as_text(source.line_opening(OPENING)?);
        let mut pieces = super::piece::pieces(&line, sizes);
        Ok(pieces.next().is_some_and(is_second_row) && pieces.next().is_none())
    })
}

/// How many of the symbols in `text` are colours in this notation.
fn known_symbols(text: &str, notation: Notation) -> usize {
    symbols(text).filter(|&(_, symbol)| notation.colour(symbol).is_some()).count()
}

fn is_letter_board(text: &str) -> bool {
    let letters = known_symbols(text, Notation::Capitals);
    letters >= LETTERS_OF_A_BOARD && 3 * letters >= 2 * symbols(text).count()
}

/// Whether a piece is a board of digits, with one too many, too few or wrong at most.
fn is_digit_board(piece: Piece) -> bool {
    let sizes = Sizes(None);
    let is_one_word = piece.len == piece.text.len();
    is_one_word
        && !is_round(piece.text.as_bytes())
        && known_symbols(piece.text, Notation::Digits) + 1 >= piece.len
        && (piece.len - 1..=piece.len + 1).any(|area| sizes.with_area(area).is_some())
}

/// Whether a piece is a row of letters, perhaps with a slip.
fn is_letter_row(piece: Piece) -> bool {
    let slips = piece.len - known_symbols(piece.text, Notation::Capitals);
    piece.len > 1 && slips <= piece.len / LETTERS_OF_A_ROW
}

fn is_digit_row(piece: Piece) -> bool {
    piece.len == piece.text.len() && known_symbols(piece.text, Notation::Digits) == piece.len
}

/// Whether so many words of `width` digits on a line are rows. They could be large numbers too.
fn may_be_digit_rows(line: &str, words: usize, width: usize, options: &ReadOptions) -> bool {
    let Some(size) = Sizes(None).with_width(width) else { return false };
    let has_rows_of_boards = [1, size.rows, 2 * size.rows].contains(&words);
    line.contains('/') || (has_rows_of_boards && options.target.is_none())
}

/// Counts boards, and the rows of one that is not yet whole.
#[derive(Clone, Copy, Default)]
struct Tally {
    boards: usize,
    rows: usize,
    /// How many rows the last board in rows has, or is to have. 0 if no size has its width.
    height: usize,
}

impl Tally {
    fn add(&mut self, piece: Piece, sizes: Sizes) {
        if piece.kind != Kind::Row {
            // It ends any board that lacks rows.
            self.boards += usize::from(self.rows > 0) + 1;
            self.rows = 0;
            return;
        }
        if self.rows == 0 {
            self.height = sizes.with_width(piece.len).map_or(0, |size| size.rows);
        }
        self.rows += 1;
        if self.rows >= self.height {
            self.boards += 1;
            self.rows = 0;
        }
    }

    /// The boards, with one that has been begun.
    fn begun(&self) -> usize {
        self.boards + usize::from(self.rows > 0)
    }
}

/// Moves the lines of one instance from `source` to the end of `text`.
pub(crate) fn take(
    source: &mut Source,
    text: &mut Vec<u8>,
    options: &ReadOptions,
) -> Result<(), Error> {
    let sizes = Sizes(options.size);
    let wanted = if options.has_targets() { 2 } else { 1 };
    let mut tally = Tally::default();
    let mut is_first_line = true;
    let mut ends_in_lone_row = false;
    take_lines(source, text, LONGEST_LINE, |line| {
        let line = as_text(line);
        let mut with_line = tally;
        let mut count = 0;
        for piece in pieces(&line, sizes) {
            with_line.add(piece, sizes);
            count += 1;
            ends_in_lone_row = count == 1 && piece.kind == Kind::Row;
        }
        if !std::mem::take(&mut is_first_line) && with_line.begun() > wanted {
            ends_in_lone_row = false;
            return Fit::BeginsNext;
        }
        // Several rows on a line are all that their board has.
        if count > 1 {
            with_line = Tally { boards: with_line.begun(), ..Tally::default() };
        }
        tally = with_line;
        if tally.boards >= wanted { Fit::Completes } else { Fit::Continues }
    })?;
    if !ends_in_lone_row || tally.boards < wanted {
        return Ok(());
    }
    // Rows that follow at once, but are too few for another board, show that this one is taller.
    let mut spare_rows = source.look_ahead(|source| count_rows(source, sizes, tally.height))?;
    if (1..tally.height).contains(&spare_rows) {
        begin_next_line(source)?;
        text.push(b'\n');
        take_lines(source, text, LONGEST_LINE, |_| {
            spare_rows -= 1;
            if spare_rows == 0 { Fit::Completes } else { Fit::Continues }
        })?;
    }
    Ok(())
}

/// How many of the next lines hold one row each, up to `most`.
fn count_rows(source: &mut Source, sizes: Sizes, most: usize) -> Result<usize, Error> {
    let mut rows = 0;
    while rows < most && begin_next_line(source)? {
        let line = as_text(source.line_opening(OPENING)?);
        if !pieces(&line, sizes).map(|piece| piece.kind).eq([Kind::Row]) {
            break;
        }
        rows += 1;
        source.skip_line()?;
    }
    Ok(rows)
}
