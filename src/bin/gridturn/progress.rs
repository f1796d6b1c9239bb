//! Progress on a terminal: bars, and a line for a search that takes a while.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use gridturn::Progress;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::console::say;

/// A search is shown once it has taken this long, so that quick ones do not flicker.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The bars on show, if standard error is a terminal.
static BARS: LazyLock<Option<MultiProgress>> =
    LazyLock::new(|| io::stderr().is_terminal().then(MultiProgress::new));
static WORK: LazyLock<Mutex<Activity>> = LazyLock::new(Mutex::default);

/// A bar that clears itself away when dropped; none without a terminal.
pub fn bar(len: usize, template: &str) -> Option<ProgressBar> {
    let bars = BARS.as_ref()?;
    let style = ProgressStyle::with_template(template).ok()?;
    Some(bars.add(ProgressBar::new(len as u64).with_style(style)))
}

/// Runs `write` with the bars out of its way.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match BARS.as_ref() {
        Some(bars) => bars.suspend(write),
        None => write(),
    }
}

/// Shows a budget's news.
pub fn show(progress: Progress) {
    if let Progress::Table { name, bytes, done: 0, .. } = progress {
        say(&format!("building {name} ({} MB), once", bytes.div_ceil(1_000_000)));
    }
    if BARS.is_none() {
        return;
    }
    match progress {
        Progress::Table { name, done, total, .. } => work().update_table(name, done, total),
        Progress::Search { moves, lower_bound, .. } => {
            keep_redrawing();
            work().update_search(moves, lower_bound);
        }
        Progress::SearchEnded => work().end_search(),
        _ => {}
    }
}

fn work() -> MutexGuard<'static, Activity> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A search may be silent for long, so a thread keeps its line current. Without one, there is none.
fn keep_redrawing() {
    static STARTED: Once = Once::new();
    let redraw = || {
        loop {
            thread::sleep(REDRAW);
            work().redraw_searches();
        }
    };
    STARTED.call_once(|| drop(thread::Builder::new().spawn(redraw)));
}

/// The long work that is going on.
#[derive(Default)]
struct Activity {
    tables: HashMap<String, Option<ProgressBar>>,
    searches: HashMap<ThreadId, SearchLine>,
}

struct SearchLine {
    began: Instant,
    moves: u64,
    lower_bound: u64,
    line: Option<ProgressBar>,
}

impl Activity {
    fn update_table(&mut self, name: &str, done: u64, total: u64) {
        if done >= total {
            self.tables.remove(name);
            return;
        }
        let new_bar = || bar(100, "{wide_bar} {percent}% {elapsed}");
        if let Some(bar) = self.tables.entry(name.to_owned()).or_insert_with(new_bar) {
            bar.set_position(100 * done / total);
        }
    }

    fn update_search(&mut self, moves: u64, lower_bound: u64) {
        let begin = || SearchLine { began: Instant::now(), moves, lower_bound, line: None };
        let search = self.searches.entry(thread::current().id()).or_insert_with(begin);
        search.moves = moves;
        search.lower_bound = lower_bound;
    }

    fn end_search(&mut self) {
        self.searches.remove(&thread::current().id());
    }

    fn redraw_searches(&mut self) {
        for search in self.searches.values_mut().filter(|search| search.began.elapsed() > PATIENCE)
        {
            search.line = search.line.take().or_else(|| bar(0, "{wide_msg}"));
            if let Some(line) = &search.line {
                line.set_message(format!(
                    "searching for {} s: the best so far has {} moves; the lower bound is {}",
                    search.began.elapsed().as_secs(),
                    search.moves,
                    search.lower_bound
                ));
            }
        }
    }
}
