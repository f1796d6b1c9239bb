//! The search for the most combos.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::time::Duration;

use gridturn::{
    Board, Budget, Cell, Colour, Effort, Goal, Instance, Neighbours, Options, Puzzle, Recipe,
    Referee, Size, Solution, Solver, Target, combos,
};
use proptest::prelude::*;

use crate::command::Sandbox;
use crate::moves::positions;

const EFFORTS: [Effort; 3] = [Effort::Fast, Effort::Short, Effort::Optimal];
const TEN_COMBOS: &str = "RHLBDGDRHDRJDJRHHJGRDRHLGLDHBB";

/// What a drag achieves. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    combos: u32,
    moves: Reverse<u64>,
}

impl Merit {
    fn of(position: &Referee) -> Self {
        let combos = combos(position.instance().size(), position.board()).len() as u32;
        Self { combos, moves: Reverse(position.moves()) }
    }
}

fn recipe(rows: usize, cols: usize, colours: u32) -> Recipe {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = rows;
    recipe.cols = cols;
    recipe.colours = NonZeroU32::new(colours);
    recipe.goal = Goal::Combos;
    recipe.neighbours = Neighbours::Four;
    recipe
}

fn lone_board(size: Size, cells: Vec<Colour>) -> Instance {
    let board = Board::new(size, cells).unwrap();
    Instance::new(recipe(size.rows, size.cols, 1).rules(), board, Target::None).unwrap()
}

fn letters(text: &str) -> Instance {
    lone_board(Size::new(5, 6), text.chars().map(Colour::from).collect())
}

fn triples(instance: &Instance) -> u32 {
    let mut counts = HashMap::<Colour, u32>::new();
    for &colour in instance.start().flatten() {
        *counts.entry(colour).or_default() += 1;
    }
    counts.values().map(|count| count / 3).sum()
}

fn options(effort: Effort) -> Options {
    let mut options = Options::default();
    options.effort = effort;
    options
}

fn solve(instance: &Instance, effort: Effort) -> Solution {
    solve_with(instance, &mut Solver::new(options(effort)))
}

/// Solves, and checks the drag by replay and a plain count.
fn solve_with(instance: &Instance, solver: &mut Solver) -> Solution {
    let solution = solver.solve(instance).unwrap().solution().unwrap().clone();
    let mut referee = Referee::new(instance);
    referee.play_all(solution.plays()).unwrap();
    assert_eq!(Merit::of(&referee), claimed(&solution));
    assert!(solution.combos() <= solution.combo_bound());
    assert!(solution.combo_bound() <= Some(triples(instance)));
    assert!(solution.lower_bound().unwrap() <= solution.moves());
    solution
}

fn claimed(solution: &Solution) -> Merit {
    Merit { combos: solution.combos().unwrap(), moves: Reverse(solution.moves()) }
}

fn check_against_brute_force(instance: &Instance) {
    let merits: Vec<Merit> = positions(instance).map(|position| Merit::of(&position)).collect();
    let best = *merits.iter().max().unwrap();
    for effort in EFFORTS {
        let solution = solve(instance, effort);
        let made = claimed(&solution);
        let first_as_good = merits.iter().find(|merit| merit.combos >= made.combos).unwrap();
        assert!(solution.lower_bound() <= Some(first_as_good.moves.0), "{instance:?}");
        assert!(solution.combo_bound() >= Some(best.combos), "{instance:?}");
        assert!(solution.is_optimal() || effort != Effort::Optimal, "{instance:?}");
        assert!(made == best || !solution.is_optimal(), "{instance:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn small_boards_agree_with_brute_force(
        sides in prop::sample::select(vec![[1, 1], [1, 8], [7, 1], [2, 3], [2, 4], [4, 2], [3, 3], [2, 5]]),
        colours in 1..=3u32,
        has_diagonals: bool,
        hold in prop::option::of(0..64usize),
        max_moves in prop::option::weighted(0.3, 0..8u32),
        seed: u64,
    ) {
        let mut recipe = recipe(sides[0], sides[1], colours);
        let size = recipe.size();
        recipe.neighbours = if has_diagonals { Neighbours::Eight } else { Neighbours::Four };
        recipe.hold = hold.map(|index| size.cell(index % size.area()));
        recipe.max_moves = max_moves;
        check_against_brute_force(&recipe.instance(seed).unwrap());
    }
}

#[test]
fn boards_of_two_colours_agree_with_brute_force() {
    for (index, [rows, cols]) in (0..).zip([[3, 4], [4, 3], [2, 7], [6, 2], [3, 4], [4, 3]]) {
        check_against_brute_force(&recipe(rows, cols, 2).instance(index).unwrap());
    }
}

#[test]
fn a_move_limit_on_a_full_board_agrees_with_brute_force() {
    let mut recipe = recipe(5, 6, 6);
    recipe.max_moves = Some(6);
    check_against_brute_force(&recipe.instance(0).unwrap());
    recipe.hold = Some(Cell::new(5, 1));
    recipe.max_moves = Some(10);
    check_against_brute_force(&recipe.instance(1).unwrap());
}

/// These drags are long enough for exact search to prune by columns, and it is left to find them.
#[test]
fn pruning_loses_no_shortest_drag() {
    let mut options = options(Effort::Optimal);
    options.beam = 1.try_into().ok();
    let mut long_drags = 0;
    for index in 0..60 {
        let mut recipe = recipe(2, 7, 4);
        recipe.hold = Some(Cell::new(1, 1 + index % 7));
        let instance = recipe.instance(index.into()).unwrap();
        let solution = solve_with(&instance, &mut Solver::new(options));
        if solution.combos() == Some(triples(&instance)) && (9..=14).contains(&solution.moves()) {
            let mut merits = positions(&instance).map(|position| Merit::of(&position));
            assert_eq!(merits.find(|merit| *merit >= claimed(&solution)), Some(claimed(&solution)));
            assert!(solution.is_optimal());
            long_drags += 1;
        }
        if long_drags == 8 {
            return;
        }
    }
    panic!("only {long_drags} drags were long enough");
}

#[test]
fn short_makes_every_triple_a_combo_in_few_moves() {
    const BOARDS: u64 = 12;
    let mut moves = 0;
    for index in 0..BOARDS {
        let instance = recipe(5, 6, 6).instance(index).unwrap();
        let solution = solve(&instance, Effort::Short);
        assert_eq!(solution.combos(), Some(triples(&instance)));
        assert!(claimed(&solution) >= claimed(&solve(&instance, Effort::Fast)));
        moves += solution.moves();
    }
    assert!(moves <= 25 * BOARDS, "{moves} moves");
}

#[test]
fn a_board_with_no_spare_bead_makes_ten_combos_in_under_fifty_moves() {
    let mut options = options(Effort::Short);
    options.beam = 10_000.try_into().ok();
    let solution = solve_with(&letters(TEN_COMBOS), &mut Solver::new(options));
    assert_eq!(solution.combos(), Some(10));
    assert!(solution.moves() < 50, "{} moves", solution.moves());
}

#[test]
fn every_size_and_number_of_colours_is_played() {
    for rows in 1..=8 {
        for (cols, colours) in [(8, 16), (rows, 8), (9 - rows, 3)] {
            solve(&recipe(rows, cols, colours).instance(0).unwrap(), Effort::Fast);
        }
    }
    // Sixteen colours that all can match, each one move or none from it.
    let mut cells: Vec<Colour> = (0..64).map(|index| u32::MAX - index / 4).collect();
    cells.swap(1, 9);
    let solution = solve(&lone_board(Size::new(8, 8), cells), Effort::Fast);
    assert_eq!((solution.combos(), solution.moves()), (Some(16), 1));
    assert!(solution.is_optimal());
}

#[test]
fn a_board_that_cannot_match_all_its_triples_ends_by_itself() {
    let one_colour = solve(&letters(&"R".repeat(30)), Effort::Fast);
    assert_eq!((one_colour.combos(), one_colour.moves()), (Some(1), 0));
    assert!(one_colour.is_optimal());

    // The clock stands still, so no time limit can end this.
    let budget = Budget::default().with_clock(|| Duration::ZERO);
    let mut solver = Solver::new(options(Effort::Optimal)).with_budget(budget);
    let crowded = solve_with(&letters("RRRRRRRRRRRRGRRRGRRRRRGRRRGRRG"), &mut solver);
    assert!(crowded.combos() >= Some(3) && crowded.combo_bound() < Some(9), "{crowded:?}");
}

#[test]
fn no_time_limit_gives_less_than_effort_fast() {
    let instance = letters(TEN_COMBOS);
    let mut options = options(Effort::Optimal);
    options.time_limit = Some(Duration::ZERO);
    let mut solver = Solver::new(options);
    let hurried = solve_with(&instance, &mut solver);
    assert!(solver.statistics().timed_out);
    assert_eq!(claimed(&hurried), claimed(&solve(&instance, Effort::Fast)));
}

#[test]
fn a_search_with_little_memory_narrows_and_says_so() {
    for effort in [Effort::Fast, Effort::Short] {
        let budget = Budget::default().with_memory(10_000);
        let mut solver = Solver::new(options(effort)).with_budget(budget);
        assert!(solve_with(&letters(TEN_COMBOS), &mut solver).combos() >= Some(3));
        assert!(solver.statistics().narrowed);
    }
}

#[test]
fn the_names_of_the_colours_make_no_difference() {
    let renamed = TEN_COMBOS.chars().map(|letter| 1000 - Colour::from(letter)).collect();
    let renamed = lone_board(Size::new(5, 6), renamed);
    assert_eq!(solve(&renamed, Effort::Fast), solve(&letters(TEN_COMBOS), Effort::Fast));
}

#[test]
fn the_command_plays_a_letter_board_within_a_move_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", TEN_COMBOS);
    let rules = "--goal combos --max-moves 8";
    let solved =
        sandbox.run(&format!("solve board.txt {rules} --effort optimal --format jsonl"), "");
    let record = &solved.records()[0];
    assert!(record["moves"].as_u64() <= Some(8) && record["optimal"] == true, "{record}");
    assert_eq!(record["combos"], record["combo_bound"]);
    sandbox.write("answer.jsonl", &solved.stdout);
    sandbox.run(&format!("verify {rules} board.txt answer.jsonl"), "").exits(0);
}

#[test]
fn a_move_limit_that_the_best_drag_keeps_costs_no_combo() {
    let mut recipe = recipe(5, 6, 6);
    for index in 0..12 {
        recipe.max_moves = None;
        let unlimited = claimed(&solve(&recipe.instance(index).unwrap(), Effort::Fast));
        recipe.max_moves = Some(unlimited.moves.0 as u32);
        assert!(claimed(&solve(&recipe.instance(index).unwrap(), Effort::Fast)) >= unlimited);
    }
}
