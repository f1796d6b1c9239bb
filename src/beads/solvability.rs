//! Whether a drag exists, and which bead can make it.

use crate::model::{BeadRules, Cell, Neighbours, Palette, Reason, Size, is_odd};

/// Where a solving drag can start and end, as cell indices.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub from: usize,
    pub to: usize,
}

/// Finds a grip, given boards that hold the same colours. On a line it is the shortest one.
pub fn grip(size: Size, palette: &Palette, rules: BeadRules) -> Result<Grip, Reason> {
    let hold = rules.hold.map(|cell| size.index(cell));
    if size.is_line() {
        return line_grip(palette, hold).ok_or(Reason::Line);
    }
    let grips = Grips::new(size, palette, rules.neighbours);
    match hold {
        Some(from) => grips.from(from),
        None => {
            // The construction ends in the last cell, so a bead that belongs there is best.
            let last = palette.target[size.area() - 1];
            let best = palette.start.iter().position(|&shade| shade == last);
            best.into_iter().chain(0..size.area()).find_map(|from| grips.from(from))
        }
    }
    .ok_or(Reason::Parity)
}

/// On a line, the held bead is taken out and put back, and all others keep their order.
fn line_grip(palette: &Palette, hold: Option<usize>) -> Option<Grip> {
    let (start, target) = (&palette.start, &palette.target);
    let mut wrong = (0..start.len()).filter(|&index| start[index] != target[index]);
    let Some(low) = wrong.next() else {
        return Some(Grip { from: hold.unwrap_or(0), to: hold.unwrap_or(0) });
    };
    let high = wrong.next_back()?;
    let (from, to) = (hold.unwrap_or(low), high);
    if from <= low && start[from + 1..=to] == target[from..to] && start[from] == target[to] {
        return Some(Grip { from, to });
    }
    let (from, to) = (hold.unwrap_or(high), low);
    (from >= high && start[to..from] == target[to + 1..=from] && start[from] == target[to])
        .then_some(Grip { from, to })
}

/// Tells, for a board that is no line, where each bead could end if it were held.
pub struct Grips<'a> {
    size: Size,
    palette: &'a Palette,
    /// Present only where parity can forbid a drag.
    parity: Option<Parity>,
}

/// A board with 4 neighbours and at most one pair of equal beads.
struct Parity {
    goals: Vec<usize>,
    odd: bool,
    has_pair: bool,
}

impl<'a> Grips<'a> {
    pub fn new(size: Size, palette: &'a Palette, neighbours: Neighbours) -> Self {
        // With two spare beads or more, some equal pair is left whichever bead is held.
        let spare = size.area() - palette.shades();
        let parity = (neighbours == Neighbours::Four && spare <= 1).then(|| {
            let goals = palette.goals_in_order();
            Parity { odd: is_odd(&goals), goals, has_pair: spare == 1 }
        });
        Self { size, palette, parity }
    }

    /// The cells from which a solving drag can start: all there are, or the one prescribed.
    pub fn holds(&self, hold: Option<Cell>) -> Vec<usize> {
        let can_start = |&from: &usize| self.parity.is_none() || self.from(from).is_some();
        hold.map_or_else(
            || (0..self.size.area()).filter(can_start).collect(),
            |cell| vec![self.size.index(cell)],
        )
    }

    /// A grip that starts at `from`, if there is one.
    pub fn from(&self, from: usize) -> Option<Grip> {
        let shade = self.palette.start[from];
        let ends = (0..self.size.area()).rev().filter(|&to| self.palette.target[to] == shade);
        let mut grips = ends.map(|to| Grip { from, to });
        let Some(parity) = &self.parity else { return grips.next() };
        // Each move is one swap and changes the colour of the held bead's chessboard square.
        let square = |index| {
            let Cell { row, col } = self.size.cell(index);
            (row + col) % 2
        };
        let fits = |&Grip { from, to }: &Grip| {
            (parity.odd ^ (to != parity.goals[from])) == (square(from) != square(to))
        };
        match (parity.has_pair, self.palette.counts[shade as usize]) {
            (false, _) => Some(Grip { from, to: parity.goals[from] }).filter(fits),
            // The pair is among the other beads.
            (true, 1) => Some(Grip { from, to: parity.goals[from] }),
            (true, _) => grips.find(fits),
        }
    }
}
