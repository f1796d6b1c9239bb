//! Answers that other programs replay: saved games and Dawnglare links.

use percent_encoding::percent_decode;

use super::words::parse_integer;
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::replay::MoveFeed;
use crate::io::judge::statement::Statement;
use crate::io::read::text::quote;
use crate::io::{Entry, letters, twiddle};
use crate::model::{Error, ErrorKind};

/// The most bytes in a save or a link, which are read whole.
const LONGEST: usize = 64 << 20;

fn past_limit(cursor: &mut StreamCursor) -> Error {
    cursor.error(ErrorKind::PastLimit, "the answer is past the limit of 64 MiB")
}

pub(super) fn read_save(
    cursor: &mut StreamCursor,
    entry: &Entry,
    replay: &mut MoveFeed,
) -> Result<Statement, Error> {
    let place = cursor.place();
    let mut text = Vec::new();
    while cursor.peek()?.is_some() {
        let line = cursor.line(LONGEST)?;
        if !text.is_empty() && !twiddle::continues_save(line) {
            break;
        }
        text.extend_from_slice(line);
        text.push(b'\n');
        let len = line.len();
        if text.len() > LONGEST {
            return Err(past_limit(cursor));
        }
        cursor.advance(len);
        cursor.skip_line_end()?;
    }
    if !replay.is_skipping() {
        twiddle::read_added_moves(&text, place, entry, |play| replay.play(play))?;
    }
    Ok(Statement::moves(None))
}

pub(super) fn read_link(
    cursor: &mut StreamCursor,
    entry: &Entry,
    replay: &mut MoveFeed,
) -> Result<Statement, Error> {
    let place = cursor.place();
    let line = cursor.line(LONGEST)?;
    let len = line.len();
    if len > LONGEST {
        return Err(past_limit(cursor));
    }
    if !replay.is_skipping() {
        let link = percent_decode(line.trim_ascii_end()).decode_utf8_lossy();
        play_link(&link, entry, replay).map_err(|error| error.at(place))?;
    }
    cursor.advance(len);
    Ok(Statement::moves(None))
}

fn play_link(link: &str, entry: &Entry, replay: &mut MoveFeed) -> Result<(), Error> {
    let Some(indices) = letters::link::field(link, "replay") else {
        return Err(Error::new(ErrorKind::Malformed, "the link has no replay= with a path"));
    };
    let (board, size) = letters::link::board(link)?;
    let size = size.unwrap_or(letters::write::USUAL_SIZE);
    let is_same_board = size == entry.instance.size()
        && letters::write::check_link(&entry.instance).is_ok()
        && board.eq_ignore_ascii_case(&letters::write::board(&entry.instance));
    if !is_same_board {
        return Err(Error::new(ErrorKind::WrongAnswer, "the link is of another board"));
    }
    let cols = size.cols as i64;
    for word in indices.split('|').map(str::as_bytes) {
        let Some(index) = parse_integer(word) else {
            let cause = format!("expected the number of a cell, found {}", quote(word));
            return Err(Error::new(ErrorKind::Malformed, cause));
        };
        replay.visit(index.div_euclid(cols) + 1, index.rem_euclid(cols) + 1);
    }
    Ok(())
}
