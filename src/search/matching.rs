//! Cheapest matchings between two sets of cells.

use crate::model::{Cell, Palette, Size};

const FREE: usize = usize::MAX;

/// The Hungarian method by shortest augmenting paths, with its memory.
#[derive(Default)]
pub struct Matcher {
    row_price: Vec<i64>,
    columns: Vec<Column>,
    unreached: Vec<usize>,
    reached: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Column {
    price: i64,
    row: usize,
    distance: i64,
    /// The column whose row would take this one over, or `FREE` for the row being added.
    previous: usize,
}

impl Matcher {
    /// Gives each of `rows` rows its own column, out of at least as many, at the least total cost.
    pub fn solve(&mut self, rows: usize, cols: usize, cost: impl Fn(usize, usize) -> u32) -> u64 {
        self.row_price.clear();
        self.row_price.resize(rows, 0);
        self.columns.clear();
        self.columns.resize(cols, Column { price: 0, row: FREE, distance: 0, previous: FREE });
        (0..rows).for_each(|row| self.add_row(row, &cost));
        self.pairs().map(|(row, col)| u64::from(cost(row, col))).sum()
    }

    /// The rows and columns of the last matching.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.columns.iter().enumerate().map(|(col, column)| (column.row, col));
        pairs.filter(|&(row, _)| row != FREE)
    }

    fn add_row(&mut self, new_row: usize, cost: &impl Fn(usize, usize) -> u32) {
        self.columns.iter_mut().for_each(|column| column.distance = i64::MAX);
        self.unreached.clear();
        self.unreached.extend(0..self.columns.len());
        self.reached.clear();
        let (mut row, mut last, mut distance) = (new_row, FREE, 0);
        while row != FREE {
            let base = distance - self.row_price[row];
            let mut nearest = (i64::MAX, 0);
            for (place, &col) in self.unreached.iter().enumerate() {
                let column = &mut self.columns[col];
                let through_row = base + i64::from(cost(row, col)) - column.price;
                if through_row < column.distance {
                    (column.distance, column.previous) = (through_row, last);
                }
                // Among equals a free column comes first, since it ends the search.
                let key = 2 * column.distance + i64::from(column.row != FREE);
                if key < nearest.0 {
                    nearest = (key, place);
                }
            }
            last = self.unreached.swap_remove(nearest.1);
            self.reached.push(last);
            Column { row, distance, .. } = self.columns[last];
        }
        self.row_price[new_row] += distance;
        for &col in &self.reached[..self.reached.len() - 1] {
            let column = &mut self.columns[col];
            column.price -= distance - column.distance;
            self.row_price[column.row] += distance - column.distance;
        }
        while last != FREE {
            let previous = self.columns[last].previous;
            self.columns[last].row = self.columns.get(previous).map_or(new_row, |c| c.row);
            last = previous;
        }
    }
}

/// The most cells of one shade that are matched exactly on a board of this size. The method is
/// cubic, so large boards get less; up to 30×30, everything is exact.
pub fn exact_cells(size: Size) -> usize {
    if size.area() <= 1600 { 900 } else { 96 }
}

/// For each start cell, a target cell of its shade, at a low total cost.
pub fn goals(size: Size, palette: &Palette, cost: impl Fn(Cell, Cell) -> u32) -> Vec<usize> {
    let mut goals: Vec<usize> = (0..size.area()).collect();
    let mut matcher = Matcher::default();
    for mut places in palette.places() {
        // Matching in parts would stir up a shade that is nearly all in place.
        let is_stray = |&index: &usize| palette.start[index] != palette.target[index];
        let strays = places.start.iter().copied().filter(is_stray).count();
        if places.start.len() > exact_cells(size) && 4 * strays < places.start.len() {
            places.start.retain(is_stray);
            places.target.retain(is_stray);
        }
        let [mut from, mut to] = [places.start, places.target]
            .map(|indices| indices.into_iter().map(|index| size.cell(index)).collect::<Vec<_>>());
        let mut parts = vec![(&mut from[..], &mut to[..])];
        while let Some((from, to)) = parts.pop() {
            if from.len() <= exact_cells(size) {
                matcher.solve(from.len(), to.len(), |i, j| cost(from[i], to[j]));
                matcher.pairs().for_each(|(i, j)| goals[size.index(from[i])] = size.index(to[j]));
            } else {
                parts.extend(halve(from, to));
            }
        }
    }
    goals
}

type Part<'a> = (&'a mut [Cell], &'a mut [Cell]);

/// Cuts both sets in half across the longer side of the first.
fn halve<'a>(from: &'a mut [Cell], to: &'a mut [Cell]) -> [Part<'a>; 2] {
    let extent = |axis: fn(&Cell) -> u16| {
        from.iter().map(axis).max().unwrap_or(0) - from.iter().map(axis).min().unwrap_or(0)
    };
    let tall = extent(|cell| cell.row) >= extent(|cell| cell.col);
    let [(from_low, from_high), (to_low, to_high)] = [from, to].map(|cells| {
        cells.sort_unstable_by_key(|c| if tall { (c.row, c.col) } else { (c.col, c.row) });
        cells.split_at_mut(cells.len() / 2)
    });
    [(from_low, to_low), (from_high, to_high)]
}

/// The least total distance between two sets of cells, counting one axis only.
pub fn distance_along(axis: fn(&Cell) -> u16, from: &[Cell], to: &[Cell]) -> u64 {
    let [from, to] = [from, to].map(|cells| {
        let mut places: Vec<u16> = cells.iter().map(axis).collect();
        places.sort_unstable();
        places
    });
    from.iter().zip(&to).map(|(from, to)| u64::from(from.abs_diff(*to))).sum()
}
