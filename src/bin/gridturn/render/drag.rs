//! A drag as a line that can be followed.
//!
//! Each visit to a cell gets a point of its own, so repeated edges lie side by side. Each move has
//! a white casing, so the later one visibly passes over at a crossing.

use gridturn::Cell;
use rustc_hash::FxHashMap;

use super::board::TEXT_SCALE;
use super::svg::{INK, Svg, hex};

/// More moves than this would be a smear.
pub const DRAWN_MOVES: usize = 1000;
/// Up to this many moves, every visit is numbered; beyond, every tenth.
const NUMBERED_MOVES: usize = 100;

pub fn draw(svg: &mut Svg, path: &[Cell]) {
    let path = &path[..path.len().min(DRAWN_MOVES + 1)];
    let points = spread_out(path);
    // Dark blue to dark orange: apart in every kind of colour vision.
    let ink = |index: usize| {
        let part =
            |from: f64, to: f64| (from + (to - from) * index as f64 / path.len() as f64) as u8;
        hex([part(20.0, 200.0), part(70.0, 85.0), part(190.0, 0.0)])
    };
    for (index, pair) in points.windows(2).enumerate() {
        let [(x, y), (to_x, to_y)] = [pair[0], pair[1]];
        let (dx, dy, ink) = (to_x - x, to_y - y, ink(index));
        let line = format!("M{x:.2} {y:.2}l{dx:.2} {dy:.2}");
        write!(
            svg,
            r#"<path d="{line}" stroke="white" stroke-width=".09"/><path d="{line}" stroke="{ink}" stroke-width=".04"/>"#
        );
        let (x, y, angle) = (x + 0.66 * dx, y + 0.66 * dy, dy.atan2(dx).to_degrees());
        writeln!(
            svg,
            r#"<path d="M.08 0l-.15 .07v-.14z" fill="{ink}" transform="translate({x:.2} {y:.2})rotate({angle:.0})"/>"#
        );
    }
    for (index, (x, y)) in points.into_iter().enumerate() {
        let is_end = index == 0 || index == path.len() - 1;
        if is_end || path.len() <= NUMBERED_MOVES || index % 10 == 0 {
            let (radius, fill) = if is_end { (0.16, INK.into()) } else { (0.115, ink(index)) };
            let font = radius * TEXT_SCALE * if index < 100 { 1.3 } else { 1.0 };
            write!(
                svg,
                r#"<g transform="translate({x:.2} {y:.2})"><circle r="{radius}" fill="{fill}"/>"#
            );
            writeln!(
                svg,
                r#"<text class="l" style="font-size:{font:.1}px" fill="white">{index}</text></g>"#
            );
        }
    }
}

/// Puts the visits to one cell on a ring round its centre.
fn spread_out(path: &[Cell]) -> Vec<(f64, f64)> {
    let mut visits: FxHashMap<Cell, (u32, u32)> = FxHashMap::default();
    path.iter().for_each(|&cell| visits.entry(cell).or_default().1 += 1);
    let point = |&cell: &Cell| {
        let (done, all) = visits.entry(cell).or_default();
        // The odd starting angle keeps two points off every line that a move can take.
        let angle = 0.4 + std::f64::consts::TAU * f64::from(*done) / f64::from(*all);
        let radius = if *all == 1 { 0.0 } else { (0.12 + 0.04 * f64::from(*all)).min(0.36) };
        *done += 1;
        (f64::from(cell.col) + radius * angle.cos(), f64::from(cell.row) + radius * angle.sin())
    };
    path.iter().map(point).collect()
}
