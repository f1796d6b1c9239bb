//! Writes paths and turns from tables of snippets. For long answers this is most of the work.

use super::output::Output;
use super::snippet::{Snippet, Snippets};
use crate::model::{Cell, MAX_ROTATION_SIDE, MAX_SIDE, Path, Size, Step, Turn};

/// Boards with sides below this have a snippet for each cell; others, for each row and column.
const SMALL_SIDE: usize = 64;
/// More than any row or column.
const LARGE_SIDE: usize = (MAX_SIDE + 1).next_power_of_two();

/// Moves are written a block at a time, so that one request for room serves them all.
const BLOCK: usize = 256;
const BLOCK_BYTES: usize = BLOCK * 2 * Snippet::CAPACITY;
/// So many snippets are loaded before any is stored. Where speculative store bypass is off, as on
/// many virtual machines, a load waits for every earlier store whose address is not yet known.
const GROUP: usize = 4;

/// One way to write a cell as two snippets, such as `[3,` and `12]`.
struct CellStyle {
    rows: Snippets<LARGE_SIDE>,
    cols: Snippets<LARGE_SIDE>,
}

impl CellStyle {
    const fn new(before: &str, between: &str, after: &str) -> Self {
        Self { rows: Snippets::numbers(before, between), cols: Snippets::numbers("", after) }
    }
}

/// A snippet for each cell of a small board, by its [`small_index`].
type SmallCells = Snippets<{ SMALL_SIDE * SMALL_SIDE }>;

#[inline(always)]
fn small_index(cell: Cell) -> usize {
    const { assert!(MAX_ROTATION_SIDE < SMALL_SIDE) };
    usize::from(cell.row) * SMALL_SIDE + usize::from(cell.col)
}

const fn small_cells(before: &str, between: &str, after: &str) -> SmallCells {
    let mut cells = Snippets::EMPTY;
    let mut index = 0;
    while index < SMALL_SIDE * SMALL_SIDE {
        let row = Snippet::new(before).then_number(index / SMALL_SIDE).then(between);
        cells.set(index, row.then_number(index % SMALL_SIDE).then(after));
        index += 1;
    }
    cells
}

/// One way to write the cells of a path.
pub(crate) struct PathStyle {
    halves: CellStyle,
    whole: SmallCells,
}

impl PathStyle {
    /// Each cell is `before`, its row, `between`, its column, and `after`.
    pub const fn new(before: &str, between: &str, after: &str) -> Self {
        let whole = small_cells(before, between, after);
        Self { halves: CellStyle::new(before, between, after), whole }
    }

    /// Writes every cell after the first, of a path that stays on a board of this size.
    pub fn write_steps(&self, out: &mut Output, size: Size, path: &Path) {
        if size.rows.max(size.cols) < SMALL_SIDE {
            let mut walk = CellCursor::new(path.first, SMALL_SIDE);
            for block in path.steps.chunks(BLOCK) {
                let len = self.write_whole_cells(out.room(), &mut walk, block);
                out.wrote(len);
            }
        } else {
            let mut walk = CellCursor::new(path.first, LARGE_SIDE);
            for block in path.steps.chunks(BLOCK) {
                let len = self.write_halves(out.room(), &mut walk, block);
                out.wrote(len);
            }
        }
    }

    /// Returns how many bytes it wrote.
    #[inline(always)]
    fn write_whole_cells(
        &self,
        room: &mut [u8; BLOCK_BYTES],
        walk: &mut CellCursor,
        steps: &[Step],
    ) -> usize {
        let mut len = 0;
        let (groups, rest) = steps.as_chunks::<GROUP>();
        for group in groups {
            let mut snippets = [Snippet::EMPTY; GROUP];
            for (snippet, &step) in snippets.iter_mut().zip(group) {
                *snippet = self.whole.get(walk.take(step));
            }
            for snippet in snippets {
                len = snippet.write_at(room, len);
            }
        }
        for &step in rest {
            len = self.whole.get(walk.take(step)).write_at(room, len);
        }
        len
    }

    /// Returns how many bytes it wrote.
    #[inline(always)]
    fn write_halves(
        &self,
        room: &mut [u8; BLOCK_BYTES],
        walk: &mut CellCursor,
        steps: &[Step],
    ) -> usize {
        let mut len = 0;
        for &step in steps {
            let index = walk.take(step);
            let row = self.halves.rows.get(index / LARGE_SIDE);
            let col = self.halves.cols.get(index % LARGE_SIDE);
            len = row.write_at(room, len);
            len = col.write_at(room, len);
        }
        len
    }
}

/// The held bead's cell as one number, `row * width + col`, to which a step is one addition.
struct CellCursor {
    index: usize,
    strides: [isize; 8],
}

impl CellCursor {
    #[inline(always)]
    fn new(first: Cell, width: usize) -> Self {
        let index = usize::from(first.row) * width + usize::from(first.col);
        Self { index, strides: Step::strides(width) }
    }

    #[inline(always)]
    fn take(&mut self, step: Step) -> usize {
        self.index = self.index.wrapping_add_signed(self.strides[step.index()]);
        self.index
    }
}

/// One way to write turns.
pub(crate) struct TurnStyle {
    cells: SmallCells,
    /// Indexed by whether the turn is clockwise.
    endings: [Snippet; 2],
}

impl TurnStyle {
    /// Each turn is `before`, its row, `between`, its column, and one of the two endings.
    pub const fn new(before: &str, between: &str, clockwise: &str, anticlockwise: &str) -> Self {
        Self {
            cells: small_cells(before, between, ""),
            endings: [Snippet::new(anticlockwise), Snippet::new(clockwise)],
        }
    }

    /// Writes turns whose blocks lie on a rotation board, which is always a small one.
    #[inline]
    pub fn write(&self, out: &mut Output, turns: &[Turn]) {
        for block in turns.chunks(BLOCK) {
            let room = out.room::<BLOCK_BYTES>();
            let mut len = 0;
            for turn in block {
                let cell = self.cells.get(small_index(turn.cell));
                let ending = self.endings[usize::from(turn.clockwise)];
                len = cell.write_at(room, len);
                len = ending.write_at(room, len);
            }
            out.wrote(len);
        }
    }
}
