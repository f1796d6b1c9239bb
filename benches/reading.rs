//! Reading instances in each format, and the share of a batch that only one thread can do.

use std::hint::black_box;
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use gridturn::Budget;
use gridturn::batch::{Batch, Input};
use gridturn::io::{Entry, ReadOptions, Reader};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// As much as a thread of a batch takes at a time, when instances are quickly solved.
const CHUNK_BYTES: usize = 256 << 10;

/// Random instances of one size, with `colours` colours in equal numbers.
struct Sample {
    rows: usize,
    cols: usize,
    /// Each instance's start and target.
    instances: Vec<[Vec<usize>; 2]>,
}

impl Sample {
    fn new(rows: usize, cols: usize, colours: usize, count: usize) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut board = || {
            let mut cells: Vec<usize> = (0..rows * cols).map(|cell| cell % colours + 1).collect();
            cells.sort_by_cached_key(|_| random.next_u32());
            cells
        };
        Self { rows, cols, instances: (0..count).map(|_| [board(), board()]).collect() }
    }

    fn written(&self, write: impl Fn(&[usize], &[usize]) -> String) -> String {
        self.instances.iter().map(|[start, target]| write(start, target)).collect()
    }

    fn grids(&self) -> String {
        let rows = |board: &[usize]| board.chunks(self.cols).map(line).collect::<String>();
        self.written(|start, target| line(&[self.rows, self.cols]) + &rows(start) + &rows(target))
    }

    fn queries(&self) -> String {
        line(&[self.instances.len()]) + &self.written(|start, target| line(start) + &line(target))
    }

    fn json(&self) -> String {
        let rows = |board: &[usize]| {
            format!("{:?}", Vec::from_iter(board.chunks(self.cols))).replace(' ', "")
        };
        self.written(|start, target| {
            format!("{{\"start\":{},\"target\":{}}}\n", rows(start), rows(target))
        })
    }

    fn letters(&self) -> String {
        let word = |board: &[usize]| {
            board.iter().map(|&colour| &"RBGLDH"[colour - 1..colour]).collect::<String>()
        };
        self.written(|start, target| format!("{} {}\n", word(start), word(target)))
    }
}

fn line(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

fn open(path: &Path) -> Reader {
    Reader::open(path, ReadOptions::default()).unwrap()
}

fn formats(criterion: &mut Criterion) {
    let small = Sample::new(5, 6, 6, 10_000);
    let large = Sample::new(30, 30, 900, 100);
    let queries = Sample::new(3, 3, 9, 10_000);
    let inputs = [
        ("5x6 text", small.grids()),
        ("5x6 jsonl", small.json()),
        ("5x6 letters", small.letters()),
        ("30x30 text", large.grids()),
        ("30x30 jsonl", large.json()),
        ("3x3 queries", queries.queries()),
        ("one 5x6 board", Sample::new(5, 6, 6, 1).grids()),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut group = criterion.benchmark_group("read");
    let mut entry = Entry::default();
    for (name, text) in inputs {
        std::fs::write(&file, text).unwrap();
        group.throughput(Throughput::Elements(open(file.path()).count() as u64));
        group.bench_function(name, |bench| {
            bench.iter(|| {
                let mut reader = open(file.path());
                while reader.read(&mut entry).unwrap() {
                    black_box(&entry);
                }
            })
        });
    }
}

/// Prints the time for which the cutter is held, against that of a whole batch on one thread.
fn serial_shares() {
    let inputs = [
        ("5x6 boards", Sample::new(5, 6, 6, 100_000).grids()),
        ("3x3 queries", Sample::new(3, 3, 9, 500_000).queries()),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (name, text) in inputs {
        std::fs::write(&file, text).unwrap();
        let serial = (0..9).map(|_| open(file.path()).serial_time(CHUNK_BYTES)).min().unwrap();
        let whole = (0..9).map(|_| solve_on_one_thread(file.path())).min().unwrap();
        let share = 100.0 * serial.div_duration_f64(whole);
        println!("serial share/{name}: {share:.1}% ({serial:.2?} of {whole:.2?})");
    }
}

fn solve_on_one_thread(path: &Path) -> Duration {
    let mut batch = Batch::default();
    batch.budget = Budget::default().with_threads(NonZeroUsize::MIN);
    let began = Instant::now();
    batch.write_to(&[Input::named(path)], &mut io::sink(), &()).unwrap();
    began.elapsed()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    formats(&mut criterion);
    criterion.final_summary();
    serial_shares();
}
