//! A scene as one self-contained web page: a player, the boards and the panels.
//!
//! Everything is drawn here. `player.js` only moves the pieces about, as the [`Script`] tells it.

use std::num::NonZeroUsize;

use gridturn::Size;
use serde::Serialize;

use super::figure::{Figure, PANEL_CELL};
use super::painter::{self, Painter, SPACED_RADIUS};
use super::panel::{NumberedArrow, Storyboard};
use super::replay::Cast;
use super::step::{Arrow, Step};
use super::svg::{Markup, Point, escape};
use super::{Scene, arrows};

/// The player holds this many moves, at a few bytes each.
const MOST_MOVES: usize = 100_000;
const CONTROLS: &str = include_str!("controls.html");
const PLAYER: &str = include_str!("player.js");
const STYLE: &str = include_str!("style.css");
/// The page loads nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn draw(scene: &Scene, moves_per_panel: Option<NonZeroUsize>) -> String {
    let title = escape(&scene.title);
    let mut page = Markup::default();
    writeln!(page, r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">"#);
    writeln!(page, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#);
    writeln!(page, r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#);
    writeln!(page, "<title>{title}</title>\n<style>\n{STYLE}</style>{}", painter::style());
    writeln!(page, "</head><body>\n<h1>{title}</h1>\n<p>{}</p>", escape(&scene.summary()));
    if !scene.steps.is_empty() {
        write_player(&mut page, scene);
    }
    write_figures(&mut page, Figure::start_and_target(scene));
    if !scene.steps.is_empty() {
        let storyboard = Storyboard::new(scene, moves_per_panel);
        writeln!(page, "<h2>{}</h2>", storyboard.heading);
        write_figures(&mut page, storyboard.panels.iter().map(|panel| Figure::panel(scene, panel)));
    }
    write_figures(&mut page, Figure::end(scene));
    for combo in scene.combo_list() {
        writeln!(page, r#"<p class="combo">{}</p>"#, escape(&combo));
    }
    writeln!(page, "</body></html>");
    page.to_string()
}

fn write_figures(page: &mut Markup, figures: impl IntoIterator<Item = Figure>) {
    writeln!(page, r#"<div class="figures">"#);
    for figure in figures {
        write_figure(page, &figure);
    }
    writeln!(page, "</div>");
}

/// The style sheet shrinks a figure to fit the screen, down to a fraction of its `--width`.
fn write_figure(page: &mut Markup, figure: &Figure) {
    let Point { x: width, y: height } = figure.size;
    let svg = figure.drawing.to_svg(figure.size, &figure.caption);
    write!(page, r#"<figure style="--width: {width}px; --aspect: {:.3}">"#, width / height);
    write!(page, "<figcaption>{}</figcaption>", escape(&figure.caption));
    writeln!(page, r#"<div class="frame">{svg}</div></figure>"#);
}

fn write_player(page: &mut Markup, scene: &Scene) {
    let cast = Cast::new(scene, MOST_MOVES);
    let script = Script::new(&cast);
    let painter = Painter::new(scene, SPACED_RADIUS);
    let caption = scene.heading("Replay", cast.steps.len());
    let stage = Figure::new(caption, cast.start.window, PANEL_CELL, |svg| {
        svg.group(&painter.font(), |svg| {
            cast.draw_still_pieces(svg, &painter);
            svg.group(r#"id="marks""#, |svg| {
                for kind in &script.kinds {
                    draw_mark(svg, kind.example);
                }
            });
            let moving = script.pieces.iter().map(|piece| &cast.start.pieces[piece.cell]);
            svg.group(r#"id="pieces""#, |svg| painter.pieces(svg, moving));
        });
    });
    writeln!(page, r#"<section id="player">"#);
    write_figure(page, &stage);
    writeln!(page, "{CONTROLS}</section>");
    // It holds numbers and our own words only, so nothing in it can end the element.
    let script = serde_json::to_string(&script).expect("numbers and words are valid JSON");
    writeln!(page, r#"<script id="script" type="application/json">{script}</script>"#);
    writeln!(page, "<script>\n{PLAYER}</script>");
}

/// The arrows of `step`, hidden, and drawn as if it began at the origin.
fn draw_mark(svg: &mut Markup, step: Step) {
    let Point { x, y } = Point::centre_of(step.origin());
    let unnumbered = step.arrows().into_iter().map(|arrow| NumberedArrow { arrow, number: None });
    svg.group(r#"display="none""#, |svg| {
        svg.group(&format!(r#"transform="translate(-{x} -{y})""#), |svg| {
            arrows::shade_block(svg, step);
            arrows::draw(svg, &unnumbered.collect::<Vec<_>>());
        });
    });
}

/// What the player is told. A cell is its index, row by row.
#[derive(Serialize)]
struct Script {
    cols: usize,
    /// In the order of the elements in `#pieces`.
    pieces: Vec<MovingPiece>,
    /// In the order of the elements in `#marks`.
    kinds: Vec<MoveKind>,
    /// For each move, its index in `kinds` and the cell that names it.
    moves: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct MovingPiece {
    cell: usize,
    quarters: u8,
}

/// What all moves in one direction have in common.
#[derive(Serialize)]
struct MoveKind {
    direction: &'static str,
    spin: i32,
    /// From where to where each piece goes, counted from the cell that names the move.
    shifts: Vec<[isize; 2]>,
    #[serde(skip)]
    example: Step,
}

impl Script {
    fn new(cast: &Cast) -> Self {
        let size = cast.start.window.size();
        let mut kinds: Vec<MoveKind> = Vec::new();
        let mut moves = Vec::new();
        for &step in cast.steps {
            let known = kinds.iter().position(|kind| kind.direction == step.direction());
            moves.push([known.unwrap_or(kinds.len()), size.index(step.origin())]);
            if known.is_none() {
                kinds.push(MoveKind::of(step, size));
            }
        }
        let piece = |cell: usize| MovingPiece {
            cell,
            quarters: cast.start.pieces[cell].quarters.unwrap_or(0),
        };
        Self {
            cols: size.cols,
            pieces: cast.moving().into_iter().map(piece).collect(),
            kinds,
            moves,
        }
    }
}

impl MoveKind {
    fn of(step: Step, size: Size) -> Self {
        let offset = |cell| size.index(cell) as isize - size.index(step.origin()) as isize;
        let offsets = |shift: Arrow| [offset(shift.from), offset(shift.to)];
        let shifts = step.shifts().into_iter().map(offsets).collect();
        Self { direction: step.direction(), spin: step.spin(), shifts, example: step }
    }
}
