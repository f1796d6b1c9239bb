//! The shortest hauls of beads that are close to their cell, from tables.
//!
//! After the mixing, and on boards of few colours, nearly every haul stays within a small *yard*
//! round the goal G. It is drawn so that the line runs to the right, whichever way it really does:
//!
//! ```text
//!  # # # G . . .      → along
//!  . . . . . . .      ↓ inward
//!  . . . . . . .
//!  . . . . . . .
//! ```
//!
//! The edges of the board may cut it short. For each such reach, one breadth-first search over the
//! places of the held and the hauled bead finds the first move of every shortest haul.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::model::{Neighbours, Step};
use crate::search::peel::Line;

/// How far the yard reaches from the goal, both ways along the line and inward.
const RADIUS: usize = 3;
const WIDTH: usize = 2 * RADIUS + 1;
const DEPTH: usize = RADIUS + 1;
const PLACES: usize = WIDTH * DEPTH;
/// Places are numbered row by row.
const GOAL: usize = RADIUS;

/// The places of the held and the hauled bead, as one number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair(u16);

impl Pair {
    #[inline]
    fn new(held: usize, bead: usize) -> Self {
        Self((bead * PLACES + held) as u16)
    }

    fn held(self) -> usize {
        usize::from(self.0) % PLACES
    }

    fn bead(self) -> usize {
        usize::from(self.0) / PLACES
    }

    /// The pair for beads at these offsets from a goal on `line`, if both are within the radius.
    #[inline(always)]
    pub fn at(line: Line, held: (i32, i32), bead: (i32, i32)) -> Option<Self> {
        let place = |(rows, cols): (i32, i32)| {
            let distance = |step: Step| {
                let (down, right) = step.offset();
                rows * i32::from(down) + cols * i32::from(right)
            };
            place_at(distance(line.inward), distance(line.along))
        };
        Some(Self::new(place(held)?, place(bead)?))
    }
}

#[inline]
fn place_at(inward: i32, along: i32) -> Option<usize> {
    let row = inward as usize;
    let col = (along + RADIUS as i32) as usize;
    ((row < DEPTH) & (col < WIDTH)).then(|| row * WIDTH + col)
}

/// The next move of a shortest haul.
#[derive(Clone, Copy)]
pub struct NextMove {
    /// How many eighths of a circle its step is turned from along the line, towards inward.
    eighths: i8,
    pub then: Pair,
}

impl NextMove {
    #[inline]
    pub fn step(self, line: Line) -> Step {
        let inward_is_clockwise = line.along.turned(2) == line.inward;
        line.along.turned(if inward_is_clockwise { self.eighths } else { -self.eighths })
    }
}

/// How far the board lets a yard reach from the goal. None is more than [`RADIUS`].
#[derive(Clone, Copy)]
struct Reach {
    before: usize,
    after: usize,
    inward: usize,
}

impl Reach {
    /// The place one step on, if it is open.
    fn after(self, place: usize, step: Step) -> Option<usize> {
        let (down, right) = step.offset();
        let inward = (place / WIDTH) as i32 + i32::from(down);
        let along = (place % WIDTH) as i32 - RADIUS as i32 + i32::from(right);
        let first_open = if inward == 0 { 0 } else { -(self.before as i32) };
        let is_open =
            inward <= self.inward as i32 && (first_open..=self.after as i32).contains(&along);
        place_at(inward, along).filter(|_| is_open)
    }
}

/// The shortest hauls within a yard of one reach.
pub struct Yard {
    /// By [`Pair`]. None where the bead has arrived, or cannot without leaving the yard.
    moves: [Option<NextMove>; PLACES * PLACES],
}

impl Yard {
    /// The yard of one cell of a line. Each is worked out when it is first needed.
    #[inline(always)]
    pub fn of(neighbours: Neighbours, line: Line, index: usize) -> &'static Self {
        const REACHES: usize = RADIUS + 1;
        type ByReach = [[[OnceLock<Box<Yard>>; REACHES]; REACHES]; REACHES];
        static YARDS: [ByReach; 2] =
            [const { [const { [const { [const { OnceLock::new() }; _] }; _] }; _] }; _];

        let depth = if line.inward == Step::Down { line.rest.rows } else { line.rest.cols };
        let reach = Reach {
            before: index.min(RADIUS),
            after: (line.len - 1 - index).min(RADIUS),
            inward: (depth - 1).min(RADIUS),
        };
        let yards = &YARDS[usize::from(neighbours == Neighbours::Eight)];
        yards[reach.before][reach.after][reach.inward].get_or_init(|| Self::new(neighbours, reach))
    }

    /// Searches backwards, from every pair in which the bead has just been pulled to the goal.
    fn new(neighbours: Neighbours, reach: Reach) -> Box<Self> {
        let mut yard = Box::new(Self { moves: [None; _] });
        // Of two equally short hauls, that with more straight steps disturbs the other beads less.
        let mut steps = neighbours.steps().to_vec();
        steps.sort_by_key(|step| step.is_diagonal());
        let beside_goal = steps.iter().filter_map(|&step| reach.after(GOAL, step));
        let mut queue: VecDeque<Pair> = beside_goal.map(|held| Pair::new(held, GOAL)).collect();
        while let Some(pair) = queue.pop_front() {
            for &step in &steps {
                let Some(held) = reach.after(pair.held(), step) else { continue };
                let bead = if held == pair.bead() { pair.held() } else { pair.bead() };
                let earlier = Pair::new(held, bead);
                if bead != GOAL && yard.next_move(earlier).is_none() {
                    let eighths = step.reversed().index() as i8 - Step::Right.index() as i8;
                    yard.moves[usize::from(earlier.0)] = Some(NextMove { eighths, then: pair });
                    queue.push_back(earlier);
                }
            }
        }
        yard
    }

    #[inline]
    pub fn next_move(&self, pair: Pair) -> Option<NextMove> {
        self.moves[usize::from(pair.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pairs one move on.
    fn successors(reach: Reach, neighbours: Neighbours, pair: Pair) -> Vec<Pair> {
        let places = neighbours.steps().iter().filter_map(|&step| reach.after(pair.held(), step));
        let bead_after = |held| if held == pair.bead() { pair.held() } else { pair.bead() };
        places.map(|held| Pair::new(held, bead_after(held))).collect()
    }

    #[test]
    fn hauls_are_as_short_as_an_independent_search_finds_them() {
        let open = Reach { before: RADIUS, after: RADIUS, inward: RADIUS };
        let cramped = Reach { before: 1, after: 1, inward: 1 };
        for (reach, places) in [(open, (GOAL..PLACES).collect()), (cramped, vec![3, 4, 9, 10, 11])]
        {
            for neighbours in [Neighbours::Eight, Neighbours::Four] {
                let yard = Yard::new(neighbours, reach);
                let pairs = places
                    .iter()
                    .flat_map(|&held| places.iter().map(move |&bead| Pair::new(held, bead)));
                for pair in pairs.filter(|pair| pair.held() != pair.bead() && pair.bead() != GOAL) {
                    let successors = |&pair: &Pair| successors(reach, neighbours, pair);
                    let shortest =
                        pathfinding::prelude::bfs(&pair, successors, |pair| pair.bead() == GOAL);
                    let moves = std::iter::successors(yard.next_move(pair), |last| {
                        yard.next_move(last.then)
                    });
                    assert_eq!(moves.count(), shortest.map_or(0, |pairs| pairs.len() - 1));
                }
            }
        }
    }
}
