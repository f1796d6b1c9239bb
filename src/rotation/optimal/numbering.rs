//! Numbers the arrangements of a pattern without gaps, by one look-up for each half of the board.
//!
//! Arrangements are numbered in the order of their packed words. Those with the same high half make
//! a run, whose low halves all hold the classes that the high half has left over:
//!
//! ```text
//! number = first_of_run[high half] + place_in_run[low half]
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::views::{CLASS_BITS, CLASSES};

/// How many cells hold each class.
type Census = [u8; CLASSES];

pub struct Numbering {
    low_bits: usize,
    first_of_run: Vec<u32>,
    place_in_run: Vec<u16>,
    runs: Vec<Run>,
    /// For each census, the low halves that have it, in rising order.
    low_halves: FxHashMap<Census, Vec<u16>>,
    arrangements: usize,
}

struct Run {
    high_half: u64,
    low_census: Census,
    numbers: Range<usize>,
}

impl Numbering {
    /// Numbers the arrangements of the classes of a packed board with so many cells.
    pub fn new(board: u64, cells: usize) -> Self {
        let low_cells = cells / 2;
        let high_cells = cells - low_cells;
        let mut numbering = Self {
            low_bits: CLASS_BITS * low_cells,
            first_of_run: Vec::new(),
            place_in_run: Vec::new(),
            runs: Vec::new(),
            low_halves: FxHashMap::default(),
            arrangements: 0,
        };
        for low_half in 0..1 << numbering.low_bits {
            let alike = numbering.low_halves.entry(census(low_half, low_cells)).or_default();
            numbering.place_in_run.push(alike.len() as u16);
            alike.push(low_half as u16);
        }
        let whole = census(board, cells);
        for high_half in 0..1 << (CLASS_BITS * high_cells) {
            let first = numbering.arrangements;
            numbering.first_of_run.push(first as u32);
            if let Some(low_census) = left_over(whole, census(high_half, high_cells)) {
                numbering.arrangements += numbering.low_halves[&low_census].len();
                let numbers = first..numbering.arrangements;
                numbering.runs.push(Run { high_half, low_census, numbers });
            }
        }
        numbering
    }

    pub fn arrangements(&self) -> usize {
        self.arrangements
    }

    #[inline]
    pub fn number(&self, board: u64) -> usize {
        let high_half = (board >> self.low_bits) as usize;
        let low_half = board as usize & ((1 << self.low_bits) - 1);
        self.first_of_run[high_half] as usize + usize::from(self.place_in_run[low_half])
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn numbers_of(&self, run: usize) -> Range<usize> {
        self.runs[run].numbers.clone()
    }

    /// The function that gives the board at each place of a run.
    pub fn boards_of(&self, run: usize) -> impl Fn(usize) -> u64 {
        let run = &self.runs[run];
        let high_bits = run.high_half << self.low_bits;
        let low_halves = &self.low_halves[&run.low_census][..];
        move |place| high_bits | u64::from(low_halves[place])
    }
}

fn census(board: u64, cells: usize) -> Census {
    let mut census = [0; CLASSES];
    for cell in 0..cells {
        census[(board >> (CLASS_BITS * cell)) as usize % CLASSES] += 1;
    }
    census
}

/// `None` if `part` has more of a class than `whole`.
fn left_over(mut whole: Census, part: Census) -> Option<Census> {
    for (left, used) in whole.iter_mut().zip(part) {
        *left = left.checked_sub(used)?;
    }
    Some(whole)
}
