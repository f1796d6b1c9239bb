use rustc_hash::FxHashSet;

use super::homes::Twins;
use super::motion::{Motion, Pose};
use super::tiles::Tile;
use super::*;
use crate::model::{Budget, Direction, MAX_SMALL_SIDE, Size};
use crate::search::scatter;
use crate::tables::Tables;

const DIRECTIONS: [Direction; 3] =
    [Direction::Both, Direction::Clockwise, Direction::Anticlockwise];

fn plain(rows: usize, cols: usize, block: usize) -> Shape {
    Shape { size: Size::new(rows, cols), block, is_oriented: false }
}

fn oriented(rows: usize, cols: usize, block: usize) -> Shape {
    Shape { is_oriented: true, ..plain(rows, cols, block) }
}

fn factorial(n: u128) -> u128 {
    (1..=n).product()
}

/// A target whose tiles are of so many kinds, and a start so many random spins from it.
fn scrambled(mechanism: &Mechanism, kinds: usize, spins: u64) -> StartAndTarget {
    let cells = 0..mechanism.shape.cells();
    let target = Tiles::new(&Vec::from_iter(cells.map(|cell| Tile::new(cell % kinds, 0))));
    let choices: Vec<Spin> = mechanism.spins().collect();
    let pick = |step| choices[(scatter(spins << 32 | step) % choices.len() as u64) as usize];
    let word: Word = (0..spins).map(pick).collect();
    StartAndTarget { start: mechanism.after_all(&target, &word), target }
}

fn all_cycles(mechanism: &Mechanism, group: &Group) -> Cycles {
    let words = stored::three_cycles(mechanism.shape, group.orbits(), &Tables::in_memory());
    Cycles::new(mechanism, &words)
}

#[test]
fn groups_have_their_known_orders() {
    let even_by_chessboard = |light, dark| factorial(light) * factorial(dark) / 2;
    let known = [
        (plain(2, 3, 2), 120),
        (oriented(3, 3, 2), 92_897_280),
        (oriented(4, 4, 2), factorial(16) << 15),
        (plain(3, 3, 3), 4),
        (plain(3, 4, 3), 720),
        (oriented(3, 4, 3), 720 * (4u128.pow(12) / 2)),
        (plain(3, 5, 3), even_by_chessboard(8, 7)),
        (plain(3, 6, 3), even_by_chessboard(9, 9)),
        (plain(4, 4, 3), 812_851_200),
        (plain(4, 5, 3), even_by_chessboard(10, 10)),
        (plain(5, 5, 3), even_by_chessboard(13, 12)),
        (plain(5, 6, 3), even_by_chessboard(15, 15)),
        (oriented(4, 4, 3), even_by_chessboard(8, 8) * (4u128.pow(16) / 2)),
        (oriented(5, 5, 3), even_by_chessboard(13, 12) * (4u128.pow(25) / 2)),
        (plain(4, 5, 4), factorial(20) / 2),
        (plain(4, 6, 4), factorial(24) / 2),
        (plain(5, 5, 4), factorial(25) / 2),
        (plain(5, 6, 5), even_by_chessboard(15, 15)),
        (plain(6, 6, 5), even_by_chessboard(18, 18)),
    ];
    for (shape, order) in known {
        assert_eq!(Group::of(shape).order(), Some(order), "{shape:?}");
    }
}

#[test]
fn a_small_group_holds_just_what_turns_can_make() {
    for shape in [oriented(2, 2, 2), oriented(2, 3, 2), plain(4, 3, 3), oriented(5, 5, 5)] {
        let turns = shape.quarter_turns();
        let next = |motion: &Motion| Vec::from_iter(turns.iter().map(|turn| motion.then(turn)));
        let members: FxHashSet<_> =
            pathfinding::prelude::bfs_reach(Motion::still(), next).collect();
        let group = Group::of(shape);
        assert_eq!(group.order(), Some(members.len() as u128), "{shape:?}");
        assert!(members.iter().all(|member| group.contains(member)), "{shape:?}");
    }
}

/// Solves scrambles with 3-cycles alone, as when there is no memory for a beam.
fn check_three_cycles(shape: Shape, direction: Direction) {
    let mechanism = Mechanism::new(shape, direction);
    let group = Group::of(shape);
    let cycles = all_cycles(&mechanism, &group);
    for (kinds, spins) in [(shape.cells(), 2000), (shape.cells() - 1, 2001), (3, 2002)] {
        let ends = scrambled(&mechanism, kinds, spins);
        let homes = Homes { group: &group, target: &ends.target, cells: shape.cells() };
        let inserter = Inserter::new(&mechanism, &cycles, homes);
        let word = inserter.complete(inserter.bare_skeleton(&ends.start));
        assert_eq!(mechanism.after_all(&ends.start, &word), ends.target, "{shape:?}");
        assert!(mechanism.cost_of(&word) < 2500, "{shape:?} {direction:?}");
    }
}

#[test]
fn three_cycles_alone_solve_large_groups() {
    let shapes =
        [oriented(2, 5, 2), oriented(5, 3, 3), plain(3, 8, 3), oriented(4, 5, 4), plain(7, 8, 7)];
    for (shape, direction) in shapes.into_iter().zip(DIRECTIONS.into_iter().cycle()) {
        check_three_cycles(shape, direction);
    }
}

/// The manual's rules of what can be solved, for a group that has 3-cycles.
fn check_rules(shape: Shape, group: &Group) {
    let swap = |low, high| Twins { low, high }.swapped_in(&Motion::still());
    let light_swap = swap(0, shape.size.cols + 1);
    let dark_swap = swap(1, shape.size.cols);
    let tilt = |quarters| {
        let mut motion = Motion::still();
        motion.send(Pose::upright(0), Pose::new(0, quarters));
        motion
    };
    let block = shape.block;
    assert_eq!(group.contains(&light_swap), matches!(block, 2 | 6), "{shape:?}");
    let both_swaps = light_swap.then(&dark_swap);
    let needs_tilt = shape.is_oriented && block % 2 == 1;
    let both_swaps = both_swaps.then(&tilt(needs_tilt.into()));
    assert_eq!(group.contains(&both_swaps), block != 7, "{shape:?}");
    if shape.is_oriented {
        assert_eq!(group.contains(&tilt(1)), block == 7, "{shape:?}");
        assert_eq!(group.contains(&tilt(2)), block % 2 == 1, "{shape:?}");
    }
}

/// The solver relies on this for every shape, and the reasons on what it says of orbits.
#[test]
#[ignore = "takes a minute or two"]
fn every_shape_is_small_or_solved_by_three_cycles() {
    let mut directions = DIRECTIONS.into_iter().cycle();
    let mut without_three_cycles = Vec::new();
    for cell in Size::new(MAX_SMALL_SIDE, MAX_SMALL_SIDE).cells() {
        let size = Size::new(cell.row.into(), cell.col.into());
        for block in (2..=size.rows.min(size.cols)).filter(|&block| block * block < size.area()) {
            for is_oriented in [false, true] {
                let shape = Shape { size, block, is_oriented };
                let group = Group::of(shape);
                assert_eq!(group.orbits().len(), 1 + block % 2, "{shape:?}");
                if !group.has_three_cycles() {
                    without_three_cycles.push((size.area(), block));
                    continue;
                }
                check_rules(shape, &group);
                if group.order().is_none_or(|order| order > ALWAYS_EXACT) {
                    check_three_cycles(shape, directions.next().unwrap());
                }
            }
        }
    }
    without_three_cycles.sort_unstable();
    without_three_cycles.dedup();
    assert_eq!(without_three_cycles, [(6, 2), (12, 3)]);
}

#[test]
fn exact_search_stays_exact_when_memory_is_full() {
    for direction in DIRECTIONS {
        let mut was_full = false;
        let mechanism = Mechanism::new(oriented(3, 3, 2), direction);
        for spins in 100..106 {
            let ends = scrambled(&mechanism, 9, spins);
            let shortest = Meet::new(&mechanism, &ends).finish(&Meter::default());
            let meter = Meter::new(Budget::default().with_memory(0));
            let mut meet = Meet::new(&mechanism, &ends);
            let word = meet.search(usize::MAX, u64::MAX, &meter).unwrap().unwrap();
            assert_eq!(mechanism.after_all(&ends.start, &word), ends.target);
            assert_eq!(mechanism.cost_of(&word), mechanism.cost_of(&shortest));
            assert_eq!(meet.bound(), mechanism.cost_of(&shortest));
            was_full |= meter.statistics().narrowed;
        }
        assert!(was_full, "{direction:?}");
    }
}

#[test]
fn the_bound_and_its_parity_hold_against_exact_search() {
    let shapes = [oriented(2, 4, 2), oriented(3, 3, 2), plain(3, 5, 3), oriented(4, 4, 3)];
    for (shape, direction) in shapes.into_iter().zip(DIRECTIONS.into_iter().cycle()) {
        let mechanism = Mechanism::new(shape, direction);
        let group = Group::of(shape);
        let cycles = all_cycles(&mechanism, &group);
        for kinds in [3, shape.cells() - 1, shape.cells()] {
            let ends = scrambled(&mechanism, kinds, 6);
            let homes = Homes { group: &group, target: &ends.target, cells: shape.cells() };
            let bound = Bound::of(&mechanism, homes, &ends.start);
            let shortest = Meet::new(&mechanism, &ends).finish(&Meter::default());
            let turns = mechanism.cost_of(&shortest);
            assert!((1..=turns).contains(&bound.at_least), "{shape:?}");
            let inserter = Inserter::new(&mechanism, &cycles, homes);
            let other = inserter.complete(inserter.bare_skeleton(&ends.start));
            assert!(!bound.has_fixed_parity || mechanism.cost_of(&other) % 2 == turns % 2);
        }
    }
}
