//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridturn::batch::{self, Discovery, Filter};
use gridturn::io::{InputFormat, ReadOptions};
use gridturn::{
    Budget, Cell, Choice, Direction, Effort, Goal, Neighbours, Options, Order, Puzzle, Search,
    Size, StatedRules, Tables,
};

use crate::console::{self, Failure};
use crate::progress;

/// Parses one of a setting's names, which the help and the completions then list.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|name| T::named(&name).ok_or("not a choice"))
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let side = |side: &str| side.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(rows, cols)| Some(Size::new(side(rows)?, side(cols)?)));
    size.ok_or("expected ROWSxCOLS, such as 5x6")
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let part = |part: &str| part.trim().parse().ok().filter(|&number| number > 0);
    let cell = text.split_once(',').and_then(|(row, col)| Some(Cell::new(part(row)?, part(col)?)));
    cell.ok_or("expected ROW,COL on the board, counted from 1, such as 2,3")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected seconds, such as 10 or 0.5")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or("expected an amount of memory, such as 256M or 4G")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Beads: how many neighbours the held bead may move to [default: 8; 4 for combos]
    #[arg(long, visible_alias = "neighbors", value_parser = choice::<Neighbours>())]
    neighbours: Option<Neighbours>,
    /// Beads: the cell whose bead must be picked up
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    hold: Option<Cell>,
    /// Beads: reach the target, or make the most combos from a board with none [default: target]
    #[arg(long, value_parser = choice::<Goal>())]
    goal: Option<Goal>,
    /// Beads, with --goal combos: the most moves that a drag may have
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Rotation: which way blocks may turn [default: both]
    #[arg(long, value_parser = choice::<Direction>())]
    direction: Option<Direction>,
    /// Rotation: the side of the block that turns [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    block: Option<u16>,
}

impl RuleArgs {
    pub fn stated(&self) -> StatedRules {
        let mut rules = StatedRules::default();
        rules.neighbours = self.neighbours;
        rules.hold = self.hold;
        rules.goal = self.goal;
        rules.max_moves = self.max_moves;
        rules.direction = self.direction;
        rules.block = self.block;
        rules
    }
}

#[derive(clap::Args)]
pub struct TableArg {
    /// The 3x3 rotation table, in place of the cached one [env: GRIDTURN_TABLE]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl TableArg {
    pub fn file(&self) -> Option<PathBuf> {
        let from_environment = std::env::var_os("GRIDTURN_TABLE").filter(|value| !value.is_empty());
        self.table.clone().or(from_environment.map(PathBuf::from))
    }

    pub fn tables(&self) -> Tables {
        match self.file() {
            Some(file) => {
                console::note_named_table(&file);
                Tables::default().with_table_file(file)
            }
            None => Tables::default(),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// How the instances are written
    #[arg(long, default_value = "auto", value_name = "FORMAT", value_parser = choice::<InputFormat>())]
    pub input_format: InputFormat,
    /// The puzzle, for input that does not say [default: beads; rotation for 3x3 pairs]
    #[arg(long, value_parser = choice::<Puzzle>())]
    puzzle: Option<Puzzle>,
    /// The input holds start boards only, each to be put in this order
    #[arg(long, value_name = "ORDER", value_parser = choice::<Order>())]
    pub target: Option<Order>,
    /// The size of boards that come without one
    #[arg(long, value_name = "RxC", value_parser = size)]
    pub size: Option<Size>,
    #[command(flatten)]
    pub table: TableArg,
    #[command(flatten)]
    rules: RuleArgs,
}

impl InputArgs {
    pub fn stated(&self) -> StatedRules {
        let mut rules = self.rules.stated();
        rules.puzzle = self.puzzle;
        rules
    }

    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.input_format;
        options.rules = self.stated();
        options.target = self.target;
        options.size = self.size;
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Directories")]
pub struct FilterArgs {
    /// Read the files whose relative paths match; may be repeated [default: *.in, *.txt, *.jsonl
    /// and files with no extension]
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Pass over the files and directories whose relative paths match; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl FilterArgs {
    pub fn filter(&self) -> Result<Filter, Failure> {
        Filter::new(&self.include, &self.exclude).map_err(Failure::usage)
    }

    /// The inputs under `paths`, apart from the directory `answers`. Warns of directories with none.
    pub fn discover(
        &self,
        paths: &[impl AsRef<Path>],
        answers: Option<&Path>,
    ) -> Result<Discovery, Failure> {
        let filter = self.filter()?;
        let found = batch::discover(paths, &filter, answers);
        for directory in &found.empty_directories {
            let directory = console::shown(directory);
            console::warn(&format!(
                "{directory} holds no inputs: looked for {filter}; name others with --include"
            ));
        }
        Ok(found)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// How much time to trade for a shorter answer
    #[arg(long, default_value = "fast", value_parser = choice::<Effort>())]
    effort: Effort,
    /// How the constructive solver routes the held bead
    #[arg(long, default_value = "auto", value_parser = choice::<Search>())]
    search: Search,
    /// How many boards the beam keeps at each move: wider is slower, and usually but not always
    /// shorter [default: by board size]
    #[arg(long, value_name = "N")]
    beam: Option<NonZeroUsize>,
    /// The time for each instance, for short and optimal [default: 60 for optimal]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// What all searches together may use, such as 256M or 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl SearchArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.effort = self.effort;
        options.search = self.search;
        options.beam = self.beam;
        options.time_limit = self.time_limit;
        options
    }

    pub fn budget(&self, jobs: &JobsArg) -> Budget {
        match self.memory {
            Some(bytes) => jobs.budget().with_memory(bytes),
            None => jobs.budget(),
        }
    }
}

#[derive(clap::Args)]
pub struct JobsArg {
    /// The most threads to use [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl JobsArg {
    /// A budget with these threads, whose progress shows on standard error.
    pub fn budget(&self) -> Budget {
        let budget = Budget::default().with_progress(progress::show);
        match self.jobs {
            Some(threads) => budget.with_threads(threads),
            None => budget,
        }
    }
}
