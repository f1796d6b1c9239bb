//! A first drag for any problem, pattern or not, without a search over boards.

use super::complete;
use super::fetch::Fetcher;
use crate::beads::construct::{self, Constructor};
use crate::beads::problem::Problem;
use crate::beads::trim::trim;
use crate::beads::window::Window;
use crate::model::{Meter, Path, Search};
use crate::search::route::Tally;

/// Beads are fetched one by one only if at most one cell in so many asks for one. More would leave
/// no room to pass between them.
const SPARSE: usize = 3;

/// The constructive solver, with all that it must be handed.
pub struct Construction<'a, T> {
    pub constructor: &'a mut Constructor,
    pub search: Search,
    pub meter: &'a Meter,
    pub tally: &'a mut T,
}

impl<T: Tally> Construction<'_, T> {
    /// A drag for a problem that is solvable and not solved, on a board that is no line.
    pub fn drag(&mut self, problem: &Problem) -> Path {
        let peeled = self.peel(problem);
        if SPARSE * problem.asking_cells() > problem.size.area() {
            return peeled;
        }
        let meter = self.meter;
        let mut fetched = Fetcher::new(problem, meter, |rest| self.peel(rest)).run();
        trim(problem, &mut fetched);
        if fetched.moves() < peeled.moves() { fetched } else { peeled }
    }

    /// Settles a window round the wrong cells line by line, free cells and all.
    fn peel(&mut self, problem: &Problem) -> Path {
        let window = Window::tight(problem);
        let completed = complete(&window.problem, self.meter).problem;
        let request = construct::Request {
            boards: &completed.boards(),
            rules: completed.rules,
            search: self.search,
            mixes: true,
            meter: self.meter,
        };
        let mut path = Path::default();
        self.constructor
            .solve_boards(request, &mut path, self.tally)
            .expect("it was found solvable");
        trim(&window.problem, &mut path);
        window.restore(path)
    }
}
