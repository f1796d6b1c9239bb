//! The Hungarian method, by shortest augmenting paths.
//!
//! Rows are added one by one. Each time, Dijkstra's search finds the cheapest chain in which the
//! new row takes a column, that column's row takes another, and so on to a column that is vacant.
//! Prices on rows and columns keep every cost that the search sees from being negative.

const NONE: usize = usize::MAX;
/// The costs that may be worked out between two polls of `gives_up`.
const COSTS_PER_POLL: usize = 1 << 16;

/// Finds cheapest matchings, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Matcher {
    row_prices: Vec<i64>,
    columns: Vec<Column>,
    unreached: Vec<usize>,
    reached: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Column {
    price: i64,
    /// The row that has this column, or `NONE`.
    row: usize,
    distance: i64,
    /// The column whose row would take this one over, or `NONE` for the row being added.
    previous: usize,
}

impl Matcher {
    /// Gives each of `rows` rows its own column, out of at least as many, and returns the least
    /// total cost. It takes time cubic in the rows, so it is for few of them.
    pub fn solve(&mut self, rows: usize, cols: usize, cost: impl Fn(usize, usize) -> u32) -> u64 {
        self.solve_unless(rows, cols, cost, || false).expect("it never gives up")
    }

    /// The same for any number. It asks `gives_up` now and then, and returns `None` if that says so.
    pub fn solve_unless(
        &mut self,
        rows: usize,
        cols: usize,
        cost: impl Fn(usize, usize) -> u32,
        gives_up: impl Fn() -> bool,
    ) -> Option<u64> {
        assert!(rows <= cols, "every row needs a column");
        self.row_prices.clear();
        self.row_prices.resize(rows, 0);
        self.columns.clear();
        self.columns.resize(cols, Column { price: 0, row: NONE, distance: 0, previous: NONE });
        let mut unpolled = 0;
        for row in 0..rows {
            let vacant = self.find_chain(row, &cost);
            self.update_prices(row, vacant);
            self.shift_chain(row, vacant);
            unpolled += (self.reached.len() + 1) * cols;
            if unpolled > COSTS_PER_POLL {
                unpolled = 0;
                if gives_up() {
                    return None;
                }
            }
        }
        Some(self.pairs().map(|(row, col)| u64::from(cost(row, col))).sum())
    }

    /// The rows and columns of the last matching.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.columns.iter().enumerate().map(|(col, column)| (column.row, col));
        pairs.filter(|&(row, _)| row != NONE)
    }

    /// Returns the vacant column at the end of the cheapest chain from `new_row`.
    fn find_chain(&mut self, new_row: usize, cost: &impl Fn(usize, usize) -> u32) -> usize {
        for column in &mut self.columns {
            column.distance = i64::MAX;
        }
        self.unreached.clear();
        self.unreached.extend(0..self.columns.len());
        self.reached.clear();
        let mut col = self.reach_nearest(new_row, NONE, cost);
        while self.columns[col].row != NONE {
            self.reached.push(col);
            col = self.reach_nearest(self.columns[col].row, col, cost);
        }
        col
    }

    /// One step of the search: tries `row`, which gives up the column `from`, with every column not
    /// yet reached, and takes out the nearest of those.
    #[inline]
    fn reach_nearest(
        &mut self,
        row: usize,
        from: usize,
        cost: &impl Fn(usize, usize) -> u32,
    ) -> usize {
        let so_far = if from == NONE { 0 } else { self.columns[from].distance };
        let base = so_far - self.row_prices[row];
        let mut lowest_key = i64::MAX;
        let mut nearest = 0;
        for (place, &col) in self.unreached.iter().enumerate() {
            let column = &mut self.columns[col];
            let through_row = base + i64::from(cost(row, col)) - column.price;
            if through_row < column.distance {
                column.distance = through_row;
                column.previous = from;
            }
            // Among equals a vacant column comes first, since it ends the search.
            let key = 2 * column.distance + i64::from(column.row != NONE);
            if key < lowest_key {
                lowest_key = key;
                nearest = place;
            }
        }
        self.unreached.swap_remove(nearest)
    }

    fn update_prices(&mut self, new_row: usize, vacant: usize) {
        let distance = self.columns[vacant].distance;
        self.row_prices[new_row] += distance;
        for &col in &self.reached {
            let column = &mut self.columns[col];
            column.price -= distance - column.distance;
            self.row_prices[column.row] += distance - column.distance;
        }
    }

    /// Moves each row of the chain on to its next column.
    fn shift_chain(&mut self, new_row: usize, vacant: usize) {
        let mut col = vacant;
        while col != NONE {
            let previous = self.columns[col].previous;
            self.columns[col].row =
                if previous == NONE { new_row } else { self.columns[previous].row };
            col = previous;
        }
    }
}
