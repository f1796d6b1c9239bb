//! Boards with a caption and axis numbers, which a picture or a page then lays out.

use gridturn::{Cell, Combo};

use super::painter::{PACKED_RADIUS, Painter, SPACED_RADIUS, badge};
use super::panel::Panel;
use super::snapshot::{Snapshot, Window};
use super::svg::{GREY, INK, Markup, Point, hex};
use super::{Scene, arrows};

/// The pixels that a cell takes where it has arrows round it.
pub const PANEL_CELL: f64 = 60.0;
/// A whole board is about this many pixels long, as long as its cells stay between the two sizes.
const BOARD_LENGTH: f64 = 234.0;
const SMALLEST_CELL: f64 = 22.0;
const LARGEST_CELL: f64 = 56.0;
/// The pixels left of a board and above it, for the axis numbers.
const AXES: Point = Point::new(22.0, 16.0);
const AXIS_FONT: f64 = 10.0;
/// A combo's badge lies on the upper right rim of each of its beads.
const COMBO_BADGE_OFFSET: f64 = 0.28;
const COMBO_BADGE_RADIUS: f64 = 0.15;

pub struct Figure {
    pub caption: String,
    /// In pixels, without the caption.
    pub size: Point,
    pub drawing: Markup,
}

impl Figure {
    /// The axes of `window` at `cell` pixels a cell, and what `draw` writes in units of one cell.
    pub fn new(caption: String, window: Window, cell: f64, draw: impl FnOnce(&mut Markup)) -> Self {
        // Where the centre of cell 0,0 would be.
        let origin = Point::new(
            AXES.x + (0.5 - f64::from(window.first.col)) * cell,
            AXES.y + (0.5 - f64::from(window.first.row)) * cell,
        );
        let mut drawing = Markup::default();
        let axes = format!(r#"font-size="{AXIS_FONT}" fill="{GREY}" text-anchor="middle""#);
        drawing.group(&axes, |svg| {
            for col in window.cols() {
                let at = Point::new(origin.x + f64::from(col) * cell, AXIS_FONT);
                svg.text(at, "", &col.to_string());
            }
            for row in window.rows() {
                let baseline = origin.y + f64::from(row) * cell + AXIS_FONT / 3.0;
                svg.text(Point::new(AXES.x / 2.0, baseline), "", &row.to_string());
            }
        });
        drawing.group(&format!(r#"transform="translate({origin})scale({cell})""#), draw);
        let size = window.size();
        let size = Point::new(AXES.x + size.cols as f64 * cell, AXES.y + size.rows as f64 * cell);
        Self { caption, size, drawing }
    }

    /// A figure of the whole board, with its pieces packed close.
    pub fn whole(scene: &Scene, caption: String, draw: impl FnOnce(&mut Markup, &Painter)) -> Self {
        let size = scene.instance.size();
        let cell = (BOARD_LENGTH / size.rows.max(size.cols) as f64).floor();
        let painter = Painter::new(scene, PACKED_RADIUS);
        Self::new(caption, Window::whole(size), cell.clamp(SMALLEST_CELL, LARGEST_CELL), |svg| {
            svg.group(&painter.font(), |svg| draw(svg, &painter));
        })
    }

    /// The start, and the target if there is one.
    pub fn start_and_target(scene: &Scene) -> Vec<Self> {
        let figure = |name: &str, board: Snapshot| {
            Self::whole(scene, name.into(), |svg, painter| painter.board(svg, &board, name))
        };
        let mut figures = vec![figure("Start", Snapshot::start(scene.instance))];
        figures.extend(scene.target().map(|target| figure("Target", target)));
        figures
    }

    /// The final board with its combos, where the target does not fix it.
    pub fn end(scene: &Scene) -> Option<Self> {
        // A third large board would take the file past its limit.
        let end = scene.end().filter(|_| !scene.is_large())?;
        let combos = scene.combos();
        if combos.is_empty() {
            let draw = |svg: &mut Markup, painter: &Painter| painter.pieces(svg, &end.pieces);
            return Some(Self::whole(scene, "End".into(), draw));
        }
        let painter = Painter::new(scene, SPACED_RADIUS);
        Some(Self::new("End".into(), end.window, PANEL_CELL, |svg| {
            for combo in &combos {
                join_combo(svg, combo, &hex(scene.legend.fill(Some(combo.colour))));
            }
            svg.group(&painter.font(), |svg| painter.pieces(svg, &end.pieces));
            number_combos(svg, &combos);
        }))
    }

    pub fn panel(scene: &Scene, panel: &Panel) -> Self {
        let painter = Painter::new(scene, SPACED_RADIUS);
        Self::new(panel.caption(), panel.board.window, PANEL_CELL, |svg| {
            arrows::shade_block(svg, panel.steps[0]);
            svg.group(&painter.font(), |svg| painter.pieces(svg, &panel.board.pieces));
            arrows::draw(svg, &panel.arrows());
        })
    }
}

/// A band behind the beads of a combo, wherever they touch before any has fallen.
fn join_combo(svg: &mut Markup, combo: &Combo, fill: &str) {
    write!(svg, r#"<path class="combo" stroke="{fill}" stroke-width="{SPACED_RADIUS}" d=""#);
    for &cell in &combo.cells {
        for next in [Cell::new(cell.row, cell.col + 1), Cell::new(cell.row + 1, cell.col)] {
            if combo.cells.contains(&next) {
                write!(svg, "M{}L{}", Point::centre_of(cell), Point::centre_of(next));
            }
        }
    }
    writeln!(svg, r#""/>"#);
}

fn number_combos(svg: &mut Markup, combos: &[Combo]) {
    for (number, combo) in (1..).zip(combos) {
        for &cell in &combo.cells {
            let Point { x, y } = Point::centre_of(cell);
            let centre = Point::new(x + COMBO_BADGE_OFFSET, y - COMBO_BADGE_OFFSET);
            badge(svg, centre, COMBO_BADGE_RADIUS, INK, number);
        }
    }
}
