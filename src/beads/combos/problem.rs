//! A board that is played for combos, in the terms of the search.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bitboard::{Bit, Bitboard, COLUMN, CellSet, INERT, Kind, column, height};
use crate::model::{Cell, Colour, Instance, MAX_COMBO_COLOURS, Path, Size, Step};

/// The fewest beads that make a combo.
pub const TRIPLE: u32 = 3;
/// The length of an array that has an entry for each kind.
pub const KINDS: usize = MAX_COMBO_COLOURS + 1;
/// The length of an array that has an entry for each bit.
pub const BITS: usize = CellSet::BITS as usize;

pub struct Problem {
    pub size: Size,
    /// The kind of each bead, row by row.
    start: Vec<Kind>,
    /// How many beads each kind has. After the inert ones, the most numerous come first.
    pub counts: Vec<u32>,
    /// The cells whose bead may be picked up.
    pub holds: CellSet,
    /// For each cell, those that the held bead may move to.
    pub neighbours: [CellSet; BITS],
    pub max_moves: u32,
}

/// A drag and the combos that it makes.
#[derive(Clone, Debug)]
pub struct ScoredDrag {
    /// The cells that the held bead visits, its first included.
    pub cells: Vec<Bit>,
    pub combos: u32,
}

impl ScoredDrag {
    pub fn moves(&self) -> u32 {
        self.cells.len() as u32 - 1
    }

    /// The combos that a drag of so many moves needs, to be better than this one.
    pub fn combos_to_beat(&self, moves: u32) -> u32 {
        if moves < self.moves() { self.combos } else { self.combos + 1 }
    }
}

impl Problem {
    pub fn new(instance: &Instance) -> Self {
        let size = instance.size();
        let rules = instance.rules();
        let board = &instance.boards.start;
        let colours = matching_colours(board);
        let kind_of = |colour| colours.iter().position(|known| known == colour);
        let start: Vec<Kind> =
            board.iter().map(|colour| kind_of(colour).map_or(INERT, |at| at as Kind + 1)).collect();
        let mut counts = vec![0; colours.len() + 1];
        let mut holds = 0;
        let mut neighbours = [0; BITS];
        for (cell, &kind) in size.cells().zip(&start) {
            counts[usize::from(kind)] += 1;
            if rules.hold.is_none_or(|hold| hold == cell) {
                holds |= 1 << bit(size, cell);
            }
            let around = rules.neighbours.steps().iter().map(|&step| cell.after(step));
            for next in around.filter(|&next| size.contains(next)) {
                neighbours[usize::from(bit(size, cell))] |= 1 << bit(size, next);
            }
        }
        let max_moves = rules.max_moves.unwrap_or(u32::MAX);
        Self { size, start, counts, holds, neighbours, max_moves }
    }

    pub fn has_move_limit(&self) -> bool {
        self.max_moves != u32::MAX
    }

    /// Every kind but the inert one.
    #[inline]
    pub fn matching_kinds(&self) -> Range<Kind> {
        INERT + 1..self.counts.len() as Kind
    }

    /// How many triples the colours have between them. No drag makes more combos.
    pub fn triples(&self) -> u32 {
        self.counts[1..].iter().map(|count| count / TRIPLE).sum()
    }

    /// The cells of the board, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Bit> {
        self.size.cells().map(|cell| bit(self.size, cell))
    }

    pub fn start<const PLANES: usize>(&self) -> Bitboard<PLANES> {
        assert!(self.counts.len() <= 1 << PLANES, "every kind fits into the planes");
        let beads = self.cells().zip(&self.start);
        beads.fold(Bitboard::EMPTY, |board, (bit, &kind)| board.toggled(bit, kind))
    }

    pub fn path(&self, drag: &ScoredDrag) -> Path {
        let step = |pair: &[Bit]| {
            let (rows, cols) = self.cell(pair[0]).offset_to(self.cell(pair[1]));
            Step::towards(rows, cols)
        };
        Path { first: self.cell(drag.cells[0]), steps: drag.cells.windows(2).map(step).collect() }
    }

    fn cell(&self, bit: Bit) -> Cell {
        Cell::new(self.size.rows as u16 - u16::from(height(bit)), u16::from(column(bit)) + 1)
    }
}

fn bit(size: Size, cell: Cell) -> Bit {
    (cell.col as u8 - 1) * COLUMN + (size.rows as u8 - cell.row as u8)
}

/// The colours with beads enough for a combo: the most numerous first, then by their third bead.
/// So what the colours are called makes no difference to the search.
fn matching_colours(board: &[Colour]) -> Vec<Colour> {
    let mut counts = BTreeMap::<Colour, u32>::new();
    let mut colours = Vec::new();
    for &colour in board {
        let count = counts.entry(colour).or_default();
        *count += 1;
        if *count == TRIPLE {
            colours.push(colour);
        }
    }
    colours.sort_by_key(|colour| std::cmp::Reverse(counts[colour]));
    colours
}
