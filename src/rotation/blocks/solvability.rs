//! Whether a board can be solved, and if not, why.

use rustc_hash::FxHashSet;

use super::group::Group;
use super::homes::{Homeless, Homes};
use super::mechanism::Mechanism;
use super::motion::Motion;
use super::shape::Shape;
use super::tiles::{StartAndTarget, Tile};
use crate::model::{Boards, Direction, Instance, Palette, Reason};

/// Why no solution exists, if none does. The direction does not matter, since three turns one way
/// make one the other way.
pub fn obstacle(instance: &Instance) -> Option<Reason> {
    let boards = &instance.boards;
    if let Err(reason) = Palette::of(boards) {
        return Some(reason);
    }
    let shape = Shape::of(instance);
    let ends = StartAndTarget::of(boards);
    match shape.blocks().area() {
        _ if boards.is_solved() => None,
        0 => Some(Reason::Line),
        1 => (!one_spin_solves(shape, &ends)).then_some(Reason::OneBlock),
        _ => obstacle_in_group(shape, &ends, boards),
    }
}

fn one_spin_solves(shape: Shape, ends: &StartAndTarget) -> bool {
    let mechanism = Mechanism::new(shape, Direction::Both);
    mechanism.spins().any(|spin| mechanism.after(&ends.start, spin) == ends.target)
}

fn obstacle_in_group(shape: Shape, ends: &StartAndTarget, boards: &Boards) -> Option<Reason> {
    let group = Group::of(shape);
    let homes = Homes { group: &group, target: &ends.target, cells: shape.cells() };
    match homes.assign(&ends.start) {
        Ok(assignment) if some_assignment_is_in_group(homes, assignment) => None,
        Ok(_) if shape.is_oriented => {
            Some(obstacle_without_tilts(shape, ends, boards).unwrap_or(Reason::TiltSum))
        }
        Ok(_) if group.has_three_cycles() => Some(Reason::TilesSwapped),
        Ok(_) => Some(Reason::Unreachable),
        Err(Homeless(cell)) => {
            let colour = boards.start[cell];
            let is_odd_block = shape.block % 2 == 1;
            Some(if is_odd_block { Reason::Chessboard { colour } } else { Reason::Tilt { colour } })
        }
    }
}

fn obstacle_without_tilts(shape: Shape, ends: &StartAndTarget, boards: &Boards) -> Option<Reason> {
    let mut start = ends.start;
    for cell in 0..shape.cells() {
        start[cell] = Tile::new(start[cell].kind(), 0);
    }
    obstacle_in_group(
        Shape { is_oriented: false, ..shape },
        &StartAndTarget { start, ..*ends },
        boards,
    )
}

/// Equal tiles can share out their homes in countless ways, but all ways in one coset of the group
/// are alike, and there are few cosets. So this searches the cosets that swaps of twins lead to.
fn some_assignment_is_in_group(homes: Homes, first: Motion) -> bool {
    if homes.group.contains(&first) {
        return true;
    }
    // Swapping each home with the first of its twins is enough to make all ways.
    let mut swaps = homes.twins();
    swaps.dedup_by_key(|twins| twins.high);
    let mut seen = FxHashSet::default();
    let mut pending = vec![first];
    while let Some(assignment) = pending.pop() {
        for twins in &swaps {
            let coset = homes.group.least_in_coset(twins.swapped_in(&assignment));
            if coset.is_still() {
                return true;
            }
            if seen.insert(coset) {
                pending.push(coset);
            }
        }
    }
    false
}
