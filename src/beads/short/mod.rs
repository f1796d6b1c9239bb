//! Short drags, by beam search.
//!
//! A *descent* of the potential solves small or nearly solved boards. On the others it stalls, so
//! they get a *sweep*. What a beam leaves undone, the construction finishes.
//!
//! | Module | Its part |
//! |---|---|
//! | [`potential`], [`layout`], [`space`] | The board as a beam sees it |
//! | [`descent`], [`gaps`], [`spanning`] | The descent |
//! | [`sweep`], [`sweeper`], [`visits`] | The sweep |
//! | [`run`], [`width`] | One turn of the beams, and how wide they are |

mod descent;
mod gaps;
mod layout;
mod potential;
mod run;
mod space;
mod spanning;
mod sweep;
mod sweeper;
mod visits;
mod width;

use self::descent::{Descent, DescentStyle};
use self::potential::Curve;
use self::run::BeamTurn;
use self::space::Index;
use self::sweep::Sweep;
use super::construct::Constructor;
use super::problem::Problem;
use super::window::Window;
use crate::model::{Meter, Path};
use crate::search::schedule::Outlook;

/// A board whose lower bound is below this gets a descent, however many of its cells are wrong.
const DESCENT_BOUND: u64 = 120;
/// A board is mostly right if less than one cell in so many is wrong.
const MOSTLY_RIGHT: usize = 3;
/// Counting gaps takes time quadratic in the wrong cells, so it is done only up to this many.
const MOST_WRONG_FOR_GAPS: usize = 1000;

/// Runs beams of any width on one board. What they share is prepared when first needed.
pub struct Shortener<'a> {
    window: Window,
    bound: u64,
    wrong_cells: usize,
    /// The styles of descent that suit the board, each with its descent once that is prepared.
    descents: Vec<(DescentStyle, Option<Descent>)>,
    may_sweep: bool,
    /// Once a descent has reached the target, wider ones will do better than a sweep from the start.
    has_descended: bool,
    sweep: Option<Sweep>,
    constructor: &'a mut Constructor,
    meter: &'a Meter,
}

impl<'a> Shortener<'a> {
    /// `problem` must be solvable and not solved, and `bound` a lower bound on its moves.
    pub fn new(
        problem: &Problem,
        bound: u64,
        constructor: &'a mut Constructor,
        meter: &'a Meter,
    ) -> Self {
        let wrong_cells = problem.wrong_cells().count();
        let styles = styles(problem, wrong_cells, bound);
        Self {
            window: Window::roomy(problem),
            bound,
            wrong_cells,
            descents: styles.into_iter().map(|style| (style, None)).collect(),
            may_sweep: !is_far_flung(problem, bound),
            has_descended: false,
            sweep: None,
            constructor,
            meter,
        }
    }

    /// The width of effort short, where none is asked for. `moves` is the length of the first drag.
    pub fn usual_width(&self, moves: u64) -> usize {
        width::usual(&self.window.problem, self.bound, moves)
    }

    /// The widest beam that is run without being asked for.
    pub fn widest(&self) -> usize {
        width::widest(self.window.problem.size)
    }

    /// Replaces `best` with any shorter drag that beams of this width find.
    pub fn improve(&mut self, width: usize, best: &mut Path) -> Outlook {
        match self.window.problem.size.area() {
            ..=0x100 => self.improve_with::<u8>(width, best),
            0x101..=0x1_0000 => self.improve_with::<u16>(width, best),
            _ => self.improve_with::<u32>(width, best),
        }
    }

    fn improve_with<I: Index>(&mut self, width: usize, best: &mut Path) -> Outlook {
        let problem = &self.window.problem;
        let meter = self.meter;
        let mut run = BeamTurn {
            problem,
            most_moves: best.moves() - 1,
            best: None,
            outlook: Outlook::Exhausted,
            constructor: self.constructor,
            meter,
        };
        let may_go_on =
            |run: &BeamTurn| run.most_moves as u64 >= self.bound && !meter.has_run_out();
        for (style, descent) in &mut self.descents {
            if !may_go_on(&run) {
                break;
            }
            let descent = descent.get_or_insert_with(|| Descent::new(problem, *style, meter));
            let width =
                if style.counts_gaps { width::with_gaps(width, self.wrong_cells) } else { width };
            let path = descent.run::<I>(problem, width, run.most_moves, &mut run);
            if run.finish(path.clone()) {
                self.has_descended = true;
            } else if self.may_sweep {
                run.finish_by_sweep::<I>(path, width);
            }
        }
        if self.may_sweep && !self.has_descended && may_go_on(&run) {
            let sweep = self.sweep.get_or_insert_with(|| Sweep::new(problem, meter));
            let premixed = sweep.premix(width, &mut run);
            if may_go_on(&run) {
                // Where a few beads are left far from their goals, hauls may beat the beam.
                run.finish(premixed.clone());
                let path = sweep.run::<I>(premixed, width, run.most_moves, &mut run);
                run.finish(path);
            }
        }
        if let Some(path) = run.best {
            *best = self.window.restore(path);
        }
        run.outlook
    }
}

/// Whether a pattern has few cells that ask for a bead, and its beads are far from them. A sweep
/// would spend its moves on the free cells between.
fn is_far_flung(problem: &Problem, bound: u64) -> bool {
    const CELLS_PER_ASKING_CELL: usize = 16;
    const STEPS_PER_BEAD: u64 = 10;
    let asking_cells = problem.asking_cells();
    CELLS_PER_ASKING_CELL * asking_cells < problem.size.area()
        && bound > STEPS_PER_BEAD * asking_cells as u64
}

/// The descents to try, in order. Which one does best on a board that is mostly right varies much,
/// so it gets several.
fn styles(problem: &Problem, wrong_cells: usize, bound: u64) -> Vec<DescentStyle> {
    let neighbours = problem.rules.neighbours;
    let curve =
        if problem.is_pattern() { Curve::gentle(neighbours) } else { Curve::steep(neighbours) };
    let mut styles = Vec::new();
    if MOSTLY_RIGHT * wrong_cells < problem.asking_cells() && wrong_cells <= MOST_WRONG_FOR_GAPS {
        styles.push(DescentStyle { curve, counts_gaps: true });
        styles.push(DescentStyle { curve: Curve::LINEAR, counts_gaps: true });
    }
    if MOSTLY_RIGHT * wrong_cells < problem.size.area() || bound < DESCENT_BOUND {
        styles.push(DescentStyle { curve, counts_gaps: false });
    }
    styles
}
