//! The list of tiles, which the games call a description: `4,1,3,2`, or `4u1l3d2r` if they turn.

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use super::is_gap;
use super::parameters::Parameters;
use crate::model::{Boards, Colour, Error, Instance, Quarters};

/// The letter that follows an orientable tile, by its clockwise quarter turns from upright.
const FACINGS: &str = "urdl";

/// Sets the size, the start and the orientation of `boards`.
pub(super) fn read(
    list: Excerpt,
    parameters: &Parameters,
    boards: &mut Boards,
) -> Result<(), Error> {
    boards.size = parameters.size;
    boards.start.clear();
    boards.orientation.clear();
    for word in list.text.split(is_gap).filter(|word| !word.is_empty()) {
        if parameters.is_orientable {
            read_orientable(list.part(word), boards)?;
        } else {
            boards.start.push(number(list.part(word))?);
        }
    }
    Ok(())
}

fn read_orientable(mut rest: Excerpt, boards: &mut Boards) -> Result<(), Error> {
    while !rest.text.is_empty() {
        let (digits, after_digits) = rest.split_digits();
        boards.start.push(number(if digits.text.is_empty() { rest } else { digits })?);
        let facing = after_digits.split_letter();
        let facing = facing.and_then(|(letter, after)| Some((FACINGS.find(letter)?, after)));
        let Some((quarters, after_letter)) = facing else {
            return Err(after_digits.malformed(format!(
                "the orientable tile {} needs one of the letters u, l, d and r after it",
                digits.text
            )));
        };
        boards.orientation.push(quarters as Quarters);
        rest = after_letter;
    }
    Ok(())
}

fn number(word: Excerpt) -> Result<Colour, Error> {
    word.text.parse().map_err(|_| {
        let letter = word.split_digits().1.split_letter();
        let has_facing = letter.is_some_and(|(letter, _)| FACINGS.contains(letter));
        let cure = if has_facing { "; orientable tiles need an o before the colon" } else { "" };
        word.malformed(format!("{} is not a number from 0 to {}{cure}", word.quoted(), Colour::MAX))
    })
}

/// Checks that the tiles read from `list` fill a board of `game`, whose size is within the limits.
pub(super) fn check(list: Excerpt, game: CollectionGame, boards: &Boards) -> Result<(), Error> {
    let found = boards.start.len();
    let wanted = boards.size.area();
    if found != wanted {
        return Err(list.end().malformed(format!(
            "wrong count: the game lists {found} tiles, but its size calls for {wanted}"
        )));
    }
    if game == CollectionGame::Fifteen && !are_fifteens(&boards.start) {
        let last = wanted - 1;
        return Err(list.malformed(format!("Fifteen has each of the tiles 0 to {last} once")));
    }
    Ok(())
}

/// Whether the tiles are 0, 1, 2 and so on, in any order.
pub(super) fn are_fifteens(tiles: &[Colour]) -> bool {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..tiles.len() as Colour)
}

/// The list for the start of an instance that a game can show.
pub(super) fn list(instance: &Instance) -> String {
    let tiles = playable(instance).into_iter();
    match instance.orientation() {
        Some(orientation) => tiles
            .zip(orientation)
            .map(|(tile, &quarters)| format!("{tile}{}", &FACINGS[usize::from(quarters)..][..1]))
            .collect(),
        None => tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join(","),
    }
}

/// The start's tiles; or their ranks, if one is too large for the game.
fn playable(instance: &Instance) -> Vec<Colour> {
    /// Twiddle keeps four times each tile in a C `int`.
    const LARGEST_TILE: Colour = i32::MAX as Colour / 4;
    let start = &instance.boards.start;
    if start.iter().all(|&tile| tile <= LARGEST_TILE) {
        return start.clone();
    }
    let sorted = &instance.boards.target;
    start.iter().map(|&tile| 1 + sorted.partition_point(|&other| other < tile) as Colour).collect()
}
