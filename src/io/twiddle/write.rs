//! Writes a saved game that holds a solution as moves already made.

use super::game::CollectionGame;
use super::save::FIRST_KEY;
use super::tiles;
use crate::io::write::Output;
use crate::model::{Colour, Error, Instance, Solution};

/// The value of a save's first field.
const MAGIC: &str = "Simon Tatham's Portable Puzzle Collection";

/// What is kept of a save in order to write it again with more moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SavedGame {
    /// The lines that set the game up, after the first.
    pub(super) setup: String,
    /// The lines of the history, up to the player's position.
    pub(super) history: String,
    /// How many lines `history` has.
    pub(super) entries: u64,
}

impl SavedGame {
    /// A game that starts at this instance's start.
    fn new(game: CollectionGame, instance: &Instance) -> Self {
        let parameters = parameters(game, instance);
        let setup = [
            field_line("VERSION", "1"),
            field_line("GAME", game.name()),
            field_line("PARAMS", &parameters),
            field_line("CPARAMS", &parameters),
            field_line("DESC", &tiles::list(instance)),
        ];
        Self { setup: setup.concat(), ..Self::default() }
    }
}

/// Checks that a game can show this instance.
pub(crate) fn check_save(instance: &Instance) -> Result<(), Error> {
    CollectionGame::showing(instance).map(drop)
}

/// Writes the `earlier` save, or else a new game, with the solution added to its history. The game
/// opens after the solution, or with `rewind` before it.
pub(crate) fn write_save(
    out: &mut Output,
    instance: &Instance,
    earlier: Option<&SavedGame>,
    solution: &Solution,
    rewind: bool,
) {
    let game = CollectionGame::showing(instance).expect("the instance has been checked");
    let saved = match earlier {
        Some(saved) => saved,
        None => &SavedGame::new(game, instance),
    };
    // The game counts states, of which the first has no entry.
    let before = 1 + saved.entries;
    let after = before + solution.moves();
    out.text(&field_line(FIRST_KEY, MAGIC));
    out.text(&saved.setup);
    out.text(&field_line("NSTATES", &after.to_string()));
    out.text(&field_line("STATEPOS", &if rewind { before } else { after }.to_string()));
    out.text(&saved.history);
    // The game names the column first, and counts from 0.
    for turn in solution.turns() {
        let quarters = if turn.clockwise { -1 } else { 1 };
        let entry = format!("M{},{},{quarters}", turn.cell.col - 1, turn.cell.row - 1);
        out.text(&field_line("MOVE", &entry));
    }
    for blank in solution.path().skip(1) {
        out.text(&field_line("MOVE", &format!("M{},{}", blank.col - 1, blank.row - 1)));
    }
}

pub(super) fn field_line(key: &str, value: &str) -> String {
    format!("{key:8}:{}:{value}\n", value.len())
}

fn parameters(game: CollectionGame, instance: &Instance) -> String {
    let size = instance.size();
    let mut parameters = format!("{}x{}", size.cols, size.rows);
    if game == CollectionGame::Twiddle {
        parameters += &format!("n{}", instance.rules.block);
        let row_numbers = size.cells().map(|cell| Colour::from(cell.row));
        if instance.boards.target.iter().copied().eq(row_numbers) {
            parameters.push('r');
        }
        if instance.orientation().is_some() {
            parameters.push('o');
        }
    }
    parameters
}
