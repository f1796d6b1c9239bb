//! Reads the letter boards of one instance.

use bitvec::vec::BitVec;

use super::notation::LETTERS;
use super::piece::{Fragment, PieceKind, Sizes, pieces, symbols};
use super::{Notation, link};
use crate::io::read::Warnings;
use crate::io::read::text::{FREE_MARKS, as_text, quote};
use crate::io::{Entry, Origin, ReadOptions, Warning, WarningKind};
use crate::model::{Colour, Error, Hint, Place, Puzzle, Size, check_same_size};

/// Reads `text` into `entry`, which has its place and is otherwise empty.
pub(crate) fn read(
    text: &[u8],
    options: &ReadOptions,
    entry: &mut Entry,
    warnings: &mut Warnings,
) -> Result<(), Error> {
    let text = as_text(text);
    let sizes = Sizes(options.size);
    let lines = text.split('\n').zip(0..);
    let pieces =
        lines.flat_map(|(line, number)| pieces(line, sizes).map(move |piece| (piece, number)));
    let mut parser = Parser {
        text: &text,
        place: entry.place,
        sizes,
        pieces: pieces.peekable(),
        is_double_spaced: None,
    };
    let rules = options.for_puzzle(Some(Puzzle::Beads)).rules.resolve();
    let boards = &mut entry.instance.boards;

    let start = parser.board(&mut boards.start, None)?;
    let start = start.ok_or_else(|| entry.place.malformed("the line holds no board"))?;
    boards.size = start.size;
    entry.origin = Origin::Letters(start.notation);
    if options.has_targets() {
        let Some(target) = parser.board(&mut boards.target, Some(&mut boards.free))? else {
            let cause =
                "wrong count: an instance is two boards, start and target, but this one has 1";
            return Err(entry.place.malformed(cause).with_hint(Hint::PlayForCombos));
        };
        check_same_size(start.size, "target", target.size)?;
        if target.first_line > start.first_line && !boards.is_pattern() {
            warn_if_unrelated(&boards.start, &boards.target, entry.place, warnings);
        }
    } else {
        options.supply_target(boards, &rules);
    }
    parser.expect_end(options)?;
    entry.instance.complete(rules)
}

/// Boards on separate lines are a pair only by their order, so a list of lone boards reads as pairs.
fn warn_if_unrelated(start: &[Colour], target: &[Colour], place: Place, warnings: &mut Warnings) {
    let count = |board: &[Colour], colour| board.iter().filter(|&&other| other == colour).count();
    if (1..=LETTERS.len() as Colour).any(|colour| count(start, colour) != count(target, colour)) {
        let cause = "this board and the next were read as start and target, but have other beads";
        let warning = Warning::new(WarningKind::Pairing, "letters", place, cause.into());
        warnings.add(warning.with_hint(Hint::PlayForCombos));
    }
}

/// What is known of a board once it is read.
struct BoardRead {
    size: Size,
    notation: Notation,
    /// Counted from the instance's first.
    first_line: usize,
}

/// Where the cells of a board go.
struct BoardCells<'a> {
    colours: &'a mut Vec<Colour>,
    /// Set for a target.
    free: Option<&'a mut BitVec>,
    /// Set by the first symbol that is no free cell.
    notation: Option<Notation>,
}

struct Parser<'a, Pieces: Iterator> {
    text: &'a str,
    place: Place,
    sizes: Sizes,
    /// Each with its line, counted from the instance's first.
    pieces: std::iter::Peekable<Pieces>,
    /// Whether the first two rows had an empty line between them.
    is_double_spaced: Option<bool>,
}

impl<'a, Pieces: Iterator<Item = (Fragment<'a>, usize)>> Parser<'a, Pieces> {
    fn place_of(&self, part: &str) -> Place {
        self.place.of_part(self.text, part)
    }

    /// Reads the next board, if there is one.
    fn board(
        &mut self,
        colours: &mut Vec<Colour>,
        free: Option<&mut BitVec>,
    ) -> Result<Option<BoardRead>, Error> {
        let Some((first, first_line)) = self.pieces.next() else { return Ok(None) };
        let mut cells = BoardCells { colours, free, notation: None };
        let size = match first.kind {
            PieceKind::Row => self.read_rows(first, first_line, &mut cells)?,
            PieceKind::Board => self.read_whole(first.text, None, &mut cells)?,
            PieceKind::Link => {
                let (text, size) =
                    link::board(first.text).map_err(|error| error.at(self.place_of(first.text)))?;
                self.read_whole(text, size, &mut cells)?
            }
        };
        if let Some(free) = cells.free.filter(|free| !free.is_empty()) {
            free.resize(size.area(), false);
        }
        Ok(Some(BoardRead { size, notation: cells.notation.unwrap_or_default(), first_line }))
    }

    fn read_whole(
        &self,
        text: &str,
        size: Option<Size>,
        cells: &mut BoardCells,
    ) -> Result<Size, Error> {
        self.read_symbols(text, cells)?;
        let count = cells.colours.len();
        let wrong_count = |expected: String| {
            let cause = format!("wrong count: {expected} letters, but this one has {count}");
            self.place_of(text).malformed(cause)
        };
        match size.or(self.sizes.with_area(count)).or(self.sizes.0) {
            Some(size) if size.area() == count => Ok(size),
            Some(size) => Err(wrong_count(format!("a {size} board has {}", size.area()))),
            None => Err(wrong_count("a board has 20, 30 or 42".into())),
        }
    }

    fn read_rows(
        &mut self,
        first: Fragment,
        first_line: usize,
        cells: &mut BoardCells,
    ) -> Result<Size, Error> {
        self.read_symbols(first.text, cells)?;
        let cols = first.len;
        let Some(size) = self.sizes.with_width(cols) else {
            let cause =
                format!("wrong count: a row has 5, 6 or 7 letters, but this one has {cols}");
            return Err(self.place_of(first.text).malformed(cause).with_hint(Hint::NameSize));
        };
        let mut last_line = first_line;

        for rows in 1..size.rows {
            // Rows are evenly spaced, so an empty line among close ones ends the board.
            let is_next_row = |&(piece, line): &(Fragment, usize)| {
                let is_apart = line > last_line + 1;
                piece.kind == PieceKind::Row
                    && *self.is_double_spaced.get_or_insert(is_apart) == is_apart
            };
            let Some((row, line)) = self.pieces.next_if(is_next_row) else {
                let cause = format!(
                    "wrong count: a {size} board has {} rows, but this one has {rows}",
                    size.rows
                );
                return Err(self.place_of(first.text).malformed(cause).with_hint(Hint::NameSize));
            };
            if row.len != cols {
                let cause = format!(
                    "wrong count: this row has {} letters, but the first has {cols}",
                    row.len
                );
                return Err(self.place_of(row.text).malformed(cause));
            }
            self.read_symbols(row.text, cells)?;
            last_line = line;
        }
        Ok(size)
    }

    fn read_symbols(&self, text: &str, cells: &mut BoardCells) -> Result<(), Error> {
        let is_all_free = text.chars().all(is_free_mark);
        if cells.notation.is_none() && !is_all_free {
            cells.notation = Some(Notation::of(text));
        }
        let notation = cells.notation.unwrap_or(Notation::Capitals);
        if notation.read_plain(text, cells.colours) {
            return Ok(());
        }
        for (offset, symbol) in symbols(text) {
            if let Some(colour) = notation.colour(symbol) {
                cells.colours.push(colour);
            } else if let Some(free) = cells.free.as_mut().filter(|_| is_free_mark(symbol)) {
                free.resize(cells.colours.len(), false);
                free.push(true);
                cells.colours.push(0);
            } else {
                return Err(self.place_of(&text[offset..]).malformed(no_colour(symbol, notation)));
            }
        }
        Ok(())
    }

    fn expect_end(&mut self, options: &ReadOptions) -> Result<(), Error> {
        let Some((spare, _)) = self.pieces.next() else { return Ok(()) };
        let place = self.place_of(spare.text);
        Err(match (spare.kind, options.has_targets()) {
            (PieceKind::Row, _) => place
                .malformed("wrong count: the board is full, but more rows follow")
                .with_hint(Hint::NameSize),
            (_, true) => place.malformed(
                "wrong count: an instance is two boards, start and target, but more follow",
            ),
            (_, false) => place.malformed(
                "wrong count: an instance is one start board, but more follow on its line",
            ),
        })
    }
}

fn is_free_mark(symbol: char) -> bool {
    u8::try_from(symbol).is_ok_and(|byte| FREE_MARKS.contains(&byte))
}

fn no_colour(symbol: char, notation: Notation) -> String {
    let quoted = quote(symbol.to_string().as_bytes());
    if is_free_mark(symbol) {
        format!("{quoted} is a free cell, which only a target may have")
    } else if notation == Notation::Digits {
        format!("{quoted} is not one of the digits 0 to 7")
    } else {
        format!("{quoted} is not one of the letters {LETTERS}")
    }
}
