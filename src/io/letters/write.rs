//! Writes a Dawnglare link that replays a drag.

use std::ops::RangeInclusive;

use super::Notation;
use super::notation::LETTERS;
use crate::io::write::Output;
use crate::model::{Error, ErrorKind, Instance, Size, Solution};

/// The board of a link that names no size.
pub(crate) const USUAL_SIZE: Size = Size::new(5, 6);

/// The site takes any other side in a link for the usual one.
const HONOURED_SIDES: RangeInclusive<usize> = 3..=9;

/// Checks that a link can show this instance.
pub(crate) fn check_link(instance: &Instance) -> Result<(), Error> {
    if !instance.puzzle().is_drag() {
        return Err(unsupported("a Dawnglare link holds only bead puzzles".into()));
    }
    let start = &instance.boards.start;
    if let Some(colour) = start.iter().find(|&&colour| Notation::Capitals.symbol(colour).is_none())
    {
        return Err(unsupported(format!(
            "a Dawnglare link has letters for colours 1 to {}, but none for {colour}",
            LETTERS.len()
        )));
    }
    check_size(instance.size())
}

/// Checks that the site would show a board of this size.
pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if HONOURED_SIDES.contains(&size.rows) && HONOURED_SIDES.contains(&size.cols) {
        return Ok(());
    }
    Err(unsupported(format!(
        "Dawnglare ignores the size {size}: it shows only boards with sides of {} to {}",
        HONOURED_SIDES.start(),
        HONOURED_SIDES.end()
    )))
}

fn unsupported(cause: String) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

/// The letters of the start of an instance that has passed [`check_link`].
pub(crate) fn board(instance: &Instance) -> String {
    instance.boards.start.iter().map(|&colour| &LETTERS[colour as usize - 1..][..1]).collect()
}

/// Writes the link for an instance that has passed [`check_link`].
pub(crate) fn write_link(out: &mut Output, instance: &Instance, solution: &Solution) {
    let size = instance.size();
    out.text("https://pad.dawnglare.com/?patt=");
    out.text(&board(instance));
    for (index, cell) in solution.path().enumerate() {
        out.text(if index == 0 { "&replay=" } else { "|" });
        out.number(size.index(cell) as u64);
    }
    if size != USUAL_SIZE {
        out.text(&format!("&height={}&width={}", size.rows, size.cols));
    }
    out.text("\n");
}
