//! A scene as one self-contained SVG file: its boards and a replay, and below them its panels
//! and its end.

use std::num::NonZeroUsize;

use gridturn::printable;

use super::figure::Figure;
use super::panel::Storyboard;
use super::svg::{Markup, Point};
use super::{Scene, painter, replay, wrap};

/// The pixels round the picture, and between its figures.
const MARGIN: f64 = 20.0;
/// Figures are laid in rows of this width: two panels of a 5×6 board, or three whole ones.
const ROW_WIDTH: f64 = 810.0;

#[derive(Clone, Copy)]
struct Font {
    size: f64,
    weight: &'static str,
}

const TITLE: Font = Font { size: 17.0, weight: "bold" };
const HEADING: Font = Font { size: 15.0, weight: "bold" };
const CAPTION: Font = Font { size: 13.0, weight: "bold" };
const PLAIN: Font = Font { size: 14.0, weight: "normal" };

impl Font {
    fn line_height(self) -> f64 {
        1.5 * self.size
    }

    /// A generous guess, since the viewer chooses the typeface.
    fn character_width(self) -> f64 {
        0.64 * self.size
    }

    fn characters_in_row(self) -> usize {
        (ROW_WIDTH / self.character_width()) as usize
    }
}

pub fn draw(scene: &Scene, moves_per_panel: Option<NonZeroUsize>) -> String {
    let mut sheet = Canvas::default();
    writeln!(sheet.svg, "{}", painter::style());
    sheet.add_text(&scene.title, TITLE);
    sheet.add_text(&scene.summary(), PLAIN);
    let mut boards = Figure::start_and_target(scene);
    if !scene.steps.is_empty() {
        boards.push(replay::figure(scene));
    }
    sheet.add_figures(boards);
    let mut story = Vec::new();
    if !scene.steps.is_empty() {
        let storyboard = Storyboard::new(scene, moves_per_panel);
        sheet.add_text(&storyboard.heading, HEADING);
        story.extend(storyboard.panels.iter().map(|panel| Figure::panel(scene, panel)));
    }
    story.extend(Figure::end(scene));
    sheet.add_figures(story);
    let combos = scene.combo_list().into_iter().map(|combo| combo + ".");
    for line in wrap(combos, PLAIN.characters_in_row()) {
        sheet.add_text(&line, PLAIN);
    }
    sheet.finish(&format!("{}: {}", scene.title, scene.summary()))
}

/// Text and figures, laid out from the top down.
#[derive(Default)]
struct Canvas {
    svg: Markup,
    /// The width and the height that are taken so far.
    extent: Point,
}

impl Canvas {
    /// Text below all else, broken wherever a row is full.
    fn add_text(&mut self, text: &str, font: Font) {
        let characters: Vec<char> = printable(text).chars().collect();
        for line in characters.chunks(font.characters_in_row()) {
            self.put_line(Point::new(0.0, self.extent.y), &String::from_iter(line), font);
        }
    }

    /// Figures below all else, as many in a row as fit.
    fn add_figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let mut corner = Point::new(0.0, self.extent.y + MARGIN / 2.0);
        for figure in figures {
            let caption_width = figure.caption.chars().count() as f64 * CAPTION.character_width();
            let width = figure.size.x.max(caption_width);
            if corner.x > 0.0 && corner.x + width > ROW_WIDTH {
                corner = Point::new(0.0, self.extent.y + MARGIN / 2.0);
            }
            self.put_line(corner, &figure.caption, CAPTION);
            let top = corner.y + CAPTION.line_height();
            let place = format!(r#"transform="translate({})""#, Point::new(corner.x, top));
            self.svg.group(&place, |svg| write!(svg, "{}", figure.drawing));
            self.take(Point::new(corner.x + width, top + figure.size.y + MARGIN / 2.0));
            corner.x += width + MARGIN;
        }
    }

    fn put_line(&mut self, corner: Point, line: &str, font: Font) {
        let attributes = format!(r#"font-size="{}" font-weight="{}""#, font.size, font.weight);
        self.svg.text(Point::new(corner.x, corner.y + font.size), &attributes, line);
        let width = line.chars().count() as f64 * font.character_width();
        self.take(Point::new(corner.x + width, corner.y + font.line_height()));
    }

    /// Grows the sheet to reach `corner`.
    fn take(&mut self, corner: Point) {
        self.extent = Point::new(self.extent.x.max(corner.x), self.extent.y.max(corner.y));
    }

    fn finish(self, title: &str) -> String {
        let mut framed = Markup::default();
        let inset = format!(r#"transform="translate({MARGIN} {MARGIN})""#);
        framed.group(&inset, |svg| write!(svg, "{}", self.svg));
        framed.to_svg(Point::new(self.extent.x + 2.0 * MARGIN, self.extent.y + 2.0 * MARGIN), title)
    }
}
