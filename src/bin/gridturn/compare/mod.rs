//! `gridturn compare`

mod axis;
mod case;
mod file;
mod measure;
mod plot;
mod report;
mod suite;

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use gridturn::IdleRules;
use gridturn::batch::Input;

use self::case::Case;
use self::file::FileCases;
use self::measure::Bench;
use crate::arguments::{FilterArgs, InputArgs};
use crate::console::{self, Failure, Outcome, say};

/// Measure BFS, A* and auto on the same bead instances
///
/// Large boards are not mixed first, so they take more moves here than in 'solve'.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn compare data/samples/beads-5x6.in --format csv
  gridturn compare data/samples --include 'beads-*' --group-by size --plot compare.svg")]
pub struct Args {
    /// Files and directories, or '-'; with none, a built-in seeded suite
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to write the results
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// What to report on, before the total [default: file; and no total in json or csv]
    #[arg(long, value_enum, value_name = "GROUP")]
    group_by: Option<Grouping>,
    /// Also plot time, and speed beside BFS, against board size
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How often each search is timed
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU16,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Grouping {
    /// Each size of board in each file
    File,
    /// Each size of board, over all files
    Size,
}

pub fn run(args: &Args) -> Outcome {
    let mut bench = Bench::new(args.rounds, &args.input.table.tables());
    let mut cases = Vec::new();
    let mut errors = Vec::new();
    if args.paths.is_empty() {
        protect(args, &[])?;
        cases = suite::measure(&mut bench, args.input.stated().resolve())?;
    } else {
        let found = args.filter.discover(&args.paths, None)?;
        protect(args, &found.inputs)?;
        errors = found.errors;
        let mut idle = IdleRules::new(args.input.stated());
        for input in &found.inputs {
            let mut file = FileCases::new(input, &mut bench, &mut idle);
            errors.extend(file.measure(args.input.read_options()).err());
            cases.extend(file.finish());
        }
        for (rule, hint) in idle.iter() {
            console::warn_of_idle_rule(rule, hint);
        }
    }
    for error in &errors {
        say(&console::explain(error));
    }
    if cases.is_empty() {
        return Err(Failure::Error("there are no bead instances to compare on".into()));
    }
    write_results(args, &cases)?;
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn protect(args: &Args, inputs: &[Input]) -> Outcome {
    let table = args.input.table.file();
    for written in [Some(Path::new("-")), args.plot.as_deref()].into_iter().flatten() {
        console::protect_inputs(written, inputs.iter().map(Input::path).chain(table.as_deref()))?;
    }
    Ok(())
}

fn write_results(args: &Args, cases: &[Case]) -> Outcome {
    let by_size = args.group_by == Some(Grouping::Size);
    let mut groups =
        if by_size { case::pool(cases, "all", |case| case.size) } else { cases.to_vec() };
    // A program that asks for no grouping may rely on every row having a size.
    let wants_total = args.group_by.is_some() || args.format == Format::Table;
    if wants_total && groups.len() > 1 {
        groups.push(Case { size: None, ..case::pool(cases, "total", |_| ()).remove(0) });
    }
    let rows = report::rows(&groups);
    console::print(|out| match args.format {
        Format::Table => report::write_table(out, &rows),
        Format::Json => report::write_json(out, &rows),
        Format::Csv => report::write_csv(out, &rows),
    })?;
    let Some(file) = &args.plot else { return Ok(()) };
    // The suite's kinds of board differ too much to share a curve, unless that is asked for.
    let series = if args.paths.is_empty() && !by_size {
        let kinds = cases.chunk_by(|one, other| one.name == other.name);
        kinds.map(|kind| plot::Curve::new(&kind[0].name, kind)).collect()
    } else {
        vec![plot::Curve::new("all inputs", cases)]
    };
    console::save(file, &plot::draw(&series, args.rounds))
}
