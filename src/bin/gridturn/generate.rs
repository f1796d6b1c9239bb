//! `gridturn generate`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridturn::io::{InstanceFormat, InstanceWriter};
use gridturn::{AtomicFile, Choice, ErrorKind, Generator, Instance, Order, Puzzle, Recipe, Size};
use indicatif::ProgressBar;

use crate::arguments::{self, JobsArg, RuleArgs, TableArg};
use crate::console::{self, Failure, Outcome};

/// Instances are made in batches of about this many cells, and written between batches.
const CELLS_PER_BATCH: usize = 1 << 18;

/// Make seeded instances, the same on every platform
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn generate beads --size 30x30 --colours distinct --seed 1
  gridturn generate rotation --distance 11 --target sorted --count 3 --format jsonl
  gridturn generate sliding --size 3x3 --solvable no
  gridturn generate beads --files 100 --count 10 --out boards")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = arguments::choice::<Puzzle>(), required_unless_present_any = ["named_puzzle"])]
    puzzle: Option<Puzzle>,
    /// The puzzle, named as other commands name it
    #[arg(long = "puzzle", value_name = "PUZZLE", value_parser = arguments::choice::<Puzzle>(), conflicts_with = "puzzle")]
    named_puzzle: Option<Puzzle>,
    /// Rows by columns [default: 5x6 for beads, 3x3 for rotation, 4x4 for sliding]
    #[arg(long, value_name = "RxC", value_parser = arguments::size)]
    size: Option<Size>,
    /// Draw each cell from N colours, or make all differ [default: 6 for beads, else distinct]
    #[arg(long, visible_alias = "colors", value_name = "N|distinct", value_parser = colours)]
    colours: Option<Colours>,
    /// Rotation: tiles turn with their block, and must end upright
    #[arg(long, aliases = ["oriented", "orientation"])]
    orientable: bool,
    /// Put the target's tiles in this order [default: random; sorted for sliding]
    #[arg(long, value_name = "ORDER", value_parser = arguments::choice::<Order>())]
    target: Option<Order>,
    /// Make the target by K random moves, not by a shuffle
    #[arg(long, value_name = "K")]
    scramble: Option<u64>,
    /// Make boards whose shortest solution is proven to have exactly K moves
    #[arg(long, value_name = "K", conflicts_with = "scramble")]
    distance: Option<u64>,
    /// Make only instances that have a solution, or only ones that have none
    #[arg(long, value_enum)]
    solvable: Option<Solvable>,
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
    /// How to write the instances; only jsonl records the rules [default: text; jsonl if orientable]
    #[arg(long, value_parser = arguments::choice::<InstanceFormat>())]
    format: Option<InstanceFormat>,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    table: TableArg,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Solvable {
    Yes,
    No,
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

impl Args {
    fn recipe(&self) -> Recipe {
        let mut rules = self.rules.stated();
        rules.puzzle = self.puzzle.or(self.named_puzzle);
        let mut recipe = Recipe::with_rules(rules.resolve());
        if let Some(size) = self.size {
            recipe.rows = size.rows;
            recipe.cols = size.cols;
        }
        recipe.colours = self.colours.map_or(recipe.colours, |colours| colours.0);
        recipe.orientable = self.orientable;
        recipe.target = self.target.or(recipe.target);
        recipe.scramble = self.scramble;
        recipe.distance = self.distance;
        recipe.solvable = self.solvable.map(|solvable| solvable == Solvable::Yes);
        recipe.seed = self.seed;
        recipe
    }

    fn format(&self) -> Result<InstanceFormat, Failure> {
        match self.format {
            Some(InstanceFormat::Text) if self.orientable => {
                Err(Failure::Usage("text cannot hold orientations: pass --format jsonl".into()))
            }
            Some(format) => Ok(format),
            None if self.orientable => Ok(InstanceFormat::Jsonl),
            None => Ok(InstanceFormat::Text),
        }
    }

    fn files(&self) -> u64 {
        self.files.map_or(1, u64::from)
    }
}

pub fn run(args: &Args) -> Outcome {
    let recipe = args.recipe();
    let format = args.format()?;
    let total = args.files().checked_mul(args.count.get());
    let total = total.ok_or_else(|| Failure::Usage("--files times --count is too large".into()))?;
    let generator = Generator::new(recipe).map_err(failure)?;
    let mut series = Series {
        generator: generator.with_tables(args.table.tables()).with_budget(args.jobs.budget()),
        batch_len: (CELLS_PER_BATCH / recipe.size().area()).max(2) as u64,
        unmade: 0..total,
        made: Vec::new().into_iter(),
        bar: recipe.distance.and_then(|_| {
            console::progress_bar(total as usize, "{wide_bar} {pos}/{len} levels {elapsed}")
        }),
    };
    let count = args.count.get();
    let Some(directory) = &args.out else {
        let mut outcome = Ok(());
        console::print(|out| series.write(count, format, out).map(|made| outcome = made))?;
        return outcome;
    };
    let paths = (1..=args.files()).map(|number| directory.join(file_name(args, format, number)));
    if let Some(taken) = paths.clone().find(|path| !args.force && path.exists()) {
        let taken = console::shown(&taken);
        return Err(Failure::Error(format!("{taken} exists: pass --force to replace it")));
    }
    for path in paths {
        series.save(count, format, &path)?;
    }
    Ok(())
}

fn file_name(args: &Args, format: InstanceFormat, number: u64) -> String {
    let recipe = args.recipe();
    let puzzle = recipe.puzzle.name();
    let digits = args.files().to_string().len();
    let extension = if format == InstanceFormat::Jsonl { "jsonl" } else { "in" };
    format!("{puzzle}-{}-s{}-{number:0digits$}.{extension}", recipe.size(), recipe.seed)
}

/// A recipe that describes no instance is bad usage, since flags are all that it is made from.
fn failure(error: gridturn::Error) -> Failure {
    match error.kind() {
        ErrorKind::InvalidInstance | ErrorKind::PastLimit => Failure::Usage(error.to_string()),
        _ => error.into(),
    }
}

/// The instances of a run, in order.
struct Series {
    generator: Generator,
    batch_len: u64,
    unmade: Range<u64>,
    made: std::vec::IntoIter<Instance>,
    bar: Option<ProgressBar>,
}

impl Series {
    /// Makes another batch, if the last is used up.
    fn refill(&mut self) -> Outcome {
        if self.made.len() > 0 {
            return Ok(());
        }
        let first = self.unmade.start;
        self.unmade.start = first.saturating_add(self.batch_len).min(self.unmade.end);
        let advance_bar = || self.bar.iter().for_each(|bar| bar.inc(1));
        let batch = self.generator.instances(first..self.unmade.start, advance_bar);
        self.bar.take_if(|_| self.unmade.is_empty());
        self.made = batch.map_err(failure)?.into_iter();
        Ok(())
    }

    /// Writes the next `count` instances. The outer error is the destination's.
    fn write(
        &mut self,
        count: u64,
        format: InstanceFormat,
        out: impl Write,
    ) -> io::Result<Outcome> {
        let mut writer = InstanceWriter::new(out, format);
        for _ in 0..count {
            if let Err(failure) = self.refill() {
                return Ok(Err(failure));
            }
            writer
                .write(&self.made.next().expect("the series is as long as all files together"))?;
        }
        writer.finish()?;
        Ok(Ok(()))
    }

    /// Writes the next `count` instances to a file, whole or not at all.
    fn save(&mut self, count: u64, format: InstanceFormat, path: &Path) -> Outcome {
        // A hopeless recipe fails here, before any directory is made.
        self.refill()?;
        let cannot_write = |why| Failure::writing(path, &why);
        let mut draft = io::BufWriter::new(AtomicFile::create(path).map_err(cannot_write)?);
        self.write(count, format, &mut draft).map_err(cannot_write)??;
        let draft = draft.into_inner().map_err(|why| cannot_write(why.into_error()))?;
        draft.commit().map_err(cannot_write)
    }
}
