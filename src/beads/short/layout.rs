//! What stays fixed about each cell while a beam runs.

use super::potential::{Potential, WideIndex};
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Meter, Neighbours, Shade, Size};
use crate::search::{peel, scatter};

/// How many other goals of its colour a moved bead considers. In a pattern it considers more,
/// since which beads are spare is decided by such trades too.
const PARTNERS: u32 = 5;
const PATTERN_PARTNERS: u32 = 12;
/// How far away those goals may be.
const PARTNER_REACH: i32 = 10;

/// One cell, both as a place for a bead and as a goal.
pub struct CellFacts {
    pub cell: Cell,
    pub place: WideIndex,
    pub goal_place: WideIndex,
    /// Where the cell comes in the peeling order.
    pub rank: u32,
    /// A bit for each step that stays on the board.
    pub exits: u8,
    pub is_free: bool,
    /// The shade of the bead that has this goal.
    pub shade: Shade,
    /// A state's hash is the sum, over its beads, of the cell's key times the shade's key.
    pub key: u64,
    pub shade_key: u64,
}

pub struct BoardLayout {
    pub size: Size,
    pub neighbours: Neighbours,
    pub potential: Potential,
    pub sites: Vec<CellFacts>,
    /// The cells in peeling order.
    pub order: Vec<u32>,
    /// The ranks of the cells that can be filled only by unsettling their neighbour.
    dead_ends: Vec<u32>,
    /// For each goal in turn, the nearest others of its shade.
    partners: Vec<Partner>,
    partners_per_goal: usize,
}

/// A goal that a bead may take in trade for its own, with what the trade needs of its [`CellFacts`].
#[derive(Clone, Copy)]
pub struct Partner {
    pub goal: u32,
    pub goal_place: WideIndex,
    pub rank: u32,
}

impl BoardLayout {
    /// `goals` gives each bead's goal, and so a shade to every free cell too.
    pub fn new(problem: &Problem, goals: &[usize], potential: Potential, meter: &Meter) -> Self {
        let size = problem.size;
        let neighbours = problem.rules.neighbours;
        let mut shades = vec![ANY; size.area()];
        for (&goal, &shade) in goals.iter().zip(&problem.start) {
            shades[goal] = shade;
        }
        let sites =
            size.cells().map(|cell| CellFacts::new(problem, cell, &shades, &potential)).collect();
        let mut layout = Self {
            size,
            neighbours,
            potential,
            sites,
            order: peel::order(size).map(|cell| size.index(cell) as u32).collect(),
            dead_ends: Vec::new(),
            partners: Vec::new(),
            partners_per_goal: 0,
        };
        layout.rank_cells();
        layout.find_partners(problem, &shades, meter);
        layout
    }

    fn rank_cells(&mut self) {
        for (&cell, rank) in self.order.iter().zip(0..) {
            self.sites[cell as usize].rank = rank;
        }
        if self.neighbours == Neighbours::Four {
            for line in peel::lines(self.size).filter(|line| line.rest.area() > 2) {
                self.dead_ends.push(self.sites[self.size.index(line.cell(line.len - 1))].rank);
            }
        }
    }

    /// Every goal gets as many partners, which saves the beam a hard branch. One that has too few
    /// is its own partner for the rest.
    fn find_partners(&mut self, problem: &Problem, shades: &[Shade], meter: &Meter) {
        let size = self.size;
        let most = if problem.is_pattern() { PATTERN_PARTNERS } else { PARTNERS };
        let mut others = problem.counts(shades);
        others[ANY as usize] = 0;
        for count in &mut others {
            *count = most.min(count.saturating_sub(1));
        }
        let per_goal = others.iter().max().map_or(0, |&count| count as usize);
        let nearby = nearby_offsets(size);
        for (goal, site) in self.sites.iter().enumerate() {
            if site.cell.col == 1 && meter.has_run_out() {
                return;
            }
            let cells = nearby.iter().filter_map(|&offset| shifted(size, site.cell, offset));
            let alike = cells.filter(|&cell| shades[cell] == shades[goal]);
            let found = alike.take(others[shades[goal] as usize] as usize);
            for partner in found.chain(std::iter::repeat(goal)).take(per_goal) {
                let CellFacts { goal_place, rank, .. } = self.sites[partner];
                self.partners.push(Partner { goal: partner as u32, goal_place, rank });
            }
        }
        self.partners_per_goal = per_goal;
    }

    #[inline]
    pub fn partners(&self, goal: usize) -> &[Partner] {
        &self.partners[goal * self.partners_per_goal..][..self.partners_per_goal]
    }

    /// The potential of a bead in `cell` that has this goal.
    #[inline]
    pub fn cost(&self, cell: usize, goal: usize) -> i64 {
        self.potential.between_places(self.sites[cell].place, self.sites[goal].goal_place).into()
    }

    /// Whether the cell after so many settled ones can be filled only by unsettling its neighbour.
    pub fn is_dead_end(&self, settled: u32) -> bool {
        self.dead_ends.binary_search(&settled).is_ok()
    }

    /// The moves that take the held bead from one cell to another.
    #[inline]
    pub fn distance(&self, from: usize, to: usize) -> u32 {
        self.neighbours.distance(self.sites[from].cell, self.sites[to].cell)
    }

    /// About how many moves it takes to walk to a bead and haul it to its goal.
    ///
    /// The held bead walks to the cell ahead of the bead, and swaps with it. For each further step
    /// it goes round: with 8 neighbours that makes 3 moves a step straight and 4 diagonally, and
    /// with 4 neighbours 5 straight and 6 for two steps of a zigzag.
    #[inline(always)]
    pub fn moves_to_settle(&self, held: usize, bead: usize, goal: usize) -> i64 {
        let bead = self.sites[bead].cell;
        let (rows, cols) = bead.offset_to(self.sites[goal].cell);
        let long = rows.abs().max(cols.abs());
        let short = rows.abs().min(cols.abs());
        let (down, right) = self.sites[held].cell.offset_to(bead);
        let walk = |rows: i32, cols: i32| {
            self.neighbours.span((down + rows.signum(), right + cols.signum())) as i32
        };
        i64::from(match self.neighbours {
            Neighbours::Eight => 3 * long + short - 2 + walk(rows, cols),
            Neighbours::Four if short == 0 => {
                let is_right_behind = down == rows.signum() && right == cols.signum();
                5 * long - 4 + walk(rows, cols) + 2 * i32::from(is_right_behind)
            }
            Neighbours::Four => 5 * long + short - 4 + walk(rows, 0).min(walk(0, cols)),
        })
    }
}

impl CellFacts {
    fn new(problem: &Problem, cell: Cell, shades: &[Shade], potential: &Potential) -> Self {
        let index = problem.size.index(cell);
        let is_free = problem.target[index] == ANY;
        let steps = problem.rules.neighbours.steps().iter();
        let exits = steps.filter(|&&step| problem.size.contains(cell.after(step)));
        Self {
            cell,
            place: potential.place(cell),
            goal_place: if is_free { potential.anywhere() } else { potential.goal_place(cell) },
            rank: 0,
            exits: exits.map(|step| 1 << step.index()).sum(),
            is_free,
            shade: shades[index],
            key: scatter(index as u64),
            shade_key: scatter(!u64::from(shades[index])) | 1,
        }
    }
}

/// The offsets within which partners are looked for, nearest first.
fn nearby_offsets(size: Size) -> Vec<(i32, i32)> {
    let squared = |&(rows, cols): &(i32, i32)| rows * rows + cols * cols;
    let is_near = |offset: &(i32, i32)| (1..=PARTNER_REACH.pow(2)).contains(&squared(offset));
    let mut offsets: Vec<_> = size.offsets().filter(is_near).collect();
    offsets.sort_by_key(squared);
    offsets
}

/// The index of the cell at this offset from `cell`, if that is on the board.
fn shifted(size: Size, cell: Cell, offset: (i32, i32)) -> Option<usize> {
    let row = cell.row.checked_add_signed(offset.0 as i16)?;
    let col = cell.col.checked_add_signed(offset.1 as i16)?;
    Some(Cell::new(row, col)).filter(|&cell| size.contains(cell)).map(|cell| size.index(cell))
}
