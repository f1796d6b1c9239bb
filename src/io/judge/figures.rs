//! Checks what an answer says about its own moves.

use super::statement::Figures;
use super::wrong;
use crate::io::Notation;
use crate::model::{Colour, Error};
use crate::{Referee, combos};

/// Checks the figures against the board on which all the moves have been made. Returns the combos
/// made, if the board is played for them.
pub(super) fn check(
    figures: &Figures,
    referee: &Referee,
    notation: Notation,
) -> Result<Option<u64>, Error> {
    let moves = referee.moves();
    if let Some(stated) = figures.moves.filter(|&stated| stated != moves) {
        return Err(wrong(format!("it says {stated} moves, but lists {moves}")));
    }
    if let Some(end) = &figures.end {
        check_end(end, referee, notation)?;
    }
    let instance = referee.instance();
    if !instance.rules.is_for_combos() {
        return Ok(None);
    }
    let made = combos(instance.size(), referee.board()).len() as u64;
    if let Some(stated) = figures.combos.filter(|&stated| stated != made) {
        return Err(wrong(format!("it says {stated} combos, but makes {made}")));
    }
    if let Some(bound) = figures.combo_bound.filter(|&bound| bound < made) {
        return Err(wrong(format!("it says that no drag beats {bound} combos, but makes {made}")));
    }
    Ok(Some(made))
}

fn check_end(rows: &[Vec<Colour>], referee: &Referee, notation: Notation) -> Result<(), Error> {
    let size = referee.instance().size();
    if rows.len() != size.rows || rows.iter().any(|row| row.len() != size.cols) {
        return Err(wrong(format!("its end is no {size} board")));
    }
    for (cell, (&stated, &found)) in size.cells().zip(rows.iter().flatten().zip(referee.board())) {
        if stated != found {
            let stated = notation.label(stated);
            let found = notation.label(found);
            return Err(wrong(format!(
                "it says that cell {cell} ends with {stated}, but it ends with {found}"
            )));
        }
    }
    Ok(())
}
