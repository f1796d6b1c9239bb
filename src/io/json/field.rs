//! The fields of a JSON instance.

use crate::io::read::text::is_near;
use crate::model::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Start,
    Target,
    Id,
    Puzzle,
    Neighbours,
    Hold,
    Goal,
    MaxMoves,
    Direction,
    Block,
    Orientation,
    Effort,
    Beam,
    TimeLimit,
}

impl Choice for Field {
    const ALL: &'static [Self] = &[
        Self::Start,
        Self::Target,
        Self::Id,
        Self::Puzzle,
        Self::Neighbours,
        Self::Hold,
        Self::Goal,
        Self::MaxMoves,
        Self::Direction,
        Self::Block,
        Self::Orientation,
        Self::Effort,
        Self::Beam,
        Self::TimeLimit,
    ];

    #[inline]
    fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target => "target",
            Self::Id => "id",
            Self::Puzzle => "puzzle",
            Self::Neighbours => "neighbours",
            Self::Hold => "hold",
            Self::Goal => "goal",
            Self::MaxMoves => "max_moves",
            Self::Direction => "direction",
            Self::Block => "block",
            Self::Orientation => "orientation",
            Self::Effort => "effort",
            Self::Beam => "beam",
            Self::TimeLimit => "time_limit",
        }
    }
}

impl Field {
    /// The field with exactly this key.
    #[inline]
    pub fn with_key(key: &str) -> Option<Self> {
        // A match compiles to a few comparisons of whole words, where a search would call `memcmp`.
        Some(match key {
            "start" => Self::Start,
            "target" => Self::Target,
            "id" => Self::Id,
            "puzzle" => Self::Puzzle,
            "neighbours" | "neighbors" => Self::Neighbours,
            "hold" => Self::Hold,
            "goal" => Self::Goal,
            "max_moves" => Self::MaxMoves,
            "direction" => Self::Direction,
            "block" => Self::Block,
            "orientation" => Self::Orientation,
            "effort" => Self::Effort,
            "beam" => Self::Beam,
            "time_limit" => Self::TimeLimit,
            _ => return None,
        })
    }
}

/// The text of each field's value.
#[derive(Default)]
pub struct Values<'a> {
    /// Empty where the field is missing or `null`.
    texts: [&'a str; Field::ALL.len()],
    /// A bit for each field that has come.
    seen: u16,
}

impl<'a> Values<'a> {
    /// The value, unless it is missing or `null`.
    #[inline]
    pub fn get(&self, field: Field) -> Option<&'a str> {
        Some(self.texts[field as usize]).filter(|text| !text.is_empty())
    }

    /// Sets a value, and says whether it is the field's first.
    #[inline]
    pub fn set(&mut self, field: Field, value: &'a str) -> bool {
        let bit = 1 << field as usize;
        let is_first = self.seen & bit == 0;
        self.seen |= bit;
        if value != "null" {
            self.texts[field as usize] = value;
        }
        is_first
    }
}

/// Tells which field an unknown key was meant as. Most are the user's own, and come in every record.
#[derive(Default)]
pub struct Speller {
    known: Vec<(String, Option<Field>)>,
}

impl Speller {
    /// So many keys are remembered.
    const MEMORY: usize = 32;
    /// A longer key is nowhere near any field's.
    const LONGEST_KEY: usize = 24;

    pub fn meant_by(&mut self, key: &str) -> Option<Field> {
        if key.len() > Self::LONGEST_KEY {
            return None;
        }
        if let Some((_, meant)) = self.known.iter().find(|(known, _)| known == key) {
            return *meant;
        }
        let meant = Field::ALL.iter().copied().find(|field| is_near(key, field.name()));
        if self.known.len() < Self::MEMORY {
            self.known.push((key.to_owned(), meant));
        }
        meant
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_is_found_by_its_name() {
        for &field in Field::ALL {
            assert_eq!(Field::with_key(field.name()), Some(field));
        }
    }
}
