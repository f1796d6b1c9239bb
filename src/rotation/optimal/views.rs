//! Which patterns each shape uses, and from which sides each is looked at.
//!
//! A pattern sorts the target cells into up to four *classes*, and asks only that each tile end in a
//! cell of its goal's class. A view is a pattern laid on the board in some way. On 4×4, one database
//! of rows gives two views:
//!
//! ```text
//! 0 0 0 0                                   0 1 2 3
//! 1 1 1 1    and, with the board turned     0 1 2 3
//! 2 2 2 2    by a quarter,                  0 1 2 3
//! 3 3 3 3                                   0 1 2 3
//! ```

use crate::model::Size;
use crate::rotation::packed::pack;
use crate::rotation::problem::Variant;
use crate::search::symmetry::Symmetry;

pub const CLASS_BITS: usize = 2;
pub const CLASSES: usize = 1 << CLASS_BITS;
pub const MOST_VIEWS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// A standard variant.
    pub variant: Variant,
    /// The class of each cell.
    pub classes: Vec<u32>,
}

impl Pattern {
    /// The packed arrangement in which every tile is in a cell of its class.
    pub fn goal(&self) -> u64 {
        pack::<CLASS_BITS>(self.classes.iter().copied())
    }
}

#[derive(Clone)]
pub struct View {
    pub pattern: Pattern,
    /// How the board is laid down to look like the pattern.
    pub symmetry: Symmetry,
    /// For each cell of the board, its index in the pattern.
    pattern_cells: Vec<usize>,
}

impl View {
    /// The class of a tile that has this goal.
    pub fn class(&self, goal: usize) -> u32 {
        self.pattern.classes[self.pattern_cells[goal]]
    }

    /// The packed arrangement of classes, of a board whose tiles have these goals.
    pub fn arrangement(&self, goals: &[usize]) -> u64 {
        let mut arrangement = 0;
        for (&goal, &cell) in goals.iter().zip(&self.pattern_cells) {
            arrangement |= u64::from(self.class(goal)) << (CLASS_BITS * cell);
        }
        arrangement
    }
}

/// The views of a board of 11 to 16 cells, those that cut off most first.
pub fn views(variant: Variant) -> Vec<View> {
    let standardiser = variant.standardiser();
    let standard = variant.image(standardiser);
    let mut views = Vec::new();
    for (drawing, sides) in drawings(standard.size) {
        let classes = drawing.chars().filter_map(|digit| digit.to_digit(10)).collect();
        let pattern = Pattern { variant: standard, classes };
        for &side in *sides {
            let symmetry = standardiser.then(side);
            let pattern_cells = symmetry.indices(variant.size).collect();
            views.push(View { pattern: pattern.clone(), symmetry, pattern_cells });
        }
    }
    views
}

/// The patterns of a standard shape, row by row, each with the sides from which it is looked at.
/// Those are turns of the whole board, which keep clockwise clockwise as a reflection would not.
fn drawings(size: Size) -> &'static [(&'static str, &'static [Symmetry])] {
    const FRONT: &[Symmetry] = &[Symmetry::IDENTITY];
    const FRONT_AND_SIDE: &[Symmetry] = &[Symmetry::IDENTITY, Symmetry::QUARTER_TURN];
    const BOTH_ENDS: &[Symmetry] = &[Symmetry::IDENTITY, Symmetry::HALF_TURN];
    match (size.rows, size.cols) {
        (4, 4) => &[("0000 1111 2222 3333", FRONT_AND_SIDE), ("0011 0011 2233 2233", FRONT)],
        (3, 5) => &[("01233 01233 01233", BOTH_ENDS), ("00000 11111 22222", FRONT)],
        (3, 4) => {
            &[("0123 0123 0123", FRONT), ("0000 1111 2222", FRONT), ("0011 2233 2233", BOTH_ENDS)]
        }
        (2, 8) => &[("00112233 00112233", FRONT), ("01122333 01122333", BOTH_ENDS)],
        (2, 7) => &[("0011223 0011223", BOTH_ENDS), ("0001110 2223332", FRONT)],
        (2, 6) => &[("001122 001122", BOTH_ENDS), ("000111 222333", FRONT)],
        _ => unreachable!("no other standard board has 11 to 16 cells"),
    }
}
