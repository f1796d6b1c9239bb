//! Boards in SVG. A cell is one unit square, and cell `row col` is centred on `(col, row)`.

use std::collections::BTreeMap;

use gridturn::{Cell, Colour, Puzzle, Size};

use super::colours::{Fills, Rgb};
use super::svg::{Svg, hex};

/// Up to this many cells, each is a shape of its own. Larger boards are drawn in runs.
pub const DETAILED_CELLS: usize = 2500;
/// Text is laid out this much larger and scaled down, since browsers mangle tiny fonts.
pub const TEXT_SCALE: f64 = 50.0;

pub struct Painter {
    pub size: Size,
    pub puzzle: Puzzle,
    pub fills: Fills,
}

impl Painter {
    /// Styles for what `piece` and `board` write.
    pub fn style(&self) -> String {
        let font = (TEXT_SCALE * 1.35 / self.fills.digits() as f64).min(TEXT_SCALE * 0.45);
        let scale = 1.0 / TEXT_SCALE;
        format!(
            "<style>.l{{font-size:{font:.1}px;text-anchor:middle;dominant-baseline:central;transform:scale({scale})}}</style>"
        )
    }

    /// A labelled bead or tile at the origin.
    pub fn piece(&self, svg: &mut Svg, colour: Colour) {
        let fill = hex(self.fills.of(colour));
        match self.puzzle {
            Puzzle::Beads => write!(svg, r#"<circle r=".46" fill="{fill}"/>"#),
            _ => write!(
                svg,
                r#"<rect x="-.46" y="-.46" width=".92" height=".92" rx=".1" fill="{fill}"/>"#
            ),
        }
        write!(svg, r#"<text class="l">{colour}</text>"#);
    }

    pub fn board(&self, svg: &mut Svg, colours: &[Colour]) {
        if self.size.area() > DETAILED_CELLS {
            return self.compact_board(svg, colours);
        }
        for (Cell { row, col }, &colour) in self.size.cells().zip(colours) {
            write!(svg, r#"<g transform="translate({col} {row})">"#);
            self.piece(svg, colour);
            writeln!(svg, "</g>");
        }
    }

    /// One stroke per fill and one text per row: a few bytes a cell.
    fn compact_board(&self, svg: &mut Svg, colours: &[Colour]) {
        let mut strokes: BTreeMap<Rgb, (Cell, String)> = BTreeMap::new();
        for (cell, &colour) in self.size.cells().zip(colours) {
            let (pen, stroke) =
                strokes.entry(self.fills.of(colour)).or_insert((Cell::new(0, 0), String::new()));
            let (down, right) = (
                i32::from(cell.row) - i32::from(pen.row),
                i32::from(cell.col) - i32::from(pen.col),
            );
            *stroke += &format!("m{right} {down}h1");
            *pen = Cell::new(cell.row, cell.col + 1);
        }
        for (fill, (_, stroke)) in strokes {
            writeln!(svg, r#"<path stroke="{}" stroke-width="1" d="M-.5 0{stroke}"/>"#, hex(fill));
        }
        let (width, length) = (self.fills.digits() + 1, self.size.cols as f64 * TEXT_SCALE);
        for (row, colours) in (1..).zip(colours.chunks(self.size.cols)) {
            let labels: String = colours.iter().map(|colour| format!("{colour:^width$}")).collect();
            let (x, y) = ((length + TEXT_SCALE) / 2.0, f64::from(row) * TEXT_SCALE);
            writeln!(
                svg,
                r#"<text class="l" x="{x}" y="{y}" textLength="{length}" font-family="monospace" xml:space="preserve">{labels}</text>"#
            );
        }
    }
}
