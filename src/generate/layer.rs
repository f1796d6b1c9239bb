//! Levels at an exact distance, on boards few enough to list: each is drawn with the same chance.
//!
//! Distinct tiles can be renamed at will, so one list of arrangements serves every target.

use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::draft::Draft;
use super::{Generator, Recipe, out_of_reach};
use crate::model::{Cell, Error, Meter, Neighbours, Puzzle, Size};

/// The most cells of a board whose drags are listed. With a free choice of bead, there are as many
/// states as cells for each arrangement; a sliding puzzle has one state for every two.
const MOST_BEADS: usize = 9;
const MOST_SLIDING_CELLS: usize = 10;

/// All arrangements at one distance. Each names, for every start cell, where its tile must end.
pub struct Layer {
    cells: usize,
    arrangements: Vec<Arrangement>,
}

impl Layer {
    /// The layer at `distance`, or `None` if the recipe's boards are too many to list.
    pub fn find(generator: &Generator, distance: u64) -> Result<Option<Self>, Error> {
        let recipe = &generator.recipe;
        let cells = recipe.size().area();
        if recipe.colours.is_some() {
            return Ok(None);
        }
        let meter = Meter::new(generator.budget.clone());
        let arrangements = match recipe.puzzle {
            Puzzle::Beads if cells <= MOST_BEADS => {
                let drags = Drags::new(recipe.size(), recipe.neighbours, recipe.hold);
                let ends = drags.ends(recipe, distance, &meter)?;
                ends.into_iter().map(|end| end.inverse(cells)).collect()
            }
            // The blank leaves from its place in the target, which an order makes the same for all.
            Puzzle::Sliding if cells <= MOST_SLIDING_CELLS && recipe.target.is_some() => {
                let blank = Draft::new(recipe, &mut Dice::new(0, 0)).blank();
                Drags::new(recipe.size(), Neighbours::Four, blank).ends(recipe, distance, &meter)?
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { cells, arrangements }))
    }

    pub fn pick(&self, dice: &mut Dice) -> impl Iterator<Item = usize> + use<> {
        let arrangement = self.arrangements[dice.below(self.arrangements.len())];
        (0..self.cells).map(move |cell| arrangement.tile(cell))
    }
}

fn beyond_the_farthest(recipe: &Recipe, distance: u64, farthest: u64) -> Error {
    out_of_reach(format!(
        "no {} board is at distance {distance} under these rules: the farthest is at {farthest}",
        recipe.size()
    ))
}

/// A permutation of up to 16 cells, in four bits for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Arrangement(u64);

impl Arrangement {
    fn of(tiles: impl IntoIterator<Item = usize>) -> Self {
        Self(tiles.into_iter().zip(0..).map(|(tile, cell)| (tile as u64) << (4 * cell)).sum())
    }

    fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell)) as usize & 0xf
    }

    fn swapped(self, one: usize, other: usize) -> Self {
        let difference = (self.tile(one) ^ self.tile(other)) as u64;
        Self(self.0 ^ difference << (4 * one) ^ difference << (4 * other))
    }

    fn inverse(self, cells: usize) -> Self {
        Self((0..cells).map(|cell| (cell as u64) << (4 * self.tile(cell))).sum())
    }
}

/// A breadth-first search over all drags from the sorted arrangement.
struct Drags {
    /// For each cell, those that the held bead may move to.
    neighbours: Vec<Vec<usize>>,
    /// For each arrangement that was reached, a bit for each cell where the held bead has been.
    reached: FxHashMap<Arrangement, u16>,
    /// The states that the last move reached first: an arrangement, and the held bead's cell.
    frontier: Vec<(Arrangement, usize)>,
}

impl Drags {
    fn new(size: Size, neighbours: Neighbours, hold: Option<Cell>) -> Self {
        let around = |cell: Cell| {
            let cells = neighbours.steps().iter().map(|&step| cell.after(step));
            cells.filter(|&next| size.contains(next)).map(|next| size.index(next)).collect()
        };
        let sorted = Arrangement::of(0..size.area());
        let holds = size.cells().filter(|&cell| hold.is_none_or(|hold| hold == cell));
        let frontier: Vec<_> = holds.map(|cell| (sorted, size.index(cell))).collect();
        let held_cells = frontier.iter().map(|&(_, held)| 1 << held).sum();
        Self {
            neighbours: size.cells().map(around).collect(),
            reached: FxHashMap::from_iter([(sorted, held_cells)]),
            frontier,
        }
    }

    /// The arrangements to which a shortest drag has `distance` moves, in rising order.
    fn ends(
        mut self,
        recipe: &Recipe,
        distance: u64,
        meter: &Meter,
    ) -> Result<Vec<Arrangement>, Error> {
        let mut ends = vec![self.frontier[0].0];
        for farthest in 0..distance {
            ends = self.advance(meter)?;
            if ends.is_empty() {
                return Err(beyond_the_farthest(recipe, distance, farthest));
            }
        }
        ends.sort_unstable();
        Ok(ends)
    }

    /// Makes one more move, and returns the arrangements that are new.
    fn advance(&mut self, meter: &Meter) -> Result<Vec<Arrangement>, Error> {
        let mut new = Vec::new();
        for (arrangement, held) in std::mem::take(&mut self.frontier) {
            meter.spend(1).map_err(|_| Error::cancelled())?;
            for &next in &self.neighbours[held] {
                let moved = arrangement.swapped(held, next);
                let held_cells = self.reached.entry(moved).or_default();
                if *held_cells == 0 {
                    new.push(moved);
                }
                if *held_cells & 1 << next == 0 {
                    *held_cells |= 1 << next;
                    self.frontier.push((moved, next));
                }
            }
        }
        Ok(new)
    }
}
