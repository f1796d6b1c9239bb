//! Twiddle, from Simon Tatham's Portable Puzzle Collection: game IDs in, save files out.

mod game;
pub(crate) mod write;

pub(crate) use self::write::{SavedGame, check_save};
use crate::io::read::fault::{Fault, Place, quote};
use crate::io::read::scanner::{is_punctuation, is_space};
use crate::io::read::source::Source;
use crate::io::write::output::Output;
use crate::model::{Answer, Colour, Instance, Puzzle, Rules, Size};

/// Whether the input begins like a game ID: digits, and then a parameter or the colon.
pub fn begins(source: &mut Source) -> Result<bool, Fault> {
    let mut digits = 0;
    while digits < 10 && source.peek(digits)?.is_some_and(|byte| byte.is_ascii_digit()) {
        digits += 1;
    }
    Ok(digits > 0
        && match source.peek(digits)? {
            Some(b':') => true,
            Some(b'x' | b'X' | b'n' | b'm') => {
                source.peek(digits + 1)?.is_some_and(|byte| byte.is_ascii_digit())
            }
            Some(b'r' | b'o') => {
                matches!(source.peek(digits + 1)?, Some(b':' | b'#' | b'r' | b'o' | b'm'))
            }
            _ => false,
        })
}

/// Parses `W[xH][nN][r][o][mK]:tiles`. The target is the tiles in rising order.
pub fn parse(line: &str, place: Place, rules: Rules, instance: &mut Instance) -> Result<(), Fault> {
    let (parameters, rest) = line.split_at(line.find([':', '#']).unwrap_or(line.len()));
    let size = parse_parameters(parameters.trim_end_matches(is_space))
        .map_err(|cause| place.fault(cause))?;
    instance
        .pose(Rules { puzzle: Puzzle::Rotation, ..rules }, [size; 2])
        .map_err(|cause| place.fault(cause))?;
    let Some(tiles) = rest.strip_prefix(':') else {
        let what =
            if rest.is_empty() { "parameters alone are" } else { "an ID with only a #seed is" };
        return Err(place.fault(format!(
            "{what} not supported: copy the ID that lists the tiles (Game, Specific)"
        )));
    };
    let boards = &mut instance.boards;
    boards.start.clear();
    let tiles = tiles.split('#').next().unwrap_or_default();
    for tile in tiles.split(|c| is_space(c) || is_punctuation(c)).filter(|tile| !tile.is_empty()) {
        let fault = |cause| {
            place
                .after(&line.as_bytes()[..tile.as_ptr().addr() - line.as_ptr().addr()])
                .fault(cause)
        };
        boards.start.push(tile.parse().map_err(|_| {
            fault(format!("{} is not a number from 0 to {}", quote(tile.as_bytes()), Colour::MAX))
        })?);
    }
    if boards.start.len() != size.area() {
        let (found, wanted) = (boards.start.len(), size.area());
        return Err(place.after(line.as_bytes()).fault(format!(
            "wrong count: the ID lists {found} tiles, but its size calls for {wanted}"
        )));
    }
    boards.target.clone_from(&boards.start);
    boards.target.sort_unstable();
    Ok(())
}

fn parse_parameters(parameters: &str) -> Result<Size, String> {
    let not_an_id = || {
        format!(
            "{} is not the start of a Twiddle game ID such as 3x3n2:4,1,3,5,2,6,7,8,9",
            quote(parameters.as_bytes())
        )
    };
    let number = |rest: &mut &str| {
        let digits;
        (digits, *rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        digits.parse::<usize>().map_err(|_| not_an_id())
    };
    let mut rest = parameters;
    let cols = number(&mut rest)?;
    let mut size = Size::new(cols, cols);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter.to_ascii_lowercase() {
            'x' => size.rows = number(&mut rest)?,
            'n' => match number(&mut rest)? {
                2 => {}
                side => {
                    return Err(format!(
                        "{side}x{side} blocks are not supported, only 2x2 blocks (n2)"
                    ));
                }
            },
            'o' => return Err("orientable tiles (o) are not supported".into()),
            // These two only say how the game made the board.
            'r' => {}
            'm' => drop(number(&mut rest)?),
            _ => return Err(not_an_id()),
        }
    }
    Ok(size)
}

pub fn check(instance: &Instance) -> Result<(), String> {
    check_save(instance).map_err(|error| error.to_string())
}

pub fn write_save(out: &mut Output, instance: &Instance, answer: &Answer) {
    let Some(solution) = answer.solution() else { return out.text("-1\n") };
    write::write_save(out, instance, None, solution, false);
}
