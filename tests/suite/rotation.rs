//! Plain rotation: 2×2 blocks, and tiles with no orientation.

use std::fs;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use gridturn::{
    Budget, Choice, Direction, Effort, Instance, Options, Progress, Puzzle, Recipe, Solution,
    Solver, Tables,
};
use pathfinding::directed::bfs::bfs_bidirectional;
use proptest::prelude::*;

use crate::command::{Sandbox, project};
use crate::oracle::{self, Board};

/// Tables that all tests share, so that each is built once.
pub fn tables() -> Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);
    TABLES.clone()
}

/// Options with this effort, and this beam unless it is 0.
pub fn options(effort: Effort, beam: usize) -> Options {
    let mut options = Options::default();
    options.effort = effort;
    options.beam = beam.try_into().ok();
    options
}

/// A budget on whose clock a millisecond passes at every look, so that time limits repeat exactly.
pub fn ticking_budget() -> Budget {
    let looks = AtomicU64::new(0);
    Budget::default().with_clock(move || Duration::from_millis(looks.fetch_add(1, Relaxed)))
}

fn solver(effort: Effort, beam: usize) -> Solver {
    Solver::new(options(effort, beam)).with_tables(tables())
}

/// Boards of distinct tiles if `colours` is 0.
fn game(rows: usize, cols: usize, colours: u32, direction: Direction) -> Recipe {
    let mut recipe = Recipe::new(Puzzle::Rotation);
    recipe.rows = rows;
    recipe.cols = cols;
    recipe.colours = colours.try_into().ok();
    recipe.direction = direction;
    recipe
}

fn scrambled(mut game: Recipe, turns: u64) -> Recipe {
    game.scramble = Some(turns);
    game
}

/// The replayed solution of an instance that must have one.
fn solve(solver: &mut Solver, game: &Recipe, instance: &Instance) -> Solution {
    let answer = solver.solve(instance).unwrap();
    oracle::replay(game, instance, &answer).expect("the instance has a solution");
    answer.solution().unwrap().clone()
}

fn solve_first(solver: &mut Solver, game: &Recipe) -> Solution {
    solve(solver, game, &game.instance(0).unwrap())
}

fn bound(solution: &Solution) -> u64 {
    solution.lower_bound().expect("every rotation answer has a bound")
}

/// Compares a sample of all targets with a listing of all that `start` can reach.
fn match_brute_force(rows: usize, start: &[u32], effort: Effort, samples: usize) {
    let start = start.to_vec();
    let targets = oracle::arrangements(&start);
    for &direction in Direction::ALL {
        let game = game(rows, start.len() / rows, 0, direction);
        let fewest_turns = oracle::fewest_moves(&game, &start);
        let mut exact = solver(effort, 1);
        let mut fast = solver(Effort::Fast, 0);
        for target in targets.iter().step_by(targets.len().div_ceil(samples)) {
            let instance = oracle::instance(&game, &start, target);
            let Some(&fewest) = fewest_turns.get(target) else {
                let answer = exact.solve(&instance).unwrap();
                assert_eq!(oracle::replay(&game, &instance, &answer), None, "{instance:?}");
                continue;
            };
            let shortest = solve(&mut exact, &game, &instance);
            assert_eq!([shortest.moves(), bound(&shortest)], [fewest; 2], "{instance:?}");
            assert!(bound(&solve(&mut fast, &game, &instance)) <= fewest, "{instance:?}");
        }
    }
}

#[test]
fn boards_of_up_to_ten_cells_match_brute_force_at_the_fast_effort() {
    let check = |rows, start: &[u32]| match_brute_force(rows, start, Effort::Fast, 720);
    check(1, &[1, 2, 2]);
    check(3, &[1, 2, 3]);
    check(2, &[1, 2, 3, 4]);
    check(2, &[1, 1, 2, 2]);
    check(2, &[1, 2, 3, 4, 5, 6]);
    check(3, &[1, 1, 2, 3, 4, 4]);
    check(4, &[90, 0, 7, 4_000_000_000, 5, 6, 1, 2]);
    check(3, &[1, 1, 1, 2, 2, 3, 3, 4, 5]);
    check(2, &[1, 1, 1, 1, 2, 2, 2, 3, 3, 4]);
}

#[test]
fn larger_boards_with_repeated_tiles_match_brute_force_at_the_optimal_effort() {
    let check = |rows, start: &[u32]| match_brute_force(rows, start, Effort::Optimal, 40);
    check(3, &[1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3]);
    check(6, &[1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3]);
    check(4, &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3]);
}

/// A new solver searches, and one that has seen many boards looks up.
#[test]
fn a_table_gives_the_very_answers_that_a_search_does() {
    let sandbox = Sandbox::new();
    for (rows, cols, colours, direction, table) in [
        (2, 4, 0, Direction::Both, "distance-v1-2x4-both.bin"),
        (4, 2, 9, Direction::Anticlockwise, "distance-v1-2x4-cw.bin"),
        (3, 3, 0, Direction::Anticlockwise, "distance-v1-3x3-cw.bin"),
        (5, 2, 20, Direction::Both, "distance-v1-2x5-both.bin"),
    ] {
        let game = game(rows, cols, colours, direction);
        let new_solver = || Solver::default().with_tables(Tables::cached_in(sandbox.path("")));
        solve_first(&mut new_solver(), &game);
        assert!(!sandbox.path(table).exists(), "one board is not worth {table}");
        let mut seasoned = new_solver();
        for index in 0..200 {
            solve(&mut seasoned, &game, &game.instance(index).unwrap());
        }
        assert!(sandbox.path(table).exists(), "many boards are worth {table}");
        for instance in (0..30).map(|index| game.instance(index).unwrap()) {
            let mut searcher = Solver::default().with_tables(Tables::in_memory());
            assert_eq!(seasoned.solve(&instance), searcher.solve(&instance));
        }
    }
}

/// The fewest turns, for boards that are too many to list.
fn search_from_both_ends(game: &Recipe, instance: &Instance) -> u64 {
    let mut backwards = *game;
    backwards.direction = match game.direction {
        Direction::Clockwise => Direction::Anticlockwise,
        Direction::Anticlockwise => Direction::Clockwise,
        both => both,
    };
    let (start, target) = oracle::boards(instance);
    let after = |board: &Board| oracle::turned(game, board);
    let before = |board: &Board| oracle::turned(&backwards, board);
    bfs_bidirectional(&start, &target, after, before).unwrap().len() as u64 - 1
}

#[test]
fn pattern_databases_give_the_optimum_in_every_direction() {
    for game in [
        scrambled(game(3, 4, 0, Direction::Both), 13),
        scrambled(game(4, 3, 12, Direction::Clockwise), 18),
        scrambled(game(3, 4, 0, Direction::Anticlockwise), 16),
        scrambled(game(2, 6, 12, Direction::Both), 30),
        scrambled(game(6, 2, 0, Direction::Anticlockwise), 22),
    ] {
        for instance in (0..2).map(|index| game.instance(index).unwrap()) {
            let solution = solve(&mut solver(Effort::Optimal, 1), &game, &instance);
            assert_eq!(solution.moves(), search_from_both_ends(&game, &instance), "{instance:?}");
            assert!(solution.is_optimal());
        }
    }
}

#[test]
fn a_target_that_is_a_databases_pattern_needs_only_that_database() {
    let sandbox = Sandbox::new();
    let game = game(4, 3, 0, Direction::Clockwise);
    let target = vec![1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4];
    let instance = oracle::instance(&game, &target.iter().rev().copied().collect(), &target);
    let tables = Tables::cached_in(sandbox.path(""));
    let mut solver = Solver::new(options(Effort::Optimal, 0)).with_tables(tables);
    let solution = solve(&mut solver, &game, &instance);
    assert_eq!([solution.moves(), bound(&solution)], [search_from_both_ends(&game, &instance); 2]);
    let is_database = |name: &&String| name.starts_with("pattern");
    assert_eq!(sandbox.tree("").keys().filter(is_database).count(), 1);
}

#[test]
fn the_reversed_3x4_board_takes_its_known_optimum() {
    let game = game(3, 4, 0, Direction::Both);
    let instance = oracle::instance(&game, &(1..=12).rev().collect(), &(1..=12).collect());
    let solution = solve(&mut solver(Effort::Optimal, 0), &game, &instance);
    assert_eq!([solution.moves(), bound(&solution)], [18; 2]);
}

#[test]
fn the_largest_boards_are_constructed() {
    for (game, most_turns) in [
        (game(40, 40, 0, Direction::Both), 25_000),
        (game(40, 40, 3, Direction::Anticlockwise), 4000),
        (game(2, 40, 0, Direction::Clockwise), 1500),
        (game(40, 3, 0, Direction::Both), 1600),
    ] {
        let turns = solve_first(&mut solver(Effort::Fast, 0), &game).moves();
        assert!(turns <= most_turns, "{game:?}: {turns}");
    }
}

#[test]
fn short_solutions_of_random_boards_are_short() {
    for (game, most_turns) in [
        (game(6, 6, 0, Direction::Both), 66),
        (game(6, 6, 3, Direction::Both), 26),
        (game(8, 8, 0, Direction::Anticlockwise), 300),
    ] {
        let turns = solve_first(&mut solver(Effort::Short, 1000), &game).moves();
        assert!(turns <= most_turns, "{game:?}: {turns}");
    }
}

#[test]
fn one_turn_among_repeated_colours_is_undone_by_one() {
    let start = [
        [1, 3, 2, 1, 1, 1],
        [3, 1, 2, 1, 1, 3],
        [1, 2, 1, 1, 2, 1],
        [1, 3, 1, 1, 3, 1],
        [1, 1, 2, 3, 1, 1],
        [2, 3, 3, 1, 2, 3],
    ];
    let mut target = start;
    target[1][2] = 1;
    target[2][2] = 2;
    let instance = Instance::rotation(&start, &target).unwrap();
    for &effort in Effort::ALL {
        let solution = solve(&mut solver(effort, 0), &game(6, 6, 3, Direction::Both), &instance);
        assert_eq!([solution.moves(), bound(&solution)], [1; 2]);
    }
}

#[test]
fn the_length_follows_the_damage_and_not_the_board() {
    const DAMAGE: u64 = 30;
    for colours in [0, 2, 5] {
        let game = scrambled(game(40, 40, colours, Direction::Both), DAMAGE);
        assert!(solve_first(&mut solver(Effort::Fast, 0), &game).moves() <= 2 * DAMAGE);
        assert!(solve_first(&mut solver(Effort::Short, 0), &game).moves() <= DAMAGE);
    }
}

#[test]
fn more_time_gives_a_shorter_answer_and_progress_tells_of_it() {
    let game = game(6, 6, 0, Direction::Both);
    let turns_within = |looks| {
        let news = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&news);
        let budget = ticking_budget().with_progress(move |progress| {
            if let Progress::Search { moves, .. } = progress {
                heard.lock().unwrap().push(moves);
            }
        });
        let mut options = options(Effort::Optimal, 0);
        options.time_limit = Some(Duration::from_millis(looks));
        let mut solver = Solver::new(options).with_tables(tables()).with_budget(budget);
        let solution = solve_first(&mut solver, &game);
        assert!(solver.statistics().timed_out && !solution.is_optimal());
        let news = news.lock().unwrap();
        assert!(news.is_sorted_by(|earlier, later| earlier >= later));
        assert_eq!(news.last(), Some(&solution.moves()));
        solution.moves()
    };
    assert_eq!(turns_within(0), solve_first(&mut solver(Effort::Fast, 0), &game).moves());
    assert!(turns_within(1500) < turns_within(0) * 4 / 5);
}

#[test]
fn a_cancelled_search_gives_the_construction_and_builds_no_database() {
    let sandbox = Sandbox::new();
    let game = game(4, 4, 0, Direction::Both);
    let budget = Budget::default();
    budget.cancel();
    let mut cancelled = Solver::new(options(Effort::Optimal, 0))
        .with_tables(Tables::cached_in(sandbox.path("")))
        .with_budget(budget);
    let constructed = solve_first(&mut solver(Effort::Fast, 0), &game);
    assert_eq!(solve_first(&mut cancelled, &game).turns(), constructed.turns());
    assert!(sandbox.tree("").is_empty());
}

#[test]
fn with_too_little_memory_for_databases_the_beams_still_shorten() {
    let game = game(4, 4, 0, Direction::Both);
    let mut cramped = Solver::new(options(Effort::Optimal, 0))
        .with_tables(Tables::in_memory())
        .with_budget(Budget::default().with_memory(1 << 20));
    let solution = solve_first(&mut cramped, &game);
    assert!(cramped.statistics().narrowed && !cramped.statistics().timed_out);
    assert!(!solution.is_optimal() && solution.moves() <= 19);
}

#[test]
fn the_kept_records_reverse_their_boards_in_the_stated_number_of_turns() {
    let sandbox = Sandbox::new();
    let read = |name: &str| fs::read_to_string(project().join("data/records").join(name)).unwrap();
    for side in 4..=7u32 {
        let input = read(&format!("reversed-{side}x{side}.in"));
        let output = read(&format!("reversed-{side}x{side}.out"));
        let numbers = input.split_whitespace().filter_map(|word| word.parse::<u32>().ok());
        let sorted = 1..=side * side;
        assert!(numbers.eq([side, side].into_iter().chain(sorted.clone().rev()).chain(sorted)));
        sandbox.write("board.in", input);
        sandbox.run("verify board.in -", &output).exits(0);
        let turns = output.lines().count() - 1;
        assert!(read("README.md").contains(&format!("| {side}×{side} | {turns} |")));
    }
}

/// Any board of more than six cells, with any colours and in any direction.
fn any_game(longest_side: usize) -> impl Strategy<Value = Recipe> {
    let directions = prop::sample::select(Direction::ALL);
    let traits = (2..=longest_side, 2..=longest_side, 0..6u32, directions, any::<u64>());
    let games = traits.prop_map(|(rows, cols, colours, direction, seed)| {
        let mut game = game(rows, cols, colours, direction);
        game.seed = seed;
        game
    });
    games.prop_filter("every arrangement can be reached", |game| game.size().area() > 6)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_board_of_more_than_six_cells_is_solved(game in any_game(8), damage in 0..12u64) {
        let game = if damage < 5 { game } else { scrambled(game, damage) };
        let fast = solve_first(&mut solver(Effort::Fast, 0), &game);
        let short = solve_first(&mut solver(Effort::Short, 4), &game);
        prop_assert!(bound(&fast) <= bound(&short) && short.moves() <= fast.moves());
        prop_assert!(game.scramble.is_none_or(|turns| bound(&short) <= turns));
    }

    #[test]
    fn a_few_turns_are_undone_by_as_few(narrow in any_game(6), wide in any_game(40)) {
        for game in [narrow, wide] {
            let three = solve_first(&mut solver(Effort::Fast, 0), &scrambled(game, 3));
            prop_assert!(three.moves() <= 3 && three.is_optimal());
            let four = solve_first(&mut solver(Effort::Short, 0), &scrambled(game, 4));
            prop_assert!(four.moves() <= 4 && four.is_optimal());
        }
    }
}
