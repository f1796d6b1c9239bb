//! Short drags, by beam search.
//!
//! A *descent* of the potential solves small or nearly solved boards. On the others it stalls, so
//! they get a *sweep*. What a beam leaves undone, the construction finishes.

mod descent;
mod hills;
mod landscape;
mod layout;
mod potential;
mod sweep;
pub mod width;

use self::descent::Descent;
use self::landscape::Index;
use self::sweep::Sweep;
use super::construct::Constructor;
use super::pattern;
use super::problem::Problem;
use crate::model::{Meter, Path, Search};
use crate::search::schedule::Outlook;

/// A descent is tried on boards with a lower bound below this, or with few wrong cells.
const NEAR: u64 = 120;

fn is_sparse(problem: &Problem) -> bool {
    3 * problem.wrong_cells().count() < problem.size.area()
}

/// Runs beams of any width on one board. What they share is prepared when first needed.
pub struct Shortener<'a> {
    problem: &'a Problem,
    suits_descent: bool,
    descent: Option<Descent>,
    sweep: Option<Sweep>,
    constructor: &'a mut Constructor,
    meter: &'a Meter,
}

/// What a beam is given, and what it tells besides its drag.
struct Run<'a> {
    width: usize,
    /// A longer drag than this is of no use.
    most_moves: usize,
    constructor: &'a mut Constructor,
    meter: &'a Meter,
    outlook: Outlook,
}

impl Run<'_> {
    /// A wider run is worth it if any of this one's beams says so.
    fn note(&mut self, outlook: Outlook) {
        if outlook == Outlook::Open {
            self.outlook = outlook;
        }
    }

    /// Has the construction finish `path`, and keeps the result if it is the shortest so far.
    fn finish(&mut self, problem: &Problem, mut path: Path, best: &mut Path) {
        if path.steps.is_empty() || path.moves() >= best.moves() {
            return;
        }
        let rest = problem.after(&path);
        if !rest.is_solved() {
            let end =
                pattern::construct(&rest, self.constructor, Search::Auto, self.meter, &mut ());
            path.steps.extend(end.expect("moves can be undone, so it stays solvable").steps);
        }
        if path.moves() < best.moves() {
            *best = path;
        }
    }
}

impl<'a> Shortener<'a> {
    pub fn new(
        problem: &'a Problem,
        bound: u64,
        constructor: &'a mut Constructor,
        meter: &'a Meter,
    ) -> Self {
        let suits_descent = bound < NEAR || is_sparse(problem);
        Self { problem, suits_descent, descent: None, sweep: None, constructor, meter }
    }

    /// Replaces `best` with any shorter drag that beams of this width find.
    pub fn improve(&mut self, width: usize, best: &mut Path) -> Outlook {
        match self.problem.size.area() {
            ..=0x100 => self.improve_with::<u8>(width, best),
            0x101..=0x1_0000 => self.improve_with::<u16>(width, best),
            _ => self.improve_with::<u32>(width, best),
        }
    }

    fn improve_with<I: Index>(&mut self, width: usize, best: &mut Path) -> Outlook {
        let Self { problem, meter, .. } = *self;
        let mut run = Run {
            width,
            most_moves: best.moves() - 1,
            constructor: self.constructor,
            meter,
            outlook: Outlook::Exhausted,
        };
        if self.suits_descent {
            let descent = self.descent.get_or_insert_with(|| Descent::new(problem, meter));
            let mut path = descent.run::<I>(&mut run);
            let rest = problem.after(&path);
            let is_solved = rest.is_solved();
            run.most_moves -= path.moves();
            if !is_solved && run.most_moves > 0 && !meter.has_run_out() {
                path.steps.extend(Sweep::new(&rest, meter).run::<I>(&mut run).steps);
            }
            run.finish(problem, path, best);
            if is_solved {
                return run.outlook;
            }
            run.most_moves = best.moves() - 1;
        }
        if !meter.has_run_out() {
            let sweep = self.sweep.get_or_insert_with(|| Sweep::new(problem, meter));
            let path = sweep.run::<I>(&mut run);
            run.finish(problem, path, best);
        }
        run.outlook
    }
}
