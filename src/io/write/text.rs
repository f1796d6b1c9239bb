//! Writes answers and instances in the `grid` layout.

use crate::io::write::cells::CellStyle;
use crate::io::write::output::Output;
use crate::model::{Answer, Cell, Instance, Moves, Puzzle};

static CELL_LINES: CellStyle = CellStyle::new("", " ", "\n");

pub fn write_answer(out: &mut Output, instance: &Instance, answer: &Answer) {
    let Some(solution) = answer.solution() else { return out.text("-1\n") };
    out.number(solution.moves());
    out.text("\n");
    match &solution.moves {
        Moves::Drag(path) => {
            write_cell(out, path.first);
            out.text("\n");
            CELL_LINES.write_steps(out, instance.boards.size, path);
        }
        Moves::Turns(turns) => {
            for turn in turns {
                write_cell(out, turn.cell);
                out.text(if turn.clockwise { " cw\n" } else { " ccw\n" });
            }
        }
    }
}

fn write_cell(out: &mut Output, cell: Cell) {
    out.number(cell.row);
    out.text(" ");
    out.number(cell.col);
}

/// Writes what a file of this puzzle's instances must begin with.
pub fn write_heading(out: &mut Output, puzzle: Puzzle) {
    if puzzle == Puzzle::Rotation {
        out.text("# puzzle: rotation\n");
    }
}

pub fn write_instance(out: &mut Output, instance: &Instance) {
    let size = instance.boards.size;
    for row in [&[size.rows as u32, size.cols as u32][..]]
        .into_iter()
        .chain(instance.start())
        .chain(instance.target())
    {
        out.list(row, " ");
        out.text("\n");
    }
}
