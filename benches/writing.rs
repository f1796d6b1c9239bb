//! Writing answers in each format, and judging them.

use std::hint::black_box;
use std::io::{self, Cursor};
use std::sync::Arc;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridturn::io::{AnswerReader, Entry, Judge, OutputFormat, Writer};
use gridturn::{Answer, Choice, Puzzle, Recipe, Solver, Tables};

const FORMATS: [OutputFormat; 3] = [OutputFormat::Text, OutputFormat::Jsonl, OutputFormat::Moves];

/// A 30×30 board of distinct beads, with its answer.
fn long_drag() -> (Entry, Answer) {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = 30;
    recipe.cols = 30;
    recipe.colours = None;
    let entry = Entry::new(1, recipe.instance(0).unwrap());
    let answer = Solver::default().solve(&entry.instance).unwrap();
    (entry, answer)
}

fn moves(answer: &Answer) -> Throughput {
    Throughput::Elements(answer.solution().unwrap().moves())
}

fn writing(criterion: &mut Criterion) {
    let (entry, answer) = long_drag();
    let mut group = criterion.benchmark_group("write one path");
    group.throughput(moves(&answer));
    for format in FORMATS {
        let mut writer = Writer::new(io::sink(), format);
        group.bench_function(format.name(), |bench| {
            bench.iter(|| black_box(&mut writer).write(&entry, &answer).unwrap());
        });
    }
}

fn judging(criterion: &mut Criterion) {
    let (entry, answer) = long_drag();
    let mut judge = Judge::new(Tables::in_memory());
    let mut group = criterion.benchmark_group("read and judge one path");
    group.throughput(moves(&answer));
    for format in FORMATS {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(&entry, &answer).unwrap();
        let text: Arc<[u8]> = writer.finish().unwrap().into();
        group.bench_function(format.name(), |bench| {
            bench.iter(|| {
                let mut answers = AnswerReader::new(Cursor::new(text.clone()), None).unwrap();
                judge.judge_next(&entry, &mut answers).unwrap()
            });
        });
    }
}

criterion_group!(benches, writing, judging);
criterion_main!(benches);
