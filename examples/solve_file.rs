//! Reads a file of instances, and prints a short solution to each.
//!
//! `cargo run --example solve_file [FILE]`

use gridturn::io::{OutputFormat, ReadOptions, Reader, Writer};
use gridturn::{Effort, Error, Options, Solver};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/samples/mixed.jsonl");

fn main() -> Result<(), Error> {
    let path = std::env::args_os().nth(1).unwrap_or(SAMPLE.into());
    let mut options = Options::default();
    options.effort = Effort::Short;
    let mut solver = Solver::new(options);

    let mut writer = Writer::new(std::io::stdout(), OutputFormat::Moves);
    for entry in Reader::open(path, ReadOptions::default())? {
        let entry = entry?;
        let answer = solver.solve(&entry.instance)?;
        writer.write(&entry, &answer)?;
    }
    writer.finish()?;
    Ok(())
}
