//! Writes answers and instances as JSON Lines.

use crate::io::write::cells::CellStyle;
use crate::io::write::output::Output;
use crate::model::{Answer, Cell, Choice, Direction, Instance, Moves, Neighbours, Puzzle};

static FURTHER_CELLS: CellStyle = CellStyle::new(",[", ",", "]");

/// Text as a JSON string, quotes included.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// What names an instance in its answer. `source` and `id` are JSON already; no id is empty.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub source: &'a str,
    pub index: u64,
    pub id: &'a str,
}

impl Label<'_> {
    fn open_record(self, out: &mut Output) {
        out.text("{\"source\":");
        out.text(self.source);
        out.text(",\"index\":");
        out.number(self.index);
        if !self.id.is_empty() {
            out.text(",\"id\":");
            out.text(self.id);
        }
    }
}

pub fn write_error(out: &mut Output, label: Label, error: &str) {
    label.open_record(out);
    out.text(",\"status\":\"error\",\"error\":");
    out.text(&string(error));
    out.text("}\n");
}

pub fn write_answer(out: &mut Output, label: Label, instance: &Instance, answer: &Answer) {
    label.open_record(out);
    out.text(",\"puzzle\":\"");
    out.text(instance.puzzle().name());
    let solution = match answer {
        Answer::Solved(solution) => solution,
        Answer::Impossible(reason) => {
            out.text("\",\"status\":\"unsolvable\",\"reason\":");
            out.text(&string(&reason.to_string()));
            return out.text("}\n");
        }
    };
    out.text("\",\"status\":\"solved\",\"moves\":");
    out.number(solution.moves());
    if let Some(bound) = solution.lower_bound() {
        out.text(",\"lower_bound\":");
        out.number(bound);
        out.text(if solution.is_optimal() { ",\"optimal\":true" } else { ",\"optimal\":false" });
    }
    match &solution.moves {
        Moves::Drag(path) => {
            out.text(",\"path\":[");
            open_cell(out, path.first);
            out.text("]");
            FURTHER_CELLS.write_steps(out, instance.boards.size, path);
        }
        Moves::Turns(turns) => {
            out.text(",\"turns\":[");
            for (index, turn) in turns.iter().enumerate() {
                out.text(if index == 0 { "" } else { "," });
                open_cell(out, turn.cell);
                out.text(if turn.clockwise { ",\"cw\"]" } else { ",\"ccw\"]" });
            }
        }
    }
    out.text("]}\n");
}

fn open_cell(out: &mut Output, cell: Cell) {
    out.text("[");
    out.number(cell.row);
    out.text(",");
    out.number(cell.col);
}

/// Writes an instance with those of its rules that are not the default.
pub fn write_instance(out: &mut Output, instance: &Instance) {
    let Instance { rules, boards } = instance;
    out.text("{\"puzzle\":\"");
    out.text(rules.puzzle.name());
    for (opening, board) in [("\",\"start\":[[", &boards.start), (",\"target\":[[", &boards.target)]
    {
        for (index, row) in board.chunks(boards.size.cols).enumerate() {
            out.text(if index == 0 { opening } else { "],[" });
            out.list(row, ",");
        }
        out.text("]]");
    }
    if rules.puzzle == Puzzle::Beads {
        if rules.neighbours == Neighbours::Four {
            out.text(",\"neighbours\":4");
        }
        if let Some(hold) = rules.hold {
            out.text(",\"hold\":");
            open_cell(out, hold);
            out.text("]");
        }
    } else if rules.direction == Direction::Clockwise {
        out.text(",\"direction\":\"cw\"");
    }
    out.text("}\n");
}
