//! `gridturn generate`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridturn::internal::{Output, json, shown, text};
use gridturn::{Puzzle, Recipe};

use crate::arguments::{self, RuleArgs};
use crate::console::{self, Failure, Outcome};

/// Make seeded instances, the same on every platform
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn generate beads --size 30x30 --colours distinct --seed 1
  gridturn generate rotation --size 4x4 --scramble 8 --count 3 --format jsonl
  gridturn generate beads --files 100 --count 10 --out boards")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = arguments::choice::<Puzzle>())]
    puzzle: Puzzle,
    /// Rows by columns [default: 5x6 for beads, 3x3 for rotation]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Draw each cell from N colours, or make all differ [default: 6 for beads, distinct for rotation]
    #[arg(long, visible_alias = "colors", value_name = "N|distinct", value_parser = colours)]
    colours: Option<Colours>,
    /// Make the target by K random moves, not by a shuffle
    #[arg(long, value_name = "K")]
    scramble: Option<u64>,
    /// How many instances, in each file
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    /// Picks the series of instances
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many files to write into --out [default: 1]
    #[arg(long, value_name = "N", requires = "out")]
    files: Option<NonZeroU64>,
    /// Write files into this directory, in place of standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, requires = "out")]
    force: bool,
    /// How to write the instances; only jsonl records the rules
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

/// `None` is distinct.
#[derive(Clone, Copy)]
struct Colours(Option<NonZeroU32>);

fn colours(text: &str) -> Result<Colours, &'static str> {
    if text == "distinct" {
        return Ok(Colours(None));
    }
    text.parse()
        .map(|count| Colours(Some(count)))
        .map_err(|_| "expected a number from 1, or 'distinct'")
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
    sides.ok_or("expected ROWSxCOLS, such as 5x6")
}

pub fn run(args: &Args) -> Outcome {
    let mut recipe = Recipe::new(args.puzzle);
    (recipe.rows, recipe.cols) = args.size.unwrap_or((recipe.rows, recipe.cols));
    recipe.colours = args.colours.map_or(recipe.colours, |colours| colours.0);
    let rules = args.rules.stated().resolve();
    recipe.neighbours = rules.neighbours;
    recipe.hold = rules.hold;
    recipe.direction = rules.direction;
    recipe.seed = args.seed;
    recipe.instance(0).map_err(|error| Failure::Usage(error.to_string()))?;
    recipe.scramble = args.scramble;
    match &args.out {
        Some(directory) => write_files(args, &recipe, directory),
        None => console::print(|out| write(out, &recipe, 0..args.count.get(), args.format)),
    }
}

fn write_files(args: &Args, recipe: &Recipe, directory: &Path) -> Outcome {
    let (files, count) = (args.files.map_or(1, u64::from), args.count.get());
    files
        .checked_mul(count)
        .ok_or_else(|| Failure::Usage("--files times --count is too large".into()))?;
    let path = |file: u64| {
        let puzzle = if args.puzzle == Puzzle::Beads { "beads" } else { "rotation" };
        let extension = if args.format == Format::Text { "in" } else { "jsonl" };
        let Recipe { rows, cols, seed, .. } = recipe;
        directory.join(format!(
            "{puzzle}-{rows}x{cols}-s{seed}-{:0digits$}.{extension}",
            file + 1,
            digits = files.to_string().len()
        ))
    };
    if let Some(taken) = (0..files).map(path).find(|path| !args.force && path.exists()) {
        return Err(Failure::Error(format!(
            "{} exists: pass --force to replace it",
            shown(&taken)
        )));
    }
    (0..files).try_for_each(|file| {
        let fill = |mut draft: gridturn::AtomicFile| {
            write(&mut draft, recipe, file * count..(file + 1) * count, args.format)?;
            draft.commit()
        };
        gridturn::AtomicFile::create(&path(file))
            .and_then(fill)
            .map_err(|why| Failure::writing(&path(file), &why))
    })
}

fn write(
    destination: &mut impl Write,
    recipe: &Recipe,
    indices: Range<u64>,
    format: Format,
) -> io::Result<()> {
    let failure = std::cell::OnceCell::new();
    let mut drain = |buffer: &mut Vec<u8>, len: usize| {
        drop(destination.write_all(&buffer[..len]).map_err(|why| failure.set(why)))
    };
    let mut buffer = Vec::new();
    let mut out = Output::new(&mut buffer, &mut drain);
    if format == Format::Text {
        text::write_heading(&mut out, recipe.puzzle);
    }
    for index in indices.take_while(|_| failure.get().is_none()) {
        let instance = recipe.instance(index).map_err(io::Error::other)?;
        match format {
            Format::Text => text::write_instance(&mut out, &instance),
            Format::Jsonl => json::write::write_instance(&mut out, &instance),
        }
    }
    out.flush();
    failure.into_inner().map_or(Ok(()), Err)
}
