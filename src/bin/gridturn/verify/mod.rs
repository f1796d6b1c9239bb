//! `gridturn verify`

mod files;
mod verdict;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridturn::batch::Input;
use gridturn::io::Contest;

use self::files::{CaseFiles, Remarks};
pub use self::verdict::Ruling;
use crate::arguments::{FilterArgs, InputArgs, JobsArg, choice};
use crate::console::{self, Failure, Outcome, say, shown};

/// The flags of Kattis's own validator, which a problem may pass to any. None bears on a replay.
const KATTIS_FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

/// Replay answers, and name the first wrong move
#[derive(clap::Args)]
#[command(
    override_usage = "gridturn verify [OPTIONS] INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n       \
                      gridturn verify [OPTIONS] --kattis INPUT ANSWER FEEDBACK_DIR [FLAGS...] < OUTPUT",
    after_help = "\
Examples:
  gridturn solve data/samples/beads-5x6.in | gridturn verify data/samples/beads-5x6.in -
  gridturn solve data/samples --out answers --force && gridturn verify data/samples answers

Exit codes are testlib's: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL.
With --kattis: 42 accepted, 43 rejected."
)]
pub struct Args {
    /// The instances: a file, '-', or a directory
    #[arg(value_name = "INPUT")]
    instances: PathBuf,
    /// The answers to judge: a file, '-', or a directory. With --kattis, the jury's answers
    #[arg(value_name = "OUTPUT")]
    second: PathBuf,
    /// The jury's answers, which are not needed but must be right. With --kattis, the feedback
    /// directory
    #[arg(value_name = "ANSWER")]
    third: Option<PathBuf>,
    /// A file to write the verdict to; as XML if -appes follows
    #[arg(value_name = "REPORT")]
    fourth: Option<PathBuf>,
    // Apart from the rest, since a list that takes "-appes" would take every flag after it too.
    #[arg(hide = true, allow_hyphen_values = true)]
    fifth: Option<String>,
    #[arg(hide = true, allow_negative_numbers = true)]
    rest: Vec<String>,
    /// Act as a Kattis output validator
    #[arg(long, requires = "third")]
    kattis: bool,
    /// Take answers only in exactly this contest's output format
    #[arg(long, value_name = "NAME", value_parser = choice::<Contest>())]
    contest: Option<Contest>,
    /// Ignored: testlib's callers name the set of tests
    #[arg(long, value_name = "T")]
    testset: Option<String>,
    /// Ignored: testlib's callers name the group of tests
    #[arg(long, value_name = "G")]
    group: Option<String>,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

/// What the positional arguments mean, under testlib's convention or Kattis's.
struct Call<'a> {
    output: &'a Path,
    jury: Option<&'a Path>,
    /// Where the verdict is written, besides standard error.
    report: Option<PathBuf>,
    is_xml: bool,
}

impl Args {
    fn call(&self) -> Result<Call<'_>, Failure> {
        if self.kattis {
            return Ok(Call {
                output: Path::new("-"),
                jury: Some(&self.second),
                report: self.third.as_ref().map(|feedback| feedback.join("judgemessage.txt")),
                is_xml: false,
            });
        }
        let is_xml = self.fifth.as_ref().is_some_and(|word| word.eq_ignore_ascii_case("-appes"));
        if let Some(word) = self.fifth.iter().filter(|_| !is_xml).chain(&self.rest).next() {
            return Err(Failure::Usage(format!(
                "unexpected argument {word:?}: only -appes may follow REPORT"
            )));
        }
        Ok(Call {
            output: &self.second,
            jury: self.third.as_deref(),
            report: self.fourth.clone(),
            is_xml,
        })
    }

    /// A problem's author may think that such a flag sets a rule.
    fn warn_of_kattis_flags(&self) {
        let fourth = self.fourth.iter().map(|word| word.to_string_lossy());
        for word in fourth.chain(self.fifth.iter().chain(&self.rest).map(Into::into)) {
            if !KATTIS_FLAGS.contains(&&*word) && word.parse::<f64>().is_err() {
                console::warn(&format!(
                    "the validator flag {word:?} had no effect: rules are set as in --neighbours 4"
                ));
            }
        }
    }
}

pub fn bad_usage(error: &clap::Error) -> ExitCode {
    let ruling = Ruling::fail(error.to_string().trim_end());
    say(&ruling.line());
    ruling.standing.testlib_code()
}

pub fn run(args: &Args) -> ExitCode {
    let mut remarks = Remarks::new(args);
    let ruling = judge_and_report(args, &mut remarks).unwrap_or_else(Ruling::from);
    // Judges take the first line for the verdict, so warnings come after it.
    say(&ruling.line());
    remarks.tell();
    if !args.kattis {
        return ruling.standing.testlib_code();
    }
    args.warn_of_kattis_flags();
    ruling.standing.kattis_code()
}

fn judge_and_report(args: &Args, remarks: &mut Remarks) -> Result<Ruling, Failure> {
    let call = args.call()?;
    let is_directory = args.instances.is_dir() && !args.kattis;
    let found = if is_directory { files::find_cases(args, &call) } else { only_case(args, &call) };
    if let Some(report) = &call.report {
        protect_files(report, args, &call, found.as_ref().map_or(&[], |found| &found.cases))?;
    }
    let ruling = match found {
        Ok(found) if is_directory => files::judge_directory(args, found, remarks),
        Ok(found) => files::judge_file(args, &found.cases[0], remarks),
        Err(failure) => failure.into(),
    };
    if let Some(report) = &call.report {
        let text = if call.is_xml { ruling.xml() } else { ruling.line() + "\n" };
        console::save(report, &text)?;
    }
    Ok(ruling)
}

fn only_case(args: &Args, call: &Call) -> Result<files::FoundCases, Failure> {
    let paths = [Some(&*args.instances), Some(call.output), call.jury];
    if paths.into_iter().flatten().filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err(Failure::Usage("only one file can be standard input".into()));
    }
    if call.output.is_dir() {
        return Err(mismatch(call.output, &args.instances));
    }
    let case = CaseFiles {
        input: Input::named(&args.instances),
        output: call.output.to_owned(),
        jury: call.jury.map(Path::to_owned),
    };
    Ok(files::FoundCases { cases: vec![case], errors: Vec::new() })
}

fn mismatch(directory: &Path, file: &Path) -> Failure {
    Failure::Usage(format!("{} is a directory, but {} is not", shown(directory), shown(file)))
}

/// Fails if the report would replace a file that is named or found to be read.
fn protect_files(report: &Path, args: &Args, call: &Call, cases: &[CaseFiles]) -> Outcome {
    let table = args.input.table.file();
    let named = [Some(&*args.instances), Some(call.output), call.jury, table.as_deref()];
    let found = cases.iter().flat_map(CaseFiles::paths);
    console::protect_inputs(report, named.into_iter().flatten().chain(found))
}
