//! The `gridturn` command: parses the arguments and hands over to one module per command.

mod arguments;
mod compare;
mod completions;
mod console;
mod generate;
mod progress;
mod render;
mod show;
mod solve;
mod table;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::Failure;

/// Solves two grid puzzles in bulk: dragging one bead until a board matches its target, and
/// turning blocks in the fewest moves.
#[derive(Parser)]
#[command(
    name = "gridturn",
    version,
    after_help = "\
Examples:
  gridturn solve data/samples
  gridturn generate beads --seed 7 | gridturn solve --effort short
  gridturn show data/samples/beads-5x6.in"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Validate(validate::Args),
    Generate(generate::Args),
    Table(table::Args),
    Compare(compare::Args),
    Show(show::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        // clap's code for bad usage, 2, would tell a judge that the contestant is at fault.
        Err(error)
            if error.use_stderr()
                && std::env::args_os().nth(1).is_some_and(|word| word == "verify") =>
        {
            return verify::bad_usage(&error);
        }
        Err(error) => error.exit(),
    };
    let outcome = match command {
        Command::Verify(args) => return verify::run(&args),
        Command::Validate(args) => return validate::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
