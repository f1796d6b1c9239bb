//! Blocks of any size, and tiles that have an orientation: one method, from the moves alone.

mod bound;
mod cycles;
mod discovery;
mod group;
mod homes;
mod insertion;
mod mechanism;
mod meet;
mod motion;
mod shape;
mod solvability;
mod tiles;
mod visited;

use self::cycles::Cycles;
use self::group::Group;
use self::homes::Homes;
use self::insertion::Inserter;
use self::mechanism::Mechanism;
use self::meet::Meet;
use self::shape::Shape;
pub use self::solvability::obstacle;
use self::tiles::Ends;
use crate::model::{Answer, Effort, Instance, Moves, Solution};
use crate::solver::Context;

/// A group of at most so many members gets a shortest solution at every effort.
const ALWAYS_EXACT: u128 = 1_000_000_000;
/// The insertions of each 3-cycle that are tried for cancellations.
const TRIES: usize = 16;

/// Solves a rotation puzzle with larger blocks or orientable tiles.
pub fn solve(instance: &Instance, context: Context) -> Answer {
    let Context { options, tables, meter } = context;
    if let Some(reason) = obstacle(instance) {
        return Answer::Impossible(reason);
    }
    let shape = Shape::of(instance);
    let mechanism = Mechanism::new(shape, instance.rules.direction);
    let answer = |word: &[_], bound: usize| {
        Solution::new(Moves::Turns(mechanism.turns(word).collect()), Some(bound as u64)).into()
    };
    if instance.boards.is_solved() {
        return answer(&[], 0);
    }
    let ends = Ends::of(&instance.boards);
    let group = Group::of(shape);
    let mut meet = Meet::new(&mechanism, &ends, meter);
    if group.order().is_some_and(|order| order <= ALWAYS_EXACT) || !group.has_three_cycles() {
        let word = meet.finish();
        return answer(&word, mechanism.cost_of(&word));
    }
    let depth = if options.effort == Effort::Fast { 3 } else { 4 };
    if let Ok(Some(word)) = meet.search_to_depth(depth) {
        return answer(&word, mechanism.cost_of(&word));
    }
    let homes = Homes { group: &group, target: &ends.target, cells: shape.cells() };
    let name = format!("3-cycles of {shape:?}, {:?}", mechanism.direction);
    let cycles = tables.shared(&name, meter, || Some(Cycles::new(&mechanism, group.orbits())));
    let cycles = cycles.expect("the search for 3-cycles does not give up");
    let inserter = Inserter::new(&mechanism, &cycles, homes);
    let word = inserter.complete(inserter.mended(&ends.start, &[]), TRIES);
    answer(&word, bound::by_distances(&mechanism, homes, &ends.start).max(meet.bound()))
}
