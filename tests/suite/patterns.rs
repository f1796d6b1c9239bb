//! Targets that leave cells free.

use gridturn::Neighbours::{Eight, Four};
use gridturn::{Answer, Board, Cell, Effort, Instance, Reason, Recipe, Solver, Target};
use proptest::prelude::*;

use crate::beads::{DISTINCT, every_rule, game, games, options};
use crate::oracle;

/// The colour that each cell asks for, if any.
type Pattern = Vec<Option<u32>>;

fn instance(game: &Recipe, start: &[u32], pattern: &Pattern) -> Instance {
    let start = Board::new(game.size(), start.to_vec()).unwrap();
    let pattern = Board::new(game.size(), pattern.clone()).unwrap();
    Instance::new(game.rules(), start, Target::Pattern(pattern)).unwrap()
}

/// `board` as a pattern, with only the cells that `is_fixed` picks by their index.
fn pattern_of(board: &[u32], is_fixed: impl Fn(usize) -> bool) -> Pattern {
    board.iter().enumerate().map(|(index, &colour)| is_fixed(index).then_some(colour)).collect()
}

fn meets(board: &[u32], pattern: &Pattern) -> bool {
    board.iter().zip(pattern).all(|(&colour, wanted)| wanted.is_none_or(|wanted| wanted == colour))
}

/// An answer that has been replayed.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    moves: u64,
    bound: u64,
}

fn solve(solver: &mut Solver, game: &Recipe, start: &[u32], pattern: &Pattern) -> Option<Outcome> {
    let instance = instance(game, start, pattern);
    let answer = solver.solve(&instance).unwrap();
    gridturn::verify(&instance, &answer).unwrap();
    let solution = answer.solution()?;
    let path: Vec<usize> = solution.path().map(|cell| game.size().index(cell)).collect();
    let mut board = start.to_vec();
    for pair in path.windows(2) {
        board.swap(pair[0], pair[1]);
    }
    assert!(meets(&board, pattern), "{instance:?}");
    Some(Outcome { moves: solution.moves(), bound: solution.lower_bound().unwrap_or(0) })
}

fn solvers(beam: usize) -> [Solver; 3] {
    [Effort::Fast, Effort::Short, Effort::Optimal].map(|effort| Solver::new(options(effort, beam)))
}

#[test]
fn verdicts_optima_and_bounds_match_brute_force_under_every_rule() {
    const PATTERNS_PER_BOARD: usize = 100;
    let starts: [&[&[u32]]; 11] = [
        &[&[1, 2, 3, 4, 5]],
        &[&[1, 1, 2, 1, 2, 3, 1]],
        &[&[2], &[1], &[1], &[3], &[3]],
        &[&[1, 2], &[3, 4]],
        &[&[1, 2], &[3, 1]],
        &[&[1, 2, 3], &[4, 5, 6]],
        &[&[1, 2], &[3, 4], &[5, 2]],
        &[&[1, 1, 2], &[2, 3, 4]],
        &[&[1, 2, 3, 1], &[2, 3, 4, 4]],
        &[&[1, 2, 3], &[3, 1, 2], &[2, 3, 1]],
        &[&[1, 1, 2, 1, 1, 1], &[1, 2, 1, 1, 1, 3]],
    ];
    let mut solvers = solvers(2);
    for rows in starts {
        let start = rows.concat();
        let targets = oracle::arrangements(&start);
        for game in every_rule(rows.len(), rows[0].len()) {
            let distances = oracle::fewest_moves(&game, &start);
            for number in 0..PATTERNS_PER_BOARD {
                // Primes spread the choices. Every third pattern has just one or two free cells,
                // where parity can forbid it.
                let few = 1 << (number % start.len()) | 1 << (number / 7 % start.len());
                let free_cells = if number % 3 == 0 { few } else { number * 2741 };
                let target = &targets[number * 7919 % targets.len()];
                let pattern = pattern_of(target, |index| free_cells >> index & 1 == 0);

                let meeting = distances.iter().filter(|(board, _)| meets(board, &pattern));
                let fewest = meeting.map(|(_, &moves)| moves).min();
                let outcomes =
                    solvers.each_mut().map(|solver| solve(solver, &game, &start, &pattern));
                let case = format!("{game:?} {start:?} {pattern:?}: {outcomes:?}, not {fewest:?}");
                match (outcomes, fewest) {
                    ([None, None, None], None) => {}
                    ([Some(fast), Some(short), Some(optimal)], Some(fewest)) => {
                        assert!(optimal.moves == fewest && optimal.bound == fewest, "{case}");
                        assert!(fast.bound <= fewest && short.bound <= fewest, "{case}");
                        assert!(short.moves <= fast.moves, "{case}");
                    }
                    _ => panic!("{case}"),
                }
            }
        }
    }
}

#[test]
fn the_colour_that_is_lacking_is_named() {
    let reason = |pattern: Pattern| {
        let instance = instance(&game(2, 2, DISTINCT, Eight), &[7, 7, 8, 9], &pattern);
        match Solver::default().solve(&instance).unwrap() {
            Answer::Impossible(reason @ Reason::Counts { .. }) => reason.to_string(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(reason(vec![Some(7), Some(8), Some(8), None]), "colour 8: 1 in start, 2 in target");
    assert_eq!(reason(vec![None, None, Some(5), None]), "colour 5: 0 in start, 1 in target");
}

#[test]
fn short_makes_a_row_of_one_colour_as_well_as_a_beam_ten_times_as_wide() {
    let game = game(5, 6, 6, Four);
    let mut solvers = [0, 30_000].map(|beam| Solver::new(options(Effort::Short, beam)));
    let mut totals = [0; 2];
    for row in 0..4 {
        let (start, _) = oracle::boards(&game.instance(row as u64).unwrap());
        let count = |colour: &u32| start.iter().filter(|&other| other == colour).count();
        let commonest = start.iter().copied().max_by_key(count).unwrap();
        let pattern = pattern_of(&[commonest; 30], |index| index / 6 == row);
        for (solver, total) in solvers.iter_mut().zip(&mut totals) {
            *total += solve(solver, &game, &start, &pattern).unwrap().moves;
        }
    }
    assert!(100 * totals[0] <= 103 * totals[1], "{totals:?}");
}

#[test]
fn a_few_fixed_cells_on_a_large_board_cost_only_their_hauls() {
    const SIDE: usize = 120;
    let fixed = [Cell::new(1, 1), Cell::new(60, 61), Cell::new(61, 61), Cell::new(120, 9)];
    for colours in [DISTINCT, 6] {
        for neighbours in [Eight, Four] {
            let game = game(SIDE, SIDE, colours, neighbours);
            let (start, target) = oracle::boards(&game.instance(0).unwrap());
            let pattern = pattern_of(&target, |index| fixed.contains(&game.size().cell(index)));
            let moves = solve(&mut Solver::default(), &game, &start, &pattern).unwrap().moves;
            // A distinct bead may lie anywhere, and takes up to five moves a step.
            let sides_per_cell = if colours == DISTINCT { 5 } else { 1 };
            assert!(moves as usize <= fixed.len() * sides_per_cell * SIDE, "{game:?}: {moves}");
        }
    }
}

#[test]
fn a_row_that_cuts_a_large_board_in_two_is_filled_from_nearby() {
    let game = game(60, 60, 4, Four);
    let (start, _) = oracle::boards(&game.instance(0).unwrap());
    let pattern = pattern_of(&[start[0]; 3600], |index| index / 60 == 30);
    let fast = solve(&mut Solver::default(), &game, &start, &pattern).unwrap();
    let short =
        solve(&mut Solver::new(options(Effort::Short, 50)), &game, &start, &pattern).unwrap();
    assert!(fast.moves <= 15 * 60 && short.moves < fast.moves, "{fast:?} {short:?}");
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_part_of_a_board_that_a_drag_made_is_met(
        mut game in games(14),
        drag in prop_oneof![0..=3u64, 0..2000u64],
        period in 1..12usize,
        is_sparse: bool,
    ) {
        game.scramble = Some(drag);
        let (start, target) = oracle::boards(&game.instance(0).unwrap());
        let pattern = pattern_of(&target, |index| (index * index / 5 % period == 0) == is_sparse);
        let [fast, short, _] = &mut solvers(3);
        let fast = solve(fast, &game, &start, &pattern).unwrap();
        let short = solve(short, &game, &start, &pattern).unwrap();
        prop_assert!(short.moves <= fast.moves && short.bound <= drag.min(short.moves));
        if drag <= 3 {
            prop_assert!(short.moves <= drag);
            let most_moves = if pattern.contains(&None) { drag } else { 100 };
            prop_assert!(fast.moves <= most_moves);
        }
    }
}
