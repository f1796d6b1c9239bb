//! The length of a minimum spanning tree over cells, by Prim's algorithm.

use crate::model::{Cell, Neighbours};

/// Cells are handled in whole groups of this many, which the compiler turns into vectors.
const LANES: usize = 16;
/// The row and column of a filler: farther from any cell than all others are.
const FAR_AWAY: i16 = 10_000;

/// The cells that are not yet in the tree, and then fillers up to a whole group.
#[derive(Default)]
pub struct SpanningTree {
    rows: Vec<i16>,
    cols: Vec<i16>,
    /// Each cell's distance from the tree.
    distances: Vec<i16>,
}

impl SpanningTree {
    /// The length of the shortest tree that joins `root` and `cells`.
    pub fn length(
        &mut self,
        root: Cell,
        cells: impl ExactSizeIterator<Item = Cell>,
        neighbours: Neighbours,
    ) -> i64 {
        let count = cells.len();
        for list in [&mut self.rows, &mut self.cols, &mut self.distances] {
            list.clear();
            list.resize(count.next_multiple_of(LANES), FAR_AWAY);
        }
        for (place, cell) in cells.enumerate() {
            self.rows[place] = cell.row as i16;
            self.cols[place] = cell.col as i16;
        }
        match neighbours {
            Neighbours::Four => self.grow::<false>(root, count),
            Neighbours::Eight => self.grow::<true>(root, count),
        }
    }

    /// Adds the nearest cell to the tree, so many times.
    fn grow<const DIAGONALS: bool>(&mut self, root: Cell, count: usize) -> i64 {
        let mut length = 0;
        let mut newest = root;
        for last in (0..count).rev() {
            let least = self.lower_distances::<DIAGONALS>(newest, last / LANES + 1);
            let nearest = self.find(least);
            length += i64::from(least);
            newest = Cell::new(self.rows[nearest] as u16, self.cols[nearest] as u16);
            for list in [&mut self.rows, &mut self.cols, &mut self.distances] {
                list[nearest] = list[last];
                list[last] = FAR_AWAY;
            }
        }
        length
    }

    /// Lowers the distances in the first groups for a cell that has joined the tree, and returns
    /// the least of them.
    #[inline]
    fn lower_distances<const DIAGONALS: bool>(&mut self, new: Cell, groups: usize) -> i16 {
        let rows = &self.rows.as_chunks::<LANES>().0[..groups];
        let cols = &self.cols.as_chunks::<LANES>().0[..groups];
        let distances = &mut self.distances.as_chunks_mut::<LANES>().0[..groups];
        let mut least = [FAR_AWAY; LANES];
        for group in 0..groups {
            let mut lowered = distances[group];
            for lane in 0..LANES {
                let down = (rows[group][lane] - new.row as i16).abs();
                let right = (cols[group][lane] - new.col as i16).abs();
                let distance = if DIAGONALS { down.max(right) } else { down + right };
                lowered[lane] = lowered[lane].min(distance);
                least[lane] = least[lane].min(lowered[lane]);
            }
            distances[group] = lowered;
        }
        least.into_iter().fold(FAR_AWAY, i16::min)
    }

    /// The place of a cell at this distance.
    #[inline]
    fn find(&self, distance: i16) -> usize {
        for (group, distances) in self.distances.as_chunks::<LANES>().0.iter().enumerate() {
            let bit = |lane: usize| u16::from(distances[lane] == distance) << lane;
            let matches = (0..LANES).fold(0, |matches, lane| matches | bit(lane));
            if matches != 0 {
                return group * LANES + matches.trailing_zeros() as usize;
            }
        }
        unreachable!("the least distance is some cell's")
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::undirected::kruskal::kruskal_indices;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn the_length_is_that_of_kruskals_tree(
            places in prop::collection::vec((1..=300u16, 1..=20u16), 1..50),
            has_diagonals: bool,
        ) {
            let neighbours = if has_diagonals { Neighbours::Eight } else { Neighbours::Four };
            let cells: Vec<Cell> = places.iter().map(|&(row, col)| Cell::new(row, col)).collect();
            let mut edges = Vec::new();
            for one in 0..cells.len() {
                for other in 0..one {
                    edges.push((one, other, neighbours.distance(cells[one], cells[other])));
                }
            }
            let expected: u32 = kruskal_indices(cells.len(), &edges).map(|edge| edge.2).sum();
            let length = SpanningTree::default().length(cells[0], cells[1..].iter().copied(), neighbours);
            prop_assert_eq!(length, i64::from(expected));
        }
    }
}
