//! The ways to tell equal tiles apart. Tables know only where each tile must go, so a board with
//! repeated tiles is as far from its target as the nearest of its *labellings*: the ways to give
//! each tile a target cell of its shade as its own goal.

use super::packed::MOST_CELLS;
use super::problem::Problem;

/// The labellings of a packed board. Goals that the caller cannot tell apart are of one *kind*, and
/// labellings that differ only among goals of one kind count as one.
pub struct Labellings<'a> {
    problem: Problem<'a>,
    /// For each target cell, the last cell before it that has its shade and its kind.
    earlier_twins: [Option<u8>; MOST_CELLS],
}

impl<'a> Labellings<'a> {
    /// `kind` is given the index of a target cell.
    pub fn new<K: PartialEq>(problem: Problem<'a>, kind: impl Fn(usize) -> K) -> Self {
        let target = problem.target;
        let mut earlier_twins = [None; MOST_CELLS];
        for cell in 0..target.len() {
            let is_twin =
                |&other: &usize| target[other] == target[cell] && kind(other) == kind(cell);
            earlier_twins[cell] = (0..cell).rfind(is_twin).map(|twin| twin as u8);
        }
        Self { problem, earlier_twins }
    }

    /// Whether any two goals of one shade are of one kind.
    pub fn has_twins(&self) -> bool {
        self.earlier_twins.iter().any(Option::is_some)
    }

    /// For each shade, the orders of its goals over the orders of those of each kind; multiplied.
    pub fn count(&self) -> u64 {
        let target = self.problem.target;
        let mut orders = 1;
        let mut orders_of_twins = 1;
        for cell in 0..target.len() {
            orders *= target[..=cell].iter().filter(|&&shade| shade == target[cell]).count() as u64;
            let twin_of = |&twin: &u8| self.earlier_twins[usize::from(twin)];
            orders_of_twins *= std::iter::successors(Some(cell as u8), twin_of).count() as u64;
        }
        orders / orders_of_twins
    }

    /// Calls `found` with each labelling: for every start cell, its tile's goal.
    pub fn for_each(&self, mut found: impl FnMut(&[u8])) {
        self.complete(&mut Vec::with_capacity(MOST_CELLS), 0, &mut found);
    }

    /// `taken` has a bit for each of `goals`.
    fn complete(&self, goals: &mut Vec<u8>, taken: u32, found: &mut impl FnMut(&[u8])) {
        let Some(&shade) = self.problem.start.get(goals.len()) else { return found(goals) };
        let is_taken = |goal: u8| taken >> goal & 1 == 1;
        for (goal, &wanted) in (0..).zip(self.problem.target) {
            // Twins are taken in order, since any other order would come to the same.
            let is_due = || self.earlier_twins[usize::from(goal)].is_none_or(is_taken);
            if wanted == shade && !is_taken(goal) && is_due() {
                goals.push(goal);
                self.complete(goals, taken | 1 << goal, found);
                goals.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::table;

    #[test]
    fn as_many_labellings_are_listed_as_are_counted() {
        let start = [0, 1, 0, 0, 2, 1, 0, 1, 0];
        let target = [0, 0, 0, 0, 0, 1, 1, 1, 2];
        let problem = Problem { variant: table::VARIANT, start: &start, target: &target };
        // With cells for kinds, 5! 3!. With rows for kinds, 5! / (3! 2!) and 3! / 2!.
        for (cells_per_kind, expected) in [(1, 720), (3, 30), (9, 1)] {
            let labellings = Labellings::new(problem, |cell| cell / cells_per_kind);
            let mut listed = 0;
            labellings.for_each(|goals| {
                assert!(goals.iter().map(|&goal| target[usize::from(goal)]).eq(start));
                listed += 1;
            });
            assert_eq!([labellings.count(), listed], [expected; 2]);
        }
    }
}
