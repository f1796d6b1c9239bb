//! Hauling: bringing one bead to a cell, by means of the held bead.
//!
//! A haul is a series of *pulls*. In a pull the held bead H goes round the hauled bead B to the
//! cell ahead of it, and the two swap:
//!
//! ```text
//!  H B .  →  . B H  →  . H B
//! ```
//!
//! Moves are only planned here; nothing in this module knows the other beads. Settled cells are
//! walls, and the open ones are always a rectangle plus part of one line beside it. So every cell
//! between two open ones is open, and no single bead can cut the held one off.

mod course;
mod manoeuvres;
mod short;

use self::course::{Course, Straight};
use self::manoeuvres::{Flank, Manoeuvres};
use self::short::{Pair, Yard};
use crate::model::{Neighbours, Search, Step};
use crate::search::peel::Line;
use crate::search::route::Tally;
use crate::search::route::astar::AStar;
use crate::search::route::bfs::Bfs;
use crate::search::route::maze::{Maze, Trip};
use crate::search::route::sites::Site;

/// The board's walls, and the memory of the route searches.
#[derive(Default)]
pub struct Router {
    pub maze: Maze,
    bfs: Bfs,
    astar: AStar,
}

/// The held bead at work.
pub struct Hauler<'a, T> {
    pub router: &'a mut Router,
    pub steps: &'a mut Vec<Step>,
    pub search: Search,
    pub held: Site,
    tally: &'a mut T,
    manoeuvres: &'static Manoeuvres,
    /// The bead being hauled.
    bead: Site,
    /// That bead's last step, which left the held bead right behind it.
    last_pull: Option<Step>,
}

impl<'a, T: Tally> Hauler<'a, T> {
    /// Its moves will be appended to `steps`.
    pub fn new(
        router: &'a mut Router,
        search: Search,
        held: Site,
        steps: &'a mut Vec<Step>,
        tally: &'a mut T,
    ) -> Self {
        let manoeuvres = Manoeuvres::of(router.maze.neighbours());
        Self { router, steps, search, held, tally, manoeuvres, bead: 0, last_pull: None }
    }

    #[inline]
    pub fn maze(&self) -> &Maze {
        &self.router.maze
    }

    /// Moves the held bead, whatever is in its way.
    pub fn walk(&mut self, steps: &[Step]) {
        self.steps.extend_from_slice(steps);
        for &step in steps {
            self.held = self.maze().after(self.held, step);
        }
    }

    /// Brings the bead at `bead` to a cell of a line, whose cells before that one are walls.
    #[inline(always)]
    pub fn haul_to_line(&mut self, bead: Site, line: Line, index: usize) {
        if !(self.search == Search::Auto && self.haul_within_yard(bead, line, index)) {
            self.haul(bead, self.maze().site(line.cell(index)));
        }
    }

    /// False, with no move made, if the bead or the held one is too far away.
    #[inline(always)]
    fn haul_within_yard(&mut self, bead: Site, line: Line, index: usize) -> bool {
        let maze = &self.router.maze;
        let offset_of = |site| line.cell(index).offset_to(maze.cell(site));
        let Some(mut pair) = Pair::at(line, offset_of(self.held), offset_of(bead)) else {
            return false;
        };
        let yard = Yard::of(maze.neighbours(), line, index);
        let before = self.steps.len();
        let mut held = self.held;
        while let Some(next) = yard.next_move(pair) {
            let step = next.step(line);
            self.steps.push(step);
            held = maze.after(held, step);
            pair = next.then;
        }
        self.held = held;
        self.steps.len() > before
    }

    /// Brings the bead at `bead` to `goal`.
    ///
    /// A zigzag is the cheapest way to haul, and a diagonal the cheapest way to begin and end.
    /// Until its last step the bead keeps off the goal's row and column, where the walls are.
    ///
    /// ```text
    ///  # # # # G . . . . . . .
    ///  . . . . . b b b b . . .      the end, and the straight stretch
    ///  . . . . . . . . b b . .      the zigzag
    ///  . . . . . . . . . . B .      the opening
    /// ```
    #[inline(never)]
    pub fn haul(&mut self, bead: Site, goal: Site) {
        self.bead = bead;
        self.last_pull = None;
        let (rows, cols) = self.maze().offset(bead, goal);
        let Course { major, minor, diagonal } = Course::new(rows, cols);
        if minor.times == 0 {
            return self.pull_straight(major.step, major.times);
        }
        let has_diagonals = self.maze().neighbours() == Neighbours::Eight;
        let opens_diagonally = has_diagonals && minor.times > 1;
        if opens_diagonally {
            self.pull(diagonal);
        }
        let zigzags = minor.times - 1 - usize::from(opens_diagonally);
        let straight = major.times - minor.times;
        // The first pull of the straight stretch is still part of the zigzag.
        let bend = straight.min(1);
        self.pull_zigzag(major.step, minor.step, 2 * zigzags + bend);
        self.pull_straight(major.step, straight - bend);
        if has_diagonals {
            self.pull(diagonal);
        } else {
            self.pull_round_corner(minor.step, major.step);
        }
    }

    /// Takes the held bead to `goal` by a shortest route round the walls and the bead at `avoid`.
    #[inline(always)]
    pub fn route(&mut self, goal: Site, avoid: Site) {
        let trip = Trip { from: self.held, to: goal, avoid };
        let Router { maze, bfs, astar } = &mut *self.router;
        let is_found = match self.search {
            Search::AStar => astar.route(maze, trip, self.steps, self.tally),
            Search::Bfs | Search::Auto => bfs.route(maze, trip, self.steps, self.tally),
        };
        assert!(is_found, "no single bead cuts the open cells in two");
        self.held = goal;
    }

    #[inline(always)]
    fn pull(&mut self, step: Step) {
        let is_done = self.search == Search::Auto && self.pull_by_known_way(step);
        if !is_done {
            self.pull_by_search(step);
        }
        self.held = self.bead;
        self.bead = self.maze().after(self.bead, step);
        self.last_pull = Some(step);
    }

    #[inline(never)]
    fn pull_by_search(&mut self, step: Step) {
        self.route(self.maze().after(self.bead, step), self.bead);
        self.steps.push(step.reversed());
    }

    /// Makes the moves of a pull without a search. False if walls block both ways round the bead.
    #[inline(always)]
    fn pull_by_known_way(&mut self, step: Step) -> bool {
        let from = match self.last_pull {
            Some(last) => last.reversed(),
            None => self.approach(step),
        };
        let maze = &self.router.maze;
        let is_open = |direction| maze.is_open(maze.after(self.bead, direction));
        for way in self.manoeuvres.ways_round(from, step) {
            if way.is_free(is_open) {
                way.append(self.steps);
                return true;
            }
        }
        false
    }

    /// Gets next to the bead for a pull by `step`: walks towards the cell ahead of it in two
    /// straight runs, and stops short if the bead is in the way. Returns the direction from the
    /// bead in which the held bead ends.
    fn approach(&mut self, step: Step) -> Step {
        let maze = &self.router.maze;
        let (rows, cols) = maze.offset(self.bead, self.held);
        if rows.abs().max(cols.abs()) <= 1 {
            return Step::towards(rows, cols);
        }
        let ahead = maze.after(self.bead, step);
        let (rows, cols) = maze.offset(self.held, ahead);
        let Course { major, minor, diagonal } = Course::new(rows, cols);
        let mut runs = match maze.neighbours() {
            Neighbours::Eight => [
                Straight { step: diagonal, ..minor },
                Straight { times: major.times - minor.times, ..major },
            ],
            Neighbours::Four => [minor, major],
        };
        // If the cell between the runs is a wall, it is none with the runs in the other order.
        if !maze.is_open(maze.after_many(self.held, runs[0].step, runs[0].times)) {
            runs.swap(0, 1);
        }
        for run in runs {
            self.manoeuvres.walk(run.step).append(self.steps, run.times);
        }
        if self.steps.last() != Some(&step) {
            self.held = ahead;
            return step;
        }
        // The last step would start on the bead, so take back that one and the one before.
        self.steps.pop();
        let onto_bead = self.steps.pop().expect("the walk began two steps from the bead or more");
        self.held = maze.after(self.bead, onto_bead.reversed());
        onto_bead.reversed()
    }

    /// Pulls the bead so many times, by two steps at right angles in turn.
    #[inline]
    fn pull_zigzag(&mut self, first: Step, second: Step, pulls: usize) {
        let step_of = |pull: usize| if pull.is_multiple_of(2) { first } else { second };
        let one_by_one = if self.search == Search::Auto { pulls.min(1) } else { pulls };
        for pull in 0..one_by_one {
            self.pull(step_of(pull));
        }
        if one_by_one == pulls {
            return;
        }
        let left = pulls - 1;
        self.manoeuvres.zigzag(first, second).append(self.steps, left);
        let halfway = self.maze().after_many(self.bead, first, left / 2);
        let end = self.maze().after_many(halfway, second, left.div_ceil(2));
        self.note_pulled_to(end, step_of(pulls - 1));
    }

    #[inline]
    fn pull_straight(&mut self, step: Step, pulls: usize) {
        for done in 0..pulls {
            let is_right_behind = self.last_pull == Some(step);
            if self.search == Search::Auto && is_right_behind && self.overtake(step, pulls - done) {
                return;
            }
            self.pull(step);
        }
    }

    /// From right behind the bead, makes all of so many pulls, if one side is open all the way.
    #[inline]
    fn overtake(&mut self, step: Step, pulls: usize) -> bool {
        let maze = self.maze();
        let end = maze.after_many(self.bead, step, pulls);
        let is_open = |side: Flank| {
            let aside = side.of(step);
            maze.is_open(maze.after(self.held, aside)) & maze.is_open(maze.after(end, aside))
        };
        let [clockwise_is_open, anticlockwise_is_open] = Flank::BOTH.map(is_open);
        if !(clockwise_is_open | anticlockwise_is_open) {
            return false;
        }
        let side = if clockwise_is_open { Flank::Clockwise } else { Flank::Anticlockwise };
        self.manoeuvres.overtake(step, side).append(self.steps, pulls);
        self.note_pulled_to(end, step);
        true
    }

    /// Pulls by both steps, in this order unless that leads into a wall.
    fn pull_round_corner(&mut self, first: Step, second: Step) {
        let is_open = self.maze().is_open(self.maze().after(self.bead, first));
        for step in if is_open { [first, second] } else { [second, first] } {
            self.pull(step);
        }
    }

    #[inline]
    fn note_pulled_to(&mut self, site: Site, last_pull: Step) {
        self.bead = site;
        self.held = self.maze().after(site, last_pull.reversed());
        self.last_pull = Some(last_pull);
    }
}
