//! `gridturn verify`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridturn::Solver;
use gridturn::internal::{Input, Objection, Verdict, discover, judge, shown, thread_pool};
use rayon::prelude::*;

use crate::arguments::{InputArgs, JobsArg};
use crate::console::{counted, say};

const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;

/// Replay answers, and name the first wrong move
#[derive(clap::Args)]
#[command(
    override_usage = "gridturn verify [OPTIONS] INPUT OUTPUT [ANSWER]\n       \
                      gridturn verify [OPTIONS] --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    after_help = "\
Examples:
  gridturn solve data/samples/beads-5x6.in | gridturn verify data/samples/beads-5x6.in -
  gridturn solve data/samples --out answers --force && gridturn verify data/samples answers

Exit codes are testlib's: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL.
With --kattis: 42 accepted, 43 rejected."
)]
pub struct Args {
    /// The instances: a file, or a directory
    #[arg(value_name = "INPUT")]
    instances: PathBuf,
    /// The answers to judge: a file, '-', or a directory. With --kattis, the reference answer
    #[arg(value_name = "OUTPUT")]
    second: PathBuf,
    /// A reference answer, which is not needed. With --kattis, the feedback directory
    #[arg(value_name = "ANSWER")]
    third: Option<PathBuf>,
    /// Act as a Kattis output validator
    #[arg(long, requires = "third")]
    kattis: bool,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    input: InputArgs,
}

pub fn bad_usage(error: &clap::Error) -> ExitCode {
    say(&format!("{} {}", Verdict::Fail.prefix(), error.to_string().trim_end()));
    ExitCode::from(Verdict::Fail as u8)
}

pub fn run(args: &Args) -> ExitCode {
    let stdin = Path::new("-");
    let (output, jury) = if args.kattis {
        (stdin, Some(&*args.second))
    } else {
        (&*args.second, args.third.as_deref())
    };
    let outcome = if [Some(&*args.instances), Some(output), jury]
        .into_iter()
        .filter(|&path| path == Some(stdin))
        .count()
        > 1
    {
        Err((Verdict::Fail, "only one file can be standard input".into()))
    } else if args.instances.is_dir() && !args.kattis {
        judge_directory(args)
    } else if output.is_dir() {
        Err((
            Verdict::Fail,
            format!("{} is a directory, but {} is not", shown(output), shown(&args.instances)),
        ))
    } else {
        let solver = &mut Solver::default().with_tables(args.input.table.tables());
        judge(&Input::named(&args.instances), output, jury, args.input.reading(), solver)
            .map(|instances| counted(instances, "instance"))
    };
    let (verdict, reason) =
        outcome.map_or_else(|objection| objection, |summary| (Verdict::Ok, summary));
    let message = format!("{} {reason}", verdict.prefix());
    say(&message);
    let Some(feedback) = args.third.as_ref().filter(|_| args.kattis) else {
        return ExitCode::from(verdict as u8);
    };
    let file = feedback.join("judgemessage.txt");
    if let Err(why) = std::fs::write(&file, message + "\n") {
        say(&format!("{} {}: cannot write: {why}", Verdict::Fail.prefix(), shown(&file)));
        return ExitCode::from(Verdict::Fail as u8);
    }
    ExitCode::from(match verdict {
        Verdict::Ok => KATTIS_ACCEPTED,
        Verdict::WrongAnswer | Verdict::WrongFormat => KATTIS_REJECTED,
        Verdict::Fail => Verdict::Fail as u8,
    })
}

/// Tells each objection, and sums them up under the highest verdict.
fn judge_directory(args: &Args) -> Result<String, Objection> {
    let fail = |reason: String| (Verdict::Fail, reason);
    if let Some(path) = [&args.second].into_iter().chain(&args.third).find(|path| !path.is_dir()) {
        return Err(fail(format!(
            "{} is a directory, but {} is not",
            shown(&args.instances),
            shown(path)
        )));
    }
    let found = discover(std::slice::from_ref(&args.instances), Some(&args.second));
    if found.inputs.is_empty() && found.errors.is_empty() {
        return Err(fail(format!("{} holds no input files", shown(&args.instances))));
    }
    let (tables, reading) = (args.input.table.tables(), args.input.reading());
    let judge_file = |solver: &mut Solver, input: &Input| {
        let jury = args.third.as_ref().map(|directory| input.answer_file(directory));
        judge(input, &input.answer_file(&args.second), jury.as_deref(), reading, solver)
    };
    let new_solver = || Solver::default().with_tables(tables.clone());
    let pool = thread_pool(args.jobs.budget().threads()).map_err(fail)?;
    let mut outcomes: Vec<_> =
        pool.install(|| found.inputs.par_iter().map_init(new_solver, judge_file).collect());
    outcomes.extend(found.errors.into_iter().map(|error| Err(fail(error))));

    let objections: Vec<&Objection> =
        outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    objections.iter().for_each(|(verdict, reason)| say(&format!("{} {reason}", verdict.prefix())));
    let files = counted(outcomes.len() as u64, "file");
    match objections.iter().map(|&&(verdict, _)| verdict).max() {
        Some(highest) => Err((highest, format!("{} of {files} did not pass", objections.len()))),
        None => Ok(format!("{} in {files}", counted(outcomes.iter().flatten().sum(), "instance"))),
    }
}
