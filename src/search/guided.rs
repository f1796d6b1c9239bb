//! A beam that is guided by the estimates of [IDA*](super::ida). Pattern databases know how tiles
//! hinder one another, which the tiles' distances do not. So this beam finds short solutions of
//! boards that are too far to prove.

use super::beam::{Beam, Offers, SearchSpace};
use super::ida::Tree;
use crate::model::Meter;

/// Runs a beam from `roots`, for a solution of at most `most_moves`.
pub fn search<T: Tree>(
    tree: &T,
    roots: &[T::Node],
    width: usize,
    most_moves: u8,
    meter: &Meter,
) -> Option<Vec<T::Move>> {
    let mut beam = Beam::new(width, 0, meter);
    for &root in roots {
        beam.add_root(root, &[]);
    }
    beam.expect_levels(most_moves.into());
    for moves_left in (0..most_moves).rev() {
        if !beam.advance(&Guide { tree, moves_left }) {
            break;
        }
        if let Some(rank) = beam.heads().position(|node| tree.is_goal(node)) {
            return Some(beam.trail(rank).moves);
        }
    }
    None
}

/// The search space of one level.
struct Guide<'a, T> {
    tree: &'a T,
    /// The moves that may follow this level's.
    moves_left: u8,
}

impl<T: Tree> Guide<'_, T> {
    /// The sum of the views' squared estimates after a move, unless one of them rules the move out.
    #[inline]
    fn score(&self, node: &T::Node, step: &mut T::Move) -> Option<i64> {
        let mut score = 0;
        for view in 0..self.tree.views() {
            let lookup = self.tree.estimator(view)(node, step);
            let estimate = lookup.entry + lookup.known;
            if estimate > self.moves_left {
                return None;
            }
            T::note_estimate(step, view, estimate);
            score += i64::from(estimate).pow(2);
        }
        Some(score)
    }
}

impl<T: Tree> SearchSpace for Guide<'_, T> {
    type Head = T::Node;
    type Cell = ();
    type Move = T::Move;
    type Written = [usize; 0];

    fn expand(&self, node: &T::Node, _: &[()], offers: &mut Offers<T::Move>) {
        for mut step in self.tree.moves(node) {
            if let Some(score) = self.score(node, &mut step)
                && score < offers.cutoff()
            {
                offers.offer(step, score, T::hash(&self.tree.child(node, step)));
            }
        }
    }

    fn apply(&self, node: &mut T::Node, _: &mut [()], step: T::Move) -> Self::Written {
        *node = self.tree.child(node, step);
        []
    }
}
