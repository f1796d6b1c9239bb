//! Lower bounds on the number of turns.

use crate::model::{Cell, Meter, Neighbours, Palette, Size, is_odd};
use crate::search::matching::{self, Matcher, distance_along};

/// The matching gets one part in so many of the time.
const TIME_PARTS: u32 = 4;

/// A turn moves two tiles by one row and two by one column. So it lowers the tiles' total distance
/// from their goals by at most 2 along either axis, and by at most 4 in all.
pub fn by_travel(size: Size, palette: &Palette, meter: &Meter) -> u64 {
    // Tiles in place can stay out of the matching, by the triangle inequality.
    let wrong_cells = |indices: Vec<usize>| -> Vec<Cell> {
        let is_wrong = |&index: &usize| palette.start[index] != palette.target[index];
        indices.into_iter().filter(is_wrong).map(|index| size.cell(index)).collect()
    };
    let is_impatient = matching::patience(meter, TIME_PARTS);
    let mut matcher = Matcher::default();
    let mut vertical = 0;
    let mut horizontal = 0;
    let mut in_all = 0;
    for places in palette.places() {
        let tiles = wrong_cells(places.start);
        let goals = wrong_cells(places.target);
        let rows = distance_along(|cell| cell.row, &tiles, &goals);
        let cols = distance_along(|cell| cell.col, &tiles, &goals);
        let steps = |tile: usize, goal: usize| Neighbours::Four.distance(tiles[tile], goals[goal]);
        let matched = matcher.solve_unless(tiles.len(), goals.len(), steps, &is_impatient);
        vertical += rows;
        horizontal += cols;
        in_all += matched.unwrap_or(rows + cols);
    }
    vertical.max(horizontal).div_ceil(2).max(in_all.div_ceil(4))
}

/// What is known of the number of turns in any solution. A turn is an odd permutation, so distinct
/// tiles decide whether that number is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even,
    Odd,
    Either,
}

impl Parity {
    pub fn of(palette: &Palette) -> Self {
        if palette.is_distinct() { Self::of_goals(&palette.goals_in_order()) } else { Self::Either }
    }

    /// The parity that takes each tile to its own goal.
    pub fn of_goals(goals: &[usize]) -> Self {
        if is_odd(goals) { Self::Odd } else { Self::Even }
    }

    pub fn allows(self, turns: u64) -> bool {
        self != if turns.is_multiple_of(2) { Self::Odd } else { Self::Even }
    }

    /// The least number of turns from `bound` up that is possible.
    pub fn round_up(self, bound: u64) -> u64 {
        bound + u64::from(!self.allows(bound))
    }
}
