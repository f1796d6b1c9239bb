//! `gridturn solve`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use gridturn::batch::{Batch, Existing, Input, Notice, Observer, Shard, Summary};
use gridturn::io::OutputFormat;
use gridturn::{Error, ErrorKind};
use indicatif::ProgressBar;

use crate::arguments::{FilterArgs, InputArgs, JobsArg, SearchArgs, choice};
use crate::console::{self, Failure, Outcome, counted, say, warn};
use crate::progress;

/// Where the answers do not go to the terminal, so many reasons for "impossible" are enough.
const MOST_REASONS: u64 = 10;

/// Solve files, directories or standard input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn solve data/samples/beads-5x6.in
  gridturn solve data/samples --out answers --resume
  gridturn solve data/samples/letters.txt --effort short --neighbours 4 --format moves
  echo 4 1 3 7 2 5 0 8 6 | gridturn solve --puzzle sliding --target sorted --effort optimal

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
    #[arg(long, default_value = "auto", value_parser = choice::<OutputFormat>())]
    format: OutputFormat,
    /// With --format twiddle: the save opens where the player was, and Redo plays the solution
    #[arg(long)]
    rewind: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    fn batch(&self) -> Batch {
        let mut batch = Batch::default();
        batch.reading = self.input.read_options();
        batch.writing.format = self.format;
        batch.writing.rewind = self.rewind;
        batch.options = self.search.options();
        batch.tables = self.input.table.tables();
        batch.budget = self.search.budget(&self.jobs);
        batch.shard = self.shard;
        batch
    }

    fn existing(&self) -> Existing {
        if self.force {
            Existing::Replace
        } else if self.resume {
            Existing::KeepIfFresh
        } else {
            Existing::Refuse
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let began = Instant::now();
    if args.rewind && args.format != OutputFormat::Twiddle {
        return Err(Failure::Usage("--rewind goes with --format twiddle".into()));
    }
    let found = args.filter.discover(&args.paths, args.out.as_deref())?;
    for error in &found.errors {
        say(&console::explain(error));
    }
    let summary = solve(args, &found.inputs)?;

    let failed = summary.failed + found.errors.len() as u64;
    if found.has_directory && !summary.cut_short {
        let files = counted(summary.files, "file");
        let answers = counted(summary.answers, "instance");
        let kept = summary.kept;
        let seconds = began.elapsed().as_secs_f64();
        say(&format!(
            "{files}: {answers} answered, {kept} kept, {failed} failed, in {seconds:.2} s"
        ));
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn solve(args: &Args, inputs: &[Input]) -> Result<Summary, Failure> {
    let batch = args.batch();
    let is_on_show = args.out.is_none() && io::stdout().is_terminal();
    let narrator = Narrator {
        answers_are_on_show: is_on_show,
        bar: OnceLock::new(),
        impossible: AtomicU64::new(0),
    };
    let outcome = match &args.out {
        Some(directory) => batch.write_into(inputs, directory, args.existing(), &narrator),
        None => {
            console::protect_inputs(Path::new("-"), inputs.iter().map(Input::path))?;
            batch.write_to(inputs, &mut AnswerStream { is_on_show }, &narrator)
        }
    };
    outcome.map_err(|error| match error.kind() {
        ErrorKind::Clash => Failure::usage(error),
        ErrorKind::Write => Failure::Error(format!("standard output: {error}")),
        _ => error.into(),
    })
}

/// Standard output, which may share a terminal with the lines of progress.
struct AnswerStream {
    is_on_show: bool,
}

impl Write for AnswerStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write_all(bytes).map(|()| bytes.len());
        if self.is_on_show { progress::suspend(write) } else { write() }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Tells of a batch on standard error.
struct Narrator {
    /// Answers that scroll by on the terminal are their own progress, and a bar would garble them.
    answers_are_on_show: bool,
    bar: OnceLock<Option<ProgressBar>>,
    impossible: AtomicU64,
}

impl Observer for Narrator {
    fn notice(&self, notice: &Notice) {
        match notice {
            Notice::Error(error) => say(&console::explain(error)),
            Notice::Warning(warning) => warn(&console::with_cure(warning, warning.hint)),
            Notice::IdleRule { rule, hint, .. } => console::warn_of_idle_rule(*rule, *hint),
            Notice::NoSearch => {
                warn("--beam and --time-limit have no effect at effort fast; pass --effort short");
            }
            Notice::Unproven { location, moves, lower_bound, .. } => say(&format!(
                "{location}: {moves} moves is the best found, not proven optimal within the time limit \
                 and memory; the lower bound is {lower_bound}"
            )),
            Notice::Narrowed { location, .. } => warn(&format!(
                "{location}: the search was narrowed to fit the memory; allow more with --memory, or \
                 share it among fewer --jobs"
            )),
            Notice::Impossible { location, explanation, .. } => {
                let earlier = self.impossible.fetch_add(1, Relaxed);
                if self.answers_are_on_show || earlier < MOST_REASONS {
                    say(&format!("{location}: impossible: {explanation}"));
                } else if earlier == MOST_REASONS {
                    say("more are impossible; --format moves or jsonl gives every reason");
                }
            }
            _ => {}
        }
    }

    fn progress(&self, summary: &Summary) {
        let (template, position) = match summary.inputs {
            1 => ("{spinner} {human_pos} instances, {elapsed}", summary.answers),
            _ => ("{wide_bar} {human_pos}/{human_len} files, {eta} left", summary.files),
        };
        let bar = self.bar.get_or_init(|| match self.answers_are_on_show {
            true => None,
            false => progress::bar(summary.inputs as usize, template),
        });
        if let Some(bar) = bar {
            bar.set_position(position);
        }
    }

    fn wants_reasons(&self) -> bool {
        io::stderr().is_terminal()
    }

    fn describe(&self, error: &Error) -> String {
        console::explain(error)
    }
}
