//! Exact search: breadth-first from the start and from the target, until the two meet.
//!
//! Whole boards are stored and compared, so what it proves does not rest on a hash. When no more
//! fit, it goes on depth-first from one side's last level, looking for boards of the other side.

use std::ops::Range;

use super::mechanism::{Mechanism, Spin, Word, inverse};
use super::tiles::{StartAndTarget, Tiles};
use super::visited::{Key, Provenance, Side, Visited};
use crate::model::{Meter, OutOfTime};

/// The boards that one side has reached last.
#[derive(Clone)]
struct Frontier {
    side: Side,
    boards: Range<usize>,
    depth: usize,
}

pub struct Meet<'a> {
    mechanism: &'a Mechanism,
    visited: Visited,
    /// The side that is being expanded, and the next of its boards.
    active: Frontier,
    next: usize,
    resting: Frontier,
    /// Where the level that is being made begins.
    new_level: usize,
    /// Once memory is full: how many turns past the active frontier are being tried.
    lookahead: Option<usize>,
    must_finish: bool,
    /// Those of the board that is being expanded.
    children: Vec<(Spin, Key)>,
}

impl<'a> Meet<'a> {
    /// The start must differ from the target, and be able to reach it.
    pub fn new(mechanism: &'a Mechanism, ends: &StartAndTarget) -> Self {
        assert_ne!(ends.start, ends.target, "there is something to search for");
        let mut visited = Visited::new(mechanism.shape.cells());
        let mut root = |tiles: &Tiles, side| {
            let index = visited.len();
            visited.find_or_add(&visited.key(*tiles), Provenance::root(side));
            Frontier { side, boards: index..index + 1, depth: 0 }
        };
        let active = root(&ends.start, Side::Start);
        let resting = root(&ends.target, Side::Target);
        let new_level = visited.len();
        Self {
            mechanism,
            visited,
            active,
            next: 0,
            resting,
            new_level,
            lookahead: None,
            must_finish: false,
            children: Vec::new(),
        }
    }

    /// A number of turns that no solution can beat.
    pub fn bound(&self) -> usize {
        self.active.depth + self.resting.depth + self.lookahead.unwrap_or(1)
    }

    /// A shortest solution, even if time is up. This is for groups in which it comes quickly.
    pub fn finish(mut self, meter: &Meter) -> Word {
        self.must_finish = true;
        let found = self.search(usize::MAX, u64::MAX, meter);
        found.ok().flatten().expect("nothing stops the search")
    }

    /// Goes on for about so many nodes, in search of a shortest solution of at most `most_turns`.
    pub fn search(
        &mut self,
        most_turns: usize,
        nodes: u64,
        meter: &Meter,
    ) -> Result<Option<Word>, OutOfTime> {
        let children = self.mechanism.legal_turns().len();
        let limit = meter.nodes().saturating_add(nodes);
        while meter.nodes() < limit && self.bound() <= most_turns {
            self.count_node(meter)?;
            if self.lookahead.is_none() && !self.visited.lease_room(children, meter) {
                self.lookahead = Some(1);
            }
            let found = match self.lookahead {
                None => self.expand(),
                Some(turns) => self.look_ahead(turns, meter)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn count_node(&self, meter: &Meter) -> Result<(), OutOfTime> {
        let outcome = meter.spend(1);
        if self.must_finish { Ok(()) } else { outcome }
    }

    /// Stores the children of the next board.
    fn expand(&mut self) -> Option<Word> {
        let side = self.active.side;
        let tiles = self.visited.board(self.next);
        let undoing = self.visited.last_spin(self.next).inverse();
        let spins = self.mechanism.legal_turns().iter().map(|&turn| side.walks(turn));
        self.children.clear();
        for spin in spins.filter(|&spin| spin != undoing) {
            self.children.push((spin, self.visited.key(self.mechanism.after(&tiles, spin))));
        }
        for (_, child) in &self.children {
            self.visited.warm(child);
        }
        for &(spin, ref child) in &self.children {
            let known = self.visited.find_or_add(child, Provenance::child(side, self.next, spin));
            if let Some(other) = known.filter(|&known| self.visited.side(known) != side) {
                return Some(self.join(&[spin], other));
            }
        }
        self.next += 1;
        if self.next == self.active.boards.end {
            self.begin_level();
        }
        None
    }

    /// The side with the smaller frontier goes next.
    fn begin_level(&mut self) {
        self.active.boards = self.new_level..self.visited.len();
        self.active.depth += 1;
        assert!(!self.active.boards.is_empty(), "the target can be reached");
        if self.resting.boards.len() < self.active.boards.len() {
            std::mem::swap(&mut self.active, &mut self.resting);
        }
        self.next = self.active.boards.start;
        self.new_level = self.visited.len();
    }

    /// Tries all ways of so many turns from the next board.
    fn look_ahead(&mut self, turns: usize, meter: &Meter) -> Result<Option<Word>, OutOfTime> {
        let mut bridge = Word::new();
        if let Some(other) =
            self.probe(&self.visited.board(self.next), turns, &mut bridge, meter)?
        {
            return Ok(Some(self.join(&bridge, other)));
        }
        self.next += 1;
        if self.next == self.active.boards.end {
            self.next = self.active.boards.start;
            self.lookahead = Some(turns + 1);
        }
        Ok(None)
    }

    /// A board of the resting side that lies `turns` from `tiles`. The way is added to `bridge`.
    fn probe(
        &self,
        tiles: &Tiles,
        turns: usize,
        bridge: &mut Word,
        meter: &Meter,
    ) -> Result<Option<usize>, OutOfTime> {
        if turns == 0 {
            let known = self.visited.find(&self.visited.key(*tiles));
            return Ok(known.filter(|&known| self.visited.side(known) == self.resting.side));
        }
        self.count_node(meter)?;
        for &turn in self.mechanism.legal_turns() {
            let spin = self.active.side.walks(turn);
            if bridge.last().is_some_and(|&last| self.is_needless(last, spin)) {
                continue;
            }
            bridge.push(spin);
            let found = self.probe(&self.mechanism.after(tiles, spin), turns - 1, bridge, meter)?;
            if found.is_some() {
                return Ok(found);
            }
            bridge.pop();
        }
        Ok(None)
    }

    /// A turn is never undone at once, and turns of blocks that do not touch go in one order only.
    fn is_needless(&self, last: Spin, spin: Spin) -> bool {
        let are_apart = !self.mechanism.support(last).overlaps(self.mechanism.support(spin));
        spin == last.inverse() || (are_apart && spin.block < last.block)
    }

    /// The solution that goes from the next board over `bridge` to a board of the other side.
    fn join(&self, bridge: &[Spin], other: usize) -> Word {
        let mut way = self.visited.way_to(self.next);
        way.extend(bridge);
        way.extend(inverse(&self.visited.way_to(other)));
        match self.active.side {
            Side::Start => self.mechanism.word(way),
            Side::Target => self.mechanism.word(inverse(&way)),
        }
    }
}
