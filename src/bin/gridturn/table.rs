//! `gridturn table`

use std::io::{self, Write};

use gridturn::{Direction, Size};

use crate::arguments::{self, JobsArg, TableArg};
use crate::console::{self, Failure, Outcome, say};

/// The size of the table that `build` and `check` work on.
const USUAL_SIZE: Size = Size::new(3, 3);

/// Regenerate or prove the 3x3 rotation table, or describe the table of any small board
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn table build --table rotation-3x3.bin
  gridturn table check --table data/rotation-3x3.bin
  gridturn table stats
  gridturn table stats --size 2x5 --direction cw --format csv")]
pub struct Args {
    #[arg(value_enum)]
    action: Action,
    #[command(flatten)]
    table: TableArg,
    /// For stats: the board, of at most 10 cells [default: 3x3]
    #[arg(long, value_name = "RxC", value_parser = arguments::size)]
    size: Option<Size>,
    /// For stats: which way blocks may turn [default: both]
    #[arg(long, value_parser = arguments::choice::<Direction>())]
    direction: Option<Direction>,
    /// For stats: how to write the counts [default: table]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    jobs: JobsArg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Write the 3x3 table afresh
    Build,
    /// Prove every entry of the 3x3 table against its neighbours
    Check,
    /// Print how many boards of distinct tiles lie at each distance
    Stats,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Aligned columns, and the total
    #[default]
    Table,
    /// The columns moves and boards
    Csv,
}

pub fn run(args: &Args) -> Outcome {
    let size = args.size.unwrap_or(USUAL_SIZE);
    let direction = args.direction.unwrap_or_default();
    let is_usual = size == USUAL_SIZE && direction == Direction::Both && args.format.is_none();
    if args.action != Action::Stats && !is_usual {
        return Err(Failure::Usage(
            "--size, --direction and --format are for stats: build and check work on the 3x3 table"
                .into(),
        ));
    }
    let tables = args.table.tables();
    match args.action {
        Action::Build => {
            let file = tables.rebuild_table()?;
            say(&format!("wrote the table to {}", console::shown(&file)));
            Ok(())
        }
        Action::Check => {
            let entries = tables.check_table()?;
            console::print(|out| {
                writeln!(out, "ok: all {entries} entries agree with their neighbours")
            })
        }
        Action::Stats => {
            let histogram = tables.histogram(size, direction, &args.jobs.budget());
            let histogram = histogram.map_err(|error| match error.kind() {
                gridturn::ErrorKind::PastLimit | gridturn::ErrorKind::InvalidInstance => {
                    Failure::usage(error)
                }
                _ => error.into(),
            })?;
            console::print(|out| match args.format.unwrap_or_default() {
                Format::Table => write_table(out, &histogram),
                Format::Csv => write_csv(out, &histogram),
            })
        }
    }
}

fn write_table(out: &mut impl Write, histogram: &[u64]) -> io::Result<()> {
    let total = histogram.iter().sum::<u64>().to_string();
    let width = total.len().max("boards".len());
    writeln!(out, "moves  {:>width$}", "boards")?;
    for (moves, boards) in histogram.iter().enumerate() {
        writeln!(out, "{moves:5}  {boards:width$}")?;
    }
    writeln!(out, "total  {total:>width$}")
}

fn write_csv(out: &mut impl Write, histogram: &[u64]) -> io::Result<()> {
    writeln!(out, "moves,boards")?;
    for (moves, boards) in histogram.iter().enumerate() {
        writeln!(out, "{moves},{boards}")?;
    }
    Ok(())
}
