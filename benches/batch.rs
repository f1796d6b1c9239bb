//! A whole batch, from a file to its answers, by thread count.

use std::num::NonZeroUsize;

use criterion::{Criterion, criterion_group, criterion_main};
use gridturn::batch::{Batch, Input};
use gridturn::io::{InstanceFormat, InstanceWriter};
use gridturn::{Budget, Puzzle, Recipe};

fn hundred_boards() -> Vec<u8> {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = 30;
    recipe.cols = 30;
    recipe.colours = None;
    let mut writer = InstanceWriter::new(Vec::new(), InstanceFormat::Text);
    for index in 0..100 {
        writer.write(&recipe.instance(index).unwrap()).unwrap();
    }
    writer.finish().unwrap()
}

fn batch(criterion: &mut Criterion) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, hundred_boards()).unwrap();
    let inputs = [Input::named(file.path())];
    let cores = Budget::default().threads();
    let mut group = criterion.benchmark_group("batch of 100 boards");
    for threads in (0..=cores.ilog2()).filter_map(|power| NonZeroUsize::new(1 << power)) {
        let mut batch = Batch::default();
        batch.budget = Budget::default().with_threads(threads);
        group.bench_function(format!("jobs {threads}"), |bench| {
            bench.iter(|| batch.write_to(&inputs, &mut std::io::sink(), &()).unwrap());
        });
    }
}

criterion_group!(benches, batch);
criterion_main!(benches);
