//! The comment `# puzzle: NAME`, which names the puzzle of the instances after it.

use super::text::{is_gap, is_near, quote};
use super::{Warning, WarningKind};
use crate::model::{Choice, Place, Puzzle};

const KEY: &str = "puzzle";

/// A `# puzzle:` line.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub puzzle: Puzzle,
    pub place: Place,
}

/// What a comment is to the reader.
#[derive(Debug)]
pub enum Comment {
    Remark,
    Directive(Directive),
    /// It was probably meant as a directive.
    Doubtful(Warning),
}

impl Comment {
    /// Reads a comment, from its `#` at `place`.
    pub fn read(bytes: &[u8], place: Place) -> Self {
        // No slip loses both of the key's z's, and nearly every remark ends here.
        if memchr::memchr2(b'z', b'Z', bytes).is_none() {
            return Self::Remark;
        }
        let text = String::from_utf8_lossy(bytes);
        let (before_key, key, after_key) = next_word(&text);
        let (before_value, value, after_value) = next_word(after_key);
        let is_introduced =
            key.eq_ignore_ascii_case(KEY) && before_value.trim_matches(is_gap) == ":";
        let is_in_force = before_key.trim_matches(is_gap) == "#";
        // A remark may follow the name, but a sentence that goes on may mean anything.
        let ends_there = !after_value.trim_start_matches(is_gap).starts_with(char::is_alphanumeric);
        if let Some(puzzle) = Puzzle::named(value)
            && is_introduced
            && is_in_force
            && ends_there
        {
            return Self::Directive(Directive { puzzle, place });
        }
        let is_near_name = |puzzle: &Puzzle| is_near(value, puzzle.name());
        let is_misspelt = is_near(key, KEY) && Puzzle::ALL.iter().any(is_near_name);
        if !is_introduced && !is_misspelt {
            return Self::Remark;
        }
        let line = quote(text.trim_end_matches(is_gap).as_bytes());
        let names = Puzzle::listed();
        let cause = format!("the line {line} has no effect: write \"# puzzle:\" and then {names}");
        Self::Doubtful(Warning::new(WarningKind::Directive, &line, place, cause))
    }
}

/// What is before the next run of letters and digits, the run, and what is after it.
fn next_word(text: &str) -> (&str, &str, &str) {
    let (before, rest) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(text.len()));
    let len = rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len());
    (before, &rest[..len], &rest[len..])
}
