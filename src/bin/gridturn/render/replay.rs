//! The animated replay, in SMIL, which also plays where scripts do not.

use std::collections::{BTreeMap, BTreeSet};

use gridturn::Cell;

use super::Scene;
use super::figure::Figure;
use super::painter::{Animation, Painter};
use super::snapshot::{Emphasis, Occupant, Snapshot};
use super::step::Step;
use super::svg::{Markup, Point};

/// A longer solution plays several moves a frame.
const MOST_FRAMES: usize = 2000;
/// The most stops of all pieces together. They make up most of the file.
const MOST_STOPS: usize = 40_000;
/// How many moves are played on a board too large to animate every piece.
const MOVES_ON_LARGE_BOARDS: usize = 600;
const SECONDS_PER_FRAME: f64 = 0.4;
const LONGEST_SECONDS: f64 = 120.0;
/// How long the start and the end stand still.
const PAUSE_SECONDS: f64 = 1.5;

/// What an animation shows: the moves that it plays, and the pieces that they shift. A piece goes
/// by the index of its cell in the start.
pub struct Cast<'a> {
    pub steps: &'a [Step],
    pub start: Snapshot,
    moving: BTreeSet<usize>,
}

impl<'a> Cast<'a> {
    pub fn new(scene: &'a Scene, most_moves: usize) -> Self {
        let size = scene.instance.size();
        let limit = if scene.is_large() { MOVES_ON_LARGE_BOARDS } else { most_moves };
        let steps = &scene.steps[..scene.steps.len().min(limit)];
        let mut moving = BTreeSet::new();
        for step in steps {
            moving.extend(step.shifts().iter().map(|shift| size.index(shift.to)));
        }
        let mut start = Snapshot::start(scene.instance);
        start.emphasise(scene.pick_up, Emphasis::Marked);
        Self { steps, start, moving }
    }

    /// The pieces that move, in the order of drawing: the held bead last, to pass over the others.
    pub fn moving(&self) -> Vec<usize> {
        let mut moving: Vec<usize> = self.moving.iter().copied().collect();
        moving.sort_by_key(|&index| self.start.pieces[index].emphasis == Emphasis::Marked);
        moving
    }

    pub fn draw_still_pieces(&self, svg: &mut Markup, painter: &Painter) {
        painter.backdrop(svg, &self.start, &self.moving);
    }
}

pub fn figure(scene: &Scene) -> Figure {
    let cast = Cast::new(scene, usize::MAX);
    let mut film = Film::new(&cast, cast.steps.len().div_ceil(MOST_FRAMES));
    while film.tracks.values().map(Vec::len).sum::<usize>() > MOST_STOPS {
        film = Film::new(&cast, 2 * film.moves_per_frame);
    }
    let name = match film.moves_per_frame {
        1 => "Replay".into(),
        moves => format!("Replay, {moves} moves a frame"),
    };
    Figure::whole(scene, scene.heading(&name, cast.steps.len()), |svg, painter| {
        cast.draw_still_pieces(svg, painter);
        for index in cast.moving() {
            let piece = &cast.start.pieces[index];
            painter.piece(svg, piece, &film.animation(piece, &film.tracks[&index]));
        }
    })
}

/// How a piece stands once so many frames have been played.
#[derive(Clone, Copy)]
struct Keyframe {
    frames: usize,
    cell: Cell,
    /// Its clockwise quarter turns since the start.
    spin: i32,
}

struct Film {
    moves_per_frame: usize,
    frames: usize,
    /// For each piece that moves, a stop after every frame in which it does.
    tracks: BTreeMap<usize, Vec<Keyframe>>,
}

impl Film {
    fn new(cast: &Cast, moves_per_frame: usize) -> Self {
        let size = cast.start.window.size();
        let mut piece_in: Vec<usize> = (0..size.area()).collect();
        let mut tracks: BTreeMap<usize, Vec<Keyframe>> = BTreeMap::new();
        for (earlier, step) in cast.steps.iter().enumerate() {
            let frames = earlier / moves_per_frame + 1;
            let shifts = step.shifts();
            let pieces: Vec<usize> =
                shifts.iter().map(|shift| piece_in[size.index(shift.from)]).collect();
            for (piece, shift) in pieces.into_iter().zip(shifts) {
                piece_in[size.index(shift.to)] = piece;
                let track = tracks.entry(piece).or_default();
                let spin = track.last().map_or(0, |stop| stop.spin) + step.spin();
                track.pop_if(|stop| stop.frames == frames);
                track.push(Keyframe { frames, cell: shift.to, spin });
            }
        }
        Self { moves_per_frame, frames: cast.steps.len().div_ceil(moves_per_frame), tracks }
    }

    fn animation(&self, piece: &Occupant, track: &[Keyframe]) -> Animation {
        // A piece waits where it is until the frame in which it moves.
        let mut stops = vec![Keyframe { frames: 0, cell: piece.cell, spin: 0 }];
        for &stop in track {
            let waiting = stops[stops.len() - 1];
            if waiting.frames + 1 < stop.frames {
                stops.push(Keyframe { frames: stop.frames - 1, ..waiting });
            }
            stops.push(stop);
        }
        let slide =
            self.animate("translate", &stops, |stop| Point::centre_of(stop.cell).to_string());
        let spin = piece.quarters.map(|quarters| {
            let degrees = |stop: &Keyframe| 90 * (i32::from(quarters) + stop.spin);
            self.animate("rotate", &stops, |stop| degrees(stop).to_string())
        });
        Animation { slide, spin: spin.unwrap_or_default() }
    }

    /// An element that takes a transform through its `value` at each stop, over and over.
    fn animate(
        &self,
        transform: &str,
        stops: &[Keyframe],
        value: impl Fn(&Keyframe) -> String,
    ) -> String {
        let playing = (self.frames as f64 * SECONDS_PER_FRAME).min(LONGEST_SECONDS);
        let seconds = playing + 2.0 * PAUSE_SECONDS;
        let mut times = vec!["0".to_owned()];
        let mut values = vec![value(&stops[0])];
        for stop in stops {
            let time = PAUSE_SECONDS + playing * stop.frames as f64 / self.frames as f64;
            times.push(format!("{:.5}", time / seconds));
            values.push(value(stop));
        }
        times.push("1".into());
        values.extend(stops.last().map(value));
        let times = times.join(";");
        let values = values.join(";");
        format!(
            r#"<animateTransform attributeName="transform" type="{transform}" dur="{seconds:.1}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }
}
