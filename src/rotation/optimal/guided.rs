//! A beam that is guided by the pattern databases. They know how tiles hinder one another, which the
//! tiles' distances do not, so it finds short solutions of boards that are too far to prove.

use super::order::Play;
use super::tree::{Node, TurnTree};
use crate::model::{Meter, Turn};
use crate::search::beam::{Beam, Offers, SearchSpace};
use crate::search::ida::Tree;
use crate::search::scatter;

/// Runs a beam from `roots`, for a solution of at most `most_turns`.
pub fn search(
    tree: &TurnTree,
    roots: &[Node],
    width: usize,
    most_turns: u8,
    meter: &Meter,
) -> Option<Vec<Turn>> {
    let mut beam = Beam::new(width, 0, meter);
    for &root in roots {
        beam.add_root(root, &[]);
    }
    beam.expect_levels(most_turns.into());
    for turns_left in (0..most_turns).rev() {
        if !beam.advance(&Guide { tree, turns_left }) {
            break;
        }
        if let Some(rank) = beam.heads().position(|node| tree.is_goal(node)) {
            return Some(tree.turns(&beam.trail(rank).moves));
        }
    }
    None
}

/// The search space of one level.
struct Guide<'a> {
    tree: &'a TurnTree,
    /// The turns that may follow this level's.
    turns_left: u8,
}

impl SearchSpace for Guide<'_> {
    type Head = Node;
    type Cell = ();
    type Move = Play;
    type Written = [usize; 0];

    fn expand(&self, node: &Node, _: &[()], offers: &mut Offers<Play>) {
        for play in self.tree.moves(node) {
            let child = self.tree.child(node, play);
            let mut highest = 0;
            let mut score = 0;
            for estimate in self.tree.estimates(&child) {
                highest = highest.max(estimate);
                score += i64::from(estimate).pow(2);
            }
            if highest <= self.turns_left {
                let words = child.arrangements.into_iter().map(u64::from);
                let hash = words.fold(child.shades, |hash, word| scatter(hash) ^ word);
                offers.offer(play, score, scatter(hash));
            }
        }
    }

    fn apply(&self, node: &mut Node, _: &mut [()], play: Play) -> Self::Written {
        *node = self.tree.child(node, play);
        []
    }
}
