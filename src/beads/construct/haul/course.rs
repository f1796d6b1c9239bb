//! An offset, taken apart for planning moves along it.

use std::hint::select_unpredictable;

use crate::model::Step;

/// So many equal steps.
#[derive(Clone, Copy)]
pub struct Straight {
    pub step: Step,
    pub times: usize,
}

/// An offset as a run along its longer axis and a run along its shorter one.
#[derive(Clone, Copy)]
pub struct Course {
    pub major: Straight,
    pub minor: Straight,
    /// One step along both at once.
    pub diagonal: Step,
}

impl Course {
    #[inline]
    pub fn new(rows: i32, cols: i32) -> Self {
        let vertical = Straight {
            step: if rows < 0 { Step::Up } else { Step::Down },
            times: rows.unsigned_abs() as usize,
        };
        let horizontal = Straight {
            step: if cols < 0 { Step::Left } else { Step::Right },
            times: cols.unsigned_abs() as usize,
        };
        let is_tall = vertical.times >= horizontal.times;
        Self {
            major: select_unpredictable(is_tall, vertical, horizontal),
            minor: select_unpredictable(is_tall, horizontal, vertical),
            diagonal: Step::towards(rows, cols),
        }
    }
}
