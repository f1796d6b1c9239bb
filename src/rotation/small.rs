//! Shortest solutions of boards with up to 10 cells.
//!
//! For one board, a search from both ends is quicker than opening a table, let alone building one.
//! So the solver searches until its searches have cost a fair part of what the table would, and
//! looks up from then on. The answer is the same either way.

use super::distances::Distances;
use super::labelling::Labellings;
use super::meet::{Meet, Meeting};
use super::problem::{Problem, Variant};
use crate::model::{Shade, Turn};
use crate::search::permutation::factorial;
use crate::solver::Context;

/// Searches may keep one board for so many entries of a table, before it is opened from the cache.
const ENTRIES_PER_BOARD_TO_OPEN: usize = 500;
/// The same before a table that is not there is built.
const ENTRIES_PER_BOARD_TO_BUILD: usize = 16;
/// A table's file costs as much as so many entries more.
const ENTRIES_PER_FILE: usize = 50_000;
/// With more labellings than this, a board has so few arrangements that a search is quicker.
const MOST_LABELLINGS: u64 = 200;

/// Remembers its tables from one board to the next.
#[derive(Default)]
pub struct SmallSolver {
    accounts: Vec<Account>,
}

/// What the boards of one standard variant have cost so far.
struct Account {
    standard: Variant,
    boards_searched: usize,
    distances: Option<Distances>,
}

impl SmallSolver {
    /// A shortest solution, if there is any.
    pub fn solve(&mut self, problem: Problem, context: Context) -> Option<Vec<Turn>> {
        if problem.start == problem.target {
            return Some(Vec::new());
        }
        let symmetry = problem.variant.standardiser();
        let standard = problem.variant.image(symmetry);
        let mut start = problem.start.to_vec();
        let mut target = problem.target.to_vec();
        for (cell, image) in symmetry.indices(problem.variant.size).enumerate() {
            start[image] = small_shade(problem.start[cell], problem.target);
            target[image] = small_shade(problem.target[cell], problem.target);
        }
        let standard_problem = Problem { variant: standard, start: &start, target: &target };
        let mut turns = self.account(standard).solve(standard_problem, context)?;
        for turn in &mut turns {
            *turn = turn.image(standard.size, symmetry.inverse());
        }
        Some(turns)
    }

    fn account(&mut self, standard: Variant) -> &mut Account {
        let known = self.accounts.iter().position(|account| account.standard == standard);
        let index = known.unwrap_or_else(|| {
            self.accounts.push(Account { standard, boards_searched: 0, distances: None });
            self.accounts.len() - 1
        });
        &mut self.accounts[index]
    }
}

/// A part of a large board may hold any shades. Their first places in its target can be packed.
fn small_shade(shade: Shade, target: &[Shade]) -> Shade {
    target.iter().position(|&wanted| wanted == shade).expect("both boards hold the shade") as Shade
}

impl Account {
    fn solve(&mut self, problem: Problem, context: Context) -> Option<Vec<Turn>> {
        let labellings = Labellings::new(problem, |cell| cell);
        if labellings.count() <= MOST_LABELLINGS {
            self.open_table_if_due(context);
            if let Some(distances) = &self.distances {
                return look_up(distances, &labellings);
            }
        }
        let mut meet = Meet::new(problem);
        let meeting = meet.resume(usize::MAX);
        self.boards_searched += meet.boards();
        match meeting {
            Meeting::Shortest(turns) => Some(turns),
            Meeting::Unreachable => None,
            Meeting::Unfinished => unreachable!("the search had no limit"),
        }
    }

    fn open_table_if_due(&mut self, context: Context) {
        let Variant { size, direction } = self.standard;
        let cost = factorial(size.area()) + ENTRIES_PER_FILE;
        if self.distances.is_some() || self.boards_searched < cost / ENTRIES_PER_BOARD_TO_OPEN {
            return;
        }
        let is_worth_building = self.boards_searched >= cost / ENTRIES_PER_BOARD_TO_BUILD;
        if is_worth_building || Distances::is_stored(self.standard, context.tables) {
            // Where the table cannot be had, searching goes on, and pays for the next try.
            self.distances = Distances::open(size, direction, context.tables, context.meter).ok();
            self.boards_searched = 0;
        }
    }
}

/// The first of the shortest solutions of all labellings.
fn look_up(distances: &Distances, labellings: &Labellings) -> Option<Vec<Turn>> {
    let mut best: Option<Vec<usize>> = None;
    labellings.for_each(|goals| {
        let Some(distance) = distances.distance(goals) else { return };
        if best.as_ref().is_some_and(|best| best.len() < usize::from(distance)) {
            return;
        }
        let codes = distances.codes(goals);
        if best.as_ref().is_none_or(|best| codes.len() < best.len() || codes < *best) {
            best = Some(codes);
        }
    });
    Some(best?.into_iter().map(|code| distances.turn(code)).collect())
}
