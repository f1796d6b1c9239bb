//! Puzzle & Dragons boards: strings of letters and Dawnglare links.

mod notation;
pub(crate) mod write;

pub use self::notation::Notation;
pub(crate) use self::write::check_link;
use crate::io::read::fault::{Fault, Place, quote};
use crate::io::read::scanner::{is_punctuation, is_space};
use crate::io::write::output::Output;
use crate::model::{Answer, Colour, Instance, Puzzle, Rules, Size};

/// Colours 1 to 8.
const LETTERS: &[u8; 8] = b"RBGLDHJP";
const SIZES: [Size; 3] = [Size::new(4, 5), USUAL_SIZE, Size::new(6, 7)];
const USUAL_SIZE: Size = Size::new(5, 6);

fn colour(letter: char) -> Option<Colour> {
    (1..)
        .zip(LETTERS)
        .find(|&(_, &known)| letter.eq_ignore_ascii_case(&known.into()))
        .map(|(colour, _)| colour)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_space(c) || is_punctuation(c))
        .filter(|word| !word.is_empty())
        .take_while(|word| !word.starts_with('#'))
}

/// Whether a line is meant as boards, even faulty ones, and so must not be skipped as a title.
pub fn resembles(line: &[u8]) -> bool {
    words(&String::from_utf8_lossy(line)).any(|word| {
        let letters = word.chars().filter_map(colour).count();
        word.to_ascii_lowercase().contains("patt=")
            || (letters >= 12 && 3 * letters >= 2 * word.len())
    })
}

/// Parses a line with a start and a target.
pub fn parse(line: &str, place: Place, rules: Rules, instance: &mut Instance) -> Result<(), Fault> {
    let fault = |part: &str, cause: String| {
        place.after(&line.as_bytes()[..part.as_ptr().addr() - line.as_ptr().addr()]).fault(cause)
    };
    let [start, target] = words(line).collect::<Vec<_>>()[..] else {
        return Err(place.fault(format!(
            "wrong count: a line holds two boards, start and target, but this one has {}",
            words(line).count()
        )));
    };
    let read = |word, board| parse_board(word, board).map_err(|(part, cause)| fault(part, cause));
    let sizes =
        [read(start, &mut instance.boards.start)?, read(target, &mut instance.boards.target)?];
    instance
        .pose(Rules { puzzle: Puzzle::Beads, ..rules }, sizes)
        .map_err(|cause| place.fault(cause))
}

/// An error comes with the part of `word` that it is about.
fn parse_board<'a>(word: &'a str, board: &mut Vec<Colour>) -> Result<Size, (&'a str, String)> {
    let field = |name: &str| {
        let fields = word.split(['?', '&', '#']).filter_map(|field| field.split_once('='));
        fields.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let letters = match field("patt") {
        None if word.contains('/') => {
            return Err((word, "the link has no patt= with a board".into()));
        }
        pattern => pattern.unwrap_or(word),
    };
    board.clear();
    for (offset, letter) in letters.char_indices() {
        let not_a_colour = || {
            (
                &letters[offset..],
                format!(
                    "{} is not one of the letters RBGLDHJP",
                    quote(letter.to_string().as_bytes())
                ),
            )
        };
        board.push(colour(letter).ok_or_else(not_a_colour)?);
    }
    let side = |name, usual| {
        field(name).map_or(Ok(usual), |value| {
            value
                .parse::<u16>()
                .map(usize::from)
                .map_err(|_| (value, format!("the link's {name} is not a number")))
        })
    };
    let count = board.len();
    if field("height").is_none() && field("width").is_none() {
        let size = SIZES.into_iter().find(|size| size.area() == count);
        return size.ok_or((
            letters,
            format!("wrong count: a board has 20, 30 or 42 letters, but this one has {count}"),
        ));
    }
    let size = Size::new(side("height", USUAL_SIZE.rows)?, side("width", USUAL_SIZE.cols)?);
    if size.area() != count {
        return Err((
            letters,
            format!(
                "wrong count: a {size} board has {} letters, but this one has {count}",
                size.area()
            ),
        ));
    }
    Ok(size)
}

pub fn check(instance: &Instance) -> Result<(), String> {
    check_link(instance).map_err(|error| error.to_string())
}

pub fn write_link(out: &mut Output, instance: &Instance, answer: &Answer) {
    let Some(solution) = answer.solution() else { return out.text("-1\n") };
    write::write_link(out, instance, solution);
}
