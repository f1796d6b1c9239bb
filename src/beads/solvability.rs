//! Whether a drag reaches a full target, and which bead can make it.

use super::line;
use crate::model::{BeadRules, Neighbours, Palette, Reason, Size, is_odd};

/// A *grip* is the two ends of a solving drag, as cell indices: where the held bead is picked up,
/// and where it is put down.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub from: usize,
    pub to: usize,
}

/// Finds a grip, given boards that hold the same colours. On a line it is the shortest one.
pub fn grip(size: Size, palette: &Palette, rules: BeadRules) -> Result<Grip, Reason> {
    let hold = rules.hold.map(|cell| size.index(cell));
    if size.is_line() {
        let fits = |shade, cell: usize| palette.target[cell] == shade;
        return line::shortest_grip(&palette.start, fits, hold).ok_or(Reason::Line);
    }
    let grips = Grips::new(size, palette, rules.neighbours);
    if let Some(from) = hold {
        return grips.from(from).ok_or(Reason::Parity);
    }
    // The construction ends in the last cell, so a bead that belongs there is best.
    let last_shade = palette.target[size.area() - 1];
    let best = palette.start.iter().position(|&shade| shade == last_shade);
    best.into_iter().chain(0..size.area()).find_map(|from| grips.from(from)).ok_or(Reason::Parity)
}

/// Tells, for a board that is no line, where each bead could end if it were held.
pub struct Grips<'a> {
    size: Size,
    palette: &'a Palette,
    /// Present only where parity can forbid a drag.
    parity: Option<ParityCheck>,
}

/// A board with 4 neighbours and at most one pair of equal beads. Each move is one swap, and takes
/// the held bead to a chessboard square of the other colour. So the permutation is odd exactly if
/// that bead ends on the other colour.
struct ParityCheck {
    /// Where each bead ends if the pair keeps its reading order.
    goals: Vec<usize>,
    is_odd: bool,
    has_pair: bool,
}

impl<'a> Grips<'a> {
    pub fn new(size: Size, palette: &'a Palette, neighbours: Neighbours) -> Self {
        // With two repeats or more, some equal pair is left whichever bead is held.
        let repeats = size.area() - palette.shades();
        let parity = (neighbours == Neighbours::Four && repeats <= 1).then(|| {
            let goals = palette.goals_in_order();
            ParityCheck { is_odd: is_odd(&goals), goals, has_pair: repeats == 1 }
        });
        Self { size, palette, parity }
    }

    /// The cells from which a solving drag can start.
    pub fn holds(&self) -> impl Iterator<Item = usize> {
        (0..self.size.area()).filter(|&from| self.parity.is_none() || self.from(from).is_some())
    }

    /// A grip that starts at `from`, if there is one.
    pub fn from(&self, from: usize) -> Option<Grip> {
        let shade = self.palette.start[from];
        let ends = (0..self.size.area()).rev().filter(|&to| self.palette.target[to] == shade);
        let mut grips = ends.map(|to| Grip { from, to });
        let Some(parity) = &self.parity else { return grips.next() };
        if self.palette.counts[shade as usize] == 2 {
            return grips.find(|&grip| self.parity_allows(parity, grip));
        }
        // A pair among the other beads can trade goals, which gives either parity.
        let grip = Grip { from, to: parity.goals[from] };
        (parity.has_pair || self.parity_allows(parity, grip)).then_some(grip)
    }

    fn parity_allows(&self, parity: &ParityCheck, grip: Grip) -> bool {
        let pair_trades_goals = grip.to != parity.goals[grip.from];
        let steps = Neighbours::Four.distance(self.size.cell(grip.from), self.size.cell(grip.to));
        (parity.is_odd != pair_trades_goals) == (steps % 2 == 1)
    }
}
