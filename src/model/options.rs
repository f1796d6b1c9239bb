//! How hard to search.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::Choice;

/// How the constructive bead solver routes the held bead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// The known short way where it is free, and breadth-first search otherwise.
    #[default]
    Auto,
    /// A breadth-first search for every step.
    Bfs,
    /// An A* search for every step.
    AStar,
}

impl Choice for Search {
    const ALL: &'static [Self] = &[Self::Auto, Self::Bfs, Self::AStar];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::AStar => "astar",
        }
    }
}

/// How much time to trade for a shorter answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Any solution, at once.
    #[default]
    Fast,
    /// A short solution, by beam search.
    Short,
    /// A proven shortest solution, or the best found within the time limit.
    Optimal,
}

impl Choice for Effort {
    const ALL: &'static [Self] = &[Self::Fast, Self::Short, Self::Optimal];

    fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Short => "short",
            Self::Optimal => "optimal",
        }
    }
}

/// The settings of a [`Solver`](crate::Solver). Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How much time to trade for a shorter answer.
    pub effort: Effort,
    /// How the constructive bead solver routes the held bead.
    pub search: Search,
    /// Leaves out the mixing of large bead boards, so that all their moves come from hauls. Drags
    /// get up to twice as long. It serves to compare the kinds of [`Search`].
    pub skips_mixing: bool,
    /// The width of the beam. By default it follows the size of the board.
    pub beam: Option<NonZeroUsize>,
    /// The time for one instance. By default 60 s for [`Effort::Optimal`], else no limit.
    pub time_limit: Option<Duration>,
}

impl Options {
    /// The time for one instance's searches, if it is limited.
    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        match self.effort {
            Effort::Fast => None,
            Effort::Short => self.time_limit,
            Effort::Optimal => self.time_limit.or(Some(Duration::from_secs(60))),
        }
    }
}

/// The settings that one instance asks for. What it leaves out comes from the run's [`Options`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatedOptions {
    /// See [`Options::effort`].
    pub effort: Option<Effort>,
    /// See [`Options::beam`].
    pub beam: Option<NonZeroUsize>,
    /// See [`Options::time_limit`].
    pub time_limit: Option<Duration>,
}

impl StatedOptions {
    /// `options`, with what is stated here in place of their own values.
    pub fn applied_to(self, options: Options) -> Options {
        Options {
            effort: self.effort.unwrap_or(options.effort),
            search: options.search,
            skips_mixing: options.skips_mixing,
            beam: self.beam.or(options.beam),
            time_limit: self.time_limit.or(options.time_limit),
        }
    }
}
