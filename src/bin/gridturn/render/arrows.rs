//! Moves as numbered arrows in SVG, in units of one cell.
//!
//! An arrow and its badge lie in the gap between two pieces, and so cover no label. Arrows between
//! the same two cells lie side by side in lanes, each parallel to the line between the centres:
//!
//! ```text
//!  ╭───╮ ─(1)─▶ ╭───╮
//!  │ R │        │ B │
//!  ╰───╯ ◀─(5)─ ╰───╯
//! ```

use super::painter::{BADGE_RADIUS, SPACED_RADIUS, badge};
use super::panel::NumberedArrow;
use super::step::{Arrow, Step};
use super::svg::{Markup, Point, hex};

/// How far from the centres of its cells an arrow begins and ends.
const CLEARANCE: f64 = SPACED_RADIUS + 0.01;
const HEAD_LENGTH: f64 = 0.17;
const HEAD_HALF_WIDTH: f64 = 0.11;
/// How far along its arrow a badge lies: before the middle, where two diagonals cross.
const BADGE_DISTANCE: f64 = CLEARANCE + BADGE_RADIUS;
const LANE_WIDTH: f64 = 2.0 * BADGE_RADIUS;
/// Lanes are narrowed until the outermost two are at most this far apart.
const WIDEST_SPREAD: f64 = 0.6;
/// Arrows go from dark blue to dark orange, which are apart in every kind of colour vision.
const FIRST_INK: [f64; 3] = [20.0, 70.0, 190.0];
const LAST_INK: [f64; 3] = [200.0, 75.0, 0.0];

/// A tint behind the block of a turn. A drag has none.
pub fn shade_block(svg: &mut Markup, step: Step) {
    if let Step::Turn { turn, side } = step {
        let corner = Point::centre_of(turn.cell);
        write!(svg, r#"<rect class="block" transform="translate({corner})" x="-.46" y="-.46""#);
        let side = f64::from(side) - 0.08;
        writeln!(svg, r##" width="{side:.2}" height="{side:.2}" rx=".15" fill="#1446be22"/>"##);
    }
}

pub fn draw(svg: &mut Markup, arrows: &[NumberedArrow]) {
    let lanes: Vec<Track> = (0..arrows.len()).map(|index| Track::new(arrows, index)).collect();
    for lane in &lanes {
        let base = lane.length - CLEARANCE - HEAD_LENGTH;
        let line = format!("M{}L{}", lane.at(CLEARANCE, 0.0), lane.at(base, 0.0));
        let head = format!(
            "M{}L{} {}z",
            lane.at(base + HEAD_LENGTH, 0.0),
            lane.at(base, HEAD_HALF_WIDTH),
            lane.at(base, -HEAD_HALF_WIDTH)
        );
        let ink = &lane.ink;
        write!(svg, r#"<path class="arrow" d="{line}" stroke="{ink}" stroke-width=".06"/>"#);
        writeln!(svg, r#"<path d="{head}" fill="{ink}"/>"#);
    }
    for (lane, arrow) in lanes.iter().zip(arrows) {
        if let Some(number) = arrow.number {
            badge(svg, lane.at(BADGE_DISTANCE, 0.0), BADGE_RADIUS, &lane.ink, number);
        }
    }
}

/// The straight line that one arrow runs along.
struct Track {
    from: Point,
    /// One unit along the arrow.
    forward: Point,
    length: f64,
    /// How far to the arrow's right the lane lies.
    offset: f64,
    ink: String,
}

impl Track {
    fn new(arrows: &[NumberedArrow], index: usize) -> Self {
        let arrow = arrows[index].arrow;
        let from = Point::centre_of(arrow.from);
        let to = Point::centre_of(arrow.to);
        let length = if from.x == to.x || from.y == to.y { 1.0 } else { std::f64::consts::SQRT_2 };
        let forward = Point::new((to.x - from.x) / length, (to.y - from.y) / length);
        Self { from, forward, length, offset: offset(arrows, index), ink: ink(arrows, index) }
    }

    fn at(&self, along: f64, right: f64) -> Point {
        let right = right + self.offset;
        Point::new(
            self.from.x + along * self.forward.x - right * self.forward.y,
            self.from.y + along * self.forward.y + right * self.forward.x,
        )
    }
}

/// Spreads the arrows that join the same two cells evenly about the line between them.
fn offset(arrows: &[NumberedArrow], index: usize) -> f64 {
    let Arrow { from, to } = arrows[index].arrow;
    let is_alongside = |other: &&NumberedArrow| {
        other.arrow == Arrow { from, to } || other.arrow == Arrow { from: to, to: from }
    };
    let lane = arrows[..index].iter().filter(is_alongside).count() as f64;
    let last_lane = (arrows.iter().filter(is_alongside).count() - 1) as f64;
    let offset = (lane - last_lane / 2.0) * LANE_WIDTH.min(WIDEST_SPREAD / last_lane);
    // An arrow that runs the other way has its right on the other side.
    if (from.row, from.col) < (to.row, to.col) { offset } else { -offset }
}

fn ink(arrows: &[NumberedArrow], index: usize) -> String {
    let since_first =
        |arrow: &NumberedArrow| arrow.number.unwrap_or(0) - arrows[0].number.unwrap_or(0);
    let last = arrows.last().map_or(0, since_first).max(1);
    let progress = since_first(&arrows[index]) as f64 / last as f64;
    let blend = |part: usize| FIRST_INK[part] + (LAST_INK[part] - FIRST_INK[part]) * progress;
    hex(std::array::from_fn(|part| blend(part) as u8))
}
