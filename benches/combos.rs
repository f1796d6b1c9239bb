//! The most combos: the plain count, and the search at each effort that ends by itself.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use gridturn::{
    Choice, Effort, Goal, Instance, Neighbours, Options, Puzzle, Recipe, Size, Solver, combos,
};

const BOARDS: u64 = 4;

fn boards(size: Size) -> Vec<Instance> {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = size.rows;
    recipe.cols = size.cols;
    recipe.goal = Goal::Combos;
    recipe.neighbours = Neighbours::Four;
    (0..BOARDS).map(|index| recipe.instance(index).unwrap()).collect()
}

fn counting(criterion: &mut Criterion) {
    let size = Size::new(5, 6);
    // A triple in each half of each row.
    let board: Vec<u32> = (0..size.area() as u32).map(|index| index / 3 % 5).collect();
    criterion.bench_function("plain evaluator/ten combos", |bench| {
        bench.iter(|| combos(size, black_box(&board)));
    });
}

fn searching(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("most combos on {BOARDS} boards"));
    group.sample_size(10);
    for size in [Size::new(5, 6), Size::new(6, 7)] {
        let boards = boards(size);
        for effort in [Effort::Fast, Effort::Short] {
            let mut options = Options::default();
            options.effort = effort;
            let mut solver = Solver::new(options);
            group.bench_function(format!("{size} {}", effort.name()), |bench| {
                bench.iter(|| {
                    for board in &boards {
                        black_box(solver.solve(board).unwrap());
                    }
                });
            });
        }
    }
}

criterion_group!(benches, counting, searching);
criterion_main!(benches);
