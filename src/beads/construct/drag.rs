//! The held bead at work: walking to a bead, and hauling it to its cell.
//!
//! The unsettled cells are always a rectangle plus part of one line beside it. So every cell
//! between two open ones is open, and no single bead can cut the held one off.

use super::Task;
use super::patterns::{Detour, Patterns, SENSES};
use super::stock::Stock;
use crate::model::{Cell, Neighbours, Search, Shade, Step};
use crate::search::peel::Line;
use crate::search::route::Tally;
use crate::search::route::astar::AStar;
use crate::search::route::bfs::Bfs;
use crate::search::route::maze::{Maze, Trip};
use crate::search::route::stamps::Site;

/// The board's walls and the memory of the route searches.
#[derive(Default)]
pub struct Ground {
    maze: Maze,
    bfs: Bfs,
    astar: AStar,
    route: Vec<Step>,
}

pub struct Drag<'a, S, T> {
    ground: &'a mut Ground,
    stock: &'a mut S,
    steps: &'a mut Vec<Step>,
    tally: &'a mut T,
    search: Search,
    held: Site,
    /// The bead being hauled.
    bead: Site,
    /// The bead's last step, which left the held bead right behind it.
    last_pull: Option<Step>,
    patterns: &'static Patterns,
    /// How many steps the stock has followed, and where they leave the held bead.
    followed: (usize, Site),
}

impl<'a, S: Stock, T: Tally> Drag<'a, S, T> {
    pub fn begin(
        task: Task,
        ground: &'a mut Ground,
        stock: &'a mut S,
        steps: &'a mut Vec<Step>,
        tally: &'a mut T,
    ) -> Self {
        ground.maze.reset(task.size, task.neighbours);
        let held = ground.maze.site(task.held);
        stock.load(&ground.maze, task.start, task.shades, held);
        Self {
            ground,
            stock,
            steps,
            tally,
            search: task.search,
            held,
            bead: 0,
            last_pull: None,
            patterns: Patterns::of(task.neighbours),
            followed: (0, held),
        }
    }

    /// Brings the nearest bead of a shade to `cell`, and walls it in.
    #[inline]
    pub fn settle(&mut self, cell: Cell, shade: Shade) {
        let goal = self.ground.maze.site(cell);
        self.fetch(shade, goal);
        self.stock.retire(goal, shade);
        self.ground.maze.stamps.wall(goal);
    }

    pub fn wall(&mut self, cell: Cell) {
        self.ground.maze.stamps.wall(self.ground.maze.site(cell));
    }

    /// Settles the last cell of a line, with 4 neighbours.
    pub fn settle_dead_end(&mut self, line: Line, shade: Shade) {
        let [_, end, _, door, _, porch] = line.end_window().map(|cell| self.ground.maze.site(cell));
        if self.held == end {
            self.walk(&[line.inward]);
        }
        if !self.holds(end, shade) {
            self.ground.maze.stamps.wall(end);
            self.fetch(shade, porch);
            self.search_for(door);
            // Draw the settled neighbour into the dead end, line the bead up behind it, and turn
            // both into place.
            let (inward, along) = (line.inward, line.along);
            let (out, back) = (inward.reversed(), along.reversed());
            self.walk(&[out, back, inward, along, inward, back, out, out, along, inward]);
        }
        self.stock.retire(end, shade);
        self.ground.maze.stamps.wall(end);
    }

    /// Goes round the last 2×2 block, given clockwise from the last cell, until it is right.
    /// Ends in the last cell either way.
    pub fn circle_last_block(&mut self, block: [(Cell, Shade); 4]) -> bool {
        let ring = block.map(|(cell, shade)| (self.ground.maze.site(cell), shade));
        let mut place = ring.iter().position(|&(site, _)| site == self.held).unwrap_or(0);
        let mut laps = 0;
        loop {
            if place == 0 {
                let right = ring[1..].iter().all(|&(site, shade)| self.holds(site, shade));
                if right || laps == 2 {
                    return right;
                }
                laps += 1;
            }
            place = (place + 1) % 4;
            let (rows, cols) = self.ground.maze.offset(self.held, ring[place].0);
            self.walk(&[Step::towards(rows, cols)]);
        }
    }

    fn holds(&self, site: Site, shade: Shade) -> bool {
        site != self.held && self.stock.holds(site, shade)
    }

    #[inline]
    fn fetch(&mut self, shade: Shade, goal: Site) {
        self.stock.vacate(self.held);
        self.bead = self.stock.nearest(&self.ground.maze, shade, goal);
        if self.bead != goal {
            self.last_pull = None;
            self.haul(goal);
            self.catch_up();
        }
    }

    /// A zigzag is the cheapest way to haul, and a diagonal the cheapest way to begin and end.
    /// Until its last step the course keeps off the goal's row and column, where the walls are.
    #[inline]
    fn haul(&mut self, goal: Site) {
        let course = Course::new(self.ground.maze.offset(self.bead, goal));
        let Course { diagonal, major, minor, long, short } = course;
        let eight = self.ground.maze.neighbours() == Neighbours::Eight;
        if short == 0 {
            return self.pull_straight(major, long);
        }
        let opening = usize::from(eight && short > 1);
        if opening == 1 {
            self.pull(diagonal);
        }
        // The first pull of the straight stretch is still part of the zigzag.
        let bend = usize::from(long > short);
        self.pull_zigzag(course, 2 * (short - 1 - opening) + bend);
        self.pull_straight(major, long - short - bend);
        if eight {
            self.pull(diagonal);
        } else if self.ground.maze.is_open(self.ground.maze.after(self.bead, minor)) {
            [minor, major].into_iter().for_each(|step| self.pull(step));
        } else {
            [major, minor].into_iter().for_each(|step| self.pull(step));
        }
    }

    /// Moves the bead one step: the held bead goes to the cell ahead, and the two swap.
    #[inline(always)]
    fn pull(&mut self, step: Step) {
        let ahead = self.ground.maze.after(self.bead, step);
        if !(self.search == Search::Auto && self.pull_by_rote(step, ahead)) {
            self.search_for(ahead);
            self.steps.push(step.reversed());
        }
        (self.held, self.bead, self.last_pull) = (self.bead, ahead, Some(step));
    }

    /// Makes the moves of a pull without a search, if a known way is free.
    #[inline(always)]
    fn pull_by_rote(&mut self, step: Step, ahead: Site) -> bool {
        let from = match self.last_pull {
            Some(last) => last.reversed(),
            None => self.approach(step, ahead),
        };
        let maze = &self.ground.maze;
        let is_free = |way: &&Detour| way.is_free(|step| maze.is_open(maze.after(self.bead, step)));
        let way = self.patterns.round[from.index()][step.index()].iter().find(is_free);
        way.inspect(|way| way.append(self.steps)).is_some()
    }

    /// Gets next to the bead, by walking towards `ahead` in two straight legs and stopping short if
    /// the bead is in the way. Returns the direction from the bead in which it ends.
    fn approach(&mut self, step: Step, ahead: Site) -> Step {
        let maze = &self.ground.maze;
        let (rows, cols) = maze.offset(self.bead, self.held);
        if rows.abs() | cols.abs() <= 1 {
            return Step::towards(rows, cols);
        }
        let Course { diagonal, major, minor, long, short } =
            Course::new(maze.offset(self.held, ahead));
        let mut legs = match maze.neighbours() {
            Neighbours::Eight => [(diagonal, short), (major, long - short)],
            Neighbours::Four => [(minor, short), (major, long)],
        };
        // If the knee is a wall, the other order's knee is not.
        if !maze.is_open(maze.after_many(self.held, legs[0])) {
            legs.swap(0, 1);
        }
        for (step, times) in legs {
            self.patterns.line[step.index()].append(self.steps, times);
        }
        if self.steps.last() != Some(&step) {
            self.held = ahead;
            return step;
        }
        // The last step would start on the bead, so take back that one and the one before.
        self.steps.pop();
        let back =
            self.steps.pop().expect("the walk began two steps from the bead or more").reversed();
        self.held = maze.after(self.bead, back);
        back
    }

    /// Pulls the bead so many times, along the major and the minor axis in turn.
    #[inline]
    fn pull_zigzag(&mut self, Course { major, minor, .. }: Course, pulls: usize) {
        let step_of = |pull: usize| if pull.is_multiple_of(2) { major } else { minor };
        let routed = if self.search == Search::Auto { pulls.min(1) } else { pulls };
        (0..routed).for_each(|pull| self.pull(step_of(pull)));
        if routed == pulls {
            return;
        }
        let (maze, left, last) = (&self.ground.maze, pulls - 1, step_of(pulls - 1));
        let side = usize::from(minor.turned(2) != major);
        self.patterns.zigzag[minor.index()][side].append(self.steps, left);
        self.bead = maze
            .after_many(maze.after_many(self.bead, (major, left / 2)), (minor, left.div_ceil(2)));
        (self.held, self.last_pull) = (maze.after(self.bead, last.reversed()), Some(last));
    }

    #[inline]
    fn pull_straight(&mut self, step: Step, count: usize) {
        for left in (1..count + 1).rev() {
            if self.search == Search::Auto
                && self.last_pull == Some(step)
                && self.overtake(step, left)
            {
                return;
            }
            self.pull(step);
        }
    }

    /// From right behind the bead, pulls it `count` steps, if one side is open all the way.
    #[inline]
    fn overtake(&mut self, step: Step, count: usize) -> bool {
        let maze = &self.ground.maze;
        let last = maze.after_many(self.bead, (step, count));
        let is_open_beside =
            |site, sense: i8| maze.is_open(maze.after(site, step.turned(2 * sense)));
        let [clockwise, anticlockwise] =
            SENSES.map(|sense| is_open_beside(self.held, sense) & is_open_beside(last, sense));
        if clockwise | anticlockwise {
            self.patterns.overtake[step.index()][usize::from(!clockwise)].append(self.steps, count);
            (self.held, self.bead) = (maze.after(last, step.reversed()), last);
        }
        clockwise | anticlockwise
    }

    /// Takes the held bead to `goal`, round the hauled bead and the walls.
    fn search_for(&mut self, goal: Site) {
        let trip = Trip { from: self.held, to: goal, avoid: self.bead };
        let Ground { maze, bfs, astar, route } = &mut *self.ground;
        let found = match self.search {
            Search::AStar => astar.route(maze, trip, route, self.tally),
            Search::Bfs | Search::Auto => bfs.route(maze, trip, route, self.tally),
        };
        assert!(found, "the unsettled cells have no cut cell");
        self.steps.extend(route.iter().rev());
        self.held = goal;
    }

    fn walk(&mut self, steps: &[Step]) {
        self.steps.extend_from_slice(steps);
        self.catch_up();
        self.held = self.followed.1;
    }

    /// Moves are planned without touching the beads. This plays the new ones on them, in one loop.
    #[inline]
    fn catch_up(&mut self) {
        let (done, held) = self.followed;
        self.followed = (
            self.steps.len(),
            self.stock.follow(held, &self.steps[done..], self.ground.maze.strides()),
        );
    }
}

/// An offset, taken apart along its longer and its shorter axis.
#[derive(Clone, Copy)]
struct Course {
    diagonal: Step,
    major: Step,
    minor: Step,
    long: usize,
    short: usize,
}

impl Course {
    #[inline]
    fn new((rows, cols): (i32, i32)) -> Self {
        let vertical = (if rows < 0 { Step::Up } else { Step::Down }, rows.unsigned_abs() as usize);
        let horizontal =
            (if cols < 0 { Step::Left } else { Step::Right }, cols.unsigned_abs() as usize);
        let ((major, long), (minor, short)) = std::hint::select_unpredictable(
            vertical.1 >= horizontal.1,
            (vertical, horizontal),
            (horizontal, vertical),
        );
        Self { diagonal: Step::towards(rows, cols), major, minor, long, short }
    }
}
