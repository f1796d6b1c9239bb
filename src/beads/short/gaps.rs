//! A search space that also counts the gaps between wrong cells.
//!
//! The potential alone lets a beam take the easy gains and leave a hard knot behind, far from where
//! it ends. But the held bead must visit every wrong cell. So a state is also charged for the right
//! cells that a minimum spanning tree must cross to join the wrong ones and the held bead.
//!
//! ```text
//!  x x . . . @ x x      @  the held bead
//!  x x . . . . . x      x  a wrong cell: the tree crosses 3 right ones
//! ```

use std::cell::RefCell;

use super::potential::UNIT;
use super::space::{self, BeadSpace, Index, State};
use super::spanning::SpanningTree;
use crate::beads::problem::Problem;
use crate::model::Step;
use crate::search::beam::{Offers, SearchSpace};

/// A gap must be crossed once to get there and once to put right what that upset.
const CHARGE_PER_CELL: i64 = 2 * UNIT;

#[derive(Clone, Copy)]
pub struct Head {
    pub beads: space::Head,
    /// The length of the state's list of wrong cells.
    listed: u32,
    /// The charge for the gaps.
    charge: i64,
}

impl Head {
    pub fn score(&self) -> i64 {
        self.beads.potential + self.charge
    }
}

/// A state's cells are those of the [`BeadSpace`], and then a list of its wrong cells, without the
/// held bead's.
pub struct GapSpace<'a, I> {
    beads: BeadSpace<'a, I>,
    problem: &'a Problem,
    /// The room for the list. Wrong cells beyond that go uncounted, so with none, no gaps count.
    room: usize,
    tree: RefCell<SpanningTree>,
}

impl<'a, I: Index> GapSpace<'a, I> {
    pub fn new(beads: BeadSpace<'a, I>, problem: &'a Problem, room: usize) -> Self {
        Self { beads, problem, room, tree: RefCell::default() }
    }

    pub fn cells_per_state(&self) -> usize {
        self.list_start() + self.room
    }

    fn list_start(&self) -> usize {
        2 * self.problem.size.area()
    }

    /// The problem's start, where the bead of each cell has the given goal.
    pub fn root(&self, goals: &[usize], held: usize) -> State<Head, I> {
        let State { head, mut cells } = self.beads.state(goals, held);
        let wrong_cells = self.problem.wrong_cells().filter(|&cell| cell != held);
        cells.extend(wrong_cells.take(self.room).map(I::new));
        let list = &cells[self.list_start()..];
        let head = Head { beads: head, listed: list.len() as u32, charge: self.charge(held, list) };
        cells.resize(self.cells_per_state(), I::new(0));
        State { head, cells }
    }

    fn charge(&self, held: usize, list: &[I]) -> i64 {
        let sites = &self.beads.layout.sites;
        let wrong_cells = list.iter().map(|cell| sites[cell.get()].cell);
        let mut tree = self.tree.borrow_mut();
        let length = tree.length(sites[held].cell, wrong_cells, self.problem.rules.neighbours);
        CHARGE_PER_CELL * (length - list.len() as i64)
    }

    /// Brings the list up to date after a move from `left`, and returns two places in it that
    /// include all that were written.
    fn update_list(&self, head: &mut Head, cells: &mut [I], left: usize) -> [usize; 2] {
        let shade = self.beads.layout.sites[cells[left].get()].shade;
        let list = &mut cells[self.list_start()..];
        let mut listed = head.listed as usize;
        let mut written = [0; 2];
        let is_held = |cell: &I| cell.get() == head.beads.held as usize;
        if let Some(place) = list[..listed].iter().position(is_held) {
            listed -= 1;
            list[place] = list[listed];
            written[0] = place;
        }
        if listed < self.room && !self.problem.fits(shade, left) {
            list[listed] = I::new(left);
            written[1] = listed;
            listed += 1;
        }
        head.listed = listed as u32;
        head.charge = self.charge(head.beads.held as usize, &list[..listed]);
        written
    }
}

impl<I: Index> SearchSpace for GapSpace<'_, I> {
    type Head = Head;
    type Cell = I;
    type Move = Step;
    type Written = [usize; 8];

    /// A tree for every move would take too long, so each is charged for the gaps before it.
    #[inline]
    fn expand(&self, head: &Head, cells: &[I], offers: &mut Offers<Step>) {
        self.beads.offer_moves(&head.beads, cells, head.charge, offers);
    }

    #[inline]
    fn apply(&self, head: &mut Head, cells: &mut [I], step: Step) -> [usize; 8] {
        let left = head.beads.held as usize;
        let mut written = [0; 8];
        written[2..].copy_from_slice(&self.beads.apply(&mut head.beads, cells, step));
        if self.room > 0 {
            let places = self.update_list(head, cells, left);
            written[..2].copy_from_slice(&places.map(|place| self.list_start() + place));
        }
        written
    }
}
