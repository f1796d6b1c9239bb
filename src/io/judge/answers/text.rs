//! Answers as the contests write them: a count and the moves, or a count alone.

use super::block::{BLOCK, BlockReader};
use super::words::parse_integer;
use crate::io::judge::cursor::StreamCursor;
use crate::io::judge::replay::MoveFeed;
use crate::io::judge::statement::Statement;
use crate::io::write::COUNT_PREFIX;
use crate::model::Error;

/// After a block that could not be read at once, so many cells are read word by word.
const PLAIN_CELLS: u64 = 64;

/// Reads a number of moves and the moves, or -1.
pub(super) fn read_moves(
    cursor: &mut StreamCursor,
    blocks: &mut BlockReader,
    replay: &mut MoveFeed,
) -> Result<Statement, Error> {
    let Some(moves) = read_count(cursor)? else { return Ok(Statement::Impossible) };
    replay.check_length(moves)?;
    if replay.is_drag() {
        read_path(cursor, blocks, moves + 1, replay)?;
    } else {
        read_turns(cursor, moves, replay)?;
    }
    Ok(Statement::moves(Some(moves)))
}

/// Reads a line with the fewest turns.
pub(super) fn read_bare_count(cursor: &mut StreamCursor) -> Result<Statement, Error> {
    if !cursor.skip(COUNT_PREFIX)? {
        let expected = format!("\"{COUNT_PREFIX}N\"");
        for wanted in COUNT_PREFIX.split_whitespace() {
            cursor.word(&expected, |word| (word == wanted.as_bytes()).then_some(()))?;
        }
    }
    Ok(read_count(cursor)?.map_or(Statement::Impossible, Statement::Count))
}

/// Reads a number of moves, or -1 as `None`.
fn read_count(cursor: &mut StreamCursor) -> Result<Option<u64>, Error> {
    cursor.word("a number of moves or -1", |word| match parse_integer(word)? {
        -1 => Some(None),
        count => u64::try_from(count).ok().map(Some),
    })
}

fn read_path(
    cursor: &mut StreamCursor,
    blocks: &mut BlockReader,
    mut cells_left: u64,
    replay: &mut MoveFeed,
) -> Result<(), Error> {
    while cells_left > 0 {
        let block = blocks.read(cursor.look(BLOCK)?, cells_left);
        replay.visit_all(block.cells);
        cursor.advance(block.bytes);
        cells_left -= block.cells.len() as u64;
        if block.cells.is_empty() {
            for _ in 0..cells_left.min(PLAIN_CELLS) {
                let row = cursor.integer()?;
                let col = cursor.integer()?;
                replay.visit(row, col);
                cells_left -= 1;
            }
        }
    }
    Ok(())
}

fn read_turns(cursor: &mut StreamCursor, turns: u64, replay: &mut MoveFeed) -> Result<(), Error> {
    for _ in 0..turns {
        let row = cursor.integer()?;
        let col = cursor.integer()?;
        let clockwise = cursor.word("cw or ccw", is_clockwise)?;
        replay.turn(row, col, clockwise);
    }
    Ok(())
}

#[inline]
pub(super) fn is_clockwise(sense: &[u8]) -> Option<bool> {
    match sense {
        b"cw" => Some(true),
        b"ccw" => Some(false),
        _ => None,
    }
}
