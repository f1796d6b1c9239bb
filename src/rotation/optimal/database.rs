//! The pattern databases of rotation: for each arrangement of a pattern's classes, the fewest turns
//! that bring every tile to a cell of its class.

use std::sync::Arc;

use super::arrangements::Arrangements;
use super::numbering::Numbering;
use super::views::Pattern;
use crate::model::Meter;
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
            let numbering = Numbering::new(pattern.goal(), pattern.classes.len());
            let len = numbering.arrangements();
            let spec = Spec { name: name.clone(), len, seal: Seal::Trailing };
            let table =
                tables.load_pattern(&spec, meter, || Arrangements::new(pattern, &numbering))?;
            Some(Self { numbering, table })
        })
    }

    /// The function that finds the distance of a packed arrangement.
    #[inline]
    pub fn reader<'a>(&'a self) -> impl Fn(u64) -> &'a u8 {
        let table = &*self.table;
        move |classes| &table[self.numbering.number(classes)]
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
        let bytes: usize = patterns
            .iter()
            .map(|pattern| Numbering::new(pattern.goal(), pattern.classes.len()).arrangements())
            .sum();
        assert!(bytes <= 512 << 20, "{bytes}");
    }
}
