//! Shortest drags, by iterative deepening (IDA*) on the matching bound.
//!
//! A drag visits every wrong cell, so it never strays farther from them than it is long. The search
//! therefore looks only at a window with that margin, and its proofs hold for the whole board.

mod board;
mod memo;
mod tree;

use self::tree::DragTree;
use super::problem::Problem;
use super::window::Window;
use crate::model::{MAX_SIDE, Meter, Path};

pub enum Outcome {
    Found(Path),
    /// No drag has this few moves.
    TooFew,
    /// The work allowed or the time ran out.
    Unfinished,
}

/// A search on one board, which can be asked for one limit after another.
pub struct Deepening<'a> {
    problem: &'a Problem,
    /// The longest drag that is sure to stay inside the window.
    reach: u32,
    /// `None` if no drag within reach can find the beads that it needs.
    search: Option<(Window, DragTree<'a>)>,
    meter: &'a Meter,
    /// The meter's count of nodes at which to stop.
    last_node: u64,
}

impl<'a> Deepening<'a> {
    /// The problem must not be solved already.
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        Self { problem, reach: 0, search: None, meter, last_node: 0 }
    }

    /// Sets how much work the searches from now on may do together.
    pub fn allow(&mut self, nodes: u64) {
        self.last_node = self.meter.nodes().saturating_add(nodes);
    }

    /// Looks for a drag of `limit` moves. Every lower limit must be ruled out already. A search
    /// that was unfinished goes on where it stopped, but for what the memo has forgotten.
    pub fn search(&mut self, limit: u32) -> Outcome {
        if limit > self.reach {
            self.widen(2 * limit);
        }
        let Some((window, tree)) = &mut self.search else { return Outcome::TooFew };
        match tree.search(limit, self.last_node) {
            Outcome::Found(path) => Outcome::Found(window.restore(path)),
            other => other,
        }
    }

    fn widen(&mut self, margin: u32) {
        self.reach = margin;
        self.search = None;
        let Some(window) = Window::new(self.problem, margin.min(MAX_SIDE as u32) as u16) else {
            return;
        };
        if window.problem.size == self.problem.size {
            self.reach = u32::MAX;
        }
        let tree = DragTree::new(window.problem.clone(), self.meter);
        self.search = Some((window, tree));
    }
}
