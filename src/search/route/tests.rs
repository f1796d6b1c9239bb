use proptest::prelude::*;

use super::astar::AStar;
use super::bfs::Bfs;
use super::maze::{Maze, Trip};
use super::sites::Site;
use super::stamps::Stamps;
use crate::model::{Neighbours, Size, Step};

#[test]
fn stamps_forget_visits_and_keep_walls_when_the_epochs_restart() {
    const OPEN: usize = 79_999;
    let mut stamps = Stamps::default();
    stamps.wall_all(1 + OPEN);
    stamps.open(1, OPEN);
    for round in 0..200_000 {
        // Each site rests for more than a whole cycle of epochs between its visits.
        let site = 1 + round % OPEN;
        let site_before = 1 + (round + OPEN - 1) % OPEN;
        let mut visits = stamps.next_epoch();
        assert!(visits.visit(site), "round {round}");
        assert!(!visits.visit(site));
        assert!(visits.is_new(site_before));
        assert!(!visits.visit(0));
    }
}

/// The sites that a route may go on to.
fn successors(maze: &Maze, trip: Trip, site: Site) -> Vec<Site> {
    let sites = maze.neighbours().steps().iter().map(|&step| maze.after(site, step));
    sites.filter(|&next| maze.is_open(next) && next != trip.avoid).collect()
}

/// Checks a route against the `pathfinding` crate's.
fn assert_is_shortest(maze: &Maze, trip: Trip, route: Option<&[Step]>) {
    let successors = |&site: &Site| successors(maze, trip, site);
    let shortest = pathfinding::prelude::bfs(&trip.from, successors, |&site| site == trip.to);
    assert_eq!(route.map(<[Step]>::len), shortest.map(|sites| sites.len() - 1));
    let Some(route) = route else { return };
    let mut site = trip.from;
    for &step in route {
        let next = maze.after(site, step);
        assert!(successors(&site).contains(&next));
        site = next;
    }
    assert_eq!(site, trip.to);
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn bfs_and_astar_find_routes_as_short_as_an_independent_search(
        rows in 2..14usize,
        cols in 2..14usize,
        walls in prop::collection::vec(prop::bool::weighted(0.3), 13 * 13),
        picks in prop::array::uniform3(0..10_000usize),
        neighbours in prop::sample::select(&[Neighbours::Four, Neighbours::Eight][..]),
    ) {
        let size = Size::new(rows, cols);
        let mut maze = Maze::default();
        maze.reset(size, neighbours);
        let [from, to, avoid] = picks.map(|pick| maze.site(size.cell(pick % size.area())));
        prop_assume!(avoid != from && avoid != to);
        for (cell, is_wall) in size.cells().zip(walls) {
            let site = maze.site(cell);
            if is_wall && site != from && site != to {
                maze.stamps.wall(site);
            }
        }
        let trip = Trip { from, to, avoid };

        let mut route = Vec::new();
        let is_found = Bfs::default().route(&mut maze, trip, &mut route, &mut ());
        assert_is_shortest(&maze, trip, is_found.then_some(&route));

        route.clear();
        let is_found = AStar::default().route(&mut maze, trip, &mut route, &mut ());
        assert_is_shortest(&maze, trip, is_found.then_some(&route));
    }
}
