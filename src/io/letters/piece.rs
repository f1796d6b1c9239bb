//! The pieces that a line of letter boards is made of: links, whole boards and rows.

use super::link::is_link;
use crate::io::read::text::{is_gap, words};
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
        self.all().find(|size| size.rows.checked_mul(size.cols) == Some(area))
    }

    pub fn with_width(self, cols: usize) -> Option<Size> {
        self.all().find(|size| size.cols == cols)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Link,
    Board,
    Row,
}

/// A word, or a stretch of single letters with gaps between them.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// How many cells it has, unless it is a link.
    pub len: usize,
}

impl<'a> Piece<'a> {
    fn new(text: &'a str, sizes: Sizes) -> Self {
        if !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            let len = symbols(text).count();
            let kind = if is_link(text) { Kind::Link } else { Self::kind(len, sizes) };
            return Self { text, kind, len };
        }
        Self { text, kind: Self::kind(text.len(), sizes), len: text.len() }
    }

    fn kind(len: usize, sizes: Sizes) -> Kind {
        let may_be_row = len <= LONGEST_ROW || sizes.with_width(len).is_some();
        if may_be_row && sizes.with_area(len).is_none() { Kind::Row } else { Kind::Board }
    }
}

/// The characters of a piece that stand for cells, each with its offset.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|&(_, character)| !is_gap(character))
}

/// A line without its comment. A `#` within a link is part of that.
pub(super) fn without_comment(line: &str) -> &str {
    let opens_comment = |&(index, _): &(usize, &str)| {
        let word_so_far = line[..index].rsplit(is_gap).next().unwrap_or_default();
        !is_link(word_so_far)
    };
    let mut marks = line.match_indices('#');
    let comment = marks
        .next()
        .filter(opens_comment)
        .or_else(|| marks.find(|&(index, _)| line[..index].ends_with(is_gap)));
    comment.map_or(line, |(index, _)| &line[..index])
}

/// The pieces of a line, which gaps and slashes part.
pub(super) fn pieces(line: &str, sizes: Sizes) -> impl Iterator<Item = Piece<'_>> {
    let line = without_comment(line);
    let has_link = line.contains(['=', ':']) && words(line).any(is_link);
    let stretches = line.split(move |character| character == '/' && !has_link);
    stretches.flat_map(move |stretch| {
        let is_spelt_out = words(stretch).all(|word| word.len() == 1);
        let parts =
            stretch.trim_matches(is_gap).split(move |character| !is_spelt_out && is_gap(character));
        parts.filter(|text| !text.is_empty()).map(move |text| Piece::new(text, sizes))
    })
}
