//! A scene as text, with colour codes that the caller strips where they are not wanted.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use gridturn::{Cell, printable};

use super::legend::Legend;
use super::panel::{NumberedArrow, Panel, Storyboard};
use super::snapshot::{Emphasis, Occupant, Snapshot};
use super::step::Step;
use super::{Scene, wrap};

const LINE_WIDTH: usize = 80;
const LISTED_MOVES: usize = 1000;
/// The spaces between boards that stand side by side.
const GAP: usize = 4;
/// The least room for an arrow between two columns of a panel.
const ARROW_WIDTH: usize = 3;
/// Further arrows between the same cells are left out, and an ellipsis says so.
const MOST_ARROWS_IN_A_GAP: usize = 3;
/// Where the top of a tile points, after each number of clockwise quarter turns.
const POINTERS: [char; 4] = ['^', '>', 'v', '<'];

pub fn write(
    out: &mut impl Write,
    scene: &Scene,
    moves_per_panel: Option<NonZeroUsize>,
) -> io::Result<()> {
    writeln!(out, "{}: {}", printable(&scene.title), scene.summary())?;
    write_side_by_side(out, &boards(scene))?;
    let combos = scene.combo_list();
    if !combos.is_empty() {
        writeln!(out, "\n{}", combos.join("\n"))?;
    }
    if scene.steps.is_empty() {
        return Ok(());
    }
    let storyboard = Storyboard::new(scene, moves_per_panel);
    writeln!(out, "\n{}", storyboard.heading)?;
    let panels = storyboard.panels.iter().map(|panel| draw_panel(panel, &scene.legend));
    write_side_by_side(out, &panels.collect::<Vec<_>>())?;
    write_move_list(out, scene)
}

/// Text that may hold colour codes, and the columns that it takes on the screen.
#[derive(Clone, Default)]
struct Span {
    text: String,
    width: usize,
}

impl Span {
    fn plain(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { width: text.chars().count(), text }
    }

    fn push(&mut self, other: &Self) {
        self.text += &other.text;
        self.width += other.width;
    }

    fn push_at(&mut self, column: usize, other: &Self) {
        if other.width > 0 {
            self.push(&Self::plain(" ".repeat(column - self.width)));
            self.push(other);
        }
    }
}

/// A caption and a board, line by line.
type Drawing = Vec<Span>;

/// As many drawings in a row as fit, with a blank line before each row.
fn write_side_by_side(out: &mut impl Write, drawings: &[Drawing]) -> io::Result<()> {
    let mut lines: Vec<Span> = Vec::new();
    let mut top = 0;
    let mut left = 0;
    for drawing in drawings {
        let width = drawing.iter().map(|line| line.width).max().unwrap_or(0);
        if lines.is_empty() || left + width > LINE_WIDTH {
            top = lines.len() + 1;
            left = 0;
        }
        lines.resize(lines.len().max(top + drawing.len()), Span::default());
        for (line, part) in lines[top..].iter_mut().zip(drawing) {
            line.push_at(left, part);
        }
        left += width + GAP;
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.text))
}

fn boards(scene: &Scene) -> Vec<Drawing> {
    let plain = |piece: &Occupant| draw_piece(piece, "", &scene.legend);
    let mut boards = vec![draw_board("start", &Snapshot::start(scene.instance), plain)];
    boards.extend(scene.target().map(|target| draw_board("target", &target, plain)));

    let combos = scene.combos();
    let note_width = if combos.is_empty() { 0 } else { format!("#{}", combos.len()).len() };
    let with_combo = |piece: &Occupant| {
        let combo = combos.iter().position(|combo| combo.cells.contains(&piece.cell));
        let note = combo.map_or(String::new(), |index| format!("#{}", index + 1));
        draw_piece(piece, &format!("{note:note_width$}"), &scene.legend)
    };
    boards.extend(scene.end().map(|end| draw_board("end", &end, with_combo)));
    boards
}

fn draw_board(caption: &str, board: &Snapshot, draw: impl Fn(&Occupant) -> Span) -> Drawing {
    let mut lines = vec![Span::plain(caption)];
    for row in board.rows() {
        let mut line = Span::default();
        for piece in row {
            line.push(&draw(piece));
        }
        lines.push(line);
    }
    lines
}

/// The label on its fill, and `note` after it. A marked piece is in brackets.
fn draw_piece(piece: &Occupant, note: &str, legend: &Legend) -> Span {
    let mut label = format!("{:>1$}{note}", legend.label(piece.colour), legend.label_width());
    label.extend(piece.quarters.map(|quarters| POINTERS[usize::from(quarters)]));
    let text = match piece.emphasis {
        Emphasis::Marked => format!("[{label}]"),
        _ => format!(" {label} "),
    };
    // The 6×6×6 cube of the 256 colours, which more terminals have than true colour.
    let [red, green, blue] = legend.fill(piece.colour).map(|part| u16::from(part) * 5 / 255);
    let fill = 16 + 36 * red + 6 * green + blue;
    Span { width: text.len(), text: format!("\x1b[38;5;16;48;5;{fill}m{text}\x1b[0m") }
}

/// A table whose odd rows and columns hold the pieces. The first hold the axis numbers, and the
/// others the arrows:
///
/// ```text
///    1     2
/// 1 [R] 1→ B
///          2↓
/// 2  G     R
/// ```
fn draw_panel(panel: &Panel, legend: &Legend) -> Drawing {
    let window = panel.board.window;
    let table_row = |row: u16| 2 * usize::from(row - window.first.row) + 1;
    let table_col = |col: u16| 2 * usize::from(col - window.first.col) + 1;
    let size = window.size();
    let mut table = vec![vec![Span::default(); 2 * size.cols]; 2 * size.rows];
    for col in window.cols() {
        table[0][table_col(col)] = Span::plain(col.to_string());
    }
    for row in window.rows() {
        table[table_row(row)][0] = Span::plain(format!("{row} "));
    }
    for piece in &panel.board.pieces {
        table[table_row(piece.cell.row)][table_col(piece.cell.col)] = draw_piece(piece, "", legend);
    }
    for numbered in panel.arrows() {
        let arrow = numbered.arrow;
        let row = table_row(arrow.from.row).midpoint(table_row(arrow.to.row));
        let col = table_col(arrow.from.col).midpoint(table_col(arrow.to.col));
        add_arrow(&mut table[row][col], numbered);
    }
    let mut lines = vec![Span::plain(panel.caption())];
    lines.extend(align(&table));
    lines
}

fn add_arrow(gap: &mut Span, numbered: NumberedArrow) {
    let number = numbered.number.map_or(String::new(), |number| number.to_string());
    let (symbol, _) = numbered.arrow.direction();
    let addition = match gap.text.split_whitespace().count() {
        0 => format!("{number}{symbol}"),
        1..MOST_ARROWS_IN_A_GAP => format!(" {number}{symbol}"),
        MOST_ARROWS_IN_A_GAP => " …".into(),
        _ => return,
    };
    gap.push(&Span::plain(addition));
}

/// Centres each entry of a panel's table in its column.
fn align(table: &[Vec<Span>]) -> Vec<Span> {
    let mut lines = vec![Span::default(); table.len()];
    let mut left = 0;
    for column in 0..table[0].len() {
        let widest = table.iter().map(|row| row[column].width).max().unwrap_or(0);
        let width = if column == 0 { widest } else { widest.max(ARROW_WIDTH) };
        for (line, row) in lines.iter_mut().zip(table) {
            line.push_at(left + (width - row[column].width).div_ceil(2), &row[column]);
        }
        left += width;
    }
    lines
}

fn write_move_list(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let name = match scene.pick_up {
        Some(_) => "drag (row,col)",
        None => "turns (row,col of each block's top left cell)",
    };
    writeln!(out, "\n{}", scene.heading(name, LISTED_MOVES))?;
    let place = |cell: Cell| format!("{},{}", cell.row, cell.col);
    let moves = scene.steps.iter().take(LISTED_MOVES).map(|step| match step {
        Step::Drag(arrow) => format!("→ {}", place(arrow.to)),
        Step::Turn { turn, .. } => format!("{} {};", place(turn.cell), turn.sense()),
    });
    let lines = wrap(scene.pick_up.map(place).into_iter().chain(moves), LINE_WIDTH);
    writeln!(out, "{}", lines.join("\n").trim_end_matches(';'))
}
