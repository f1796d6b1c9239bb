//! The little that is needed to write SVG.

use std::fmt::{self, Write};

use gridturn::printable;

use super::colours::Rgb;

pub const INK: &str = "#1c2128";

/// A document being written. `writeln!` works on it, and cannot fail.
pub struct Svg(String);

impl Svg {
    pub fn new(width: f64, height: f64, title: &str) -> Self {
        let mut svg = Self(String::new());
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" fill="{INK}">"#
        );
        writeln!(
            svg,
            r#"<title>{}</title><rect width="100%" height="100%" fill="white"/>"#,
            escape(title)
        );
        svg
    }

    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        self.0.write_fmt(text).expect("a string takes all that is written to it");
    }

    pub fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: &str) {
        writeln!(self, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(text));
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
