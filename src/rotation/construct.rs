//! The construction for boards of more than 10 cells: settle line after line, tile by tile, and
//! search what is left once it is small.

use std::collections::VecDeque;

use bitvec::prelude::*;

use super::Turn;
use super::meet::{Meet, Meeting};
use crate::model::{Cell, Direction, Meter, Shade, Size};
use crate::search::peel::{self, Line};

/// Peeling stops at 3×3 or 2×4, the smallest boards on which every arrangement can be reached.
const LAST_CELLS: usize = 9;

/// Appends turns that take `start` to `target`.
pub fn solve(
    (size, direction): (Size, Direction),
    (start, target): (&[Shade], &[Shade]),
    meet: &mut Meet,
    turns: &mut Vec<Turn>,
) {
    let mut home = vec![Vec::new(); size.area()];
    size.cells().zip(target).for_each(|(cell, &shade)| home[shade as usize].push(cell));
    let mut site = Site {
        size,
        direction,
        board: start.to_vec(),
        target,
        home: home
            .iter()
            .map(|cells| cells.first().copied().filter(|_| cells.len() == 1))
            .collect(),
        settled: bitvec![0; size.area()],
        distance: vec![0; size.area()],
        turns,
    };
    for line in peel::lines(size) {
        if line.rest.area() <= LAST_CELLS {
            return site.search_rest(line.rest, meet);
        }
        for cell in line.cells().take(line.len - 2) {
            site.fetch(target[size.index(cell)], cell);
        }
        site.settle_last_two(line);
    }
}

struct Site<'a> {
    size: Size,
    direction: Direction,
    board: Vec<Shade>,
    target: &'a [Shade],
    /// The target cell of each shade that has just one.
    home: Vec<Option<Cell>>,
    settled: BitVec,
    /// For each cell, one more than the turns from there to the current goal; 0 if unknown.
    distance: Vec<u16>,
    turns: &'a mut Vec<Turn>,
}

impl Site<'_> {
    /// Brings the nearest tile of a shade to `goal` and settles it.
    fn fetch(&mut self, shade: Shade, goal: Cell) {
        let mut tile = self.find(shade, goal);
        let goal = self.size.index(goal);
        while tile != goal {
            let nearer = |&(_, to): &(Turn, usize)| self.distance[to] + 1 == self.distance[tile];
            let choices =
                self.turns_at(tile).map(|turn| (turn, self.image(turn, tile))).filter(nearer);
            let (turn, to) = choices
                .min_by_key(|&(turn, _)| self.disturbance(turn))
                .expect("the search came this way");
            self.play(turn);
            tile = to;
        }
        self.settled.set(goal, true);
    }

    /// Searches backwards from `goal` until it meets a tile of the shade.
    fn find(&mut self, shade: Shade, goal: Cell) -> usize {
        let mut distance = std::mem::take(&mut self.distance);
        distance.fill(0);
        let mut queue = VecDeque::from([self.size.index(goal)]);
        distance[queue[0]] = 1;
        loop {
            let cell = queue.pop_front().expect("every unsettled cell is in a free block");
            if self.board[cell] == shade {
                self.distance = distance;
                return cell;
            }
            for from in self.turns_at(cell).map(|turn| self.image(turn.inverse(), cell)) {
                if distance[from] == 0 {
                    distance[from] = distance[cell] + 1;
                    queue.push_back(from);
                }
            }
        }
    }

    /// The legal turns that move the tile at `index` and no settled one.
    fn turns_at(&self, index: usize) -> impl Iterator<Item = Turn> {
        let Cell { row, col } = self.size.cell(index);
        let blocks = Size::new(self.size.rows - 1, self.size.cols - 1);
        let corners =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, left)| Cell::new(row - up, col - left));
        let clockwise = corners
            .into_iter()
            .filter(move |&cell| blocks.contains(cell))
            .map(|cell| Turn { cell, clockwise: true });
        let free =
            clockwise.filter(|turn| turn.cycle(self.size).iter().all(|&cell| !self.settled[cell]));
        let senses = if self.direction == Direction::Both { 2 } else { 1 };
        free.flat_map(move |turn| [turn, turn.inverse()].into_iter().take(senses))
    }

    /// Where a turn takes the tile at `index`.
    fn image(&self, turn: Turn, index: usize) -> usize {
        let cycle = turn.cycle(self.size);
        cycle.iter().position(|&cell| cell == index).map_or(index, |place| cycle[(place + 1) % 4])
    }

    /// How much farther from home a turn takes its tiles.
    fn disturbance(&self, turn: Turn) -> i32 {
        let change = |from: usize| {
            let distance = |index, home| self.size.cell(index).squared_distance(home);
            self.home[self.board[from] as usize]
                .map_or(0, |home| distance(self.image(turn, from), home) - distance(from, home))
        };
        turn.cycle(self.size).into_iter().map(change).sum()
    }

    /// No block holds a line's last cell without its neighbour, so the two are settled together:
    /// both tiles are brought into the 2×3 window at the line's end, which can place any two.
    fn settle_last_two(&mut self, line: Line) {
        let window = line.end_window();
        let cells = window.map(|cell| self.size.index(cell));
        let wanted = [self.target[cells[0]], self.target[cells[1]]];
        if [self.board[cells[0]], self.board[cells[1]]] != wanted {
            self.fetch(wanted[0], window[1]);
            let mut tiles = [cells[1], cells[0]];
            if self.board[cells[0]] != wanted[1] {
                self.settled.set(cells[0], true);
                self.fetch(wanted[1], window[3]);
                tiles[1] = cells[3];
            }
            cells.iter().for_each(|&cell| self.settled.set(cell, false));
            self.arrange_two(cells, tiles);
        }
        cells[..2].iter().for_each(|&cell| self.settled.set(cell, true));
    }

    /// Takes two tiles to the first two cells of their window, by breadth-first search.
    fn arrange_two(&mut self, window: [usize; 6], tiles: [usize; 2]) {
        let inside = |turn: &Turn| turn.cycle(self.size).iter().all(|cell| window.contains(cell));
        let turns: Vec<Turn> = self.turns_at(window[2]).filter(inside).collect();
        let mut reached = vec![(tiles, Vec::new())];
        let mut next = 0;
        while reached[next].0 != window[..2] {
            for &turn in &turns {
                let moved = reached[next].0.map(|tile| self.image(turn, tile));
                if reached.iter().all(|(seen, _)| *seen != moved) {
                    reached.push((moved, [&reached[next].1[..], &[turn]].concat()));
                }
            }
            next += 1;
        }
        reached.swap_remove(next).1.into_iter().for_each(|turn| self.play(turn));
    }

    fn search_rest(&mut self, rest: Size, meet: &mut Meet) {
        let size = self.size;
        let on_board = |cell: Cell| {
            Cell::new(
                cell.row + (size.rows - rest.rows) as u16,
                cell.col + (size.cols - rest.cols) as u16,
            )
        };
        let [start, target] = [&self.board[..], self.target].map(|board| {
            rest.cells().map(|cell| board[size.index(on_board(cell))]).collect::<Vec<_>>()
        });
        // The search packs shades into four bits.
        let rename = |board: &[Shade]| {
            board
                .iter()
                .map(|shade| target.iter().filter(|&other| other < shade).count() as Shade)
                .collect::<Vec<_>>()
        };
        let boards = (&rename(&start)[..], &rename(&target)[..]);
        let Meeting::Shortest(turns) =
            meet.search((rest, self.direction), boards, usize::MAX, &Meter::default())
        else {
            unreachable!("a 3x3 or 2x4 board reaches every arrangement");
        };
        self.turns.extend(turns.into_iter().map(|turn| Turn { cell: on_board(turn.cell), ..turn }));
    }

    fn play(&mut self, turn: Turn) {
        turn.apply(self.size, &mut self.board);
        self.turns.push(turn);
    }
}
