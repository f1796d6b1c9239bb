//! What the fields of a JSON instance state: its rules, its target and its settings.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::board::shown;
use super::cursor::string;
use super::field::{Field, Values};
use crate::io::read::Warnings;
use crate::io::{Entry, ReadOptions, Warning, WarningKind};
use crate::model::{
    Board, Boards, Cell, Choice, Direction, Effort, Error, ErrorKind, Goal, Hint, Neighbours,
    Order, Place, Puzzle, Quarters, Rule, Rules, Size, StatedOptions, StatedRules, check_same_size,
};

/// The fields that state a rule of only one puzzle or goal.
const RULE_FIELDS: [(Field, Rule); 6] = [
    (Field::Neighbours, Rule::Neighbours),
    (Field::Hold, Rule::Hold),
    (Field::Goal, Rule::Goal),
    (Field::MaxMoves, Rule::MaxMoves),
    (Field::Direction, Rule::Direction),
    (Field::Block, Rule::Block),
];

/// An object that is valid JSON, and whose boards have been read.
pub struct Record<'a> {
    pub json: &'a str,
    pub place: Place,
    pub values: &'a Values<'a>,
    pub warnings: &'a mut Warnings,
}

/// How to read one field's value.
struct Reading<T> {
    parse: fn(&str) -> Option<T>,
    /// What the value must be, for a message.
    describe: fn() -> String,
}

impl<T: Choice> Reading<T> {
    const CHOICE: Self = Self {
        parse: |value| T::named(&string(value).unwrap_or(value.into())),
        describe: T::listed,
    };
}

const NEIGHBOURS: Reading<Neighbours> = Reading { describe: || "8 or 4".into(), ..Reading::CHOICE };
const CELL: Reading<Cell> = Reading {
    parse: |value| serde_json::from_str(value).ok().map(|(row, col)| Cell::new(row, col)),
    describe: || "[row, col] on the board".into(),
};
const COUNT: Reading<u32> =
    Reading { parse: |value| value.parse().ok(), describe: || "a whole number".into() };
const WIDTH: Reading<NonZeroUsize> =
    Reading { parse: |value| value.parse().ok(), describe: || "a whole number above 0".into() };
const SECONDS: Reading<Duration> = Reading {
    parse: |value| Duration::try_from_secs_f64(value.parse().ok()?).ok(),
    describe: || "a number of seconds".into(),
};
const ROWS: Reading<Vec<Vec<u32>>> = Reading {
    parse: |value| serde_json::from_str(value).ok(),
    describe: || "rows of 0 to 3".into(),
};

impl Record<'_> {
    /// Makes an instance of `entry`, whose boards were read with these sizes.
    #[inline]
    pub fn complete(
        &mut self,
        start: Option<Size>,
        target: Option<Size>,
        options: &ReadOptions,
        entry: &mut Entry,
    ) -> Result<(), Error> {
        let size = start.ok_or_else(|| self.missing(Field::Start))?;
        let stated = self.stated_rules(options.rules.puzzle)?;
        let rules = stated.or(options.rules).resolve();
        let boards = &mut entry.instance.boards;
        boards.size = size;
        self.settle_target(target, &rules, options, boards)?;
        self.read_orientation(&rules, boards)?;
        entry.options = StatedOptions {
            effort: self.lenient(Field::Effort, Reading::<Effort>::CHOICE),
            beam: self.lenient(Field::Beam, WIDTH),
            time_limit: self.lenient(Field::TimeLimit, SECONDS),
        };
        entry.instance.complete(rules)?;
        self.warn_of_idle_rules(&stated, &entry.instance.rules());
        Ok(())
    }

    /// The rules of the other puzzle are left out, whatever their values.
    #[inline]
    fn stated_rules(&mut self, usual_puzzle: Option<Puzzle>) -> Result<StatedRules, Error> {
        let puzzle = self.strict(Field::Puzzle, Reading::<Puzzle>::CHOICE)?;
        let mut rules = StatedRules { puzzle, ..StatedRules::default() };
        rules.goal = self.lenient(Field::Goal, Reading::<Goal>::CHOICE);
        rules.max_moves = self.lenient(Field::MaxMoves, COUNT);
        if puzzle.or(usual_puzzle) == Some(Puzzle::Rotation) {
            rules.direction = self.strict(Field::Direction, Reading::<Direction>::CHOICE)?;
            let block = self.lenient(Field::Block, COUNT);
            rules.block = block.map(|side| side.try_into().unwrap_or(u16::MAX));
        } else {
            rules.neighbours = self.strict(Field::Neighbours, NEIGHBOURS)?;
            rules.hold = self.strict(Field::Hold, CELL)?;
        }
        Ok(rules)
    }

    #[inline]
    fn settle_target(
        &mut self,
        target: Option<Size>,
        rules: &Rules,
        options: &ReadOptions,
        boards: &mut Boards,
    ) -> Result<(), Error> {
        if rules.is_for_combos() {
            self.warn_if_idle(Field::Target, "a board played for combos", None);
            boards.free_target();
            return Ok(());
        }
        if let Some(size) = target {
            return check_same_size(boards.size, "target", size);
        }
        let order = self.strict(Field::Target, Reading::<Order>::CHOICE)?.or(options.target);
        let order = order.ok_or_else(|| self.missing(Field::Target).with_hint(Hint::NameTarget))?;
        boards.order_target(order, rules.puzzle);
        Ok(())
    }

    #[inline]
    fn read_orientation(&mut self, rules: &Rules, boards: &mut Boards) -> Result<(), Error> {
        if rules.puzzle != Puzzle::Rotation {
            self.warn_if_idle(Field::Orientation, rules.puzzle.name(), Some(Puzzle::Rotation));
            return Ok(());
        }
        let Some(rows) = self.lenient(Field::Orientation, ROWS) else { return Ok(()) };
        let board =
            Board::from_rows(&rows).map_err(|error| error.noting(", in the orientation"))?;
        check_same_size(boards.size, "orientation", board.size())?;
        for &quarters in board.cells() {
            let too_many = |_| Error::invalid(format!("an orientation is 0 to 3, not {quarters}"));
            boards.orientation.push(Quarters::try_from(quarters).map_err(too_many)?);
        }
        Ok(())
    }

    /// A field whose wrong value is an error.
    #[inline(always)]
    fn strict<T>(&self, field: Field, reading: Reading<T>) -> Result<Option<T>, Error> {
        let Some(value) = self.values.get(field) else { return Ok(None) };
        let error = || self.place_of(value).malformed(wrong_value(field, value, reading.describe));
        (reading.parse)(value).map(Some).ok_or_else(error)
    }

    /// A field that is ignored if its value is wrong, since a file may use the key for its own ends.
    #[inline(always)]
    fn lenient<T>(&mut self, field: Field, reading: Reading<T>) -> Option<T> {
        let value = self.values.get(field)?;
        let parsed = (reading.parse)(value);
        if parsed.is_none() && self.warnings.is_new(WarningKind::WrongValue, field.name()) {
            let cause = wrong_value(field, value, reading.describe) + ", and is ignored";
            let place = self.place_of(value);
            self.warnings.add(Warning::new(WarningKind::WrongValue, field.name(), place, cause));
        }
        parsed
    }

    #[inline]
    fn warn_of_idle_rules(&mut self, stated: &StatedRules, rules: &Rules) {
        for (field, rule) in RULE_FIELDS {
            // A wrong value has had its own warning.
            let is_wrong = matches!(rule, Rule::Goal | Rule::MaxMoves) && !stated.states(rule);
            if self.values.get(field).is_none() || is_wrong || stated.applies(rule, rules) {
                continue;
            }
            match rule {
                Rule::MaxMoves => self.warn_if_idle(field, "a board that has a target", None),
                Rule::Direction | Rule::Block => {
                    self.warn_if_idle(field, rules.puzzle.name(), Some(Puzzle::Rotation))
                }
                _ => self.warn_if_idle(field, rules.puzzle.name(), Some(Puzzle::Beads)),
            }
        }
    }

    /// Warns that `field`, if it is there, has no effect on `what`, but would on `puzzle`.
    #[inline]
    fn warn_if_idle(&mut self, field: Field, what: &str, puzzle: Option<Puzzle>) {
        let Some(value) = self.values.get(field) else { return };
        if !self.warnings.is_new(WarningKind::IdleRule, field.name()) {
            return;
        }
        let cause = format!("the field \"{}\" has no effect on {what}", field.name());
        let mut warning =
            Warning::new(WarningKind::IdleRule, field.name(), self.place_of(value), cause);
        warning.hint = match puzzle {
            _ if field == Field::MaxMoves => Some(Hint::PlayForCombos),
            // No setting overrules the instance's own word.
            Some(puzzle) if self.values.get(Field::Puzzle).is_none() => {
                Some(Hint::NamePuzzle(puzzle))
            }
            _ => None,
        };
        self.warnings.add(warning);
    }

    /// The error for a field that is not there, at the object's closing brace.
    #[cold]
    fn missing(&self, field: Field) -> Error {
        let closing = self.json.rfind('}').unwrap_or(0);
        let cause = format!("missing field `{}`", field.name());
        self.place_of(&self.json[closing..]).error(ErrorKind::Malformed, cause)
    }

    fn place_of(&self, value: &str) -> Place {
        self.place.of_part(self.json, value)
    }
}

#[cold]
fn wrong_value(field: Field, value: &str, describe: fn() -> String) -> String {
    format!("\"{}\" must be {}, not {}", field.name(), describe(), shown(value))
}
