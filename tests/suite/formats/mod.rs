//! Reading: every input form, and what is said of input that is none.

mod errors;
mod json;
mod layouts;
mod letters;
mod round_trip;
mod saved;

use std::io::Cursor;

use gridturn::io::{Entry, ReadOptions, Reader, Warning};
use gridturn::{Error, Instance, Order, Puzzle};

const GRIDS: &str = "2 3\n1 2 3\n4 5 60\n2 3 60\n1 4 5\n2 2\n1 1\n2 3\n1 2\n2 3\n";
const QUERIES: &str =
    "2\n4 1 3 5 2 6 7 8 9\n1 2 3 4 5 6 7 8 9\n9 8 7 6 5 4 3 2 1\n1 2 3 4 5 6 7 8 9\n";
const QUERY_ANSWERS: &str = "Number Of Move(s) Needed: 1\nNumber Of Move(s) Needed: 10\n";
const JSON: &str = r#"{"id": "a", "start": [[1, 2]], "target": [[2, 1]]}
{"puzzle": "rotation", "start": [[1, 2], [3, 4]], "target": [[3, 1], [4, 2]]}
"#;

/// All that a reader makes of some input.
#[derive(Debug)]
struct Reading {
    entries: Vec<Result<Entry, Error>>,
    warnings: Vec<Warning>,
}

fn read(text: impl AsRef<[u8]>, options: ReadOptions) -> Reading {
    let mut reader = Reader::new(Cursor::new(text.as_ref().to_vec()), options);
    let entries = reader.by_ref().collect();
    Reading { entries, warnings: reader.take_warnings() }
}

fn read_plainly(text: impl AsRef<[u8]>) -> Reading {
    read(text, ReadOptions::default())
}

impl Reading {
    #[track_caller]
    fn instances(&self) -> Vec<Instance> {
        self.entries.iter().map(|entry| entry.clone().unwrap().instance).collect()
    }

    #[track_caller]
    fn only(&self) -> Instance {
        assert_eq!(self.entries.len(), 1, "{self:?}");
        self.instances().remove(0)
    }

    /// The error that comes before any instance.
    #[track_caller]
    fn refusal(&self) -> Error {
        self.entries[0].clone().unwrap_err()
    }
}

fn for_puzzle(puzzle: Puzzle) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rules.puzzle = Some(puzzle);
    options
}

fn starts_only(puzzle: Puzzle) -> ReadOptions {
    let mut options = for_puzzle(puzzle);
    options.target = Some(Order::Sorted);
    options
}

fn start_of(instance: &Instance) -> Vec<u32> {
    instance.start().flatten().copied().collect()
}

fn target_of(instance: &Instance) -> Vec<u32> {
    instance.target().flatten().copied().collect()
}
