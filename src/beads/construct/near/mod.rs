//! Boards that are near their target, on which the length should follow the damage.
//!
//! The construction shifts every bead that the held one passes, and so spreads a small fault over
//! all the board. Three methods keep it small:
//!
//! | Damage | Method |
//! |---|---|
//! | Left by a short or a simple drag | [`retrace`] that drag |
//! | All in one part of the board | Solve a *window*, a [`Rectangle`] round it, as a board of its own |
//! | Little, but far apart | Mend it on a [`tour`] |

mod retrace;
mod swaps;
mod tour;

use self::retrace::retrace;
use self::tour::tour;
use super::small::SMALL_CELLS;
use super::{Constructor, Region};
use crate::beads::rectangle::Rectangle;
use crate::beads::solvability::Grip;
use crate::model::{BeadRules, Cell, Colour, Meter, Neighbours, Path, Reason, Size};
use crate::search::route::Tally;

/// Damage is light if no more than one cell in this many is wrong.
const LIGHT: usize = 4;
/// The most cells that three moves put wrong.
const FEW_CELLS: usize = 4;
/// On a tiny board, a drag that is no longer than this is not worth shortening.
const FEW_MOVES: usize = 16;
/// Retracing gets this many nodes for each wrong cell, and one for each cell of the board.
const NODES_PER_WRONG_CELL: usize = 16;

/// The cells in which a board differs from its target.
struct Damage<'a> {
    size: Size,
    rules: BeadRules,
    start: &'a [Colour],
    target: &'a [Colour],
    /// In reading order.
    wrong: Vec<Cell>,
}

impl<'a> Damage<'a> {
    fn new(size: Size, rules: BeadRules, start: &'a [Colour], target: &'a [Colour]) -> Self {
        let wrong = (0..size.area()).filter(|&index| start[index] != target[index]);
        Self { size, rules, start, target, wrong: wrong.map(|index| size.cell(index)).collect() }
    }
}

impl Constructor {
    /// Solves a board that is no line, with as little of it as it can.
    #[inline]
    pub(super) fn solve_damaged(
        &mut self,
        region: Region,
        wrong_cells: usize,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let area = region.size.area();
        if wrong_cells <= area / LIGHT {
            return self.solve_lightly_damaged(region, path, tally);
        }
        if area > SMALL_CELLS {
            return self.solve_in_window(region, path, tally);
        }
        self.solve_region(region, path, tally)?;
        // Even a random board may have few wrong cells if it is tiny, and then this drag will do.
        if wrong_cells <= FEW_CELLS && path.moves() > FEW_MOVES {
            return self.solve_lightly_damaged(region, path, tally);
        }
        Ok(())
    }

    fn solve_lightly_damaged(
        &mut self,
        region: Region,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let Region { size, rules, start, target, meter, .. } = region;
        let damage = Damage::new(size, rules, start, target);
        let nodes = NODES_PER_WRONG_CELL * damage.wrong.len() + size.area();
        if let Some(retraced) = retrace(&damage, nodes) {
            *path = retraced;
            return Ok(());
        }
        self.solve_in_window(region, path, tally)?;
        // A tour takes long to plan, so it must have a chance of halving the drag.
        if path.moves() <= 2 * tour::moves_for(damage.wrong.len(), rules.neighbours) {
            return Ok(());
        }
        for grip in grips(&damage, path, meter) {
            if let Some(shorter) = tour(self, &damage, grip, path.moves(), meter) {
                *path = shorter;
            }
        }
        Ok(())
    }

    /// Solves the smallest window that has the wrong cells and any prescribed held bead. If that
    /// cannot be solved, for its parity or as a line, a larger one is tried.
    fn solve_in_window(
        &mut self,
        region: Region,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let Region { size, rules, .. } = region;
        let mut window = Rectangle::around(outermost_wrong_cells(region).chain(rules.hold));
        let mut margin = 1;
        while window.size() != size {
            let part = Region {
                size: window.size(),
                rules: BeadRules { hold: rules.hold.map(|cell| window.inner(cell)), ..rules },
                start: &window.crop(size, region.start),
                target: &window.crop(size, region.target),
                ..region
            };
            match self.solve_region(part, path, tally) {
                Ok(()) => {
                    path.first = window.outer(path.first);
                    return Ok(());
                }
                // The counts in the reason must be those of the whole board.
                Err(Reason::Counts { .. }) => break,
                Err(_) => window = window.grown(margin, size),
            }
            margin *= 2;
        }
        self.solve_region(region, path, tally)
    }
}

/// The first and the last wrong cell of each row.
fn outermost_wrong_cells(region: Region) -> impl Iterator<Item = Cell> {
    let cols = region.size.cols;
    let rows = region.start.chunks(cols).zip(region.target.chunks(cols));
    (1..).zip(rows).flat_map(move |(row, (start, target))| {
        let mut wrong = (0..cols).filter(|&col| start[col] != target[col]);
        let ends = [wrong.next(), wrong.next_back()];
        ends.into_iter().flatten().map(move |col| Cell::new(row, col as u16 + 1))
    })
}

/// The grips that are worth a tour. `solution` is a drag that solves the board.
fn grips(damage: &Damage, solution: &Path, meter: &Meter) -> Vec<Grip> {
    let Damage { size, rules, .. } = *damage;
    let grip = |from, to| Grip { from: size.index(from), to: size.index(to) };
    let rings = swaps::rings(damage, meter);
    let mut grips = Vec::new();
    if let Some(hold) = rules.hold {
        let goal_in = |ring: &swaps::CellRing| {
            let place = ring.iter().position(|&cell| cell == hold)?;
            Some(ring[(place + 1) % ring.len()])
        };
        grips.push(grip(hold, rings.iter().find_map(goal_in).unwrap_or(hold)));
    } else {
        // The bead that has furthest to go may have been dragged there.
        let longest_links = rings.iter().map(|ring| (ring[ring.len() - 1], ring[0]));
        let longest = longest_links.max_by_key(|&(from, to)| from.squared_distance(to));
        let (from, to) = longest.expect("a wrong cell is in a ring");
        grips.push(grip(from, to));
        // A bead that is in its place needs no way of its own.
        let is_right =
            |&cell: &Cell| damage.start[size.index(cell)] == damage.target[size.index(cell)];
        let bystander =
            size.cells().filter(is_right).min_by_key(|cell| cell.squared_distance(from));
        grips.extend(bystander.map(|cell| grip(cell, cell)));
    }
    if rules.neighbours == Neighbours::Four {
        // Parity may forbid the others, but not this one.
        grips.push(grip(solution.first, solution.last()));
    }
    grips
}
