//! Instances that follow each other in a block, and how they are taken out of it.

use super::stencil::{QUERY_CELLS, Stencil};
use super::{Block, Queries};
use crate::model::{Colour, Place, Puzzle, Rules, Size};
use crate::rotation::rank::BATCH;

/// Instances of one size that follow each other in a block.
pub struct Run {
    pub size: Size,
    pub puzzle: Puzzle,
    /// Worked out for the first instance that is taken, and kept for the others.
    pub rules: Option<Rules>,
    /// How many are left.
    pub len: usize,
    pub(super) rest: Rest,
}

/// Where in the block the instances that are left of a run begin.
pub(super) enum Rest {
    /// At `index` in its text, with a query in each period of the stencil.
    Even {
        index: usize,
        stencil: Stencil,
    },
    Surveyed(Surveyed),
}

pub(super) struct Surveyed {
    /// The numbers before an instance's first cell.
    pub header: usize,
    /// The cells of an instance.
    pub cells: usize,
    /// The first of their numbers.
    pub number: usize,
    /// The end of that number's line, or an earlier one.
    pub line_end: usize,
    /// Which line of the input the block's first line end closes.
    pub first_line: u64,
    /// Whether they are 3×3 rotation pairs, which may go out a batch at a time.
    pub are_queries: bool,
}

impl Run {
    /// Whether [`Self::take_queries`] is worth trying.
    #[inline]
    pub fn has_queries(&self) -> bool {
        !matches!(&self.rest, Rest::Surveyed(rest) if !rest.are_queries)
    }

    /// Moves the next instances to `queries` and says how many, if they can go out so.
    #[inline]
    pub fn take_queries(&mut self, block: &Block, queries: &mut Queries) -> Option<usize> {
        let len = self.len.min(BATCH);
        match &mut self.rest {
            Rest::Even { index, stencil } => {
                queries.fill_from_text(&block.padded_text()[*index..], stencil);
                *index += len * stencil.period;
            }
            Rest::Surveyed(rest) if rest.are_queries => {
                let period = rest.header + QUERY_CELLS;
                let numbers = &block.survey.numbers()[rest.number..][..len * period];
                rest.are_queries = queries.fill_from_numbers(numbers, rest.header);
                if !rest.are_queries {
                    return None;
                }
                rest.number += numbers.len();
            }
            Rest::Surveyed(_) => return None,
        }
        self.len -= len;
        Some(len)
    }

    /// Takes the place and the cells of the next instance, once [`Self::take_queries`] has declined.
    #[inline]
    pub fn take_instance<'a>(&mut self, block: &'a Block) -> (Place, &'a [Colour]) {
        let Rest::Surveyed(rest) = &mut self.rest else {
            unreachable!("an even run is found only for a caller that takes queries")
        };
        let line_ends = block.survey.line_ends();
        while line_ends[rest.line_end].numbers as usize <= rest.number {
            rest.line_end += 1;
        }
        let after_last_line = &block.text()[line_ends[rest.line_end - 1].index as usize..];
        let before_number = after_last_line.iter().take_while(|byte| !byte.is_ascii_digit());
        let indent = before_number.filter(|byte| !matches!(byte, b'\r' | b'\n')).count();
        let place =
            Place { line: rest.first_line + rest.line_end as u64, column: indent as u64 + 1 };
        let first_cell = rest.number + rest.header;
        rest.number = first_cell + rest.cells;
        self.len -= 1;
        (place, &block.survey.numbers()[first_cell..rest.number])
    }
}
