//! The contest layouts, which are streams of numbers: `grid`, with or without a count, and `bnuoj`.

use crate::io::read::fault::{Fault, Place};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::model::{Colour, Instance, Puzzle, Rules, Size};
use crate::rotation::table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Grids,
    CountedGrids,
    Bnuoj,
    /// Typed 3×3 boards with no count before them.
    TypedPairs,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grids => "grids",
            Self::CountedGrids => "grids after a count",
            Self::Bnuoj => "bnuoj",
            Self::TypedPairs => "typed 3x3 boards",
        }
    }
}

/// Reads instance after instance of one layout.
#[derive(Clone, Copy, Debug)]
pub struct NumberReader {
    pub layout: Layout,
    /// Whether a word of nine digits may stand for a whole 3×3 board.
    pub typed: bool,
    /// Whether the user named the format, which settles what a look ahead cannot.
    pub named: bool,
    count: Option<u64>,
    done: u64,
    /// Whether the rest is known to parse, so that odd line breaks need no second look.
    proven: bool,
}

/// What the line breaks within one instance looked like.
#[derive(Default)]
struct Lines {
    numbers_in_line: usize,
    broken: bool,
    /// The end of the first line that held no whole number of rows, and how many numbers it held.
    ragged: Option<(Place, usize)>,
}

impl NumberReader {
    pub fn new(layout: Layout, typed: bool, named: bool) -> Self {
        Self { layout, typed, named, count: None, done: 0, proven: false }
    }

    pub fn is_bnuoj(&self) -> bool {
        matches!(self.layout, Layout::Bnuoj | Layout::TypedPairs)
    }

    /// Reads the whole input for nothing but its first fault. A reader that passes is proven.
    pub fn rehearse(
        &mut self,
        source: &mut Source,
        rules: Rules,
    ) -> Result<Result<(), Fault>, Fault> {
        let mut reader = Self { proven: true, ..*self };
        // A held cell that is off some board says nothing about the layout.
        let rules = Rules { puzzle: rules.puzzle, ..Rules::default() };
        let outcome = source.look_ahead(|source| {
            let mut instance = Instance::blank();
            while reader
                .read(source, rules, &mut instance)
                .map_err(|fault| fault.in_instance(reader.done + 1))?
                .is_some()
            {}
            Ok(())
        })?;
        self.proven = true;
        Ok(outcome)
    }

    /// How many instances the count still promises, once it has been read.
    pub fn promised(&self) -> Option<u64> {
        self.count.map(|count| count - self.done)
    }

    /// Notes instances that were read by other means.
    pub fn skipped(&mut self, instances: u64) {
        self.done += instances;
    }

    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// Reads the next instance and returns where it began, or `None` at a proper end.
    pub fn read(
        &mut self,
        source: &mut Source,
        rules: Rules,
        instance: &mut Instance,
    ) -> Result<Option<Place>, Fault> {
        if self.count.is_none() && matches!(self.layout, Layout::CountedGrids | Layout::Bnuoj) {
            self.count =
                Some(source.number()?.ok_or_else(|| truncated(source, "before the count"))?.into());
        }
        let (end_of_last, more) = (source.place(), source.skip(Gaps::Punctuated)?.is_some());
        let (place, count, done) = (source.place(), self.count.unwrap_or(0), self.done);
        match (self.promised(), more) {
            (None | Some(0), false) => return Ok(None),
            (Some(0), true) => {
                return Err(place
                    .fault(format!("wrong count: the count is {count}, but more data follows")));
            }
            (Some(_), false) => return Err(end_of_last.fault(format!(
                "truncated, or a wrong count: the count is {count}, but the input ends after {done}"
            ))),
            (_, true) => {}
        }
        let (puzzle, size) = if self.is_bnuoj() {
            (Puzzle::Rotation, table::SIZE)
        } else {
            let mut side = || source.number()?.ok_or_else(|| truncated(source, "within the size"));
            let size = Size::new(side()? as usize, side()? as usize);
            (source.declared_puzzle().unwrap_or(rules.puzzle), size)
        };
        instance.pose(Rules { puzzle, ..rules }, [size; 2]).map_err(|cause| place.fault(cause))?;

        let mut lines = Lines::default();
        for (name, board) in
            [("start", &mut instance.boards.start), ("target", &mut instance.boards.target)]
        {
            board.resize(size.area(), 0);
            let read = self.read_board(source, size, board, &mut lines)?;
            if read < size.area() {
                let ending = format!("after {read} of the {} numbers of the {name}", size.area());
                return Err(match lines.ragged {
                    Some(ragged) if !self.proven => ragged_row(ragged, size)
                        .noting(&format!("; truncated: the input ends {ending}")),
                    _ => truncated(source, &ending),
                });
            }
        }
        self.done += 1;
        if !self.proven {
            lines.broken |= place.line > end_of_last.line;
            self.check_lines(source, rules, size, &lines)?;
        }
        Ok(Some(place))
    }

    /// Returns how many numbers it got before the input ended.
    fn read_board(
        &self,
        source: &mut Source,
        size: Size,
        board: &mut [Colour],
        lines: &mut Lines,
    ) -> Result<usize, Fault> {
        if self.layout != Layout::TypedPairs
            && lines.numbers_in_line.is_multiple_of(size.cols)
            && source.digit_rows(size.cols, board)
        {
            (lines.numbers_in_line, lines.broken) = (0, true);
            return Ok(board.len());
        }
        let may_be_typed = self.typed && size == table::SIZE;
        let mut filled = 0;
        loop {
            if !(may_be_typed && filled == 0) {
                let read = source.plain_numbers(&mut board[filled..]);
                filled += read;
                lines.numbers_in_line += read;
            }
            if filled == board.len() {
                return Ok(filled);
            }
            let place = source.place();
            if source.window().first() == Some(&b'\n')
                || source.skip_in_line(Gaps::Punctuated)?.is_none()
            {
                let numbers = std::mem::take(&mut lines.numbers_in_line);
                if numbers != size.cols && !numbers.is_multiple_of(size.cols) {
                    lines.ragged.get_or_insert((place, numbers));
                }
                lines.broken = true;
                if source.peek(0)?.is_none() {
                    return Ok(filled);
                }
                source.advance_line();
            } else if let Some(word) = source.word()? {
                let digits = word.bytes();
                if may_be_typed
                    && filled == 0
                    && digits.len() == board.len()
                    && digits.iter().all(u8::is_ascii_digit)
                {
                    board
                        .iter_mut()
                        .zip(digits)
                        .for_each(|(tile, digit)| *tile = (digit - b'0').into());
                    return Ok(board.len());
                } else if self.layout == Layout::TypedPairs {
                    return Err(word.place.fault("a typed 3x3 board has nine digits"));
                }
                board[filled] = word.number()?;
                filled += 1;
                lines.numbers_in_line += 1;
            }
        }
    }

    /// A missing or an extra number shifts all that follows it, and would give answers to boards
    /// that nobody wrote. So before an oddly broken instance is believed, the rest must parse.
    fn check_lines(
        &mut self,
        source: &mut Source,
        rules: Rules,
        size: Size,
        lines: &Lines,
    ) -> Result<(), Fault> {
        let ends_line = source.window().first() == Some(&b'\n')
            || source.skip_in_line(Gaps::Punctuated)?.is_none();
        if lines.ragged.is_none() && (ends_line || !lines.broken) {
            return Ok(());
        }
        let place = source.place();
        let Err(later) = self.rehearse(source, rules)? else { return Ok(()) };
        let fault = match lines.ragged {
            Some(ragged) => ragged_row(ragged, size),
            None => place.fault(format!(
                "wrong count of numbers: this line goes on after the {size} boards are full"
            )),
        };
        match later.is_undecided() {
            true if self.named => Ok(()),
            true => {
                Err(fault.noting("; if the line breaks mean nothing, say so with --input-format"))
            }
            false => Err(fault.noting(&format!(
                "; read regardless of lines, the input fails at {}",
                &later.describe("")[1..]
            ))),
        }
    }
}

fn truncated(source: &Source, when: &str) -> Fault {
    source.place().fault(format!("truncated: the input ends {when}"))
}

fn ragged_row((place, numbers): (Place, usize), size: Size) -> Fault {
    let (cols, plural) = (size.cols, if numbers == 1 { "" } else { "s" });
    let what = if numbers < cols || 2 * (numbers % cols) > cols {
        "a number is missing"
    } else {
        "wrong count of numbers"
    };
    place.fault(format!(
        "{what}: this line has {numbers} number{plural}, but a row of a {size} board has {cols}"
    ))
}
