//! One turn of the beams: what they are handed, and the best drag that they have found.

use super::space::Index;
use super::sweep::Sweep;
use crate::beads::construct::Constructor;
use crate::beads::pattern::Construction;
use crate::beads::problem::Problem;
use crate::beads::trim::trim;
use crate::beads::window::Window;
use crate::model::{Meter, Path, Search};
use crate::search::schedule::Outlook;

pub struct BeamTurn<'a> {
    pub problem: &'a Problem,
    /// A longer drag than this is of no use.
    pub most_moves: usize,
    pub best: Option<Path>,
    pub outlook: Outlook,
    pub constructor: &'a mut Constructor,
    pub meter: &'a Meter,
}

impl BeamTurn<'_> {
    /// A wider run is worth it if any of this one's beams says so.
    pub fn note(&mut self, outlook: Outlook) {
        if outlook == Outlook::Open {
            self.outlook = outlook;
        }
    }

    /// Has a sweep of this width go on from the end of `path`, in a window round what is left.
    pub fn finish_by_sweep<I: Index>(&mut self, mut path: Path, width: usize) {
        let rest = self.problem.after(&path);
        if path.moves() >= self.most_moves || rest.is_solved() || self.meter.has_run_out() {
            return;
        }
        let window = Window::tight(&rest);
        let most_moves = self.most_moves - path.moves();
        let sweep = Sweep::new(&window.problem, self.meter);
        let end = sweep.run::<I>(sweep.pick_up(), width, most_moves, self);
        path.steps.extend(window.restore(end).steps);
        self.finish(path);
    }

    /// Has the construction finish `path`, and keeps the result if it is the shortest so far. Says
    /// whether `path` reached the target by itself, which is checked here on the board.
    pub fn finish(&mut self, mut path: Path) -> bool {
        let rest = self.problem.after(&path);
        let is_solved = rest.is_solved();
        if !is_solved {
            if path.steps.is_empty() || path.moves() >= self.most_moves {
                return false;
            }
            let mut construction = Construction {
                constructor: self.constructor,
                search: Search::Auto,
                meter: self.meter,
                tally: &mut (),
            };
            path.steps.extend(construction.drag(&rest).steps);
        }
        trim(self.problem, &mut path);
        if path.moves() <= self.most_moves {
            self.most_moves = path.moves() - 1;
            self.best = Some(path);
        }
        is_solved
    }
}
