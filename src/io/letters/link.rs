//! Links that hold a board: Dawnglare's `patt=LETTERS`, and other simulators' `layout=DIGITS`.

use super::write::{USUAL_SIZE, check_size};
use crate::model::{Error, ErrorKind, Size};

const BOARD_KEYS: [&str; 2] = ["patt", "layout"];
/// Names a board that is stored on the site.
const STORED_KEY: &str = "s";

/// Whether a word is meant as a link, to whatever site.
pub(crate) fn is_link(word: &str) -> bool {
    word.contains("://") || word.starts_with("www.") || is_board_link(word)
}

/// Whether a word is meant as a link to a board, even a faulty one.
pub(super) fn is_board_link(word: &str) -> bool {
    let has_key = |key| field(word, key).is_some();
    let is_on_site = word.contains("dawnglare.com") && word.contains('?');
    is_on_site || (word.contains('=') && BOARD_KEYS.into_iter().any(has_key))
}

/// Whether the character at `index` is the comma in a field such as `route=05,3467`. Any other comma
/// ends a link, as it would in a spreadsheet's row.
pub(super) fn is_comma_of_route(link: &str, index: usize) -> bool {
    let before_digits = link[..index].trim_end_matches(|digit: char| digit.is_ascii_digit());
    link[index..].starts_with(',') && before_digits.ends_with("route=")
}

pub(crate) fn field<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let mut fields = link.split(['?', '&', '#']).filter_map(|field| field.split_once('='));
    let (_, value) = fields.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    // Mail and chat programs put a link in angle brackets.
    Some(value.trim_end_matches('>'))
}

/// The part of a link that spells its board, and the board's size if the link gives it.
pub(crate) fn board(link: &str) -> Result<(&str, Option<Size>), Error> {
    let Some(symbols) = BOARD_KEYS.into_iter().find_map(|key| field(link, key)) else {
        return Err(match field(link, STORED_KEY) {
            Some(_) => Error::new(
                ErrorKind::Unsupported,
                "a ?s= link names a board that is stored on the site, and cannot be read offline: \
                 use the board's letters, or a link with patt=",
            ),
            None => {
                Error::new(ErrorKind::Malformed, "the link has no patt= or layout= with a board")
            }
        });
    };
    let height = side(link, "height")?;
    let width = side(link, "width")?;
    if height.is_none() && width.is_none() {
        return Ok((symbols, None));
    }
    let size = Size::new(height.unwrap_or(USUAL_SIZE.rows), width.unwrap_or(USUAL_SIZE.cols));
    check_size(size)?;
    Ok((symbols, Some(size)))
}

fn side(link: &str, name: &str) -> Result<Option<usize>, Error> {
    let no_number =
        |_| Error::new(ErrorKind::Malformed, format!("the link's {name} is not a number"));
    field(link, name).map(|value| value.parse().map_err(no_number)).transpose()
}
