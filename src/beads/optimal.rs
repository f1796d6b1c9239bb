//! Shortest drags, by iterative deepening (IDA*) on the matching bound.

use super::solvability::Grips;
use crate::model::{BeadRules, Cell, Meter, Neighbours, Palette, Path, Shade, Size, Step};
use crate::search::matching::Matcher;
use crate::search::scatter;

/// The tables start this small, and grow with the search up to 64 MiB each.
const FIRST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 23;
/// The shade of the held bead's cell.
const HOLE: Shade = Shade::MAX;

pub enum Outcome {
    Found(Path),
    /// No drag has this few moves.
    TooFew,
    /// The work allowed or the time ran out.
    Unfinished,
}

/// Hashes mapped to small numbers; a newcomer overwrites. The hash's high 48 bits are compared and
/// its low bits choose the slot.
struct Memo(Vec<u64>);

impl Memo {
    fn get(&self, hash: u64) -> Option<u32> {
        let entry = self.0[hash as usize & (self.0.len() - 1)];
        (entry >> 16 == hash >> 16).then_some(u32::from(entry as u16))
    }

    fn set(&mut self, hash: u64, value: u32) {
        let slot = hash as usize & (self.0.len() - 1);
        self.0[slot] = hash >> 16 << 16 | u64::from(value.min(u16::MAX.into()));
    }
}

/// A search on one board, which can be asked for one limit after another.
pub struct Deepening<'a> {
    size: Size,
    palette: &'a Palette,
    neighbours: Neighbours,
    meter: &'a Meter,
    holds: Vec<usize>,
    cells: Vec<Cell>,
    keys: Vec<u64>,
    board: Vec<Shade>,
    /// The cells that lack their colour, the held bead's among them, and each one's place there.
    wrong: Vec<usize>,
    place_in_wrong: Vec<usize>,
    /// For each shade, the hash of its beads' cells and the cost of their cheapest matching.
    shade_hashes: Vec<u64>,
    shade_costs: Vec<u32>,
    /// For a shade with one bead, its target cell.
    only_goal: Vec<Option<Cell>>,
    matchings: Memo,
    /// For each state, a number of moves known to be too few.
    refuted: Memo,
    matcher: Matcher,
    strays: (Vec<Cell>, Vec<Cell>),
    steps: Vec<Step>,
    work: u64,
    next_check: u64,
    work_limit: u64,
}

/// What changes with every move.
#[derive(Clone, Copy)]
struct Position {
    held: usize,
    hash: u64,
    bound: u32,
}

struct Interrupted;

impl<'a> Deepening<'a> {
    pub fn new(size: Size, palette: &'a Palette, rules: BeadRules, meter: &'a Meter) -> Self {
        let holds = Grips::new(size, palette, rules.neighbours).holds(rules.hold);
        let mut only_goal = vec![None; palette.shades()];
        for (cell, &shade) in size.cells().zip(&palette.target) {
            only_goal[shade as usize] = Some(cell).filter(|_| palette.counts[shade as usize] == 1);
        }
        Self {
            size,
            palette,
            neighbours: rules.neighbours,
            meter,
            holds,
            cells: size.cells().collect(),
            keys: (0..size.area() as u64).map(scatter).collect(),
            board: Vec::new(),
            wrong: Vec::new(),
            place_in_wrong: vec![0; size.area()],
            shade_hashes: Vec::new(),
            shade_costs: Vec::new(),
            only_goal,
            matchings: Memo(vec![0; FIRST_SLOTS]),
            refuted: Memo(vec![0; FIRST_SLOTS]),
            matcher: Matcher::default(),
            strays: Default::default(),
            steps: Vec::new(),
            work: 0,
            next_check: 0,
            work_limit: 0,
        }
    }

    /// Looks for a drag of at most `moves` moves, until the work of all searches so far, in
    /// units of about one state, passes `work_limit`. Every lower limit must be ruled out already.
    pub fn search(&mut self, moves: u32, work_limit: u64) -> Outcome {
        (self.work_limit, self.next_check) = (work_limit, self.work);
        self.search_all_holds(moves).unwrap_or(Outcome::Unfinished)
    }

    fn search_all_holds(&mut self, moves: u32) -> Result<Outcome, Interrupted> {
        let (hash, bound) = self.set_up()?;
        for index in 0..self.holds.len() {
            let held = self.holds[index];
            let shade = self.board[held];
            let cost = self.shade_costs[shade as usize];
            self.put(held, HOLE);
            let freed = self.matching_cost(shade)?;
            self.shade_costs[shade as usize] = freed;
            let position =
                Position { held, hash: hash ^ self.key(held, shade), bound: bound - cost + freed };
            if self.descend(position, None, moves)? {
                let steps = std::mem::take(&mut self.steps);
                return Ok(Outcome::Found(Path { first: self.cells[held], steps }));
            }
            self.put(held, shade);
            self.shade_costs[shade as usize] = cost;
        }
        Ok(Outcome::TooFew)
    }

    /// Lays out the start with no bead held, and returns its hash and bound.
    fn set_up(&mut self) -> Result<(u64, u32), Interrupted> {
        let palette = self.palette;
        self.steps.clear();
        self.wrong.clear();
        self.board.clone_from(&palette.target);
        // A shade's hash covers only how it differs from the target.
        self.shade_hashes = (0..palette.shades() as u64).map(|shade| scatter(!shade)).collect();
        palette.start.iter().enumerate().for_each(|(cell, &shade)| self.put(cell, shade));
        self.shade_costs = (0..palette.shades() as Shade)
            .map(|shade| self.matching_cost(shade))
            .collect::<Result<_, _>>()?;
        Ok((0, self.shade_costs.iter().sum()))
    }

    fn descend(
        &mut self,
        at: Position,
        came_by: Option<Step>,
        moves: u32,
    ) -> Result<bool, Interrupted> {
        if at.bound == 0 {
            return Ok(true);
        }
        if at.bound > moves
            || self.tour_bound(at.held) > moves
            || self.refuted.get(at.hash) >= Some(moves)
        {
            return Ok(false);
        }
        self.spend(1)?;
        for &step in self.neighbours.steps() {
            let cell = self.cells[at.held].after(step);
            if came_by == Some(step.reversed()) || !self.size.contains(cell) {
                continue;
            }
            let next = self.size.index(cell);
            let shade = self.board[next];
            let cost = self.shade_costs[shade as usize];
            let quick = self.only_goal[shade as usize]
                .map(|goal| self.neighbours.distance(self.cells[at.held], goal));
            if quick.is_some_and(|new_cost| at.bound - cost + new_cost >= moves) {
                continue;
            }
            self.put(at.held, shade);
            self.put(next, HOLE);
            let new_cost = quick.map_or_else(|| self.matching_cost(shade), Ok)?;
            self.shade_costs[shade as usize] = new_cost;
            self.steps.push(step);
            let hash = at.hash ^ self.key(at.held, shade) ^ self.key(next, shade);
            let position = Position { held: next, hash, bound: at.bound - cost + new_cost };
            if self.descend(position, Some(step), moves - 1)? {
                return Ok(true);
            }
            self.steps.pop();
            self.shade_costs[shade as usize] = cost;
            self.put(next, shade);
            self.put(at.held, HOLE);
        }
        // Sound although the way back was not tried: were it the only way, the state before would
        // have a drag two moves shorter than asked for, and shorter limits were refuted first.
        self.refuted.set(at.hash, moves);
        Ok(false)
    }

    /// The held bead has yet to visit every wrong cell.
    fn tour_bound(&self, held: usize) -> u32 {
        let (mut nearest, mut farthest) = (u32::MAX, 0);
        for &cell in self.wrong.iter().filter(|&&cell| cell != held) {
            let distance = self.neighbours.distance(self.cells[held], self.cells[cell]);
            (nearest, farthest) = (nearest.min(distance), farthest.max(distance));
        }
        farthest.max(nearest.saturating_add(self.wrong.len() as u32) - 2)
    }

    fn key(&self, cell: usize, shade: Shade) -> u64 {
        scatter(self.keys[cell] ^ u64::from(shade))
    }

    fn put(&mut self, cell: usize, shade: Shade) {
        let old = std::mem::replace(&mut self.board[cell], shade);
        for changed in [old, shade].into_iter().filter(|&shade| shade != HOLE) {
            self.shade_hashes[changed as usize] ^= self.keys[cell];
        }
        let wanted = self.palette.target[cell];
        if old == wanted && shade != wanted {
            self.place_in_wrong[cell] = self.wrong.len();
            self.wrong.push(cell);
        } else if old != wanted && shade == wanted {
            let place = self.place_in_wrong[cell];
            self.wrong.swap_remove(place);
            if let Some(&moved) = self.wrong.get(place) {
                self.place_in_wrong[moved] = place;
            }
        }
    }

    fn matching_cost(&mut self, shade: Shade) -> Result<u32, Interrupted> {
        let hash = self.shade_hashes[shade as usize];
        if let Some(cost) = self.matchings.get(hash) {
            return Ok(cost);
        }
        let (beads, goals) = &mut self.strays;
        beads.clear();
        goals.clear();
        for &cell in &self.wrong {
            if self.board[cell] == shade {
                beads.push(self.cells[cell]);
            } else if self.palette.target[cell] == shade {
                goals.push(self.cells[cell]);
            }
        }
        let distance =
            |bead: usize, goal: usize| self.neighbours.distance(beads[bead], goals[goal]);
        let cost = self.matcher.solve(beads.len(), goals.len(), distance) as u32;
        self.matchings.set(hash, cost);
        let work = (beads.len() * goals.len() + self.wrong.len()) / 8;
        self.spend(work as u64).map(|()| cost)
    }

    fn spend(&mut self, work: u64) -> Result<(), Interrupted> {
        self.work += work;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + 1024;
        let slots = self.refuted.0.len();
        if slots < MOST_SLOTS && self.work > slots as u64 {
            let slots = (slots * 8).min(MOST_SLOTS);
            (self.refuted, self.matchings) = (Memo(vec![0; slots]), Memo(vec![0; slots]));
        }
        if self.work > self.work_limit || self.meter.has_run_out() {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}
