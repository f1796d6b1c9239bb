//! The built-in seeded suite of sizes, shapes and colour counts.

use std::num::NonZeroU32;

use gridturn::{Error, Instance, Puzzle, Recipe, Rules, Size};

use super::case::Case;
use super::measure::Bench;

/// Each case has about this many cells, and so takes some milliseconds.
const CASE_CELLS: usize = 10_000;

const SQUARES: &[Size] = &[
    Size::new(5, 6),
    Size::new(10, 10),
    Size::new(20, 20),
    Size::new(30, 30),
    Size::new(50, 50),
    Size::new(100, 100),
];
const STRIPS: &[Size] =
    &[Size::new(2, 30), Size::new(2, 150), Size::new(5, 180), Size::new(10, 300)];

struct BoardKind {
    name: &'static str,
    /// With `None`, all beads differ.
    colours: Option<NonZeroU32>,
    sizes: &'static [Size],
}

const KINDS: [BoardKind; 4] = [
    BoardKind { name: "distinct", colours: None, sizes: SQUARES },
    BoardKind { name: "6 colours", colours: NonZeroU32::new(6), sizes: SQUARES },
    BoardKind { name: "2 colours", colours: NonZeroU32::new(2), sizes: SQUARES },
    BoardKind { name: "distinct strips", colours: None, sizes: STRIPS },
];

/// Measures the suite under the neighbours and the hold of `rules`.
pub fn measure(bench: &mut Bench, rules: Rules) -> Result<Vec<Case>, Error> {
    let mut cases = Vec::new();
    for kind in KINDS {
        for size in kind.sizes {
            let mut recipe = Recipe::new(Puzzle::Beads);
            recipe.rows = size.rows;
            recipe.cols = size.cols;
            recipe.colours = kind.colours;
            recipe.neighbours = rules.neighbours;
            recipe.hold = rules.hold;
            let indices = 0..CASE_CELLS.div_ceil(size.area()) as u64;
            let instances: Result<Vec<Instance>, Error> =
                indices.map(|index| recipe.instance(index)).collect();
            cases.push(bench.measure(kind.name, &instances?)?);
        }
    }
    Ok(cases)
}
