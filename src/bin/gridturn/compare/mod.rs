//! `gridturn compare`

mod measure;
pub mod report;

use std::num::NonZeroU16;
use std::path::PathBuf;

use gridturn::Puzzle;
use gridturn::internal::{Entry, Input, Reader, Reading, discover};

pub use self::measure::*;
use crate::arguments::InputArgs;
use crate::console::{self, Failure, Outcome, counted, say};
use crate::render::plot;

/// A long file is measured in blocks of about this many bytes, to bound the memory.
const BLOCK_BYTES: usize = 16 << 20;

/// Measure BFS, A* and auto on the same bead instances
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn compare --rounds 1 --plot compare.svg
  gridturn compare data/samples/beads-5x6.in --format csv")]
pub struct Args {
    /// Files and directories, or '-'; with none, a built-in seeded suite
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to write the results
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Also plot time against board size
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How often each search is timed
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU16,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

pub fn run(args: &Args) -> Outcome {
    let reading = args.input.reading();
    let mut comparison = Comparison::new(args.rounds.get().into());
    let mut errors = Vec::new();
    if args.paths.is_empty() {
        comparison.add_suite(reading.rules)?;
    } else {
        let found = discover(&args.paths, None);
        errors = found.errors;
        errors.extend(
            found.inputs.iter().filter_map(|input| measure(&mut comparison, input, reading).err()),
        );
    }
    errors.iter().for_each(|error| say(error));
    let rows = report::rows(&comparison.cases);
    if rows.is_empty() {
        return Err(Failure::Error("there are no bead instances to compare on".into()));
    }
    console::print(|out| match args.format {
        Format::Table => report::write_table(out, &rows),
        Format::Json => report::write_json(out, &rows),
        Format::Csv => report::write_csv(out, &rows),
    })?;
    if let Some(file) = &args.plot {
        console::save(file, &plot::draw(&rows))?;
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Measures a file up to its first bad instance.
fn measure(comparison: &mut Comparison, input: &Input, reading: Reading) -> Result<(), String> {
    let (path, name) =
        (input.shown(), String::from_utf8_lossy(&input.portable_name()).into_owned());
    let (mut reader, mut entry) = (Reader::new(input.open()?, reading), Entry::default());
    reader.notes.iter().for_each(|note| say(&note.describe(&path)));
    let (mut block, mut bytes, mut skipped) = (Vec::new(), 0, 0);
    loop {
        let more = reader.next(&mut entry);
        match more {
            Ok(true) if entry.instance.puzzle() == Puzzle::Beads => {
                block.push(entry.instance.clone());
                bytes += 8 * entry.cells() + size_of_val(&entry.instance);
            }
            Ok(true) => skipped += 1,
            _ => bytes = BLOCK_BYTES,
        }
        if bytes >= BLOCK_BYTES {
            comparison.add(&name, &mut block).map_err(|error| format!("{path}: {error}"))?;
            (block, bytes) = (Vec::new(), 0);
        }
        if !more.map_err(|fault| fault.describe(&path))? {
            break;
        }
    }
    if skipped > 0 {
        say(&format!(
            "{path}: passed over {}, where no bead is routed",
            counted(skipped, "rotation instance")
        ));
    }
    Ok(())
}
