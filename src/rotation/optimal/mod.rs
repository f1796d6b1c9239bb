//! Shortest solutions of 11 to 16 cells, by IDA* on pattern databases.

mod arrangements;
mod database;
mod numbering;
mod order;
mod tree;
mod views;

use self::tree::{Node, TurnTree};
use self::views::View;
use super::bound::Parity;
use super::labelling::Labellings;
use super::problem::Problem;
use crate::model::{Meter, Turn};
use crate::search::guided;
use crate::search::ida::{Outcome, Search};
use crate::solver::Context;

/// Each labelling is a root of the search. With more than this, a search from both ends is better.
const MOST_LABELLINGS: u64 = 100_000;

/// The searches of one board that need the databases.
pub struct Prover<'a> {
    tree: TurnTree,
    roots: Vec<Root>,
    search: Option<Search<TurnTree>>,
    meter: &'a Meter,
}

/// The start, under one labelling.
struct Root {
    node: Node,
    parity: Parity,
    estimate: u8,
}

impl<'a> Prover<'a> {
    /// `None` if the databases do not suit the problem, or cannot be had.
    pub fn open(problem: Problem, context: Context<'a>) -> Option<Self> {
        let views = choose_views(problem)?;
        let tree = TurnTree::open(problem, &views, context)?;
        let labellings = labellings(problem, &views);
        let mut roots = Vec::new();
        labellings.for_each(|goals| {
            let goals: Vec<usize> = goals.iter().map(|&goal| goal.into()).collect();
            let node = Node::root(problem, &views, &goals);
            // Twins can trade goals unseen, which gives either parity.
            let parity =
                if labellings.has_twins() { Parity::Either } else { Parity::of_goals(&goals) };
            roots.push(Root { node, parity, estimate: tree.estimates(&node).max().unwrap_or(0) });
        });
        roots.sort_by_key(|root| root.estimate);
        Some(Self { tree, roots, search: None, meter: context.meter })
    }

    /// Looks for a solution of `limit` turns, until the meter's count of nodes has reached
    /// `last_node`. Every lower limit must be ruled out already. An unfinished search is resumed.
    pub fn search(&mut self, limit: u8, last_node: u64) -> Outcome<Turn> {
        self.search.take_if(|search| search.limit() != limit);
        let search = self.search.get_or_insert_with(|| {
            let may_fit = |root: &&Root| root.estimate <= limit && root.parity.allows(limit.into());
            Search::new(self.roots.iter().filter(may_fit).map(|root| root.node).collect(), limit)
        });
        match search.resume(&self.tree, last_node, self.meter) {
            Outcome::Found(plays) => Outcome::Found(self.tree.turns(&plays)),
            Outcome::TooFew => Outcome::TooFew,
            Outcome::Unfinished => Outcome::Unfinished,
        }
    }

    /// Looks for a solution of at most `most_turns`, with a beam of this width.
    pub fn run_beam(&self, width: usize, most_turns: u8) -> Option<Vec<Turn>> {
        let nearest: Vec<Node> = self.roots.iter().take(width).map(|root| root.node).collect();
        let plays = guided::search(&self.tree, &nearest, width, most_turns, self.meter)?;
        Some(self.tree.turns(&plays))
    }
}

/// One view that alone decides the problem, or else all of them. `None` if that leaves too many
/// labellings.
fn choose_views(problem: Problem) -> Option<Vec<View>> {
    let all = views::views(problem.variant);
    let exact = all.iter().filter(|view| is_exact(view, problem)).map(|view| vec![view.clone()]);
    let mut choices = exact.chain([all.clone()]);
    choices.find(|views| labellings(problem, views).count() <= MOST_LABELLINGS)
}

/// Whether the cells of each class want one shade, so that reaching the pattern solves the problem.
fn is_exact(view: &View, problem: Problem) -> bool {
    let target = problem.target;
    (0..target.len()).all(|one| {
        (0..one).all(|other| view.class(one) != view.class(other) || target[one] == target[other])
    })
}

/// The labellings that these views can tell apart.
fn labellings<'a>(problem: Problem<'a>, views: &[View]) -> Labellings<'a> {
    Labellings::new(problem, |goal| views.iter().map(|view| view.class(goal)).collect::<Vec<_>>())
}
