//! Proofs of sliding puzzles: beads with 4 neighbours, all distinct, on at most 16 cells.

use std::time::Duration;

use gridturn::{Budget, Cell, Effort, Instance, Neighbours, Puzzle, Recipe, Solver, Tables};
use pathfinding::directed::idastar::idastar;

use crate::command::Sandbox;
use crate::oracle::{self, Board};
use crate::rotation::{options, tables, ticking_budget};

/// A board of 74 moves on 2×6, where tiles hinder one another most.
const HARD: [u32; 12] = [0, 5, 4, 3, 8, 7, 11, 10, 9, 2, 6, 1];

fn game(rows: usize, cols: usize, hold: Option<Cell>) -> Recipe {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = rows;
    recipe.cols = cols;
    recipe.colours = None;
    recipe.neighbours = Neighbours::Four;
    recipe.hold = hold;
    recipe
}

/// With a beam of one, the shortest drag must nearly always come from the exact search.
fn prover(tables: Tables) -> Solver {
    Solver::new(options(Effort::Optimal, 1)).with_tables(tables)
}

/// The length of the replayed answer, which must be proven; `None` if it is impossible.
fn prove(solver: &mut Solver, game: &Recipe, instance: &Instance) -> Option<u64> {
    let answer = solver.solve(instance).unwrap();
    assert!(answer.solution().is_none_or(|solution| solution.is_optimal()), "{instance:?}");
    oracle::replay(game, instance, &answer)
}

fn hard_instance() -> (Recipe, Instance) {
    let game = game(2, 6, Some(Cell::new(1, 1)));
    let instance = oracle::instance(&game, &HARD.to_vec(), &(0..12).collect());
    (game, instance)
}

#[test]
fn small_boards_match_brute_force_for_any_target_with_a_hold_or_none() {
    for game in [
        game(2, 2, None),
        game(3, 2, Some(Cell::new(2, 1))),
        game(2, 3, None),
        game(2, 4, Some(Cell::new(1, 2))),
        game(4, 2, None),
        game(3, 3, Some(Cell::new(2, 2))),
    ] {
        let start: Board = (0..game.size().area() as u32).collect();
        let fewest = oracle::fewest_moves(&game, &start);
        let mut solver = prover(tables());
        for index in 0..60 {
            let (shuffled, _) = oracle::boards(&game.instance(index).unwrap());
            let lowest = shuffled.iter().min().unwrap();
            let target: Board = shuffled.iter().map(|bead| bead - lowest).collect();
            let instance = oracle::instance(&game, &start, &target);
            let moves = prove(&mut solver, &game, &instance);
            assert_eq!(moves, fewest.get(&target).copied(), "{instance:?}");
        }
    }
}

/// The fewest moves with the game's bead held, by a plain IDA* on the beads' distances.
fn search_plainly(game: &Recipe, instance: &Instance) -> u64 {
    let size = game.size();
    let (start, target) = oracle::boards(instance);
    let blank = start[size.index(game.hold.unwrap())];
    let cell_of = |board: &Board, bead| board.iter().position(|&other| other == bead).unwrap();
    let steps = |one: usize, other: usize| {
        let [one, other] = [one, other].map(|index| size.cell(index));
        u64::from(one.row.abs_diff(other.row) + one.col.abs_diff(other.col))
    };
    let moved = |board: &Board| {
        let from = cell_of(board, blank);
        let mut boards = Vec::new();
        for to in (0..size.area()).filter(|&to| steps(from, to) == 1) {
            let mut board = board.clone();
            board.swap(from, to);
            boards.push((board, 1));
        }
        boards
    };
    let travel = |board: &Board| {
        let beads = board.iter().enumerate().filter(|&(_, &bead)| bead != blank);
        beads.map(|(cell, &bead)| steps(cell, cell_of(&target, bead))).sum()
    };
    idastar(&start, moved, travel, |board| *board == target).unwrap().1
}

#[test]
fn easy_boards_of_every_shape_are_proven_with_no_file_built() {
    let sandbox = Sandbox::new();
    let mut solver = prover(Tables::cached_in(sandbox.path("")));
    for [rows, cols] in [[4, 4], [3, 5], [5, 3], [8, 2], [2, 7], [4, 3]] {
        for (index, hold) in (0..).zip([Cell::new(1, 1), Cell::new(2, 2), Cell::new(1, 2)]) {
            let mut game = game(rows, cols, Some(hold));
            game.scramble = Some(26);
            let instance = game.instance(index).unwrap();
            let moves = prove(&mut solver, &game, &instance);
            assert_eq!(moves, Some(search_plainly(&game, &instance)), "{instance:?}");
        }
    }
    assert!(sandbox.tree("").is_empty());
}

#[test]
fn a_hard_board_gets_large_databases_and_the_same_drag_once_they_are_cached() {
    let sandbox = Sandbox::new();
    let (game, instance) = hard_instance();
    let solve = || prover(Tables::cached_in(sandbox.path(""))).solve(&instance).unwrap();
    let answer = solve();
    let files = sandbox.tree("");
    let (name, bytes) = files.iter().find(|(name, _)| name.starts_with("sliding-v1-2x6")).unwrap();
    assert_eq!(solve(), answer);
    sandbox.write(name, vec![1; bytes.len()]);
    assert_eq!(solve(), answer);
    assert!(sandbox.tree("") == files);

    // The small databases alone must come to the same length.
    let mut cramped =
        prover(Tables::in_memory()).with_budget(Budget::default().with_memory(200_000));
    let moves = prove(&mut cramped, &game, &instance).expect("the board has a solution");
    assert!(cramped.statistics().narrowed);
    assert_eq!(oracle::replay(&game, &instance, &answer), Some(moves));
    assert!(answer.solution().unwrap().is_optimal());
}

#[test]
fn a_proof_that_runs_out_of_time_leaves_a_drag_and_a_raised_bound() {
    let (game, instance) = hard_instance();
    let bound_within = |looks| {
        let mut options = options(Effort::Optimal, 0);
        options.time_limit = Some(Duration::from_millis(looks));
        let mut solver = Solver::new(options).with_tables(tables()).with_budget(ticking_budget());
        let answer = solver.solve(&instance).unwrap();
        let moves = oracle::replay(&game, &instance, &answer).expect("the board has a solution");
        let bound = answer.solution().unwrap().lower_bound().unwrap();
        assert!(solver.statistics().timed_out && bound < moves);
        bound
    };
    assert!(bound_within(0) < bound_within(30));
}
