//! Cuts formats in which an instance is one whole line, or several.

use super::source::Source;
use crate::io::twiddle;
use crate::model::{Error, ErrorKind};

/// So much of a line shows its format. A longer first line is no title.
pub const LINE_OPENING: usize = 4096;
/// The longest game ID, or instance of letter boards.
pub const LONGEST_LINE: usize = 1 << 20;
/// The longest saved game.
const LONGEST_SAVE: usize = 64 << 20;

/// How a line stands to the instance that is being cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It is part of the instance, and more may follow.
    Continues,
    /// It is the instance's last.
    Completes,
    /// It is no part of the instance.
    BeginsNext,
}

/// Moves lines from `source` to the end of `text` for as long as `fit` says so. The first line
/// must fit.
pub fn take_lines(
    source: &mut Source,
    text: &mut Vec<u8>,
    limit: usize,
    mut fit: impl FnMut(&[u8]) -> Fit,
) -> Result<(), Error> {
    let place = source.place();
    let past_limit = || {
        let cause = format!("the instance is past the limit of {} MiB", limit >> 20);
        place.error(ErrorKind::PastLimit, cause)
    };
    let most = text.len() + limit;
    loop {
        let len = source.line_length(limit)?.ok_or_else(past_limit)?;
        let line = &source.window()[..len];
        let fit = fit(line);
        if fit == Fit::BeginsNext {
            return Ok(());
        }
        text.extend_from_slice(line);
        source.advance(len);
        if text.len() > most {
            return Err(past_limit());
        }
        if fit == Fit::Completes || !begin_next_line(source)? {
            return Ok(());
        }
        text.push(b'\n');
    }
}

/// Consumes the line end at the front of `source`, and says whether anything follows it.
pub fn begin_next_line(source: &mut Source) -> Result<bool, Error> {
    for line_end in [b'\r', b'\n'] {
        if source.peek(0)? == Some(line_end) {
            source.advance_line();
        }
    }
    Ok(source.peek(0)?.is_some())
}

/// Moves a game ID, a link to a game or a saved game from `source` to the end of `text`.
pub fn take_game(source: &mut Source, text: &mut Vec<u8>) -> Result<(), Error> {
    /// So much of a line shows whether it begins a save.
    const OPENING: usize = 16;
    if !twiddle::begins_save(source.line_opening(OPENING)?) {
        return take_lines(source, text, LONGEST_LINE, |_| Fit::Completes);
    }
    let mut is_first = true;
    take_lines(source, text, LONGEST_SAVE, |line| {
        let belongs = std::mem::take(&mut is_first) || twiddle::continues_save(line);
        if belongs { Fit::Continues } else { Fit::BeginsNext }
    })
}
