//! The little that is needed to write SVG and HTML.

use std::fmt::{self, Write};

use gridturn::{Cell, printable};

/// The colour of text, and of what must stand out.
pub const INK: &str = "#1c2128";
/// The colour of axis numbers and other asides.
pub const GREY: &str = "#59636e";

/// A place, or a width and a height. `y` grows downwards.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// On a board a cell is one unit square, and `row,col` is centred on `x = col`, `y = row`.
    pub fn centre_of(cell: Cell) -> Self {
        Self::new(cell.col.into(), cell.row.into())
    }
}

/// As SVG wants it, to a thousandth.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        write!(f, "{} {}", rounded(self.x), rounded(self.y))
    }
}

/// Markup that is being written. `write!` works on it, and cannot fail.
#[derive(Default)]
pub struct Markup(String);

impl Markup {
    pub fn write_fmt(&mut self, markup: fmt::Arguments) {
        self.0.write_fmt(markup).expect("a string takes all that is written to it");
    }

    /// A line of text, which is escaped here.
    pub fn text(&mut self, at: Point, attributes: &str, text: &str) {
        let Point { x, y } = at;
        writeln!(self, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(text));
    }

    /// Whatever `draw` writes, in a group with these attributes.
    pub fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        writeln!(self, "<g {attributes}>");
        draw(self);
        writeln!(self, "</g>");
    }

    /// This markup as an `svg` element of `size`, on white.
    pub fn to_svg(&self, size: Point, title: &str) -> String {
        let width = size.x.ceil();
        let height = size.y.ceil();
        let title = escape(title);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{INK}">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{self}</svg>
"#
        )
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `text` as it must be written to stay text, in an element or an attribute.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub fn hex(colour: [u8; 3]) -> String {
    let [red, green, blue] = colour;
    format!("#{red:02x}{green:02x}{blue:02x}")
}
