//! Writes the answers to one input in one format, for callers that know no format.

use super::options::{Cost, OutputFormat, WriteOptions};
use super::output::Output;
use super::{counts, csv, moves, text};
use crate::io::json::write::Records;
use crate::io::{Entry, InputFormat, letters, twiddle};
use crate::model::{Answer, Error, ErrorKind, Solution, printable};

/// What a format must be told about an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    /// Only the fewest moves, for [`Encoder::count`] or [`Encoder::counts`].
    Count,
    /// The answer.
    Moves,
    /// The answer and its [`Cost`].
    Statistics,
}

/// An output format, once the input's format has settled what it left open.
enum Style {
    Grid,
    Count,
    Json(Records),
    Moves,
    Csv,
    Save { rewind: bool },
    Link,
}

/// Holds no state, so all threads that answer one input can share it.
pub(crate) struct Encoder {
    style: Style,
    source: String,
}

impl Encoder {
    /// `input` is the format in which the instances came, and `source` the name of their file.
    pub fn new(options: WriteOptions, input: InputFormat, source: &str) -> Self {
        let style = match (options.format, input) {
            (OutputFormat::Jsonl, _) | (OutputFormat::Auto, InputFormat::Jsonl) => {
                Style::Json(Records::new(source))
            }
            (OutputFormat::Auto | OutputFormat::Text, InputFormat::Bnuoj) => Style::Count,
            (OutputFormat::Auto | OutputFormat::Text, _) => Style::Grid,
            (OutputFormat::Moves, _) => Style::Moves,
            (OutputFormat::Csv, _) => Style::Csv,
            (OutputFormat::Twiddle, _) => Style::Save { rewind: options.rewind },
            (OutputFormat::Dawnglare, _) => Style::Link,
        };
        Self { style, source: source.to_owned() }
    }

    pub fn needs(&self) -> Needs {
        match self.style {
            Style::Count => Needs::Count,
            Style::Csv => Needs::Statistics,
            _ => Needs::Moves,
        }
    }

    /// Whether a query's answer can be written from its number and its turns alone.
    pub fn takes_queries(&self) -> bool {
        matches!(self.style, Style::Count | Style::Grid | Style::Moves | Style::Json(_))
    }

    /// Whether every answer says which instance of which file it is for, and how that fared.
    fn has_records(&self) -> bool {
        matches!(self.style, Style::Json(_) | Style::Csv)
    }

    /// Whether an error ends the file's answers. It must where only their order tells whose they are.
    pub fn stops_at_error(&self) -> bool {
        !self.has_records()
    }

    /// Whether an answer shows if it is proven optimal.
    pub fn tells_optimality(&self) -> bool {
        self.has_records()
    }

    /// Whether an answer shows why an instance is impossible.
    pub fn tells_reason(&self) -> bool {
        matches!(self.style, Style::Json(_) | Style::Moves)
    }

    /// Checks that the format can hold the answer to `entry`, before any work goes into one.
    #[inline]
    pub fn check(&self, entry: &Entry) -> Result<(), Error> {
        let outcome = match self.style {
            Style::Save { .. } if entry.index > 1 => {
                Err(Error::new(ErrorKind::Unsupported, "a saved game holds one instance per file"))
            }
            Style::Save { .. } => twiddle::check_save(&entry.instance),
            Style::Link => letters::check_link(&entry.instance),
            _ => return Ok(()),
        };
        outcome.map_err(|error| error.at(entry.place).in_instance(entry.index))
    }

    /// Writes what a stream or a file of answers begins with, once, whatever inputs it answers.
    pub fn header(&self, out: &mut Output) {
        if let Style::Csv = self.style {
            out.text(csv::HEADER);
        }
    }

    /// Writes what parts this input's answers from others in the same stream.
    pub fn heading(&self, out: &mut Output) {
        if !self.has_records() {
            out.text("# ");
            out.text(&printable(&self.source));
            out.text("\n");
        }
    }

    /// Writes the answer to an entry that has passed [`Self::check`].
    #[inline]
    pub fn answer(&self, out: &mut Output, entry: &Entry, answer: &Answer, cost: Option<Cost>) {
        match &self.style {
            Style::Grid => text::write_answer(out, &entry.instance, answer),
            Style::Count => self.count(out, answer.solution().map(Solution::moves)),
            Style::Json(records) => records.write_answer(out, entry, answer),
            Style::Moves => moves::write_answer(out, answer, entry.notation()),
            Style::Csv => csv::write_answer(out, &self.source, entry, answer, cost),
            Style::Save { rewind } => match answer.solution() {
                Some(solution) => {
                    let earlier = entry.origin.saved_game();
                    twiddle::write_save(out, &entry.instance, earlier, solution, *rewind);
                }
                None => out.text(text::IMPOSSIBLE),
            },
            Style::Link => match answer.solution() {
                Some(solution) => letters::write::write_link(out, &entry.instance, solution),
                None => out.text(text::IMPOSSIBLE),
            },
        }
    }

    /// Writes the fewest moves, or with `None` that there is no solution.
    #[inline]
    pub fn count(&self, out: &mut Output, moves: Option<u64>) {
        assert_eq!(self.needs(), Needs::Count);
        counts::write_count(out, moves);
    }

    /// Writes a run of counts, in which [`IMPOSSIBLE`](crate::solver::counts::IMPOSSIBLE) stands for
    /// no solution.
    #[inline]
    pub fn counts(&self, out: &mut Output, moves: &[u8]) {
        assert_eq!(self.needs(), Needs::Count);
        counts::write_counts(out, moves);
    }

    /// Writes that an instance got no answer, if the format can. `id` is JSON, or empty.
    pub fn error(&self, out: &mut Output, index: u64, id: &str, message: &str) {
        match &self.style {
            Style::Json(records) => records.write_error(out, index, id, message),
            Style::Csv => csv::write_error(out, &self.source, index, id),
            _ => {}
        }
    }
}
