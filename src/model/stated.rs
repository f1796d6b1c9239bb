//! Rules as flags, fields and keywords state them: some given, and the rest left open.

use super::{Cell, Choice, Direction, Goal, Neighbours, Puzzle, Rules};

/// The rules that someone has stated: on a command line, in a file, or in a call. Each field is
/// that of [`Rules`], and `None` leaves it open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatedRules {
    /// See [`Rules::puzzle`].
    pub puzzle: Option<Puzzle>,
    /// See [`Rules::neighbours`].
    pub neighbours: Option<Neighbours>,
    /// See [`Rules::hold`].
    pub hold: Option<Cell>,
    /// See [`Rules::goal`].
    pub goal: Option<Goal>,
    /// See [`Rules::max_moves`].
    pub max_moves: Option<u32>,
    /// See [`Rules::direction`].
    pub direction: Option<Direction>,
    /// See [`Rules::block`].
    pub block: Option<u16>,
}

impl StatedRules {
    /// These rules, with what they leave open taken from `weaker`.
    #[must_use]
    pub fn or(self, weaker: Self) -> Self {
        Self {
            puzzle: self.puzzle.or(weaker.puzzle),
            neighbours: self.neighbours.or(weaker.neighbours),
            hold: self.hold.or(weaker.hold),
            goal: self.goal.or(weaker.goal),
            max_moves: self.max_moves.or(weaker.max_moves),
            direction: self.direction.or(weaker.direction),
            block: self.block.or(weaker.block),
        }
    }

    /// These rules, with defaults for what they leave open. Combos default to four neighbours.
    #[inline]
    pub fn resolve(self) -> Rules {
        let usual = Rules::new(self.puzzle.unwrap_or_default());
        let goal = self.goal.unwrap_or(usual.goal);
        let usual_neighbours = match goal {
            Goal::Target => usual.neighbours,
            Goal::Combos => Neighbours::Four,
        };
        Rules {
            puzzle: usual.puzzle,
            neighbours: self.neighbours.unwrap_or(usual_neighbours),
            hold: self.hold,
            goal,
            max_moves: self.max_moves,
            direction: self.direction.unwrap_or(usual.direction),
            block: self.block.unwrap_or(usual.block),
        }
    }

    /// Whether `rule` is stated.
    pub fn states(&self, rule: Rule) -> bool {
        match rule {
            Rule::Puzzle => self.puzzle.is_some(),
            Rule::Neighbours => self.neighbours.is_some(),
            Rule::Hold => self.hold.is_some(),
            Rule::Goal => self.goal.is_some(),
            Rule::MaxMoves => self.max_moves.is_some(),
            Rule::Direction => self.direction.is_some(),
            Rule::Block => self.block.is_some(),
        }
    }

    /// Whether `rule`, as stated here, has its effect on an instance that is played by `rules`.
    pub fn applies(&self, rule: Rule, rules: &Rules) -> bool {
        let is_beads = rules.puzzle == Puzzle::Beads;
        match rule {
            Rule::Puzzle => self.puzzle == Some(rules.puzzle),
            // A sliding puzzle has its own, but to state the same is no mistake.
            Rule::Neighbours if !is_beads => {
                rules.puzzle.is_drag() && self.neighbours == Some(rules.neighbours)
            }
            Rule::Hold if !is_beads => rules.puzzle.is_drag() && self.hold == rules.hold,
            Rule::Neighbours | Rule::Hold => true,
            Rule::Goal => is_beads || self.goal == Some(Goal::Target),
            Rule::MaxMoves => rules.is_for_combos(),
            Rule::Direction | Rule::Block => rules.puzzle == Puzzle::Rotation,
        }
    }
}

/// One of the fields of [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// [`Rules::puzzle`].
    Puzzle,
    /// [`Rules::neighbours`].
    Neighbours,
    /// [`Rules::hold`].
    Hold,
    /// [`Rules::goal`].
    Goal,
    /// [`Rules::max_moves`].
    MaxMoves,
    /// [`Rules::direction`].
    Direction,
    /// [`Rules::block`].
    Block,
}

impl Choice for Rule {
    const ALL: &'static [Self] = &[
        Self::Puzzle,
        Self::Neighbours,
        Self::Hold,
        Self::Goal,
        Self::MaxMoves,
        Self::Direction,
        Self::Block,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Neighbours => "neighbours",
            Self::Hold => "hold",
            Self::Goal => "goal",
            Self::MaxMoves => "max_moves",
            Self::Direction => "direction",
            Self::Block => "block",
        }
    }
}
