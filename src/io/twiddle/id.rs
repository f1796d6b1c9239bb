//! Game IDs: parameters, a colon and the tiles, as in `3x3n2:4,1,3,5,2,6,7,8,9`.

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use super::parameters::Parameters;
use super::tiles;
use crate::io::ReadOptions;
use crate::model::{Colour, Error, ErrorKind, Instance, Puzzle};

/// Whether the text begins like an ID: digits, and then a parameter or the colon.
pub(super) fn resembles(text: &str) -> bool {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let after_digits = &text.as_bytes()[digits..];
    digits > 0
        && matches!(
            after_digits,
            [b':', ..]
                | [b'x' | b'X' | b'n' | b'm', b'0'..=b'9', ..]
                | [b'r' | b'o', b':' | b'#' | b'r' | b'o' | b'm', ..]
        )
}

/// Reads an ID of `game`, or with `None` of whichever game it looks like.
pub(super) fn read(
    id: Excerpt,
    game: Option<CollectionGame>,
    options: &ReadOptions,
    instance: &mut Instance,
) -> Result<(), Error> {
    let without_seed = id.before('#');
    let parameters = Parameters::parse(without_seed.before(':').trim())?;
    let Some((_, list)) = without_seed.split_once(':') else {
        let what = if id.text.contains('#') {
            "an ID with only a #seed is"
        } else {
            "parameters alone are"
        };
        let cause =
            format!("{what} not supported: copy the ID that lists the tiles (Game, Specific)");
        return Err(id.error(ErrorKind::Unsupported, cause));
    };
    let boards = &mut instance.boards;
    tiles::read(list, &parameters, boards)?;
    let game = game.unwrap_or_else(|| likely_game(&parameters, &boards.start, options));
    if game == CollectionGame::Fifteen && parameters.are_twiddles {
        return Err(id.malformed("an ID of Fifteen has only a size before its colon"));
    }
    let rules = parameters.rules(game, options.rules);
    rules.check(boards.size).map_err(|error| error.at(id.place()))?;
    tiles::check(list, game, boards)?;
    options.supply_target(boards, &rules);
    instance.complete(rules).map_err(|error| error.at(id.place()))
}

/// An ID with only a size suits both games. But Twiddle always writes its `n`, and never deals a 0.
fn likely_game(parameters: &Parameters, tiles: &[Colour], options: &ReadOptions) -> CollectionGame {
    match options.rules.puzzle {
        _ if parameters.are_twiddles => CollectionGame::Twiddle,
        Some(Puzzle::Rotation) => CollectionGame::Twiddle,
        Some(Puzzle::Sliding) => CollectionGame::Fifteen,
        _ if tiles::are_fifteens(tiles) => CollectionGame::Fifteen,
        _ => CollectionGame::Twiddle,
    }
}
