//! The two contest problems: what their statements allow, and their exact formats.

mod bnuoj;
mod codeforces;
mod strict;

use std::io::{Read, Write};

pub(super) use self::codeforces::{MOST_MOVES as CF_MOST_MOVES, SIDES as CF_SIDES};
pub(super) use self::strict::has_more_than_blanks;
use super::cursor::StreamCursor;
use super::replay::MoveFeed;
use super::statement::Statement;
use crate::io::write::{BufferedSink, text};
use crate::model::{Choice, Error, ErrorKind, Instance, Puzzle, Rules};

/// A contest problem that is one of the puzzles.
///
/// ```
/// use gridturn::Instance;
/// use gridturn::io::Contest;
///
/// let mut file = Vec::new();
/// Contest::Cf472e.write(&mut file, &[Instance::beads(&[[1, 2]], &[[2, 1]])?])?;
/// assert_eq!(Contest::Cf472e.validate(&file[..])?, 1);
/// assert!(Contest::Cf472e.validate("1 2\n1 2\n2  1\n".as_bytes()).is_err());
/// # Ok::<(), gridturn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contest {
    /// Codeforces 472E: one bead board a file, with sides of 1 to 30, colours 1 to 900 and a start
    /// that differs from its target.
    Cf472e,
    /// BNUOJ 1071: up to 50 pairs of 3×3 rotation boards, each of the tiles 1 to 9.
    Bnuoj1071,
}

impl Choice for Contest {
    const ALL: &'static [Self] = &[Self::Cf472e, Self::Bnuoj1071];

    fn name(self) -> &'static str {
        match self {
            Self::Cf472e => "cf472e",
            Self::Bnuoj1071 => "bnuoj1071",
        }
    }
}

impl Contest {
    /// The rules that its instances are played by.
    pub fn rules(self) -> Rules {
        Rules::new(match self {
            Self::Cf472e => Puzzle::Beads,
            Self::Bnuoj1071 => Puzzle::Rotation,
        })
    }

    /// The most instances in one file.
    pub fn most_instances(self) -> usize {
        match self {
            Self::Cf472e => 1,
            Self::Bnuoj1071 => bnuoj::MOST_PAIRS,
        }
    }

    /// Checks that the statement allows an instance.
    ///
    /// # Errors
    /// If it has another puzzle or other rules, or boards that the statement rules out.
    pub fn check(self, instance: &Instance) -> Result<(), Error> {
        self.check_puzzle(instance)?;
        let rules = instance.rules;
        let usual = self.rules();
        let (is_usual, name) = match self {
            Self::Cf472e => (
                rules.beads() == usual.beads() && !instance.has_free_cells(),
                "8 neighbours, any bead held and a full target",
            ),
            Self::Bnuoj1071 => (
                instance.is_plain_rotation() && rules.direction == usual.direction,
                "plain tiles and 2x2 blocks that turn either way",
            ),
        };
        if !is_usual {
            return Err(Error::new(ErrorKind::Unsupported, format!("{} has {name}", self.title())));
        }
        match self {
            Self::Cf472e => codeforces::check(&instance.boards),
            Self::Bnuoj1071 => bnuoj::check(&instance.boards),
        }
    }

    /// Writes one whole input file, in the exact format.
    ///
    /// # Errors
    /// If the statement does not allow these instances or so many, and then nothing is written; or
    /// if the destination fails.
    pub fn write(self, destination: impl Write, instances: &[Instance]) -> Result<(), Error> {
        let most = self.most_instances();
        if !(1..=most).contains(&instances.len()) {
            let allowed =
                if most == 1 { "one instance".into() } else { format!("1 to {most} instances") };
            let cause =
                format!("a file of {} holds {allowed}, not {}", self.title(), instances.len());
            return Err(Error::new(ErrorKind::PastLimit, cause));
        }
        for (index, instance) in (1..).zip(instances) {
            self.check(instance).map_err(|error| error.in_instance(index))?;
        }
        let outcome = BufferedSink::new(destination).write(|out| match self {
            Self::Cf472e => text::write_instance(out, &instances[0]),
            Self::Bnuoj1071 => bnuoj::write_input(out, instances),
        });
        outcome.map_err(|why| Error::writing(&why))
    }

    /// Checks that an input file obeys the statement to the byte, and counts its instances.
    ///
    /// # Errors
    /// The first place where it does not.
    pub fn validate(self, input: impl Read) -> Result<u64, Error> {
        let mut cursor = StreamCursor::new(input);
        let instances = match self {
            Self::Cf472e => codeforces::validate(&mut cursor).map(|()| 1)?,
            Self::Bnuoj1071 => bnuoj::validate(&mut cursor)?,
        };
        strict::end_of_file(&mut cursor)?;
        Ok(instances)
    }

    /// Checks that the contest's output format can answer an instance.
    pub(super) fn check_puzzle(self, instance: &Instance) -> Result<(), Error> {
        let (fits, boards) = match self {
            Self::Cf472e => (instance.puzzle() == Puzzle::Beads, "bead boards"),
            Self::Bnuoj1071 => (super::is_countable(instance), "3x3 rotation boards"),
        };
        if fits {
            return Ok(());
        }
        let cause = format!(
            "{} has {boards}, but this is {} {}",
            self.title(),
            instance.puzzle().name(),
            instance.size()
        );
        Err(Error::new(ErrorKind::Unsupported, cause))
    }

    pub(super) fn read_answer(
        self,
        cursor: &mut StreamCursor,
        replay: &mut MoveFeed,
    ) -> Result<Statement, Error> {
        match self {
            Self::Cf472e => codeforces::read_answer(cursor, replay),
            Self::Bnuoj1071 => bnuoj::read_answer(cursor),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Cf472e => "Codeforces 472E",
            Self::Bnuoj1071 => "BNUOJ 1071",
        }
    }
}
