//! The animated replay, in SMIL, which also plays where scripts do not.

use std::collections::BTreeMap;

use gridturn::Cell;

use super::Scene;
use super::board::{DETAILED_CELLS, Painter};
use super::svg::{INK, Svg};

/// A longer solution plays several moves per frame.
const MOST_FRAMES: usize = 2000;
/// The most positions written for all pieces together; they make up most of the file.
const MOST_POSITIONS: usize = 50_000;
/// How many moves are replayed on a board too large to animate every piece.
const MOVES_ON_LARGE_BOARDS: usize = 600;
const SECONDS_PER_MOVE: f64 = 0.4;
const LONGEST_SECONDS: f64 = 120.0;
/// How long the start and the end stand still.
const PAUSE_SECONDS: f64 = 1.5;

pub struct Replay {
    pub moves: usize,
    pub moves_per_frame: usize,
    /// For each piece that moves, by its starting cell: the frames in which it does, and to where.
    tracks: BTreeMap<usize, Vec<(usize, usize)>>,
}

impl Replay {
    pub fn new(scene: &Scene) -> Self {
        let kept = scene.turns.len() + scene.path.len().saturating_sub(1);
        let moves = if scene.instance.size().area() > DETAILED_CELLS {
            kept.min(MOVES_ON_LARGE_BOARDS)
        } else {
            kept
        };
        let mut replay = Self {
            moves,
            moves_per_frame: moves.div_ceil(MOST_FRAMES).max(1),
            tracks: BTreeMap::new(),
        };
        while replay.record(scene) > MOST_POSITIONS {
            replay.moves_per_frame *= 2;
        }
        replay
    }

    /// Fills the tracks, and returns how many positions they hold.
    fn record(&mut self, scene: &Scene) -> usize {
        let size = scene.instance.size();
        let mut piece_at: Vec<usize> = (0..size.area()).collect();
        self.tracks.clear();
        for index in 0..self.moves {
            let cycle = match scene.turns.get(index) {
                Some(turn) => {
                    let top = size.index(turn.cell);
                    let mut cycle = vec![top, top + 1, top + size.cols + 1, top + size.cols];
                    if !turn.clockwise {
                        cycle[1..].reverse();
                    }
                    cycle
                }
                None => scene.path[index..index + 2].iter().map(|&cell| size.index(cell)).collect(),
            };
            cycle[1..].iter().for_each(|&cell| piece_at.swap(cycle[0], cell));
            for cell in cycle {
                let (track, frame) =
                    (self.tracks.entry(piece_at[cell]).or_default(), index / self.moves_per_frame);
                track.pop_if(|(last, _)| *last == frame);
                track.push((frame, cell));
            }
        }
        self.tracks.values().map(Vec::len).sum()
    }

    /// Draws over a picture of the start.
    pub fn draw(&self, svg: &mut Svg, scene: &Scene, painter: &Painter) {
        let boards = &super::Boards::of(scene.instance);
        let frames = self.moves.div_ceil(self.moves_per_frame).max(1) as f64;
        let playing = (frames * SECONDS_PER_MOVE).min(LONGEST_SECONDS);
        let seconds = playing + 2.0 * PAUSE_SECONDS;
        let time = |frame: usize| {
            format!("{:.5}", (PAUSE_SECONDS + playing * frame as f64 / frames) / seconds)
        };
        let point = |index| {
            let Cell { row, col } = boards.size.cell(index);
            format!("{col} {row}")
        };
        let vacated: String =
            self.tracks.keys().map(|&cell| format!("M{}m-.5 0h1", point(cell))).collect();
        writeln!(svg, r#"<path d="{vacated}" stroke="white" stroke-width="1"/>"#);
        // The held bead goes last, to pass over the others.
        let held = scene.path.first().map(|&cell| boards.size.index(cell));
        let mut tracks: Vec<_> = self.tracks.iter().collect();
        tracks.sort_by_key(|&(&piece, _)| Some(piece) == held);
        for (&piece, track) in tracks {
            let (mut times, mut points) = (vec!["0".to_owned()], vec![point(piece)]);
            let (mut since, mut at) = (None, piece);
            for &(frame, cell) in track {
                if since != Some(frame) {
                    times.push(time(frame));
                    points.push(point(at));
                }
                times.push(time(frame + 1));
                points.push(point(cell));
                (since, at) = (Some(frame + 1), cell);
            }
            write!(svg, r#"<g transform="translate({})">"#, point(piece));
            painter.piece(svg, boards.start[piece]);
            if Some(piece) == held {
                write!(svg, r#"<circle r=".46" fill="none" stroke="{INK}" stroke-width=".07"/>"#);
            }
            let (times, points, last) = (times.join(";"), points.join(";"), point(at));
            writeln!(
                svg,
                r#"<animateTransform attributeName="transform" type="translate" dur="{seconds:.1}s" repeatCount="indefinite" keyTimes="{times};1" values="{points};{last}"/></g>"#
            );
        }
    }
}
