//! The cells of boards that were read word by word, and how cells become an instance.

use std::ops::Range;

use crate::io::read::scanner::Word;
use crate::io::read::text::{FREE_MARKS, quote};
use crate::io::{Entry, ReadOptions};
use crate::model::{BLANK, Colour, Error, ErrorKind, Hint, Place, Puzzle, Rules, Size};
use crate::rotation::rank::CELLS;

/// The ways to write a sliding puzzle's blank.
const BLANK_MARKS: &[u8] = b"xX_.";

/// An instance that has been read into [`Cells`].
pub struct Found {
    pub place: Place,
    pub size: Size,
    pub puzzle: Puzzle,
    /// Its part of [`Cells::colours`]: the start, and then the target if it has one.
    pub range: Range<usize>,
}

/// Board after board, each row by row.
#[derive(Default)]
pub struct Cells {
    pub colours: Vec<Colour>,
    /// The indices of the free cells, rising.
    free: Vec<usize>,
}

/// Which of an instance's boards is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Start,
    Target,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target => "target",
        }
    }
}

impl Cells {
    pub fn clear(&mut self) {
        self.colours.clear();
        self.free.clear();
    }

    /// Sets the cell at `index` to what `word` stands for.
    pub fn set(
        &mut self,
        index: usize,
        word: &Word,
        puzzle: Puzzle,
        role: Role,
    ) -> Result<(), Error> {
        if let [symbol] = *word.bytes() {
            return self
                .set_symbol(index, symbol, puzzle, role)
                .map_err(|error| error.at(word.place));
        }
        self.colours[index] = word.number()?;
        Ok(())
    }

    /// Sets the nine cells from `first` on to the characters of a typed board.
    pub fn set_typed(
        &mut self,
        first: usize,
        word: &Word,
        puzzle: Puzzle,
        role: Role,
    ) -> Result<(), Error> {
        for (offset, &symbol) in word.bytes().iter().enumerate() {
            self.set_symbol(first + offset, symbol, puzzle, role)
                .map_err(|error| error.at(word.place.after(&word.bytes()[..offset])))?;
        }
        Ok(())
    }

    #[inline]
    fn set_symbol(
        &mut self,
        index: usize,
        symbol: u8,
        puzzle: Puzzle,
        role: Role,
    ) -> Result<(), Error> {
        if symbol.is_ascii_digit() {
            self.colours[index] = (symbol - b'0').into();
        } else if puzzle == Puzzle::Sliding && BLANK_MARKS.contains(&symbol) {
            self.colours[index] = BLANK;
        } else if role == Role::Target && FREE_MARKS.contains(&symbol) {
            self.colours[index] = 0;
            self.free.push(index);
        } else {
            return Err(bad_symbol(symbol));
        }
        Ok(())
    }

    /// Makes `found` the instance of `entry`.
    pub fn set_boards(
        &self,
        entry: &mut Entry,
        found: &Found,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let area = found.size.area();
        let target_start = found.range.start + area;
        let from = self.free.partition_point(|&index| index < target_start);
        for index in self.free[from..].iter().take_while(|&&index| index < found.range.end) {
            let free = &mut entry.instance.boards.free;
            free.resize(area, false);
            free.set(index - target_start, true);
        }
        let is_pattern = entry.instance.boards.is_pattern();
        let colours = &self.colours[found.range.clone()];
        set_boards(entry, found.size, colours, &options.rules.resolve(), options).map_err(|error| {
            let wants_beads = is_pattern && found.puzzle == Puzzle::Rotation;
            if wants_beads { error.with_hint(Hint::NamePuzzle(Puzzle::Beads)) } else { error }
        })
    }
}

#[cold]
fn bad_symbol(symbol: u8) -> Error {
    let mut cause = format!("{} is not a number", quote(&[symbol]));
    if FREE_MARKS.contains(&symbol) {
        cause += ", and only a target may have free cells";
    }
    if !BLANK_MARKS.contains(&symbol) {
        return Error::new(ErrorKind::Malformed, cause);
    }
    cause += "; it could be the blank of a sliding puzzle";
    Error::new(ErrorKind::Malformed, cause).with_hint(Hint::NamePuzzle(Puzzle::Sliding))
}

pub fn are_distinct<T: Copy + Ord>(tiles: &[T]) -> bool {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

/// Whether a word could be a whole 3×3 board.
pub fn is_typed_board(word: &[u8]) -> bool {
    let is_cell = |symbol: &u8| {
        symbol.is_ascii_digit() || BLANK_MARKS.contains(symbol) || FREE_MARKS.contains(symbol)
    };
    word.len() == CELLS && word.iter().all(is_cell)
}

/// Gives the empty boards of `entry` their colours: a start's, and a target's if there are more.
#[inline(always)]
pub fn set_boards(
    entry: &mut Entry,
    size: Size,
    colours: &[Colour],
    rules: &Rules,
    options: &ReadOptions,
) -> Result<(), Error> {
    let (start, target) = colours.split_at(size.area());
    let boards = &mut entry.instance.boards;
    boards.size = size;
    boards.start.extend_from_slice(start);
    boards.target.extend_from_slice(target);
    if target.is_empty() {
        options.supply_target(boards, rules);
    }
    entry.instance.complete(*rules)
}
