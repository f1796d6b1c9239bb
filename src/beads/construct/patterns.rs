//! The known short ways of the held bead, ready to be copied into a path.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::model::{Neighbours, Step};

/// A cycle of steps, repeated to fill a block that is copied whole.
#[derive(Clone, Copy)]
pub struct Pattern {
    steps: [Step; 64],
    /// The steps in one unit of walking or pulling.
    unit: usize,
}

impl Pattern {
    /// A multiple of every cycle's length.
    const WHOLE_CYCLES: usize = 60;

    fn new(cycle: &[Step], units: usize) -> Self {
        Self { steps: from_fn(|index| cycle[index % cycle.len()]), unit: cycle.len() / units }
    }

    /// Copies too much and cuts it back, which takes no branch on the length.
    #[inline]
    pub fn append(&self, path: &mut Vec<Step>, times: usize) {
        let end = path.len() + times * self.unit;
        loop {
            let whole = path.len() + Self::WHOLE_CYCLES;
            path.extend_from_slice(&self.steps);
            path.truncate(whole.min(end));
            if whole >= end {
                return;
            }
        }
    }
}

/// A way round the hauled bead to the cell ahead of it, and the swap with it.
#[derive(Clone, Copy, Default)]
pub struct Detour {
    steps: [Step; 8],
    len: u8,
    /// The bead's neighbours that it visits, padded with the last.
    visits: [Step; 7],
}

impl Detour {
    /// Goes round one way, from the neighbour in direction `from` to the one in direction `to`.
    fn new(neighbours: Neighbours, mut from: Step, to: Step, sense: i8) -> Self {
        let mut detour = Self { visits: [to; 7], ..Self::default() };
        while from != to {
            let cuts_corner =
                neighbours == Neighbours::Eight && !from.is_diagonal() && from.turned(sense) != to;
            let next = from.turned(if cuts_corner { 2 * sense } else { sense });
            let ((row, col), (next_row, next_col)) = (from.offset(), next.offset());
            detour.push(Step::towards((next_row - row).into(), (next_col - col).into()));
            detour.visits[usize::from(detour.len) - 1] = next;
            from = next;
        }
        detour.push(to.reversed());
        detour
    }

    fn push(&mut self, step: Step) {
        self.steps[usize::from(self.len)] = step;
        self.len += 1;
    }

    /// Whether `is_open` holds for every neighbour on the way. Short ways take no branch.
    #[inline]
    pub fn is_free(&self, is_open: impl Fn(Step) -> bool) -> bool {
        let [first, second, rest @ ..] = self.visits;
        is_open(first) & is_open(second) & (self.len <= 4 || rest.into_iter().all(is_open))
    }

    #[inline]
    pub fn append(&self, path: &mut Vec<Step>) {
        let end = path.len() + usize::from(self.len);
        path.extend_from_slice(&self.steps);
        path.truncate(end);
    }
}

/// Sides are numbered 0 for clockwise of a step, and 1 for anticlockwise.
pub const SENSES: [i8; 2] = [1, -1];

/// The ways for one rule of movement.
pub struct Patterns {
    /// By step: walking straight on.
    pub line: [Pattern; 8],
    /// By step and side: from right behind the bead, passing it on that side and pulling it on.
    pub overtake: [[Pattern; 2]; 8],
    /// By step and side: after a pull to that side, pulling by the step and to the side in turn.
    pub zigzag: [[Pattern; 2]; 8],
    /// By the held bead's direction from the hauled one and the step to pull: both ways round,
    /// the shorter first.
    pub round: [[[Detour; 2]; 8]; 8],
}

impl Patterns {
    pub fn of(neighbours: Neighbours) -> &'static Self {
        static EIGHT: LazyLock<Patterns> = LazyLock::new(|| Patterns::new(Neighbours::Eight));
        static FOUR: LazyLock<Patterns> = LazyLock::new(|| Patterns::new(Neighbours::Four));
        if neighbours == Neighbours::Eight { &EIGHT } else { &FOUR }
    }

    fn new(neighbours: Neighbours) -> Self {
        // A cycle is given the step, the step to its side, and that side's sense.
        let by_step_and_side = |units, cycle: &dyn Fn(Step, Step, i8) -> Vec<Step>| {
            Step::ALL.map(|step| {
                SENSES.map(|sense| Pattern::new(&cycle(step, step.turned(2 * sense), sense), units))
            })
        };
        let eight = neighbours == Neighbours::Eight;
        let both_ways = |from, to| {
            let mut ways = SENSES.map(|sense| Detour::new(neighbours, from, to, sense));
            ways.sort_by_key(|way| way.len);
            ways
        };
        Self {
            line: Step::ALL.map(|step| Pattern::new(&[step], 1)),
            overtake: by_step_and_side(1, &|step, side, sense| match eight {
                true => vec![step.turned(sense), step.turned(-sense), step.reversed()],
                false => vec![side, step, step, side.reversed(), step.reversed()],
            }),
            zigzag: by_step_and_side(2, &|step, side, sense| match eight {
                true => {
                    vec![step.turned(sense), step.reversed(), step.turned(sense), side.reversed()]
                }
                false => vec![step, side, step.reversed(), side, step, side.reversed()],
            }),
            round: Step::ALL.map(|from| Step::ALL.map(|to| both_ways(from, to))),
        }
    }
}
