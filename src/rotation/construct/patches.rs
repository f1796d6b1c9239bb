//! Groups a board's wrong cells into *patches*: cells that lie close together, and hold among
//! themselves the very tiles that they need.

use crate::model::{Cell, Size};
use crate::rotation::problem::Problem;

/// The patches of a problem, as cell indices. Every wrong cell is in one.
pub fn find(problem: Problem) -> Vec<Vec<usize>> {
    let size = problem.variant.size;
    let mut patches = Vec::new();
    let mut left: Vec<usize> = problem.wrong_cells().collect();
    // A group that lacks a tile looks farther. At the latest, all that is left makes a patch.
    for reach in 1.. {
        if left.is_empty() {
            break;
        }
        for group in groups(size, std::mem::take(&mut left), reach) {
            if has_its_own_tiles(problem, &group) {
                patches.push(group);
            } else {
                left.extend(group);
            }
        }
    }
    patches
}

/// Splits cells into groups, such that any two within `reach` rows and columns share a group.
fn groups(size: Size, cells: Vec<usize>, reach: u16) -> Vec<Vec<usize>> {
    let mut ungrouped: Vec<Cell> = cells.into_iter().map(|index| size.cell(index)).collect();
    let mut groups = Vec::new();
    while let Some(seed) = ungrouped.pop() {
        let mut group = Vec::new();
        let mut joining = vec![seed];
        while let Some(member) = joining.pop() {
            let is_within_reach = |cell: &mut Cell| {
                cell.row.abs_diff(member.row).max(cell.col.abs_diff(member.col)) <= reach
            };
            joining.extend(ungrouped.extract_if(.., is_within_reach));
            group.push(size.index(member));
        }
        groups.push(group);
    }
    groups
}

fn has_its_own_tiles(problem: Problem, cells: &[usize]) -> bool {
    let [held, needed] = [problem.start, problem.target].map(|board| {
        let mut shades: Vec<_> = cells.iter().map(|&cell| board[cell]).collect();
        shades.sort_unstable();
        shades
    });
    held == needed
}
