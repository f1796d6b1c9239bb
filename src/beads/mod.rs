//! Dragging one bead until the board matches its target.

mod bound;
pub mod combos;
pub mod construct;
mod optimal;
mod replay;
mod short;
mod sliding;
mod solvability;

use self::construct::{Constructor, SmallBoards};
use self::optimal::{Deepening, Outcome};
pub use self::replay::Replay;
use self::short::Shortener;
use self::solvability::Grip;
use crate::model::{
    BeadRules, Boards, Cell, Effort, Instance, Meter, Options, Palette, Path, Reason, Search, Size,
    Step,
};
use crate::search::route::Tally;
use crate::solver::Context;

/// At any effort above fast, a board this many moves from its target gets a shortest drag.
const ALWAYS_EXACT: u64 = 10;
/// The exact search's first allowance, after which it takes turns with ever wider beams.
const FIRST_WORK: u64 = 1 << 24;
/// Past this bound even one matching of the exact search could outlast the time limit.
const HOPELESS: u64 = 1000;

/// Why no drag exists, if none does.
pub fn obstacle(boards: &Boards, rules: BeadRules) -> Option<Reason> {
    Palette::of(boards).and_then(|palette| solvability::grip(boards.size, &palette, rules)).err()
}

/// The bead solvers' memory, reused from one board to the next.
#[derive(Default)]
pub struct BeadSolver {
    palette: Palette,
    constructor: Constructor,
    small: SmallBoards,
}

impl BeadSolver {
    /// Writes a solving drag to `path`. Returns a proven lower bound, where one was worked out.
    pub fn solve(
        &mut self,
        instance: &Instance,
        context: Context,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<Option<u64>, Reason> {
        let Context { options, meter, .. } = context;
        let boards = &instance.boards;
        let rules = instance.rules.beads();
        let size = boards.size;
        if boards.is_solved() {
            path.first = rules.hold.unwrap_or(Cell::new(1, 1));
            path.steps.clear();
            return Ok(Some(0));
        }
        let small = SmallBoards::fit(size)
            && rules == BeadRules::default()
            && options.search == Search::Auto;
        let done = small && self.small.solve(size, &boards.start, &boards.target, path);
        if done && options.effort == Effort::Fast {
            return Ok(None);
        }
        self.palette.load(boards)?;
        let palette = &self.palette;
        let grip = solvability::grip(size, palette, rules)?;
        if size.is_line() {
            slide(size.cell(grip.from), size.cell(grip.to), path);
            return Ok(Some(path.moves() as u64));
        }
        // Large colours kept the board from the automaton above; their shades do not.
        let done = done || (small && self.small.solve(size, &palette.start, &palette.target, path));
        if !done {
            self.constructor.solve(
                (size, palette),
                (rules.neighbours, options.search),
                grip,
                path,
                tally,
            );
        }
        Ok((options.effort != Effort::Fast)
            .then(|| self.improve((size, rules), grip, options, meter, path)))
    }

    /// Replaces `best` with any shorter drag found, and returns the bound proven on the way.
    fn improve(
        &mut self,
        (size, rules): (Size, BeadRules),
        grip: Grip,
        options: &Options,
        meter: &Meter,
        best: &mut Path,
    ) -> u64 {
        let palette = &self.palette;
        let matching_bound = bound::lower_bound(size, palette, rules);
        let mut bound = matching_bound;
        let mut exact = None;
        let mut deepen = |best: &mut Path, bound: &mut u64, most_moves: u64, work: u64| {
            while *bound < best.moves() as u64 && *bound <= most_moves {
                let exact =
                    exact.get_or_insert_with(|| Deepening::new(size, palette, rules, meter));
                match exact.search(*bound as u32, work) {
                    Outcome::Found(path) => *best = path,
                    Outcome::TooFew => *bound += 1,
                    Outcome::Unfinished => break,
                }
            }
        };
        deepen(best, &mut bound, ALWAYS_EXACT, u64::MAX);

        let constructor = &mut self.constructor;
        let mut shortener =
            Shortener { size, palette, rules, grip, bound: matching_bound, meter, constructor };
        let mut width = options.beam.map_or_else(
            || short::default_width(size, palette, matching_bound, best.moves() as u64),
            usize::from,
        );
        let (mut work, mut tried) = (FIRST_WORK, 0);
        while bound < best.moves() as u64 && !meter.has_run_out() {
            if width > tried {
                shortener.improve(width, best);
            }
            if options.effort != Effort::Optimal || (width <= tried && bound > HOPELESS) {
                break;
            }
            deepen(best, &mut bound, HOPELESS, work);
            tried = tried.max(width);
            width = width.saturating_mul(3).min(short::widest_unasked(size));
            work = work.saturating_mul(4);
        }
        bound
    }
}

fn slide(from: Cell, to: Cell, path: &mut Path) {
    let (rows, cols) = from.offset_to(to);
    path.first = from;
    path.steps.clear();
    path.steps.resize((rows + cols).unsigned_abs() as usize, Step::towards(rows, cols));
}
