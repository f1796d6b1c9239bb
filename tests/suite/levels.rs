//! Generated instances: seeds, levels at an exact distance, verdicts, and contest data.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gridturn::{
    Budget, Cell, Colour, Direction, ErrorKind, Generator, Instance, Neighbours, Order, Puzzle,
    Recipe, Solver, Tables,
};

use crate::command::Sandbox;
use crate::moves::distance;

/// With distinct tiles, and then whatever `change` does.
pub fn recipe(puzzle: Puzzle, rows: usize, cols: usize, change: fn(&mut Recipe)) -> Recipe {
    let mut recipe = Recipe::new(puzzle);
    recipe.rows = rows;
    recipe.cols = cols;
    recipe.colours = None;
    change(&mut recipe);
    recipe
}

pub fn usual(_: &mut Recipe) {}

pub fn three_colours(recipe: &mut Recipe) {
    recipe.colours = NonZeroU32::new(3);
}

pub fn four_neighbours(recipe: &mut Recipe) {
    recipe.neighbours = Neighbours::Four;
}

pub fn held_in_the_corner(recipe: &mut Recipe) {
    four_neighbours(recipe);
    recipe.hold = Some(Cell::new(1, 1));
}

pub fn anticlockwise(recipe: &mut Recipe) {
    recipe.direction = Direction::Anticlockwise;
}

fn generator(recipe: Recipe) -> Generator {
    Generator::new(recipe).unwrap().with_tables(Tables::in_memory())
}

fn at_distance(mut recipe: Recipe, distance: u64) -> Generator {
    recipe.distance = Some(distance);
    generator(recipe)
}

fn start(instance: &Instance) -> Vec<Colour> {
    instance.start().flatten().copied().collect()
}

fn target(instance: &Instance) -> Vec<Colour> {
    instance.target().flatten().copied().collect()
}

#[test]
fn seeds_keep_their_instances() {
    let sandbox = Sandbox::new();
    for (flags, boards) in [
        ("beads --size 2x3 --seed 5 --count 2", "521566 521656 263446 464263"),
        ("beads --size 2x3 --seed 1 --colours distinct --scramble 7", "516423 146253"),
        ("beads --size 2x3 --seed 2 --scramble 9 --neighbours 4 --hold 2,2", "665624 546662"),
        ("rotation --seed 3", "519326874 243165789"),
        ("rotation --seed 6 --scramble 11", "732948651 931748562"),
        (
            "rotation --size 2x4 --colours 3 --seed 4 --scramble 5 --direction cw",
            "23221211 22113212",
        ),
    ] {
        let records = sandbox.run(&format!("generate {flags} --format jsonl"), "").records();
        let made = records.iter().flat_map(|record| [&record["start"], &record["target"]]);
        let digits = made.map(|board| board.to_string().replace(['[', ']', ','], ""));
        assert_eq!(digits.collect::<Vec<_>>().join(" "), boards, "{flags}");
    }
}

#[test]
fn levels_are_at_their_distance_under_every_rule() {
    use Puzzle::{Beads, Rotation, Sliding};
    let cases = [
        (recipe(Beads, 2, 3, usual), 6),
        (recipe(Beads, 2, 3, held_in_the_corner), 11),
        (recipe(Beads, 1, 6, usual), 5),
        (recipe(Beads, 3, 3, three_colours), 5),
        (recipe(Beads, 3, 4, four_neighbours), 7),
        (recipe(Beads, 3, 4, held_in_the_corner), 9),
        (recipe(Sliding, 2, 3, usual), 21),
        (recipe(Sliding, 3, 3, three_colours), 8),
        (recipe(Sliding, 4, 4, usual), 9),
        (recipe(Rotation, 2, 3, usual), 7),
        (recipe(Rotation, 4, 2, anticlockwise), 6),
        (recipe(Rotation, 3, 3, three_colours), 4),
        (recipe(Rotation, 3, 4, usual), 3),
        (recipe(Rotation, 3, 4, anticlockwise), 4),
        (recipe(Rotation, 3, 4, |recipe| recipe.block = 3), 6),
        (recipe(Rotation, 2, 3, |recipe| recipe.orientable = true), 6),
    ];
    for (mut recipe, wanted) in cases {
        for order in [None, Some(Order::Sorted), Some(Order::BlankFirst)] {
            recipe.target = order;
            for wanted in [0, 1, wanted] {
                for level in at_distance(recipe, wanted).instances(0..2, || {}).unwrap() {
                    assert_eq!(distance(&level), Some(wanted), "{level:?}");
                    assert!(order != Some(Order::BlankFirst) || target(&level).is_sorted());
                }
            }
        }
    }
}

#[test]
fn listed_levels_are_drawn_uniformly() {
    const DRAWS_PER_BOARD: u64 = 200;
    let sorted = |recipe: &mut Recipe| recipe.target = Some(Order::Sorted);
    for (generator, boards) in [
        (at_distance(recipe(Puzzle::Rotation, 3, 3, sorted), 11), 20),
        (at_distance(recipe(Puzzle::Rotation, 2, 3, sorted), 4), 42),
        (at_distance(recipe(Puzzle::Sliding, 3, 3, sorted), 31), 2),
        (at_distance(recipe(Puzzle::Beads, 2, 3, sorted), 1), 11),
    ] {
        let mut counts = HashMap::<_, u64>::new();
        for level in generator.instances(0..boards * DRAWS_PER_BOARD, || {}).unwrap() {
            *counts.entry(start(&level)).or_default() += 1;
        }
        assert_eq!(counts.len() as u64, boards);
        // Four standard deviations.
        assert!(counts.values().all(|count| count.abs_diff(DRAWS_PER_BOARD) < 57), "{counts:?}");
    }
}

#[test]
fn threads_change_no_level_and_each_is_reported() {
    let mut recipe = recipe(Puzzle::Beads, 4, 4, three_colours);
    recipe.distance = Some(7);
    let alone: Vec<Instance> = (0..12).map(|index| recipe.instance(index).unwrap()).collect();
    for threads in [1, 4] {
        let budget = Budget::default().with_threads(threads.try_into().unwrap());
        let reported = AtomicUsize::new(0);
        let report = || _ = reported.fetch_add(1, Relaxed);
        assert_eq!(generator(recipe).with_budget(budget).instances(0..12, report).unwrap(), alone);
        assert_eq!(reported.into_inner(), alone.len());
    }
}

#[test]
fn a_distance_that_does_not_exist_is_an_error() {
    for (recipe, wanted, words) in [
        (recipe(Puzzle::Rotation, 3, 3, usual), 12, "the farthest is at 11"),
        (recipe(Puzzle::Rotation, 1, 5, three_colours), 1, "the farthest is at 0"),
        (recipe(Puzzle::Sliding, 2, 3, usual), 22, "the farthest is at 21"),
        (recipe(Puzzle::Beads, 1, 4, usual), 4, "the farthest is at 3"),
        (recipe(Puzzle::Beads, 1, 12, usual), 12, "there may be none"),
        (
            recipe(Puzzle::Rotation, 3, 3, |recipe| recipe.block = 3),
            3,
            "the farthest found was at 2",
        ),
    ] {
        let error = at_distance(recipe, wanted).instances(0..100, || {}).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfReach);
        assert!(error.cause().contains(words), "{error}");
    }
}

#[test]
fn a_cancelled_generator_stops() {
    let budget = Budget::default();
    let generator = at_distance(recipe(Puzzle::Beads, 4, 4, usual), 5).with_budget(budget.clone());
    let error = generator.instances(0..1000, || budget.cancel()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn instances_have_the_verdict_that_is_asked_for() {
    let mut solver = Solver::default().with_tables(Tables::in_memory());
    for mut recipe in [
        recipe(Puzzle::Beads, 1, 7, usual),
        recipe(Puzzle::Beads, 3, 3, held_in_the_corner),
        recipe(Puzzle::Beads, 3, 3, three_colours),
        recipe(Puzzle::Sliding, 4, 4, usual),
        recipe(Puzzle::Rotation, 2, 3, usual),
        recipe(Puzzle::Rotation, 3, 4, |recipe| recipe.block = 3),
        recipe(Puzzle::Rotation, 2, 3, |recipe| recipe.orientable = true),
    ] {
        for is_solvable in [true, false] {
            recipe.solvable = Some(is_solvable);
            for instance in generator(recipe).instances(0..10, || {}).unwrap() {
                let answer = solver.solve(&instance).unwrap();
                gridturn::verify(&instance, &answer).unwrap();
                assert_eq!(answer.solution().is_some(), is_solvable, "{instance:?}");
            }
        }
    }
}

#[test]
fn the_command_refuses_what_it_cannot_make() {
    let sandbox = Sandbox::new();
    for (flags, code, words) in [
        ("rotation --distance 12 --out set", 1, "the farthest is at 11"),
        ("rotation --solvable no", 1, "no impossible instance"),
        ("rotation --distance 3 --solvable no", 2, "always solvable"),
        ("rotation --distance 99999999999", 2, "past the limit"),
        ("rotation --orientable --format text", 2, "--format jsonl"),
        ("beads --goal combos --distance 3", 2, "no target"),
        ("--contest cf472e --count 2", 2, "--files"),
        ("--contest cf472e --size 31x2", 2, "30"),
        ("--contest cf472e --size 1x2 --colours 901", 2, "900"),
        ("--contest cf472e --neighbours 4", 2, "8 neighbours"),
        ("--contest cf472e --distance 0", 2, "cannot differ"),
        ("--contest cf472e --size 1x1", 2, "differ"),
        ("--contest cf472e --colours 1", 1, "differed"),
        ("--contest bnuoj1071 --count 51", 2, "at most 50"),
        ("--contest bnuoj1071 --size 4x4", 2, "3x3"),
        ("--contest bnuoj1071 --colours 9", 2, "distinct"),
        ("--contest bnuoj1071 --direction cw", 2, "either way"),
        ("beads --contest bnuoj1071", 2, "rotation"),
    ] {
        sandbox.run(&format!("generate {flags}"), "").exits(code).says(words).prints("");
    }
    assert!(!sandbox.path("set").exists());
}

#[test]
fn a_rule_of_another_puzzle_gets_a_warning() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("generate beads", "").exits(0);
    assert_eq!(plain.stderr, "");
    let idle = sandbox.run("generate beads --direction cw --orientable", "").exits(0);
    idle.says("--direction had no effect").says("--orientable had no effect").prints(&plain.stdout);
}

#[test]
fn contest_data_obeys_its_statement() {
    let sandbox = Sandbox::new();
    // Most shuffles of so small a board equal their start, which Codeforces forbids.
    sandbox
        .run("generate --contest cf472e --size 1x2 --colours 2 --files 30 --out cf", "")
        .exits(0);
    sandbox.run("generate --contest cf472e --size 30x30 --colours distinct --out cf", "").exits(0);
    sandbox
        .run("generate --contest cf472e --size 2x2 --scramble 3 --files 30 --out cf", "")
        .exits(0);
    sandbox.run("generate --contest cf472e --size 3x3 --solvable no --out cf", "").exits(0);
    assert_eq!(sandbox.tree("cf").len(), 62);
    sandbox.run("validate --contest cf472e cf", "").exits(0);

    let queries = sandbox.run("generate --contest bnuoj1071 --distance 11 --count 50", "").stdout;
    sandbox.run("validate --contest bnuoj1071", &queries).exits(0);
    let answers = sandbox.run("solve", &queries).exits(0).stdout;
    assert_eq!(answers.matches("Number Of Move(s) Needed: 11").count(), 50);
}
