//! `gridturn show`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use gridturn::batch::Input;
use gridturn::io::{AnswerReader, Claim, Entry, Judge};
use gridturn::{Answer, IdleRules, Solver};

use crate::arguments::{InputArgs, JobsArg, SearchArgs};
use crate::console::{self, Failure, Outcome, counted};
use crate::render::{Scene, page, picture, terminal};

/// The path that stands for standard input or output.
const STANDARD_STREAM: &str = "-";
/// A title shows so many characters of an id.
const LONGEST_ID: usize = 200;

/// Show an instance and its solution step by step: in the terminal, as SVG or as a web page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn show data/samples/rotation-3x3.in --instance 2
  gridturn show data/samples/beads-5x6.in --effort short --svg drag.svg
  gridturn show data/samples/letters.txt --steps 5 --html drag.html")]
pub struct Args {
    /// A file of instances, or '-'
    #[arg(value_name = "INPUT")]
    instances: PathBuf,
    /// Its answers; without them, the instance is solved now
    #[arg(value_name = "OUTPUT")]
    answers: Option<PathBuf>,
    /// Which instance of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    instance: NonZeroU64,
    /// Draw a panel for every N moves [default: one turn, or up to 8 moves that do not cross]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Write a picture to this file ('-' is standard output), in place of the text
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a web page with a player to this file ('-' is standard output), in place of the text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    check_files(args)?;
    let input = Input::named(&args.instances);
    let mut answers = args.answers.as_deref().map(open_answers).transpose()?;
    let entry = seek(args, &input, answers.as_mut())?;
    let answer = answer(args, &entry, answers.as_mut())?;
    let scene = Scene::new(&entry, title(&input, &entry), &answer)?;
    if let Some(file) = &args.svg {
        save_or_print(file, &picture::draw(&scene, args.steps))?;
    }
    if let Some(file) = &args.html {
        save_or_print(file, &page::draw(&scene, args.steps))?;
    }
    if args.svg.is_some() || args.html.is_some() {
        return Ok(());
    }
    console::print(|out| {
        let mut text = AutoStream::new(Vec::new(), AutoStream::choice(&io::stdout()));
        terminal::write(&mut text, &scene, args.steps)?;
        out.write_all(&text.into_inner())
    })
}

/// Fails if one file or stream would have to serve twice.
fn check_files(args: &Args) -> Outcome {
    let standard = Path::new(STANDARD_STREAM);
    if args.instances == standard && args.answers.as_deref() == Some(standard) {
        return Err(Failure::Usage("INPUT and OUTPUT cannot both be standard input".into()));
    }
    if let (Some(svg), Some(html)) = (&args.svg, &args.html)
        && destination(svg) == destination(html)
    {
        return Err(Failure::Usage("--svg and --html name the same file".into()));
    }
    let table = args.input.table.file();
    let read = [Some(args.instances.as_path()), args.answers.as_deref(), table.as_deref()];
    let written = [Some(standard), args.svg.as_deref(), args.html.as_deref()];
    for file in written.into_iter().flatten() {
        console::protect_inputs(file, read.into_iter().flatten())?;
    }
    Ok(())
}

/// `file` with its links resolved, though it may not exist yet.
fn destination(file: &Path) -> PathBuf {
    let in_real_directory = || {
        let file = std::path::absolute(file).ok()?;
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    file.canonicalize().ok().or_else(in_real_directory).unwrap_or_else(|| file.into())
}

fn open_answers(path: &Path) -> Result<AnswerReader, gridturn::Error> {
    if path == Path::new(STANDARD_STREAM) {
        Ok(AnswerReader::new(io::stdin(), None)?.named(STANDARD_STREAM))
    } else {
        AnswerReader::open(path, None)
    }
}

/// Reads up to the instance asked for, and past the answers before it.
fn seek(
    args: &Args,
    input: &Input,
    mut answers: Option<&mut AnswerReader>,
) -> Result<Entry, Failure> {
    let mut reader = input.open(args.input.read_options())?;
    let mut entry = Entry::default();
    let mut instances = 0;
    // A bad instance before the wanted one matters only if the reader cannot go on after it.
    let mut last_error = None;
    loop {
        let outcome = reader.read(&mut entry);
        console::warn_of_input(reader.take_warnings());
        instances += 1;
        match outcome {
            Ok(false) => break,
            _ if instances == args.instance.get() => {
                outcome?;
                let mut idle = IdleRules::new(args.input.stated());
                idle.observe(&entry.instance.rules());
                for (rule, hint) in idle.iter() {
                    console::warn_of_idle_rule(rule, hint);
                }
                return Ok(entry);
            }
            _ => last_error = outcome.err(),
        }
        if let Some(answers) = &mut answers {
            answers.skip(&entry)?;
        }
    }
    let name = console::shown(input.path());
    let too_few = format!("{name} has only {}", counted(instances - 1, "instance"));
    Err(last_error.map_or(Failure::Error(too_few), Failure::from))
}

/// The next of `answers`, which must be right, or else a new answer.
fn answer(
    args: &Args,
    entry: &Entry,
    answers: Option<&mut AnswerReader>,
) -> Result<Answer, Failure> {
    let tables = args.input.table.tables();
    if let Some(answers) = answers {
        let judged = Judge::new(tables.clone()).judge_next(entry, answers);
        // A bare count has no moves to show, and "impossible" no reason.
        if let Claim::Solution(solution) = judged.map_err(|objection| objection.error)? {
            return Ok(solution.into());
        }
    }
    let options = entry.options.applied_to(args.search.options());
    let budget = args.search.budget(&args.jobs);
    Ok(Solver::new(options).with_tables(tables).with_budget(budget).solve(&entry.instance)?)
}

fn title(input: &Input, entry: &Entry) -> String {
    let name = if input.is_stdin() { "standard input".into() } else { input.name() };
    let title = format!("{name}, instance {}", entry.index);
    if entry.id.is_empty() { title } else { format!("{title}, id {:.LONGEST_ID$}", entry.id) }
}

fn save_or_print(file: &Path, text: &str) -> Outcome {
    if file == Path::new(STANDARD_STREAM) {
        console::print(|out| out.write_all(text.as_bytes()))
    } else {
        console::save(file, text)
    }
}
