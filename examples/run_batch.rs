//! Solves a directory on all cores, with progress, and prints a row of figures for each instance.
//!
//! `cargo run --example run_batch [DIRECTORY]`

use gridturn::Error;
use gridturn::batch::{Batch, Filter, Notice, Observer, Summary, discover};
use gridturn::io::OutputFormat;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/samples");

struct Log;

impl Observer for Log {
    fn progress(&self, summary: &Summary) {
        eprintln!("{} of {} files, {} answers", summary.files, summary.inputs, summary.answers);
    }

    fn notice(&self, notice: &Notice) {
        if let Notice::Error(error) = notice {
            eprintln!("{error}");
        }
    }
}

fn main() -> Result<(), Error> {
    let directory = std::env::args_os().nth(1).unwrap_or(SAMPLES.into());
    let found = discover(&[directory], &Filter::default(), None);
    if let Some(error) = found.errors.into_iter().next() {
        return Err(error);
    }

    let mut batch = Batch::default();
    batch.writing.format = OutputFormat::Csv;
    let summary = batch.write_to(&found.inputs, &mut std::io::stdout(), &Log)?;
    eprintln!("{} of {} files had errors", summary.failed, summary.files);
    Ok(())
}
