//! Dragging one bead until the board matches its target.
//!
//! The construction gives a first drag at once, and that is all of effort fast. Any other effort
//! goes on from there in an [`attempt`], where beams ([`short`]) take turns with exact search
//! ([`optimal`]).

mod attempt;
mod bound;
pub mod combos;
pub mod construct;
mod line;
mod optimal;
mod pattern;
mod problem;
mod rectangle;
mod replay;
mod short;
mod sliding;
mod solvability;
mod trim;
mod window;

use self::attempt::BeadAttempt;
use self::construct::Constructor;
use self::pattern::Construction;
use self::problem::Problem;
pub use self::replay::Replay;
use crate::model::{BeadRules, Boards, Cell, Effort, Instance, Palette, Path, Reason};
use crate::search::route::Tally;
use crate::solver::Context;

/// Why no drag exists, if none does.
pub fn obstacle(boards: &Boards, rules: BeadRules) -> Option<Reason> {
    if boards.is_pattern() {
        let problem = Problem::new(boards, rules);
        return problem.and_then(|problem| pattern::check(&problem)).err();
    }
    Palette::of(boards).and_then(|palette| solvability::grip(boards.size, &palette, rules)).err()
}

/// The bead solvers' memory, reused from one board to the next.
#[derive(Default)]
pub struct BeadSolver {
    constructor: Constructor,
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
        let boards = &instance.boards;
        let rules = instance.rules.beads();
        if boards.is_solved() {
            path.first = rules.hold.unwrap_or(Cell::new(1, 1));
            path.steps.clear();
            return Ok(Some(0));
        }
        if boards.is_pattern() {
            return self.solve_pattern(&Problem::new(boards, rules)?, context, path, tally);
        }
        let Context { options, meter, .. } = context;
        let request = construct::Request {
            boards,
            rules,
            search: options.search,
            mixes: !options.skips_mixing,
            meter,
        };
        // A beam that time cuts short is finished by the construction too.
        meter.rehearse(|| self.constructor.solve_boards(request, path, tally))?;
        if boards.size.is_line() {
            return Ok(Some(path.moves() as u64));
        }
        if options.effort == Effort::Fast {
            return Ok(None);
        }
        let problem = Problem::new(boards, rules)?;
        Ok(Some(BeadAttempt::new(&problem, path, &mut self.constructor, context).improve()))
    }

    fn solve_pattern(
        &mut self,
        problem: &Problem,
        context: Context,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<Option<u64>, Reason> {
        if problem.size.is_line() {
            line::slide(problem.size, pattern::line_grip(problem)?, path);
            return Ok(Some(path.moves() as u64));
        }
        pattern::check(problem)?;
        let Context { options, meter, .. } = context;
        let constructor = &mut self.constructor;
        let mut construction = Construction { constructor, search: options.search, meter, tally };
        *path = meter.rehearse(|| construction.drag(problem));
        if options.effort == Effort::Fast {
            return Ok(attempt::shorten_if_near(problem, path, meter));
        }
        Ok(Some(BeadAttempt::new(problem, path, constructor, context).improve()))
    }
}
