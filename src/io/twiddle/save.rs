//! Splits a save into its fields, which are lines of `KEY:length:value`.

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use super::is_gap;
use super::parameters::Parameters;
use crate::io::read::text::is_space;
use crate::model::{Error, ErrorKind};

pub(super) const FIRST_KEY: &str = "SAVEFILE";
/// The keys of the fields that each lead to a further state of the game.
const HISTORY_KEYS: [&str; 3] = ["MOVE", "SOLVE", "RESTART"];

/// Whether the text begins with the first field of a save.
pub(crate) fn begins_save(text: &[u8]) -> bool {
    key_of(text).as_deref() == Some(FIRST_KEY)
}

/// Whether a line belongs to the save before it.
pub(crate) fn continues_save(line: &[u8]) -> bool {
    match key_of(line) {
        Some(key) => key != FIRST_KEY,
        None => String::from_utf8_lossy(line).chars().all(is_gap),
    }
}

/// The word of capitals before the first colon.
fn key_of(line: &[u8]) -> Option<String> {
    let colon = memchr::memchr(b':', line)?;
    let before_colon = String::from_utf8_lossy(&line[..colon]);
    let key = before_colon.trim_matches(is_gap);
    let is_key = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase());
    is_key.then(|| key.to_owned())
}

#[derive(Clone, Copy)]
pub(super) struct SaveField<'a> {
    pub key: &'a str,
    pub value: Excerpt<'a>,
}

impl<'a> SaveField<'a> {
    fn parse(line: Excerpt<'a>) -> Result<Self, Error> {
        let parts = line.split_once(':').and_then(|(key, rest)| Some((key, rest.split_once(':')?)));
        let Some((key, (length, value))) = parts else {
            return Err(
                line.malformed(format!("expected KEY:length:value, found {}", line.quoted()))
            );
        };
        // A value that was cut short could still be a legal one, with another meaning.
        let stated = length.text.trim().parse::<usize>().ok();
        let trimmed = value.text.trim_end_matches(is_gap);
        if !stated.is_some_and(|stated| (trimmed.len()..=value.text.len()).contains(&stated)) {
            return Err(length.malformed(format!(
                "the save is damaged: it gives the length {} to a value of {} bytes",
                length.quoted(),
                trimmed.len()
            )));
        }
        Ok(Self { key: key.trim().text, value: value.part(trimmed) })
    }

    /// Whether the field says how many states there are, or which is on show.
    pub fn counts_states(&self) -> bool {
        matches!(self.key, "NSTATES" | "STATEPOS")
    }
}

/// A save whose fields are all there.
pub(super) struct Save<'a> {
    pub game: CollectionGame,
    pub parameters: Parameters,
    /// The tiles with which the game began.
    pub tiles: Excerpt<'a>,
    /// All fields but the first and the history.
    pub setup: Vec<SaveField<'a>>,
    /// What the player did, and then what they undid.
    pub history: Vec<SaveField<'a>>,
    /// How many entries of the history are not undone.
    pub done: usize,
}

impl<'a> Save<'a> {
    pub fn parse(text: Excerpt<'a>) -> Result<Self, Error> {
        let mut setup = Vec::new();
        let mut history = Vec::new();
        // The first line is always the same, but editors and forums curl its apostrophe.
        let lines = text.text.split(['\n', '\r']).skip(1);
        for line in lines.filter(|line| !line.chars().all(is_gap)) {
            let field = SaveField::parse(text.part(line.trim_start_matches(is_space)))?;
            if HISTORY_KEYS.contains(&field.key) {
                history.push(field);
            } else {
                setup.push(field);
            }
        }
        let value = |key| only_value(&setup, key, text);
        let version = value("VERSION")?;
        if version.text != "1" {
            let cause = format!("the save has version {}, and only 1 is known", version.quoted());
            return Err(version.error(ErrorKind::Unsupported, cause));
        }
        Ok(Self {
            game: CollectionGame::read(value("GAME")?)?,
            // PARAMS are those of the next new game.
            parameters: Parameters::parse(value("CPARAMS")?)?,
            tiles: value("DESC")?,
            done: entries_done(value("NSTATES")?, value("STATEPOS")?, history.len())?,
            setup,
            history,
        })
    }
}

fn only_value<'a>(
    fields: &[SaveField<'a>],
    key: &str,
    save: Excerpt,
) -> Result<Excerpt<'a>, Error> {
    let mut values = fields.iter().filter(|field| field.key == key).map(|field| field.value);
    match (values.next(), values.next()) {
        (Some(value), None) => Ok(value),
        (Some(_), Some(second)) => Err(second.malformed(format!("the save has {key} twice"))),
        (None, _) => {
            let cause = format!("truncated: the save ends with no {key} line");
            Err(save.end().error(ErrorKind::Truncated, cause))
        }
    }
}

/// The game counts states from 1, and the first of them has no entry in the history.
fn entries_done(states: Excerpt, position: Excerpt, entries: usize) -> Result<usize, Error> {
    let listed = entries + 1;
    if states.text.parse() != Ok(listed) {
        return Err(states.malformed(format!(
            "wrong count: the save says {} states, but its history makes {listed}",
            states.quoted()
        )));
    }
    match position.text.parse::<usize>() {
        Ok(state) if (1..=listed).contains(&state) => Ok(state - 1),
        _ => Err(position.malformed(format!(
            "the position {} is none of the save's states, 1 to {listed}",
            position.quoted()
        ))),
    }
}
