//! Chooses the layout of an input that holds start boards only.

use std::ops::RangeInclusive;

use super::NumberReader;
use super::head::Opening;
use super::layout::{Layout, Sizing};
use super::trial::{Trial, ambiguous};
use crate::io::read::source::Source;
use crate::io::{InputFormat, ReadOptions};
use crate::model::{Error, Hint, MAX_SIDE, Order, Puzzle, Size};
use crate::rotation::table;

/// The sides of the square boards that may be written a board to a line.
const SIDES_ON_A_LINE: RangeInclusive<usize> = 3..=8;

/// The length of the first line decides. Where that leaves two layouts, the tiles may; or else
/// only one may fit the whole input.
pub fn choose(source: &mut Source, options: &ReadOptions) -> Result<NumberReader, Error> {
    let mut chooser = Chooser { head: Opening::peek(source)?, source, options };
    let size = match options.format {
        InputFormat::Bnuoj => Some(table::SIZE),
        _ => options.size,
    };
    match (size, chooser.head.body.width) {
        _ if options.format == InputFormat::Grid => chooser.grids(),
        (Some(size), 2) if size.cols != 2 && size.area() != 2 => chooser.grids(),
        (Some(size), _) => chooser.of_size(size),
        (None, 0) => chooser.grids(),
        (None, 1) if chooser.has_rows_of_digits() => {
            let cause = "these lines seem to be rows of digits: put spaces between the tiles";
            Err(chooser.source.place().malformed(cause))
        }
        (None, 1) => Ok(chooser.reader(Sizing::Side, chooser.has_lone_number())),
        (None, 2) => chooser.grids_or_smallest_squares(),
        (None, width) if chooser.head.body.may_be_grid() => {
            chooser.grids_on_lines_or_squares(width)
        }
        (None, width) => chooser.squares(width),
    }
}

/// Reads an input that was to have targets as start boards only, if all of it reads so.
pub fn try_without_targets(source: &mut Source, options: &ReadOptions) -> Option<Trial> {
    let options = ReadOptions {
        format: InputFormat::Auto,
        target: Some(Order::Sorted),
        // It has the most ways to write a tile.
        ..options.for_puzzle(Some(Puzzle::Sliding))
    };
    let trial = choose(source, &options).ok()?.try_out(source).ok()?;
    (trial.instances > 0).then_some(trial)
}

/// The setting that an input lacks which has passed [`try_without_targets`].
pub fn cure(trial: &Trial) -> Hint {
    let layout = trial.reader().layout;
    let is_bare =
        matches!(layout.sizing, Sizing::Inferred(_)) && !layout.is_counted && !layout.is_numbered;
    // Two such boards are more likely a start and its target.
    if is_bare && trial.instances == 2 { Hint::NameSize } else { Hint::NameTarget }
}

struct Chooser<'a> {
    head: Opening,
    source: &'a mut Source,
    options: &'a ReadOptions,
}

impl Chooser<'_> {
    fn has_lone_number(&self) -> bool {
        self.head.lone_number.is_some()
    }

    /// Whether the first two lines are one number each, and the second is too large for a side.
    fn has_rows_of_digits(&self) -> bool {
        let has_digits = self.head.lone_number.is_some_and(|number| number >= 10);
        has_digits && self.head.body.first.is_some_and(|number| number as usize > MAX_SIDE)
    }

    fn reader(&self, sizing: Sizing, is_counted: bool) -> NumberReader {
        let layout = Layout::new(sizing, is_counted, self.options);
        let layout = Layout { is_typed: self.head.has_typed, ..layout };
        NumberReader::new(layout, self.source, self.options)
    }

    /// Whether the first line is this side. If it is meant as a count, the boards are the same.
    fn opens_with_side(&self, side: usize) -> bool {
        self.head.lone_number.is_some_and(|number| number as usize == side)
    }

    fn square(&self, side: usize) -> NumberReader {
        if self.opens_with_side(side) {
            return self.reader(Sizing::Side, false);
        }
        self.reader(Sizing::Inferred(Size::new(side, side)), self.has_lone_number())
    }

    fn grids(&mut self) -> Result<NumberReader, Error> {
        if self.head.body.width == 2 {
            return Ok(self.reader(Sizing::Stated, self.has_lone_number()));
        }
        self.one_of([true, false].map(|is_counted| self.reader(Sizing::Stated, is_counted)))
    }

    fn of_size(&mut self, size: Size) -> Result<NumberReader, Error> {
        let sizing = Sizing::Known(size);
        if size.cols == 1 && self.has_lone_number() {
            return self.one_of([false, true].map(|is_counted| self.reader(sizing, is_counted)));
        }
        let is_square = size.rows == size.cols && self.options.format != InputFormat::Bnuoj;
        let mut reader = if is_square && self.opens_with_side(size.rows) {
            self.square(size.rows)
        } else {
            self.reader(sizing, self.has_lone_number())
        };
        reader.layout.is_numbered = self.head.body.width == size.area() + 1;
        Ok(reader)
    }

    fn grids_or_smallest_squares(&mut self) -> Result<NumberReader, Error> {
        let grids = self.grids()?;
        let squares = self.square(2);
        if !squares.first_boards(self.source).are_convincing {
            return Ok(grids);
        }
        self.one_of([grids, squares])
    }

    fn grids_on_lines_or_squares(&mut self, width: usize) -> Result<NumberReader, Error> {
        let squares = self.squares(width)?;
        if squares.first_boards(self.source).are_convincing {
            return Ok(squares);
        }
        let grids = self.reader(Sizing::Stated, self.has_lone_number());
        self.one_of([squares, grids]).map_err(|error| error.with_hint(Hint::NameFormat))
    }

    /// Square boards whose first line has `width` numbers: a row, or a whole board.
    fn squares(&mut self, width: usize) -> Result<NumberReader, Error> {
        let in_rows = self.square(width);
        let mut sides = SIDES_ON_A_LINE;
        let Some(side) = sides.find(|side| width == side * side || width == side * side + 1) else {
            return Ok(in_rows);
        };
        let mut on_lines = self.square(side);
        on_lines.layout.is_numbered = width > side * side;
        if on_lines.first_boards(self.source).are_convincing {
            return Ok(on_lines);
        }
        let lacks_serial =
            on_lines.layout.is_numbered && !matches!(self.head.body.first, Some(0 | 1));
        if lacks_serial || in_rows.first_boards(self.source).are_convincing {
            return Ok(in_rows);
        }
        self.one_of([on_lines, in_rows])
    }

    /// The reader that fits the whole input. If none does, the first, which will say why not.
    fn one_of(&mut self, readers: [NumberReader; 2]) -> Result<NumberReader, Error> {
        let trials: Vec<Trial> =
            readers.iter().filter_map(|reader| reader.try_out(self.source).ok()).collect();
        match &trials[..] {
            [] => Ok(readers[0]),
            [trial] => Ok(trial.reader()),
            both => Err(ambiguous(both, self.source.place(), Hint::NameSize)),
        }
    }
}
