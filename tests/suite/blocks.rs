//! Larger blocks and orientable tiles, against brute force and on the game's presets.

mod model;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridturn::Direction::{Anticlockwise, Both, Clockwise};
use gridturn::{
    Answer, Budget, Cell, Effort, Instance, Move, Options, Reason, Referee, Solution, Solver,
    Tables, Turn, verify,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use self::model::{Game, Tile, below, oriented, plain};

fn solver(effort: Effort, beam: usize) -> Solver {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);
    let mut options = Options::default();
    options.effort = effort;
    options.beam = NonZeroUsize::new(beam);
    Solver::new(options).with_tables(TABLES.clone())
}

/// The solver's solution, replayed.
fn solution(solver: &mut Solver, instance: &Instance) -> Solution {
    let answer = solver.solve(instance).unwrap();
    verify(instance, &answer).unwrap();
    let solution = answer.solution().expect("the board can be solved").clone();
    assert!(solution.lower_bound().is_some_and(|bound| bound <= solution.moves()));
    solution
}

fn check_against_brute_force(game: Game, target: &[Tile], random: &mut SplitMix64) {
    let distances = game.distances(target);
    let mut reachable: Vec<&Vec<Tile>> = distances.keys().collect();
    reachable.sort_by_key(|&board| (distances[board], board));
    let mut starts = vec![target.to_vec(), reachable[reachable.len() - 1].clone()];
    for _ in 0..12 {
        let mut start = reachable[below(random, reachable.len())].clone();
        starts.push(start.clone());
        // A near miss tests the verdict better than a board that is wrong in many ways.
        start.swap(below(random, target.len()), below(random, target.len()));
        starts.extend([start, game.shuffled(target, random)]);
    }
    let mut solver = solver(Effort::Optimal, 0);
    for start in starts {
        let instance = game.instance(&start, target);
        let distance = distances.get(&start).copied();
        assert_eq!(instance.obstacle().is_none(), distance.is_some(), "{game:?} {start:?}");
        if distance.is_some() {
            let solution = solution(&mut solver, &instance);
            assert_eq!(Some(solution.moves()), distance, "{game:?} {start:?}");
            assert!(solution.is_optimal());
        }
    }
}

#[test]
fn verdicts_and_optima_in_small_groups_are_those_of_brute_force() {
    let mut random = SplitMix64::seed_from_u64(1);
    let games = [oriented(2, 2, 2), oriented(2, 3, 2), oriented(3, 3, 3), plain(4, 4, 4)];
    for game in games.into_iter().chain([plain(3, 4, 3), plain(4, 3, 3)]) {
        let cells = game.size.area();
        for direction in [Both, Clockwise, Anticlockwise] {
            for colours in [1, 2, 3, cells / 2, cells - 2, cells - 1, cells] {
                let target = game.target(colours);
                check_against_brute_force(Game { direction, ..game }, &target, &mut random);
            }
        }
    }
}

#[test]
fn verdicts_and_optima_with_few_odd_tiles_are_those_of_brute_force() {
    let mut random = SplitMix64::seed_from_u64(2);
    let games = [oriented(2, 4, 2), plain(4, 4, 3), plain(3, 7, 3), plain(4, 5, 4), plain(6, 5, 5)];
    for (game, direction) in games.into_iter().zip([Clockwise, Both, Anticlockwise].repeat(2)) {
        let mut target = game.target(1);
        for (cell, colour) in [(0, 1), (3, 1), (6, 2)] {
            target[cell].colour = colour;
        }
        check_against_brute_force(Game { direction, ..game }, &target, &mut random);
    }
}

/// The reason why the target cannot be reached from itself after `change`, in words.
fn reason(game: Game, target: &[Tile], change: impl Fn(&mut [Tile])) -> Option<String> {
    let mut start = target.to_vec();
    change(&mut start);
    let instance = game.instance(&start, target);
    let answer = solver(Effort::Fast, 0).solve(&instance).unwrap();
    verify(&instance, &answer).unwrap();
    let Answer::Impossible(reason) = answer else { return None };
    Some(reason.to_string())
}

#[test]
fn an_impossible_board_is_told_why() {
    let check = |game: Game, change: fn(&mut [Tile]), words: &str| {
        let reason = reason(game, &game.distinct(), change).expect("it is impossible");
        assert!(reason.contains(words), "{game:?}: {reason}");
    };
    check(plain(5, 5, 3), |tiles| tiles[3].colour = 4, "colour 3: 0 in start");
    check(plain(5, 5, 3), |tiles| tiles.swap(6, 7), "tile 7 must change its chessboard colour");
    check(plain(5, 5, 3), |tiles| tiles.swap(0, 2), "two tiles always stay swapped");
    check(plain(6, 6, 4), |tiles| tiles.swap(0, 1), "two tiles always stay swapped");
    check(oriented(4, 4, 3), |tiles| tiles.swap(0, 2), "two tiles always stay swapped");
    check(oriented(4, 4, 2), |tiles| tiles[5].tilt = 1, "tile 5 always arrives on its side");
    check(oriented(4, 4, 2), |tiles| tiles[5].tilt = 2, "orientations do not add up");
    check(oriented(4, 4, 3), |tiles| tiles[5].tilt = 1, "orientations do not add up");
    check(plain(3, 4, 3), |tiles| tiles.swap(0, 2), "a board this small");
    check(plain(8, 8, 8), |tiles| tiles.swap(0, 1), "the block is the whole board");
    check(oriented(1, 4, 2), |tiles| tiles[0].tilt = 2, "the board is one line");
}

#[test]
fn equal_tiles_mend_a_parity_only_where_they_can_change_places() {
    let is_solvable = |game: Game, twin: usize| {
        let mut target = game.distinct();
        target[twin].colour = target[3].colour;
        reason(game, &target, |tiles| tiles.swap(0, 2)).is_none()
    };
    assert!(is_solvable(plain(6, 6, 4), 4));
    // Block 3 needs the two chessboard colours to be of one parity, so twins on either will do.
    assert!(is_solvable(plain(5, 5, 3), 1));
    assert!(!is_solvable(plain(5, 5, 3), 4));
    // Block 7 needs each colour to be even, and these twins are on the other one.
    assert!(!is_solvable(plain(8, 8, 7), 1));
    // An orientable tile cannot take the place of a twin on the other colour.
    assert!(!is_solvable(oriented(5, 5, 4), 4));
    assert!(is_solvable(oriented(5, 5, 4), 1));
}

#[test]
fn a_false_impossible_is_refused() {
    let game = plain(4, 4, 3);
    let instance = game.scrambled(&game.distinct(), 9, &mut SplitMix64::seed_from_u64(3));
    assert!(verify(&instance, &Answer::Impossible(Reason::TilesSwapped)).is_err());
}

#[test]
fn a_turn_tilts_every_tile_of_its_block() {
    let game = oriented(3, 4, 3);
    let instance = game.instance(&game.distinct(), &game.distinct());
    let mut referee = Referee::new(&instance);
    let turn = |col| Move::Turn(Turn { cell: Cell::new(1, col), clockwise: true });
    referee.play(turn(2)).unwrap();
    assert_eq!(referee.board(), [0, 9, 5, 1, 4, 10, 6, 2, 8, 11, 7, 3]);
    assert_eq!(referee.orientation(), [0, 1, 1, 1].repeat(3));
    assert!(referee.play(turn(3)).is_err());
}

#[test]
fn the_presets_get_short_answers() {
    let mut random = SplitMix64::seed_from_u64(4);
    for game in [oriented(3, 3, 2), plain(4, 4, 3)] {
        let instance = game.scrambled(&game.distinct(), 1000, &mut random);
        assert!(solution(&mut solver(Effort::Fast, 0), &instance).is_optimal());
    }
    for (game, most_turns) in [(oriented(4, 4, 2), 26), (plain(5, 5, 3), 28), (plain(6, 6, 4), 130)]
    {
        let instance = game.scrambled(&game.distinct(), 1000, &mut random);
        let fast = solution(&mut solver(Effort::Fast, 0), &instance);
        let short = solution(&mut solver(Effort::Short, 400), &instance);
        assert!(fast.moves() <= 2 * most_turns, "{game:?}: {}", fast.moves());
        assert!(short.moves() <= most_turns.min(fast.moves()), "{game:?}: {}", short.moves());
    }
}

#[test]
fn any_rules_get_a_sensible_answer_and_a_near_board_a_shortest() {
    let mut random = SplitMix64::seed_from_u64(5);
    let games =
        [oriented(6, 5, 2), plain(3, 8, 3), oriented(5, 4, 3), plain(8, 8, 7), plain(7, 6, 5)];
    let mut solver = solver(Effort::Fast, 0);
    for (game, direction) in games.into_iter().zip([Clockwise, Anticlockwise, Both].repeat(2)) {
        let game = Game { direction, ..game };
        for target in [game.distinct(), game.target(2), game.target(7)] {
            let far = solution(&mut solver, &game.scrambled(&target, 1000, &mut random));
            assert!(far.moves() < 1000, "{game:?}: {}", far.moves());
            let near = solution(&mut solver, &game.scrambled(&target, 4, &mut random));
            assert!(near.moves() <= 4 && near.is_optimal(), "{game:?}");
        }
    }
}

#[test]
fn an_answer_does_not_depend_on_what_was_solved_or_cached_before() {
    let mut random = SplitMix64::seed_from_u64(6);
    let game = plain(5, 5, 3);
    let earlier = game.scrambled(&game.target(5), 1000, &mut random);
    let instance = game.scrambled(&game.distinct(), 1000, &mut random);
    let mut used = solver(Effort::Short, 100);
    solution(&mut used, &earlier);
    let expected = solution(&mut used, &instance);
    let cache = tempfile::tempdir().unwrap();
    let table = cache.path().join("three-cycles-v1-5x5n3");
    let afresh = || {
        let tables = Tables::cached_in(cache.path());
        solution(&mut solver(Effort::Short, 100).with_tables(tables), &instance)
    };
    assert_eq!(afresh(), expected, "with an empty cache");
    let whole = std::fs::read(&table).unwrap();
    assert_eq!(afresh(), expected, "with the table cached");
    std::fs::write(&table, vec![1; whole.len()]).unwrap();
    assert_eq!(afresh(), expected, "with the table damaged");
    assert_eq!(std::fs::read(&table).unwrap(), whole);
}

/// Solves at effort optimal, on a clock that ticks each time that it is read.
fn solution_in_ticks(instance: &Instance, ticks: u64) -> Solution {
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_millis(readings.fetch_add(1, Relaxed));
    let mut solver = solver(Effort::Optimal, 0).with_budget(Budget::default().with_clock(clock));
    let mut options = solver.options();
    options.time_limit = Some(Duration::from_millis(ticks));
    solver.set_options(options);
    let solution = solution(&mut solver, instance);
    assert!(solver.statistics().timed_out);
    solution
}

#[test]
fn more_time_gives_a_shorter_answer_and_a_higher_bound() {
    let game = plain(5, 5, 4);
    let instance = game.scrambled(&game.distinct(), 1000, &mut SplitMix64::seed_from_u64(7));
    let hurried = solution_in_ticks(&instance, 0);
    assert_eq!(hurried, solution(&mut solver(Effort::Fast, 0), &instance));
    let patient = solution_in_ticks(&instance, 600);
    assert!(patient.moves() < hurried.moves());
    assert!(patient.lower_bound() > hurried.lower_bound());
}

#[test]
fn without_memory_or_when_cancelled_there_is_still_an_answer() {
    let game = oriented(4, 4, 2);
    let instance = game.scrambled(&game.distinct(), 1000, &mut SplitMix64::seed_from_u64(8));
    let with =
        |budget| solver(Effort::Short, 100).with_tables(Tables::in_memory()).with_budget(budget);
    let mut starved = with(Budget::default().with_memory(0));
    solution(&mut starved, &instance);
    assert!(starved.statistics().narrowed);
    let budget = Budget::default();
    budget.cancel();
    let mut cancelled = with(budget);
    solution(&mut cancelled, &instance);
    assert!(cancelled.statistics().timed_out);
}
