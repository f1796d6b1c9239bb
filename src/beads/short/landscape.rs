//! A bead board as the beam sees it.
//!
//! Every bead has a goal: a target cell of its colour. A state's potential is the sum of a convex
//! function of each bead's distance from its goal. Equal beads trade goals whenever that lowers it.

use std::marker::PhantomData;

use super::potential::{Place, Potential, UNIT};
use crate::model::{Cell, Neighbours, Shade, Size, Step};
use crate::search::beam::{Landscape, Offers};
use crate::search::{peel, scatter};

/// How many other goals of its colour a moved bead considers.
const PARTNERS: usize = 5;

/// A cell index as stored in a state. Narrow ones make states quicker to copy.
pub trait Index: Copy {
    fn new(index: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! index_types {
    ($($type:ty),*) => {$(
        impl Index for $type {
            fn new(index: usize) -> Self {
                index as Self
            }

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
    previous: u32,
    /// How many cells of the peeling order hold their beads. They are walls during a sweep.
    pub settled: u32,
    pub potential: i64,
    /// The reward for settling those cells.
    credit: i64,
    hash: u64,
}

/// What is fixed about one cell.
struct Spot {
    cell: Cell,
    place: Place,
    /// The cell's place in the peeling order.
    rank: u32,
    /// A bit for each step that stays on the board.
    exits: u8,
    /// The nearest other target cells of this one's colour.
    partners: ([u32; PARTNERS], u8),
    key: u64,
    /// A key for the colour that the target has here.
    colour_key: u64,
}

/// A state's cells are the goal of the bead in each cell, then the cell of each goal's bead.
pub struct Beads<I> {
    pub size: Size,
    pub neighbours: Neighbours,
    /// The worth of getting one move nearer to settling the next cell; 0 outside a sweep.
    pub pull: i64,
    /// Added to a state's score by where its held bead is.
    pub ground: Vec<i64>,
    /// Whether the held bead may trade its goal.
    pub free_end: bool,
    spots: Vec<Spot>,
    order: Vec<u32>,
    dead_ends: Vec<u32>,
    strides: [isize; 8],
    pub potential: Potential,
    index: PhantomData<I>,
}

/// The bead at `next` goes to `held`, and changes its goal to `new_goal`.
struct Effect {
    held: usize,
    next: usize,
    goal: usize,
    new_goal: usize,
    potential: i64,
}

impl<I: Index> Beads<I> {
    pub fn new(size: Size, target: &[Shade], neighbours: Neighbours) -> Self {
        let order: Vec<u32> = peel::order(size).map(|cell| size.index(cell) as u32).collect();
        let (potential, nearby) = (Potential::new(size, neighbours), nearby_offsets(size));
        let spot = |(index, cell): (usize, Cell)| Spot {
            cell,
            place: potential.place(cell),
            rank: 0,
            exits: neighbours
                .steps()
                .iter()
                .map(|&step| u8::from(size.contains(cell.after(step))) << step.index())
                .sum(),
            partners: partners(size, target, cell, &nearby),
            key: scatter(index as u64),
            colour_key: scatter(!u64::from(target[index])) | 1,
        };
        let mut spots: Vec<Spot> = size.cells().enumerate().map(spot).collect();
        order.iter().zip(0..).for_each(|(&index, rank)| spots[index as usize].rank = rank);
        let ends =
            peel::lines(size).filter(|line| neighbours == Neighbours::Four && line.rest.area() > 2);
        Self {
            size,
            neighbours,
            pull: 0,
            ground: vec![0; size.area()],
            free_end: false,
            dead_ends: ends.map(|line| spots[size.index(line.cell(line.len - 1))].rank).collect(),
            spots,
            order,
            strides: Step::strides(size.cols),
            potential,
            index: PhantomData,
        }
    }

    /// Whether the cell after so many settled ones can be filled only by unsettling its neighbour.
    pub fn is_dead_end(&self, settled: u32) -> bool {
        self.dead_ends.binary_search(&settled).is_ok()
    }

    /// The state in which the bead of each cell has the given goal.
    pub fn state(&self, goals: &[usize], held: usize) -> (Head, Vec<I>) {
        let mut cells = vec![I::new(0); 2 * goals.len()];
        let mut head = Head { held: held as u32, previous: held as u32, ..Head::default() };
        for (at, &goal) in goals.iter().enumerate() {
            (cells[at], cells[goals.len() + goal]) = (I::new(goal), I::new(at));
            if at != held {
                head.potential += self.cost(at, goal);
                head.hash = head
                    .hash
                    .wrapping_add(self.spots[at].key.wrapping_mul(self.spots[goal].colour_key));
            }
        }
        (head, cells)
    }

    #[inline]
    fn cost(&self, at: usize, goal: usize) -> i64 {
        self.potential.between_places(self.spots[at].place, self.spots[goal].place).into()
    }

    /// What moving the held bead to `next` does to the goals and the potential.
    #[inline(always)]
    fn effect(&self, head: &Head, cells: &[I], next: usize) -> Effect {
        let (goals, beads) = cells.split_at(self.spots.len());
        let (held, goal) = (head.held as usize, goals[next].get());
        let (mut lowest, mut new_goal) = (self.cost(held, goal), goal);
        let (partners, count) = &self.spots[goal].partners;
        for other in partners.iter().take(usize::from(*count)).map(|&other| other as usize) {
            let at = beads[other].get();
            let others_change =
                if at == held { 0 } else { self.cost(at, goal) - self.cost(at, other) };
            let traded = self.cost(held, other) + others_change;
            let may_trade =
                (self.free_end | (at != held)) & (self.spots[other].rank >= head.settled);
            (lowest, new_goal) = std::hint::select_unpredictable(
                may_trade & (traded < lowest),
                (traded, other),
                (lowest, new_goal),
            );
        }
        Effect {
            held,
            next,
            goal,
            new_goal,
            potential: head.potential + lowest - self.cost(next, goal),
        }
    }

    #[inline]
    fn hash(&self, head: &Head, effect: &Effect) -> u64 {
        let shift = self.spots[effect.held].key.wrapping_sub(self.spots[effect.next].key);
        head.hash.wrapping_add(shift.wrapping_mul(self.spots[effect.goal].colour_key))
    }

    /// The settled count and the credit after a move, and the penalty for the next cell.
    #[inline(always)]
    fn progress(&self, head: &Head, cells: &[I], effect: &Effect) -> (u32, i64, i64) {
        let beads = &cells[self.spots.len()..];
        let (mut settled, mut credit) = (head.settled, head.credit);
        while (settled as usize) < self.order.len() - 1 {
            let goal = self.order[settled as usize] as usize;
            let bead = match goal {
                _ if goal == effect.new_goal => effect.held,
                _ if goal == effect.goal => beads[effect.new_goal].get(),
                _ => beads[goal].get(),
            };
            if bead != goal {
                let penalty = self.pull * self.moves_to_settle(effect.next, bead, goal);
                // Most of a new cell's penalty is refunded, or no state would dare finish the last.
                let refund = if settled == head.settled { 0 } else { penalty * 7 / 8 };
                return (settled, credit + refund, penalty);
            }
            settled += 1;
            credit += UNIT;
        }
        (settled, credit, 0)
    }

    /// About how many moves it takes to walk to a bead and haul it to its goal.
    #[inline]
    fn moves_to_settle(&self, held: usize, bead: usize, goal: usize) -> i64 {
        let [held, bead, goal] = [held, bead, goal].map(|index| self.spots[index].cell);
        let (rows, cols) = bead.offset_to(goal);
        let (long, short) = (rows.abs().max(cols.abs()), rows.abs().min(cols.abs()));
        let (down, right) = held.offset_to(bead);
        let walk = |rows: i32, cols: i32| self.neighbours.span((down + rows, right + cols)) as i32;
        let (rows, cols) = (rows.signum(), cols.signum());
        i64::from(match self.neighbours {
            Neighbours::Eight => 3 * long + short - 2 + walk(rows, cols),
            Neighbours::Four if short == 0 => {
                5 * long - 4 + walk(rows, cols) + 2 * i32::from((down, right) == (rows, cols))
            }
            Neighbours::Four => 5 * long + short - 4 + walk(rows, 0).min(walk(0, cols)),
        })
    }
}

impl<I: Index> Landscape for Beads<I> {
    type Head = Head;
    type Cell = I;
    type Move = Step;
    type Written = [usize; 6];

    fn expand(&self, head: &Head, cells: &[I], offers: &mut Offers<Step>) {
        let exits = self.spots[head.held as usize].exits;
        for step in Step::ALL.into_iter().filter(|step| exits >> step.index() & 1 == 1) {
            let next = (head.held as usize).wrapping_add_signed(self.strides[step.index()]);
            if next == head.previous as usize || self.spots[next].rank < head.settled {
                continue;
            }
            let effect = self.effect(head, cells, next);
            let mut score = effect.potential + self.ground[next];
            if effect.potential == 0 {
                score = i64::MIN;
            } else if self.pull != 0 {
                let (_, credit, penalty) = self.progress(head, cells, &effect);
                score += penalty - credit;
            }
            offers.offer(step, score, self.hash(head, &effect));
        }
    }

    fn apply(&self, head: &mut Head, cells: &mut [I], step: Step) -> [usize; 6] {
        let next = (head.held as usize).wrapping_add_signed(self.strides[step.index()]);
        let effect = self.effect(head, cells, next);
        if self.pull != 0 {
            (head.settled, head.credit, _) = self.progress(head, cells, &effect);
        }
        (head.hash, head.potential) = (self.hash(head, &effect), effect.potential);
        (head.previous, head.held) = (head.held, next as u32);
        let (goals, beads) = cells.split_at_mut(self.spots.len());
        goals.swap(effect.held, effect.next);
        let held_goal = goals[effect.next].get();
        beads.swap(effect.goal, held_goal);
        let partner = beads[effect.new_goal].get();
        goals.swap(effect.held, partner);
        beads.swap(effect.goal, effect.new_goal);
        let [one, two, three] =
            [effect.goal, effect.new_goal, held_goal].map(|goal| goals.len() + goal);
        [effect.held, effect.next, partner, one, two, three]
    }
}

/// The offsets within which partners are looked for, nearest first.
fn nearby_offsets(size: Size) -> Vec<(i32, i32)> {
    const REACH: i32 = 10;
    let squared = |&(rows, cols): &(i32, i32)| rows * rows + cols * cols;
    let mut offsets: Vec<_> =
        size.offsets().filter(|offset| (1..=REACH * REACH).contains(&squared(offset))).collect();
    offsets.sort_by_key(squared);
    offsets
}

fn partners(
    size: Size,
    target: &[Shade],
    cell: Cell,
    nearby: &[(i32, i32)],
) -> ([u32; PARTNERS], u8) {
    let shifted = |&(rows, cols): &(i32, i32)| {
        Cell::new((i32::from(cell.row) + rows) as u16, (i32::from(cell.col) + cols) as u16)
    };
    let others = nearby
        .iter()
        .map(shifted)
        .filter(|&other| size.contains(other))
        .map(|other| size.index(other));
    let (mut partners, mut count) = ([0; PARTNERS], 0);
    for (partner, other) in
        partners.iter_mut().zip(others.filter(|&other| target[other] == target[size.index(cell)]))
    {
        *partner = other as u32;
        count += 1;
    }
    (partners, count)
}
