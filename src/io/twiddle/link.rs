//! Links to the games on the web, as in `https://…/twiddle.html#3x3n2:4,1,3,5,2,6,7,8,9`.

use percent_encoding::percent_decode_str;

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use super::id;
use crate::io::ReadOptions;
use crate::io::read::text::is_space;
use crate::model::{Error, ErrorKind, Instance};

const PAGE_ENDING: &str = ".html";

/// Whether the first word is a link to one of our games, or to any page with a game ID.
pub(super) fn resembles(text: &str) -> bool {
    let word = text.split(is_space).next().unwrap_or_default();
    let (address, fragment) = word.split_once('#').unwrap_or((word, ""));
    page(address)
        .is_some_and(|page| CollectionGame::named(page).is_some() || id::resembles(fragment))
}

/// The name of the page at an address, which is the name of its game.
fn page(address: &str) -> Option<&str> {
    let (path, _query) = address.rsplit_once(PAGE_ENDING)?;
    path.rsplit('/').next()
}

pub(super) fn read(
    link: Excerpt,
    options: &ReadOptions,
    instance: &mut Instance,
) -> Result<(), Error> {
    let address = link.before('#');
    let game = CollectionGame::read(address.part(page(address.text).unwrap_or(address.text)))?;
    let fragment = link.split_once('#').map(|(_, fragment)| fragment);
    let Some(fragment) =
        fragment.filter(|fragment| fragment.text.starts_with(char::is_alphanumeric))
    else {
        let cause = "the link holds no game: on its page, copy the link \"by game ID\"";
        return Err(link.error(ErrorKind::Unsupported, cause));
    };
    // Mail and chat programs put a link in angle brackets.
    let encoded = fragment.before('>');
    let decoded = percent_decode_str(encoded.text).decode_utf8_lossy();
    let outcome = id::read(Excerpt::new(&decoded, encoded.place()), Some(game), options, instance);
    // Decoding shifts the columns, so only the start of the ID is a true place.
    outcome.map_err(|error| if decoded == encoded.text { error } else { error.at(encoded.place()) })
}
