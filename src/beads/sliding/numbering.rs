//! Numbers the states of a part: a few tiles, and the blank.
//!
//! Moves of other tiles are free, so all that counts of the blank is its *region*: the cells that it
//! can reach without moving the part. The part's cells and that region make a *scene*. A state is a
//! scene, and the order in which the tiles stand when the board is read row by row.
//!
//! ```text
//! . b . .     cells   {1, 4, 6}
//! a . c .     region  {0}, or all the other free cells: two scenes
//! . . . .     order   b a c
//! ```

use super::cells::{Adjacency, CellSet, MOST_CELLS};
use crate::model::Size;
use crate::search::permutation::{self, Rank, factorial};

/// How many values a byte has.
const BYTES: usize = 1 << u8::BITS;

/// Where a part's tiles stand.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub cells: CellSet,
    /// The rank of the tiles' order.
    pub order: u16,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub cells: CellSet,
    pub region: CellSet,
}

pub struct Numbering {
    tiles: usize,
    /// How many orders the tiles have.
    orders: usize,
    scenes: Vec<Scene>,
    /// All sets of as many cells as there are tiles, in rising order. A set's index here is the sum
    /// of one entry for its high byte and one for its low byte.
    sets: Vec<SetFacts>,
    sets_before_high_byte: [u16; BYTES],
    sets_before_low_byte: [u16; BYTES],
    /// For each two places in an order: what becomes of every order, if the tile at the first place
    /// moves to the second.
    reorderings: Vec<u16>,
}

/// What a look-up needs to know of one set of cells.
struct SetFacts {
    first_scene: u16,
    /// For each cell outside the set, the number of its region.
    regions: [u8; MOST_CELLS],
}

/// What one move does to the states of one scene.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub cells: CellSet,
    reordering: &'a [u16],
    first_state: usize,
}

impl Slide<'_> {
    /// What becomes of an order.
    #[inline(always)]
    pub fn order(&self, before: u16) -> u16 {
        self.reordering[usize::from(before)]
    }

    /// The state after the move, given the order after it.
    #[inline(always)]
    pub fn state(&self, order: u16) -> usize {
        self.first_state + usize::from(order)
    }
}

impl Numbering {
    pub fn new(size: Size, tiles: usize) -> Self {
        let mut numbering = Self {
            tiles,
            orders: factorial(tiles),
            scenes: Vec::new(),
            sets: Vec::new(),
            sets_before_high_byte: [0; BYTES],
            sets_before_low_byte: [0; BYTES],
            reorderings: reorderings(tiles),
        };
        let adjacency = Adjacency::new(size);
        let is_on_board = |cells: &CellSet| u32::from(cells.0) >> size.area() == 0;
        for high in 0..=u8::MAX {
            let first_set = numbering.sets.len();
            numbering.sets_before_high_byte[usize::from(high)] = first_set as u16;
            let sets = (0..=u8::MAX).map(|low| CellSet(u16::from_le_bytes([low, high])));
            for cells in sets.filter(|cells| cells.len() == tiles).filter(is_on_board) {
                let before = numbering.sets.len() - first_set;
                numbering.sets_before_low_byte[usize::from(cells.0 as u8)] = before as u16;
                numbering.add_set(cells, size, &adjacency);
            }
        }
        numbering
    }

    fn add_set(&mut self, cells: CellSet, size: Size, adjacency: &Adjacency) {
        let first_scene = self.scenes.len();
        let mut regions = [0; MOST_CELLS];
        let mut unplaced: CellSet =
            (0..size.area()).filter(|&cell| !cells.contains(cell)).collect();
        while let Some(seed) = unplaced.cells().next() {
            let region = adjacency.region(seed, cells);
            for cell in region.cells() {
                regions[cell] = (self.scenes.len() - first_scene) as u8;
                unplaced = unplaced.toggled(cell);
            }
            self.scenes.push(Scene { cells, region });
        }
        let first_scene = first_scene.try_into().expect("scenes number less than 65,536");
        self.sets.push(SetFacts { first_scene, regions });
    }

    pub fn orders(&self) -> usize {
        self.orders
    }

    /// By number. A scene's states follow one another, by the ranks of their orders.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    #[inline(always)]
    pub fn state(&self, placement: Placement, blank: usize) -> usize {
        let [low, high] = placement.cells.0.to_le_bytes();
        let set = self.sets_before_high_byte[usize::from(high)]
            + self.sets_before_low_byte[usize::from(low)];
        let facts = &self.sets[usize::from(set)];
        let scene = usize::from(facts.first_scene) + usize::from(facts.regions[blank]);
        scene * self.orders + usize::from(placement.order)
    }

    /// The move of the tile in `from`, one of `cells`, to the blank in `to`.
    #[inline(always)]
    pub fn slide(&self, cells: CellSet, from: usize, to: usize) -> Slide<'_> {
        let others = cells.toggled(from);
        let places = others.count_before(from) * self.tiles + others.count_before(to);
        let cells = others.toggled(to);
        Slide {
            cells,
            reordering: &self.reorderings[places * self.orders..],
            first_state: self.state(Placement { cells, order: 0 }, from),
        }
    }
}

fn reorderings(tiles: usize) -> Vec<u16> {
    let orders = factorial(tiles);
    let mut reorderings = vec![0; tiles * tiles * orders];
    let mut order = vec![0; tiles];
    for rank in 0..orders {
        permutation::unrank(rank as Rank, &mut order);
        for old_place in 0..tiles {
            let tile = order.remove(old_place);
            for new_place in 0..tiles {
                order.insert(new_place, tile);
                let entry = (old_place * tiles + new_place) * orders + rank;
                reorderings[entry] = permutation::rank(&order) as u16;
                order.remove(new_place);
            }
            order.insert(old_place, tile);
        }
    }
    reorderings
}
