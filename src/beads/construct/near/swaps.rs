//! The damage as a list of swaps between cells, most of them close together.

use rustc_hash::FxHashMap;

use super::Damage;
use crate::model::{Cell, Colour, Meter, Neighbours, Places};
use crate::search::matching::{Pairing, QUICK_CELLS};

/// Two cells that are to exchange their beads.
pub type Swap = [Cell; 2];

/// Wrong cells in a ring: the bead in each belongs in the next, and the last one's in the first.
/// That last link is the longest.
pub type CellRing = Vec<Cell>;

/// Gives each wrong bead a wrong cell of its colour nearby, and splits the result into rings.
pub fn rings(damage: &Damage, meter: &Meter) -> Vec<CellRing> {
    let size = damage.size;
    let distance = |from, to| damage.rules.neighbours.distance(from, to);
    let mut colours: FxHashMap<Colour, Places> = FxHashMap::default();
    for index in damage.wrong.iter().map(|&cell| size.index(cell)) {
        colours.entry(damage.start[index]).or_default().start.push(index);
        colours.entry(damage.target[index]).or_default().target.push(index);
    }
    let mut goals: Vec<usize> = (0..size.area()).collect();
    let mut pairing = Pairing::new(size, QUICK_CELLS, distance, meter);
    for places in colours.into_values() {
        pairing.pair(places, &mut goals);
    }

    let mut rings = Vec::new();
    for &first in &damage.wrong {
        let mut ring = CellRing::new();
        let mut index = size.index(first);
        // A cell that is in a ring becomes its own goal.
        while goals[index] != index {
            ring.push(size.cell(index));
            index = std::mem::replace(&mut goals[index], index);
        }
        let link = |&place: &usize| distance(ring[place], ring[(place + 1) % ring.len()]);
        if let Some(longest) = (0..ring.len()).max_by_key(link) {
            ring.rotate_left(longest + 1);
            rings.push(ring);
        }
    }
    rings
}

/// Swaps that put every ring right, in an order that keeps the way from `held` through them short.
///
/// A ring is swapped link by link from its end, which carries its last bead back to its first cell
/// and leaves out the longest link.
pub fn in_order(mut rings: Vec<CellRing>, held: Cell) -> Vec<Swap> {
    let mut swaps = Vec::new();
    let mut at = held;
    loop {
        let distance = |&ring: &usize| rings[ring].last().map(|last| last.squared_distance(at));
        let Some(nearest) = (0..rings.len()).min_by_key(distance) else { return swaps };
        let ring = rings.swap_remove(nearest);
        swaps.extend(ring.windows(2).rev().map(|link| [link[1], link[0]]));
        at = ring[0];
    }
}

/// With 4 neighbours swaps can only be made in pairs. If one is left over, this adds a swap of two
/// equal beads, as near to the last as can be. False if there are none besides the held bead.
pub fn make_even(swaps: &mut Vec<Swap>, damage: &Damage, held: Cell) -> bool {
    if damage.rules.neighbours == Neighbours::Eight || swaps.len().is_multiple_of(2) {
        return true;
    }
    let [_, last] = swaps[swaps.len() - 1];
    let mut cells: Vec<Cell> = damage.size.cells().filter(|&cell| cell != held).collect();
    cells.sort_by_cached_key(|&cell| Neighbours::Four.distance(cell, last));
    let mut first_of_colour = FxHashMap::default();
    for cell in cells {
        if let Some(twin) = first_of_colour.insert(damage.target[damage.size.index(cell)], cell) {
            swaps.push([twin, cell]);
            return true;
        }
    }
    false
}
