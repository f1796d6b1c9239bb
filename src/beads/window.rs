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
use crate::model::{BeadRules, Cell, Path, Size, Step};

/// A rectangle round the wrong cells and the held bead. It is mirrored so that the cells that ask
/// for a bead lie towards its top left: boards are settled from there, and the free cells that come
/// after the last such cell cost nothing.
pub struct Window {
    pub problem: Problem,
    margin: usize,
    rows: Span,
    cols: Span,
}

/// Consecutive rows, or columns, of the whole board.
#[derive(Clone, Copy)]
struct Span {
    low: u16,
    high: u16,
    is_mirrored: bool,
}

impl Window {
    /// The window with this margin, unless it has too few beads for its cells. The problem must not
    /// be solved already.
    pub fn new(whole: &Problem, margin: usize) -> Option<Self> {
        let wrong_cells = whole.wrong_cells().map(|cell| whole.size.cell(cell));
        let cells: Vec<Cell> = wrong_cells.chain(whole.rules.hold).collect();
        let mut rows = Span::covering(cells.iter().map(|cell| cell.row), margin, whole.size.rows);
        let mut cols = Span::covering(cells.iter().map(|cell| cell.col), margin, whole.size.cols);
        let size = Size::new(rows.len(), cols.len());

        let asks_for_bead = |cell: &Cell| whole.target[whole.size.index(*cell)] != ANY;
        let asking = size.cells().map(|cell| on_board(rows, cols, cell)).filter(asks_for_bead);
        let asking: Vec<Cell> = asking.collect();
        rows.face(asking.iter().map(|cell| cell.row));
        cols.face(asking.iter().map(|cell| cell.col));

        let in_window = |cell: Cell| Cell::new(rows.in_window(cell.row), cols.in_window(cell.col));
        let rules = BeadRules { hold: whole.rules.hold.map(in_window), ..whole.rules };
        let indices = size.cells().map(|cell| whole.size.index(on_board(rows, cols, cell)));
        let problem = whole.part(size, rules, &indices.collect::<Vec<_>>())?;
        Some(Self { problem, margin, rows, cols })
    }

    /// About the smallest window in which a solvable problem stays solvable.
    pub fn tight(whole: &Problem) -> Self {
        let mut margin = 1;
        loop {
            let window = Self::new(whole, margin);
            if let Some(window) = window.filter(|window| pattern::check(&window.problem).is_ok()) {
                return window;
            }
            assert!(margin < whole.size.rows.max(whole.size.cols), "the problem is solvable");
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
        path.first = on_board(self.rows, self.cols, path.first);
        let restored = Step::ALL.map(|step| {
            let (down, right) = step.offset();
            Step::towards(self.rows.oriented(down), self.cols.oriented(right))
        });
        for step in &mut path.steps {
            *step = restored[step.index()];
        }
        path
    }
}

fn on_board(rows: Span, cols: Span, cell: Cell) -> Cell {
    Cell::new(rows.on_board(cell.row), cols.on_board(cell.col))
}

impl Span {
    /// All of `places` and `margin` more at each end, on a side of this length.
    fn covering(places: impl Iterator<Item = u16> + Clone, margin: usize, side: usize) -> Self {
        let lowest = usize::from(places.clone().min().expect("some cell is wrong"));
        let highest = usize::from(places.max().expect("some cell is wrong"));
        Self {
            low: lowest.saturating_sub(margin).max(1) as u16,
            high: (highest + margin).min(side) as u16,
            is_mirrored: false,
        }
    }

    fn len(self) -> usize {
        usize::from(self.high - self.low) + 1
    }

    /// Starts the span at the end to which `places` are nearer on the whole.
    fn face(&mut self, places: impl Iterator<Item = u16>) {
        let past_middle = |place| 2 * i64::from(place) - i64::from(self.low + self.high);
        self.is_mirrored = places.map(past_middle).sum::<i64>() > 0;
    }

    fn on_board(self, place: u16) -> u16 {
        if self.is_mirrored { self.high + 1 - place } else { self.low + place - 1 }
    }

    fn in_window(self, place: u16) -> u16 {
        if self.is_mirrored { self.high + 1 - place } else { place + 1 - self.low }
    }

    fn oriented(self, offset: i16) -> i32 {
        i32::from(if self.is_mirrored { -offset } else { offset })
    }
}
