//! A comparison as an SVG plot. Each series gets two panels against the size of the board: the
//! time, and the speed beside BFS, which shows gaps too small to see across decades of time.

use std::num::NonZeroU16;

use gridturn::{Choice, Size};

use super::axis::LogAxis;
use super::case::{self, Case, SEARCHES, Spread, Sums};
use crate::console::counted;
use crate::render::svg::{GREY, Markup, Point, escape};

const TITLE: &str = "BFS, A* and auto against the size of the board";
/// In pixels: a panel, the room left of it and below it, and the room above the first.
const PANEL: Point = Point::new(330.0, 210.0);
const GAP: Point = Point::new(72.0, 76.0);
const TOP: f64 = 128.0;
const LEGEND_ENTRY_WIDTH: f64 = 110.0;
const GRID: &str = "#dde1e6";

/// How a search is drawn. The dashes tell the lines apart without colour vision too.
struct Pen {
    colour: &'static str,
    dashes: &'static str,
}

/// In the order of [`SEARCHES`].
const PENS: [Pen; 3] = [
    Pen { colour: "#0072b2", dashes: "none" },
    Pen { colour: "#d55e00", dashes: "7 4" },
    Pen { colour: "#009e73", dashes: "2 3" },
];

impl Pen {
    fn line(&self) -> String {
        let Self { colour, dashes } = self;
        format!(r#"fill="none" stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2""#)
    }
}

/// Cases that share a curve, with one point for each number of cells.
pub struct Curve {
    name: String,
    points: Vec<Case>,
}

impl Curve {
    pub fn new(name: &str, cases: &[Case]) -> Self {
        Self { name: name.into(), points: case::pool(cases, name, cells) }
    }
}

fn cells(case: &Case) -> usize {
    case.size.map_or(0, Size::area)
}

/// What a panel shows.
#[derive(Clone, Copy)]
enum Quantity {
    Time,
    Speed,
}

impl Quantity {
    fn of(self, case: &Case, sums: &Sums) -> Spread {
        match self {
            Self::Time => case.time(sums),
            Self::Speed => case.speed(sums),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Time => "CPU time per board",
            Self::Speed => "speed, as a ratio to BFS",
        }
    }

    /// An axis for all series, so that their panels can be compared.
    fn axis(self, series: &[Curve]) -> LogAxis {
        let mut values = Vec::new();
        for case in series.iter().flat_map(|series| &series.points) {
            let spreads = case.sums.iter().map(|sums| self.of(case, sums));
            values.extend(spreads.flat_map(|spread| [spread.least, spread.most]));
        }
        match self {
            Self::Time => LogAxis::of_decades(&values),
            Self::Speed => LogAxis::of_ratios(&values),
        }
    }

    fn label(self, value: f64) -> String {
        let short = |value: f64| (value * 100.0).round() / 100.0;
        if let Self::Speed = self {
            return format!("{}×", short(value));
        }
        let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
        let fitting = units.into_iter().find(|(unit, _)| short(value / unit) >= 1.0);
        let (unit, name) = fitting.unwrap_or((1e-9, "ns"));
        format!("{} {name}", short(value / unit))
    }
}

pub fn draw(series: &[Curve], rounds: NonZeroU16) -> String {
    let mut svg = Markup::default();
    draw_heading(&mut svg, rounds);
    let points = series.iter().flat_map(|series| &series.points);
    let sizes = LogAxis::of_decades(&points.map(|case| cells(case) as f64).collect::<Vec<_>>());
    let pitch = Point::new(PANEL.x + GAP.x, PANEL.y + GAP.y);
    for (column, quantity) in [Quantity::Time, Quantity::Speed].into_iter().enumerate() {
        let panel = PlotPanel { quantity, across: &sizes, up: &quantity.axis(series) };
        for (row, series) in series.iter().enumerate() {
            let corner = Point::new(GAP.x + column as f64 * pitch.x, TOP + row as f64 * pitch.y);
            let attributes = format!(r#"transform="translate({corner})" font-size="12""#);
            svg.group(&attributes, |svg| panel.draw(svg, series));
        }
    }
    let height = TOP + series.len() as f64 * pitch.y - GAP.y / 3.0;
    svg.to_svg(Point::new(2.0 * pitch.x + GAP.x / 2.0, height), TITLE)
}

fn draw_heading(svg: &mut Markup, rounds: NonZeroU16) {
    svg.text(Point::new(GAP.x, 26.0), r#"font-size="16" font-weight="bold""#, TITLE);
    for (index, pen) in PENS.iter().enumerate() {
        let x = GAP.x + LEGEND_ENTRY_WIDTH * index as f64;
        writeln!(svg, r#"<path d="M{x} 44h36" {}/>"#, pen.line());
        svg.text(Point::new(x + 42.0, 48.0), r#"font-size="13""#, SEARCHES[index].name());
    }
    let style = format!(r#"font-size="12" fill="{GREY}""#);
    let rounds = counted(rounds.get().into(), "round");
    let points = format!(
        "A point is the median of {rounds}; its whiskers reach the least and the most of any round."
    );
    svg.text(Point::new(GAP.x, 70.0), &style, &points);
    let pooling = "Boards with equally many cells are pooled. Speed is BFS's time over the search's own: higher is faster.";
    svg.text(Point::new(GAP.x, 86.0), &style, pooling);
}

struct PlotPanel<'a> {
    quantity: Quantity,
    across: &'a LogAxis,
    up: &'a LogAxis,
}

impl PlotPanel<'_> {
    fn x(&self, cells: f64) -> f64 {
        PANEL.x * self.across.fraction(cells)
    }

    fn y(&self, value: f64) -> f64 {
        PANEL.y * (1.0 - self.up.fraction(value))
    }

    fn draw(&self, svg: &mut Markup, series: &Curve) {
        let caption = format!("{}: {}", series.name, self.quantity.name());
        svg.text(Point::new(0.0, -10.0), r#"font-weight="bold""#, &caption);
        self.draw_grid(svg);
        for (index, pen) in PENS.iter().enumerate() {
            write!(svg, r#"<polyline {} points=""#, pen.line());
            for case in &series.points {
                let median = self.quantity.of(case, &case.sums[index]).median;
                write!(svg, "{:.1},{:.1} ", self.x(cells(case) as f64), self.y(median));
            }
            writeln!(svg, r#""/>"#);
            for case in &series.points {
                self.draw_point(svg, case, index);
            }
        }
    }

    fn draw_grid(&self, svg: &mut Markup) {
        let centred = r#"text-anchor="middle""#;
        for &tick in self.across.ticks() {
            let x = self.x(tick);
            writeln!(svg, r#"<path d="M{x:.1} 0v{}" stroke="{GRID}"/>"#, PANEL.y);
            svg.text(Point::new(x, PANEL.y + 16.0), centred, &format!("{tick:.0}"));
        }
        svg.text(Point::new(PANEL.x / 2.0, PANEL.y + 34.0), centred, "cells");
        for &tick in self.up.ticks() {
            let y = self.y(tick);
            writeln!(svg, r#"<path d="M0 {y:.1}h{}" stroke="{GRID}"/>"#, PANEL.x);
            svg.text(Point::new(-6.0, y + 4.0), r#"text-anchor="end""#, &self.quantity.label(tick));
        }
    }

    /// The median, whiskers and tool tip of the search at `index` in [`SEARCHES`].
    fn draw_point(&self, svg: &mut Markup, case: &Case, index: usize) {
        let spread = self.quantity.of(case, &case.sums[index]);
        let colour = PENS[index].colour;
        let x = self.x(cells(case) as f64);
        let [low, y, high] = [spread.least, spread.median, spread.most].map(|value| self.y(value));
        let whiskers = format!("M{x:.1} {low:.1}m-3 0h6m-3 0V{high:.1}m-3 0h6");
        write!(svg, r#"<path d="{whiskers}" fill="none" stroke="{colour}"/>"#);
        let boards = counted(case.instances, "board");
        let search = SEARCHES[index].name();
        let value = self.quantity.label(spread.median);
        let tip = escape(&format!("{boards} of {} cells, {search}: {value}", cells(case)));
        let marker = match self.quantity {
            Quantity::Time => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"/>"#),
            Quantity::Speed => format!(r#"<path d="M{x:.1} {y:.1}m0-4l4 4-4 4-4-4z"/>"#),
        };
        writeln!(svg, r#"<g fill="{colour}"><title>{tip}</title>{marker}</g>"#);
    }
}
