//! The depth-first search for a drag within a limit.

use super::Outcome;
use super::board::HoledBoard;
use super::memo::Memo;
use crate::beads::bound::Transport;
use crate::beads::pattern;
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Neighbours, Path, Shade, Step};
use crate::search::matching::Matcher;

/// Looking at so many cells, or pairs of them, is as much work as one node.
const CELLS_PER_NODE: usize = 8;

struct Interrupted;

/// The tree of all drags on one board, and what earlier searches of it have learnt.
pub struct DragTree<'a> {
    problem: Problem,
    board: HoledBoard,
    steps: Vec<Step>,
    /// The cells from which a drag may start.
    holds: Vec<usize>,
    /// The limit that was asked for last, and how many of the holds it is ruled out for.
    limit: u32,
    holds_refuted: usize,
    /// For each shade, the cost of its cheapest matching; and their sum, the matching bound.
    travel: Vec<u32>,
    bound: u32,
    /// For a shade with one bead, the cell that asks for it.
    only_goal: Vec<Option<Cell>>,
    matchings: Memo<'a>,
    /// For each state, a number of moves known to be too few.
    refuted: Memo<'a>,
    matcher: Matcher,
    transport: Transport,
    meter: &'a Meter,
    /// The meter's count of nodes at which to stop.
    last_node: u64,
}

impl<'a> DragTree<'a> {
    pub fn new(problem: Problem, meter: &'a Meter) -> Self {
        let beads = problem.counts(&problem.start);
        let mut only_goal = vec![None; problem.shades];
        for (cell, &shade) in problem.size.cells().zip(&problem.target) {
            if shade != ANY && beads[shade as usize] == 1 {
                only_goal[shade as usize] = Some(cell);
            }
        }
        Self {
            board: HoledBoard::new(&problem),
            steps: Vec::new(),
            holds: pattern::holds(&problem),
            limit: 0,
            holds_refuted: 0,
            travel: vec![0; problem.shades],
            bound: 0,
            only_goal,
            matchings: Memo::new(meter),
            refuted: Memo::new(meter),
            matcher: Matcher::default(),
            transport: Transport::default(),
            meter,
            last_node: 0,
            problem,
        }
    }

    /// Looks for a drag of `limit` moves, until the meter has counted up to `last_node`.
    pub fn search(&mut self, limit: u32, last_node: u64) -> Outcome {
        self.last_node = last_node;
        if limit != self.limit {
            self.limit = limit;
            self.holds_refuted = 0;
        }
        self.search_all_holds().unwrap_or(Outcome::Unfinished)
    }

    fn search_all_holds(&mut self) -> Result<Outcome, Interrupted> {
        self.match_start()?;
        while let Some(&hold) = self.holds.get(self.holds_refuted) {
            self.steps.clear();
            self.board.pick_up(hold);
            let found = self.search_from(hold);
            self.board.put_down();
            if found? {
                let steps = std::mem::take(&mut self.steps);
                return Ok(Outcome::Found(Path { first: self.board.cell(hold), steps }));
            }
            self.holds_refuted += 1;
        }
        Ok(Outcome::TooFew)
    }

    /// Works out the matchings with no bead held.
    fn match_start(&mut self) -> Result<(), Interrupted> {
        self.travel.fill(0);
        self.bound = 0;
        for cell in self.problem.wrong_cells().collect::<Vec<_>>() {
            let shade = self.problem.target[cell];
            let travel = self.least_travel(shade)?;
            self.set_travel(shade, travel);
        }
        Ok(())
    }

    fn search_from(&mut self, hold: usize) -> Result<bool, Interrupted> {
        self.spend(1)?;
        let shade = self.problem.start[hold];
        if self.has_wrong_parity(shade) || self.board.tour_bound() > self.limit {
            return Ok(false);
        }
        let travel = self.least_travel(shade)?;
        let before = self.set_travel(shade, travel);
        let found = self.bound <= self.limit && self.descend(self.limit)?;
        self.set_travel(shade, before);
        Ok(found)
    }

    /// With 4 neighbours, the cell where the held bead must end fixes the parity of the moves.
    fn has_wrong_parity(&self, held_shade: Shade) -> bool {
        let from = self.board.cell(self.board.held());
        let is_off = |goal| (Neighbours::Four.distance(from, goal) + self.limit) % 2 == 1;
        self.problem.rules.neighbours == Neighbours::Four
            && self.only_goal[held_shade as usize].is_some_and(is_off)
    }

    /// Whether `moves` more moves can solve the board, whose matching bound allows that. If so,
    /// `steps` ends with them. The board is left as it was in any case.
    fn descend(&mut self, moves: u32) -> Result<bool, Interrupted> {
        if self.bound == 0 && self.board.is_solved() {
            return Ok(true);
        }
        let hash = self.board.hash();
        if self.board.tour_bound().max(1) > moves || self.refuted.get(hash) >= Some(moves) {
            return Ok(false);
        }
        self.spend(1)?;
        let from = self.board.cell(self.board.held());
        let way_back = self.steps.last().map(|step| step.reversed());
        for &step in self.problem.rules.neighbours.steps() {
            let is_open = Some(step) != way_back && self.problem.size.contains(from.after(step));
            if is_open && self.try_move(step, from.after(step), moves - 1)? {
                return Ok(true);
            }
        }
        // Sound although the way back was not tried: were it the only way, the state before would
        // have a drag two moves shorter than asked for, and shorter limits were refuted first.
        self.refuted.set(hash, moves);
        Ok(false)
    }

    #[inline]
    fn try_move(&mut self, step: Step, to: Cell, moves_left: u32) -> Result<bool, Interrupted> {
        let held = self.board.held();
        let next = self.problem.size.index(to);
        let shade = self.board.shade(next);
        let travel = self.travel_after(next)?;
        if self.bound - self.travel[shade as usize] + travel > moves_left {
            return Ok(false);
        }
        let before = self.set_travel(shade, travel);
        self.board.move_to(next);
        self.steps.push(step);
        let found = self.descend(moves_left);
        if !matches!(found, Ok(true)) {
            self.steps.pop();
        }
        self.board.move_to(held);
        self.set_travel(shade, before);
        found
    }

    /// Returns the shade's travel as it was.
    #[inline]
    fn set_travel(&mut self, shade: Shade, travel: u32) -> u32 {
        let before = std::mem::replace(&mut self.travel[shade as usize], travel);
        self.bound = self.bound - before + travel;
        before
    }

    /// The least travel of the shade in `next`, were the held bead to move there.
    #[inline]
    fn travel_after(&mut self, next: usize) -> Result<u32, Interrupted> {
        let held = self.board.held();
        let shade = self.board.shade(next);
        if shade == ANY {
            return Ok(0);
        }
        if let Some(goal) = self.only_goal[shade as usize] {
            return Ok(self.problem.rules.neighbours.distance(self.board.cell(held), goal));
        }
        if let Some(travel) = self.matchings.get(self.board.shade_hash_after(next)) {
            return Ok(travel);
        }
        self.board.move_to(next);
        let travel = self.least_travel(shade);
        self.board.move_to(held);
        travel
    }

    fn least_travel(&mut self, shade: Shade) -> Result<u32, Interrupted> {
        if shade == ANY {
            return Ok(0);
        }
        let hash = self.board.shade_hash(shade);
        if let Some(travel) = self.matchings.get(hash) {
            return Ok(travel);
        }
        let cells_seen = self.board.describe(shade, &mut self.transport);
        let neighbours = self.problem.rules.neighbours;
        let gives_up = || self.meter.has_run_out();
        let travel = self.transport.least_travel(neighbours, &mut self.matcher, gives_up);
        let travel = travel.ok_or(Interrupted)? as u32;
        self.matchings.set(hash, travel);
        let pairs = self.transport.beads.len() * self.transport.cells.len();
        self.spend(((cells_seen + pairs) / CELLS_PER_NODE) as u64)?;
        Ok(travel)
    }

    #[inline]
    fn spend(&self, nodes: u64) -> Result<(), Interrupted> {
        let has_time = self.meter.spend(nodes).is_ok();
        if has_time && self.meter.nodes() <= self.last_node { Ok(()) } else { Err(Interrupted) }
    }
}
