//! `gridturn show`

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anstream::AutoStream;
use gridturn::Solver;
use gridturn::internal::{Entry, Input, Reader};
use gridturn::io::{AnswerReader, Claim, Judge};

use crate::arguments::{InputArgs, SearchArgs};
use crate::console::{self, Failure, Outcome, counted, say};
use crate::render::{Scene, picture, terminal};

/// Show an instance and its solution, in the terminal or as an animated SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn show data/samples/rotation-3x3.in --instance 2
  gridturn show data/samples/beads-5x6.in --effort short --svg drag.svg")]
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
    /// Write a picture to this file ('-' is standard output), in place of the text
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let input = Input::named(&args.instances);
    let mut answers = match &args.answers {
        Some(path) if path.as_os_str() == "-" => {
            Some(AnswerReader::new(io::stdin(), None)?.named("-"))
        }
        Some(path) => Some(AnswerReader::open(path, None)?),
        None => None,
    };
    let entry = seek(args, &input, answers.as_mut()).map_err(Failure::Error)?;
    let name =
        if input.is_stdin() { "standard input".into() } else { input.relative.to_string_lossy() };
    let mut title = format!("{name}, instance {}", entry.index);
    if !entry.id.is_empty() {
        title += &format!(", id {:.200}", entry.id);
    }
    let mut scene = Scene::new(&entry.instance, title);
    let mut solver = Solver::new(args.search.options()).with_tables(args.input.table.tables());
    let mut judge = Judge::new(args.input.table.tables());
    let claim = answers.map(|mut answers| judge.judge_next(&entry, &mut answers));
    match claim.transpose().map_err(|objection| objection.error)? {
        Some(Claim::Solution(solution)) => solution.plays().for_each(|play| scene.play(play)),
        // A bare count has no moves to show, and "impossible" no reason.
        _ => scene.play_answer(&solver.solve(&entry.instance)?),
    }
    match &args.svg {
        Some(file) if file.as_os_str() == "-" => {
            console::print(|out| out.write_all(picture::draw(&scene).as_bytes()))
        }
        Some(file) => console::save(file, &picture::draw(&scene)),
        None => console::print(|out| {
            let mut text = AutoStream::new(Vec::new(), AutoStream::choice(&io::stdout()));
            terminal::write(&mut text, &scene)?;
            out.write_all(&text.into_inner())
        }),
    }
}

/// Reads up to the instance asked for, and past the answers before it.
fn seek(
    args: &Args,
    input: &Input,
    mut answers: Option<&mut AnswerReader>,
) -> Result<Entry, String> {
    let (mut reader, mut entry) =
        (Reader::new(input.open()?, args.input.reading()), Entry::default());
    reader.notes.iter().for_each(|note| say(&note.describe(&input.shown())));
    loop {
        match reader.next(&mut entry) {
            Ok(false) => {
                return Err(format!(
                    "{} has only {}",
                    input.shown(),
                    counted(entry.index, "instance")
                ));
            }
            Ok(true) if entry.index == args.instance.get() => return Ok(entry),
            Err(fault) if entry.index == args.instance.get() || !reader.is_json() => {
                return Err(fault.describe(&input.shown()));
            }
            Ok(true) | Err(_) => {}
        }
        if let Some(answers) = &mut answers {
            answers.skip(&entry).map_err(|error| error.to_string())?;
        }
    }
}
