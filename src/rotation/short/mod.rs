//! Short solutions, by beam search on how far the tiles are from their goals.

mod tiles;

use self::tiles::{Code, Head, TileSpace, WideIndex};
use super::problem::Problem;
use crate::model::{Cell, Direction, Meter, Palette, Size, Turn};
use crate::search::beam::{Beam, SearchSpace};
use crate::search::matching;
use crate::search::schedule::Outlook;

/// A beam gives up after this many levels without a new best board.
const PATIENCE: usize = 24;
/// How far from a stray tile a repair may turn blocks.
const REPAIR_REACH: usize = 3;
/// A repair is as wide as the main beam for every so many cells of the board, up to a limit.
const CELLS_PER_REPAIR_WIDTH: usize = 16;
const WIDEST_REPAIR: usize = 600;

/// The width of effort short: one that takes a second or so, between a floor for large boards and a
/// ceiling for small ones.
pub fn usual_width(size: Size) -> usize {
    const WORK: usize = 3_000_000_000;
    const NARROWEST: usize = 24;
    const WIDEST: usize = 9000;
    /// Choosing and copying a state costs as much as looking at so many blocks.
    const UPKEEP: usize = 100;
    let work_per_state = size.area() + UPKEEP;
    // Every tile has a way to go that grows with the sides, and the levels grow with their sum.
    let levels = size.area() * (size.rows + size.cols);
    (WORK / (work_per_state * levels)).clamp(NARROWEST, WIDEST)
}

/// The widest beam that is run without being asked for.
pub fn widest(size: Size) -> usize {
    const MEMORY: usize = 512 << 20;
    MEMORY / Beam::<TileSpace>::bytes_per_state(size.area())
}

/// Runs beams on one problem.
pub struct Shortener<'a> {
    size: Size,
    tiles: TileSpace,
    start: Position,
    meter: &'a Meter,
}

/// A board, and the turns that led to it.
#[derive(Clone)]
pub struct Position {
    head: Head,
    goals: Vec<WideIndex>,
    /// Some may go the wrong way, and stand for three.
    pub turns: Vec<Turn>,
}

impl Position {
    pub fn is_solved(&self) -> bool {
        self.head.is_solved()
    }
}

/// How far a beam is to go.
#[derive(Clone, Copy)]
pub struct Limits {
    /// A guess, by which a beam keeps to its time.
    pub likely_turns: u64,
    /// A beam gives up before it has this many.
    pub turns_to_beat: usize,
}

impl<'a> Shortener<'a> {
    pub fn new(problem: Problem, palette: &Palette, meter: &'a Meter) -> Self {
        let size = problem.variant.size;
        let tiles = TileSpace::new(problem, palette.is_distinct());
        let cost = |from: Cell, to| tiles::potential(from.offset_to(to)) as u32;
        let goals = matching::assign_goals(size, palette, cost, meter);
        let goals: Vec<WideIndex> = goals.into_iter().map(|goal| tiles.place(goal)).collect();
        let start = Position { head: tiles.head(&goals), goals, turns: Vec::new() };
        Self { size, tiles, start, meter }
    }

    pub fn start(&self) -> Position {
        self.start.clone()
    }

    /// Moves `position` towards the target, by one beam on the whole board.
    pub fn descend(
        &mut self,
        position: &mut Position,
        direction: Direction,
        width: usize,
        limits: Limits,
    ) -> Outlook {
        let mut beam = Beam::new(width, self.size.area(), self.meter);
        beam.expect_levels(limits.likely_turns.saturating_sub(position.turns.len() as u64));
        self.tiles.allow_turns(direction);
        self.improve(position, &mut beam, limits.turns_to_beat);
        beam.outlook()
    }

    /// Goes on where a descent of `width` has stalled, with the same turns. A stalled beam is spread
    /// over many faults at once. One that looks at a single fault is not.
    pub fn repair(&mut self, position: &mut Position, width: usize, turns_to_beat: usize) {
        let share = self.size.area().div_ceil(CELLS_PER_REPAIR_WIDTH);
        let width = width.saturating_mul(share).min(WIDEST_REPAIR);
        let mut beam = None;
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for cell in 0..self.size.area() {
                let is_too_long = position.turns.len() + 1 >= turns_to_beat;
                if position.is_solved() || is_too_long || self.meter.has_run_out() {
                    return;
                }
                if !self.tiles.fits(position.goals[cell], cell) {
                    let beam =
                        beam.get_or_insert_with(|| Beam::new(width, self.size.area(), self.meter));
                    self.tiles.confine_blocks(self.size.cell(cell), REPAIR_REACH);
                    has_improved |= self.improve(position, beam, turns_to_beat);
                }
            }
        }
    }

    /// Runs the beam from `position` until it stalls, and moves on to the best board that it met.
    /// Says whether that is a better one.
    fn improve(
        &self,
        position: &mut Position,
        beam: &mut Beam<TileSpace>,
        turns_to_beat: usize,
    ) -> bool {
        beam.restart(position.head, &position.goals);
        let mut lowest = position.head.potential;
        let mut codes: Vec<Code> = Vec::new();
        for level in 1..turns_to_beat.saturating_sub(position.turns.len()) {
            if lowest == 0 || level > codes.len() + PATIENCE || !beam.advance(&self.tiles) {
                break;
            }
            // The beam ranks its states before their tiles trade goals, so any may be the best.
            let potentials = beam.heads().map(|head| head.potential).zip(0..);
            let (potential, rank) = potentials.min().expect("a beam that advanced has states");
            if potential < lowest {
                lowest = potential;
                codes = beam.trail(rank).moves;
            }
        }
        for &code in &codes {
            self.tiles.apply(&mut position.head, &mut position.goals, code);
            position.turns.push(self.tiles.turn(code));
        }
        !codes.is_empty()
    }
}
