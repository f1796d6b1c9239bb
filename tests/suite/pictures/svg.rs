//! Reads boards and moves back from `show --svg`.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use serde_json::Value;

use crate::command::Sandbox;

/// The label in each cell, by row and column.
type Labels = BTreeMap<(usize, usize), String>;

/// The instance that `recipe` makes, and its picture under `flags`.
fn picture(recipe: &str, flags: &str) -> (Value, String) {
    let sandbox = Sandbox::new();
    let made = sandbox.run(&format!("generate {recipe} --format jsonl"), "").exits(0);
    let svg = sandbox.run(&format!("show - --svg - {flags}"), &made.stdout).exits(0).stdout;
    assert!(svg.len() < 5_000_000);
    (made.records().remove(0), svg)
}

fn labels_of(board: &Value) -> Labels {
    let mut labels = Labels::new();
    for (row, cells) in (1..).zip(board.as_array().unwrap()) {
        for (col, colour) in (1..).zip(cells.as_array().unwrap()) {
            let label = if colour == 0 { "_".into() } else { colour.to_string() };
            labels.insert((row, col), label);
        }
    }
    labels
}

/// The drawings under the captions that start with `caption`.
fn figures<'a>(svg: &'a Document, caption: &str) -> Vec<Node<'a, 'a>> {
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    let captions = texts.filter(|text| text.text().unwrap().starts_with(caption));
    captions.map(|caption| caption.next_sibling_element().unwrap()).collect()
}

fn of_class<'a>(figure: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    figure.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split(|character: char| !matches!(character, '0'..='9' | '.' | '-'));
    words.filter_map(|word| word.parse().ok()).collect()
}

/// The numbers of a group's transform, once any animation of it has ended.
fn final_transform(group: Node) -> Vec<f64> {
    let Some(animation) = group.children().find(|node| node.has_tag_name("animateTransform"))
    else {
        return numbers(group.attribute("transform").unwrap());
    };
    let times = numbers(animation.attribute("keyTimes").unwrap());
    let values: Vec<&str> = animation.attribute("values").unwrap().split(';').collect();
    assert!(times.is_sorted() && times.len() == values.len() && times.last() == Some(&1.0));
    numbers(values.last().unwrap())
}

fn cell_at(point: &[f64]) -> (usize, usize) {
    (point[1].round() as usize, point[0].round() as usize)
}

fn labels_in(figure: Node) -> Labels {
    let mut labels = Labels::new();
    for label in of_class(figure, "label") {
        let piece = label.parent().unwrap();
        if piece.attribute("class") != Some("badge") {
            let earlier =
                labels.insert(cell_at(&final_transform(piece)), label.text().unwrap().into());
            assert_eq!(earlier, None, "two pieces share a cell");
        }
    }
    labels
}

#[test]
fn the_replay_ends_on_the_target_with_every_tile_upright() {
    for recipe in [
        "beads",
        "beads --size 50x50 --colours distinct",
        "sliding --size 3x3",
        "rotation",
        "rotation --size 40x40",
        "rotation --size 4x4 --block 3 --orientable",
    ] {
        let (instance, svg) = picture(recipe, "");
        let svg = Document::parse(&svg).unwrap();
        let replay = figures(&svg, "Replay")[0];
        assert_eq!(labels_in(replay), labels_of(&instance["target"]), "{recipe}");
        let pointers = of_class(replay, "pointer");
        assert_eq!(pointers.is_empty(), instance["orientation"].is_null());
        assert!(pointers.iter().all(|&pointer| final_transform(pointer)[0] % 360.0 == 0.0));
    }
}

/// Plays a drag as a reader would: from the marked bead of each panel, along its arrows.
#[test]
fn following_the_arrows_leads_from_panel_to_panel_and_to_the_target() {
    for recipe in ["beads --seed 1", "beads --seed 2 --neighbours 4", "beads --size 4x14"] {
        for steps in [1, 7, 40] {
            let (instance, svg) = picture(recipe, &format!("--steps {steps}"));
            let svg = Document::parse(&svg).unwrap();
            let mut board = labels_of(&instance["start"]);
            let panels = figures(&svg, "Move");
            for (index, &panel) in panels.iter().enumerate() {
                assert!(labels_in(panel).iter().all(|(cell, label)| board[cell] == *label));
                let mut held = cell_at(&final_transform(of_class(panel, "marked")[0]));
                let arrows = of_class(panel, "arrow");
                assert!(arrows.len() == steps || index == panels.len() - 1);
                for arrow in arrows {
                    let next = follow(arrow, held);
                    let displaced = board.insert(next, board[&held].clone()).unwrap();
                    board.insert(held, displaced);
                    held = next;
                }
            }
            assert_eq!(board, labels_of(&instance["target"]), "{recipe}, {steps} steps");
        }
    }
}

/// The cell that an arrow leads to from `cell`. It must run straight, or exactly diagonally.
fn follow(arrow: Node, cell: (usize, usize)) -> (usize, usize) {
    let line = numbers(arrow.attribute("d").unwrap());
    let across = line[2] - line[0];
    let down = line[3] - line[1];
    assert!(across == 0.0 || down == 0.0 || (across.abs() - down.abs()).abs() < 0.01, "{line:?}");
    let step =
        |from: usize, by: f64| from.wrapping_add_signed(by.partial_cmp(&0.0).unwrap() as isize);
    (step(cell.0, down), step(cell.1, across))
}

#[test]
fn no_badge_touches_a_piece_in_a_panel() {
    for (recipe, caption) in [("beads --colours distinct", "Move"), ("rotation --size 4x4", "Turn")]
    {
        let (_, svg) = picture(recipe, "--steps 30");
        let svg = Document::parse(&svg).unwrap();
        let badges: Vec<Node> =
            figures(&svg, caption).into_iter().flat_map(|panel| of_class(panel, "badge")).collect();
        assert!(!badges.is_empty());
        for badge in badges {
            let centre = final_transform(badge);
            let radius = numbers(badge.first_child().unwrap().attribute("r").unwrap())[0];
            let to_nearest_piece =
                (centre[0] - centre[0].round()).hypot(centre[1] - centre[1].round());
            assert!(to_nearest_piece - radius >= 0.28, "{recipe}: {centre:?}");
        }
    }
}

#[test]
fn every_combo_is_marked_on_the_end() {
    let (instance, svg) = picture("beads --goal combos", "");
    let solved = Sandbox::new().run("solve", instance.to_string()).exits(0).records().remove(0);
    let svg = Document::parse(&svg).unwrap();
    let end = figures(&svg, "End")[0];
    assert_eq!(labels_in(end), labels_of(&solved["end"]));
    let combos = of_class(end, "combo").len();
    assert_eq!(solved["combos"], combos);
    assert!(combos > 0 && of_class(end, "badge").len() >= 3 * combos);
    assert!(figures(&svg, "Target").is_empty());
}
