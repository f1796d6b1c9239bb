//! A comparison as a plot of time against board size, on logarithmic axes.

use super::svg::{Svg, escape};
use crate::compare::SEARCHES;
use crate::compare::report::Row;

/// Each search's colour and dashes, so that the lines differ without colour vision too.
const PENS: [(&str, &str); 3] = [("#0072b2", "none"), ("#d55e00", "7 4"), ("#009e73", "2 3")];
const PANEL: (f64, f64) = (340.0, 240.0);
const GAP: (f64, f64) = (76.0, 76.0);
const TOP: f64 = 84.0;
/// With more cases than this, all share one panel.
const MOST_PANELS: usize = 6;

/// The powers of ten that an axis runs between.
#[derive(Clone, Copy)]
struct Axis(i32, i32);

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let powers = values.map(|value| value.max(1e-3).log10());
        let low = powers.clone().fold(9.0, f64::min).floor() as i32;
        Self(low, (powers.fold(-9.0, f64::max).ceil() as i32).max(low + 1))
    }

    /// From 0 to 1.
    fn fraction(self, value: f64) -> f64 {
        (value.max(1e-3).log10() - f64::from(self.0)) / f64::from(self.1 - self.0)
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        (self.0..=self.1).map(|power| 10f64.powi(power))
    }
}

fn cells(row: &Row) -> f64 {
    (row.rows * row.cols) as f64
}

pub fn draw(rows: &[Row]) -> String {
    let mut panels: Vec<&[Row]> = rows.chunk_by(|one, other| one.case == other.case).collect();
    let merged =
        panels.len() > MOST_PANELS || panels.iter().all(|panel| panel.len() == SEARCHES.len());
    if merged {
        panels = vec![rows];
    }
    let axes = (
        Axis::covering(rows.iter().map(cells)),
        Axis::covering(rows.iter().flat_map(|row| [row.min_us, row.max_us])),
    );
    let (across, down) = (panels.len().min(2) as f64, panels.len().div_ceil(2) as f64);
    let title = "Time per board against cells";
    let mut svg =
        Svg::new(across * (PANEL.0 + GAP.0) + 30.0, TOP + down * (PANEL.1 + GAP.1) - 20.0, title);
    svg.text((GAP.0, 26.0), r#"font-size="16" font-weight="bold""#, title);
    for (index, ((_, name), (colour, dashes))) in SEARCHES.into_iter().zip(PENS).enumerate() {
        let x = GAP.0 + 110.0 * index as f64;
        writeln!(
            svg,
            r#"<path d="M{x} 44h36" stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2"/>"#
        );
        svg.text((x + 42.0, 48.0), r#"font-size="13""#, name);
    }
    for (index, rows) in panels.into_iter().enumerate() {
        let (x, y) = (
            GAP.0 + (index % 2) as f64 * (PANEL.0 + GAP.0),
            TOP + (index / 2) as f64 * (PANEL.1 + GAP.1),
        );
        writeln!(svg, r#"<g transform="translate({x} {y})" font-size="12">"#);
        svg.text(
            (0.0, -8.0),
            r#"font-weight="bold""#,
            if merged { "all inputs" } else { rows[0].case },
        );
        draw_panel(&mut svg, rows, axes);
        writeln!(svg, "</g>");
    }
    svg.finish()
}

fn draw_panel(svg: &mut Svg, rows: &[Row], (sizes, times): (Axis, Axis)) {
    let (width, height) = PANEL;
    let (x, y) =
        (|cells| width * sizes.fraction(cells), |time| height * (1.0 - times.fraction(time)));
    for tick in sizes.ticks() {
        writeln!(svg, r##"<path d="M{:.1} 0v{height}" stroke="#dde1e6"/>"##, x(tick));
        svg.text((x(tick), height + 16.0), r#"text-anchor="middle""#, &tick.to_string());
    }
    svg.text((width / 2.0, height + 34.0), r#"text-anchor="middle""#, "cells");
    for tick in times.ticks() {
        let (unit, name) = [(1e6, "s"), (1e3, "ms"), (1.0, "µs")]
            .into_iter()
            .find(|&(unit, _)| tick >= unit)
            .unwrap_or((1e-3, "ns"));
        writeln!(svg, r##"<path d="M0 {:.1}h{width}" stroke="#dde1e6"/>"##, y(tick));
        svg.text(
            (-6.0, y(tick) + 4.0),
            r#"text-anchor="end""#,
            &format!("{:.0} {name}", tick / unit),
        );
    }
    for ((_, search), (colour, dashes)) in SEARCHES.into_iter().zip(PENS) {
        let mut series: Vec<&Row> = rows.iter().filter(|row| row.search == search).collect();
        series.sort_by_key(|row| row.rows * row.cols);
        let points: String = series
            .iter()
            .map(|row| format!("{:.1},{:.1} ", x(cells(row)), y(row.median_us)))
            .collect();
        writeln!(
            svg,
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2"/>"#
        );
        for row in series {
            let (x, tip) = (
                x(cells(row)),
                escape(&format!(
                    "{} {}x{}, {search}: {} µs",
                    row.case, row.rows, row.cols, row.median_us
                )),
            );
            write!(
                svg,
                r#"<path d="M{x:.1} {:.1}V{:.1}" stroke="{colour}"/>"#,
                y(row.min_us),
                y(row.max_us)
            );
            writeln!(
                svg,
                r#"<circle cx="{x:.1}" cy="{:.1}" r="3" fill="{colour}"><title>{tip}</title></circle>"#,
                y(row.median_us)
            );
        }
    }
}
