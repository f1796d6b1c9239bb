//! A bead instance as the searches see it. A full target is a pattern that has no free cell.

use rustc_hash::FxHashMap;

use crate::model::{
    BeadRules, Boards, Cell, Colour, Meter, Palette, Path, Places, Reason, Shade, Size,
};
use crate::search::matching::Pairing;

/// In the target, a free cell. In the start, a bead that no cell asks for: all such beads are alike.
pub const ANY: Shade = 0;

#[derive(Clone)]
pub struct Problem {
    pub size: Size,
    pub rules: BeadRules,
    pub start: Vec<Shade>,
    /// It asks for no more beads of a shade than the start has.
    pub target: Vec<Shade>,
    /// Every shade is below this.
    pub shades: usize,
}

impl Problem {
    /// Fails if the target asks for beads that the start does not have.
    pub fn new(boards: &Boards, rules: BeadRules) -> Result<Self, Reason> {
        let mut shades: FxHashMap<Colour, Shade> = FxHashMap::default();
        let mut target = Vec::with_capacity(boards.target.len());
        for (cell, &colour) in boards.target.iter().enumerate() {
            let fresh = shades.len() as Shade + 1;
            let is_free = boards.is_free(cell);
            target.push(if is_free { ANY } else { *shades.entry(colour).or_insert(fresh) });
        }
        let shade_of = |colour| shades.get(colour).copied().unwrap_or(ANY);
        let start = boards.start.iter().map(shade_of).collect();
        let problem = Self { size: boards.size, rules, start, target, shades: shades.len() + 1 };

        let beads = problem.counts(&problem.start);
        let cells = problem.counts(&problem.target);
        let lacking =
            shades.iter().filter(|&(_, &shade)| beads[shade as usize] < cells[shade as usize]);
        match lacking.min() {
            None => Ok(problem),
            Some((&colour, &shade)) => Err(Reason::Counts {
                colour,
                start: beads[shade as usize],
                target: cells[shade as usize],
            }),
        }
    }

    /// The problem of these cells alone, set out as a board of this size, unless they have too few
    /// beads for their part of the target.
    pub fn part(&self, size: Size, rules: BeadRules, cells: &[usize]) -> Option<Self> {
        let mut new_shades = vec![ANY; self.shades];
        let mut shades = 1;
        for wanted in cells.iter().map(|&cell| self.target[cell]).filter(|&shade| shade != ANY) {
            if new_shades[wanted as usize] == ANY {
                new_shades[wanted as usize] = shades as Shade;
                shades += 1;
            }
        }
        let cut_out =
            |board: &[Shade]| cells.iter().map(|&cell| new_shades[board[cell] as usize]).collect();
        let start = cut_out(&self.start);
        let target = cut_out(&self.target);
        let part = Self { size, rules, start, target, shades };
        let beads = part.counts(&part.start);
        let cells = part.counts(&part.target);
        (1..shades).all(|shade| beads[shade] >= cells[shade]).then_some(part)
    }

    /// How often each shade stands on `board`.
    pub fn counts(&self, board: &[Shade]) -> Vec<u32> {
        let mut counts = vec![0; self.shades];
        for &shade in board {
            counts[shade as usize] += 1;
        }
        counts
    }

    /// Whether a bead of this shade may end in this cell.
    #[inline]
    pub fn fits(&self, shade: Shade, cell: usize) -> bool {
        self.target[cell] == shade || self.target[cell] == ANY
    }

    /// The cells that start with a bead that may not end there.
    pub fn wrong_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.size.area()).filter(|&cell| !self.fits(self.start[cell], cell))
    }

    /// The cells that every solving drag visits: the wrong ones, and any prescribed first one.
    pub fn cells_to_visit(&self) -> impl Iterator<Item = Cell> {
        self.wrong_cells().map(|cell| self.size.cell(cell)).chain(self.rules.hold)
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.size.area()).filter(|&cell| self.target[cell] == ANY)
    }

    /// How many cells ask for a bead.
    pub fn asking_cells(&self) -> usize {
        self.size.area() - self.free_cells().count()
    }

    pub fn is_pattern(&self) -> bool {
        self.target.contains(&ANY)
    }

    pub fn is_solved(&self) -> bool {
        self.wrong_cells().next().is_none()
    }

    /// What is left to do after `path`, with its bead still held.
    pub fn after(&self, path: &Path) -> Self {
        let mut rest = self.clone();
        rest.rules.hold = Some(path.apply(self.size, &mut rest.start));
        rest
    }

    /// For each bead, a goal: a target cell of its own, at a low total `cost`. Beads that no cell
    /// asks for get the free cells. Sets above `part_cells` are matched in parts.
    pub fn goals(
        &self,
        part_cells: usize,
        cost: impl Fn(Cell, Cell) -> u32,
        meter: &Meter,
    ) -> Vec<usize> {
        const SPARE: usize = usize::MAX;
        let mut goals = vec![SPARE; self.size.area()];
        let mut pairing = Pairing::new(self.size, part_cells, cost, meter);
        for places in self.wanted_places() {
            pairing.pair(places, &mut goals);
        }
        let vacant: Vec<usize> = self.free_cells().filter(|&cell| goals[cell] != SPARE).collect();
        let mut vacant = vacant.into_iter();
        for (cell, goal) in goals.iter_mut().enumerate().filter(|(_, goal)| **goal == SPARE) {
            let stays = self.target[cell] == ANY;
            *goal = if stays { cell } else { vacant.next().expect("a free cell for each spare") };
        }
        goals
    }

    /// Where each shade but `ANY` lies in the start, and where in the target.
    fn wanted_places(&self) -> Vec<Places> {
        let mut places = vec![Places::default(); self.shades];
        for cell in 0..self.size.area() {
            places[self.start[cell] as usize].start.push(cell);
            places[self.target[cell] as usize].target.push(cell);
        }
        places.remove(ANY as usize);
        places
    }

    /// The boards with `ANY` read as one more colour.
    pub fn boards(&self) -> Boards {
        Boards {
            size: self.size,
            start: self.start.clone(),
            target: self.target.clone(),
            ..Boards::default()
        }
    }

    /// The same as a palette. Both boards must hold each shade equally often.
    pub fn palette(&self) -> Palette {
        Palette::of(&self.boards()).expect("as many beads of each shade as cells")
    }
}
