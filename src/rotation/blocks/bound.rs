//! Lower bounds that need no search.

use std::collections::VecDeque;

use super::homes::Homes;
use super::mechanism::Mechanism;
use super::motion::{CellSet, MOST_POSES, Pose};
use super::tiles::Tiles;
use crate::search::matching::Matcher;

/// More than the distances of all tiles together.
const UNREACHABLE: u32 = 1 << 16;

/// What is known of a board's shortest length, before any search.
#[derive(Clone, Copy)]
pub struct Bound {
    pub at_least: usize,
    /// Whether the lengths of all solutions differ by even numbers.
    pub has_fixed_parity: bool,
}

impl Bound {
    pub fn of(mechanism: &Mechanism, homes: Homes, start: &Tiles) -> Self {
        Self {
            at_least: by_distances(mechanism, homes, start),
            has_fixed_parity: has_fixed_parity(mechanism, homes),
        }
    }
}

/// By pose: the turns that a single tile needs to get from there to `home`, upright.
fn distances_to(mechanism: &Mechanism, home: usize) -> [u32; MOST_POSES] {
    let mut distances = [UNREACHABLE; MOST_POSES];
    distances[Pose::upright(home).index()] = 0;
    let mut queue = VecDeque::from([Pose::upright(home)]);
    while let Some(pose) = queue.pop_front() {
        for turn in mechanism.legal_turns() {
            let before = mechanism.motion(turn.inverse()).carry(pose);
            if distances[before.index()] == UNREACHABLE {
                distances[before.index()] = distances[pose.index()] + 1;
                queue.push_back(before);
            }
        }
    }
    distances
}

/// The tile that is farthest from any home needs its own distance. And a turn brings only the
/// tiles of one block a step nearer, however equal tiles share out their homes.
fn by_distances(mechanism: &Mechanism, homes: Homes, start: &Tiles) -> usize {
    let cells = homes.cells;
    let tables: Vec<_> = (0..cells).map(|home| distances_to(mechanism, home)).collect();
    let distance = |cell: usize, home: usize| {
        let tile = start[cell];
        if tile.kind() == homes.target[home].kind() {
            tables[home][Pose::new(cell, tile.tilt()).index()]
        } else {
            UNREACHABLE
        }
    };
    let to_nearest = |cell| (0..cells).map(|home| distance(cell, home)).min();
    let farthest = (0..cells).filter_map(to_nearest).max().unwrap_or(0);
    let total = Matcher::default().solve(cells, cells, distance) as usize;
    let tiles_per_turn = mechanism.support(mechanism.legal_turns()[0]).len();
    total.div_ceil(tiles_per_turn).max(farthest as usize)
}

/// It is so if every turn changes the parity of the sum of the tilts, or that of an orbit of
/// distinct tiles.
fn has_fixed_parity(mechanism: &Mechanism, homes: Homes) -> bool {
    let shape = mechanism.shape;
    let twins = homes.twins();
    let is_flipped_by_all = |&orbit: &CellSet| {
        twins.iter().all(|twins| !orbit.contains(twins.low))
            && mechanism.legal_turns().iter().all(|&turn| mechanism.motion(turn).is_odd_on(orbit))
    };
    (shape.is_oriented && shape.block % 2 == 1)
        || homes.group.orbits().iter().any(is_flipped_by_all)
}
