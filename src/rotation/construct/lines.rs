//! Settles a board line after line, tile by tile, until what is left is small enough to search.

use std::collections::VecDeque;

use bitvec::prelude::*;

use super::window::Window;
use crate::model::{Cell, Shade, Size, Turn};
use crate::rotation::problem::Problem;
use crate::rotation::turn::BLOCK_CELLS;
use crate::search::peel::{self, Line};

/// Settling stops at 3×3 or 2×4, the smallest boards on which every arrangement can be reached.
const LAST_CELLS: usize = 9;
/// A cell is in at most four blocks, each of which turns at most two ways.
const MOST_HOPS: usize = 8;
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
    let mut site = Workbench::new(problem);
    for line in peel::lines(size) {
        if line.rest.area() <= LAST_CELLS {
            let rest = Window::in_last_corner(size, line.rest);
            return Settled { turns: site.turns, board: site.board, rest };
        }
        for cell in line.cells().take(line.len - 2).map(|cell| size.index(cell)) {
            site.fetch(problem.target[cell], cell);
            site.fix(cell);
        }
        site.settle_last_two(line);
    }
    unreachable!("the last line is a single cell")
}

/// A board in the middle of its construction. Cells are named by their indices.
struct Workbench<'a> {
    size: Size,
    board: Vec<Shade>,
    target: &'a [Shade],
    cells: Vec<Cell>,
    /// The target cell of each shade that has just one.
    homes: Vec<Option<Cell>>,
    /// Every legal turn, by code.
    choices: Vec<LegalTurn>,
    /// For each cell, the turns that move its tile.
    hops: Vec<Vec<Hop>>,
    /// For each cell, the turns that take a tile from there to the cell that is being filled.
    distances: Vec<u16>,
    queue: VecDeque<usize>,
    turns: Vec<Turn>,
}

struct LegalTurn {
    turn: Turn,
    cycle: [usize; BLOCK_CELLS],
    /// How many of its cells are fixed. It may be played only if none is.
    fixed_cells: u8,
}

/// A turn as one cell sees it: where it takes the cell's tile, and whence it brings the next.
#[derive(Clone, Copy)]
struct Hop {
    code: usize,
    to: usize,
    from: usize,
}

impl<'a> Workbench<'a> {
    fn new(problem: Problem<'a>) -> Self {
        let size = problem.variant.size;
        let choice = |turn: Turn| LegalTurn { turn, cycle: turn.cycle(size), fixed_cells: 0 };
        let choices: Vec<LegalTurn> = problem.variant.turns().into_iter().map(choice).collect();
        let mut hops: Vec<_> = size.cells().map(|_| Vec::with_capacity(MOST_HOPS)).collect();
        for (code, LegalTurn { cycle, .. }) in choices.iter().enumerate().rev() {
            for (corner, &cell) in cycle.iter().enumerate() {
                let to = cycle[(corner + 1) % BLOCK_CELLS];
                let from = cycle[(corner + BLOCK_CELLS - 1) % BLOCK_CELLS];
                hops[cell].push(Hop { code, to, from });
            }
        }
        Self {
            size,
            board: problem.start.to_vec(),
            target: problem.target,
            cells: size.cells().collect(),
            homes: homes(size, problem.target),
            choices,
            hops,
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
            let hop = hops.min_by_key(|hop| self.harm(hop.code)).expect("the search came this way");
            self.play(hop.code);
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

    /// The turns that move the tile in `cell` and no fixed one.
    fn hops_at(&self, cell: usize) -> impl Iterator<Item = Hop> {
        self.hops[cell].iter().copied().filter(|hop| self.choices[hop.code].fixed_cells == 0)
    }

    /// Keeps turns from moving the tile in `cell`.
    fn fix(&mut self, cell: usize) {
        for hop in &self.hops[cell] {
            self.choices[hop.code].fixed_cells += 1;
        }
    }

    fn release(&mut self, cell: usize) {
        for hop in &self.hops[cell] {
            self.choices[hop.code].fixed_cells -= 1;
        }
    }

    /// Where a turn takes the tile in `cell`.
    fn destination(&self, code: usize, cell: usize) -> usize {
        self.hops[cell].iter().find(|hop| hop.code == code).map_or(cell, |hop| hop.to)
    }

    /// How much farther from their homes a turn takes its tiles.
    fn harm(&self, code: usize) -> i32 {
        let cycle = self.choices[code].cycle;
        let mut harm = 0;
        for (corner, &from) in cycle.iter().enumerate() {
            let to = cycle[(corner + 1) % BLOCK_CELLS];
            if let Some(home) = self.homes[self.board[from] as usize] {
                harm += self.cells[to].squared_distance(home);
                harm -= self.cells[from].squared_distance(home);
            }
        }
        harm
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
                // Cell 0 shares its only loose block with cell 1, and so is fixed with it.
                self.fix(window[1]);
                self.fetch(wanted[1], window[3]);
                self.release(window[1]);
                tiles[1] = window[3];
            }
            self.arrange_two(window, tiles);
        }
        for cell in ends {
            self.fix(cell);
        }
    }

    /// Takes two tiles to the first two cells of their window, by breadth-first search.
    fn arrange_two(&mut self, window: [usize; 6], tiles: [usize; 2]) {
        struct Reached {
            tiles: [usize; 2],
            codes: Vec<usize>,
        }
        let is_inside =
            |&code: &usize| self.choices[code].cycle.iter().all(|cell| window.contains(cell));
        let inside: Vec<usize> =
            self.hops_at(window[2]).map(|hop| hop.code).filter(is_inside).collect();
        let mut reached = vec![Reached { tiles, codes: Vec::new() }];
        let mut next = 0;
        while reached[next].tiles != window[..2] {
            for &code in &inside {
                let tiles = reached[next].tiles.map(|tile| self.destination(code, tile));
                if reached.iter().all(|known| known.tiles != tiles) {
                    let codes = [&reached[next].codes[..], &[code]].concat();
                    reached.push(Reached { tiles, codes });
                }
            }
            next += 1;
        }
        for code in reached.swap_remove(next).codes {
            self.play(code);
        }
    }

    fn play(&mut self, code: usize) {
        let turn = self.choices[code].turn;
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
