//! IDA*: a depth-first search for a solution within a limit, which its caller raises step by step.
//! A branch is cut off where an estimate shows that the moves left are too few.
//!
//! Estimates come from tables too large for the processor's cache, and a search that takes one node
//! at a time mostly waits for them. This one takes a batch of nodes of one depth at a time, so that
//! the waits overlap. It still meets the nodes of each depth in depth-first order.
//!
//! ```text
//! depth 0   nodes  a b            branches  a1 a2 | b1 b2 b3
//! depth 1   nodes  a1 a2          branches  a11 a21 | a22        (batches of two;
//! depth 2   nodes  a11 a21        branches  …                     those after | are still to come)
//! ```

use std::ops::Range;

use crate::model::Meter;

/// The most nodes that are expanded together.
const BATCH: usize = 64;

/// A puzzle as IDA* sees it. It is looked at in one or more *views*, each of which gives an
/// estimate: a number of moves that no solution from a node can beat.
pub trait Tree {
    type Node: Copy;
    type Move: Copy;

    /// The moves that are worth trying from a node.
    fn moves(&self, node: &Self::Node) -> impl Iterator<Item = Self::Move>;

    fn views(&self) -> usize;

    /// The function that finds a view's estimate for the child that a move leads to. It may note in
    /// the move what it works out on the way, to save [`child`](Self::child) the work.
    fn estimator<'a>(&'a self, view: usize) -> impl Fn(&Self::Node, &mut Self::Move) -> Lookup<'a>;

    /// Notes a view's estimate in its move, if `child` has a use for it.
    fn note_estimate(_step: &mut Self::Move, _view: usize, _estimate: u8) {}

    fn child(&self, node: &Self::Node, step: Self::Move) -> Self::Node;

    fn is_goal(&self, node: &Self::Node) -> bool;

    /// Only the [guided beam](super::guided) asks for this, to drop duplicates. No proof rests on it.
    fn hash(node: &Self::Node) -> u64;
}

/// An estimate that is yet to be read: a table's entry, plus what is known already.
pub struct Lookup<'a> {
    pub entry: &'a u8,
    pub known: u8,
}

/// How a search within a limit ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves lead from one of the roots to a goal.
    Found(Vec<M>),
    /// No solution has this few moves.
    TooFew,
    /// The work allowed or the time ran out.
    Unfinished,
}

/// A search of one tree for a solution of exactly so many moves. It can be paused and resumed.
pub struct Search<T: Tree> {
    roots: Vec<T::Node>,
    /// The roots before this one have been taken.
    next_root: usize,
    limit: u8,
    /// One for each depth up to the limit.
    levels: Vec<Level<T>>,
    /// The depth whose next batch is due. The levels above it hold that batch's ancestors.
    depth: usize,
}

/// The estimates for one level's branches, in one view.
#[derive(Default)]
struct Estimates<'a> {
    lookups: Vec<Lookup<'a>>,
    values: Vec<u8>,
}

/// A batch of nodes of one depth.
struct Level<T: Tree> {
    nodes: Vec<T::Node>,
    /// The moves from these nodes that no view has cut off.
    branches: Vec<Branch<T::Move>>,
    /// The branches that made the batch of the level below.
    taken: Range<usize>,
}

#[derive(Clone, Copy)]
struct Branch<M> {
    /// The place in its level of the node from which the move is made.
    parent: u16,
    step: M,
}

impl<T: Tree> Search<T> {
    pub fn new(roots: Vec<T::Node>, limit: u8) -> Self {
        let empty = |_| Level { nodes: Vec::new(), branches: Vec::new(), taken: 0..0 };
        let levels = (0..=limit).map(empty).collect();
        Self { roots, next_root: 0, limit, levels, depth: 0 }
    }

    pub fn limit(&self) -> u8 {
        self.limit
    }

    /// Goes on until the search is over, or the meter's count of nodes has reached `last_node`.
    pub fn resume(&mut self, tree: &T, last_node: u64, meter: &Meter) -> Outcome<T::Move> {
        let mut estimates = Estimates::default();
        loop {
            self.take_batch(tree);
            let level = &mut self.levels[self.depth];
            let nodes = level.nodes.len() as u64;
            if nodes == 0 && self.depth == 0 {
                return Outcome::TooFew;
            } else if nodes == 0 {
                self.depth -= 1;
                continue;
            }
            let moves_left = self.limit - self.depth as u8;
            if moves_left > 0 {
                level.expand(tree, moves_left, &mut estimates);
                self.depth += 1;
            } else if let Some(goal) = level.nodes.iter().position(|node| tree.is_goal(node)) {
                return Outcome::Found(self.moves_to(goal));
            }
            if meter.spend(nodes).is_err() || meter.nodes() >= last_node {
                return Outcome::Unfinished;
            }
        }
    }

    /// Fills the level that is due with its next nodes, if any are left.
    fn take_batch(&mut self, tree: &T) {
        let (ancestors, rest) = self.levels.split_at_mut(self.depth);
        let nodes = &mut rest[0].nodes;
        nodes.clear();
        let Some(above) = ancestors.last_mut() else {
            nodes.extend(self.roots[self.next_root..].iter().take(BATCH));
            self.next_root += nodes.len();
            return;
        };
        above.taken = above.taken.end..above.branches.len().min(above.taken.end + BATCH);
        let child = |branch: &Branch<T::Move>| {
            tree.child(&above.nodes[usize::from(branch.parent)], branch.step)
        };
        nodes.extend(above.branches[above.taken.clone()].iter().map(child));
    }

    /// The moves from a root to the node at this place in the deepest level.
    fn moves_to(&self, mut place: usize) -> Vec<T::Move> {
        let mut moves = Vec::new();
        for level in self.levels[..self.depth].iter().rev() {
            let branch = level.branches[level.taken.start + place];
            moves.push(branch.step);
            place = branch.parent.into();
        }
        moves.reverse();
        moves
    }
}

impl<T: Tree> Level<T> {
    /// Lists the branches along which a goal may lie within `moves_left`.
    fn expand<'a>(&mut self, tree: &'a T, moves_left: u8, estimates: &mut Estimates<'a>) {
        self.taken = 0..0;
        self.branches.clear();
        for (parent, node) in (0..).zip(&self.nodes) {
            self.branches.extend(tree.moves(node).map(|step| Branch { parent, step }));
        }
        for view in 0..tree.views() {
            let estimator = tree.estimator(view);
            let lookup = |branch: &mut Branch<T::Move>| {
                estimator(&self.nodes[usize::from(branch.parent)], &mut branch.step)
            };
            let Estimates { lookups, values } = estimates;
            lookups.extend(self.branches.iter_mut().map(lookup));
            // The shorter this loop, the more of its reads the processor has under way at once.
            values.clear();
            values.extend(lookups.iter().map(|lookup| lookup.entry + lookup.known));
            lookups.clear();
            self.keep_branches_below(moves_left, view, values);
        }
    }

    /// As `Vec::retain`, but with no jump for the processor to guess wrongly.
    fn keep_branches_below(&mut self, moves_left: u8, view: usize, estimates: &[u8]) {
        let branches = &mut self.branches[..estimates.len()];
        let mut kept = 0;
        for (place, &estimate) in estimates.iter().enumerate() {
            branches[kept] = branches[place];
            T::note_estimate(&mut branches[kept].step, view, estimate);
            kept += usize::from(estimate < moves_left);
        }
        self.branches.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reach a number by adding 1, 2 or 7 at a time.
    struct Sums(u32);

    impl Tree for Sums {
        type Node = u32;
        type Move = u32;

        fn moves(&self, _: &u32) -> impl Iterator<Item = u32> {
            [1, 2, 7].into_iter()
        }

        fn views(&self) -> usize {
            1
        }

        /// A weak estimate, so that there are many batches.
        fn estimator<'a>(&'a self, _: usize) -> impl Fn(&u32, &mut u32) -> Lookup<'a> {
            |sum, step| Lookup { entry: &0, known: (self.0.saturating_sub(sum + *step) / 20) as u8 }
        }

        fn child(&self, sum: &u32, step: u32) -> u32 {
            sum + step
        }

        fn is_goal(&self, &sum: &u32) -> bool {
            sum == self.0
        }

        fn hash(&sum: &u32) -> u64 {
            sum.into()
        }
    }

    #[test]
    fn a_paused_search_goes_on_where_it_stopped_and_finds_the_first_solution() {
        let tree = Sums(59);
        let whole = Meter::default();
        assert_eq!(Search::new(vec![0], 9).resume(&tree, u64::MAX, &whole), Outcome::TooFew);

        let in_pieces = Meter::default();
        let mut search = Search::new(vec![0], 9);
        let mut pauses = 0;
        while search.resume(&tree, in_pieces.nodes() + 1, &in_pieces) == Outcome::Unfinished {
            pauses += 1;
        }
        assert!(pauses > 10);
        assert_eq!(in_pieces.nodes(), whole.nodes());

        let first = vec![1, 2, 7, 7, 7, 7, 7, 7, 7, 7];
        assert_eq!(Search::new(vec![0], 10).resume(&tree, u64::MAX, &whole), Outcome::Found(first));
    }
}
