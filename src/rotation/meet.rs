//! Shortest solutions of small boards, by breadth-first search from both ends.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Turn;
use super::packed::{PackedTurn, pack};
use crate::model::{Direction, Meter, Shade, Size};

/// Stands for the turn that reached an end's own board.
const ORIGIN: u8 = u8::MAX;

pub enum Meeting {
    Shortest(Vec<Turn>),
    Unreachable,
    /// The search stopped early, having shown that at least this many turns are needed.
    AtLeast(u64),
}

/// The search's memory, reused from one board to the next.
#[derive(Default)]
pub struct Meet {
    ends: [End; 2],
    next: Vec<u64>,
}

#[derive(Default)]
struct End {
    reached_by: FxHashMap<u64, u8>,
    frontier: Vec<u64>,
}

impl Meet {
    /// Searches a board of at most 16 cells, keeping about `most_boards` boards at most.
    pub fn search(
        &mut self,
        (size, direction): (Size, Direction),
        (start, target): (&[Shade], &[Shade]),
        most_boards: usize,
        meter: &Meter,
    ) -> Meeting {
        if start == target {
            return Meeting::Shortest(Vec::new());
        }
        let turns = Turn::all(size, direction);
        let packed = |turn| PackedTurn::new(size, turn, 4);
        let moves: [Vec<_>; 2] = [
            turns.iter().map(|&turn| packed(turn)).collect(),
            turns.iter().map(|turn| packed(turn.inverse())).collect(),
        ];
        for (end, board) in self.ends.iter_mut().zip([start, target]) {
            let board = pack::<4>(board.iter().copied());
            // Clearing costs as much as the map is large, which one hard board must not make all pay.
            let used = end.reached_by.len();
            end.reached_by.clear();
            end.reached_by.shrink_to(used.min(1 << 16));
            end.reached_by.insert(board, ORIGIN);
            end.frontier.clear();
            end.frontier.push(board);
        }
        for length in 1.. {
            let side = usize::from(self.ends[1].frontier.len() < self.ends[0].frontier.len());
            let [forward, backward] = &mut self.ends;
            let (end, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
            self.next.clear();
            for (count, &board) in end.frontier.iter().enumerate() {
                let full = end.reached_by.len() + other.reached_by.len() > most_boards;
                if full || (count % 4096 == 4095 && meter.has_run_out()) {
                    return Meeting::AtLeast(length);
                }
                for (code, turn) in moves[side].iter().enumerate() {
                    let turned = turn.apply(board);
                    let Entry::Vacant(entry) = end.reached_by.entry(turned) else { continue };
                    entry.insert(code as u8);
                    if other.reached_by.contains_key(&turned) {
                        return Meeting::Shortest(self.join(turned, &turns, &moves));
                    }
                    self.next.push(turned);
                }
            }
            if self.next.is_empty() {
                break;
            }
            std::mem::swap(&mut end.frontier, &mut self.next);
        }
        Meeting::Unreachable
    }

    fn join(&self, middle: u64, turns: &[Turn], moves: &[Vec<PackedTurn>; 2]) -> Vec<Turn> {
        let mut solution = Vec::new();
        for (side, end) in self.ends.iter().enumerate() {
            solution.reverse();
            let mut board = middle;
            while let Some(&code) = end.reached_by.get(&board).filter(|&&code| code != ORIGIN) {
                solution.push(turns[usize::from(code)]);
                board = moves[1 - side][usize::from(code)].apply(board);
            }
        }
        solution
    }
}
