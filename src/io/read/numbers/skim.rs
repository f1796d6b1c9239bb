//! Finds runs of instances in a block: as many as are of one size, on whole lines, and free of
//! anything odd. The reader would have read just the same, word by word.

use super::layout::Sizing;
use super::run::{Rest, Surveyed};
use super::stencil::{QUERY_CELLS, Stencil};
use super::survey::LineEnd;
use super::{Block, NumberReader, Run};
use crate::io::read::source::{Leap, Source};
use crate::model::{Puzzle, Rules, Size};
use crate::rotation::table;

/// A run, and the text that it covers.
struct Skimmed {
    run: Run,
    /// The index of the line end after its last instance.
    end: usize,
    /// How many lines further on that is.
    lines: u64,
}

/// What each instance of a run is made of.
#[derive(Clone, Copy)]
struct InstanceShape {
    size: Size,
    /// The numbers before the first cell.
    header: usize,
    cells: usize,
    /// Whether a line may end within a row.
    allows_ragged: bool,
    allows_empty_lines: bool,
}

impl InstanceShape {
    /// The end of the last line of the instance that follows the line end `previous`, if it has
    /// this shape and nothing else is on its lines.
    #[inline]
    fn last_line_end(&self, line_ends: &[LineEnd], previous: usize) -> Option<usize> {
        let cols = self.size.cols;
        let first_cell = line_ends[previous].numbers as usize + self.header;
        let end = first_cell + self.cells;
        let mut reached = first_cell;
        for (line, line_end) in line_ends.iter().enumerate().skip(previous + 1) {
            let numbers = line_end.numbers as usize;
            if numbers >= end {
                return (numbers == end).then_some(line);
            }
            if numbers > reached {
                let cells = numbers - reached;
                // The usual lengths come first, as they save a division.
                let has_whole_rows =
                    cells == cols || 2 * cells == self.cells || cells.is_multiple_of(cols);
                if !has_whole_rows && !self.allows_ragged {
                    return None;
                }
                reached = numbers;
            } else if !self.allows_empty_lines && reached > first_cell {
                return None;
            }
        }
        None
    }
}

impl NumberReader {
    /// Takes the run that `source` stands before, up to the first instance that reaches the offset
    /// `limit`. There is none unless the source is at the end of a line in `block`.
    #[inline]
    pub fn read_run(&mut self, source: &mut Source, block: &mut Block, limit: u64) -> Option<Run> {
        let index = block.index_of(source.position())?;
        let reach = limit.saturating_sub(block.offset) as usize;
        let Skimmed { run, end, lines } = match block.even {
            Some(_) => self.even_run(source, block, index, reach)?,
            None => self.surveyed_run(source, block, index, reach)?,
        };
        if run.len == 0 {
            return None;
        }
        self.done += run.len as u64;
        let line_start = block.offset + block.line_start(end) as u64;
        source.leap(Leap { to: block.offset + end as u64, lines, line_start });
        Some(run)
    }

    /// The run from `index` in the block's text, up to the first query that ends past `reach`.
    fn even_run(
        &self,
        source: &mut Source,
        block: &Block,
        index: usize,
        reach: usize,
    ) -> Option<Skimmed> {
        let stretch = block.even.filter(|stretch| (stretch.start..stretch.end).contains(&index))?;
        let period = stretch.period;
        let stencil = Stencil::measure(block.text().get(index..index + period)?)?;
        // The line end after the last query must be in the stretch too.
        let whole = (stretch.end - 1 - index) / period;
        let len = whole.min(reach.saturating_sub(index).div_ceil(period));
        let len = self.allowance().min(len as u64) as usize;
        let puzzle = self.next_puzzle(source);
        let run = Run {
            size: table::SIZE,
            puzzle,
            rules: None,
            len,
            rest: Rest::Even { index, stencil },
        };
        Some(Skimmed { run, end: index + len * period, lines: len as u64 * stencil.lines })
    }

    /// As [`Self::even_run`], for instances of any shape and spacing.
    fn surveyed_run(
        &self,
        source: &mut Source,
        block: &mut Block,
        index: usize,
        reach: usize,
    ) -> Option<Skimmed> {
        let before_run = block.survey.line_end_at(index)?;
        let odd = block.survey.next_odd(index);
        let line_ends = block.survey.line_ends();
        let numbers = block.survey.numbers();
        let first_number = line_ends[before_run].numbers as usize;
        let puzzle = self.next_puzzle(source);
        let shape = self.shape(&numbers[first_number..], puzzle)?;
        let size_at = |number: usize| numbers[number..].first_chunk::<2>();
        let allowance = self.allowance();
        let mut len = 0;
        let mut line = before_run;
        while (len as u64) < allowance
            && (line_ends[line].index as usize) < reach
            // A comment before each instance would otherwise cost a walk through all its lines.
            && line_ends.get(line + 1).is_some_and(|next| (next.index as usize) < odd)
            && (shape.header == 0
                || size_at(line_ends[line].numbers as usize) == size_at(first_number))
            && let Some(last) = shape.last_line_end(line_ends, line)
            && (line_ends[last].index as usize) < odd
        {
            len += 1;
            line = last;
        }
        let end = line_ends[line].index as usize;
        block.survey.pass_to(line);
        let rest = Rest::Surveyed(Surveyed {
            header: shape.header,
            cells: shape.cells,
            number: first_number,
            line_end: before_run,
            first_line: source.place().line - before_run as u64,
            are_queries: shape.size == table::SIZE
                && shape.cells == QUERY_CELLS
                && puzzle == Puzzle::Rotation,
        });
        let run = Run { size: shape.size, puzzle, rules: None, len, rest };
        Some(Skimmed { run, end, lines: (line - before_run) as u64 })
    }

    /// The shape of the instance that begins with `numbers`, if it can be part of a run.
    #[inline]
    fn shape(&self, numbers: &[u32], puzzle: Puzzle) -> Option<InstanceShape> {
        let size = match self.layout.sizing {
            _ if self.layout.is_numbered => return None,
            Sizing::Known(size) | Sizing::Inferred(size) => size,
            // In a run, a line that gives the next side shows as a ragged one.
            Sizing::Side => self.side.filter(|&side| side > 1).map(|side| Size::new(side, side))?,
            Sizing::Stated => Size::new(*numbers.first()? as usize, *numbers.get(1)? as usize),
        };
        Rules::new(puzzle).check(size).ok()?;
        Some(InstanceShape {
            size,
            header: if self.layout.sizing == Sizing::Stated { 2 } else { 0 },
            cells: self.layout.boards_per_instance() * size.area(),
            allows_ragged: self.is_proven && !self.layout.rests_on_lines(),
            allows_empty_lines: !matches!(self.layout.sizing, Sizing::Inferred(_)),
        })
    }
}
