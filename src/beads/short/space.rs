//! A bead board as the beam sees it.
//!
//! Every bead has a goal: a target cell of its colour, or a free cell. A state's potential is the
//! sum of a convex function of each bead's distance from its goal, with the held bead and the free
//! cells left out. Equal beads trade goals whenever that lowers it.
//!
//! A state's score is its potential. A [sweep](super::sweep) adds to that: visit penalties while it
//! mixes, and while it settles, the moves that the next cell needs.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::layout::BoardLayout;
use super::potential::UNIT;
use crate::model::Step;
use crate::search::beam::{Offers, SearchSpace};

/// Settling a cell brings on the penalty for the next. Most of that is refunded, or no state would
/// dare to settle one.
const REFUNDED_EIGHTHS: i64 = 7;
/// The cost of a trade that must not happen.
const FORBIDDEN: i64 = 1 << 40;

/// A cell index as stored in a state. Narrow ones make states quicker to copy.
pub trait Index: Copy {
    fn new(index: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! index_types {
    ($($type:ty),*) => {$(
        impl Index for $type {
            #[inline]
            fn new(index: usize) -> Self {
                index as Self
            }

            #[inline]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
index_types!(u8, u16, u32);

#[derive(Clone, Copy, Default)]
pub struct Head {
    pub held: u32,
    /// The bit of the step that would undo the last.
    way_back: u8,
    /// How many cells of the peeling order hold their beads. They are walls during a sweep.
    pub settled: u32,
    pub is_solved: bool,
    pub potential: i64,
    /// The reward for the cells that are settled.
    credit: i64,
    hash: u64,
}

/// A state's cells are the goal of the bead in each cell, then the cell of each goal's bead.
pub struct State<H, I> {
    pub head: H,
    pub cells: Vec<I>,
}

pub struct BeadSpace<'a, I> {
    pub layout: &'a BoardLayout,
    /// The worth of getting one move nearer to settling the next cell; 0 outside a sweep.
    pub urgency: i64,
    /// Added to a state's score by where its held bead is.
    pub visit_penalties: Vec<i64>,
    /// Nothing, if the held bead may trade its goal and so end in any cell of its colour.
    pub held_trade_cost: i64,
    strides: [isize; 8],
    index: PhantomData<I>,
}

/// What one move does: the bead in `next` goes to `held`, and trades `goal` for `new_goal`.
struct Effect {
    held: usize,
    next: usize,
    goal: usize,
    new_goal: usize,
    potential: i64,
}

/// How far a sweep has come after a move.
struct SweepProgress {
    settled: u32,
    credit: i64,
    /// For the moves that the next cell still needs.
    penalty: i64,
}

impl<'a, I: Index> BeadSpace<'a, I> {
    pub fn new(layout: &'a BoardLayout) -> Self {
        Self {
            layout,
            urgency: 0,
            visit_penalties: vec![0; layout.size.area()],
            held_trade_cost: FORBIDDEN,
            strides: Step::strides(layout.size.cols),
            index: PhantomData,
        }
    }

    /// The state in which the bead of each cell has the given goal.
    pub fn state(&self, goals: &[usize], held: usize) -> State<Head, I> {
        let sites = &self.layout.sites;
        let mut cells = vec![I::new(0); 2 * goals.len()];
        let mut head = Head { held: held as u32, ..Head::default() };
        for (cell, &goal) in goals.iter().enumerate() {
            cells[cell] = I::new(goal);
            cells[goals.len() + goal] = I::new(cell);
            if cell != held {
                head.potential += self.layout.cost(cell, goal);
                head.hash =
                    head.hash.wrapping_add(sites[cell].key.wrapping_mul(sites[goal].shade_key));
            }
        }
        head.is_solved = head.potential == 0 && self.layout.cost(held, goals[held]) == 0;
        State { head, cells }
    }

    /// Offers each move from a state, with `surcharge` added to its score.
    #[inline]
    pub fn offer_moves(&self, head: &Head, cells: &[I], surcharge: i64, offers: &mut Offers<Step>) {
        let sites = &self.layout.sites;
        let mut exits = sites[head.held as usize].exits & !head.way_back;
        while exits != 0 {
            let step = Step::from_index(exits.trailing_zeros() as usize);
            exits &= exits - 1;
            let next = self.neighbour(head, step);
            if sites[next].rank < head.settled {
                continue;
            }
            let effect = self.effect(head, cells, next);
            let mut score = effect.potential + surcharge + self.visit_penalties[next];
            if self.solves(cells, &effect) {
                score = i64::MIN;
            } else if self.urgency != 0 {
                let progress = self.progress(head, cells, &effect);
                score += progress.penalty - progress.credit;
            }
            offers.offer(step, score, self.hash(head, &effect));
        }
    }

    #[inline]
    fn neighbour(&self, head: &Head, step: Step) -> usize {
        (head.held as usize).wrapping_add_signed(self.strides[step.index()])
    }

    /// What moving the held bead to `next` does to the goals and the potential.
    #[inline(always)]
    fn effect(&self, head: &Head, cells: &[I], next: usize) -> Effect {
        let layout = self.layout;
        let (goals, beads) = cells.split_at(layout.sites.len());
        let held = head.held as usize;
        let goal = goals[next].get();
        let held_place = layout.sites[held].place;
        let goal_place = layout.sites[goal].goal_place;
        let cost = |bead, goal| i64::from(layout.potential.between_places(bead, goal));
        let mut lowest = cost(held_place, goal_place);
        let mut new_goal = goal;
        // Which trade is best is as good as random, so this is written without branches.
        for partner in layout.partners(goal) {
            let other = beads[partner.goal as usize].get();
            let other_place = layout.sites[other].place;
            let others_change =
                cost(other_place, goal_place) - cost(other_place, partner.goal_place);
            let others_change =
                select_unpredictable(other == held, self.held_trade_cost, others_change);
            let traded = cost(held_place, partner.goal_place) + others_change;
            let traded = select_unpredictable(partner.rank < head.settled, FORBIDDEN, traded);
            new_goal = select_unpredictable(traded < lowest, partner.goal as usize, new_goal);
            lowest = lowest.min(traded);
        }
        let potential = head.potential + lowest - layout.cost(next, goal);
        Effect { held, next, goal, new_goal, potential }
    }

    #[inline]
    fn hash(&self, head: &Head, effect: &Effect) -> u64 {
        let sites = &self.layout.sites;
        let shift = sites[effect.held].key.wrapping_sub(sites[effect.next].key);
        head.hash.wrapping_add(shift.wrapping_mul(sites[effect.goal].shade_key))
    }

    /// Whether the move solves the board. With no potential, only the held bead's goal can be wrong.
    #[inline]
    fn solves(&self, cells: &[I], effect: &Effect) -> bool {
        if effect.potential > 0 {
            return false;
        }
        let sites = &self.layout.sites;
        let own_goal = cells[effect.held].get();
        let goal = if own_goal == effect.new_goal { effect.goal } else { own_goal };
        let occupant = cells[effect.origin(goal)].get();
        sites[goal].is_free || sites[occupant].shade == sites[goal].shade
    }

    #[inline(always)]
    fn progress(&self, head: &Head, cells: &[I], effect: &Effect) -> SweepProgress {
        let mut progress = SweepProgress { settled: head.settled, credit: head.credit, penalty: 0 };
        let order = &self.layout.order;
        for &cell in &order[..order.len() - 1][head.settled as usize..] {
            if let Some(moves) = self.moves_to_settle(cells, effect, cell as usize) {
                progress.penalty = self.urgency * moves;
                break;
            }
            progress.settled += 1;
            progress.credit += UNIT;
        }
        if progress.settled > head.settled {
            progress.credit += progress.penalty * REFUNDED_EIGHTHS / 8;
        }
        progress
    }

    /// About how many moves `cell` needs after this one, or `None` if it is settled. Any spare
    /// bead settles a free cell.
    #[inline(always)]
    fn moves_to_settle(&self, cells: &[I], effect: &Effect, cell: usize) -> Option<i64> {
        let layout = self.layout;
        let (goals, beads) = cells.split_at(layout.sites.len());
        if layout.sites[cell].is_free {
            let has_spare = layout.sites[goals[effect.origin(cell)].get()].is_free;
            let is_settled = has_spare && cell != effect.next;
            return (!is_settled).then(|| i64::from(layout.distance(effect.next, cell)) + 1);
        }
        let bead = if cell == effect.new_goal {
            effect.held
        } else if cell == effect.goal {
            beads[effect.new_goal].get()
        } else {
            beads[cell].get()
        };
        if bead == cell { None } else { Some(layout.moves_to_settle(effect.next, bead, cell)) }
    }
}

impl Effect {
    /// Where the bead that is in `cell` after the move was before it.
    #[inline]
    fn origin(&self, cell: usize) -> usize {
        if cell == self.held {
            self.next
        } else if cell == self.next {
            self.held
        } else {
            cell
        }
    }
}

impl<I: Index> SearchSpace for BeadSpace<'_, I> {
    type Head = Head;
    type Cell = I;
    type Move = Step;
    type Written = [usize; 6];

    #[inline]
    fn expand(&self, head: &Head, cells: &[I], offers: &mut Offers<Step>) {
        self.offer_moves(head, cells, 0, offers);
    }

    #[inline]
    fn apply(&self, head: &mut Head, cells: &mut [I], step: Step) -> [usize; 6] {
        let effect = self.effect(head, cells, self.neighbour(head, step));
        if self.urgency != 0 {
            let progress = self.progress(head, cells, &effect);
            head.settled = progress.settled;
            head.credit = progress.credit;
        }
        head.hash = self.hash(head, &effect);
        head.potential = effect.potential;
        head.is_solved = self.solves(cells, &effect);
        head.way_back = 1 << step.reversed().index();
        head.held = effect.next as u32;

        let area = self.layout.sites.len();
        let (goals, beads) = cells.split_at_mut(area);
        // The two beads change cells.
        goals.swap(effect.held, effect.next);
        let held_goal = goals[effect.next].get();
        beads.swap(effect.goal, held_goal);
        // The one that is not held trades goals, if only with itself.
        let partner = beads[effect.new_goal].get();
        goals.swap(effect.held, partner);
        beads.swap(effect.goal, effect.new_goal);
        [
            effect.held,
            effect.next,
            partner,
            area + effect.goal,
            area + effect.new_goal,
            area + held_goal,
        ]
    }
}
