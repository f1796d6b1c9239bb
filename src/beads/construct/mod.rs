//! The construction: a drag that solves any solvable board, found without a search over boards.
//!
//! | Module | Its part |
//! |---|---|
//! | [`near`] | Keeps the work to the damaged part of a board that is near its target |
//! | [`mix`] | Brings all beads of a large board close to their goals at once |
//! | [`plain`] | Settles the cells one by one. A *settled* cell is right, and is not entered again |
//! | [`settler`] | Settles one cell: [`finder`] picks the bead, and [`haul`] plans the moves |
//! | [`small`] | Remembers the hauls of small boards |
//!
//! Colours are renamed to [`Shade`]s, which count from 0. A [`Grip`] is the cell where the held
//! bead is picked up, and the cell where it is put down.

mod finder;
mod haul;
mod mix;
mod near;
mod plain;
mod settler;
mod small;

use self::mix::Mixer;
pub use self::mix::Mixture;
use self::plain::Plain;
pub use self::plain::Task;
use self::small::{SmallBoard, SmallBoards};
use super::line;
use super::solvability::{self, Grip};
use crate::model::{
    BeadRules, Boards, Cell, Colour, Meter, Neighbours, Palette, Path, Reason, Search, Shade, Size,
    Step,
};
use crate::search::route::Tally;

/// A board to solve, and how to route the held bead.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The target must have no free cell.
    pub boards: &'a Boards,
    pub rules: BeadRules,
    pub search: Search,
    /// Whether to mix the board first, where that pays.
    pub mixes: bool,
    pub meter: &'a Meter,
}

/// A board, or a window of one, that is solved with all of its cells in play.
#[derive(Clone, Copy)]
struct Region<'a> {
    size: Size,
    rules: BeadRules,
    start: &'a [Colour],
    target: &'a [Colour],
    search: Search,
    mixes: bool,
    meter: &'a Meter,
}

/// The construction's memory, reused from one board to the next.
#[derive(Default)]
pub struct Constructor {
    palette: Palette,
    /// The target, with the held bead dragged on into the last cell.
    target: Vec<Shade>,
    small: SmallBoards,
    mixer: Mixer,
    plain: Plain,
}

impl Constructor {
    /// Writes a solving drag to `path`, or says why there is none. On a line it is a shortest one.
    #[inline]
    pub fn solve_boards(
        &mut self,
        request: Request,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let Request { boards, rules, search, mixes, meter } = request;
        let Boards { size, start, target, .. } = boards;
        let region = Region { size: *size, rules, start, target, search, mixes, meter };
        let is_wrong = start.iter().zip(target).map(|(bead, wanted)| u32::from(bead != wanted));
        let wrong_cells = is_wrong.sum::<u32>() as usize;
        if wrong_cells == 0 {
            path.first = rules.hold.unwrap_or(Cell::new(1, 1));
            path.steps.clear();
            Ok(())
        } else if size.is_line() {
            self.solve_region(region, path, tally)
        } else {
            self.solve_damaged(region, wrong_cells, path, tally)
        }
    }

    /// Writes the plain construction's drag for `task`. False means that, with 4 neighbours and no
    /// two equal beads, the last two stay swapped.
    pub fn settle(&mut self, task: Task, path: &mut Path, tally: &mut impl Tally) -> bool {
        path.first = task.held;
        path.steps.clear();
        self.plain.settle(task, None, &mut path.steps, tally)
    }

    /// Appends to `steps` a drag that brings the beads close to the goals that the caller chose.
    pub fn mix(&mut self, mixture: Mixture, steps: &mut Vec<Step>) {
        self.mixer.mix(mixture, steps);
    }

    /// Small boards go through their automaton, if they have one; all others are settled afresh.
    fn solve_region(
        &mut self,
        region: Region,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let Region { size, rules, start, target, search, .. } = region;
        let mut automaton = if search == Search::Auto {
            self.small.automaton(size, rules.neighbours)
        } else {
            None
        };
        let mut solve_small = |board, path: &mut Path| {
            automaton
                .as_mut()
                .is_some_and(|automaton| automaton.solve(board, &mut self.plain, path))
        };
        // Most small boards need no palette and no thought about the grip.
        let in_colours = SmallBoard { start, target, hold: rules.hold, grip: None };
        if solve_small(in_colours, path) {
            return Ok(());
        }
        self.palette.load_colours(start, target)?;
        let grip = solvability::grip(size, &self.palette, rules)?;
        if size.is_line() {
            line::slide(size, grip, path);
            return Ok(());
        }
        let in_shades = SmallBoard {
            start: &self.palette.start,
            target: &self.palette.target,
            hold: rules.hold,
            grip: Some(grip),
        };
        if !solve_small(in_shades, path) {
            self.mix_and_settle(region, grip, path, tally);
        }
        Ok(())
    }

    /// Solves the board in the palette.
    fn mix_and_settle(
        &mut self,
        region: Region,
        grip: Grip,
        path: &mut Path,
        tally: &mut impl Tally,
    ) {
        let Region { size, search, meter, .. } = region;
        let neighbours = region.rules.neighbours;
        // Settling leaves the held bead in the last cell. So aim at the target with that bead
        // dragged on into the last cell, and then undo that drag.
        let detour = to_last_cell(size, size.cell(grip.to), neighbours);
        self.target.clone_from(&self.palette.target);
        detour.apply(size, &mut self.target);

        path.first = size.cell(grip.from);
        path.steps.clear();
        let mut task = Task {
            size,
            neighbours,
            search,
            start: &self.palette.start,
            target: &self.target,
            shades: self.palette.shades(),
            held: path.first,
            cells: size.area(),
        };
        if region.mixes {
            task = self.mixer.mix_if_it_pays(task, &mut path.steps);
        }
        let is_solved = self.plain.settle(task, Some(meter), &mut path.steps, tally);
        assert!(is_solved, "the grip has the right parity");
        path.steps.extend(detour.backwards());
    }
}

/// A shortest drag from `first` to the bottom right cell.
pub fn to_last_cell(size: Size, first: Cell, neighbours: Neighbours) -> Path {
    straight_path(first, size.cell(size.area() - 1), neighbours)
}

/// A shortest drag between two cells.
fn straight_path(first: Cell, last: Cell, neighbours: Neighbours) -> Path {
    let mut path = Path { first, steps: Vec::new() };
    let mut cell = first;
    while cell != last {
        let (rows, cols) = cell.offset_to(last);
        let goes_straight = neighbours == Neighbours::Four && rows != 0;
        let step = Step::towards(rows, if goes_straight { 0 } else { cols });
        path.steps.push(step);
        cell = cell.after(step);
    }
    path
}
