//! Answers as rows of figures, for spreadsheets and statistics.

use std::borrow::Cow;

use serde::Serialize;

use super::options::Cost;
use super::output::Output;
use crate::io::Entry;
use crate::model::{Answer, Choice, Solution};

pub(super) const HEADER: &str =
    "source,index,id,puzzle,status,moves,lower_bound,optimal,nodes,seconds\n";

/// The columns of [`HEADER`]. What is not known stays empty.
#[derive(Default, Serialize)]
struct CsvRow<'a> {
    source: Cow<'a, str>,
    index: u64,
    id: String,
    puzzle: &'static str,
    status: &'static str,
    moves: Option<u64>,
    lower_bound: Option<u64>,
    optimal: Option<bool>,
    nodes: Option<u64>,
    seconds: Option<String>,
}

impl<'a> CsvRow<'a> {
    /// `id` is JSON, or empty.
    fn new(source: &'a str, index: u64, id: &str) -> Self {
        let id = match serde_json::from_str::<String>(id) {
            Ok(text) => as_plain_text(&text).into_owned(),
            // No other JSON value can be taken for a formula.
            Err(_) => id.to_owned(),
        };
        Self { source: as_plain_text(source), index, id, ..Self::default() }
    }

    fn write(&self, out: &mut Output) {
        /// Longer rows are passed on in pieces.
        const USUAL_ROW: usize = 256;
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .buffer_capacity(USUAL_ROW)
            .from_writer(out);
        writer.serialize(self).expect("a row is flat, and an output cannot fail");
    }
}

pub(super) fn write_answer(
    out: &mut Output,
    source: &str,
    entry: &Entry,
    answer: &Answer,
    cost: Option<Cost>,
) {
    let solution = answer.solution();
    let row = CsvRow {
        puzzle: entry.instance.puzzle().name(),
        status: if solution.is_some() { "solved" } else { "unsolvable" },
        moves: solution.map(Solution::moves),
        lower_bound: solution.and_then(Solution::lower_bound),
        optimal: solution.map(Solution::is_optimal),
        nodes: cost.map(|cost| cost.nodes),
        seconds: cost.map(|cost| format!("{:.9}", cost.time.as_secs_f64())),
        ..CsvRow::new(source, entry.index, &entry.id)
    };
    row.write(out);
}

pub(super) fn write_error(out: &mut Output, source: &str, index: u64, id: &str) {
    CsvRow { status: "error", ..CsvRow::new(source, index, id) }.write(out);
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. A lone `-`, which
/// names standard input, is none.
fn as_plain_text(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula || text.starts_with(['\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
