//! A comparison as a table, JSON or CSV.

use std::io::{self, Write};

use gridturn::printable;
use serde::Serialize;

use super::{Case, SEARCHES, Totals};

/// One search on one case. Times and counts are per instance.
#[derive(Serialize)]
pub struct Row<'a> {
    pub case: &'a str,
    pub rows: usize,
    pub cols: usize,
    pub instances: u64,
    pub search: &'static str,
    pub median_us: f64,
    pub min_us: f64,
    pub max_us: f64,
    pub searches: f64,
    pub expanded: f64,
    pub moves: f64,
    /// BFS's median time over this one's.
    pub speed_vs_bfs: f64,
    /// This one's count over BFS's; none where that is 0.
    pub expanded_vs_bfs: Option<f64>,
    pub moves_vs_bfs: Option<f64>,
}

/// The least, the median and the most.
fn spread(totals: &Totals) -> [f64; 3] {
    let mut seconds = totals.seconds.clone();
    seconds.sort_by(f64::total_cmp);
    let last = seconds.len() - 1;
    [seconds[0], seconds[last / 2].midpoint(seconds[last.div_ceil(2)]), seconds[last]]
}

pub fn rows(cases: &[Case]) -> Vec<Row<'_>> {
    let rounded = |value: f64| (value * 1e4).round() / 1e4;
    let ratio = |count: u64, base: u64| (base > 0).then(|| rounded(count as f64 / base as f64));
    let mut rows = Vec::new();
    for case in cases {
        let each = |total: f64| rounded(total / case.instances as f64);
        let bfs = &case.totals[0];
        for (totals, (_, search)) in case.totals.iter().zip(SEARCHES) {
            let [min_us, median_us, max_us] = spread(totals).map(|seconds| each(seconds * 1e6));
            rows.push(Row {
                case: &case.name,
                rows: case.size.rows,
                cols: case.size.cols,
                instances: case.instances,
                search,
                median_us,
                min_us,
                max_us,
                searches: each(totals.counts.searches as f64),
                expanded: each(totals.counts.expanded as f64),
                moves: each(totals.moves as f64),
                speed_vs_bfs: rounded(spread(bfs)[1] / spread(totals)[1].max(1e-9)),
                expanded_vs_bfs: ratio(totals.counts.expanded, bfs.counts.expanded),
                moves_vs_bfs: ratio(totals.moves, bfs.moves),
            });
        }
    }
    rows
}

pub fn write_json(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, rows)?;
    writeln!(out)
}

pub fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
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
    const TEXT_COLUMNS: usize = 3;
    let heading = [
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
    let times = |ratio: Option<f64>| ratio.map_or("-".into(), |ratio| format!("{ratio:.3}"));
    let cells = |row: &Row| {
        let digits = usize::from(row.median_us < 100.0) + usize::from(row.median_us < 10.0);
        [
            printable(row.case).into_owned(),
            format!("{}x{}", row.rows, row.cols),
            row.search.into(),
            format!("{:.digits$}", row.median_us),
            format!("{:.digits$}–{:.digits$}", row.min_us, row.max_us),
            format!("{:.2}×", row.speed_vs_bfs),
            format!("{:.0}", row.searches),
            format!("{:.0}", row.expanded),
            times(row.expanded_vs_bfs),
            format!("{:.1}", row.moves),
            times(row.moves_vs_bfs),
        ]
    };
    let lines: Vec<_> =
        [heading.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..heading.len()).map(width).collect();
    for line in &lines {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column < TEXT_COLUMNS { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        writeln!(
            out,
            "{}",
            line.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ")
        )?;
    }
    Ok(())
}
