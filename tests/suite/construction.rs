//! Beads at effort fast: any board is solved, and in a length that suits it.

use gridturn::{
    Answer, Budget, Cell, Instance, Neighbours, Options, Puzzle, Reason, Recipe, Search, Size,
    Solver,
};
use proptest::prelude::*;

const BOTH_RULES: [Neighbours; 2] = [Neighbours::Eight, Neighbours::Four];
const SEARCHES: [Search; 3] = [Search::Auto, Search::Bfs, Search::AStar];
/// As a number of colours: every bead has its own.
const DISTINCT: u32 = 0;

/// Gives each cell of a board, by its index, a colour.
type Colouring = fn(Size, usize) -> usize;

/// Boards that chance does not make.
const COLOURINGS: [Colouring; 6] = [
    |_, cell| cell,
    // One pair of equal beads, far apart.
    |size, cell| cell % (size.area() - 1),
    |size, cell| 2 * cell / size.area(),
    |size, cell| cell % size.cols,
    // One odd bead in a uniform board.
    |size, cell| usize::from(cell == size.area() / 2),
    // One common colour among rare ones.
    |size, cell| cell.min(size.area() / 2),
];

fn coloured(size: Size, colouring: Colouring) -> Vec<u32> {
    (0..size.area()).map(|cell| colouring(size, cell) as u32).collect()
}

fn recipe(size: Size, colours: u32, neighbours: Neighbours) -> Recipe {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = size.rows;
    recipe.cols = size.cols;
    recipe.colours = colours.try_into().ok();
    recipe.neighbours = neighbours;
    recipe
}

fn instance(size: Size, start: &[u32], target: &[u32], neighbours: Neighbours) -> Instance {
    let start: Vec<_> = start.chunks(size.cols).collect();
    let target: Vec<_> = target.chunks(size.cols).collect();
    Instance::beads(&start, &target).unwrap().with_neighbours(neighbours)
}

fn solver(search: Search) -> Solver {
    let mut options = Options::default();
    options.search = search;
    Solver::new(options)
}

/// Solves an instance and replays the answer.
fn checked(solver: &mut Solver, instance: &Instance) -> Answer {
    let answer = solver.solve(instance).unwrap();
    gridturn::verify(instance, &answer).unwrap();
    answer
}

fn moves(solver: &mut Solver, instance: &Instance) -> u64 {
    checked(solver, instance).solution().expect("the board can be solved").moves()
}

fn mean_moves(solver: &mut Solver, recipe: Recipe, boards: u64) -> u64 {
    (0..boards).map(|index| moves(solver, &recipe.instance(index).unwrap())).sum::<u64>() / boards
}

/// Drags the bead at `first` by each of `choices` in turn, which picks among the cells it may go to.
fn dragged(
    size: Size,
    board: &[u32],
    rule: Neighbours,
    first: Cell,
    choices: &[usize],
) -> Vec<u32> {
    let mut board = board.to_vec();
    let mut held = first;
    for choice in choices {
        let rows = held.row - 1..=held.row + 1;
        let around =
            rows.flat_map(|row| (held.col - 1..=held.col + 1).map(move |col| Cell::new(row, col)));
        let is_allowed = |cell: &Cell| {
            let is_straight = cell.row == held.row || cell.col == held.col;
            size.contains(*cell) && *cell != held && (is_straight || rule == Neighbours::Eight)
        };
        let allowed: Vec<Cell> = around.filter(is_allowed).collect();
        let next = allowed[choice % allowed.len()];
        board.swap(size.index(held), size.index(next));
        held = next;
    }
    board
}

#[test]
fn every_shape_up_to_18_and_round_a_leg_is_solved() {
    let mut solver = Solver::default();
    let sides = || (2..=18).chain([32, 33, 34]);
    for size in sides().flat_map(|rows| sides().map(move |cols| Size::new(rows, cols))) {
        for neighbours in BOTH_RULES {
            for colours in [DISTINCT, 3, 40] {
                let mut recipe = recipe(size, colours, neighbours);
                recipe.solvable = Some(true);
                moves(&mut solver, &recipe.instance(0).unwrap());
            }
        }
    }
}

#[test]
fn the_largest_boards_are_solved() {
    let mut solver = Solver::default();
    let largest = recipe(Size::new(300, 300), DISTINCT, Neighbours::Eight);
    assert!(mean_moves(&mut solver, largest, 1) < 20_000_000);
    for (rows, cols, colours) in [(300, 300, 2), (300, 2, DISTINCT), (2, 300, 700), (3, 300, 700)] {
        for neighbours in BOTH_RULES {
            mean_moves(&mut solver, recipe(Size::new(rows, cols), colours, neighbours), 1);
        }
    }
}

#[test]
fn boards_of_sorted_colours_are_reversed() {
    let mut solver = Solver::default();
    let size = Size::new(40, 70);
    for colouring in COLOURINGS {
        let start = coloured(size, colouring);
        let target: Vec<u32> = start.iter().rev().copied().collect();
        moves(&mut solver, &instance(size, &start, &target, Neighbours::Eight));
    }
}

#[test]
fn mixing_halves_the_moves() {
    let size = Size::new(30, 30);
    for search in SEARCHES {
        let distinct = recipe(size, DISTINCT, Neighbours::Eight);
        assert!(mean_moves(&mut solver(search), distinct, 30) <= 23_000, "{search:?}");
    }
    // Without mixing these take about 80,000, 21,000 and 160,000 moves.
    let mut solver = Solver::default();
    let mut held = recipe(size, DISTINCT, Neighbours::Four);
    held.hold = Some(Cell::new(7, 9));
    held.solvable = Some(true);
    assert!(mean_moves(&mut solver, held, 5) < 46_000);
    assert!(mean_moves(&mut solver, recipe(size, 100, Neighbours::Eight), 5) < 15_000);
    let strip = recipe(Size::new(5, 180), DISTINCT, Neighbours::Eight);
    assert!(mean_moves(&mut solver, strip, 5) < 80_000);
}

#[test]
fn without_mixing_every_pull_is_searched_for_and_astar_expands_less() {
    let instance = recipe(Size::new(30, 30), DISTINCT, Neighbours::Eight).instance(0).unwrap();
    let [auto, bfs, astar] = SEARCHES.map(|search| {
        let mut options = Options::default();
        options.search = search;
        options.skips_mixing = true;
        let (answer, statistics) = Solver::new(options).solve_counting(&instance).unwrap();
        gridturn::verify(&instance, &answer).unwrap();
        assert!((39_000..45_000).contains(&answer.solution().unwrap().moves()));
        statistics
    });
    assert_eq!(auto.routes, 0);
    assert!(bfs.routes > 12_000 && astar.routes > 12_000);
    assert!(bfs.nodes > 5 * astar.nodes);
}

#[test]
fn a_board_that_is_turned_by_a_quarter_is_mixed_round() {
    let size = Size::new(30, 30);
    let start = coloured(size, |_, cell| cell);
    let target =
        coloured(size, |size, cell| (cell % size.cols + 1) * size.cols - 1 - cell / size.cols);
    // Hauls alone take 56,000 moves, and a mixing that ignores the flow 41,000.
    assert!(
        moves(&mut Solver::default(), &instance(size, &start, &target, Neighbours::Eight)) < 32_000
    );
}

#[test]
fn small_boards_are_as_short_as_ever() {
    let usual = recipe(Size::new(5, 6), 6, Neighbours::Eight);
    assert!(mean_moves(&mut Solver::default(), usual, 2000) < 90);
}

#[test]
fn far_swaps_cost_their_distance_and_not_the_area() {
    let mut solver = Solver::default();
    let size = Size::new(200, 200);
    let start = coloured(size, |_, cell| cell);
    let mut target = start.clone();
    target.swap(size.index(Cell::new(3, 5)), size.index(Cell::new(190, 170)));
    target.swap(size.index(Cell::new(100, 20)), size.index(Cell::new(100, 21)));
    for neighbours in BOTH_RULES {
        let free = instance(size, &start, &target, neighbours);
        let held = free.clone().with_hold(Cell::new(1, 200)).unwrap();
        for instance in [free, held] {
            assert!(moves(&mut solver, &instance) < 10_000);
        }
    }
}

#[test]
fn equal_beads_far_from_the_damage_mend_its_parity() {
    let size = Size::new(100, 100);
    let start = coloured(size, |size, cell| cell.min(size.area() - 2));
    let mut target = start.clone();
    target.swap(0, 1);
    let swapped = instance(size, &start, &target, Neighbours::Four);
    assert!(moves(&mut Solver::default(), &swapped.with_hold(Cell::new(2, 2)).unwrap()) < 5_000);
}

#[test]
fn a_shuffled_patch_costs_about_as_much_as_a_board_of_its_size() {
    let size = Size::new(120, 120);
    let start = coloured(size, |_, cell| cell);
    let mut target = start.clone();
    for row in target.chunks_mut(size.cols).skip(50).take(10) {
        row[30..40].reverse();
    }
    for neighbours in BOTH_RULES {
        assert!(
            moves(&mut Solver::default(), &instance(size, &start, &target, neighbours)) < 4_000
        );
    }
}

#[test]
fn light_damage_that_cannot_be_mended_gets_the_whole_boards_reason() {
    let size = Size::new(20, 20);
    let start = coloured(size, |_, cell| cell % 2);
    let mut target = start.clone();
    target[0] = 1;
    let recoloured = instance(size, &start, &target, Neighbours::Eight);
    let Answer::Impossible(reason) = checked(&mut Solver::default(), &recoloured) else {
        panic!("a bead cannot change its colour");
    };
    assert_eq!(reason.to_string(), "colour 0: 200 in start, 199 in target");

    let start = coloured(size, |_, cell| cell);
    let mut target = start.clone();
    target.swap(0, 1);
    let odd = instance(size, &start, &target, Neighbours::Four).with_hold(Cell::new(2, 2)).unwrap();
    assert_eq!(checked(&mut Solver::default(), &odd), Answer::Impossible(Reason::Parity));
}

#[test]
fn a_cancelled_construction_stops_searching_and_still_solves() {
    let instance = recipe(Size::new(40, 40), 6, Neighbours::Eight).instance(0).unwrap();
    let routes = |budget: Budget| {
        let (answer, statistics) =
            solver(Search::Bfs).with_budget(budget).solve_counting(&instance).unwrap();
        gridturn::verify(&instance, &answer).unwrap();
        assert!(answer.solution().is_some());
        statistics.routes
    };
    let cancelled = Budget::default();
    cancelled.cancel();
    assert_eq!(routes(cancelled), 0);
    assert!(routes(Budget::default()) > 1000);
}

#[test]
fn sliding_puzzles_three_moves_away_cost_at_most_16() {
    for side in [3, 4, 5, 40] {
        let mut recipe = Recipe::new(Puzzle::Sliding);
        recipe.rows = side;
        recipe.cols = side;
        recipe.scramble = Some(3);
        for index in 0..20 {
            assert!(moves(&mut Solver::default(), &recipe.instance(index).unwrap()) <= 16);
        }
    }
}

fn rules() -> impl Strategy<Value = Neighbours> {
    prop::sample::select(&BOTH_RULES[..])
}

/// A board of at least two cells and sides up to `side`, coloured by chance or by a rule.
fn boards(side: usize) -> impl Strategy<Value = (Size, Vec<u32>)> {
    let sizes = (1..=side, 2..=side).prop_map(|(rows, cols)| Size::new(rows, cols));
    sizes.prop_flat_map(|size| {
        let by_rule =
            (0..COLOURINGS.len()).prop_map(move |index| coloured(size, COLOURINGS[index]));
        let by_chance = (2..7u32, any::<u64>()).prop_map(move |(colours, index)| {
            let instance = recipe(size, colours, Neighbours::Eight).instance(index).unwrap();
            instance.start().flatten().copied().collect()
        });
        (Just(size), prop_oneof![by_rule, by_chance])
    })
}

/// An instance whose target is a drag of so many moves away. Its bead is prescribed half the time.
fn drags(side: usize, moves: std::ops::Range<usize>) -> impl Strategy<Value = (Instance, u64)> {
    let choices = prop::collection::vec(0..840usize, moves);
    let parts = (boards(side), rules(), any::<prop::sample::Index>(), choices, any::<bool>());
    parts.prop_map(|((size, start), neighbours, first, choices, is_held)| {
        let first = size.cell(first.index(size.area()));
        let target = dragged(size, &start, neighbours, first, &choices);
        let free = instance(size, &start, &target, neighbours);
        (if is_held { free.with_hold(first).unwrap() } else { free }, choices.len() as u64)
    })
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn three_moves_away_costs_at_most_16(drag in prop_oneof![drags(5, 1..4), drags(40, 1..4)]) {
        let (instance, _) = drag;
        prop_assert!(moves(&mut Solver::default(), &instance) <= 16);
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_length_follows_that_of_the_drag(drag in drags(80, 4..60)) {
        let (instance, length) = drag;
        prop_assert!(moves(&mut Solver::default(), &instance) <= 100 + 30 * length);
    }

    #[test]
    fn every_search_solves_any_amount_of_damage(drag in drags(20, 0..600)) {
        let (instance, _) = drag;
        for search in SEARCHES {
            moves(&mut solver(search), &instance);
        }
    }

    /// `verify` judges the verdict "impossible" too.
    #[test]
    fn scattered_swaps_get_the_right_verdict(
        board in boards(30),
        neighbours in rules(),
        swaps in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..12),
        hold in any::<Option<prop::sample::Index>>(),
    ) {
        let (size, start) = board;
        let mut target = start.clone();
        for [one, other] in swaps {
            target.swap(one.index(size.area()), other.index(size.area()));
        }
        let mut instance = instance(size, &start, &target, neighbours);
        if let Some(hold) = hold {
            instance = instance.with_hold(size.cell(hold.index(size.area()))).unwrap();
        }
        checked(&mut Solver::default(), &instance);
    }
}
