//! Proofs of sliding puzzles, by IDA* on additive pattern databases.
//!
//! With 4 neighbours and distinct beads, the held bead is the blank of a sliding puzzle. Each bead
//! that may be held makes a puzzle of its own.
//!
//! The search begins with small parts, whose databases take a moment to build. It changes to large
//! parts only once a board has proven hard.

mod cells;
mod database;
mod numbering;
mod partition;
mod tree;

use self::tree::{Node, SlideTree, TileMove};
use super::optimal::Outcome;
use super::pattern;
use super::problem::Problem;
use crate::model::{Effort, Neighbours, Path, Size, Step};
use crate::search::guided;
use crate::search::ida::{self, Search};
use crate::search::schedule::Outlook;
use crate::solver::Context;

/// The schedule's share for these proofs. It is large, since they nearly always succeed.
pub const NODES_PER_WIDTH: u64 = 800;
/// The tiles of a part, at most.
const SMALL_PART: usize = 4;
const LARGE_PART: usize = 6;
/// The nodes that small parts get, before a proof is worth large ones.
const QUICK_NODES: u64 = 30_000;

/// The exact search of one board, which can be paused and resumed.
pub struct Prover<'a> {
    problem: &'a Problem,
    context: Context<'a>,
    /// Empty until the first search or beam.
    puzzles: Vec<HeldPuzzle>,
    /// The nodes until large parts are due. `None` if they are in use, or not to be.
    quick_nodes_left: Option<u64>,
    /// The limit that was asked for last, and how many of the puzzles it is ruled out for.
    limit: u8,
    refuted: usize,
    search: Option<Search<SlideTree>>,
}

/// The board with one bead held.
struct HeldPuzzle {
    hold: usize,
    tree: SlideTree,
    root: Node,
}

impl<'a> Prover<'a> {
    /// `None` unless the problem is a sliding puzzle of at most 16 cells. It must have a solution,
    /// and its board be no line.
    pub fn new(problem: &'a Problem, context: Context<'a>) -> Option<Self> {
        let is_sliding = problem.rules.neighbours == Neighbours::Four
            && problem.size.area() <= cells::MOST_CELLS
            && !problem.is_pattern()
            && problem.counts(&problem.target).iter().all(|&count| count <= 1);
        is_sliding.then(|| Self {
            problem,
            context,
            puzzles: Vec::new(),
            quick_nodes_left: (context.options.effort == Effort::Optimal).then_some(QUICK_NODES),
            limit: 0,
            refuted: 0,
            search: None,
        })
    }

    /// Raises `bound` until it meets a drag, which is then in `best`, or so many nodes are spent.
    pub fn raise(&mut self, bound: &mut u64, best: &mut Path, nodes: u64) -> Outlook {
        let meter = self.context.meter;
        let last_node = meter.nodes().saturating_add(nodes);
        while *bound < best.moves() as u64 {
            let limit = u8::try_from(*bound).expect("no board of 16 cells needs 256 moves");
            match self.search(limit, last_node) {
                Outcome::Found(path) => *best = path,
                Outcome::TooFew => *bound += 1,
                Outcome::Unfinished => return Outlook::Open,
            }
            meter.report(best.moves() as u64, *bound);
        }
        Outlook::Exhausted
    }

    /// Shortens `best`, if beams that the databases guide can. The puzzles share the width.
    pub fn run_beam(&mut self, width: usize, best: &mut Path) {
        if self.puzzles.is_empty() {
            self.change_parts(SMALL_PART);
        }
        for puzzle in &self.puzzles {
            let mut shorter = (0..best.moves()).filter_map(|moves| u8::try_from(moves).ok());
            let Some(most_moves) = shorter.rfind(|&moves| puzzle.may_take(moves)) else { continue };
            let width = width.div_ceil(self.puzzles.len());
            let meter = self.context.meter;
            if let Some(moves) =
                guided::search(&puzzle.tree, &[puzzle.root], width, most_moves, meter)
            {
                *best = puzzle.path(self.problem.size, &moves);
            }
        }
    }

    /// Looks for a drag of `limit` moves. Every lower limit must be ruled out already. A search that
    /// was unfinished goes on where it stopped.
    fn search(&mut self, limit: u8, last_node: u64) -> Outcome {
        if limit != self.limit {
            self.limit = limit;
            self.refuted = 0;
            self.search = None;
        }
        if self.puzzles.is_empty() && !self.change_parts(SMALL_PART) {
            return Outcome::Unfinished;
        }
        let meter = self.context.meter;
        if let Some(quick_nodes) = self.quick_nodes_left {
            let first_node = meter.nodes();
            let outcome = self.search_until(last_node.min(first_node + quick_nodes));
            let left = quick_nodes.saturating_sub(meter.nodes() - first_node);
            self.quick_nodes_left = Some(left);
            if left > 0 || !matches!(outcome, Outcome::Unfinished) || meter.has_run_out() {
                return outcome;
            }
            // If the large databases cannot be had, the small ones go on.
            self.quick_nodes_left = None;
            self.change_parts(LARGE_PART);
        }
        self.search_until(last_node)
    }

    /// False, and no change, if a database cannot be had.
    fn change_parts(&mut self, part_cells: usize) -> bool {
        let Problem { size, start, target, .. } = self.problem;
        let goal_of = |shade| target.iter().position(|wanted| wanted == shade);
        let goals: Vec<usize> = start.iter().filter_map(goal_of).collect();
        let puzzle = |hold: usize| {
            let tree = SlideTree::open(*size, goals[hold], part_cells, self.context)?;
            Some(HeldPuzzle { hold, root: tree.root(&goals, hold), tree })
        };
        let Some(puzzles) = pattern::holds(self.problem).into_iter().map(puzzle).collect() else {
            return false;
        };
        self.puzzles = puzzles;
        self.search = None;
        true
    }

    fn search_until(&mut self, last_node: u64) -> Outcome {
        while let Some(puzzle) = self.puzzles.get(self.refuted) {
            if puzzle.may_take(self.limit) {
                let search =
                    self.search.get_or_insert_with(|| Search::new(vec![puzzle.root], self.limit));
                match search.resume(&puzzle.tree, last_node, self.context.meter) {
                    ida::Outcome::Found(moves) => {
                        return Outcome::Found(puzzle.path(self.problem.size, &moves));
                    }
                    ida::Outcome::Unfinished => return Outcome::Unfinished,
                    ida::Outcome::TooFew => self.search = None,
                }
            }
            self.refuted += 1;
        }
        Outcome::TooFew
    }
}

impl HeldPuzzle {
    /// A tile needs an odd number of moves exactly if its goal is on the other colour of a
    /// chessboard. So every solution has the parity of the estimate.
    fn may_take(&self, moves: u8) -> bool {
        moves.checked_sub(self.root.estimate()).is_some_and(|spare| spare.is_multiple_of(2))
    }

    fn path(&self, size: Size, moves: &[TileMove]) -> Path {
        let mut path = Path { first: size.cell(self.hold), steps: Vec::new() };
        let mut from = path.first;
        for to in moves.iter().map(|step| size.cell(step.cell.into())) {
            let (rows, cols) = from.offset_to(to);
            path.steps.push(Step::towards(rows, cols));
            from = to;
        }
        path
    }
}
