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
        let key = if key == "neighbors" { "neighbours" } else { key };
        Self::ALL.iter().copied().find(|field| field.name() == key)
    }
}

/// The text of each field's value.
#[derive(Default)]
pub struct Values<'a>([Option<&'a str>; Field::ALL.len()]);

impl<'a> Values<'a> {
    /// The value, unless it is missing or `null`.
    #[inline]
    pub fn get(&self, field: Field) -> Option<&'a str> {
        self.0[field as usize].filter(|&value| value != "null")
    }

    /// Sets a value, and says whether it is the field's first.
    #[inline]
    pub fn set(&mut self, field: Field, value: &'a str) -> bool {
        self.0[field as usize].replace(value).is_none()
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
