//! The cells of a beam's states, one slot each.

/// Long states are copied by blocks of this many cells.
const BLOCK: usize = 128;
/// Versions are first compared in groups of this many, most of which agree.
const GROUP: usize = 32;
/// States up to this long are quicker to copy whole.
const SHORT: usize = 4096;

/// States in a beam share a recent ancestor, so long ones differ in few places. Each block has a
/// version that is new with every change, and a copy skips the blocks whose versions agree.
pub struct Slots<C> {
    /// Cells per state.
    stride: usize,
    cells: Vec<C>,
    /// Blocks per state; none for short states.
    blocks: usize,
    versions: Vec<u64>,
    last_version: u64,
}

fn blocks(stride: usize) -> usize {
    if stride > SHORT { stride.div_ceil(BLOCK) } else { 0 }
}

impl<C: Copy> Slots<C> {
    pub fn bytes_per_state(stride: usize) -> usize {
        stride * size_of::<C>() + blocks(stride) * size_of::<u64>()
    }

    /// Room for `width` states of `stride` cells.
    pub fn new(width: usize, stride: usize) -> Self {
        let blocks = blocks(stride);
        Self {
            stride,
            cells: Vec::with_capacity(width * stride),
            blocks,
            versions: Vec::with_capacity(width * blocks),
            last_version: 0,
        }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.versions.clear();
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &[C] {
        &self.cells[slot * self.stride..][..self.stride]
    }

    pub fn push(&mut self, cells: &[C]) {
        assert_eq!(cells.len(), self.stride, "all states have the same length");
        self.last_version += 1;
        self.cells.extend_from_slice(cells);
        self.versions.resize(self.versions.len() + self.blocks, self.last_version);
    }

    pub fn push_copy(&mut self, from: usize) {
        self.cells.extend_from_within(from * self.stride..(from + 1) * self.stride);
        self.versions.extend_from_within(from * self.blocks..(from + 1) * self.blocks);
    }

    #[inline]
    pub fn copy(&mut self, from: usize, to: usize) {
        if self.blocks > 0 {
            self.copy_changed_blocks(from, to);
        } else if size_of::<C>() > 0 {
            let source = from * self.stride;
            self.cells.copy_within(source..source + self.stride, to * self.stride);
        }
    }

    fn copy_changed_blocks(&mut self, from: usize, to: usize) {
        let [source, copy] = two_slots(&mut self.cells, self.stride, [from, to]);
        let [source_versions, copy_versions] =
            two_slots(&mut self.versions, self.blocks, [from, to]);
        for first in (0..self.blocks).step_by(GROUP) {
            let group = first..self.blocks.min(first + GROUP);
            if source_versions[group.clone()] == copy_versions[group.clone()] {
                continue;
            }
            for block in group {
                if copy_versions[block] != source_versions[block] {
                    copy_versions[block] = source_versions[block];
                    let cells = block * BLOCK..self.stride.min((block + 1) * BLOCK);
                    copy[cells.clone()].copy_from_slice(&source[cells]);
                }
            }
        }
    }

    /// Lets `change` at a state. It must return the index of every cell that it wrote.
    #[inline]
    pub fn change<I: IntoIterator<Item = usize>>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut [C]) -> I,
    ) {
        let written = change(&mut self.cells[slot * self.stride..][..self.stride]);
        if self.blocks > 0 {
            self.last_version += 1;
            for index in written {
                self.versions[slot * self.blocks + index / BLOCK] = self.last_version;
            }
        }
    }
}

fn two_slots<T>(items: &mut [T], stride: usize, slots: [usize; 2]) -> [&mut [T]; 2] {
    let spans = slots.map(|slot| slot * stride..(slot + 1) * stride);
    items.get_disjoint_mut(spans).expect("two different slots")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::scatter;

    #[test]
    fn copying_by_blocks_equals_copying_whole() {
        const STRIDE: usize = SHORT + 300;
        let mut slots = Slots::new(3, STRIDE);
        let plain = &mut [vec![0; STRIDE], vec![1; STRIDE], vec![0; STRIDE]];
        slots.push(&plain[0]);
        slots.push(&plain[1]);
        slots.push_copy(0);
        for round in 0..5000 {
            let draw = |which: u64, limit: usize| scatter(3 * round + which) as usize % limit;
            let from = draw(0, 3);
            let to = (from + 1 + draw(1, 2)) % 3;
            let index = draw(2, STRIDE);
            slots.change(from, |cells| {
                cells[index] = round;
                [index]
            });
            plain[from][index] = round;
            if round % 4 == 0 {
                slots.copy(from, to);
                plain[to] = plain[from].clone();
            }
            assert!((0..3).all(|slot| slots.get(slot) == plain[slot]));
        }
    }
}
