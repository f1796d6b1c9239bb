//! `gridturn validate`

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use gridturn::batch::Input;
use gridturn::io::Contest;

use crate::arguments::{FilterArgs, choice};
use crate::console::{counted, explain, say, shown};
use crate::verify::Ruling;

/// Check contest inputs against their statement, and say where they break it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn validate --contest cf472e data/samples/beads-5x6.in

Exit codes are testlib's: 0 every input is valid, 3 FAIL.")]
pub struct Args {
    /// Files and directories; none, or '-', is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The problem whose statement the inputs must obey
    #[arg(long, value_name = "NAME", value_parser = choice::<Contest>())]
    contest: Contest,
    /// Ignored: testlib's callers name the set of tests
    #[arg(long, value_name = "T")]
    testset: Option<String>,
    /// Ignored: testlib's callers name the group of tests
    #[arg(long, value_name = "G")]
    group: Option<String>,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: &Args) -> ExitCode {
    let ruling = validate_all(args);
    say(&ruling.line());
    ruling.standing.testlib_code()
}

fn validate_all(args: &Args) -> Ruling {
    let found = match args.filter.discover(&args.paths, None) {
        Ok(found) => found,
        Err(failure) => return failure.into(),
    };
    let mut instances = 0;
    let mut faults = Vec::new();
    for input in &found.inputs {
        match validate(args.contest, input) {
            Ok(count) => instances += count,
            Err(fault) => faults.push(fault),
        }
    }
    faults.extend(found.errors.iter().map(|error| Ruling::fail(explain(error))));
    let files = (found.inputs.len() + found.errors.len()) as u64;
    match (files, faults.len()) {
        (0, _) => Ruling::fail("there is no input to check"),
        (_, 0) => {
            Ruling::ok(format!("{} in {}", counted(instances, "instance"), counted(files, "file")))
        }
        (1, _) => faults.remove(0),
        (_, invalid) => {
            for fault in faults {
                say(&fault.line());
            }
            Ruling::fail(format!("{invalid} of {files} files did not pass"))
        }
    }
}

fn validate(contest: Contest, input: &Input) -> Result<u64, Ruling> {
    let name = shown(input.path());
    let outcome = if input.is_stdin() {
        contest.validate(io::stdin().lock())
    } else {
        let file = File::open(input.path());
        contest.validate(file.map_err(|why| Ruling::fail(format!("{name}: cannot read: {why}")))?)
    };
    outcome.map_err(|error| {
        let gap = if error.place().is_some() { "" } else { " " };
        Ruling::fail(format!("{name}:{gap}{error}"))
    })
}
