//! Blocks of any size, and tiles that have an orientation: one method, from the moves alone.
//!
//! ```text
//! solvability   is the target in reach?               group, homes
//! meet          a shortest word, if it is near        visited
//! descent       a beam gets most tiles home           space, pairs
//! insertion     3-cycles bring the rest               cycles, stored, discovery, necklaces
//! attempt       ever wider beams, in turn with meet   bound
//! ```
//!
//! All of them speak of a `shape`, its `mechanism`, `motion`s and `tiles`.

mod attempt;
mod bound;
mod cycles;
mod descent;
mod discovery;
mod group;
mod homes;
mod insertion;
mod mechanism;
mod meet;
mod motion;
mod necklaces;
mod pairs;
mod shape;
mod solvability;
mod space;
mod stored;
#[cfg(test)]
mod tests;
mod tiles;
mod visited;

use std::sync::Arc;

use self::attempt::BlockAttempt;
use self::bound::Bound;
use self::cycles::Cycles;
use self::descent::Descent;
use self::group::Group;
use self::homes::Homes;
use self::insertion::Inserter;
use self::mechanism::{Mechanism, Spin, Word};
use self::meet::Meet;
use self::pairs::PairScores;
use self::shape::Shape;
pub use self::solvability::obstacle;
use self::space::PairSpace;
use self::tiles::{StartAndTarget, Tiles};
use crate::model::{Answer, Effort, Instance, Meter, Moves, Solution};
use crate::search::schedule::Attempt;
use crate::solver::Context;

/// A group of at most so many members gets a shortest solution at every effort.
const ALWAYS_EXACT: u128 = 1_000_000_000;
/// So does any board that is at most so many turns from its target, and any for which exact search
/// needs only so many boards more.
const NEAR_TURNS: usize = 4;
const NEAR_BOARDS: usize = 8000;

/// Solves a rotation puzzle with larger blocks or orientable tiles.
pub fn solve(instance: &Instance, context: Context) -> Answer {
    if let Some(reason) = obstacle(instance) {
        return Answer::Impossible(reason);
    }
    let mechanism = Mechanism::new(Shape::of(instance), instance.rules.direction);
    if instance.boards.is_solved() {
        return shortest(&mechanism, &[]).into();
    }
    let ends = StartAndTarget::of(&instance.boards);
    let group = Group::of(mechanism.shape);
    // The few groups without 3-cycles are small too.
    if group.order().is_some_and(|order| order <= ALWAYS_EXACT) || !group.has_three_cycles() {
        return shortest(&mechanism, &Meet::new(&mechanism, &ends).finish(context.meter)).into();
    }
    solve_in_large_group(&mechanism, &group, &ends, context).into()
}

fn solve_in_large_group(
    mechanism: &Mechanism,
    group: &Group,
    ends: &StartAndTarget,
    context: Context,
) -> Solution {
    let Context { options, meter, .. } = context;
    // No time limit holds until there is a first answer, so none is ever longer than effort fast's.
    let untimed = Meter::new(meter.budget().clone());
    let mut meet = Meet::new(mechanism, ends);
    if let Some(word) = search_nearby(mechanism, &mut meet, &untimed) {
        charge(meter, &untimed);
        return shortest(mechanism, &word);
    }
    let homes = Homes { group, target: &ends.target, cells: mechanism.shape.cells() };
    let cycles = three_cycles(mechanism, group, context);
    let scores = pair_scores(mechanism, &ends.target, context);
    let inserter = Inserter::new(mechanism, &cycles, homes);
    let descent = scores.as_deref().map(|scores| Descent {
        mechanism,
        space: PairSpace::new(mechanism, scores),
        inserter: &inserter,
        ends,
    });
    let first = descent.as_ref().map(|descent| descent.run_narrow(&untimed));
    charge(meter, &untimed);
    let by_cycles_alone = || inserter.complete(inserter.bare_skeleton(&ends.start));
    let mut attempt = BlockAttempt {
        levels: first.as_ref().map_or(0, |outcome| outcome.levels),
        best: first.and_then(|outcome| outcome.word).unwrap_or_else(by_cycles_alone),
        bound: Bound::of(mechanism, homes, &ends.start),
        mechanism,
        descent,
        meet,
        meter,
    };
    if options.effort != Effort::Fast {
        attempt.schedule().run(&mut attempt, options, meter);
    }
    solution(mechanism, &attempt.best, attempt.bound())
}

/// A shortest solution, if one comes at once.
fn search_nearby(mechanism: &Mechanism, meet: &mut Meet, meter: &Meter) -> Option<Word> {
    if let Some(word) = meet.search(NEAR_TURNS, u64::MAX, meter).ok()? {
        return Some(word);
    }
    let nodes = NEAR_BOARDS / mechanism.legal_turns().len();
    meet.search(usize::MAX, nodes as u64, meter).ok()?
}

/// Counts work that was done on another meter.
fn charge(meter: &Meter, other: &Meter) {
    // If that uses up the budget, the meter remembers it.
    let _ = meter.spend(other.nodes());
}

fn three_cycles(mechanism: &Mechanism, group: &Group, context: Context) -> Arc<Cycles> {
    let name = format!("3-cycles of {}, {:?}", mechanism.shape, mechanism.direction);
    let make = || {
        let words = stored::three_cycles(mechanism.shape, group.orbits(), context.tables);
        Some(Cycles::new(mechanism, &words))
    };
    context.tables.shared(&name, context.meter, make).expect("making them does not give up")
}

/// `None` if the budget is cancelled, or has not the memory.
fn pair_scores(mechanism: &Mechanism, target: &Tiles, context: Context) -> Option<Arc<PairScores>> {
    let Context { tables, meter, .. } = context;
    let shape = mechanism.shape;
    let name = format!("pair scores of {shape}, {:?}", mechanism.direction);
    let for_distinct_tiles = tables.shared(&name, meter, || {
        let _memory = meter.lease_whole(PairScores::bytes(shape))?;
        PairScores::for_distinct_tiles(mechanism, meter.budget())
    })?;
    if (0..shape.cells()).all(|cell| target[cell].kind() == cell) {
        return Some(for_distinct_tiles);
    }
    Some(Arc::new(for_distinct_tiles.for_target(shape, target)))
}

fn shortest(mechanism: &Mechanism, word: &[Spin]) -> Solution {
    solution(mechanism, word, mechanism.cost_of(word) as u64)
}

fn solution(mechanism: &Mechanism, word: &[Spin], lower_bound: u64) -> Solution {
    Solution::new(Moves::Turns(mechanism.turns(word).collect()), Some(lower_bound))
}
