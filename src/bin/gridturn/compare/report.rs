//! A comparison as a table, JSON or CSV.

use std::io::{self, Write};

use gridturn::{Choice, Search, printable};
use serde::Serialize;

use super::case::{Case, SEARCHES, Sums};

const HEADINGS: [&str; 11] = [
    "case",
    "size",
    "search",
    "µs/board",
    "min–max",
    "speed",
    "searches",
    "expanded",
    "vs bfs",
    "moves",
    "vs bfs",
];
/// So many of the table's columns hold words, and are aligned to the left.
const TEXT_COLUMNS: usize = 3;
const MICROSECONDS_PER_SECOND: f64 = 1e6;

/// One search on one case. Times and counts are per instance.
#[derive(Serialize)]
pub struct Row<'a> {
    case: &'a str,
    /// The total has no size.
    rows: Option<usize>,
    cols: Option<usize>,
    instances: u64,
    search: &'static str,
    median_us: f64,
    min_us: f64,
    max_us: f64,
    searches: f64,
    expanded: f64,
    moves: f64,
    /// BFS's median time over this one's.
    speed_vs_bfs: f64,
    /// This one's count over BFS's; none where that is 0.
    expanded_vs_bfs: Option<f64>,
    moves_vs_bfs: Option<f64>,
}

impl<'a> Row<'a> {
    fn new(case: &'a Case, search: Search, sums: &Sums) -> Self {
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let each = |sum: u64| rounded(sum as f64 / case.instances as f64);
        let ratio = |own: u64, bfs: u64| (bfs > 0).then(|| rounded(own as f64 / bfs as f64));
        let time = case.time(sums);
        Self {
            case: &case.name,
            rows: case.size.map(|size| size.rows),
            cols: case.size.map(|size| size.cols),
            instances: case.instances,
            search: search.name(),
            median_us: rounded(time.median * MICROSECONDS_PER_SECOND),
            min_us: rounded(time.least * MICROSECONDS_PER_SECOND),
            max_us: rounded(time.most * MICROSECONDS_PER_SECOND),
            searches: each(sums.searches),
            expanded: each(sums.expanded),
            moves: each(sums.moves),
            speed_vs_bfs: rounded(case.speed(sums).median),
            expanded_vs_bfs: ratio(sums.expanded, case.bfs().expanded),
            moves_vs_bfs: ratio(sums.moves, case.bfs().moves),
        }
    }

    /// In the order of [`HEADINGS`].
    fn table_entries(&self) -> [String; HEADINGS.len()] {
        let ratio = |ratio: Option<f64>| ratio.map_or("-".into(), |ratio| format!("{ratio:.3}"));
        let decimals = usize::from(self.median_us < 100.0) + usize::from(self.median_us < 10.0);
        [
            printable(self.case).into_owned(),
            self.rows.zip(self.cols).map_or("all".into(), |(rows, cols)| format!("{rows}x{cols}")),
            self.search.into(),
            format!("{:.decimals$}", self.median_us),
            format!("{:.decimals$}–{:.decimals$}", self.min_us, self.max_us),
            format!("{:.2}×", self.speed_vs_bfs),
            format!("{:.0}", self.searches),
            format!("{:.0}", self.expanded),
            ratio(self.expanded_vs_bfs),
            format!("{:.1}", self.moves),
            ratio(self.moves_vs_bfs),
        ]
    }
}

pub fn rows(cases: &[Case]) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for case in cases {
        for (search, sums) in SEARCHES.into_iter().zip(&case.sums) {
            rows.push(Row::new(case, search, sums));
        }
    }
    rows
}

pub fn write_json(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, rows)?;
    writeln!(out)
}

pub fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    // Through a buffer, since the CSV writer would hide that a pipe was closed.
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // A spreadsheet would run a name that starts like a formula.
        let guard = if row.case.starts_with(['=', '+', '-', '@', '\t', '\r']) { "./" } else { "" };
        writer.serialize(Row { case: &format!("{guard}{}", row.case), ..*row })?;
    }
    writer.flush()?;
    out.write_all(writer.get_ref())
}

pub fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut lines = vec![HEADINGS.map(String::from)];
    lines.extend(rows.iter().map(Row::table_entries));
    let widest = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: Vec<usize> = (0..HEADINGS.len()).filter_map(widest).collect();
    for line in &lines {
        for (column, entry) in line.iter().enumerate() {
            let width = widths[column];
            let gap = if column == 0 { "" } else { "  " };
            if column < TEXT_COLUMNS {
                write!(out, "{gap}{entry:<width$}")?;
            } else {
                write!(out, "{gap}{entry:>width$}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
