//! A scene as one self-contained SVG file: start and target, and below them moves and replay.

use gridturn::Size;

use super::board::Painter;
use super::colours::Fills;
use super::replay::Replay;
use super::svg::Svg;
use super::{Scene, drag};

const MARGIN: f64 = 24.0;
const HEADING: f64 = 56.0;
const CAPTION: f64 = 30.0;
/// The least room for a panel, so that captions fit over narrow boards.
const NARROWEST_PANEL: f64 = 320.0;
const LINE_HEIGHT: f64 = 18.0;
const TURN_WIDTH: f64 = 106.0;

pub fn draw(scene: &Scene) -> String {
    let boards = &super::Boards::of(scene.instance);
    let Size { rows, cols } = boards.size;
    let cell = (480.0 / rows.max(cols) as f64).clamp(20.0, 72.0).floor();
    let (panel_width, panel_height) =
        ((cell * cols as f64).max(NARROWEST_PANEL), cell * rows as f64);
    let corner = |column: u8, row: u8| {
        (
            MARGIN + f64::from(column) * (panel_width + MARGIN),
            HEADING + CAPTION + f64::from(row) * (panel_height + CAPTION + MARGIN / 2.0),
        )
    };
    let has_moves = scene.moves() > 0;
    let (width, bottom) = corner(2, u8::from(has_moves));
    let mut svg = Svg::new(
        width,
        bottom + panel_height + MARGIN,
        &format!("{}: {}", scene.title, scene.summary()),
    );
    let painter =
        Painter { size: boards.size, puzzle: scene.instance.puzzle(), fills: Fills::new(boards) };
    writeln!(svg, "{}", painter.style());
    svg.text((MARGIN, 28.0), r#"font-size="17" font-weight="bold""#, &scene.title);
    svg.text((MARGIN, 48.0), r#"font-size="14""#, &scene.summary());

    let caption = |svg: &mut Svg, (x, y): (f64, f64), text: &str| {
        svg.text((x, y - 8.0), r#"font-size="13" font-weight="bold""#, text)
    };
    let panel = |svg: &mut Svg, (x, y): (f64, f64), text: &str, paint: &dyn Fn(&mut Svg)| {
        caption(svg, (x, y), text);
        writeln!(svg, r#"<g transform="translate({x} {y})scale({cell})translate(-.5 -.5)">"#);
        paint(svg);
        writeln!(svg, "</g>");
    };
    panel(&mut svg, corner(0, 0), "Start", &|svg| {
        writeln!(svg, r#"<g id="start">"#);
        painter.board(svg, &boards.start);
        writeln!(svg, "</g>");
    });
    panel(&mut svg, corner(1, 0), "Target", &|svg| painter.board(svg, &boards.target));
    if !has_moves {
        return svg.finish();
    }
    if scene.path.is_empty() {
        let lines = (panel_height / LINE_HEIGHT) as usize;
        let listed = lines * (panel_width / TURN_WIDTH) as usize;
        let (left, top) = corner(0, 1);
        caption(&mut svg, (left, top), &scene.caption("Turns", listed));
        for (index, turn) in scene.turns.iter().take(listed).enumerate() {
            let at = (
                left + (index / lines) as f64 * TURN_WIDTH,
                top + ((index % lines) as f64 + 0.8) * LINE_HEIGHT,
            );
            svg.text(
                at,
                r#"font-size="12""#,
                &format!("{}. {},{} {}", index + 1, turn.cell.row, turn.cell.col, turn.sense()),
            );
        }
    } else {
        panel(&mut svg, corner(0, 1), &scene.caption("Drag", drag::DRAWN_MOVES), &|svg| {
            writeln!(svg, r##"<use href="#start" opacity=".3"/>"##);
            drag::draw(svg, &scene.path);
        });
    }
    let replay = Replay::new(scene);
    let name = if replay.moves_per_frame > 1 {
        format!("Replay, {} moves a frame", replay.moves_per_frame)
    } else {
        "Replay".into()
    };
    panel(&mut svg, corner(1, 1), &scene.caption(&name, replay.moves), &|svg| {
        writeln!(svg, r##"<use href="#start"/>"##);
        replay.draw(svg, scene, &painter);
    });
    svg.finish()
}
