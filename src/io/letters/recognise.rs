//! Tells letter boards from titles and from numbers.

use super::Notation;
use super::link::is_board_link;
use super::piece::{Fragment, PieceKind, Sizes, pieces, symbols};
use crate::io::ReadOptions;
use crate::io::read::lines::LINE_OPENING;
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::io::read::text::{as_text, is_round, words};
use crate::model::Error;

/// A word with so many of the colours' letters, and few others, is meant as a board.
const LETTERS_OF_A_BOARD: usize = 12;
/// The letters include no vowel, so a word of as many is meant as a row.
const LETTERS_OF_A_ROW: usize = 5;

/// Whether the line at the front of `source` is meant as boards, even faulty ones.
pub(crate) fn come_next(source: &mut Source, options: &ReadOptions) -> Result<bool, Error> {
    let sizes = Sizes(options.size);
    let bytes = source.line_opening(LINE_OPENING)?;
    // Most inputs open with a size, a count or a tile, and are spared the rest.
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if (1..LETTERS_OF_A_ROW).contains(&digits) && matches!(bytes.get(digits), None | Some(b' ')) {
        return Ok(false);
    }
    let line = as_text(bytes);
    let on_line: Vec<Fragment> = pieces(&line, sizes).collect();
    let has_link = words(&line).take_while(|word| !word.starts_with('#')).any(is_board_link);
    if has_link || on_line.iter().any(|piece| is_letter_board(piece.text)) {
        return Ok(true);
    }
    let Some(&first) = on_line.first().filter(|piece| piece.kind != PieceKind::Link) else {
        return Ok(false);
    };
    let is_flawless_row = known_symbols(first.text, Notation::Capitals) == first.len;
    if is_digit_board(first) || (is_flawless_row && first.len >= LETTERS_OF_A_ROW) {
        return Ok(true);
    }

    // Anything less certain is a row only if a second one like it follows.
    let width = first.len;
    let is_row = if is_letter_row(first) {
        is_letter_row
    } else if is_digit_row(first) && may_be_digit_rows(&line, on_line.len(), width, options) {
        is_digit_row
    } else {
        return Ok(false);
    };
    let is_second_row = |piece: Fragment| piece.len == width && is_row(piece);
    if let Some(&second) = on_line.get(1) {
        return Ok(is_second_row(second));
    }
    source.look_ahead(|source| {
        source.skip_line()?;
        source.skip(Gaps::Punctuated)?;
        let line = as_text(source.line_opening(LINE_OPENING)?);
        let mut on_line = pieces(&line, sizes);
        Ok(on_line.next().is_some_and(is_second_row) && on_line.next().is_none())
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
fn is_digit_board(piece: Fragment) -> bool {
    let sizes = Sizes(None);
    let is_one_word = piece.len == piece.text.len();
    is_one_word
        && !is_round(piece.text.as_bytes())
        && known_symbols(piece.text, Notation::Digits) + 1 >= piece.len
        && (piece.len - 1..=piece.len + 1).any(|area| sizes.with_area(area).is_some())
}

/// Whether a piece is a row of letters, perhaps with a slip.
fn is_letter_row(piece: Fragment) -> bool {
    let slips = piece.len - known_symbols(piece.text, Notation::Capitals);
    piece.len > 1 && slips <= piece.len / LETTERS_OF_A_ROW
}

fn is_digit_row(piece: Fragment) -> bool {
    piece.len == piece.text.len() && known_symbols(piece.text, Notation::Digits) == piece.len
}

/// Whether so many words of `width` digits on a line are rows. They could be large numbers too.
fn may_be_digit_rows(line: &str, words: usize, width: usize, options: &ReadOptions) -> bool {
    let Some(size) = Sizes(None).with_width(width) else { return false };
    let has_rows_of_boards = [1, size.rows, 2 * size.rows].contains(&words);
    line.contains('/') || (has_rows_of_boards && options.target.is_none())
}
