//! A program written against the first release, with every name that it exported. It must go on
//! compiling and passing as it stands: add to it, and change nothing.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::{NonZeroU32, NonZeroUsize};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use gridturn::{
    Answer, Cell, Direction, Effort, Error, Instance, Neighbours, Options, Puzzle, Reason, Recipe,
    Search, Solution, Solver, Tables, Turn, verify,
};

fn is_shared<T: Send + Sync + Unpin + 'static>() {}
fn is_data<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn is_setting<T: Copy + Debug + Eq + Default + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
fn is_key<T: Copy + Hash>() {}
fn is_shown<T: Copy + Display>() {}

/// The compiler checks these.
const _: fn() = || {
    is_shared::<(Solver, Tables)>();
    is_data::<(Answer, Cell, Error, Instance, Reason, Recipe, Solution, Turn)>();
    is_setting::<(Direction, Effort, Neighbours, Options, Puzzle, Search)>();
    is_key::<(Cell, Turn, Direction)>();
    is_shown::<Cell>();
    is_shown::<Turn>();
    is_shown::<Reason>();
};

#[test]
fn beads_are_solved_with_every_option() {
    const HOLD: Cell = Cell::new(1, 1);
    let start: Vec<Vec<u32>> = vec![vec![1, 2], vec![3, 4]];
    let instance = Instance::beads(&start, &[[2, 4], [3, 1]]).unwrap();
    let instance = instance.with_neighbours(Neighbours::Four).with_hold(HOLD).unwrap();
    assert_eq!(instance.puzzle(), Puzzle::Beads);
    assert_eq!(instance.start().collect::<Vec<&[u32]>>(), start);
    assert_eq!(instance.target().collect::<Vec<&[u32]>>(), [[2, 4], [3, 1]]);

    for search in [Search::Auto, Search::Bfs, Search::AStar] {
        for effort in [Effort::Fast, Effort::Short, Effort::Optimal] {
            let mut options = Options::default();
            options.effort = effort;
            options.search = search;
            options.beam = NonZeroUsize::new(10);
            options.time_limit = Some(Duration::from_secs(60));
            let answer: Answer = Solver::new(options).solve(&instance).unwrap();
            assert_eq!(verify(&instance, &answer), Ok(()));
            let Answer::Solved(solution) = answer else { panic!("there is a solution") };
            assert_eq!(solution.path().next(), Some(Cell { row: 1, col: 1 }));
            assert_eq!(solution.path().count() as u64, solution.moves() + 1);
            assert!(solution.turns().is_empty());
            if effort == Effort::Optimal {
                assert!(solution.is_optimal() && solution.lower_bound() == Some(2u64));
            }
        }
    }
}

#[test]
fn blocks_are_turned_with_tables_anywhere() {
    let directory = tempfile::tempdir().unwrap();
    let start = [[4, 1, 3], [5, 2, 6], [7, 8, 9]];
    let instance = Instance::rotation(&start, &[[1, 2, 3], [4, 5, 6], [7, 8, 9]]).unwrap();
    for tables in [Tables::in_memory(), Tables::cached_in(directory.path())] {
        let mut solver = Solver::default().with_tables(tables.clone());
        let answer = solver.solve(&instance.clone().with_direction(Direction::Both)).unwrap();
        let turn = Turn { cell: Cell { row: 1, col: 1 }, clockwise: false };
        assert_eq!(answer.solution().map(Solution::turns), Some(&[turn][..]));
        assert_eq!(turn.to_string(), "1 1 ccw");
        let answer = solver.solve(&instance.clone().with_direction(Direction::Clockwise)).unwrap();
        assert_eq!(answer.solution().map(Solution::moves), Some(3));
    }
}

#[test]
fn impossible_instances_have_reasons() {
    let reason = |instance: Result<Instance, Error>| {
        let mut solver = Solver::default().with_tables(Tables::default());
        match solver.solve(&instance.unwrap()).unwrap() {
            Answer::Impossible(reason) => reason,
            _ => panic!("there is no solution"),
        }
    };
    let counts = reason(Instance::beads(&[[1]], &[[2]]));
    assert!(matches!(counts, Reason::Counts { colour: 1u32, start: 1u32, target: 0u32, .. }));
    assert_eq!(reason(Instance::beads(&[[1, 2, 3]], &[[3, 2, 1]])), Reason::Line);
    let swapped = Instance::beads(&[[1, 2], [3, 4]], &[[2, 1], [3, 4]]).unwrap();
    let held = swapped.with_neighbours(Neighbours::Four).with_hold(Cell::new(2, 2));
    assert_eq!(reason(held), Reason::Parity);
    let swapped = Instance::rotation(&[[1, 2], [3, 4]], &[[2, 1], [3, 4]]);
    assert_eq!(reason(swapped), Reason::Unreachable);
}

#[test]
fn errors_come_as_the_variants_that_hold_a_message() {
    let pair = Instance::beads(&[[1, 2]], &[[2, 1]]).unwrap();
    let mut too_large = Recipe::new(Puzzle::Rotation);
    too_large.rows = 41;
    for refused in [
        Instance::beads(&[vec![1, 2], vec![3]], &[[1, 2], [3, 4]]),
        Instance::rotation(&[[1, 2]], &[[1], [2]]),
        Instance::beads(&[[1; 301]], &[[1; 301]]),
        pair.clone().with_hold(Cell::new(2, 1)),
        too_large.instance(0),
    ] {
        assert!(matches!(refused, Err(Error::Instance(_))), "{refused:?}");
    }
    let wrong = verify(&pair, &Answer::Impossible(Reason::Line));
    assert!(matches!(wrong, Err(Error::WrongAnswer(_))));
    let error: Box<dyn std::error::Error> = Box::new(Error::Table(String::from("damaged")));
    assert_eq!(error.to_string(), "damaged");
}

#[test]
fn a_recipe_gives_the_same_instance() {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.puzzle = Puzzle::Beads;
    recipe.rows = 3usize;
    recipe.cols = 3usize;
    recipe.colours = NonZeroU32::new(6);
    recipe.scramble = Some(9u64);
    recipe.neighbours = Neighbours::Four;
    recipe.hold = Some(Cell::new(2, 2));
    recipe.direction = Direction::Both;
    recipe.seed = 0u64;
    let copy = recipe;
    let instance = recipe.instance(0u64).unwrap();
    assert!(instance.start().eq([[4, 5, 5], [6, 5, 6], [3, 2, 6]]));
    assert!(instance.target().eq([[5, 5, 6], [4, 3, 2], [6, 5, 6]]));
    assert_eq!(copy.instance(0), Ok(instance));
    assert_eq!(Neighbours::default(), Neighbours::Eight);
}
