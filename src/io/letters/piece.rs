//! The pieces that a line of letter boards is made of: links, whole boards and rows.

use super::link::{is_comma_of_route, is_link};
use crate::io::read::text::is_gap;
use crate::model::Size;

/// The game's own sizes. Their areas differ, and so do their widths.
const SIZES: [Size; 3] = [Size::new(4, 5), Size::new(5, 6), Size::new(6, 7)];
/// A longer piece is meant as a whole board, unless a wider size has been named.
const LONGEST_ROW: usize = 12;

/// The sizes that a board may have: the one that the caller has named, and the game's own.
#[derive(Clone, Copy)]
pub(super) struct Sizes(pub Option<Size>);

impl Sizes {
    fn all(self) -> impl Iterator<Item = Size> {
        self.0.into_iter().chain(SIZES)
    }

    pub fn with_area(self, area: usize) -> Option<Size> {
        self.all().find(|size| size.area() == area)
    }

    pub fn with_width(self, cols: usize) -> Option<Size> {
        self.all().find(|size| size.cols == cols)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PieceKind {
    Link,
    Board,
    Row,
}

/// A word, or a stretch of single letters with gaps between them.
#[derive(Clone, Copy)]
pub(super) struct Fragment<'a> {
    pub text: &'a str,
    pub kind: PieceKind,
    /// How many cells it has, unless it is a link.
    pub len: usize,
}

impl<'a> Fragment<'a> {
    /// A row or a whole board, of `len` cells.
    fn of_cells(text: &'a str, len: usize, sizes: Sizes) -> Self {
        let may_be_row = len <= LONGEST_ROW || sizes.with_width(len).is_some();
        let is_row = may_be_row && sizes.with_area(len).is_none();
        Self { text, kind: if is_row { PieceKind::Row } else { PieceKind::Board }, len }
    }
}

/// The characters of a piece that stand for cells, each with its offset.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|&(_, character)| !is_gap(character))
}

/// The pieces of a line, which gaps and slashes part, up to any comment.
pub(super) fn pieces(line: &str, sizes: Sizes) -> Pieces<'_> {
    Pieces { rest: line, sizes }
}

pub(super) struct Pieces<'a> {
    rest: &'a str,
    sizes: Sizes,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Fragment<'a>;

    fn next(&mut self) -> Option<Fragment<'a>> {
        let follows_slash = self.rest.starts_with('/');
        let text = self.rest.trim_start_matches(|character| is_gap(character) || character == '/');
        if text.is_empty() || text.starts_with('#') {
            return None;
        }
        let piece = match first_word(text) {
            (_, 1) => spelt_out(text, self.sizes),
            // No link begins in the middle of a word.
            (word, len) if follows_slash => Fragment::of_cells(word, len, self.sizes),
            (word, len) => link(text, word).unwrap_or(Fragment::of_cells(word, len, self.sizes)),
        };
        self.rest = &text[piece.text.len()..];
        Some(piece)
    }
}

/// What `text` has before its first gap, slash or comment, and how many characters that is.
#[inline]
fn first_word(text: &str) -> (&str, usize) {
    // Most boards are only such bytes, which need no decoding.
    let plain = text.bytes().take_while(|&byte| matches!(byte, b'?'..=b'z')).count();
    let ends_word = |character| is_gap(character) || matches!(character, '/' | '#');
    let rest = &text[plain..];
    let rest = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
    (&text[..plain + rest.len()], plain + rest.chars().count())
}

/// The link that `text` begins with, if it does. It goes on past the end of its first `word`.
#[inline]
fn link<'a>(text: &'a str, word: &str) -> Option<Fragment<'a>> {
    let goes_on =
        text[word.len()..].starts_with('/') || word.contains('=') || word.starts_with("www.");
    if !goes_on {
        return None;
    }
    let mut gaps = text.match_indices(is_gap).map(|(index, _)| index);
    let end = gaps.find(|&index| !is_comma_of_route(text, index));
    let whole = &text[..end.unwrap_or(text.len())];
    is_link(whole).then_some(Fragment { text: whole, kind: PieceKind::Link, len: 0 })
}

/// The single characters, with gaps between them, that `text` begins with.
fn spelt_out(text: &str, sizes: Sizes) -> Fragment<'_> {
    let mut rest = text;
    let mut len = 0;
    loop {
        let next = rest.trim_start_matches(is_gap);
        let (word, 1) = first_word(next) else {
            return Fragment::of_cells(&text[..text.len() - rest.len()], len, sizes);
        };
        rest = &next[word.len()..];
        len += 1;
    }
}
