//! BFS against A*, and three ways to keep a visited set.

use std::hint::black_box;

use bitvec::prelude::*;
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use gridturn::internal::astar::AStar;
use gridturn::internal::bfs::Bfs;
use gridturn::internal::maze::{Maze, Trip};
use gridturn::internal::stamps::Stamps;
use gridturn::{Cell, Neighbours, Options, Puzzle, Recipe, Search, Size, Solver};

fn one_route(criterion: &mut Criterion) {
    // Name, side, from, to, and how much of the middle column is wall.
    let routes = [
        ("round a bead", 30, (10, 9), (10, 11), 0),
        ("across 30x30", 30, (1, 1), (30, 20), 0),
        ("across 300x300", 300, (1, 1), (300, 200), 0),
        ("behind a wall", 30, (1, 14), (1, 16), 29),
    ];
    let mut group = criterion.benchmark_group("route");
    for (name, side, from, to, wall) in routes {
        let mut maze = Maze::default();
        maze.reset(Size::new(side, side), Neighbours::Eight);
        (1..=wall).for_each(|row| maze.stamps.wall(maze.site(Cell::new(row, side as u16 / 2))));
        let [from, to, avoid] =
            [from, to, (10, 10)].map(|(row, col)| maze.site(Cell::new(row, col)));
        let (trip, mut route) = (Trip { from, to, avoid }, Vec::new());
        let (mut bfs, mut astar) = (Bfs::default(), AStar::default());
        group.bench_function(BenchmarkId::new(name, "bfs"), |bench| {
            bench.iter(|| bfs.route(&mut maze, black_box(trip), &mut route, &mut ()))
        });
        group.bench_function(BenchmarkId::new(name, "astar"), |bench| {
            bench.iter(|| astar.route(&mut maze, black_box(trip), &mut route, &mut ()))
        });
    }
}

fn whole_solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for (name, colours) in [("30x30 distinct", 0), ("30x30 6 colours", 6)] {
        let mut recipe = Recipe::new(Puzzle::Beads);
        (recipe.rows, recipe.cols, recipe.colours) = (30, 30, u32::try_into(colours).ok());
        // Many boards in turn, or the branch predictor would learn the one by heart.
        let instances: Vec<_> = (0..64).map(|index| recipe.instance(index).unwrap()).collect();
        for (label, search) in
            [("bfs", Search::Bfs), ("astar", Search::AStar), ("auto", Search::Auto)]
        {
            let mut options = Options::default();
            options.search = search;
            let (mut solver, mut instances) = (Solver::new(options), instances.iter().cycle());
            group.bench_function(BenchmarkId::new(name, label), |bench| {
                bench.iter(|| solver.solve(instances.next().unwrap()))
            });
        }
    }
}

/// Empties the set, then visits as many sites as a search round a bead does.
fn visited_sets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("visited");
    for side in [30, 300] {
        let (sites, name) = (side * side, format!("{side}x{side}"));
        let near: Vec<usize> = (0..25).map(|index| index / 5 * side + index % 5).collect();
        let mut stamps = Stamps::default();
        stamps.wall_all(sites);
        stamps.open(0, sites);
        group.bench_function(BenchmarkId::new(&name, "epoch stamps"), |bench| {
            bench.iter(|| {
                let mut visits = stamps.next_epoch();
                black_box(&near).iter().filter(|&&site| visits.visit(site)).count()
            })
        });
        let mut flags = vec![false; sites];
        group.bench_function(BenchmarkId::new(&name, "cleared array"), |bench| {
            bench.iter(|| {
                flags.fill(false);
                black_box(&near)
                    .iter()
                    .filter(|&&site| !std::mem::replace(&mut flags[site], true))
                    .count()
            })
        });
        let mut bits = bitvec![0; sites];
        group.bench_function(BenchmarkId::new(&name, "cleared bitvec"), |bench| {
            bench.iter(|| {
                bits.as_raw_mut_slice().fill(0);
                black_box(&near).iter().filter(|&&site| !bits.replace(site, true)).count()
            })
        });
    }
}

criterion_group!(benches, one_route, whole_solve, visited_sets);
criterion_main!(benches);
