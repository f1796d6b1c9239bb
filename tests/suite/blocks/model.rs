//! The rules once more, as plainly as they can be put, and brute force on them.

use std::collections::{HashMap, VecDeque};

use gridturn::Direction::Both;
use gridturn::{Board, Direction, Instance, Puzzle, Rules, Size, Target, Turn};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    pub colour: u32,
    pub tilt: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub size: Size,
    pub block: usize,
    pub is_oriented: bool,
    pub direction: Direction,
}

pub fn plain(rows: usize, cols: usize, block: usize) -> Game {
    Game { size: Size::new(rows, cols), block, is_oriented: false, direction: Both }
}

pub fn oriented(rows: usize, cols: usize, block: usize) -> Game {
    Game { is_oriented: true, ..plain(rows, cols, block) }
}

pub fn below(random: &mut SplitMix64, limit: usize) -> usize {
    (random.next_u64() % limit as u64) as usize
}

impl Game {
    fn turns(self) -> Vec<Turn> {
        let corners = Size::new(self.size.rows + 1 - self.block, self.size.cols + 1 - self.block);
        let both_ways = |cell| [true, false].map(|clockwise| Turn { cell, clockwise });
        let turns = corners.cells().flat_map(both_ways);
        turns.filter(|turn| self.direction.allows(turn.clockwise)).collect()
    }

    /// The board from which `turn` leads to `board`.
    fn before(self, board: &[Tile], turn: Turn) -> Vec<Tile> {
        let index = |down, right| self.size.index(turn.cell) + down * self.size.cols + right;
        let mut board = board.to_vec();
        for _ in 0..if turn.clockwise { 3 } else { 1 } {
            let old = board.clone();
            for down in 0..self.block {
                for right in 0..self.block {
                    let tile = old[index(self.block - 1 - right, down)];
                    let tilt = (tile.tilt + u8::from(self.is_oriented)) % 4;
                    board[index(down, right)] = Tile { tilt, ..tile };
                }
            }
        }
        board
    }

    /// Upright tiles that count from 0, and start again after so many colours.
    pub fn target(self, colours: usize) -> Vec<Tile> {
        (0..self.size.area())
            .map(|cell| Tile { colour: (cell % colours) as u32, tilt: 0 })
            .collect()
    }

    pub fn distinct(self) -> Vec<Tile> {
        self.target(self.size.area())
    }

    /// An instance that so many turns solve.
    pub fn scrambled(self, target: &[Tile], turns: usize, random: &mut SplitMix64) -> Instance {
        let choices = self.turns();
        let mut start = target.to_vec();
        for _ in 0..turns {
            start = self.before(&start, choices[below(random, choices.len())]);
        }
        self.instance(&start, target)
    }

    /// Any arrangement of the tiles, in reach or not.
    pub fn shuffled(self, tiles: &[Tile], random: &mut SplitMix64) -> Vec<Tile> {
        let mut board = tiles.to_vec();
        for cell in 0..board.len() {
            board[cell].tilt = if self.is_oriented { below(random, 4) as u8 } else { 0 };
            board.swap(cell, below(random, cell + 1));
        }
        board
    }

    pub fn instance(self, start: &[Tile], target: &[Tile]) -> Instance {
        let colours = |tiles: &[Tile]| {
            Board::new(self.size, tiles.iter().map(|tile| tile.colour).collect()).unwrap()
        };
        let mut rules = Rules::new(Puzzle::Rotation);
        rules.block = self.block as u16;
        rules.direction = self.direction;
        let instance =
            Instance::new(rules, colours(start), Target::Board(colours(target))).unwrap();
        if !self.is_oriented {
            return instance;
        }
        let tilts = Board::new(self.size, start.iter().map(|tile| tile.tilt).collect()).unwrap();
        instance.with_orientation(tilts).unwrap()
    }

    /// The turns from every board that can reach the target.
    pub fn distances(self, target: &[Tile]) -> HashMap<Vec<Tile>, u64> {
        let turns = self.turns();
        let mut distances = HashMap::from([(target.to_vec(), 0)]);
        let mut queue = VecDeque::from([target.to_vec()]);
        while let Some(board) = queue.pop_front() {
            let distance = distances[&board] + 1;
            for &turn in &turns {
                distances.entry(self.before(&board, turn)).or_insert_with_key(|earlier| {
                    queue.push_back(earlier.clone());
                    distance
                });
            }
        }
        distances
    }
}
