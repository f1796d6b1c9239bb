//! The rules of both puzzles once more, as plainly as possible, and brute force on top of them.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use gridturn::{Answer, Cell, Instance, Neighbours, Puzzle, Recipe};
use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres_min;

pub type Board = Vec<u32>;

pub fn boards(instance: &Instance) -> (Board, Board) {
    (instance.start().flatten().copied().collect(), instance.target().flatten().copied().collect())
}

/// The instance of `game`'s size and rules with these boards.
pub fn instance(game: &Recipe, start: &Board, target: &Board) -> Instance {
    let [start, target] = [start, target].map(|board| board.chunks(game.cols).collect::<Vec<_>>());
    if game.puzzle == Puzzle::Rotation {
        return Instance::rotation(&start, &target).unwrap().with_direction(game.direction);
    }
    let instance = Instance::beads(&start, &target).unwrap().with_neighbours(game.neighbours);
    game.hold.into_iter().fold(instance, |instance, cell| instance.with_hold(cell).unwrap())
}

fn index(game: &Recipe, cell: Cell) -> usize {
    let row = usize::from(cell.row) - 1;
    let col = usize::from(cell.col) - 1;
    assert!(row < game.rows && col < game.cols);
    row * game.cols + col
}

fn distance(game: &Recipe, one: usize, other: usize) -> usize {
    let rows = (one / game.cols).abs_diff(other / game.cols);
    let cols = (one % game.cols).abs_diff(other % game.cols);
    if game.neighbours == Neighbours::Four { rows + cols } else { rows.max(cols) }
}

fn turn(game: &Recipe, board: &mut Board, corner: usize, clockwise: bool) {
    let [a, b, c, d] = [0, 1, game.cols, game.cols + 1].map(|offset| corner + offset);
    assert!(b % game.cols != 0 && game.direction.allows(clockwise));
    [board[a], board[b], board[c], board[d]] = match clockwise {
        true => [board[c], board[a], board[d], board[b]],
        false => [board[b], board[d], board[a], board[c]],
    };
}

/// The boards one turn away.
pub fn turned(game: &Recipe, board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for corner in (0..board.len() - game.cols).filter(|corner| (corner + 1) % game.cols != 0) {
        for clockwise in [true, false].into_iter().filter(|&sense| game.direction.allows(sense)) {
            boards.push(board.clone());
            turn(game, boards.last_mut().unwrap(), corner, clockwise);
        }
    }
    boards
}

/// Replays an answer, and returns its length.
pub fn replay(game: &Recipe, instance: &Instance, answer: &Answer) -> Option<u64> {
    gridturn::verify(instance, answer).unwrap();
    let solution = answer.solution()?;
    let (mut board, target) = boards(instance);
    let path: Vec<usize> = solution.path().map(|cell| index(game, cell)).collect();
    for pair in path.windows(2) {
        assert_eq!(distance(game, pair[0], pair[1]), 1);
        board.swap(pair[0], pair[1]);
    }
    solution
        .turns()
        .iter()
        .for_each(|next| turn(game, &mut board, index(game, next.cell), next.clockwise));
    assert_eq!(board, target);
    assert!(game.hold.is_none_or(|hold| path[0] == index(game, hold)));
    let moves =
        if game.puzzle == Puzzle::Beads { path.len() - 1 } else { solution.turns().len() } as u64;
    assert!(solution.moves() == moves && solution.lower_bound() <= Some(moves));
    Some(moves)
}

fn distances<T: Clone + Eq + Hash>(
    starts: Vec<T>,
    successors: impl Fn(&T) -> Vec<T>,
) -> HashMap<T, u64> {
    let mut found: HashMap<T, u64> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut queue = VecDeque::from(starts);
    while let Some(state) = queue.pop_front() {
        let moves = found[&state] + 1;
        for next in successors(&state) {
            found.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                moves
            });
        }
    }
    found
}

fn holds(game: &Recipe) -> Vec<usize> {
    game.hold.map_or((0..game.rows * game.cols).collect(), |hold| vec![index(game, hold)])
}

/// The fewest moves from `start` to every board that it can reach.
pub fn fewest_moves(game: &Recipe, start: &Board) -> HashMap<Board, u64> {
    if game.puzzle == Puzzle::Rotation {
        return distances(vec![start.clone()], |board| turned(game, board));
    }
    let dragged = |(board, held): &(Board, usize)| {
        let swapped = |next| {
            let mut board = board.clone();
            board.swap(*held, next);
            (board, next)
        };
        (0..board.len()).filter(|&next| distance(game, *held, next) == 1).map(swapped).collect()
    };
    let mut fewest = HashMap::new();
    for ((board, _), moves) in
        distances(holds(game).into_iter().map(|held| (start.clone(), held)).collect(), dragged)
    {
        fewest.entry(board).and_modify(|best: &mut u64| *best = moves.min(*best)).or_insert(moves);
    }
    fewest
}

/// The cheapest matching of all beads to cells of their colour, the held one free.
pub fn matching_bound(game: &Recipe, start: &Board, target: &Board) -> u64 {
    let with_free = |held: usize| {
        let cost = |(bead, cell): (usize, usize)| match start[bead] == target[cell] {
            true if bead == held => 0,
            true => distance(game, bead, cell) as i64,
            false => 1 << 30,
        };
        kuhn_munkres_min(&Matrix::from_fn(start.len(), start.len(), cost)).0 as u64
    };
    holds(game).into_iter().map(with_free).min().unwrap()
}

/// Every arrangement of a board's values.
pub fn arrangements(board: &Board) -> Vec<Board> {
    let swaps = |board: &Board| {
        let swapped = |cell| {
            let mut board = board.clone();
            board.swap(0, cell);
            board
        };
        (1..board.len()).map(swapped).collect()
    };
    let mut all: Vec<Board> = distances(vec![board.clone()], swaps).into_keys().collect();
    all.sort();
    all
}
