//! Reads answers back, as text or JSON Lines, passing each move on as it comes.

use std::cell::Cell as Shared;
use std::fmt;
use std::io::{self, Read};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::io::json;
use crate::io::read::bnuoj::ANSWER_PREFIX;
use crate::io::read::fault::{Fault, quote};
use crate::io::read::scanner::{Gaps, Word};
use crate::io::read::source::Source;
use crate::model::{Cell, Move, Puzzle, Turn};

/// What an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Impossible,
    /// Only the number of turns.
    Count(u64),
    /// A list of moves, said to be so long.
    Moves(Option<u64>),
    /// An error record: the solver gave no answer.
    Error,
}

fn cell(row: i64, col: i64) -> Cell {
    let clamp = |number: i64| number.clamp(0, u16::MAX.into()) as u16;
    Cell::new(clamp(row), clamp(col))
}

/// Reads the answer to one instance, or gives `None` at the end of the input. In text, a drag said
/// to have more than `most_moves` moves is returned unread.
pub fn read(
    source: &mut Source,
    puzzle: Puzzle,
    most_moves: u64,
    on_move: &mut dyn FnMut(Move),
) -> Result<Option<Claim>, Fault> {
    let (count, bare) = match source.skip(Gaps::Punctuated)? {
        None => return Ok(None),
        Some('{') => return read_json(source, puzzle, on_move).map(Some),
        Some('N') if puzzle == Puzzle::Rotation => {
            for expected in ANSWER_PREFIX.split_whitespace() {
                let word = word(source)?;
                if word.text() != expected {
                    return Err(word.place.fault(format!(
                        "expected \"{ANSWER_PREFIX}N\", found {}",
                        quote(word.bytes())
                    )));
                }
            }
            (integer(source)?, true)
        }
        Some(_) => (integer(source)?, false),
    };
    let moves = match u64::try_from(count) {
        Ok(turns) if bare => return Ok(Some(Claim::Count(turns))),
        Ok(moves) => moves,
        Err(_) if count == -1 => return Ok(Some(Claim::Impossible)),
        Err(_) => {
            return Err(source
                .place()
                .fault(format!("{count} is neither a number of moves nor -1")));
        }
    };
    if moves <= most_moves {
        for _ in 0..moves + u64::from(puzzle == Puzzle::Beads) {
            let cell = cell(integer(source)?, integer(source)?);
            on_move(match puzzle {
                Puzzle::Beads | Puzzle::Sliding => Move::Visit(cell),
                Puzzle::Rotation => {
                    Move::Turn(Turn { cell, clockwise: is_clockwise(&word(source)?)? })
                }
            });
        }
    }
    Ok(Some(Claim::Moves(Some(moves))))
}

fn word(source: &mut Source) -> Result<Word, Fault> {
    source
        .word()?
        .ok_or_else(|| source.place().fault("truncated: the output ends within an answer"))
}

#[inline]
fn integer(source: &mut Source) -> Result<i64, Fault> {
    if let Some(number) = source.plain_number() {
        return Ok(number.into());
    }
    let word = word(source)?;
    word.text().parse().map_err(|_| {
        word.place.fault(format!("expected a whole number, found {}", quote(word.bytes())))
    })
}

fn is_clockwise(word: &Word) -> Result<bool, Fault> {
    match word.text() {
        "cw" => Ok(true),
        "ccw" => Ok(false),
        _ => Err(word.place.fault(format!("expected cw or ccw, found {}", quote(word.bytes())))),
    }
}

fn read_json(
    source: &mut Source,
    puzzle: Puzzle,
    on_move: &mut dyn FnMut(Move),
) -> Result<Claim, Fault> {
    let allowance = Shared::new(json::MAX_BYTES);
    let mut parser = serde_json::Deserializer::from_reader(Bytes { source, allowance: &allowance });
    let claim = parser.deserialize_map(Record { puzzle, on_move, allowance: &allowance });
    claim.map_err(|error| source.place().fault(json::cause_of(&error)))
}

/// Feeds the parser a byte at a time, so that it takes nothing of the next answer.
struct Bytes<'a> {
    source: &'a mut Source,
    /// Renewed by every move: a path may be of any length, but nothing else may.
    allowance: &'a Shared<usize>,
}

impl Read for Bytes<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.allowance.get().checked_sub(1).ok_or_else(|| {
            io::Error::other("the answer is past the limit of 16 MiB besides its moves")
        })?;
        self.allowance.set(left);
        let byte = self.source.peek(0).map_err(|_| io::Error::other("cannot read"))?;
        let (Some(byte), Some(first)) = (byte, buffer.first_mut()) else { return Ok(0) };
        *first = byte;
        self.source.advance_text(1);
        Ok(1)
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Status,
    Moves,
    Path,
    Turns,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolvable,
    Error,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Sense {
    Cw,
    Ccw,
}

struct Record<'a> {
    puzzle: Puzzle,
    on_move: &'a mut dyn FnMut(Move),
    allowance: &'a Shared<usize>,
}

impl<'de> Visitor<'de> for Record<'_> {
    type Value = Claim;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an answer")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Claim, A::Error> {
        let (mut status, mut moves, mut listed) = (None, None, false);
        let list = if self.puzzle == Puzzle::Beads { "path" } else { "turns" };
        while let Some(field) = fields.next_key()? {
            match (field, self.puzzle) {
                (Field::Status, _) => status = Some(fields.next_value()?),
                (Field::Moves, _) => moves = fields.next_value()?,
                (Field::Path, Puzzle::Beads) | (Field::Turns, Puzzle::Rotation) => {
                    if std::mem::replace(&mut listed, true) {
                        return Err(de::Error::duplicate_field(list));
                    }
                    fields.next_value_seed(MoveList(&mut self))?;
                }
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        match (status, moves) {
            (Some(Status::Unsolvable), _) => Ok(Claim::Impossible),
            (Some(Status::Error), _) => Ok(Claim::Error),
            _ if listed => Ok(Claim::Moves(moves)),
            (Some(Status::Solved), Some(turns)) if self.puzzle == Puzzle::Rotation => {
                Ok(Claim::Count(turns))
            }
            (Some(Status::Solved), _) => Err(de::Error::missing_field(list)),
            (None, _) => Err(de::Error::missing_field("status")),
        }
    }
}

struct MoveList<'a, 'b>(&'a mut Record<'b>);

impl<'de> DeserializeSeed<'de> for MoveList<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for MoveList<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Record { puzzle, on_move, allowance } = self.0;
        let turn = |(row, col, sense): (i64, i64, Sense)| {
            Move::Turn(Turn { cell: cell(row, col), clockwise: sense == Sense::Cw })
        };
        while let Some(next) = match puzzle {
            Puzzle::Beads | Puzzle::Sliding => {
                list.next_element()?.map(|(row, col)| Move::Visit(cell(row, col)))
            }
            Puzzle::Rotation => list.next_element()?.map(turn),
        } {
            on_move(next);
            allowance.set(json::MAX_BYTES);
        }
        Ok(())
    }
}
