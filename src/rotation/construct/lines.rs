//! Settles a board line after line, tile by tile, until what is left is small enough to search.

use std::collections::VecDeque;

use bitvec::prelude::*;

use super::window::Window;
use crate::model::{Cell, Shade, Size, Turn};
use crate::rotation::problem::{Problem, Variant};
use crate::rotation::turn::BLOCK_CELLS;
use crate::search::peel::{self, Line};

/// Settling stops at 3×3 or 2×4, the smallest boards on which every arrangement can be reached.
const LAST_CELLS: usize = 9;
/// The distance of a cell that the search for a tile has not come to.
const UNKNOWN: u16 = u16::MAX;

/// A board that is right but for a small window.
pub struct Settled {
    pub turns: Vec<Turn>,
    pub board: Vec<Shade>,
    pub rest: Window,
}

pub fn settle(problem: Problem) -> Settled {
    let size = problem.variant.size;
    let mut site = Site::new(problem);
    for line in peel::lines(size) {
        if line.rest.area() <= LAST_CELLS {
            let rest = Window::in_last_corner(size, line.rest);
            return Settled { turns: site.turns, board: site.board, rest };
        }
        for cell in line.cells().take(line.len - 2).map(|cell| size.index(cell)) {
            site.fetch(problem.target[cell], cell);
            site.fixed.set(cell, true);
        }
        site.settle_last_two(line);
    }
    unreachable!("the last line is a single cell")
}

/// A board in the middle of its construction. Cells are named by their indices.
struct Site<'a> {
    variant: Variant,
    size: Size,
    board: Vec<Shade>,
    target: &'a [Shade],
    /// The target cell of each shade that has just one.
    homes: Vec<Option<Cell>>,
    /// The cells whose tiles no turn may move.
    fixed: BitVec,
    /// For each cell, the turns that take a tile from there to the cell that is being filled.
    distances: Vec<u16>,
    queue: VecDeque<usize>,
    turns: Vec<Turn>,
}

/// A turn, and where it takes one of its tiles, or whence it brings one.
#[derive(Clone, Copy)]
struct Hop {
    turn: Turn,
    to: usize,
    from: usize,
}

impl<'a> Site<'a> {
    fn new(problem: Problem<'a>) -> Self {
        let size = problem.variant.size;
        Self {
            variant: problem.variant,
            size,
            board: problem.start.to_vec(),
            target: problem.target,
            homes: homes(size, problem.target),
            fixed: bitvec![0; size.area()],
            distances: vec![UNKNOWN; size.area()],
            queue: VecDeque::new(),
            turns: Vec::new(),
        }
    }

    /// Brings the nearest tile of a shade to `goal`, by the turns that do the others least harm.
    fn fetch(&mut self, shade: Shade, goal: usize) {
        let mut tile = self.find(shade, goal);
        while tile != goal {
            let is_nearer = |hop: &Hop| self.distances[hop.to] == self.distances[tile] - 1;
            let hops = self.hops_at(tile).filter(is_nearer);
            let hop = hops.min_by_key(|hop| self.harm(hop.turn)).expect("the search came this way");
            self.play(hop.turn);
            tile = hop.to;
        }
    }

    /// Searches backwards from `goal` until it meets a tile of the shade, and returns its cell.
    fn find(&mut self, shade: Shade, goal: usize) -> usize {
        let mut distances = std::mem::take(&mut self.distances);
        let mut queue = std::mem::take(&mut self.queue);
        distances.fill(UNKNOWN);
        distances[goal] = 0;
        queue.clear();
        let mut cell = goal;
        while self.board[cell] != shade {
            for hop in self.hops_at(cell) {
                if distances[hop.from] == UNKNOWN {
                    distances[hop.from] = distances[cell] + 1;
                    queue.push_back(hop.from);
                }
            }
            cell = queue.pop_front().expect("every loose cell is in a loose block");
        }
        self.distances = distances;
        self.queue = queue;
        cell
    }

    /// The legal turns that move the tile in `cell` and no fixed one.
    fn hops_at(&self, cell: usize) -> impl Iterator<Item = Hop> {
        let Cell { row, col } = self.size.cell(cell);
        let blocks = [[row, col], [row, col - 1], [row - 1, col], [row - 1, col - 1]];
        let blocks = blocks.into_iter().map(|[row, col]| Cell::new(row, col));
        let turns = blocks.filter(|&block| self.is_loose(block));
        turns.flat_map(|block| self.variant.turns_of(block)).map(move |turn| Hop {
            turn,
            to: self.destination(turn, cell),
            from: self.destination(turn.inverse(), cell),
        })
    }

    /// Whether there is a block with this top left cell, and it holds no fixed tile.
    #[inline]
    fn is_loose(&self, block: Cell) -> bool {
        let cells = || Turn { cell: block, clockwise: true }.cycle(self.size);
        self.variant.blocks().contains(block) && cells().iter().all(|&cell| !self.fixed[cell])
    }

    /// Where a turn takes the tile in `cell`.
    #[inline]
    fn destination(&self, turn: Turn, cell: usize) -> usize {
        let cycle = turn.cycle(self.size);
        let corner = cycle.iter().position(|&corner| corner == cell);
        corner.map_or(cell, |corner| cycle[(corner + 1) % BLOCK_CELLS])
    }

    /// How much farther from their homes a turn takes its tiles.
    fn harm(&self, turn: Turn) -> i32 {
        let harm_to_tile = |cell: usize| {
            let home = self.homes[self.board[cell] as usize]?;
            let before = self.size.cell(cell).squared_distance(home);
            let after = self.size.cell(self.destination(turn, cell)).squared_distance(home);
            Some(after - before)
        };
        turn.cycle(self.size).into_iter().filter_map(harm_to_tile).sum()
    }

    /// No block holds a line's last cell without its neighbour, so the two are settled together.
    /// Both tiles are brought into the 3×2 window at the line's end, which can place any two.
    ///
    /// ```text
    /// settled … settled │ 0 1 │ ← the line
    ///                   │ 2 3 │
    ///                   │ 4 5 │
    /// ```
    fn settle_last_two(&mut self, line: Line) {
        let window = line.end_window().map(|cell| self.size.index(cell));
        let ends = [window[0], window[1]];
        let wanted = ends.map(|cell| self.target[cell]);
        if ends.map(|cell| self.board[cell]) != wanted {
            self.fetch(wanted[0], window[1]);
            let mut tiles = [window[1], window[0]];
            if self.board[window[0]] != wanted[1] {
                self.fix(ends, true);
                self.fetch(wanted[1], window[3]);
                self.fix(ends, false);
                tiles[1] = window[3];
            }
            self.arrange_two(window, tiles);
        }
        self.fix(ends, true);
    }

    fn fix(&mut self, cells: [usize; 2], is_fixed: bool) {
        for cell in cells {
            self.fixed.set(cell, is_fixed);
        }
    }

    /// Takes two tiles to the first two cells of their window, by breadth-first search.
    fn arrange_two(&mut self, window: [usize; 6], tiles: [usize; 2]) {
        struct Reached {
            tiles: [usize; 2],
            turns: Vec<Turn>,
        }
        let is_inside =
            |turn: &Turn| turn.cycle(self.size).iter().all(|cell| window.contains(cell));
        let choices: Vec<Turn> =
            self.hops_at(window[2]).map(|hop| hop.turn).filter(is_inside).collect();
        let mut reached = vec![Reached { tiles, turns: Vec::new() }];
        let mut next = 0;
        while reached[next].tiles != window[..2] {
            for &turn in &choices {
                let tiles = reached[next].tiles.map(|tile| self.destination(turn, tile));
                if reached.iter().all(|known| known.tiles != tiles) {
                    let turns = [&reached[next].turns[..], &[turn]].concat();
                    reached.push(Reached { tiles, turns });
                }
            }
            next += 1;
        }
        for turn in reached.swap_remove(next).turns {
            self.play(turn);
        }
    }

    fn play(&mut self, turn: Turn) {
        turn.apply(self.size, &mut self.board);
        self.turns.push(turn);
    }
}

fn homes(size: Size, target: &[Shade]) -> Vec<Option<Cell>> {
    let shades = target.iter().max().map_or(0, |&highest| highest as usize + 1);
    let mut homes = vec![None; shades];
    let mut is_seen = bitvec![0; shades];
    for (cell, &shade) in size.cells().zip(target) {
        let is_repeated = is_seen.replace(shade as usize, true);
        homes[shade as usize] = (!is_repeated).then_some(cell);
    }
    homes
}
