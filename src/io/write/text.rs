//! Answers and instances as the contests' grids of numbers.

use super::cells::{PathStyle, TurnStyle};
use super::output::Output;
use crate::model::{Answer, Instance, Moves};

static CELL_LINES: PathStyle = PathStyle::new("", " ", "\n");
static TURN_LINES: TurnStyle = TurnStyle::new("", " ", " cw\n", " ccw\n");

/// The answer where there is no solution.
pub(super) const IMPOSSIBLE: &str = "-1\n";

/// Writes the number of moves, then a line for each cell of a path or for each turn.
#[inline]
pub(super) fn write_answer(out: &mut Output, instance: &Instance, answer: &Answer) {
    let Some(solution) = answer.solution() else { return out.text(IMPOSSIBLE) };
    out.number(solution.moves());
    out.text("\n");
    match &solution.moves {
        Moves::Drag(path) => {
            out.cell(path.first, " ");
            out.text("\n");
            CELL_LINES.write_steps(out, instance.size(), path);
        }
        Moves::Turns(turns) => TURN_LINES.write(out, turns),
    }
}

/// Writes the size, the start, and the target if there is one. A free cell is a dot.
pub(crate) fn write_instance(out: &mut Output, instance: &Instance) {
    let size = instance.size();
    out.numbers(&[size.rows as u32, size.cols as u32], " ");
    out.text("\n");
    for row in instance.start() {
        out.numbers(row, " ");
        out.text("\n");
    }
    if instance.rules.is_for_combos() {
        return;
    }
    for cell in size.cells() {
        match instance.wanted(cell) {
            Some(colour) => out.number(colour),
            None => out.text("."),
        }
        out.text(if usize::from(cell.col) == size.cols { "\n" } else { " " });
    }
}
