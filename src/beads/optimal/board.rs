//! The board under exact search, with all that its bounds need kept up to date move by move.

use crate::beads::bound::Transport;
use crate::beads::problem::{ANY, Problem};
use crate::model::{Cell, Shade};
use crate::search::scatter;

/// A set of cells that can be listed and changed quickly.
struct CellList {
    members: Vec<u32>,
    /// For each member, where it stands in the list.
    places: Vec<u32>,
}

impl CellList {
    fn new(area: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; area] }
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&cell| cell as usize)
    }

    #[inline]
    fn update(&mut self, cell: usize, was_member: bool, is_member: bool) {
        if is_member && !was_member {
            self.places[cell] = self.members.len() as u32;
            self.members.push(cell as u32);
        } else if was_member && !is_member {
            let place = self.places[cell];
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }
}

/// The held bead is off the board: its cell is a hole, which counts as a shade of its own.
pub struct HoledBoard {
    problem: Problem,
    cells: Vec<Cell>,
    shades: Vec<Shade>,
    hole: Shade,
    held: usize,
    held_shade: Shade,
    /// The cells that ask for another shade than they have.
    wrong: CellList,
    /// The free cells that hold a bead which some cell could use.
    reserves: CellList,
    keys: Vec<u128>,
    /// The sum of each cell's key times its shade, less the same for the start. Any two boards
    /// differ in that by a small multiple of a random key.
    hash: u128,
    /// For each shade, a hash of the cells of its beads.
    shade_hashes: Vec<u128>,
}

fn random_key(number: u64) -> u128 {
    u128::from(scatter(2 * number)) << u64::BITS | u128::from(scatter(2 * number + 1))
}

impl HoledBoard {
    /// The start, with no bead held yet.
    pub fn new(problem: &Problem) -> Self {
        let area = problem.size.area();
        let mut board = Self {
            problem: problem.clone(),
            cells: problem.size.cells().collect(),
            shades: problem.target.clone(),
            hole: problem.shades as Shade,
            held: 0,
            held_shade: ANY,
            wrong: CellList::new(area),
            reserves: CellList::new(area),
            keys: (0..area as u64).map(random_key).collect(),
            hash: random_key(area as u64),
            shade_hashes: (1..=problem.shades + 1)
                .map(|shade| random_key((area + shade) as u64))
                .collect(),
        };
        for (cell, &shade) in problem.start.iter().enumerate() {
            board.put(cell, shade);
        }
        board
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.cells[index]
    }

    pub fn held(&self) -> usize {
        self.held
    }

    pub fn shade(&self, cell: usize) -> Shade {
        self.shades[cell]
    }

    pub fn hash(&self) -> u128 {
        self.hash
    }

    pub fn shade_hash(&self, shade: Shade) -> u128 {
        self.shade_hashes[shade as usize]
    }

    /// The hash that the shade in `next` would have if the held bead moved there.
    #[inline]
    pub fn shade_hash_after(&self, next: usize) -> u128 {
        self.shade_hash(self.shades[next]) ^ self.keys[next] ^ self.keys[self.held]
    }

    pub fn pick_up(&mut self, cell: usize) {
        self.held = cell;
        self.held_shade = self.shades[cell];
        self.put(cell, self.hole);
    }

    pub fn put_down(&mut self) {
        self.put(self.held, self.held_shade);
        self.held_shade = ANY;
    }

    #[inline]
    pub fn move_to(&mut self, next: usize) {
        self.put(self.held, self.shades[next]);
        self.put(next, self.hole);
        self.held = next;
    }

    #[inline]
    fn put(&mut self, cell: usize, shade: Shade) {
        let old = std::mem::replace(&mut self.shades[cell], shade);
        let key = self.keys[cell];
        let change = i128::from(shade) - i128::from(old);
        self.hash = self.hash.wrapping_add(key.wrapping_mul(change.cast_unsigned()));
        self.shade_hashes[old as usize] ^= key;
        self.shade_hashes[shade as usize] ^= key;
        let wanted = self.problem.target[cell];
        let set = if wanted == ANY { &mut self.reserves } else { &mut self.wrong };
        set.update(cell, old != wanted, shade != wanted);
    }

    /// Whether putting the held bead down meets the target. No hash has a part in this.
    pub fn is_solved(&self) -> bool {
        self.problem.fits(self.held_shade, self.held)
            && self.wrong.iter().all(|cell| cell == self.held)
    }

    /// The moves that the held bead needs to visit every wrong cell: to reach the farthest, or to
    /// reach the nearest and then one for each other.
    #[inline]
    pub fn tour_bound(&self) -> u32 {
        let from = self.cells[self.held];
        let mut nearest = u32::MAX;
        let mut farthest = 0;
        let mut count = 0;
        for cell in self.wrong.iter().filter(|&cell| cell != self.held) {
            let distance = self.problem.rules.neighbours.distance(from, self.cells[cell]);
            nearest = nearest.min(distance);
            farthest = farthest.max(distance);
            count += 1;
        }
        if count == 0 { 0 } else { farthest.max(nearest + count - 1) }
    }

    /// Writes what is left to do for a shade, and returns how many cells it looked at.
    pub fn describe(&self, shade: Shade, transport: &mut Transport) -> usize {
        transport.beads.clear();
        transport.cells.clear();
        transport.has_held_bead = shade == self.held_shade;
        for cell in self.wrong.iter().chain(self.reserves.iter()) {
            if self.shades[cell] == shade {
                transport.beads.push(self.cells[cell]);
            } else if self.problem.target[cell] == shade {
                transport.cells.push(self.cells[cell]);
            }
        }
        self.wrong.members.len() + self.reserves.members.len()
    }
}
