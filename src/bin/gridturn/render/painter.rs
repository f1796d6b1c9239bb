//! Beads, tiles and boards in SVG, in units of one cell.

use std::collections::{BTreeMap, BTreeSet};

use gridturn::{Cell, Puzzle};

use super::Scene;
use super::legend::Rgb;
use super::snapshot::{Emphasis, Occupant, Snapshot};
use super::svg::{GREY, INK, Markup, Point, hex};

/// Half the width of a piece: where pieces nearly touch, and where they leave room for arrows.
pub const PACKED_RADIUS: f64 = 0.45;
pub const SPACED_RADIUS: f64 = 0.28;
/// Text is laid out this much larger and scaled down, since browsers mangle tiny fonts.
const TEXT_SCALE: f64 = 50.0;
/// The part of a tile's width that its pointer leaves free for the label.
const WITHIN_POINTERS: f64 = 0.78;
/// Labels of up to so many characters share a font size. A longer one does not shrink the others.
const MOST_SHARED_CHARACTERS: usize = 4;
pub const BADGE_RADIUS: f64 = 0.125;

/// The style sheet that everything drawn here relies on.
pub fn style() -> String {
    let scale = 1.0 / TEXT_SCALE;
    let label = format!("text-anchor:middle;dominant-baseline:central;transform:scale({scale})");
    format!("<style>.label{{{label}}}</style>")
}

/// The font size at which so many characters fit in a circle.
fn font_size(radius: f64, characters: usize) -> f64 {
    radius * TEXT_SCALE * (2.8 / characters as f64).min(1.2)
}

/// A number in a disc of `fill`.
pub fn badge(svg: &mut Markup, centre: Point, radius: f64, fill: &str, number: usize) {
    let font = font_size(radius * 1.1, number.to_string().len().max(2));
    write!(svg, r#"<g class="badge" transform="translate({centre})">"#);
    write!(svg, r#"<circle r="{radius}" fill="{fill}" stroke="white" stroke-width=".02"/>"#);
    writeln!(svg, r#"<text class="label" font-size="{font:.1}" fill="white">{number}</text></g>"#);
}

/// The animation elements of one piece. By default it stands still.
#[derive(Default)]
pub struct Animation {
    pub slide: String,
    pub spin: String,
}

pub struct Painter<'a> {
    scene: &'a Scene<'a>,
    radius: f64,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene, radius: f64) -> Self {
        Self { scene, radius }
    }

    /// The attribute that gives labels their size, for a group round the pieces.
    pub fn font(&self) -> String {
        self.font_for(self.scene.legend.label_width().min(MOST_SHARED_CHARACTERS))
    }

    fn font_for(&self, characters: usize) -> String {
        let has_pointers = self.scene.instance.orientation().is_some();
        let room = if has_pointers { self.radius * WITHIN_POINTERS } else { self.radius };
        format!(r#"font-size="{:.1}""#, font_size(room, characters))
    }

    pub fn piece(&self, svg: &mut Markup, piece: &Occupant, animation: &Animation) {
        write!(svg, r#"<g transform="translate({})""#, Point::centre_of(piece.cell));
        match piece.emphasis {
            Emphasis::Faded => write!(svg, r#" opacity=".55">"#),
            Emphasis::Plain => write!(svg, ">"),
            Emphasis::Marked => write!(svg, r#" class="marked">"#),
        }
        self.body(svg, piece);
        if let Some(quarters) = piece.quarters {
            // A pointer at the tile's top. The label stays upright, to be read.
            let degrees = 90 * u16::from(quarters);
            let size = self.radius;
            write!(svg, r#"<g class="pointer" transform="rotate({degrees})">"#);
            write!(svg, r#"<path d="M0-.97l.4.36h-.8z" transform="scale({size})"/>"#);
            write!(svg, "{}</g>", animation.spin);
        }
        let label = self.scene.legend.label(piece.colour);
        write!(svg, r#"<text class="label""#);
        if label.len() > MOST_SHARED_CHARACTERS {
            write!(svg, " {}", self.font_for(label.len()));
        }
        writeln!(svg, r#">{label}</text>{}</g>"#, animation.slide);
    }

    fn body(&self, svg: &mut Markup, piece: &Occupant) {
        let radius = self.radius;
        let side = 2.0 * radius;
        if self.scene.instance.puzzle() == Puzzle::Beads {
            write!(svg, r#"<circle r="{radius}""#);
        } else {
            write!(svg, r#"<rect x="-{radius}" y="-{radius}" width="{side}" height="{side}""#);
            write!(svg, r#" rx=".08""#);
        }
        if piece.emphasis == Emphasis::Marked {
            write!(svg, r#" stroke="{INK}" stroke-width=".055""#);
        } else if self.scene.legend.is_hollow(piece.colour) {
            write!(svg, r#" stroke="{GREY}" stroke-width=".02" stroke-dasharray=".06""#);
        }
        write!(svg, r#" fill="{}"/>"#, hex(self.scene.legend.fill(piece.colour)));
    }

    /// Pieces that stand still.
    pub fn pieces<'b>(&self, svg: &mut Markup, pieces: impl IntoIterator<Item = &'b Occupant>) {
        for piece in pieces {
            self.piece(svg, piece, &Animation::default());
        }
    }

    /// A whole board. A large one is drawn in runs, and can be referred to by `name`.
    pub fn board(&self, svg: &mut Markup, board: &Snapshot, name: &str) {
        if !self.scene.is_large() {
            return self.pieces(svg, &board.pieces);
        }
        svg.group(&format!(r#"id="{name}""#), |svg| {
            self.fills_in_runs(svg, board);
            self.labels_in_rows(svg, board);
        });
    }

    /// The start, without the pieces at the indices `moving`. A large start is not drawn again: it
    /// must be in the same document, by the name `Start`.
    pub fn backdrop(&self, svg: &mut Markup, start: &Snapshot, moving: &BTreeSet<usize>) {
        if !self.scene.is_large() {
            let still = (0..start.pieces.len()).filter(|index| !moving.contains(index));
            return self.pieces(svg, still.map(|index| &start.pieces[index]));
        }
        write!(svg, r##"<use href="#Start"/><path stroke="white" d=""##);
        for &index in moving {
            write!(svg, "M{}m-.5 0h1", Point::centre_of(start.pieces[index].cell));
        }
        writeln!(svg, r#""/>"#);
    }

    /// One stroke for each fill, with a dash for each of its cells: a few bytes a cell.
    fn fills_in_runs(&self, svg: &mut Markup, board: &Snapshot) {
        let mut cells_by_fill: BTreeMap<Rgb, Vec<Cell>> = BTreeMap::new();
        for piece in &board.pieces {
            cells_by_fill.entry(self.scene.legend.fill(piece.colour)).or_default().push(piece.cell);
        }
        for (fill, cells) in cells_by_fill {
            write!(svg, r#"<path stroke="{}" d="M-.5 0"#, hex(fill));
            let mut pen = Cell::new(0, 0);
            for cell in cells {
                let across = i32::from(cell.col) - i32::from(pen.col);
                write!(svg, "m{across} {}h1", cell.row - pen.row);
                pen = Cell::new(cell.row, cell.col + 1);
            }
            writeln!(svg, r#""/>"#);
        }
    }

    /// One text for each row, stretched so that each label lies on its cell.
    fn labels_in_rows(&self, svg: &mut Markup, board: &Snapshot) {
        let width = self.scene.legend.label_width() + 1;
        let length = board.window.size().cols as f64 * TEXT_SCALE;
        let attributes = format!(
            r#"class="label" textLength="{length}" font-family="monospace" xml:space="preserve""#
        );
        for row in board.rows() {
            let centred =
                |piece: &Occupant| format!("{:^width$}", self.scene.legend.label(piece.colour));
            let x = (length + TEXT_SCALE) / 2.0;
            let y = f64::from(row[0].cell.row) * TEXT_SCALE;
            let labels: String = row.iter().map(centred).collect();
            svg.text(Point::new(x, y), &attributes, &labels);
        }
    }
}
