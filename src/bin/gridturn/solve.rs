//! `gridturn solve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use gridturn::internal::{
    Existing, Observer, OutputFormat, Plan, Settings, Shard, Summary, discover, run_batch,
};
use indicatif::ProgressBar;

use crate::arguments::{InputArgs, JobsArg, SearchArgs};
use crate::console::{self, Failure, Outcome, counted, say};

/// Solve files, directories or standard input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn solve data/samples/beads-5x6.in
  gridturn solve data/samples --out answers --resume
  gridturn solve data/samples/letters.txt --effort short --neighbours 4 --format dawnglare

Exit codes: 0 every instance answered; 1 some input or write failed; 2 bad usage.")]
pub struct Args {
    /// Files and directories; none, or '-', is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write one answer file per input file into this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace answer files that exist
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Keep answer files at least as new as their input, and redo the rest
    #[arg(long, requires = "out")]
    resume: bool,
    /// Solve only the I-th of N disjoint parts of the input files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: JobsArg,
    /// How to write the answers
    #[arg(long, default_value = "auto", value_parser = crate::arguments::choice::<OutputFormat>())]
    format: OutputFormat,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: InputArgs,
}

struct Progress(Option<ProgressBar>);

impl Observer for Progress {
    fn message(&self, text: &str) {
        say(text);
    }

    fn progress(&self, summary: &Summary) {
        if let Some(bar) = &self.0 {
            bar.set_position(if bar.length() == Some(1) { summary.answers } else { summary.files });
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let began = Instant::now();
    let found = discover(&args.paths, args.out.as_deref());
    let existing = match (args.force, args.resume) {
        (true, _) => Existing::Replace,
        (_, true) => Existing::KeepIfFresh,
        _ => Existing::Refuse,
    };
    let plan = Plan::new(found.inputs, args.out.clone().map(|out| (out, existing)), args.shard)
        .map_err(Failure::Usage)?;
    found.errors.iter().for_each(|error| say(error));
    let budget = args.search.budget(&args.jobs);
    let settings = Settings {
        reading: args.input.reading(),
        options: args.search.options(),
        tables: args.input.table.tables(),
        format: args.format,
        jobs: budget.threads(),
        budget,
    };
    // Answers that scroll by on the terminal are their own progress, and a bar would garble them.
    let wants_bar = args.out.is_some() || !io::stdout().is_terminal();
    let template = if plan.inputs.len() == 1 {
        "{spinner} {human_pos} instances, {elapsed}"
    } else {
        "{wide_bar} {human_pos}/{human_len} files, {eta} left"
    };
    let progress =
        Progress(wants_bar.then(|| console::progress_bar(plan.inputs.len(), template)).flatten());
    let summary =
        run_batch(&plan, &settings, &mut io::stdout(), &progress).map_err(Failure::Error)?;
    drop(progress);

    let failed = summary.failed + found.errors.len() as u64;
    if found.has_directory && !summary.cut_short {
        let Summary { files, kept, answers, .. } = summary;
        let (files, answers, seconds) =
            (counted(files, "file"), counted(answers, "instance"), began.elapsed().as_secs_f64());
        say(&format!(
            "{files}: {answers} answered, {kept} kept, {failed} failed, in {seconds:.2} s"
        ));
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}
