//! `gridturn generate`

mod series;

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use gridturn::io::{Contest, InstanceFormat};
use gridturn::{Choice, Generator, IdleRules, Instance, Order, Puzzle, Recipe, Size, StatedRules};

use self::series::{Format, Series, failure};
use crate::arguments::{self, JobsArg, RuleArgs, TableArg};
use crate::console::{self, Failure, Outcome};

/// Make seeded instances, the same on every platform
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridturn generate beads --size 30x30 --colours distinct --seed 1
  gridturn generate rotation --distance 11 --target sorted --count 3 --format jsonl
  gridturn generate sliding --size 3x3 --solvable no
  gridturn generate --contest bnuoj1071 --count 50
  gridturn generate beads --files 100 --count 10 --out boards")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = arguments::choice::<Puzzle>(), required_unless_present_any = ["named_puzzle", "contest"])]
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
    /// Write only inputs that this contest's statement allows, in its exact format
    #[arg(long, value_name = "NAME", value_parser = arguments::choice::<Contest>(), conflicts_with = "format")]
    contest: Option<Contest>,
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
    fn stated_rules(&self) -> StatedRules {
        let mut rules = self.rules.stated();
        let contest_puzzle = self.contest.map(|contest| contest.rules().puzzle);
        rules.puzzle = self.puzzle.or(self.named_puzzle).or(contest_puzzle);
        rules
    }

    fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::with_rules(self.stated_rules().resolve());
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
        recipe.may_be_solved = self.contest != Some(Contest::Cf472e);
        recipe.seed = self.seed;
        recipe
    }

    fn format(&self, recipe: &Recipe) -> Result<Format, Failure> {
        if let Some(contest) = self.contest {
            check_contest(contest, recipe, self.count.get())?;
            return Ok(Format::Contest(contest));
        }
        let has_orientation = self.orientable && recipe.puzzle == Puzzle::Rotation;
        match self.format {
            Some(InstanceFormat::Text) if has_orientation => {
                Err(Failure::Usage("text cannot hold orientations: pass --format jsonl".into()))
            }
            Some(format) => Ok(Format::Own(format)),
            None if has_orientation => Ok(Format::Own(InstanceFormat::Jsonl)),
            None => Ok(Format::Own(InstanceFormat::Text)),
        }
    }

    fn warn_of_idle_flags(&self, recipe: &Recipe) {
        let mut idle = IdleRules::new(self.stated_rules());
        idle.observe(&recipe.rules());
        let rules = idle.iter().map(|(rule, _)| rule.name().replace('_', "-"));
        let is_orientable_idle = self.orientable && recipe.puzzle != Puzzle::Rotation;
        for flag in rules.chain(is_orientable_idle.then(|| "orientable".into())) {
            console::warn(&format!("--{flag} had no effect: it is no rule of these instances"));
        }
    }

    fn files(&self) -> u64 {
        self.files.map_or(1, u64::from)
    }
}

pub fn run(args: &Args) -> Outcome {
    let recipe = args.recipe();
    let total = args.files().checked_mul(args.count.get());
    let total = total.ok_or_else(|| Failure::Usage("--files times --count is too large".into()))?;
    let generator = Generator::new(recipe).map_err(failure)?;
    let format = args.format(&recipe)?;
    args.warn_of_idle_flags(&recipe);
    let generator = generator.with_tables(args.table.tables()).with_budget(args.jobs.budget());
    let mut series = Series::new(generator, &recipe, total);
    let count = args.count.get();
    let Some(directory) = &args.out else {
        return series.print(count, format);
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

/// Refuses a recipe that could break the statement, before any time is spent on it.
fn check_contest(contest: Contest, recipe: &Recipe, count: u64) -> Outcome {
    let most = contest.most_instances() as u64;
    if count > most {
        return Err(Failure::Usage(format!(
            "a file of {} holds at most {}: for more, pass --files N --out DIR",
            contest.name(),
            console::counted(most, "instance")
        )));
    }
    // A shuffle of distinct tiles shows whether the puzzle, its rules and its size are allowed.
    let mut sample = *recipe;
    sample.colours = None;
    sample.scramble = None;
    sample.distance = None;
    sample.solvable = None;
    contest.check(&sample.instance(0).map_err(Failure::usage)?).map_err(Failure::usage)?;
    match (contest, recipe.colours) {
        (_, None) => Ok(()),
        (Contest::Cf472e, Some(colours)) => {
            let highest = colours.get();
            let extreme = Instance::beads(&[[1, highest]], &[[highest, 2]])?;
            contest.check(&extreme).map_err(Failure::usage)
        }
        _ => Err(Failure::Usage(format!("{} has distinct tiles: drop --colours", contest.name()))),
    }
}

fn file_name(args: &Args, format: Format, number: u64) -> String {
    let recipe = args.recipe();
    let puzzle = recipe.puzzle.name();
    let digits = args.files().to_string().len();
    let extension = if format == Format::Own(InstanceFormat::Jsonl) { "jsonl" } else { "in" };
    format!("{puzzle}-{}-s{}-{number:0digits$}.{extension}", recipe.size(), recipe.seed)
}
