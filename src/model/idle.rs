//! Finds the rules that were stated for a run, and had no effect on any of its instances.

use super::{Choice, Hint, Puzzle, Rule, Rules, StatedRules};

/// The stated rules that no instance has yet been played by.
///
/// Such a rule is most likely a sign that the input was read as another puzzle than was meant.
#[derive(Clone, Debug)]
pub struct IdleRules {
    stated: StatedRules,
    idle: Vec<Rule>,
    has_seen_any: bool,
}

impl IdleRules {
    /// Begins a run under these rules.
    pub fn new(stated: StatedRules) -> Self {
        let idle = Rule::ALL.iter().copied().filter(|&rule| stated.states(rule)).collect();
        Self { stated, idle, has_seen_any: false }
    }

    /// Notes an instance that is played by `rules`.
    #[inline]
    pub fn observe(&mut self, rules: &Rules) {
        self.has_seen_any = true;
        if !self.idle.is_empty() {
            self.idle.retain(|&rule| !self.stated.applies(rule, rules));
        }
    }

    /// Notes all that another part of the same run has observed.
    pub fn merge(&mut self, other: &Self) {
        self.has_seen_any |= other.has_seen_any;
        self.idle.retain(|rule| other.idle.contains(rule));
    }

    /// The rules that had no effect, each with a likely cure. None, if there was no instance.
    pub fn iter(&self) -> impl Iterator<Item = (Rule, Option<Hint>)> {
        self.idle.iter().filter(|_| self.has_seen_any).map(|&rule| (rule, self.cure(rule)))
    }

    fn cure(&self, rule: Rule) -> Option<Hint> {
        let puzzle = match rule {
            Rule::Puzzle => return None,
            Rule::MaxMoves => return Some(Hint::PlayForCombos),
            Rule::Neighbours | Rule::Hold | Rule::Goal => Puzzle::Beads,
            Rule::Direction | Rule::Block => Puzzle::Rotation,
        };
        (self.stated.puzzle != Some(puzzle)).then_some(Hint::NamePuzzle(puzzle))
    }
}
