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
type ClassCounts = [u8; CLASSES];

pub struct Numbering {
    low_bits: usize,
    first_of_run: Vec<u32>,
    place_in_run: Vec<u16>,
    /// All low halves: those of one census together, in rising order.
    low_halves: Vec<u16>,
    runs: Vec<Run>,
    arrangements: usize,
}

pub struct Run {
    /// The high half, in its place on a board whose low half is 0.
    pub high_bits: u64,
    /// Where the run's low halves are among [`Numbering::low_halves`].
    pub low_halves: Range<usize>,
    pub first: usize,
}

impl Numbering {
    /// Numbers the arrangements of the classes of a packed board with so many cells.
    pub fn new(board: u64, cells: usize) -> Self {
        let low_cells = cells / 2;
        let high_cells = cells - low_cells;
        let low_bits = CLASS_BITS * low_cells;

        let mut by_census: FxHashMap<ClassCounts, Vec<u16>> = FxHashMap::default();
        let mut place_in_run = Vec::new();
        for low_half in 0..1 << low_bits {
            let alike = by_census.entry(census(low_half, low_cells)).or_default();
            place_in_run.push(alike.len() as u16);
            alike.push(low_half as u16);
        }
        let mut low_halves = Vec::new();
        let mut ranges = FxHashMap::default();
        for (census, alike) in by_census {
            ranges.insert(census, low_halves.len()..low_halves.len() + alike.len());
            low_halves.extend(alike);
        }

        let whole = census(board, cells);
        let mut first_of_run = Vec::new();
        let mut runs = Vec::new();
        let mut arrangements = 0;
        for high_half in 0..1 << (CLASS_BITS * high_cells) {
            first_of_run.push(arrangements as u32);
            if let Some(low_census) = left_over(whole, census(high_half, high_cells)) {
                let range = &ranges[&low_census];
                let high_bits = high_half << low_bits;
                runs.push(Run { high_bits, low_halves: range.clone(), first: arrangements });
                arrangements += range.len();
            }
        }
        Self { low_bits, first_of_run, place_in_run, low_halves, runs, arrangements }
    }

    pub fn arrangements(&self) -> usize {
        self.arrangements
    }

    #[inline]
    pub fn number(&self, board: u64) -> usize {
        self.first_of_run(board) + usize::from(self.place_in_run(board))
    }

    /// It depends only on the board's high half.
    #[inline]
    pub fn first_of_run(&self, board: u64) -> usize {
        self.first_of_run[(board >> self.low_bits) as usize] as usize
    }

    /// It depends only on the board's low half.
    #[inline]
    pub fn place_in_run(&self, board: u64) -> u16 {
        self.place_in_run[(board & self.low_mask()) as usize]
    }

    /// The bits of a board's low half.
    #[inline]
    pub fn low_mask(&self) -> u64 {
        (1 << self.low_bits) - 1
    }

    pub fn low_halves(&self) -> &[u16] {
        &self.low_halves
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }
}

fn census(board: u64, cells: usize) -> ClassCounts {
    let mut census = [0; CLASSES];
    for cell in 0..cells {
        census[(board >> (CLASS_BITS * cell)) as usize % CLASSES] += 1;
    }
    census
}

/// `None` if `part` has more of a class than `whole`.
fn left_over(mut whole: ClassCounts, part: ClassCounts) -> Option<ClassCounts> {
    for (left, used) in whole.iter_mut().zip(part) {
        *left = left.checked_sub(used)?;
    }
    Some(whole)
}
