//! How far each pair of neighbouring tiles is from home: what the beam steers by.
//!
//! A large block carries its tiles far, so one tile's distance from home says little. But tiles
//! that are neighbours in the block stay neighbours. So a board is judged by its edges, the pairs
//! of cells that share a side: an edge scores the square of the turns that its two tiles need to
//! get home together, and something more if they do not belong side by side.

use std::collections::VecDeque;

use super::mechanism::Mechanism;
use super::motion::{Motion, Pose, undoing};
use super::shape::Shape;
use super::tiles::{Tile, Tiles};
use crate::model::Budget;

/// For tiles that no board can have at an edge.
const IMPOSSIBLE: u16 = u16::MAX;
/// What tiles that do not belong side by side score.
const STRANGERS: usize = 9;

/// Two cells that share a side.
#[derive(Clone, Copy)]
pub struct Edge {
    pub first: usize,
    pub second: usize,
}

pub fn edges(shape: Shape) -> Vec<Edge> {
    let pairs =
        (0..shape.cells()).flat_map(|second| (0..second).map(move |first| Edge { first, second }));
    pairs.filter(|edge| are_neighbours(shape, edge.first, edge.second)).collect()
}

fn are_neighbours(shape: Shape, first: usize, second: usize) -> bool {
    shape.size.cell(first).squared_distance(shape.size.cell(second)) == 1
}

/// A score for each edge and each two tiles that may be there.
pub struct PairScores {
    tilts: usize,
    /// The different tiles: kinds times tilts.
    codes: usize,
    /// A square of `codes` by `codes` for each edge.
    scores: Vec<u16>,
}

impl PairScores {
    fn blank(shape: Shape, kinds: usize) -> Self {
        let tilts = usize::from(shape.tilts());
        let codes = kinds * tilts;
        Self { tilts, codes, scores: vec![IMPOSSIBLE; edges(shape).len() * codes * codes] }
    }

    /// The memory that the scores for distinct tiles take.
    pub fn bytes(shape: Shape) -> usize {
        edges(shape).len() * shape.poses().count().pow(2) * size_of::<u16>()
    }

    /// The scores for distinct tiles, whose kinds are their homes. `None` if the budget is
    /// cancelled.
    pub fn for_distinct_tiles(mechanism: &Mechanism, budget: &Budget) -> Option<Self> {
        let shape = mechanism.shape;
        let moving = |cell| {
            let turns = mechanism.legal_turns().iter();
            let turns = turns.filter(|&&turn| mechanism.support(turn).contains(cell));
            turns.map(|&turn| mechanism.motion(turn)).collect()
        };
        let turns_by_cell: Vec<Vec<&Motion>> = (0..shape.cells()).map(moving).collect();
        let mut scores = Self::blank(shape, shape.cells());
        for (number, edge) in edges(shape).into_iter().enumerate() {
            if budget.is_cancelled() {
                return None;
            }
            scores.fill(shape, number, edge, &turns_by_cell);
        }
        Some(scores)
    }

    /// Carries two upright tiles from an edge to all the poses that they can reach, breadth first.
    /// Where they arrive with some tilt, tiles with the opposite tilt would arrive upright.
    fn fill(&mut self, shape: Shape, number: usize, edge: Edge, turns_by_cell: &[Vec<&Motion>]) {
        let bound_for = |pose: Pose| Tile::new(pose.cell(), undoing(pose.tilt()));
        let start = [edge.first, edge.second].map(Pose::upright);
        let solved = self.place(number, start.map(bound_for));
        self.scores[solved] = 0;
        let mut queue = VecDeque::from([(start, 0usize)]);
        while let Some((pair, distance)) = queue.pop_front() {
            for turn in pair.iter().flat_map(|pose| &turns_by_cell[pose.cell()]) {
                let [first, second] = pair.map(|pose| turn.carry(pose));
                let place = self.place(number, [first, second].map(bound_for));
                if self.scores[place] != IMPOSSIBLE {
                    continue;
                }
                let belong = first.tilt() == second.tilt()
                    && are_neighbours(shape, first.cell(), second.cell());
                let penalty = if belong { 0 } else { STRANGERS };
                self.scores[place] = ((distance + 1).pow(2) + penalty) as u16;
                queue.push_back(([first, second], distance + 1));
            }
        }
    }

    /// The scores for a target with equal tiles: two tiles score as if bound for their best homes.
    pub fn for_target(&self, shape: Shape, target: &Tiles) -> Self {
        let kinds = (0..shape.cells()).map(|home| target[home].kind() + 1).max().unwrap_or(0);
        let mut merged = Self::blank(shape, kinds);
        let merged_code = |pose: Pose| merged.code(target[pose.cell()].tilted(pose.tilt()));
        let merged_codes: Vec<usize> = shape.poses().map(merged_code).collect();
        let squares = self.scores.chunks(self.codes.pow(2));
        for (square, merged_square) in squares.zip(merged.scores.chunks_mut(merged.codes.pow(2))) {
            for (row, &first) in square.chunks(self.codes).zip(&merged_codes) {
                for (&score, &second) in row.iter().zip(&merged_codes) {
                    let least = &mut merged_square[first * merged.codes + second];
                    *least = score.min(*least);
                }
            }
        }
        merged
    }

    /// A tile's row or column in an edge's square.
    #[inline]
    pub fn code(&self, tile: Tile) -> usize {
        tile.kind() * self.tilts + usize::from(tile.tilt())
    }

    /// Where the square of the edge with this number begins.
    #[inline]
    pub fn square(&self, edge: usize) -> usize {
        edge * self.codes * self.codes
    }

    #[inline]
    fn place(&self, edge: usize, [first, second]: [Tile; 2]) -> usize {
        self.square(edge) + self.code(first) * self.codes + self.code(second)
    }

    /// The score of two tiles, by their codes, in the square that begins at `square`.
    #[inline]
    pub fn get(&self, square: usize, first: usize, second: usize) -> u32 {
        self.scores[square + first * self.codes + second].into()
    }
}
