//! Finds the lines of one instance of letter boards.

use super::piece::{Fragment, PieceKind, Sizes, pieces};
use crate::io::ReadOptions;
use crate::io::read::lines::{Fit, LINE_OPENING, LONGEST_LINE, begin_next_line, take_lines};
use crate::io::read::source::Source;
use crate::io::read::text::as_text;
use crate::model::Error;

/// Counts boards, and the rows of one that is not yet whole.
#[derive(Clone, Copy, Default)]
struct BoardCounter {
    boards: usize,
    rows: usize,
    /// How many rows the last board in rows has, or is to have. 0 if no size has its width.
    height: usize,
}

impl BoardCounter {
    fn add(&mut self, piece: Fragment, sizes: Sizes) {
        if piece.kind != PieceKind::Row {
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
    let mut tally = BoardCounter::default();
    let mut is_first_line = true;
    let mut ends_in_lone_row = false;
    take_lines(source, text, LONGEST_LINE, |line| {
        let line = as_text(line);
        let mut with_line = tally;
        let mut count = 0;
        for piece in pieces(&line, sizes) {
            with_line.add(piece, sizes);
            count += 1;
            ends_in_lone_row = count == 1 && piece.kind == PieceKind::Row;
        }
        if !std::mem::take(&mut is_first_line) && with_line.begun() > wanted {
            ends_in_lone_row = false;
            return Fit::BeginsNext;
        }
        // Several rows on a line are all that their board has.
        if count > 1 {
            with_line = BoardCounter { boards: with_line.begun(), ..BoardCounter::default() };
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
        let line = as_text(source.line_opening(LINE_OPENING)?);
        if !pieces(&line, sizes).map(|piece| piece.kind).eq([PieceKind::Row]) {
            break;
        }
        rows += 1;
        source.skip_line()?;
    }
    Ok(rows)
}
