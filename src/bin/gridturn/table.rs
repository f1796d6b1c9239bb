//! `gridturn table`

use std::io::Write;

use gridturn::internal::table;

use crate::arguments::TableArg;
use crate::console::{self, Outcome, say};

/// Regenerate, prove or describe the 3x3 rotation table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn table build --table rotation-3x3.bin
  gridturn table check --table data/rotation-3x3.bin
  gridturn table stats")]
pub struct Args {
    #[arg(value_enum)]
    action: Action,
    #[command(flatten)]
    table: TableArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Write the table afresh
    Build,
    /// Prove every entry against its neighbours
    Check,
    /// Print how many boards lie at each distance
    Stats,
}

pub fn run(args: &Args) -> Outcome {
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
            let histogram = table::histogram(&table::build());
            console::print(|out| {
                writeln!(out, "moves  boards")?;
                histogram
                    .iter()
                    .enumerate()
                    .try_for_each(|(moves, boards)| writeln!(out, "{moves:5}  {boards:6}"))?;
                writeln!(out, "total  {:6}", histogram.iter().sum::<usize>())
            })
        }
    }
}
