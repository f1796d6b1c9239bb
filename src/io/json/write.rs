//! Writes answers and instances as JSON Lines.

use crate::io::Entry;
use crate::io::write::{Output, PathStyle, TurnStyle};
use crate::model::{
    Answer, Choice, Direction, Instance, Moves, Path, Puzzle, Rules, Solution, StatedRules, Turn,
};

static FURTHER_CELLS: PathStyle = PathStyle::new(",[", ",", "]");
static FIRST_TURN: TurnStyle = TurnStyle::new("[", ",", r#","cw"]"#, r#","ccw"]"#);
static FURTHER_TURNS: TurnStyle = TurnStyle::new(",[", ",", r#","cw"]"#, r#","ccw"]"#);

/// Writes a record for each instance of one source.
pub(crate) struct Records {
    /// What every record begins with, up to its index.
    opening: String,
}

impl Records {
    pub fn new(source: &str) -> Self {
        Self { opening: format!(r#"{{"source":{},"index":"#, serde_json::Value::from(source)) }
    }

    #[inline]
    pub fn write_answer(&self, out: &mut Output, entry: &Entry, answer: &Answer) {
        self.open(out, entry.index, &entry.id);
        out.text(r#","puzzle":""#);
        out.text(entry.instance.puzzle().name());
        match answer {
            Answer::Solved(solution) => {
                out.text(r#"","status":"solved""#);
                write_figures(out, solution);
                match &solution.moves {
                    Moves::Drag(path) => write_drag(out, &entry.instance, path),
                    Moves::Turns(turns) => write_turns(out, turns),
                }
            }
            Answer::Impossible(reason) => {
                out.text(r#"","status":"unsolvable","reason":"#);
                write_string(out, &entry.notation().explain(reason));
            }
        }
        out.text("}\n");
    }

    pub fn write_error(&self, out: &mut Output, index: u64, id: &str, message: &str) {
        self.open(out, index, id);
        out.text(r#","status":"error","error":"#);
        write_string(out, message);
        out.text("}\n");
    }

    /// `id` is JSON, or empty.
    #[inline]
    fn open(&self, out: &mut Output, index: u64, id: &str) {
        out.text(&self.opening);
        out.number(index);
        if !id.is_empty() {
            out.text(r#","id":"#);
            out.text(id);
        }
    }
}

#[inline]
fn write_figures(out: &mut Output, solution: &Solution) {
    out.text(r#","moves":"#);
    out.number(solution.moves());
    if let Some(bound) = solution.lower_bound() {
        out.text(r#","lower_bound":"#);
        out.number(bound);
        if solution.is_optimal() {
            out.text(r#","optimal":true"#);
        } else {
            out.text(r#","optimal":false"#);
        }
    }
    if let Some(combos) = solution.combos {
        out.text(r#","combos":"#);
        out.number(combos.made);
        out.text(r#","combo_bound":"#);
        out.number(combos.bound);
    }
}

fn write_drag(out: &mut Output, instance: &Instance, path: &Path) {
    let size = instance.size();
    if instance.has_free_cells() {
        let mut end = instance.boards.start.clone();
        path.apply(size, &mut end);
        out.text(r#","end":"#);
        write_rows(out, &end, size.cols, |out, colour| out.number(colour));
    }
    out.text(r#","path":[["#);
    out.cell(path.first, ",");
    out.text("]");
    FURTHER_CELLS.write_steps(out, size, path);
    out.text("]");
}

#[inline]
fn write_turns(out: &mut Output, turns: &[Turn]) {
    out.text(r#","turns":["#);
    if let Some((first, further)) = turns.split_first() {
        FIRST_TURN.write(out, &[*first]);
        FURTHER_TURNS.write(out, further);
    }
    out.text("]");
}

/// Writes an instance with those of its rules that are not the default.
pub(crate) fn write_instance(out: &mut Output, instance: &Instance) {
    let size = instance.size();
    out.text(r#"{"puzzle":""#);
    out.text(instance.puzzle().name());
    out.text(r#"","start":"#);
    write_rows(out, &instance.boards.start, size.cols, |out, colour| out.number(colour));
    if !instance.rules.is_for_combos() {
        let target: Vec<_> = size.cells().map(|cell| instance.wanted(cell)).collect();
        out.text(r#","target":"#);
        write_rows(out, &target, size.cols, |out, wanted| match wanted {
            Some(colour) => out.number(colour),
            None => out.text("null"),
        });
    }
    match instance.puzzle() {
        Puzzle::Beads => write_bead_rules(out, instance.rules),
        Puzzle::Rotation => write_rotation_rules(out, instance),
        Puzzle::Sliding => {}
    }
    out.text("}\n");
}

fn write_bead_rules(out: &mut Output, rules: Rules) {
    let usual = StatedRules { goal: Some(rules.goal), ..StatedRules::default() }.resolve();
    if rules.neighbours != usual.neighbours {
        out.text(r#","neighbours":"#);
        out.text(rules.neighbours.name());
    }
    if let Some(hold) = rules.hold {
        out.text(r#","hold":["#);
        out.cell(hold, ",");
        out.text("]");
    }
    if rules.is_for_combos() {
        out.text(r#","goal":"combos""#);
        if let Some(max_moves) = rules.max_moves {
            out.text(r#","max_moves":"#);
            out.number(max_moves);
        }
    }
}

fn write_rotation_rules(out: &mut Output, instance: &Instance) {
    let rules = instance.rules;
    if rules.direction != Direction::default() {
        out.text(r#","direction":"#);
        write_string(out, rules.direction.name());
    }
    if rules.block != Rules::USUAL_BLOCK {
        out.text(r#","block":"#);
        out.number(rules.block);
    }
    if let Some(orientation) = instance.orientation() {
        out.text(r#","orientation":"#);
        write_rows(out, orientation, instance.size().cols, |out, quarters| out.number(quarters));
    }
}

/// Writes a board as an array of rows.
fn write_rows<T: Copy>(out: &mut Output, cells: &[T], cols: usize, write: impl Fn(&mut Output, T)) {
    for (index, row) in cells.chunks(cols).enumerate() {
        out.text(if index == 0 { "[[" } else { "],[" });
        write(out, row[0]);
        for &cell in &row[1..] {
            out.text(",");
            write(out, cell);
        }
    }
    out.text("]]");
}

fn write_string(out: &mut Output, text: &str) {
    serde_json::to_writer(out, text).expect("an output cannot fail");
}
