//! Short solutions, by beam search on the sum of the tiles' distances from their goals.

use std::ops::Range;

use super::Turn;
use crate::model::{Cell, Direction, Meter, Palette, Size};
use crate::search::beam::{Beam, Landscape, Offers};
use crate::search::{matching, scatter};

/// A beam gives up after this many levels without a new best board.
const PATIENCE: usize = 24;
/// How far from a stray tile a repair may turn blocks.
const REPAIR_REACH: usize = 3;
const REPAIR_WIDTH: usize = 600;

/// A width that takes about as long on every small board, and narrows on large ones.
pub fn default_width(size: Size) -> usize {
    let work_per_state = (size.area() + 100) * size.area() * (size.rows + size.cols);
    (3_000_000_000 / work_per_state).clamp(24, 9000)
}

/// Returns turns that lead to the target, or as near to it as the beam gets.
pub fn descend(
    (size, direction): (Size, Direction),
    palette: &Palette,
    width: usize,
    meter: &Meter,
) -> Vec<Turn> {
    let goals = matching::goals(size, palette, |from, to| cost(from.offset_to(to)) as u32);
    let cells: Vec<Place> = goals.iter().map(|&goal| place(size, size.cell(goal))).collect();
    let tiles = Tiles::new(size, direction, palette);
    let mut descent =
        Descent { head: tiles.head(&goals, &cells), tiles, cells, turns: Vec::new(), meter };
    descent.run(width);
    // A stalled beam is spread over many faults at once. One that looks at a single fault is not.
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for cell in size.cells() {
            if descent.cells[size.index(cell)] != place(size, cell) {
                descent.tiles.confine(cell);
                progress |= descent.run(REPAIR_WIDTH);
            }
        }
    }
    descent.turns
}

/// The best board so far, and the turns to it.
struct Descent<'a> {
    tiles: Tiles,
    head: Head,
    cells: Vec<Place>,
    turns: Vec<Turn>,
    meter: &'a Meter,
}

impl Descent<'_> {
    /// Runs one beam until it stalls, and says whether it found a better board.
    fn run(&mut self, width: usize) -> bool {
        let mut beam = Beam::rooted(width, self.head, &self.cells);
        let (mut lowest, mut idle, mut codes) = (self.head.potential, 0, Vec::new());
        while lowest > 0
            && idle < PATIENCE
            && !self.meter.has_run_out()
            && beam.advance(&self.tiles)
        {
            idle += 1;
            if beam.best().0.potential < lowest {
                (lowest, idle, codes) = (beam.best().0.potential, 0, beam.best_moves().1);
            }
        }
        for &code in &codes {
            self.tiles.apply(&mut self.head, &mut self.cells, code);
            self.turns.push(self.tiles.turns[usize::from(code)]);
        }
        !codes.is_empty()
    }
}

#[derive(Clone, Copy)]
struct Head {
    potential: i64,
    hash: u64,
}

/// A cell's number on a board twice as wide, where a difference identifies an offset.
type Place = u16;

fn place(size: Size, cell: Cell) -> Place {
    (cell.row - 1) * (2 * size.cols as u16 - 1) + cell.col - 1
}

/// The potential of a tile whose goal lies at this offset. The square gives far tiles the right
/// of way; the lower terms make the last steps worth taking, without which the beam stalls.
fn cost((rows, cols): (i32, i32)) -> i32 {
    let (squared, steps) = (rows * rows + cols * cols, rows.abs() + cols.abs());
    4 * squared + (rows * cols).abs() + 6 * steps + 4 * steps.min(1)
}

/// A board as the beam sees it. A state's cells hold the place of each tile's goal.
struct Tiles {
    size: Size,
    turns: Vec<Turn>,
    senses: usize,
    /// The rows and the columns, from 0, whose blocks may be turned.
    blocks: [Range<usize>; 2],
    /// For each offset to the goal and each corner of a block (row by row), how a clockwise and an
    /// anticlockwise turn change the tile's potential.
    changes: Vec<[[i32; 2]; 4]>,
    cell_keys: Vec<u64>,
    /// By place. Goals of one shade share a key, so that equal boards hash alike.
    goal_keys: Vec<u64>,
}

impl Tiles {
    fn new(size: Size, direction: Direction, palette: &Palette) -> Self {
        let changes = size.offsets().map(|(rows, cols)| {
            let [up, right, down, left] = [(1, 0), (0, -1), (-1, 0), (0, 1)]
                .map(|(r, c)| cost((rows + r, cols + c)) - cost((rows, cols)));
            [[right, down], [down, left], [up, right], [left, up]]
        });
        let mut goal_keys = vec![0; 2 * size.area()];
        for (cell, &shade) in size.cells().zip(&palette.target) {
            goal_keys[usize::from(place(size, cell))] = scatter(!u64::from(shade));
        }
        Self {
            size,
            turns: Turn::all(size, direction),
            senses: if direction == Direction::Both { 2 } else { 1 },
            blocks: [0..size.rows - 1, 0..size.cols - 1],
            changes: changes.collect(),
            cell_keys: (0..size.area() as u64).map(scatter).collect(),
            goal_keys,
        }
    }

    fn confine(&mut self, around: Cell) {
        let span = |centre: u16, side: usize| {
            let centre = usize::from(centre) - 1;
            centre.saturating_sub(REPAIR_REACH)..(centre + REPAIR_REACH).min(side - 1)
        };
        self.blocks = [span(around.row, self.size.rows), span(around.col, self.size.cols)];
    }

    fn head(&self, goals: &[usize], cells: &[Place]) -> Head {
        let offsets =
            self.size.cells().zip(goals).map(|(cell, &goal)| cell.offset_to(self.size.cell(goal)));
        Head {
            potential: offsets.map(|offset| i64::from(cost(offset))).sum(),
            hash: cells.iter().enumerate().fold(0, |hash, (at, &goal)| hash ^ self.key(at, goal)),
        }
    }

    #[inline]
    fn key(&self, at: usize, goal: Place) -> u64 {
        self.cell_keys[at].wrapping_mul(self.goal_keys[usize::from(goal)])
    }

    #[inline]
    fn hash_after(&self, head: &Head, cells: &[Place], turn: Turn) -> u64 {
        let cycle = turn.cycle(self.size);
        (0..4).fold(head.hash, |hash, corner| {
            let (from, to) = (cycle[corner], cycle[(corner + 1) % 4]);
            hash ^ self.key(from, cells[from]) ^ self.key(to, cells[from])
        })
    }

    /// How each turn of the block at `place`, whose tiles have these goals, changes the potential.
    #[inline]
    fn changes(&self, place: usize, goals: [Place; 4]) -> [i32; 2] {
        let (centre, below) = (self.changes.len() / 2, 2 * self.size.cols - 1);
        let mut total = [0; 2];
        for (corner, shift) in [0, 1, below, below + 1].into_iter().enumerate() {
            let change = self.changes[centre + usize::from(goals[corner]) - place - shift][corner];
            total = [total[0] + change[0], total[1] + change[1]];
        }
        total
    }
}

impl Landscape for Tiles {
    type Head = Head;
    type Cell = Place;
    /// An index into `turns`.
    type Move = u16;
    type Written = [usize; 4];

    fn expand(&self, head: &Head, cells: &[Place], offers: &mut Offers<u16>) {
        let cols = self.size.cols;
        let Range { start, end } = self.blocks[1];
        for row in self.blocks[0].clone() {
            let [top, bottom] = [row, row + 1].map(|row| &cells[row * cols..][start..=end]);
            let mut first_code = (row * (cols - 1) + start) * self.senses;
            for (place, (top, bottom)) in
                (row * (2 * cols - 1) + start..).zip(top.windows(2).zip(bottom.windows(2)))
            {
                let changes = self.changes(place, [top[0], top[1], bottom[0], bottom[1]]);
                if head.potential + i64::from(changes[0].min(changes[1])) < offers.cutoff() {
                    for (code, change) in (first_code..first_code + self.senses).zip(changes) {
                        let potential = head.potential + i64::from(change);
                        if potential < offers.cutoff() {
                            offers.offer(
                                code as u16,
                                potential,
                                self.hash_after(head, cells, self.turns[code]),
                            );
                        }
                    }
                }
                first_code += self.senses;
            }
        }
    }

    fn apply(&self, head: &mut Head, cells: &mut [Place], code: u16) -> [usize; 4] {
        let turn = self.turns[usize::from(code)];
        let (top, cols) = (self.size.index(turn.cell), self.size.cols);
        let goals = [top, top + 1, top + cols, top + cols + 1].map(|index| cells[index]);
        let changes = self.changes(place(self.size, turn.cell).into(), goals);
        head.potential += i64::from(changes[usize::from(!turn.clockwise)]);
        head.hash = self.hash_after(head, cells, turn);
        turn.apply(self.size, cells);
        turn.cycle(self.size)
    }
}
