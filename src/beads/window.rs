//! The part of a board that a drag has reason to visit, cut out as a problem of its own. That makes
//! the work and the answer follow the damage, and not the size of the board.
//!
//! ```text
//!  . . . . . . . .
//!  . ┌───────┐ . .     x  a wrong cell
//!  . │. . . .│ . .
//!  . │. x x .│ . .     a window with a margin of 1
//!  . │. . . .│ . .
//!  . └───────┘ . .
//! ```

use super::pattern;
use super::problem::{ANY, Problem};
use super::rectangle::Rectangle;
use crate::model::{BeadRules, Cell, Path, Size, Step};

/// A rectangle round the wrong cells and the held bead. It is mirrored so that the cells that ask
/// for a bead lie towards its top left: boards are settled from there, and the free cells that come
/// after the last such cell cost nothing.
pub struct Window {
    pub problem: Problem,
    margin: u16,
    rectangle: Rectangle,
    mirror: Mirror,
}

/// Flips a board from top to bottom, from left to right, both or neither. It undoes itself.
#[derive(Clone, Copy)]
struct Mirror {
    size: Size,
    flips_rows: bool,
    flips_cols: bool,
}

impl Window {
    /// The window with this margin, unless it has too few beads for its cells. The problem must not
    /// be solved already.
    pub fn new(whole: &Problem, margin: u16) -> Option<Self> {
        let rectangle = Rectangle::around(whole.cells_to_visit()).grown(margin, whole.size);
        let size = rectangle.size();
        let index_of = |cell| whole.size.index(rectangle.outer(cell));
        let asking_cells = size.cells().filter(|&cell| whole.target[index_of(cell)] != ANY);
        let mirror = Mirror::facing(size, asking_cells);

        let hold = whole.rules.hold.map(|cell| mirror.cell(rectangle.inner(cell)));
        let indices: Vec<usize> = size.cells().map(|cell| index_of(mirror.cell(cell))).collect();
        let problem = whole.part(size, BeadRules { hold, ..whole.rules }, &indices)?;
        Some(Self { problem, margin, rectangle, mirror })
    }

    /// About the smallest window in which a solvable problem stays solvable.
    pub fn tight(whole: &Problem) -> Self {
        let mut margin = 1;
        loop {
            let window = Self::new(whole, margin);
            if let Some(window) = window.filter(|window| pattern::check(&window.problem).is_ok()) {
                return window;
            }
            assert!(
                usize::from(margin) < whole.size.rows.max(whole.size.cols),
                "the problem is solvable"
            );
            margin *= 2;
        }
    }

    /// A window with room to spare: a tight one would cramp a beam.
    pub fn roomy(whole: &Problem) -> Self {
        let tight = Self::tight(whole);
        if tight.problem.size == whole.size {
            return tight;
        }
        Self::new(whole, 2 * tight.margin + 1).expect("it has more beads to spare than a tight one")
    }

    /// Turns a drag in the window into the same drag on the whole board.
    pub fn restore(&self, mut path: Path) -> Path {
        path.first = self.rectangle.outer(self.mirror.cell(path.first));
        let mirrored = Step::ALL.map(|step| self.mirror.step(step));
        for step in &mut path.steps {
            *step = mirrored[step.index()];
        }
        path
    }
}

impl Mirror {
    /// The mirror that brings `cells` nearest to the top left on the whole.
    fn facing(size: Size, cells: impl Iterator<Item = Cell>) -> Self {
        let mut below_middle = 0;
        let mut right_of_middle = 0;
        for cell in cells {
            below_middle += 2 * i64::from(cell.row) - (size.rows as i64 + 1);
            right_of_middle += 2 * i64::from(cell.col) - (size.cols as i64 + 1);
        }
        Self { size, flips_rows: below_middle > 0, flips_cols: right_of_middle > 0 }
    }

    fn cell(self, cell: Cell) -> Cell {
        let row = if self.flips_rows { self.size.rows as u16 + 1 - cell.row } else { cell.row };
        let col = if self.flips_cols { self.size.cols as u16 + 1 - cell.col } else { cell.col };
        Cell::new(row, col)
    }

    fn step(self, step: Step) -> Step {
        let flip = |offset: i16, flips: bool| i32::from(if flips { -offset } else { offset });
        let (rows, cols) = step.offset();
        Step::towards(flip(rows, self.flips_rows), flip(cols, self.flips_cols))
    }
}
