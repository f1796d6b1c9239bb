//! The plain construction: settle the cells of a board one by one, in the order of [`peel`].

use super::finder::{BeadIndex, ColourGrid, Finder};
use super::haul::{Hauler, Router};
use super::settler::{LAST_BLOCK, Settler};
use crate::model::{Cell, Meter, Neighbours, Path, Search, Shade, Size, Step};
use crate::search::peel::{self, Line};
use crate::search::route::Tally;

/// A board to settle, which is no line. Its target has the held bead in the last cell.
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
    /// Stop once this many cells are settled. With 4 neighbours, a line's last cell is settled
    /// along with the one before it, and the last block as a whole.
    pub cells: usize,
}

/// The last choice that the construction has between two equal beads.
///
/// `wanted` has the shade of each cell to settle, in order, and `seen` is false for every shade.
/// Returns the latest stage whose shade is wanted again, and the stage when it is.
pub fn last_choice<T: Copy + Eq + Into<Shade>>(
    wanted: &[T],
    seen: &mut [bool],
) -> Option<[usize; 2]> {
    let is_repeat = |&shade: &T| std::mem::replace(&mut seen[shade.into() as usize], true);
    let earlier = wanted.iter().rposition(is_repeat)?;
    let later = wanted.iter().rposition(|&shade| shade == wanted[earlier])?;
    Some([earlier, later])
}

/// The plain construction's memory, reused from one board to the next.
#[derive(Default)]
pub struct Plain {
    router: Router,
    colour_grid: ColourGrid,
    bead_index: BeadIndex,
    /// For each line, the length of the path before it was begun.
    line_starts: Vec<usize>,
}

impl Plain {
    /// Appends a drag for `task` to `steps`. False means that, with 4 neighbours and no two equal
    /// beads, the last two stay swapped.
    pub fn settle(
        &mut self,
        task: Task,
        meter: Option<&Meter>,
        steps: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> bool {
        self.settle_from(0, task, meter, steps, tally)
            || self.mend_parity(task, meter, steps, tally)
    }

    /// The moves that settle one cell of a line with the bead that lies at `bead`, when all cells
    /// before it are settled. None if they cannot: the bead is one of a swapped pair.
    pub fn single_haul(&mut self, haul: SingleHaul) -> Option<Vec<Step>> {
        const WANTED: Shade = 1;
        let SingleHaul { size, neighbours, line, index, held, bead } = haul;
        let mut board = vec![0; size.area()];
        board[size.index(bead)] = WANTED;
        let mut steps = Vec::new();
        let tally = &mut ();
        self.router.maze.reset(size, neighbours);
        let held = self.router.maze.site(held);
        let hauler = Hauler::new(&mut self.router, Search::Auto, held, &mut steps, tally);
        let mut settler = Settler::new(hauler, &mut self.bead_index, &board, 2);
        for cell in peel::order(size).take_while(|&cell| cell != line.cell(index)) {
            settler.skip(cell);
        }
        settler.settle(line, index, WANTED).then_some(steps)
    }

    /// Settles the board, but for so many lines that are settled already.
    fn settle_from(
        &mut self,
        settled_lines: usize,
        task: Task,
        meter: Option<&Meter>,
        steps: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> bool {
        self.router.maze.reset(task.size, task.neighbours);
        let held = self.router.maze.site(task.held);
        let hauler = Hauler::new(&mut self.router, task.search, held, steps, tally);
        let pass = Pass { task, settled_lines, meter, line_starts: &mut self.line_starts };
        if ColourGrid::suits(task.size, task.shades) {
            pass.run(Settler::new(hauler, &mut self.colour_grid, task.start, task.shades))
        } else {
            pass.run(Settler::new(hauler, &mut self.bead_index, task.start, task.shades))
        }
    }

    /// Mends a drag that leaves the last two beads swapped.
    ///
    /// With 4 neighbours only half of all permutations can be made. But if two equal beads trade
    /// their cells, the permutation is in the other half. So the drag is taken back to the line in
    /// which it last chose between equal beads, and made again with the other choice.
    #[cold]
    fn mend_parity(
        &mut self,
        task: Task,
        meter: Option<&Meter>,
        steps: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> bool {
        let size = task.size;
        let mut order: Vec<usize> = peel::order(size).map(|cell| size.index(cell)).collect();
        let last = order.pop().expect("a board has cells");
        let wanted: Vec<Shade> = order.iter().map(|&cell| task.target[cell]).collect();
        let Some(stages) = last_choice(&wanted, &mut vec![false; task.shades]) else {
            return false;
        };
        let [earlier, later] = stages.map(|stage| order[stage]);
        let has_choice = |line: Line| line.cells().any(|cell| cell == size.cell(earlier));
        let settled_lines = peel::lines(size).position(has_choice).expect("lines cover the board");

        // Name each bead by the cell where it is to end this time. Then see where it was.
        let names: Vec<Shade> = (0..size.area() as Shade).collect();
        let mut board = names.clone();
        board.swap(earlier, later);
        board.swap(order[order.len() - 1], order[order.len() - 2]);
        let taken_back = steps.drain(self.line_starts[settled_lines]..).rev().map(Step::reversed);
        let held =
            Path { first: size.cell(last), steps: taken_back.collect() }.apply(size, &mut board);

        let task = Task { start: &board, target: &names, shades: size.area(), held, ..task };
        let is_solved = self.settle_from(settled_lines, task, meter, steps, tally);
        assert!(is_solved, "trading two equal beads changes the parity");
        true
    }
}

/// The position before one cell is settled: see [`Plain::single_haul`].
#[derive(Clone, Copy)]
pub struct SingleHaul {
    pub size: Size,
    pub neighbours: Neighbours,
    pub line: Line,
    pub index: usize,
    pub held: Cell,
    pub bead: Cell,
}

/// One pass over the lines of a board.
struct Pass<'a> {
    task: Task<'a>,
    settled_lines: usize,
    meter: Option<&'a Meter>,
    line_starts: &'a mut Vec<usize>,
}

/// With 4 neighbours, settling cannot stop before a line's last cell, nor inside the last block. So
/// `cells`, counted from the start of `line`, may have to be raised.
fn with_inseparable_cells(cells: usize, line: Line) -> usize {
    if line.rest == LAST_BLOCK {
        LAST_BLOCK.area() - 1
    } else if cells + 1 == line.len {
        line.len
    } else {
        cells
    }
}

impl Pass<'_> {
    /// False if the last two beads stay swapped.
    fn run(self, mut settler: Settler<impl Finder, impl Tally>) -> bool {
        let Task { size, target, .. } = self.task;
        let mut lines = peel::lines(size);
        // The last cell is the held bead's.
        let mut cells_left = self.task.cells.min(size.area() - 1);
        for cell in lines.by_ref().take(self.settled_lines).flat_map(Line::cells) {
            settler.skip(cell);
            cells_left -= 1;
        }
        self.line_starts.truncate(self.settled_lines);
        for line in lines {
            if cells_left == 0 {
                break;
            }
            if self.task.neighbours == Neighbours::Four {
                cells_left = with_inseparable_cells(cells_left, line);
            }
            // An answer must be whole, so a search that is cancelled ends by the quickest way.
            if self.task.search != Search::Auto && self.meter.is_some_and(Meter::has_run_out) {
                settler.set_search(Search::Auto);
            }
            self.line_starts.push(settler.moves());
            for index in 0..line.len.min(cells_left) {
                if !settler.settle(line, index, target[size.index(line.cell(index))]) {
                    return false;
                }
            }
            cells_left = cells_left.saturating_sub(line.len);
        }
        true
    }
}
