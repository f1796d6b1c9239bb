//! Beam search: at each depth, keep only the best few states.
//!
//! The beam takes one level at a time, so that its caller decides when to stop or to change course.
//! It keeps to the budget by itself: it narrows to the memory that it can lease and to the time
//! that is left, and stops in the middle of a level if it must.

mod history;
mod offers;
mod pace;
mod slots;
#[cfg(test)]
mod tests;

pub use self::history::Trail;
use self::history::{History, Node};
pub use self::offers::Offers;
use self::pace::Pace;
use self::slots::Slots;
use super::schedule::Outlook;
use crate::model::{Lease, Meter};

/// A puzzle as the beam sees it: states, the moves between them, and a score to lower.
///
/// A state is a small head and a fixed number of cells. One that fits in its head has `()` for a
/// cell, and none of them.
pub trait SearchSpace {
    type Head: Copy;
    type Cell: Copy;
    type Move: Copy;
    type Written: IntoIterator<Item = usize>;

    /// Offers each move from a state, with the score (lower is better) and hash that it leads to.
    fn expand(&self, head: &Self::Head, cells: &[Self::Cell], offers: &mut Offers<Self::Move>);

    /// Makes a move, and returns the indices of the cells that it wrote.
    fn apply(
        &self,
        head: &mut Self::Head,
        cells: &mut [Self::Cell],
        step: Self::Move,
    ) -> Self::Written;
}

/// One level of a search, and the moves that led to each of its states.
pub struct Beam<'a, S: SearchSpace> {
    /// A state is a head, cells and a node of the history, all under one slot number. States stay
    /// in their slots, so a parent's first child costs no copy.
    heads: Vec<S::Head>,
    cells: Slots<S::Cell>,
    nodes: Vec<Node>,
    /// The slots in use, best first.
    ranking: Vec<u32>,
    free_slots: Vec<u32>,
    /// By slot: whether the state waits for its first child to take its place.
    awaits_heir: Vec<bool>,
    offers: Offers<S::Move>,
    history: History<S::Move>,
    width: usize,
    /// The width of the next level, which is less while the history is crowded.
    next_width: usize,
    is_short_of_memory: bool,
    pace: Pace<'a>,
    _memory: Lease,
}

impl<'a, S: SearchSpace> Beam<'a, S> {
    /// The memory that each unit of width takes.
    pub fn bytes_per_state(cells_per_state: usize) -> usize {
        let bookkeeping = size_of::<Node>() + 2 * size_of::<u32>() + size_of::<bool>();
        size_of::<S::Head>()
            + bookkeeping
            + Slots::<S::Cell>::bytes_per_state(cells_per_state)
            + Offers::<S::Move>::BYTES_PER_STATE
            + History::<S::Move>::BYTES_PER_STATE
    }

    /// An empty beam, as wide as asked or as the memory allows.
    pub fn new(asked_width: usize, cells_per_state: usize, meter: &'a Meter) -> Self {
        let asked_width = asked_width.clamp(1, history::MOST_STATES);
        let bytes_per_state = Self::bytes_per_state(cells_per_state);
        let memory = meter.lease(asked_width.saturating_mul(bytes_per_state));
        let width = (memory.bytes() / bytes_per_state).clamp(1, asked_width);
        Self {
            heads: Vec::with_capacity(width),
            cells: Slots::new(width, cells_per_state),
            nodes: Vec::with_capacity(width),
            ranking: Vec::with_capacity(width),
            free_slots: Vec::with_capacity(width),
            awaits_heir: Vec::with_capacity(width),
            offers: Offers::new(width),
            history: History::new(width),
            width,
            next_width: width,
            is_short_of_memory: width < asked_width,
            pace: Pace::new(meter, cells_per_state),
            _memory: memory,
        }
    }

    /// A beam that starts from one state.
    pub fn from_root(width: usize, head: S::Head, cells: &[S::Cell], meter: &'a Meter) -> Self {
        let mut beam = Self::new(width, cells.len(), meter);
        beam.add_root(head, cells);
        beam
    }

    /// Adds a starting state, before the first level. Roots are numbered from 0 as they are added.
    pub fn add_root(&mut self, head: S::Head, cells: &[S::Cell]) {
        let slot = self.heads.len();
        self.ranking.push(slot as u32);
        self.nodes.push(history::root(slot));
        self.heads.push(head);
        self.cells.push(cells);
    }

    /// Forgets all states and moves, and starts again from one state.
    pub fn restart(&mut self, head: S::Head, cells: &[S::Cell]) {
        self.heads.clear();
        self.cells.clear();
        self.nodes.clear();
        self.ranking.clear();
        self.free_slots.clear();
        self.offers.forget();
        self.history.clear();
        self.next_width = self.width;
        self.add_root(head, cells);
    }

    /// Says about how many more levels an answer will take. Under a time limit, the beam narrows
    /// so that they fit.
    pub fn expect_levels(&mut self, levels: u64) {
        self.pace.expect_levels(levels);
    }

    /// Goes one move deeper. Where no new state is left, or the meter says stop, it keeps the
    /// states that it has and returns false.
    pub fn advance(&mut self, space: &S) -> bool {
        self.offers.begin_level(self.next_width.min(self.pace.affordable_width()));
        for &slot in &self.ranking {
            if !self.pace.allows_visit() {
                return false;
            }
            self.offers.parent = slot;
            let slot = slot as usize;
            space.expand(&self.heads[slot], self.cells.get(slot), &mut self.offers);
        }
        self.pace.end_level(self.ranking.len());
        self.offers.choose();
        if self.offers.chosen().is_empty() {
            return false;
        }
        self.free_childless_slots();
        self.copy_parents();
        self.make_moves(space);
        self.prune_history();
        true
    }

    fn free_childless_slots(&mut self) {
        self.awaits_heir.clear();
        self.awaits_heir.resize(self.heads.len(), false);
        for offer in self.offers.chosen() {
            self.awaits_heir[offer.parent as usize] = true;
        }
        let childless = self.ranking.drain(..).filter(|&slot| !self.awaits_heir[slot as usize]);
        self.free_slots.extend(childless);
    }

    /// Ranks a slot that holds its parent's state for each chosen offer, or if time runs out, for
    /// the best of them.
    fn copy_parents(&mut self) {
        for offer in self.offers.chosen() {
            let parent = offer.parent as usize;
            if std::mem::take(&mut self.awaits_heir[parent]) {
                self.ranking.push(offer.parent);
            } else if !self.pace.allows_visit() {
                return;
            } else if let Some(slot) = self.free_slots.pop() {
                self.cells.copy(parent, slot as usize);
                self.heads[slot as usize] = self.heads[parent];
                self.nodes[slot as usize] = self.nodes[parent];
                self.ranking.push(slot);
            } else {
                self.ranking.push(self.heads.len() as u32);
                self.cells.push_copy(parent);
                self.heads.push(self.heads[parent]);
                self.nodes.push(self.nodes[parent]);
            }
        }
    }

    fn make_moves(&mut self, space: &S) {
        for (offer, &slot) in self.offers.chosen().iter().zip(&self.ranking) {
            let slot = slot as usize;
            let head = &mut self.heads[slot];
            self.cells.change(slot, |cells| space.apply(head, cells, offer.step));
            self.nodes[slot] = self.history.extend(self.nodes[slot], offer.step);
        }
    }

    /// Where branches of the history refuse to die, the beam is halved level by level until they do.
    /// Then it has its whole width again.
    fn prune_history(&mut self) {
        if self.next_width < self.width || self.history.needs_pruning(self.width) {
            self.history.prune(&mut self.nodes, &self.ranking);
            let is_crowded = self.history.is_crowded() && self.ranking.len() > 1;
            self.next_width = if is_crowded { self.ranking.len() / 2 } else { self.width };
        }
    }

    /// The head and cells of the best state.
    pub fn best(&self) -> (&S::Head, &[S::Cell]) {
        let slot = self.ranking[0] as usize;
        (&self.heads[slot], self.cells.get(slot))
    }

    /// The way to the best state.
    pub fn best_trail(&self) -> Trail<S::Move> {
        self.trail(0)
    }

    /// The heads of all states, best first.
    pub fn heads(&self) -> impl Iterator<Item = &S::Head> {
        self.ranking.iter().map(|&slot| &self.heads[slot as usize])
    }

    /// The way to the state that comes at this place in [`heads`](Self::heads).
    pub fn trail(&self, rank: usize) -> Trail<S::Move> {
        self.history.trail(self.nodes[self.ranking[rank] as usize])
    }

    /// Whether a wider beam could have done anything else than this one has.
    pub fn outlook(&self) -> Outlook {
        if self.offers.has_overflowed() && !self.is_short_of_memory {
            Outlook::Open
        } else {
            Outlook::Exhausted
        }
    }
}
