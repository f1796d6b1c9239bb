//! The constructive solver: hold one bead, and settle the other cells one by one.

mod drag;
mod patterns;
mod small;
mod stock;

use self::drag::{Drag, Ground};
pub use self::small::SmallBoards;
use self::stock::{ByBead, ByColour, Stock};
use super::solvability::Grip;
use crate::model::{
    BeadRules, Boards, Cell, Meter, Neighbours, Palette, Path, Reason, Search, Shade, Size, Step,
};
use crate::search::peel;
use crate::search::route::Tally;

/// A board to settle, whose target has the held bead in the last cell.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub size: Size,
    pub neighbours: Neighbours,
    pub search: Search,
    pub start: &'a [Shade],
    pub target: &'a [Shade],
    /// Every shade is below this.
    pub shades: usize,
    pub held: Cell,
    /// Stop once this many cells of the peeling order are settled.
    pub cells: usize,
}

/// The solver's memory, reused from one board to the next.
#[derive(Default)]
pub struct Constructor {
    ground: Ground,
    by_colour: ByColour,
    by_bead: ByBead,
    target: Vec<Shade>,
    palette: Palette,
    small: SmallBoards,
}

/// A board to solve, and how to route the held bead.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub boards: &'a Boards,
    pub rules: BeadRules,
    pub search: Search,
    pub meter: &'a Meter,
}

impl Constructor {
    /// Writes a solving drag to `path`, or says why there is none. On a line it is a shortest one.
    pub fn solve_boards(
        &mut self,
        problem: Problem,
        path: &mut Path,
        tally: &mut impl Tally,
    ) -> Result<(), Reason> {
        let Problem { boards, rules, search, .. } = problem;
        let size = boards.size;
        path.first = rules.hold.unwrap_or(Cell::new(1, 1));
        path.steps.clear();
        let small =
            SmallBoards::fit(size) && rules == BeadRules::default() && search == Search::Auto;
        if boards.is_solved()
            || small && self.small.solve(size, &boards.start, &boards.target, path)
        {
            return Ok(());
        }
        self.palette.load(boards)?;
        let grip = super::solvability::grip(size, &self.palette, rules)?;
        if size.is_line() {
            path.first = size.cell(grip.from);
            let (rows, cols) = path.first.offset_to(size.cell(grip.to));
            path.steps.resize((rows + cols).unsigned_abs() as usize, Step::towards(rows, cols));
            return Ok(());
        }
        let palette = std::mem::take(&mut self.palette);
        self.solve((size, &palette), (rules.neighbours, search), grip, path, tally);
        self.palette = palette;
        Ok(())
    }

    /// Writes a drag that solves a board which is no line.
    pub fn solve(
        &mut self,
        (size, palette): (Size, &Palette),
        (neighbours, search): (Neighbours, Search),
        grip: Grip,
        path: &mut Path,
        tally: &mut impl Tally,
    ) {
        // Aim at the target with the held bead dragged into the last cell, then undo that drag.
        let detour = to_last_cell(size, size.cell(grip.to), neighbours);
        let mut target = std::mem::take(&mut self.target);
        target.clone_from(&palette.target);
        detour.apply(size, &mut target);

        let (start, shades, held) = (&palette.start, palette.shades(), size.cell(grip.from));
        let task = Task {
            size,
            neighbours,
            search,
            start,
            target: &target,
            shades,
            held,
            cells: size.area(),
        };
        if !self.settle(task, path, tally) {
            let goals = goals_of_other_parity(task, path);
            let cells: Vec<Shade> = (0..size.area() as Shade).collect();
            self.settle(
                Task { start: &goals, target: &cells, shades: size.area(), ..task },
                path,
                tally,
            );
        }
        path.steps.extend(detour.backwards());
        self.target = target;
    }

    /// Writes a drag for `task`. False means that, with 4 neighbours, two beads stay swapped.
    pub fn settle(&mut self, task: Task, path: &mut Path, tally: &mut impl Tally) -> bool {
        path.first = task.held;
        path.steps.clear();
        let ground = &mut self.ground;
        if ByColour::suits(task.size, task.shades) {
            settle_lines(
                task,
                Drag::begin(task, ground, &mut self.by_colour, &mut path.steps, tally),
            )
        } else {
            settle_lines(task, Drag::begin(task, ground, &mut self.by_bead, &mut path.steps, tally))
        }
    }
}

fn settle_lines(task: Task, mut drag: Drag<impl Stock, impl Tally>) -> bool {
    let wanted = |cell| (cell, task.target[task.size.index(cell)]);
    let mut left = task.cells.min(task.size.area() - 1);
    for line in peel::lines(task.size) {
        let four = task.neighbours == Neighbours::Four;
        if left == 0 {
            break;
        } else if four && line.rest == Size::new(2, 2) {
            let Size { rows, cols } = task.size;
            let corner = |(up, back)| wanted(Cell::new((rows - up) as u16, (cols - back) as u16));
            return drag.circle_last_block([(0, 0), (0, 1), (1, 1), (1, 0)].map(corner));
        }
        // With 4 neighbours a line's last cell is a dead end, and needs a manoeuvre of its own.
        let plain = line.len - usize::from(four);
        for (cell, shade) in line.cells().take(plain.min(left)).map(wanted) {
            drag.settle(cell, shade);
        }
        if four && left >= plain {
            drag.settle_dead_end(line, wanted(line.cell(plain)).1);
        }
        left = left.saturating_sub(line.len);
    }
    true
}

/// A shortest drag from `first` to the bottom right cell.
pub fn to_last_cell(size: Size, first: Cell, neighbours: Neighbours) -> Path {
    let last = size.cell(size.area() - 1);
    let mut path = Path { first, steps: Vec::new() };
    let mut cell = first;
    while cell != last {
        let (rows, cols) = cell.offset_to(last);
        let straight_only = neighbours == Neighbours::Four && rows != 0;
        let step = Step::towards(rows, if straight_only { 0 } else { cols });
        path.steps.push(step);
        cell = cell.after(step);
    }
    path
}

/// For each bead, the cell that a failed drag meant it for, with the two equal beads that were
/// settled last exchanged. That flips the parity.
fn goals_of_other_parity(task: Task, failed: &Path) -> Vec<Shade> {
    let mut bead_at: Vec<usize> = (0..task.size.area()).collect();
    failed.apply(task.size, &mut bead_at);
    let order: Vec<usize> = peel::order(task.size).map(|cell| task.size.index(cell)).collect();
    let wrong: Vec<usize> = order
        .iter()
        .copied()
        .filter(|&cell| task.start[bead_at[cell]] != task.target[cell])
        .collect();
    let strays: Vec<usize> = wrong.iter().map(|&cell| bead_at[cell]).collect();
    for cell in wrong {
        let stray = strays.iter().find(|&&bead| task.start[bead] == task.target[cell]);
        bead_at[cell] = *stray.expect("both boards hold the same colours");
    }
    let mut later_cell = vec![None; task.shades];
    let twins = order.iter().rev().skip(1).find_map(|&cell| {
        later_cell[task.target[cell] as usize].replace(cell).map(|later| (cell, later))
    });
    let (one, other) = twins.expect("without equal beads, the grip has the right parity");
    bead_at.swap(one, other);
    let mut goals = vec![0; bead_at.len()];
    bead_at.iter().enumerate().for_each(|(cell, &bead)| goals[bead] = cell as Shade);
    goals
}
