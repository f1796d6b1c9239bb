//! A drag for a pattern in which few cells ask for a bead. Each such cell in turn gets the nearest
//! bead of its shade hauled to it, round the cells that have theirs.
//!
//! Settled cells can block the way, as when a row reaches across the board. Then a *fallback*
//! settles that one cell, and may unsettle others for the while.

use super::flood::Flood;
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Path, Shade, Step};
use crate::search::matching::QUICK_CELLS;

/// After looking at this many cells in all, it leaves the rest to the fallback.
const MOST_WORK: usize = 1 << 26;
/// About what it takes to haul a bead one step.
const MOVES_PER_STEP: i64 = 3;

/// Cells that ask for a bead and touch each other, in reading order. Settling them in that order
/// leaves no gap between settled cells, which would be hard to fill.
struct Cluster {
    cells: Vec<Cell>,
    /// Where the work on the group is likely to begin: at the bead for its first wrong cell.
    entry: Cell,
}

impl Cluster {
    fn last(&self) -> Cell {
        *self.cells.last().expect("a group is not empty")
    }
}

pub struct Fetcher<'a, F> {
    problem: &'a Problem,
    /// The board as it stands, with the held bead's cell. Its target has only the settled cells.
    now: Problem,
    path: Path,
    groups: Vec<Cluster>,
    /// The cell that the held bead itself is to fill at the end.
    last_cell: Option<Cell>,
    /// A bead is hauled by straight steps even with 8 neighbours: two of them cost no more than a
    /// diagonal one.
    bead_flood: Flood,
    held_flood: Flood,
    work: usize,
    fallback: F,
}

impl<'a, F: FnMut(&Problem) -> Path> Fetcher<'a, F> {
    /// `problem` must be solvable and not solved. `fallback` gives a drag for any such problem.
    pub fn new(problem: &'a Problem, meter: &Meter, fallback: F) -> Self {
        let size = problem.size;
        let mut fetcher = Self {
            problem,
            now: problem.clone(),
            path: Path::default(),
            groups: Vec::new(),
            last_cell: None,
            bead_flood: Flood::new(size, &Step::STRAIGHT),
            held_flood: Flood::new(size, problem.rules.neighbours.steps()),
            work: 0,
            fallback,
        };
        let distance = |from, to| problem.rules.neighbours.distance(from, to);
        let goals = problem.goals(QUICK_CELLS, distance, meter);
        let mut sources = vec![Cell::new(1, 1); size.area()];
        for (bead, &goal) in size.cells().zip(&goals) {
            sources[goal] = bead;
        }
        fetcher.find_groups(&sources);
        let hold = problem.rules.hold.unwrap_or_else(|| fetcher.choose_hold(&sources));
        fetcher.pick_up(hold, size.cell(goals[size.index(hold)]));
        fetcher
    }

    /// Lists the groups that have a wrong cell, and takes those groups out of the settled cells.
    fn find_groups(&mut self, sources: &[Cell]) {
        let size = self.problem.size;
        let mut flood = Flood::new(size, &Step::ALL);
        for wrong in self.problem.wrong_cells() {
            let is_ungrouped = |cell| self.now.target[size.index(cell)] != ANY;
            if !is_ungrouped(size.cell(wrong)) {
                continue;
            }
            flood.nearest(size.cell(wrong), is_ungrouped, |_| false);
            let mut cells = flood.reached().to_vec();
            cells.sort_unstable_by_key(|&cell| size.index(cell));
            for &cell in &cells {
                self.now.target[size.index(cell)] = ANY;
            }
            self.groups.push(Cluster { cells, entry: sources[wrong] });
        }
    }

    /// The held bead travels for nothing. So where there is a choice, it is the one that saves most,
    /// among those for the last cell of a group.
    fn choose_hold(&self, sources: &[Cell]) -> Cell {
        let Problem { size, rules, .. } = *self.problem;
        let distance = |from, to| i64::from(rules.neighbours.distance(from, to));
        let source = |group: &Cluster| sources[size.index(group.last())];
        let saving = |group: &Cluster| {
            MOVES_PER_STEP * distance(source(group), group.last())
                - distance(source(group), group.entry)
        };
        let best = self.groups.iter().max_by_key(|group| saving(group)).expect("a cell is wrong");
        if saving(best) >= 0 { source(best) } else { best.cells[0] }
    }

    /// While it is held, the bead counts as one that no cell asks for. If there is no other to take
    /// its place, it keeps its `goal` for the end.
    fn pick_up(&mut self, hold: Cell, goal: Cell) {
        let size = self.problem.size;
        let shade = std::mem::replace(&mut self.now.start[size.index(hold)], ANY);
        let count = |board: &[Shade]| board.iter().filter(|&&other| other == shade).count();
        let ends_group = self.groups.iter().any(|group| group.last() == goal);
        if shade != ANY && (ends_group || count(&self.now.start) < count(&self.problem.target)) {
            self.last_cell = Some(goal);
            self.now.target[size.index(goal)] = ANY;
        }
        if std::mem::replace(&mut self.now.target[size.index(hold)], ANY) != ANY {
            self.groups.push(Cluster { cells: vec![hold], entry: hold });
        }
        self.path.first = hold;
        self.now.rules.hold = Some(hold);
    }

    /// A drag that solves the problem.
    pub fn run(mut self) -> Path {
        while let Some(group) = self.take_nearest_group() {
            for cell in group.cells {
                if Some(cell) != self.last_cell && self.work < MOST_WORK {
                    self.settle(cell);
                }
            }
        }
        if let Some(last_cell) = self.last_cell {
            self.walk(None, |_, cell| cell == last_cell);
        }
        self.now = self.problem.after(&self.path);
        self.fall_back();
        self.path
    }

    fn take_nearest_group(&mut self) -> Option<Cluster> {
        if self.work >= MOST_WORK {
            return None;
        }
        self.work += self.groups.len();
        let held = self.held();
        let distance = |&index: &usize| held.squared_distance(self.groups[index].entry);
        let nearest = (0..self.groups.len()).min_by_key(distance)?;
        Some(self.groups.swap_remove(nearest))
    }

    fn settle(&mut self, cell: Cell) {
        let index = self.now.size.index(cell);
        let is_hauled = self.haul_to(cell);
        self.now.target[index] = self.problem.target[index];
        if !is_hauled {
            self.fall_back();
        }
    }

    /// Hauls the nearest bead that `goal` asks for, as far as the settled cells allow. Says whether
    /// it arrived.
    fn haul_to(&mut self, goal: Cell) -> bool {
        let size = self.now.size;
        let shade = self.problem.target[size.index(goal)];
        let is_open = |cell| self.now.target[size.index(cell)] == ANY;
        let has_bead = |cell| self.now.start[size.index(cell)] == shade;
        let nearest = self.bead_flood.nearest(goal, is_open, has_bead);
        self.work += self.bead_flood.reached().len();
        let Some(mut bead) = nearest else { return false };
        while bead != goal {
            let is_ahead = |flood: &Flood, cell: Cell| {
                cell.squared_distance(bead) == 1 && flood.distance(cell) < flood.distance(bead)
            };
            if !self.walk(Some(bead), is_ahead) {
                return false;
            }
            let ahead = self.held();
            self.move_to(bead);
            bead = ahead;
        }
        true
    }

    /// Takes the held bead to the nearest cell that `is_sought`, round the settled cells and `bead`.
    /// Says whether there was a way. `is_sought` is shown the distances of the haul under way.
    fn walk(&mut self, bead: Option<Cell>, is_sought: impl Fn(&Flood, Cell) -> bool) -> bool {
        let held = self.held();
        let is_open =
            |cell| Some(cell) != bead && self.now.target[self.now.size.index(cell)] == ANY;
        let end = self.held_flood.nearest(held, is_open, |cell| is_sought(&self.bead_flood, cell));
        self.work += self.held_flood.reached().len();
        let Some(end) = end else { return false };
        for cell in self.held_flood.route_to(end) {
            self.move_to(cell);
        }
        true
    }

    /// Has the fallback meet the target of the settled cells, if the board does not.
    fn fall_back(&mut self) {
        self.work += self.now.size.area();
        if self.now.is_solved() {
            return;
        }
        let drag = (self.fallback)(&self.now);
        for cell in drag.cells().skip(1) {
            self.move_to(cell);
        }
    }

    fn held(&self) -> Cell {
        self.now.rules.hold.expect("a bead has been picked up")
    }

    fn move_to(&mut self, cell: Cell) {
        let held = self.held();
        let (rows, cols) = held.offset_to(cell);
        self.path.steps.push(Step::towards(rows, cols));
        self.now.start.swap(self.now.size.index(held), self.now.size.index(cell));
        self.now.rules.hold = Some(cell);
    }
}
