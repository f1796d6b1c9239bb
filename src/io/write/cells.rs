//! Writes the cells of a path from ready text. For long paths this is most of the output's cost.

use crate::io::write::output::Output;
use crate::model::{MAX_SIDE, Path, Size, Step};

/// Ready text is copied as a word of this many bytes, whatever its length.
const WORD: usize = 8;
/// Cells are written a block at a time, so that one test of the room serves them all.
const BLOCK: usize = 256;
const SPAN: usize = BLOCK * 2 * WORD;
/// Boards with sides below this have a word per cell; others, one per row and one per column.
const SMALL_SIDE: usize = 64;
const NUMBERS: usize = (MAX_SIDE + 1).next_power_of_two();

/// Words and their lengths.
struct Ready<const N: usize>([[u8; WORD]; N], [usize; N]);

impl<const N: usize> Ready<N> {
    const EMPTY: Self = Self([[0; WORD]; N], [0; N]);

    const fn add_text(&mut self, index: usize, text: &str) {
        let end = self.1[index] + text.len();
        self.0[index]
            .split_at_mut(end)
            .0
            .split_at_mut(end - text.len())
            .1
            .copy_from_slice(text.as_bytes());
        self.1[index] = end;
    }

    /// Appends a number with the text before and after it.
    const fn add(&mut self, index: usize, before: &str, number: usize, after: &str) {
        self.add_text(index, before);
        let mut unit = 100;
        while unit > 0 {
            if number >= unit {
                self.0[index][self.1[index]] = b'0' + (number / unit % 10) as u8;
                self.1[index] += 1;
            }
            unit /= 10;
        }
        self.add_text(index, after);
    }

    #[inline(always)]
    fn get(&self, index: usize) -> (&[u8; WORD], usize) {
        (&self.0[index % N], self.1[index % N])
    }
}

/// One way to write a cell.
pub struct CellStyle {
    cells: Ready<{ SMALL_SIDE * SMALL_SIDE }>,
    rows: Ready<NUMBERS>,
    cols: Ready<NUMBERS>,
}

impl CellStyle {
    pub const fn new(before: &str, between: &str, after: &str) -> Self {
        let mut style = Self { cells: Ready::EMPTY, rows: Ready::EMPTY, cols: Ready::EMPTY };
        let mut index = 0;
        while index < SMALL_SIDE * SMALL_SIDE {
            style.cells.add(index, before, index / SMALL_SIDE, between);
            style.cells.add(index, "", index % SMALL_SIDE, after);
            if index < NUMBERS {
                style.rows.add(index, before, index, between);
                style.cols.add(index, "", index, after);
            }
            index += 1;
        }
        style
    }

    /// Writes every cell of a path after its first.
    pub fn write_steps(&self, out: &mut Output, size: Size, path: &Path) {
        if size.rows.max(size.cols) < SMALL_SIDE {
            walk::<SMALL_SIDE, 1, 4>(out, path, |place| [self.cells.get(place)]);
        } else {
            walk::<NUMBERS, 2, 2>(out, path, |place| {
                [self.rows.get(place / NUMBERS), self.cols.get(place)]
            });
        }
    }
}

/// Writes the `WORDS` words of each cell, which is given as `row * STRIDE + col`.
#[inline(always)]
fn walk<'a, const STRIDE: usize, const WORDS: usize, const GROUP: usize>(
    out: &mut Output,
    path: &Path,
    words: impl Fn(usize) -> [(&'a [u8; WORD], usize); WORDS],
) {
    let strides = Step::strides(STRIDE);
    let mut place = usize::from(path.first.row) * STRIDE + usize::from(path.first.col);
    let mut load = |step: Step| {
        place = place.wrapping_add_signed(strides[step.index()]) % (STRIDE * STRIDE);
        words(place).map(|(word, len)| (u64::from_ne_bytes(*word), len))
    };
    for block in path.steps.chunks(BLOCK) {
        let (room, mut len) = (out.room::<{ SPAN + WORD }>(), 0);
        let mut store = |&(word, word_len): &(u64, usize)| {
            room[len..][..WORD].copy_from_slice(&word.to_ne_bytes());
            // The mask changes nothing; it stands in for a bounds check.
            len = (len + word_len) % SPAN;
        };
        // Loads before stores, a group at a time: see "Loads first" in docs/performance.md.
        let (groups, rest) = block.as_chunks::<GROUP>();
        groups
            .iter()
            .for_each(|group| group.map(&mut load).as_flattened().iter().for_each(&mut store));
        rest.iter().for_each(|&step| load(step).iter().for_each(&mut store));
        out.wrote(len);
    }
}
