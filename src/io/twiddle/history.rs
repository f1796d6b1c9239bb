//! Plays the history of a save, to find the player's position or the moves of an answer.

use std::borrow::Cow;

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use super::save::{Save, SaveField};
use super::tiles;
use super::write::{SavedGame, field_line};
use crate::Referee;
use crate::io::{Entry, ReadOptions};
use crate::model::{Cell, Error, ErrorKind, Instance, Move, Order, Place, StatedRules, Step, Turn};

/// The entry of a history for the game's own Solve, which sorts the board without any move.
const SOLVE: &str = "S";

/// Makes the player's position the start of `instance`, and returns how they got there.
pub(super) fn read_position(
    text: Excerpt,
    options: &ReadOptions,
    instance: &mut Instance,
) -> Result<SavedGame, Error> {
    let save = Save::parse(text)?;
    let done = &save.history[..save.done];
    *instance = Playback::after(&save, done)?.position();
    let rules = save.parameters.rules(save.game, options.rules);
    options.supply_target(&mut instance.boards, &rules);
    instance.complete(rules).map_err(|error| error.at(text.place()))?;

    let line = |field: &SaveField| field_line(field.key, field.value.text);
    Ok(SavedGame {
        setup: save.setup.iter().filter(|field| !field.counts_states()).map(line).collect(),
        history: done.iter().map(line).collect(),
        entries: done.len() as u64,
    })
}

/// Reads a save as the answer to `entry`, and hands over all the moves that follow the entry's
/// position, undone or not.
pub(crate) fn read_added_moves(
    text: &[u8],
    place: Place,
    entry: &Entry,
    mut on_move: impl FnMut(Move),
) -> Result<(), Error> {
    let decoded = String::from_utf8_lossy(text);
    let text = Excerpt::new(&decoded, place).trim();
    let save = Save::parse(text)?;
    let another_game = || text.error(ErrorKind::WrongAnswer, "the save is of another game");
    let known = entry.origin.saved_game().map_or(0, |earlier| earlier.entries as usize);
    let (earlier, added) = save.history.split_at_checked(known).ok_or_else(another_game)?;
    let playback = Playback::after(&save, earlier)?;
    if !look_alike(&playback.position(), &entry.instance) {
        return Err(another_game());
    }
    let mut blank = playback.referee.held();
    if let Some(cell) = blank {
        on_move(Move::Visit(cell));
    }
    for field in added {
        if field.key != "MOVE" || field.value.text == SOLVE {
            let cause = "the game's own Solve and Restart are no moves";
            return Err(field.value.error(ErrorKind::WrongAnswer, cause));
        }
        for play in parse_move(field.value, blank)? {
            if let Move::Visit(cell) = play {
                blank = Some(cell);
            }
            on_move(play);
        }
    }
    Ok(())
}

/// Whether the game would show the two starts alike.
fn look_alike(one: &Instance, other: &Instance) -> bool {
    one.puzzle() == other.puzzle()
        && one.size() == other.size()
        && (one.puzzle().is_drag() || one.rules.block == other.rules.block)
        && tiles::list(one) == tiles::list(other)
}

/// A game in play, under the game's own rules.
struct Playback {
    referee: Referee<'static>,
}

impl Playback {
    /// The game after some entries from the start of its history.
    fn after(save: &Save, entries: &[SaveField]) -> Result<Self, Error> {
        let mut playback = Self::new(deal(save, save.tiles)?)?;
        for entry in entries {
            if entry.key == "RESTART" {
                playback = Self::new(deal(save, entry.value)?)?;
            } else if entry.value.text == SOLVE {
                playback = Self::new(playback.solved()?)?;
            } else {
                playback.play(entry.value)?;
            }
        }
        Ok(playback)
    }

    fn new(instance: Instance) -> Result<Self, Error> {
        let blank = instance.rules.hold;
        let mut referee = Referee::of(Cow::Owned(instance));
        referee.play_all(blank.map(Move::Visit))?;
        Ok(Self { referee })
    }

    fn play(&mut self, entry: Excerpt) -> Result<(), Error> {
        let moves = parse_move(entry, self.referee.held())?;
        self.referee.play_all(moves).map_err(|_| {
            let cause = format!("the move {} does not fit the board", entry.quoted());
            entry.error(ErrorKind::IllegalMove, cause)
        })
    }

    /// The instance whose start is the board as it stands.
    fn position(&self) -> Instance {
        let mut instance = self.referee.instance().clone();
        instance.boards.start = self.referee.board().to_vec();
        instance.boards.orientation = self.referee.orientation().to_vec();
        instance.rules.hold = self.referee.held();
        instance
    }

    fn solved(&self) -> Result<Instance, Error> {
        let mut instance = self.referee.instance().clone();
        instance.boards.start.clone_from(&instance.boards.target);
        instance.boards.orientation.fill(0);
        instance.complete(instance.rules)?;
        Ok(instance)
    }
}

/// A new game with the save's parameters and the tiles of `list`.
fn deal(save: &Save, list: Excerpt) -> Result<Instance, Error> {
    let rules = save.parameters.rules(save.game, StatedRules::default());
    rules.check(save.parameters.size).map_err(|error| error.at(list.place()))?;
    let mut instance = Instance::blank();
    tiles::read(list, &save.parameters, &mut instance.boards)?;
    tiles::check(list, save.game, &instance.boards)?;
    instance.boards.order_target(Order::Sorted, rules.puzzle);
    instance.complete(rules).map_err(|error| error.at(list.place()))?;
    debug_assert_eq!(instance.rules.hold.is_some(), save.game == CollectionGame::Fifteen);
    Ok(instance)
}

/// Reads Twiddle's `Mcol,row,quarters`; or, if there is a `blank`, Fifteen's `Mcol,row`.
fn parse_move(entry: Excerpt, blank: Option<Cell>) -> Result<Vec<Move>, Error> {
    let numbers = entry.text.strip_prefix('M').and_then(|numbers| {
        numbers.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<i16>>>()
    });
    let moves = match (numbers.as_deref(), blank) {
        (Some(&[col, row, quarters]), None) => cell(row, col).map(|cell| turns(cell, quarters)),
        (Some(&[col, row]), Some(blank)) => cell(row, col).and_then(|cell| slide(blank, cell)),
        _ => None,
    };
    moves.ok_or_else(|| entry.malformed(format!("{} is no move of this game", entry.quoted())))
}

/// The games count from 0.
fn cell(row: i16, col: i16) -> Option<Cell> {
    Some(Cell::new(u16::try_from(row).ok()? + 1, u16::try_from(col).ok()? + 1))
}

/// The game counts quarter turns anticlockwise.
fn turns(cell: Cell, quarters: i16) -> Vec<Move> {
    match quarters.rem_euclid(4) {
        3 => vec![Move::Turn(Turn { cell, clockwise: true })],
        count => vec![Move::Turn(Turn { cell, clockwise: false }); count as usize],
    }
}

/// One move of Fifteen takes the blank any distance along its row or its column.
fn slide(mut blank: Cell, to: Cell) -> Option<Vec<Move>> {
    let (rows, cols) = blank.offset_to(to);
    if (rows == 0) == (cols == 0) {
        return None;
    }
    let step = Step::towards(rows, cols);
    let mut visits = Vec::new();
    while blank != to {
        blank = blank.after(step);
        visits.push(Move::Visit(blank));
    }
    Some(visits)
}
