//! A scene as text, with colour codes that the caller strips where they are not wanted.

use std::io::{self, Write};

use gridturn::{Colour, printable};

use super::Scene;
use super::colours::Fills;

const LINE_WIDTH: usize = 100;
const LISTED_MOVES: usize = 1000;
const GAP: &str = "    ";

pub fn write(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    writeln!(out, "{}: {}\n", printable(&scene.title), scene.summary())?;
    write_boards(out, scene)?;
    let words: Vec<String> = match scene.path.split_first() {
        Some((first, rest)) => {
            let steps =
                rest.iter().take(LISTED_MOVES).map(|cell| format!("→ {},{}", cell.row, cell.col));
            [format!("{},{}", first.row, first.col)].into_iter().chain(steps).collect()
        }
        None => scene
            .turns
            .iter()
            .take(LISTED_MOVES)
            .map(|turn| format!("{},{} {};", turn.cell.row, turn.cell.col, turn.sense()))
            .collect(),
    };
    if words.is_empty() {
        return Ok(());
    }
    let name = if scene.path.is_empty() {
        "turns (row,col of each block's top left cell)"
    } else {
        "drag (row,col)"
    };
    writeln!(out, "\n{}", scene.caption(name, LISTED_MOVES))?;
    let mut line = String::new();
    for word in words {
        if line.chars().count() + word.chars().count() > LINE_WIDTH {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line += &word;
        line.push(' ');
    }
    writeln!(out, "{}", line.trim_end_matches([' ', ';']))
}

/// Side by side where they fit, and else one above the other.
fn write_boards(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let instance = scene.instance;
    let fills = Fills::new(&super::Boards::of(instance));
    let digits = fills.digits();
    let paint = |row: &[Colour]| {
        let cell = |&colour: &Colour| {
            let [red, green, blue] = fills.of(colour).map(|part| u16::from(part) * 5 / 255);
            // The 256-colour cube, which more terminals have than true colour.
            format!("\x1b[38;5;16;48;5;{}m {colour:>digits$} ", 16 + 36 * red + 6 * green + blue)
        };
        row.iter().map(cell).collect::<String>() + "\x1b[0m"
    };
    let width = instance.size().cols * (digits + 2);
    if 2 * width + GAP.len() <= LINE_WIDTH {
        let padding = " ".repeat("start".len().saturating_sub(width));
        writeln!(out, "{:width$}{GAP}target", "start")?;
        return instance.start().zip(instance.target()).try_for_each(|(start, target)| {
            writeln!(out, "{}{padding}{GAP}{}", paint(start), paint(target))
        });
    }
    writeln!(out, "start")?;
    instance.start().try_for_each(|row| writeln!(out, "{}", paint(row)))?;
    writeln!(out, "\ntarget")?;
    instance.target().try_for_each(|row| writeln!(out, "{}", paint(row)))
}
