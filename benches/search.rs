//! BFS against A*, and three ways to keep a visited set.

use std::hint::black_box;
use std::num::NonZeroU32;

use bitvec::prelude::*;
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use gridturn::internal::astar::AStar;
use gridturn::internal::bfs::Bfs;
use gridturn::internal::maze::{Maze, Trip};
use gridturn::internal::stamps::Stamps;
use gridturn::{Cell, Choice, Instance, Neighbours, Options, Puzzle, Recipe, Search, Size, Solver};

/// A route to find on a square board.
struct Route {
    name: &'static str,
    side: u16,
    from: Cell,
    to: Cell,
    /// How many cells of the middle column, from the top, are wall.
    wall: u16,
}

/// The bead that every route must go round.
const BEAD: Cell = Cell::new(10, 10);

const ROUTES: [Route; 4] = [
    Route {
        name: "round a bead",
        side: 30,
        from: Cell::new(10, 9),
        to: Cell::new(10, 11),
        wall: 0,
    },
    Route { name: "across 30x30", side: 30, from: Cell::new(1, 1), to: Cell::new(30, 20), wall: 0 },
    Route {
        name: "across 300x300",
        side: 300,
        from: Cell::new(1, 1),
        to: Cell::new(300, 200),
        wall: 0,
    },
    Route {
        name: "behind a wall",
        side: 30,
        from: Cell::new(1, 14),
        to: Cell::new(1, 16),
        wall: 29,
    },
];

fn one_route(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("route");
    let mut bfs = Bfs::default();
    let mut astar = AStar::default();
    let mut steps = Vec::new();
    for Route { name, side, from, to, wall } in ROUTES {
        let mut maze = Maze::default();
        maze.reset(Size::new(side.into(), side.into()), Neighbours::Eight);
        for row in 1..=wall {
            maze.stamps.wall(maze.site(Cell::new(row, side / 2)));
        }
        let trip = Trip { from: maze.site(from), to: maze.site(to), avoid: maze.site(BEAD) };
        group.bench_function(BenchmarkId::new(name, "bfs"), |bench| {
            bench.iter(|| {
                steps.clear();
                bfs.route(&mut maze, black_box(trip), &mut steps, &mut ())
            })
        });
        group.bench_function(BenchmarkId::new(name, "astar"), |bench| {
            bench.iter(|| {
                steps.clear();
                astar.route(&mut maze, black_box(trip), &mut steps, &mut ())
            })
        });
    }
}

/// Without the mixing, which makes most moves with no search at all.
fn whole_solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for (name, colours) in [("30x30 distinct", None), ("30x30 6 colours", 6.try_into().ok())] {
        let instances = boards(colours);
        for &search in Search::ALL {
            let mut options = Options::default();
            options.search = search;
            options.skips_mixing = true;
            let mut solver = Solver::new(options);
            let mut instances = instances.iter().cycle();
            group.bench_function(BenchmarkId::new(name, search.name()), |bench| {
                bench.iter(|| solver.solve(instances.next().unwrap()))
            });
        }
    }
}

fn mixed_solve(criterion: &mut Criterion) {
    let instances = boards(None);
    let mut instances = instances.iter().cycle();
    let mut solver = Solver::default();
    criterion.bench_function("solve/30x30 distinct/mixed", |bench| {
        bench.iter(|| solver.solve(instances.next().unwrap()))
    });
}

/// Many boards, to solve in turn, or the branch predictor would learn the one by heart.
fn boards(colours: Option<NonZeroU32>) -> Vec<Instance> {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = 30;
    recipe.cols = 30;
    recipe.colours = colours;
    (0..64).map(|index| recipe.instance(index).unwrap()).collect()
}

/// Empties the set, then visits as many sites as a search round a bead does.
fn visited_sets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("visited");
    for side in [30, 300] {
        let sites = side * side;
        let name = format!("{side}x{side}");
        let near: Vec<usize> = (0..25).map(|index| index / 5 * side + index % 5).collect();

        let mut stamps = Stamps::default();
        stamps.wall_all(sites);
        stamps.open(0, sites);
        group.bench_function(BenchmarkId::new(&name, "epoch stamps"), |bench| {
            bench.iter(|| {
                let mut visits = stamps.next_epoch();
                count_new(&near, |site| visits.visit(site))
            })
        });

        let mut flags = vec![false; sites];
        group.bench_function(BenchmarkId::new(&name, "cleared array"), |bench| {
            bench.iter(|| {
                flags.fill(false);
                count_new(&near, |site| !std::mem::replace(&mut flags[site], true))
            })
        });

        let mut bits = bitvec![0; sites];
        group.bench_function(BenchmarkId::new(&name, "cleared bitvec"), |bench| {
            bench.iter(|| {
                bits.as_raw_mut_slice().fill(0);
                count_new(&near, |site| !bits.replace(site, true))
            })
        });
    }
}

/// `visit` marks a site, and says whether it was new.
fn count_new(sites: &[usize], mut visit: impl FnMut(usize) -> bool) -> usize {
    black_box(sites).iter().filter(|&&site| visit(site)).count()
}

criterion_group!(benches, one_route, whole_solve, mixed_solve, visited_sets);
criterion_main!(benches);
