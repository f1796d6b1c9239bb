//! The 3×3 table: ranking, building, opening and looking up.

use std::array::from_fn;
use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use gridturn::internal::rank::{self, BATCH, BOARDS, CELLS, Columns, Rank, RankPairs, Tiles};
use gridturn::internal::table;

const LOOK_UPS: usize = 100_000;

/// Every rank once, in an order that jumps about.
fn scattered_ranks() -> impl Iterator<Item = Rank> {
    /// It has no factor in common with the number of boards.
    const STRIDE: u64 = 224_267;
    (0..BOARDS as u64).map(|index| (index * STRIDE % BOARDS as u64) as Rank)
}

fn columns(boards: &[Tiles; BATCH]) -> Columns {
    from_fn(|cell| boards.map(|board| board[cell]))
}

fn colours(boards: &[Tiles; BATCH]) -> [[u32; CELLS]; BATCH] {
    boards.map(|board| board.map(u32::from))
}

fn ranking(criterion: &mut Criterion) {
    let mut boards = scattered_ranks().map(rank::unrank);
    let starts = from_fn(|_| boards.next().unwrap());
    let targets = from_fn(|_| boards.next().unwrap());
    let mut group = criterion.benchmark_group("relabel and rank 32 pairs");
    group.bench_function("one by one", |bench| {
        let starts = colours(&starts);
        let targets = colours(&targets);
        bench.iter(|| -> [Option<Rank>; BATCH] {
            let starts = black_box(&starts);
            from_fn(|pair| Some(rank::rank(&rank::relabel(&starts[pair], &targets[pair])?)))
        });
    });
    group.bench_function("in vectors", |bench| {
        let starts = columns(&starts);
        let targets = columns(&targets);
        bench.iter(|| RankPairs(black_box(&starts), &targets).ranks());
    });
}

fn table(criterion: &mut Criterion) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/rotation-3x3.bin");
    let open = || table::spec().open(&file).unwrap();
    let mut group = criterion.benchmark_group("table");
    group.bench_function("build", |bench| bench.iter(table::build));
    group.bench_function("map and check", |bench| bench.iter(open));
    group.bench_function(format!("{LOOK_UPS} mapped look-ups"), |bench| {
        let mapped = open();
        let ranks: Vec<Rank> = scattered_ranks().take(LOOK_UPS).collect();
        bench.iter(|| {
            let table: &[u8] = black_box(&mapped);
            ranks.iter().map(|&rank| u32::from(table::distance(table, rank))).sum::<u32>()
        });
    });
}

criterion_group!(benches, ranking, table);
criterion_main!(benches);
