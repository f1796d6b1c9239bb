//! Records that differ only in their digits, as a program writes them. Where every cell is one
//! digit, a walk through one record shows where all that matters stands in the others.
//!
//! ```text
//!  record    {"id":170,"start":[[1,2],[3,4]],"target":[[4,3],[2,1]]}
//!  stencil   {"id":1##,"start":[[#,#],[#,#]],"target":[[#,#],[#,#]]}     # is any digit
//! ```

use std::ops::Range;

use super::field::Field;
use super::parse::Findings;
use crate::io::read::text::range_in;
use crate::model::{Boards, Choice, Colour, Size};

pub struct Stencil {
    /// Each byte of a record that fits lies between its `lowest`, and that plus its `leeway`.
    lowest: Vec<u8>,
    leeway: Vec<u8>,
    values: Vec<(Field, Range<usize>)>,
    start: Option<BoardStencil>,
    target: Option<BoardStencil>,
}

struct BoardStencil {
    size: Size,
    /// Where each cell's digit stands in the record.
    digits: Vec<usize>,
}

impl Stencil {
    /// The stencil of a faultless record, if it has one.
    pub fn cut(json: &str, found: &Findings, boards: &Boards) -> Option<Self> {
        // In an escape, another digit could make another key, or no text at all.
        if json.contains('\\') || boards.is_pattern() {
            return None;
        }
        let range_of = |field| Some(range_in(json, found.values.get(field)?));
        let board = |field, size: Option<Size>| match size {
            Some(size) => BoardStencil::cut(json, range_of(field)?, size).map(Some),
            None => Some(None),
        };
        let start = board(Field::Start, found.start_size)?;
        let target = board(Field::Target, found.target_size)?;
        let values = Field::ALL.iter().filter_map(|&field| Some((field, range_of(field)?)));

        let mut lowest = json.as_bytes().to_vec();
        let mut leeway = vec![0; json.len()];
        let is_digit = |index| json.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
        for index in (1..json.len()).filter(|&index| is_digit(index)) {
            // The first of several digits stays as it is, since it must not become a zero.
            if is_digit(index - 1) || !is_digit(index + 1) {
                lowest[index] = b'0';
                leeway[index] = 9;
            }
        }
        Some(Self { lowest, leeway, values: values.collect(), start, target })
    }

    #[inline]
    pub fn fits(&self, json: &str) -> bool {
        if json.len() != self.lowest.len() {
            return false;
        }
        // The loop never stops early, so that it compiles to vector code.
        let mut excess = 0;
        for ((byte, &lowest), &leeway) in json.bytes().zip(&self.lowest).zip(&self.leeway) {
            excess |= byte.wrapping_sub(lowest).saturating_sub(leeway);
        }
        excess == 0
    }

    /// Does what a walk through a record that [`fits`](Self::fits) would.
    #[inline]
    pub fn read<'a>(&self, json: &'a str, boards: &mut Boards, found: &mut Findings<'a>) {
        for (field, range) in &self.values {
            found.values.set(*field, &json[range.clone()]);
        }
        found.start_size = self.start.as_ref().map(|start| start.read(json, &mut boards.start));
        found.target_size =
            self.target.as_ref().map(|target| target.read(json, &mut boards.target));
    }
}

impl BoardStencil {
    fn cut(json: &str, board: Range<usize>, size: Size) -> Option<Self> {
        let digits: Vec<usize> =
            board.filter(|&index| json.as_bytes()[index].is_ascii_digit()).collect();
        (digits.len() == size.area()).then_some(Self { size, digits })
    }

    #[inline]
    fn read(&self, json: &str, colours: &mut Vec<Colour>) -> Size {
        let colour = |&index: &usize| Colour::from(json.as_bytes()[index] - b'0');
        colours.extend(self.digits.iter().map(colour));
        self.size
    }
}
