//! The pattern databases of rotation: for each arrangement of a pattern's classes, the fewest turns
//! that bring every tile to a cell of its class.

use std::ops::Range;
use std::sync::Arc;

use super::numbering::Numbering;
use super::views::{CLASS_BITS, Pattern};
use crate::model::Meter;
use crate::rotation::packed::{PackedTurn, pack};
use crate::search::pattern::{self, Links, Space, Way};
use crate::store::sealed::{Seal, Spec, Table};
use crate::tables::Tables;

pub struct Database {
    numbering: Numbering,
    table: Table,
}

impl Database {
    /// Maps the database from the cache, or else builds it. `None` if that was cancelled, or could
    /// not have its memory.
    pub fn open(pattern: &Pattern, tables: &Tables, meter: &Meter) -> Option<Arc<Self>> {
        let classes: String = pattern.classes.iter().map(u32::to_string).collect();
        let name = format!("pattern-v1-{}-{classes}.bin", pattern.variant);
        tables.shared(&name, meter, || {
            let space = Arrangements::new(pattern);
            let spec = Spec { name: name.clone(), len: space.states(), seal: Seal::Trailing };
            let table = tables.load_pattern(&spec, &space, meter)?;
            Some(Self { numbering: space.numbering, table })
        })
    }

    /// The function that finds the distance of a packed arrangement.
    #[inline]
    pub fn reader<'a>(&'a self) -> impl Fn(u64) -> &'a u8 {
        let table = &*self.table;
        move |classes| &table[self.numbering.number(classes)]
    }
}

/// All arrangements of a pattern's classes, and the turns between them.
struct Arrangements {
    numbering: Numbering,
    goal: u64,
    forwards: Vec<PackedTurn<CLASS_BITS>>,
    backwards: Vec<PackedTurn<CLASS_BITS>>,
}

impl Arrangements {
    fn new(pattern: &Pattern) -> Self {
        let size = pattern.variant.size;
        let turns = pattern.variant.turns();
        let goal = pack::<CLASS_BITS>(pattern.classes.iter().copied());
        Self {
            numbering: Numbering::new(goal, size.area()),
            goal,
            forwards: PackedTurn::each(size, turns.iter().copied()),
            backwards: PackedTurn::each(size, turns.iter().map(|turn| turn.inverse())),
        }
    }
}

impl pattern::Space for Arrangements {
    fn states(&self) -> usize {
        self.numbering.arrangements()
    }

    fn goal(&self) -> usize {
        self.numbering.number(self.goal)
    }

    fn runs(&self) -> usize {
        self.numbering.runs()
    }

    fn run(&self, run: usize) -> Range<usize> {
        self.numbering.numbers_of(run)
    }

    fn links(&self, run: usize, way: Way) -> impl Links {
        let turns = if way == Way::Forwards { &self.forwards } else { &self.backwards };
        Turning { numbering: &self.numbering, board_at: self.numbering.boards_of(run), turns }
    }
}

struct Turning<'a, F> {
    numbering: &'a Numbering,
    board_at: F,
    turns: &'a [PackedTurn<CLASS_BITS>],
}

impl<F: Fn(usize) -> u64> Links for Turning<'_, F> {
    #[inline]
    fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        let board = (self.board_at)(place);
        self.turns.iter().map(move |turn| self.numbering.number(turn.apply(board)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::{Choice, Direction, Size};
    use crate::rotation::optimal::views::{MOST_VIEWS, views};
    use crate::rotation::problem::Variant;

    #[test]
    fn the_databases_of_all_shapes_and_directions_total_under_512_mib() {
        let mut patterns = HashSet::new();
        for [rows, cols] in [[2, 6], [2, 7], [2, 8], [3, 4], [3, 5], [4, 4]] {
            for size in [Size::new(rows, cols), Size::new(cols, rows)] {
                for &direction in Direction::ALL {
                    let views = views(Variant { size, direction });
                    assert!(views.len() <= MOST_VIEWS);
                    patterns.extend(views.into_iter().map(|view| view.pattern));
                }
            }
        }
        let bytes: usize = patterns.iter().map(|pattern| Arrangements::new(pattern).states()).sum();
        assert!(bytes <= 512 << 20, "{bytes}");
    }
}
