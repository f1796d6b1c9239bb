//! Shortest solutions of packed boards, by breadth-first search from both ends.
//!
//! Of several shortest solutions it gives the first by the codes of their turns. A distance table
//! gives that same one, so either can stand in for the other.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::packed::{PackedTurn, SHADE_BITS, pack};
use super::problem::Problem;
use crate::model::Turn;

/// What each board that there is room for may take: in the map, which rounds its size up, and in a
/// frontier.
pub const BYTES_PER_BOARD: usize = 48;

/// How a stretch of the search ended.
pub enum Meeting {
    Shortest(Vec<Turn>),
    Unreachable,
    Unfinished,
}

/// A search that can be paused and resumed.
pub struct Meet {
    turns: Vec<Turn>,
    reached: FxHashMap<u64, Arrival>,
    from_start: End,
    from_target: End,
    /// The end that is being taken one turn deeper, and how much of its frontier is expanded.
    active: Side,
    expanded: usize,
    next_frontier: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    Target,
}

/// How a board was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    side: Side,
    depth: u8,
    /// The code of the last turn, unless the depth is 0.
    code: u8,
}

struct End {
    /// By code: the turns as they lead away from this end.
    outwards: Vec<PackedTurn<SHADE_BITS>>,
    /// The boards at `depth`, in the order of the first ways to them.
    frontier: Vec<u64>,
    depth: u8,
}

impl Meet {
    /// The problem must not be solved already, and its shades must fit [`SHADE_BITS`].
    pub fn new(problem: Problem) -> Self {
        let size = problem.variant.size;
        let turns = problem.variant.turns();
        let start = pack::<SHADE_BITS>(problem.start.iter().copied());
        let target = pack::<SHADE_BITS>(problem.target.iter().copied());
        assert_ne!(start, target, "the two ends lie apart");
        let forwards = PackedTurn::each(size, turns.iter().copied());
        let backwards = PackedTurn::each(size, turns.iter().map(|turn| turn.inverse()));
        let origin = |side| Arrival { side, depth: 0, code: 0 };
        let origins = [(start, origin(Side::Start)), (target, origin(Side::Target))];
        Self {
            turns,
            reached: FxHashMap::from_iter(origins),
            from_start: End { outwards: forwards, frontier: vec![start], depth: 0 },
            from_target: End { outwards: backwards, frontier: vec![target], depth: 0 },
            active: Side::Start,
            expanded: 0,
            next_frontier: Vec::new(),
        }
    }

    /// How many boards are kept.
    pub fn boards(&self) -> usize {
        self.reached.len()
    }

    /// A number of turns that no solution can beat, by the search so far.
    pub fn bound(&self) -> u64 {
        u64::from(self.from_start.depth + self.from_target.depth) + 1
    }

    /// Goes on until the search is over, or keeps about `most_boards`.
    pub fn resume(&mut self, most_boards: usize) -> Meeting {
        while self.boards() < most_boards {
            let side = self.active;
            let end =
                if side == Side::Start { &mut self.from_start } else { &mut self.from_target };
            let Some(&board) = end.frontier.get(self.expanded) else {
                if self.next_frontier.is_empty() {
                    return Meeting::Unreachable;
                }
                std::mem::swap(&mut end.frontier, &mut self.next_frontier);
                end.depth += 1;
                self.begin_level();
                continue;
            };
            for (code, turn) in (0..).zip(&end.outwards) {
                let turned = turn.apply(board);
                match self.reached.entry(turned) {
                    Entry::Vacant(entry) => {
                        entry.insert(Arrival { side, depth: end.depth + 1, code });
                        self.next_frontier.push(turned);
                    }
                    Entry::Occupied(entry) if entry.get().side == side => {}
                    Entry::Occupied(_) => return Meeting::Shortest(self.first_solution()),
                }
            }
            self.expanded += 1;
        }
        Meeting::Unfinished
    }

    fn begin_level(&mut self) {
        let is_start_cheaper = self.from_start.frontier.len() <= self.from_target.frontier.len();
        self.active = if is_start_cheaper { Side::Start } else { Side::Target };
        self.expanded = 0;
        self.next_frontier.clear();
    }

    /// The first shortest solution, once one turn is known to join the two frontiers.
    fn first_solution(&self) -> Vec<Turn> {
        let ruled_out = if self.active == Side::Start { self.expanded } else { 0 };
        let mut board = *self.from_start.frontier[ruled_out..]
            .iter()
            .find(|&&board| self.first_turn_to(board, self.from_target.depth).is_some())
            .expect("the frontiers are one turn apart");
        let mut solution = self.turns_from_start(board);
        for depth in (0..=self.from_target.depth).rev() {
            let code = self.first_turn_to(board, depth).expect("the target's search came this way");
            solution.push(self.turns[code]);
            board = self.from_start.outwards[code].apply(board);
        }
        solution
    }

    /// The lowest code of a turn that leaves `board` this many turns from the target.
    fn first_turn_to(&self, board: u64, depth: u8) -> Option<usize> {
        self.from_start.outwards.iter().position(|turn| {
            let arrival = self.reached.get(&turn.apply(board));
            arrival.is_some_and(|arrival| arrival.side == Side::Target && arrival.depth == depth)
        })
    }

    /// The turns by which a board of the start's frontier was first reached.
    fn turns_from_start(&self, mut board: u64) -> Vec<Turn> {
        let mut turns = Vec::new();
        for _ in 0..self.from_start.depth {
            let code = usize::from(self.reached[&board].code);
            turns.push(self.turns[code]);
            board = self.from_target.outwards[code].apply(board);
        }
        turns.reverse();
        turns
    }
}
