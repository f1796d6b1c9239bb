//! A rotation board as the beam sees it: each cell holds the goal of its tile, and the score is the
//! sum of the tiles' potentials.

use std::ops::Range;

use crate::model::{Cell, Direction, Size, Step, Turn};
use crate::rotation::problem::{Problem, Variant};
use crate::rotation::turn::BLOCK_CELLS;
use crate::search::beam::{Offers, SearchSpace};
use crate::search::scatter;

/// A cell's number on a board almost twice as wide. There, the difference between two numbers tells
/// the offset between their cells, and so can index a table.
pub type WideIndex = u16;
/// A turn's index among the turns of all blocks in both senses.
pub type Code = u16;

/// Clockwise and anticlockwise.
const SENSES: usize = 2;

/// The potential of a tile whose goal lies at this offset. The square gives far tiles the right of
/// way; the lower terms make the last steps worth taking, without which the beam stalls.
pub fn potential(offset: (i32, i32)) -> i32 {
    let rows = offset.0.abs();
    let cols = offset.1.abs();
    let steps = rows + cols;
    4 * (rows * rows + cols * cols) + rows * cols + 6 * steps + 4 * steps.min(1)
}

#[derive(Clone, Copy)]
pub struct Head {
    pub potential: i64,
    hash: u64,
}

impl Head {
    pub fn is_solved(&self) -> bool {
        self.potential == 0
    }
}

pub struct TileSpace {
    size: Size,
    /// By code.
    turns: Vec<Turn>,
    /// The senses that may be played, as offsets from a block's first code.
    senses: Range<usize>,
    /// The rows and the columns, from 0, whose blocks may be turned.
    block_rows: Range<usize>,
    block_cols: Range<usize>,
    /// By cell.
    places: Vec<WideIndex>,
    /// By the offset to a tile's goal.
    potentials: Vec<i32>,
    /// By that offset, and by the tile's corner of a block, row by row: how a turn in each sense
    /// changes the tile's potential.
    changes: Vec<[[i32; SENSES]; BLOCK_CELLS]>,
    /// For each cell, those around it. Empty where no two tiles are equal.
    trading_partners: Vec<Vec<usize>>,
    cell_keys: Vec<u64>,
    /// By place. Goals of one shade share a key, so that equal boards hash alike.
    goal_keys: Vec<u64>,
    target_hash: u64,
}

impl TileSpace {
    pub fn new(problem: Problem, is_distinct: bool) -> Self {
        let size = problem.variant.size;
        let place = |cell: Cell| (cell.row - 1) * places_per_row(size) as u16 + cell.col - 1;
        let places: Vec<WideIndex> = size.cells().map(place).collect();
        let mut goal_keys = vec![0; size.rows * places_per_row(size)];
        for (&place, &shade) in places.iter().zip(problem.target) {
            goal_keys[usize::from(place)] = scatter(!u64::from(shade));
        }
        let trading_cells = size.cells().filter(|_| !is_distinct);
        let mut tiles = Self {
            size,
            turns: Variant { size, direction: Direction::Both }.turns(),
            senses: 0..0,
            block_rows: 0..0,
            block_cols: 0..0,
            places,
            potentials: size.offsets().map(potential).collect(),
            changes: size.offsets().map(changes_by_corner).collect(),
            trading_partners: trading_cells.map(|cell| cells_around(size, cell)).collect(),
            cell_keys: (0..size.area() as u64).map(scatter).collect(),
            goal_keys,
            target_hash: 0,
        };
        tiles.target_hash = tiles.head(&tiles.places).hash;
        tiles
    }

    pub fn place(&self, cell: usize) -> WideIndex {
        self.places[cell]
    }

    pub fn turn(&self, code: Code) -> Turn {
        self.turns[usize::from(code)]
    }

    /// Whether a tile with this goal has the shade that `cell` wants.
    pub fn fits(&self, goal: WideIndex, cell: usize) -> bool {
        self.are_alike(goal, self.places[cell])
    }

    /// Lets every block be turned in this direction.
    pub fn allow_turns(&mut self, direction: Direction) {
        self.senses = match direction {
            Direction::Both => 0..SENSES,
            Direction::Clockwise => 0..1,
            Direction::Anticlockwise => 1..SENSES,
        };
        self.block_rows = 0..self.size.rows - 1;
        self.block_cols = 0..self.size.cols - 1;
    }

    /// Lets only the blocks within `reach` cells of `centre` be turned.
    pub fn confine_blocks(&mut self, centre: Cell, reach: usize) {
        let around = |line: u16, lines: usize| {
            let line = usize::from(line) - 1;
            line.saturating_sub(reach)..(line + reach).min(lines - 1)
        };
        self.block_rows = around(centre.row, self.size.rows);
        self.block_cols = around(centre.col, self.size.cols);
    }

    pub fn head(&self, goals: &[WideIndex]) -> Head {
        let mut head = Head { potential: 0, hash: 0 };
        for (cell, &goal) in goals.iter().enumerate() {
            head.potential += i64::from(self.potential_at(cell, goal));
            head.hash ^= self.key(cell, goal);
        }
        head
    }

    /// The index of the offset from a place to a goal. The offset zero is in the middle.
    #[inline]
    fn offset(&self, place: usize, goal: WideIndex) -> usize {
        self.changes.len() / 2 + usize::from(goal) - place
    }

    #[inline]
    fn potential_at(&self, cell: usize, goal: WideIndex) -> i32 {
        self.potentials[self.offset(self.places[cell].into(), goal)]
    }

    #[inline]
    fn are_alike(&self, one: WideIndex, other: WideIndex) -> bool {
        self.goal_keys[usize::from(one)] == self.goal_keys[usize::from(other)]
    }

    #[inline]
    fn key(&self, cell: usize, goal: WideIndex) -> u64 {
        self.cell_keys[cell].wrapping_mul(self.goal_keys[usize::from(goal)])
    }

    #[inline]
    fn hash_after(&self, head: &Head, goals: &[WideIndex], turn: Turn) -> u64 {
        let cycle = turn.cycle(self.size);
        let mut hash = head.hash;
        for (corner, &from) in cycle.iter().enumerate() {
            let to = cycle[(corner + 1) % BLOCK_CELLS];
            hash ^= self.key(from, goals[from]) ^ self.key(to, goals[from]);
        }
        hash
    }

    /// How a turn in each sense changes the potential of the block at `place`, whose tiles have these
    /// goals, row by row.
    #[inline]
    fn block_changes(&self, place: usize, goals: [WideIndex; BLOCK_CELLS]) -> [i32; SENSES] {
        let below = place + places_per_row(self.size);
        let mut total = [0; SENSES];
        for (corner, place) in [place, place + 1, below, below + 1].into_iter().enumerate() {
            let change = self.changes[self.offset(place, goals[corner])][corner];
            total = [total[0] + change[0], total[1] + change[1]];
        }
        total
    }

    /// Offers the legal turns of the block with this number. Few blocks get so far, so it is kept out
    /// of the loop over all of them.
    #[inline(never)]
    fn offer_turns(
        &self,
        block: usize,
        changes: [i32; SENSES],
        head: &Head,
        goals: &[WideIndex],
        offers: &mut Offers<Code>,
    ) {
        for sense in self.senses.clone() {
            let code = block * SENSES + sense;
            let potential = head.potential + i64::from(changes[sense]);
            if potential < offers.cutoff() {
                offers.offer(
                    code as Code,
                    potential,
                    self.hash_after(head, goals, self.turns[code]),
                );
            }
        }
    }

    /// Lets the tile in `cell` trade goals with an equal one next to it, if that lowers their
    /// potential. Returns the other's cell, or else `cell`.
    #[inline]
    fn trade(&self, head: &mut Head, goals: &mut [WideIndex], cell: usize) -> usize {
        let own = goals[cell];
        let own_potential = self.potential_at(cell, own);
        let mut best_partner = cell;
        let mut best_gain = 0;
        for &partner in &self.trading_partners[cell] {
            let other = goals[partner];
            if self.are_alike(own, other) {
                let before = own_potential + self.potential_at(partner, other);
                let after = self.potential_at(cell, other) + self.potential_at(partner, own);
                if before - after > best_gain {
                    best_gain = before - after;
                    best_partner = partner;
                }
            }
        }
        goals.swap(cell, best_partner);
        head.potential -= i64::from(best_gain);
        best_partner
    }
}

impl SearchSpace for TileSpace {
    type Head = Head;
    type Cell = WideIndex;
    type Move = Code;
    /// The block's cells, and their trading partners.
    type Written = [usize; 2 * BLOCK_CELLS];

    fn expand(&self, head: &Head, goals: &[WideIndex], offers: &mut Offers<Code>) {
        let cols = self.size.cols;
        let first_col = self.block_cols.start;
        for row in self.block_rows.clone() {
            let top = &goals[row * cols..][first_col..=self.block_cols.end];
            let bottom = &goals[(row + 1) * cols + first_col..][..top.len()];
            let first_place = row * places_per_row(self.size) + first_col;
            let first_block = row * (cols - 1) + first_col;
            for col in 0..top.len() - 1 {
                let block_goals = [top[col], top[col + 1], bottom[col], bottom[col + 1]];
                let changes = self.block_changes(first_place + col, block_goals);
                if head.potential + i64::from(changes[0].min(changes[1])) < offers.cutoff() {
                    self.offer_turns(first_block + col, changes, head, goals, offers);
                }
            }
        }
    }

    fn apply(&self, head: &mut Head, goals: &mut [WideIndex], code: Code) -> Self::Written {
        let turn = self.turn(code);
        let top = self.size.index(turn.cell);
        let bottom = top + self.size.cols;
        let block = [top, top + 1, bottom, bottom + 1];
        let changes = self.block_changes(self.places[top].into(), block.map(|cell| goals[cell]));
        head.potential += i64::from(changes[usize::from(code) % SENSES]);
        head.hash = self.hash_after(head, goals, turn);
        turn.apply(self.size, goals);

        let mut written = [top; 2 * BLOCK_CELLS];
        written[..BLOCK_CELLS].copy_from_slice(&block);
        if !self.trading_partners.is_empty() {
            for (partner, cell) in written[BLOCK_CELLS..].iter_mut().zip(block) {
                *partner = self.trade(head, goals, cell);
            }
            // Equal tiles may all be right and yet have one another's goals.
            if head.hash == self.target_hash {
                head.potential = 0;
            }
        }
        written
    }
}

fn places_per_row(size: Size) -> usize {
    2 * size.cols - 1
}

/// For a tile in each corner of a block, row by row, with its goal at this offset: how a clockwise
/// and an anticlockwise turn change its potential.
fn changes_by_corner(offset: (i32, i32)) -> [[i32; SENSES]; BLOCK_CELLS] {
    let (rows, cols) = offset;
    let up = potential((rows + 1, cols)) - potential(offset);
    let down = potential((rows - 1, cols)) - potential(offset);
    let left = potential((rows, cols + 1)) - potential(offset);
    let right = potential((rows, cols - 1)) - potential(offset);
    [[right, down], [down, left], [up, right], [left, up]]
}

fn cells_around(size: Size, cell: Cell) -> Vec<usize> {
    let around = Step::ALL.into_iter().map(|step| cell.after(step));
    around.filter(|&other| size.contains(other)).map(|other| size.index(other)).collect()
}
