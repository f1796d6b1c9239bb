//! Parses one JSON instance.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{MAX_DEPTH, Nesting, cause_of};
use crate::io::read::fault::{Fault, Place, quote};
use crate::io::read::scanner::is_space;
use crate::model::{
    Cell, Choice, Colour, Direction, Instance, MAX_SIDE, Neighbours, Puzzle, Rules, Size,
};

/// The rules stay raw until the puzzle is known, since those of the other puzzle are ignored.
#[derive(Deserialize)]
struct Record<'a> {
    start: Board,
    target: Board,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    #[serde(borrow, alias = "neighbors")]
    neighbours: Option<&'a RawValue>,
    #[serde(borrow)]
    hold: Option<&'a RawValue>,
    #[serde(borrow)]
    direction: Option<&'a RawValue>,
}

/// Parses `text`, which begins at `place`. Sets `id` to the instance's id as compact JSON.
pub fn parse(
    text: &[u8],
    place: Place,
    rules: Rules,
    instance: &mut Instance,
    id: &mut String,
) -> Result<(), Fault> {
    let fault =
        |offset: usize, cause: String| place.after(&text[..offset.min(text.len())]).fault(cause);
    if text.iter().filter(|&&byte| byte | 0x20 == b'{').count() > MAX_DEPTH {
        let mut nesting = Nesting::default();
        (0..text.len()).try_for_each(|offset| {
            nesting.take(text[offset]).map_err(|cause| fault(offset, cause))
        })?;
    }
    if !text.starts_with(b"{") {
        return Err(fault(
            0,
            format!("{} is not a JSON object with \"start\" and \"target\"", quote(text)),
        ));
    }
    let json = str::from_utf8(text)
        .map_err(|why| fault(why.valid_up_to(), "not valid JSON: this is not UTF-8".into()))?;
    let record: Record = match serde_json::from_str(json) {
        Ok(record) => record,
        Err(error) => {
            let plain = with_plain_spaces(json);
            if plain != json {
                return parse(plain.as_bytes(), place, rules, instance, id);
            }
            let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            return Err(fault(offset, cause_of(&error)));
        }
    };
    if let Some(raw) = record.id {
        let mut nesting = Nesting::default();
        let keeps = |c: &char| {
            nesting.take(u8::try_from(*c).unwrap_or(0)).is_ok()
                && (nesting.in_string || !c.is_whitespace())
        };
        id.extend(raw.get().chars().filter(keeps));
    }
    let rules = record.rules(rules).map_err(|(raw, cause)| {
        fault(
            raw.get().as_ptr().addr() - json.as_ptr().addr(),
            format!("{cause}, not {}", quote(raw.get().trim_matches('"').as_bytes())),
        )
    })?;
    (instance.boards.start, instance.boards.target) = (record.start.colours, record.target.colours);
    instance
        .pose(rules, [record.start.size, record.target.size])
        .map_err(|cause| place.fault(cause))
}

/// Replaces the spaces that JSON does not know, outside strings.
fn with_plain_spaces(json: &str) -> String {
    let mut nesting = Nesting::default();
    let plain = |c: char| {
        let _ = nesting.take(u8::try_from(c).unwrap_or(0));
        if !nesting.in_string && is_space(c) && !matches!(c, '\r' | '\n') { ' ' } else { c }
    };
    json.chars().map(plain).collect()
}

impl<'a> Record<'a> {
    fn rules(&self, mut rules: Rules) -> Result<Rules, (&'a RawValue, &'static str)> {
        let word = |raw: &RawValue| {
            serde_json::from_str::<String>(raw.get())
                .unwrap_or_else(|_| raw.get().into())
                .to_ascii_lowercase()
        };
        if let Some(raw) = self.puzzle {
            let named =
                Puzzle::named(raw.get().trim_matches('"')).or_else(|| Puzzle::named(&word(raw)));
            rules.puzzle = named.ok_or((raw, "\"puzzle\" must be \"beads\" or \"rotation\""))?;
        }
        if rules.puzzle == Puzzle::Rotation {
            rules.direction = match self.direction.map(|raw| (raw, word(raw))) {
                None => rules.direction,
                Some((_, word)) if word == "both" => Direction::Both,
                Some((_, word)) if word == "cw" => Direction::Clockwise,
                Some((raw, _)) => return Err((raw, "\"direction\" must be \"both\" or \"cw\"")),
            };
            return Ok(rules);
        }
        if let Some(raw) = self.neighbours {
            rules.neighbours = match raw.get().trim_matches('"') {
                "8" => Neighbours::Eight,
                "4" => Neighbours::Four,
                _ => return Err((raw, "\"neighbours\" must be 8 or 4")),
            };
        }
        if let Some(raw) = self.hold {
            let (row, col) = serde_json::from_str(raw.get())
                .map_err(|_| (raw, "\"hold\" must be [row, col] on the board"))?;
            rules.hold = Some(Cell::new(row, col));
        }
        Ok(rules)
    }
}

/// A board, flattened as it is parsed and refused as soon as it is ragged or too large.
struct Board {
    size: Size,
    colours: Vec<Colour>,
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_seq(Board { size: Size::default(), colours: Vec::with_capacity(32) })
    }
}

fn past_the_limit<E: de::Error>() -> E {
    E::custom(format_args!("the size is past the limit: no board has a side above {MAX_SIDE}"))
}

impl<'de> Visitor<'de> for Board {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a board: an array of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while let Some(cols) = rows.next_element_seed(Row(&mut self.colours))? {
            let Size { rows: above, cols: usual } = self.size;
            if above > 0 && cols != usual {
                let what =
                    if cols < usual { "a number is missing" } else { "wrong count of numbers" };
                return Err(de::Error::custom(format_args!(
                    "{what}: row {} has {cols}, but row 1 has {usual}",
                    above + 1
                )));
            } else if above == MAX_SIDE {
                return Err(past_the_limit());
            }
            self.size = Size::new(above + 1, cols);
        }
        Ok(self)
    }
}

/// Appends a row, and gives its length.
struct Row<'a>(&'a mut Vec<Colour>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row: an array of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<usize, A::Error> {
        let first = self.0.len();
        while let Some(colour) = numbers.next_element_seed(Number)? {
            if self.0.len() - first == MAX_SIDE {
                return Err(past_the_limit());
            }
            self.0.push(colour);
        }
        Ok(self.0.len() - first)
    }
}

/// A colour, with a message in the user's terms for anything else.
struct Number;

impl<'de> DeserializeSeed<'de> for Number {
    type Value = Colour;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Colour, D::Error> {
        deserializer.deserialize_u64(self)
    }
}

impl Visitor<'_> for Number {
    type Value = Colour;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", Colour::MAX)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Colour, E> {
        Colour::try_from(number)
            .map_err(|_| E::custom(format_args!("{number} is past the limit of {}", Colour::MAX)))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Colour, E> {
        Err(E::custom(format_args!("{number} is negative; numbers run from 0 to {}", Colour::MAX)))
    }
}
