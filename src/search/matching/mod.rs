//! Cheapest matchings between two sets of cells: which of several equal pieces should go where.

mod hungarian;

pub use self::hungarian::Matcher;
use crate::model::{Cell, Meter, Palette, Places, Size};

/// The cells of a part that is matched in no time.
pub const QUICK_CELLS: usize = 96;

/// The most cells of one shade that are matched exactly on a board of this size. The method is
/// cubic, so large boards get less; up to 30×30, everything is exact.
pub fn exact_cells(size: Size) -> usize {
    if size.area() <= 1600 { 900 } else { QUICK_CELLS }
}

/// Says when a matching has had its share of the time: one part in `parts` of what is left now.
pub fn patience(meter: &Meter, parts: u32) -> impl Fn() -> bool {
    let reserve = meter.time_left().map(|left| left - left / parts);
    move || meter.has_run_out() || meter.time_left() < reserve
}

/// For each start cell, a target cell of its shade, at a low total cost.
pub fn assign_goals(
    size: Size,
    palette: &Palette,
    cost: impl Fn(Cell, Cell) -> u32,
    meter: &Meter,
) -> Vec<usize> {
    let mut goals: Vec<usize> = (0..size.area()).collect();
    let mut pairing = Pairing::new(size, exact_cells(size), cost, meter);
    for places in palette.places() {
        pairing.pair(places, &mut goals);
    }
    goals
}

/// Gives target cells their pieces, shade by shade. It always finishes: where the time is short it
/// matches in smaller parts, and where there is none, in any order.
pub struct Pairing<'a, C> {
    size: Size,
    /// Larger sets than this are cut into parts, which are matched one by one.
    part_cells: usize,
    cost: C,
    meter: &'a Meter,
    is_impatient: Box<dyn Fn() -> bool + 'a>,
    matcher: Matcher,
}

/// Some target cells, and at least as many pieces for them.
struct Subproblem<'a> {
    pieces: &'a mut [Cell],
    targets: &'a mut [Cell],
}

impl<'a, C: Fn(Cell, Cell) -> u32> Pairing<'a, C> {
    /// `cost` is that of sending a piece from the first cell to the second.
    pub fn new(size: Size, part_cells: usize, cost: C, meter: &'a Meter) -> Self {
        let is_impatient = Box::new(patience(meter, 3));
        Self { size, part_cells, cost, meter, is_impatient, matcher: Matcher::default() }
    }

    /// Chooses a piece for each of one shade's target cells, and writes the cell to `goals` under
    /// the piece's index. The entries of pieces that are left over stay as they are.
    pub fn pair(&mut self, mut places: Places, goals: &mut [usize]) {
        if let ([piece], [target]) = (&places.start[..], &places.target[..]) {
            goals[*piece] = *target;
            return;
        }
        if places.target.len() > self.part_cells {
            leave_in_place(&mut places, goals);
        }
        let mut pieces = self.cells(&places.start);
        let mut targets = self.cells(&places.target);
        let mut parts = vec![Subproblem { pieces: &mut pieces, targets: &mut targets }];
        while let Some(part) = parts.pop() {
            if self.meter.has_run_out() {
                self.record(&part, (0..part.targets.len()).map(|index| (index, index)), goals);
            } else if self.match_exactly(&part) {
                self.record(&part, self.matcher.pairs(), goals);
            } else {
                parts.extend(part.halves());
            }
        }
    }

    fn cells(&self, indices: &[usize]) -> Vec<Cell> {
        indices.iter().map(|&index| self.size.cell(index)).collect()
    }

    /// False if the part is too large for the method, or for the time.
    fn match_exactly(&mut self, part: &Subproblem) -> bool {
        let Subproblem { pieces, targets } = part;
        let fits =
            |cells: usize| targets.len() <= 1 || pieces.len() * targets.len() <= cells * cells;
        let gives_up = || !fits(QUICK_CELLS) && (self.is_impatient)();
        if !fits(self.part_cells) || gives_up() {
            return false;
        }
        let cost = |target: usize, piece: usize| (self.cost)(pieces[piece], targets[target]);
        self.matcher.solve_unless(targets.len(), pieces.len(), cost, gives_up).is_some()
    }

    fn record(
        &self,
        part: &Subproblem,
        pairs: impl Iterator<Item = (usize, usize)>,
        goals: &mut [usize],
    ) {
        for (target, piece) in pairs {
            goals[self.size.index(part.pieces[piece])] = self.size.index(part.targets[target]);
        }
    }
}

/// Matching in parts would stir up a shade that is nearly all in place. If this one is, the pieces
/// that are in place get their own cells, and drop out.
fn leave_in_place(places: &mut Places, goals: &mut [usize]) {
    let has_piece = |index: &usize| places.start.binary_search(index).is_ok();
    let in_place: Vec<usize> = places.target.iter().copied().filter(has_piece).collect();
    if 4 * in_place.len() <= 3 * places.target.len() {
        return;
    }
    for &index in &in_place {
        goals[index] = index;
    }
    let is_stray = |index: &usize| in_place.binary_search(index).is_err();
    places.start.retain(is_stray);
    places.target.retain(is_stray);
}

impl Subproblem<'_> {
    /// Cuts the targets in half across their longer side, and the pieces as near to the same line
    /// as leaves each half enough.
    fn halves(self) -> [Self; 2] {
        let is_tall =
            extent(self.targets, |cell| cell.row) >= extent(self.targets, |cell| cell.col);
        let key = |cell: &Cell| if is_tall { (cell.row, cell.col) } else { (cell.col, cell.row) };
        self.pieces.sort_unstable_by_key(key);
        self.targets.sort_unstable_by_key(key);
        let (low_targets, high_targets) = self.targets.split_at_mut(self.targets.len() / 2);
        let before_line = self.pieces.partition_point(|piece| key(piece) < key(&high_targets[0]));
        let cut = before_line.clamp(low_targets.len(), self.pieces.len() - high_targets.len());
        let (low_pieces, high_pieces) = self.pieces.split_at_mut(cut);
        [
            Subproblem { pieces: low_pieces, targets: low_targets },
            Subproblem { pieces: high_pieces, targets: high_targets },
        ]
    }
}

/// How far apart the outermost cells lie along one axis.
fn extent(cells: &[Cell], axis: fn(&Cell) -> u16) -> u16 {
    cells.iter().map(axis).max().unwrap_or(0) - cells.iter().map(axis).min().unwrap_or(0)
}

/// The least total distance between two sets of cells, counting one axis only.
pub fn distance_along(axis: fn(&Cell) -> u16, from: &[Cell], to: &[Cell]) -> u64 {
    let sorted = |cells: &[Cell]| {
        let mut places: Vec<u16> = cells.iter().map(axis).collect();
        places.sort_unstable();
        places
    };
    sorted(from).into_iter().zip(sorted(to)).map(|(from, to)| u64::from(from.abs_diff(to))).sum()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pathfinding::matrix::Matrix;
    use pathfinding::prelude::kuhn_munkres_min;
    use proptest::prelude::*;

    use super::*;
    use crate::model::Boards;
    use crate::search::scatter;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn the_matching_is_a_cheapest_one(rows in 1..12usize, spare in 0..4usize, seed: u64) {
            let cost = |row: usize, col: usize| (scatter(seed ^ (row * 16 + col) as u64) % 20) as u32;
            let costs = Matrix::from_fn(rows, rows + spare, |(row, col)| i64::from(cost(row, col)));
            let total = Matcher::default().solve(rows, rows + spare, cost);
            prop_assert_eq!(total as i64, kuhn_munkres_min(&costs).0);
        }
    }

    #[test]
    fn every_piece_gets_a_goal_of_its_shade_in_parts_and_with_no_time() {
        let size = Size::new(50, 50);
        let start: Vec<u32> =
            (0..size.area() as u64).map(|cell| (scatter(cell) % 3) as u32).collect();
        let target = start.iter().rev().copied().collect();
        let boards = Boards { size, start, target, ..Boards::default() };
        let palette = Palette::of(&boards).unwrap();
        let cost = |from: Cell, to: Cell| from.squared_distance(to) as u32;

        let totals = [None, Some(Duration::ZERO)].map(|time_limit| {
            let meter = Meter::default();
            meter.start(time_limit);
            let goals = assign_goals(size, &palette, cost, &meter);
            let mut arrived = vec![u32::MAX; size.area()];
            for (&goal, &colour) in goals.iter().zip(&boards.start) {
                arrived[goal] = colour;
            }
            assert_eq!(arrived, boards.target);
            size.cells().zip(goals).map(|(from, goal)| cost(from, size.cell(goal))).sum::<u32>()
        });
        assert!(10 * totals[0] < totals[1], "{totals:?}");
    }
}
