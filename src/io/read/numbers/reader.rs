//! Reads instance after instance of one layout, word by word.

use super::cells::{Cells, Found, Role, are_distinct, is_typed_board};
use super::layout::{Layout, Sizing};
use super::rows::Rows;
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::io::{InputFormat, ReadOptions, Warning, WarningKind};
use crate::model::{Choice, Colour, Error, ErrorKind, Hint, Puzzle, Rules, Size};
use crate::rotation::table;

#[derive(Clone, Copy, Debug)]
pub struct NumberReader {
    pub layout: Layout,
    /// The puzzle where the input names none.
    puzzle: Puzzle,
    /// Whether the caller named the format or the size, which settles what a look ahead cannot.
    is_named: bool,
    first_line: u64,
    count: Option<u64>,
    /// The last side that the input gave.
    pub(super) side: Option<usize>,
    /// How many instances have been read.
    pub(super) done: u64,
    /// Whether the rest is known to parse, so that odd line breaks need no second look.
    pub(super) is_proven: bool,
    /// Whether, so far, each count and size had a line to itself, and each board whole lines.
    pub(super) agrees_with_lines: bool,
    pub(super) has_met_ragged: bool,
    /// Whether an empty line has stood among the close rows of a board.
    pub(super) has_met_parted: bool,
    pub(super) has_met_typed: bool,
}

impl NumberReader {
    /// A reader for the numbers at the front of `source`.
    pub fn new(mut layout: Layout, source: &Source, options: &ReadOptions) -> Self {
        let asked = source.directive().map(|directive| directive.puzzle).or(options.rules.puzzle);
        layout.is_queries = layout.means_queries(asked, options);
        Self {
            layout,
            puzzle: asked.unwrap_or_default(),
            is_named: options.format != InputFormat::Auto || options.size.is_some(),
            first_line: source.place().line,
            count: None,
            side: None,
            done: 0,
            is_proven: false,
            agrees_with_lines: true,
            has_met_ragged: false,
            has_met_parted: false,
            has_met_typed: false,
        }
    }

    /// How many more instances there may be. None, until a count has been read.
    pub(super) fn allowance(&self) -> u64 {
        match self.count {
            Some(count) => count - self.done,
            None if self.layout.is_counted => 0,
            None => u64::MAX,
        }
    }

    /// The puzzle of the next instance.
    #[inline]
    pub(super) fn next_puzzle(&self, source: &mut Source) -> Puzzle {
        let directive = source.directive();
        if !self.layout.is_queries {
            return directive.map_or(self.puzzle, |directive| directive.puzzle);
        }
        if let Some(directive) = directive
            && directive.puzzle != Puzzle::Rotation
            && !source.is_looking_ahead()
        {
            let name = directive.puzzle.name();
            let cause = format!("\"# puzzle: {name}\" has no effect among 3x3 rotation queries");
            source.warnings.add(Warning::new(WarningKind::Directive, name, directive.place, cause));
        }
        Puzzle::Rotation
    }

    /// Appends the next instance to `cells`, or gives `None` at a proper end.
    pub fn read(&mut self, source: &mut Source, cells: &mut Cells) -> Result<Option<Found>, Error> {
        if !self.finds_instance(source)? {
            return Ok(None);
        }
        self.read_instance(source, cells).map(Some)
    }

    /// Skips to the next instance, and checks against the count whether there should be one.
    fn finds_instance(&mut self, source: &mut Source) -> Result<bool, Error> {
        if self.layout.is_counted && self.count.is_none() {
            self.count = Some(required_number(source, "before the count")?.into());
            self.agrees_with_lines &= source.ends_line()?;
        }
        let has_more = source.skip(Gaps::Punctuated)?.is_some();
        let Some(count) = self.count else { return Ok(has_more) };
        let done = self.done;
        if has_more && done == count {
            let cause = format!("wrong count: the count is {count}, but more data follows");
            return Err(source.place().malformed(cause));
        }
        if !has_more && done < count {
            let cause = format!(
                "truncated, or a wrong count: the count is {count}, but the input ends after {done}"
            );
            return Err(source.place().error(ErrorKind::Truncated, cause));
        }
        Ok(has_more)
    }

    fn read_instance(&mut self, source: &mut Source, cells: &mut Cells) -> Result<Found, Error> {
        let place = source.place();
        let puzzle = self.next_puzzle(source);
        let size = self.read_size(source)?;
        // A held cell that is off this board spoils only this instance, so that is checked later.
        Rules::new(puzzle).check(size).map_err(|error| error.at(place))?;
        let mut serial = None;
        if self.layout.is_numbered {
            let word = source.word()?.ok_or_else(|| truncated(source, "after the side"))?;
            serial = Some(word.serial_number()?);
        }
        let first = cells.colours.len();
        let mut found = Found { place, size, puzzle, range: first..first };
        let mut rows = Rows::new(size);
        for &role in &[Role::Start, Role::Target][..self.layout.boards_per_instance()] {
            self.read_board(source, cells, &found, role, &mut rows)?;
        }
        found.range.end = cells.colours.len();
        self.done += 1;
        self.check_lines(source, size, &rows)?;
        self.check_spacing(source, &cells.colours[first..], &mut rows)?;
        if serial.is_some_and(|serial| is_first_tile(serial, &cells.colours[first..])) {
            return Err(place.malformed(format!(
                "this line has a number too many for a {size} board, and it seems to be the last: \
                 only a serial number before the tiles is passed over"
            )));
        }
        Ok(found)
    }

    fn read_size(&mut self, source: &mut Source) -> Result<Size, Error> {
        match self.layout.sizing {
            Sizing::Known(size) | Sizing::Inferred(size) => Ok(size),
            Sizing::Stated => {
                let line = source.place().line;
                let rows = required_number(source, "within the size")?;
                let cols = required_number(source, "within the size")?;
                self.agrees_with_lines &= source.place().line == line && source.ends_line()?;
                Ok(Size::new(rows as usize, cols as usize))
            }
            Sizing::Side => {
                let side = match self.side {
                    Some(side) if !source.look_ahead(is_at_side)? => side,
                    _ => required_number(source, "before the side")? as usize,
                };
                self.side = Some(side);
                Ok(Size::new(side, side))
            }
        }
    }

    /// Appends one board of `found` to `cells`.
    fn read_board(
        &mut self,
        source: &mut Source,
        cells: &mut Cells,
        found: &Found,
        role: Role,
        rows: &mut Rows,
    ) -> Result<(), Error> {
        let area = found.size.area();
        let first = cells.colours.len();
        let end = first + area;
        cells.colours.resize(end, 0);
        let may_be_typed = self.layout.is_typed && found.size == table::SIZE;
        let mut next = first;
        loop {
            let plain = source.plain_numbers(&mut cells.colours[next..]);
            next += plain;
            rows.add_cells(plain);
            if next == end {
                self.agrees_with_lines &= source.ends_line()?;
                return Ok(());
            }
            let place = source.place();
            if source.ends_line()? {
                rows.end_line(place);
                if source.peek(0)?.is_none() {
                    let read = next - first;
                    let ending =
                        format!("after {read} of the {area} numbers of the {}", role.name());
                    return Err(self.doubting_size(self.cut_short(source, rows, &ending)));
                }
                source.advance_line();
            } else if let Some(word) = source.word()? {
                if may_be_typed && next == first && is_typed_board(word.bytes()) {
                    self.has_met_typed = true;
                    rows.add_cells(area);
                    return cells.set_typed(first, &word, found.puzzle, role);
                }
                cells.set(next, &word, found.puzzle, role)?;
                next += 1;
                rows.add_cells(1);
            }
        }
    }

    /// The error for an input that ends within a board. A short line is the likelier cause.
    fn cut_short(&self, source: &Source, rows: &Rows, ending: &str) -> Error {
        match rows.ragged_error().filter(|_| !self.is_proven || self.layout.rests_on_lines()) {
            Some(error) => error.noting(&format!("; truncated: the input ends {ending}")),
            None => truncated(source, ending),
        }
    }

    /// Adds a hint to an error about a board's shape, if its size was only inferred.
    fn doubting_size(&self, error: Error) -> Error {
        match self.layout.sizing {
            Sizing::Inferred(size) => error
                .noting(&format!(" (the first line suggests {size})"))
                .with_hint(Hint::NameSize),
            _ => error,
        }
    }

    /// An empty line among close rows shows that the boards are not square, unless the tiles are
    /// all different: two boards that ran together would repeat some.
    fn check_spacing(
        &mut self,
        source: &Source,
        tiles: &[Colour],
        rows: &mut Rows,
    ) -> Result<(), Error> {
        rows.end_line(source.place());
        self.has_met_parted |= rows.is_parted();
        if !matches!(self.layout.sizing, Sizing::Inferred(_)) {
            return Ok(());
        }
        match rows.uneven_error() {
            Some(error) if !are_distinct(tiles) => Err(self.doubting_size(error)),
            _ => Ok(()),
        }
    }

    /// A missing or an extra number shifts all that follows it, and would give answers to boards
    /// that nobody wrote. So before an oddly broken instance is believed, the rest must parse.
    fn check_lines(&mut self, source: &mut Source, size: Size, rows: &Rows) -> Result<(), Error> {
        let ends_line = source.ends_line()?;
        let place = source.place();
        if ends_line && !rows.is_ragged() {
            return Ok(());
        }
        self.agrees_with_lines = false;
        self.has_met_ragged |= rows.is_ragged();
        let rests_on_lines = self.layout.rests_on_lines();
        let is_all_one_line = place.line == self.first_line;
        if !rests_on_lines && (self.is_proven || is_all_one_line) {
            return Ok(());
        }
        let error = rows.ragged_error().unwrap_or_else(|| {
            let boards = if self.layout.has_targets { "boards are" } else { "board is" };
            place.malformed(format!(
                "wrong count of numbers: this line goes on after the {size} {boards} full"
            ))
        });
        if rests_on_lines {
            return Err(self.doubting_size(error));
        }
        match self.try_out(source) {
            Err(later) => {
                let note = format!("; read regardless of lines, the input fails at {later}");
                return Err(error.noting(&note));
            }
            Ok(trial) if !trial.is_whole && !self.is_named => {
                let note = "; the pipe is too long to tell whether its line breaks mean anything";
                return Err(error.noting(note).with_hint(Hint::NameFormat));
            }
            Ok(_) => self.is_proven = true,
        }
        Ok(())
    }
}

/// Whether a line's first number is rather a tile than its last is: with it, and only so, the tiles
/// are numbers in a row. Lists of puzzles often end each line with its solution's length.
fn is_first_tile(serial: u32, tiles: &[Colour]) -> bool {
    let are_in_a_row = |tiles: &[Colour]| {
        let span = tiles.iter().max().zip(tiles.iter().min()).map(|(most, least)| most - least);
        span == Some(tiles.len() as Colour - 1) && are_distinct(tiles)
    };
    !are_in_a_row(tiles) && are_in_a_row(&[&[serial], &tiles[..tiles.len() - 1]].concat())
}

/// Whether the next line holds one number, and that is no typed board.
fn is_at_side(source: &mut Source) -> Result<bool, Error> {
    let is_typed = source.word()?.is_some_and(|word| is_typed_board(word.bytes()));
    Ok(!is_typed && source.ends_line()?)
}

#[inline]
fn required_number(source: &mut Source, when: &str) -> Result<u32, Error> {
    source.number()?.ok_or_else(|| truncated(source, when))
}

fn truncated(source: &Source, when: &str) -> Error {
    source.place().error(ErrorKind::Truncated, format!("truncated: the input ends {when}"))
}
