//! Brute force under any rules. It knows only the referee, which shares no code with the solvers.

use std::collections::{HashSet, VecDeque};

use gridturn::{Cell, Instance, Move, Referee, Size, Turn};

/// Every move that names a cell of the board or of the rim below and right of it, legal or not.
pub fn all_moves(size: Size) -> Vec<Move> {
    let moves_at = |cell: Cell| {
        let turn = |clockwise| Move::Turn(Turn { cell, clockwise });
        [Move::Visit(cell), turn(true), turn(false)]
    };
    Size::new(size.rows + 1, size.cols + 1).cells().flat_map(moves_at).collect()
}

/// Every position that can be reached, each by its fewest moves, and the nearest first.
pub fn positions(instance: &Instance) -> impl Iterator<Item = Referee<'_>> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([Referee::new(instance)]);
    std::iter::from_fn(move || {
        let position = queue.pop_front()?;
        for play in likely_moves(&position) {
            let mut next = position.clone();
            if next.play(play).is_ok()
                && seen.insert((next.board().to_vec(), next.orientation().to_vec(), next.held()))
            {
                queue.push_back(next);
            }
        }
        Some(position)
    })
}

/// The legal moves, and a few others.
pub fn likely_moves(position: &Referee) -> Vec<Move> {
    let cells = position.instance().size().cells();
    if !position.instance().puzzle().is_drag() {
        let turns = |cell| [true, false].map(|clockwise| Move::Turn(Turn { cell, clockwise }));
        return cells.flat_map(turns).collect();
    }
    let is_near = |cell: &Cell| {
        let distance = |held: Cell| held.row.abs_diff(cell.row).max(held.col.abs_diff(cell.col));
        position.held().is_none_or(|held| distance(held) == 1)
    };
    cells.filter(is_near).map(Move::Visit).collect()
}

/// The moves of a shortest solution, if there is one.
pub fn distance(instance: &Instance) -> Option<u64> {
    positions(instance).find(Referee::is_solved).map(|position| position.moves())
}
