//! A packed rotation board as IDA* sees it.

use std::sync::Arc;

use super::database::Database;
use super::order::{Play, PlayOrder};
use super::views::{CLASS_BITS, MOST_VIEWS, View};
use crate::model::Turn;
use crate::rotation::packed::{PackedTurn, SHADE_BITS, pack};
use crate::rotation::problem::Problem;
use crate::search::ida::{Lookup, Tree};
use crate::search::scatter;
use crate::solver::Context;

/// A board: its shades, and its arrangement of classes in each view.
#[derive(Clone, Copy)]
pub struct Node {
    shades: u64,
    arrangements: [u32; MOST_VIEWS],
    last: Option<Play>,
}

impl Node {
    /// The start, with its tiles given these goals.
    pub fn root(problem: Problem, views: &[View], goals: &[usize]) -> Self {
        let mut arrangements = [0; MOST_VIEWS];
        for (arrangement, view) in arrangements.iter_mut().zip(views) {
            *arrangement = view.arrangement(goals) as u32;
        }
        let shades = pack::<SHADE_BITS>(problem.start.iter().copied());
        Self { shades, arrangements, last: None }
    }
}

pub struct TurnTree {
    /// By code, as are the packed turns.
    turns: Vec<Turn>,
    shade_turns: Vec<PackedTurn<SHADE_BITS>>,
    views: Vec<OpenView>,
    order: PlayOrder,
    target: u64,
}

/// A view with its database, and the board's turns as that database's pattern has them.
struct OpenView {
    database: Arc<Database>,
    turns: Vec<PackedTurn<CLASS_BITS>>,
}

impl TurnTree {
    /// `None` if a database cannot be had.
    pub fn open(problem: Problem, views: &[View], context: Context) -> Option<Self> {
        let size = problem.variant.size;
        let turns = problem.variant.turns();
        let mut open_views = Vec::new();
        for view in views {
            let images = turns.iter().map(|turn| turn.image(size, view.symmetry));
            open_views.push(OpenView {
                database: Database::open(&view.pattern, context.tables, context.meter)?,
                turns: PackedTurn::each(view.pattern.variant.size, images),
            });
        }
        Some(Self {
            shade_turns: PackedTurn::each(size, turns.iter().copied()),
            views: open_views,
            order: PlayOrder::new(&turns, problem.variant.direction),
            target: pack::<SHADE_BITS>(problem.target.iter().copied()),
            turns,
        })
    }

    pub fn turns(&self, plays: &[Play]) -> Vec<Turn> {
        plays.iter().map(|play| self.turns[usize::from(play.code)]).collect()
    }

    /// Each view's estimate for a node.
    #[inline]
    pub fn estimates(&self, node: &Node) -> impl Iterator<Item = u8> {
        let views = self.views.iter().zip(node.arrangements);
        views.map(|(view, arrangement)| *view.database.reader()(arrangement.into()))
    }
}

impl Tree for TurnTree {
    type Node = Node;
    type Move = Play;

    #[inline]
    fn moves(&self, node: &Node) -> impl Iterator<Item = Play> {
        self.order.after(node.last).iter().copied()
    }

    fn views(&self) -> usize {
        self.views.len()
    }

    #[inline]
    fn estimator<'a>(&'a self, view: usize) -> impl Fn(&Node, &mut Play) -> Lookup<'a> {
        let turns = &self.views[view].turns[..];
        let distance = self.views[view].database.reader();
        move |node, play| {
            let arrangement = turns[usize::from(play.code)].apply(node.arrangements[view].into());
            Lookup { entry: distance(arrangement), known: 0 }
        }
    }

    #[inline]
    fn child(&self, node: &Node, play: Play) -> Node {
        let code = usize::from(play.code);
        let mut arrangements = node.arrangements;
        for (arrangement, view) in arrangements.iter_mut().zip(&self.views) {
            *arrangement = view.turns[code].apply((*arrangement).into()) as u32;
        }
        Node { shades: self.shade_turns[code].apply(node.shades), arrangements, last: Some(play) }
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.shades == self.target
    }

    #[inline]
    fn hash(node: &Node) -> u64 {
        let words = node.arrangements.into_iter().map(u64::from);
        scatter(words.fold(node.shades, |hash, word| scatter(hash) ^ word))
    }
}
