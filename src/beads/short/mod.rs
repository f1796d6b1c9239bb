//! Short drags, by beam search.
//!
//! A plain descent of the potential solves small or nearly solved boards. On the others it stalls,
//! so they are first mixed until every bead is near its goal, and then swept: settled cell by cell,
//! with the beam choosing the way that does the other beads most good.

mod hills;
mod landscape;
mod potential;
mod sweep;

use self::landscape::{Beads, Index};
use self::sweep::Sweeper;
use super::construct::{Constructor, to_last_cell};
use super::solvability::{Grip, Grips};
use crate::model::{BeadRules, Cell, Meter, Palette, Path, Search, Size};
use crate::search::beam::Beam;
use crate::search::matching;

/// A descent is tried on boards with a lower bound below this, or with few wrong cells.
const NEAR: u64 = 120;
/// A descent gives up after this many levels without a new lowest potential.
const PATIENCE: usize = 24;
/// The cells in all of a descent's starting states together.
const ROOT_CELLS: usize = 1 << 20;

/// A width that keeps boards up to 30×30 to about a second, and the largest to a minute or two.
/// `fast_moves` is the length of the construction's drag.
pub fn default_width(size: Size, palette: &Palette, bound: u64, fast_moves: u64) -> usize {
    const WORK: u64 = 5_500_000_000;
    const USUAL_CELLS: u64 = 900;
    let cells = size.area() as u64;
    // A state costs its copy and its moves, which cost more where equal beads can trade goals.
    let per_state = cells.min(8_000) + if palette.is_distinct() { 2_000 } else { 6_500 };
    // On a large board, a few far-flung faults can take many more moves than the bound shows.
    let levels = if cells > USUAL_CELLS { bound.max(fast_moves / 4) } else { bound };
    let work = WORK * cells.div_ceil(USUAL_CELLS).min(16);
    // A board that is mostly right has few moves to spend the work on, and many wrong turnings.
    let widest = if is_sparse(palette) { 5000 } else { (1000 + 8 * cells).min(2000) };
    ((work / (per_state * levels.max(1))).clamp(4, widest) as usize).min(widest_unasked(size))
}

/// The widest beam that stays within 256 MiB. Only the user may ask for more.
pub fn widest_unasked(size: Size) -> usize {
    (256 << 20) / (8 * size.area() + 400)
}

fn is_sparse(palette: &Palette) -> bool {
    let wrong = palette.start.iter().zip(&palette.target).filter(|(start, target)| start != target);
    3 * wrong.count() < palette.start.len()
}

pub struct Shortener<'a> {
    pub size: Size,
    pub palette: &'a Palette,
    pub rules: BeadRules,
    /// A grip that solves the board.
    pub grip: Grip,
    /// The matching bound.
    pub bound: u64,
    pub meter: &'a Meter,
    pub constructor: &'a mut Constructor,
}

impl Shortener<'_> {
    /// Replaces `best` with any shorter drag that a beam of this width finds.
    pub fn improve(&mut self, width: usize, best: &mut Path) {
        match self.size.area() {
            ..=0x100 => self.improve_with::<u8>(width, best),
            0x101..=0x1_0000 => self.improve_with::<u16>(width, best),
            _ => self.improve_with::<u32>(width, best),
        }
    }

    fn improve_with<I: Index>(&mut self, width: usize, best: &mut Path) {
        let (size, palette) = (self.size, self.palette);
        let descent = (self.bound < NEAR || is_sparse(palette)).then(|| self.descend::<I>(width));
        let stalled = descent.as_ref().is_none_or(|path| !self.after(path).0.is_solved());
        let afresh = stalled.then(|| Path { first: size.cell(self.grip.from), steps: Vec::new() });
        for mut path in descent.into_iter().chain(afresh) {
            self.sweep::<I>(width, best.moves(), &mut path);
            self.construct_rest(&mut path);
            if path.moves() < best.moves() {
                *best = path;
            }
        }
    }

    /// The puzzle that is left after `path`, and the held bead's cell.
    fn after(&self, path: &Path) -> (Palette, Cell) {
        let mut palette = self.palette.clone();
        let held = path.apply(self.size, &mut palette.start);
        (palette, held)
    }

    /// The same with a grip, unless nothing is left.
    fn rest(&self, path: &Path) -> Option<(Palette, Grip)> {
        let (palette, held) = Some(self.after(path)).filter(|(palette, _)| !palette.is_solved())?;
        let grip =
            Grips::new(self.size, &palette, self.rules.neighbours).from(self.size.index(held));
        Some((palette, grip.expect("every move can be undone, so the board stays solvable")))
    }

    /// Follows the potential down from every bead that may be held.
    fn descend<I: Index>(&self, width: usize) -> Path {
        let (size, palette, neighbours) = (self.size, self.palette, self.rules.neighbours);
        let mut holds = Grips::new(size, palette, neighbours).holds(self.rules.hold);
        holds.sort_by_key(|&cell| palette.start[cell] == palette.target[cell]);
        holds.truncate(ROOT_CELLS / size.area());
        let mut beads = Beads::<I>::new(size, &palette.target, neighbours);
        beads.free_end = true;
        let goals = matching::goals(size, palette, |from, to| beads.potential.between(from, to));
        let mut beam = Beam::new(width, 2 * size.area());
        for (head, cells) in holds.iter().map(|&held| beads.state(&goals, held)) {
            beam.add_root(head, &cells);
        }
        let (mut lowest, mut idle) = (i64::MAX, 0);
        while lowest > 0 && idle < PATIENCE && !self.meter.has_run_out() && beam.advance(&beads) {
            let potential = beam.best().0.potential;
            idle = if potential < lowest { 0 } else { idle + 1 };
            lowest = lowest.min(potential);
        }
        let (root, steps) = beam.best_moves();
        Path { first: size.cell(holds[root]), steps }
    }

    /// Extends `path` towards the target, and gives up once it has `most_moves` moves.
    fn sweep<I: Index>(&mut self, width: usize, most_moves: usize, path: &mut Path) {
        let Some((mut palette, grip)) = self.rest(path).filter(|_| !self.meter.has_run_out())
        else {
            return;
        };
        let (size, neighbours) = (self.size, self.rules.neighbours);
        // A sweep ends in the last cell, so it takes the construction's detour.
        let detour = to_last_cell(size, size.cell(grip.to), neighbours);
        let (held, last) = (size.cell(grip.from), detour.apply(size, &mut palette.target));
        let beads = Beads::<I>::new(size, &palette.target, neighbours);
        const BARRED: u32 = 1 << 30;
        let mut goals = matching::goals(size, &palette, |from, to| {
            if (from == held) == (to == last) { beads.potential.between(from, to) } else { BARRED }
        });
        // A board that is matched in parts may have kept the two apart.
        let rival = goals.iter().position(|&goal| goal == size.index(last)).unwrap_or(grip.from);
        goals.swap(grip.from, rival);

        let moves_left = most_moves.saturating_sub(path.moves());
        let mut sweeper = Sweeper::new(beads, (&goals, grip.from), width, moves_left, self.meter);
        sweeper.mix();
        let arrived = sweeper.sweep(self.constructor);
        path.steps.extend(sweeper.into_steps());
        if arrived {
            path.steps.extend(detour.backwards());
        }
    }

    fn construct_rest(&mut self, path: &mut Path) {
        let Some((palette, grip)) = self.rest(path) else { return };
        let mut rest = Path::default();
        self.constructor.solve(
            (self.size, &palette),
            (self.rules.neighbours, Search::Auto),
            grip,
            &mut rest,
            &mut (),
        );
        path.steps.extend(rest.steps);
    }
}
