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
    /// For each set of as many cells as there are tiles, its index in `sets`.
    set_indices: Vec<u16>,
    sets: Vec<SetFacts>,
    /// For each two places in an order: what becomes of every order, if the tile at the first place
    /// moves to the second.
    reorderings: Vec<u16>,
}

/// What a look-up needs to know of one set of cells, in half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct SetFacts {
    first_scene: u16,
    /// For a cell of the set, its place among them. For any other, the number of its region.
    by_cell: [u8; MOST_CELLS],
}

impl Numbering {
    pub fn new(size: Size, tiles: usize) -> Self {
        let adjacency = Adjacency::new(size);
        let mut numbering = Self {
            tiles,
            orders: factorial(tiles),
            scenes: Vec::new(),
            set_indices: vec![0; 1 << size.area()],
            sets: Vec::new(),
            reorderings: reorderings(tiles),
        };
        let all_sets = (0..1_u32 << size.area()).map(|bits| CellSet(bits as u16));
        for cells in all_sets.filter(|cells| cells.len() == tiles) {
            numbering.add_scenes(cells, size, &adjacency);
        }
        numbering
    }

    fn add_scenes(&mut self, cells: CellSet, size: Size, adjacency: &Adjacency) {
        let first_scene = self.scenes.len();
        let mut by_cell = [0; MOST_CELLS];
        for (cell, entry) in by_cell[..size.area()].iter_mut().enumerate() {
            let found = self.scenes[first_scene..].iter().position(|s| s.region.contains(cell));
            *entry = if cells.contains(cell) {
                cells.count_before(cell)
            } else if let Some(region) = found {
                region
            } else {
                self.scenes.push(Scene { cells, region: adjacency.region(cell, cells) });
                self.scenes.len() - 1 - first_scene
            } as u8;
        }
        self.set_indices[usize::from(cells.0)] = self.sets.len() as u16;
        let first_scene = first_scene.try_into().expect("scenes number less than 65,536");
        self.sets.push(SetFacts { first_scene, by_cell });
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
        let set = self.facts(placement.cells);
        let scene = usize::from(set.first_scene) + usize::from(set.by_cell[blank]);
        scene * self.orders + usize::from(placement.order)
    }

    /// The placement after the tile in `from` has slid to `to`.
    #[inline(always)]
    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> Placement {
        Placement {
            cells: placement.cells.toggled(from).toggled(to),
            order: self.reordering(placement.cells, from, to)[usize::from(placement.order)],
        }
    }

    /// What becomes of every order of the tiles in `cells`, if the one in `from` slides to `to`.
    #[inline(always)]
    pub fn reordering(&self, cells: CellSet, from: usize, to: usize) -> &[u16] {
        let old_place = usize::from(self.facts(cells).by_cell[from]);
        let new_place = usize::from(self.facts(cells.toggled(from).toggled(to)).by_cell[to]);
        &self.reorderings[(old_place * self.tiles + new_place) * self.orders..][..self.orders]
    }

    #[inline(always)]
    fn facts(&self, cells: CellSet) -> &SetFacts {
        &self.sets[usize::from(self.set_indices[usize::from(cells.0)])]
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
