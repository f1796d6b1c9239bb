//! What a reader is told about its input.

use crate::model::{Boards, Choice, Goal, Order, Puzzle, Rules, Size, StatedRules};

/// How instances are written down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Tell from the first lines.
    #[default]
    Auto,
    /// Numbers, with the size before each instance.
    Grid,
    /// 3×3 rotation boards with no size, which are answered by counts.
    Bnuoj,
    /// JSON Lines, a JSON array, or pretty-printed JSON.
    Jsonl,
    /// Game IDs, links and saves of Twiddle and Fifteen.
    Twiddle,
    /// Puzzle & Dragons boards, as letters or links.
    Letters,
}

impl Choice for InputFormat {
    const ALL: &'static [Self] =
        &[Self::Auto, Self::Grid, Self::Bnuoj, Self::Jsonl, Self::Twiddle, Self::Letters];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Grid => "grid",
            Self::Bnuoj => "bnuoj",
            Self::Jsonl => "jsonl",
            Self::Twiddle => "twiddle",
            Self::Letters => "letters",
        }
    }
}

/// The settings of a [`Reader`](super::Reader). Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How the instances are written down.
    pub format: InputFormat,
    /// The rules for instances that do not state their own.
    pub rules: StatedRules,
    /// If set, the input holds start boards only, and each is to be put in this order.
    pub target: Option<Order>,
    /// The size of boards that come without one.
    pub size: Option<Size>,
}

impl ReadOptions {
    /// Whether each start board is followed by its target.
    pub(crate) fn has_targets(&self) -> bool {
        self.target.is_none() && self.rules.goal != Some(Goal::Combos)
    }

    /// These options, with `puzzle` in place of their own if it is given.
    #[inline]
    pub(crate) fn for_puzzle(mut self, puzzle: Option<Puzzle>) -> Self {
        self.rules.puzzle = puzzle.or(self.rules.puzzle);
        self
    }

    /// Fills in the target of a start board that came alone.
    pub(crate) fn supply_target(&self, boards: &mut Boards, rules: &Rules) {
        if rules.is_for_combos() {
            boards.free_target();
        } else {
            boards.order_target(self.target.unwrap_or(Order::Sorted), rules.puzzle);
        }
    }
}
