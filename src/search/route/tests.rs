use proptest::prelude::*;

use super::astar::AStar;
use super::bfs::Bfs;
use super::maze::{Maze, Trip};
use super::stamps::Stamps;
use crate::model::{Neighbours, Size};
use crate::search::matching::Matcher;
use crate::search::peel;

#[test]
fn stamps_forget_visits_and_keep_walls_when_the_epoch_wraps() {
    let mut stamps = Stamps::default();
    stamps.wall_all(80_000);
    stamps.open(1, 79_999);
    for round in 0..200_000 {
        stamps.next_epoch();
        // Each site rests for more than a whole cycle of epochs between its visits.
        let site = 1 + round % 79_999;
        assert!(stamps.visit(site), "round {round}");
        assert!(!stamps.visit(site));
        assert!(stamps.is_new(1 + (round + 79_998) % 79_999));
        assert!(!stamps.visit(0));
    }
}

#[test]
fn the_peeling_order_covers_every_board_once_and_ends_in_the_corner() {
    for size in (1..12).flat_map(|rows| (1..12).map(move |cols| Size::new(rows, cols))) {
        let mut order: Vec<_> = peel::order(size).map(|cell| size.index(cell)).collect();
        assert_eq!(order.last(), Some(&(size.area() - 1)));
        order.sort_unstable();
        assert_eq!(order, (0..size.area()).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn bfs_and_astar_find_routes_as_short_as_an_independent_search(
        (rows, cols) in (2..14usize, 2..14usize),
        walls in prop::collection::vec(prop::bool::weighted(0.3), 169),
        ends in prop::array::uniform3(0..10_000usize),
        four: bool,
    ) {
        let size = Size::new(rows, cols);
        let neighbours = if four { Neighbours::Four } else { Neighbours::Eight };
        let mut maze = Maze::default();
        maze.reset(size, neighbours);
        let [from, to, avoid] = ends.map(|end| maze.site(size.cell(end % size.area())));
        let avoid = if avoid == from || avoid == to { 0 } else { avoid };
        for (cell, _) in size.cells().zip(walls).filter(|&(_, wall)| wall) {
            let site = maze.site(cell);
            if site != from && site != to {
                maze.stamps.wall(site);
            }
        }
        let successors = |&site: &usize| {
            let next = neighbours.steps().iter().map(|&step| maze.after(site, step));
            next.filter(|&next| maze.is_open(next) && next != avoid).collect::<Vec<_>>()
        };
        let shortest = pathfinding::prelude::bfs(&from, successors, |&site| site == to);
        let (trip, mut route) = (Trip { from, to, avoid }, Vec::new());
        for astar in [false, true] {
            let found = match astar {
                false => Bfs::default().route(&mut maze, trip, &mut route, &mut ()),
                true => AStar::default().route(&mut maze, trip, &mut route, &mut ()),
            };
            prop_assert_eq!(found.then_some(route.len() + 1), shortest.as_ref().map(Vec::len));
            let mut site = from;
            for step in route.iter().rev() {
                site = maze.after(site, *step);
                prop_assert!(maze.is_open(site) && site != avoid && neighbours.steps().contains(step));
            }
            prop_assert_eq!(site == to, found);
        }
    }

    #[test]
    fn matchings_are_as_cheap_as_an_independent_solver_makes_them(
        (rows, spare) in (1..12usize, 0..3usize),
        costs in prop::collection::vec(0..20u32, 11 * 13),
    ) {
        let cost = |row: usize, col: usize| costs[row * 13 + col];
        let matrix = pathfinding::matrix::Matrix::from_fn(rows, rows + spare, |(r, c)| i64::from(cost(r, c)));
        let expected = pathfinding::prelude::kuhn_munkres_min(&matrix).0;
        prop_assert_eq!(Matcher::default().solve(rows, rows + spare, cost) as i64, expected);
    }
}
