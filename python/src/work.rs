//! Long work, without the GIL and within reach of Ctrl-C.
//!
//! No thread outlives its call, so a process may fork between calls, as data loaders do.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use gridturn::{Budget, Options, Solver, Tables};
use pyo3::prelude::*;

/// How often the calling thread looks for a signal while it waits.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// All calls share the tables, so that each is opened once.
pub fn tables() -> Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);
    TABLES.clone()
}

pub fn solver(options: Options, budget: &Budget) -> Solver {
    Solver::new(options).with_tables(tables()).with_budget(budget.clone())
}

/// Runs `work` on a thread of its own, since Python handles signals only on the calling one. If a
/// handler raises, as that of Ctrl-C does, `budget` is cancelled, which must end `work`.
pub fn interruptibly<T: Send>(
    py: Python,
    budget: &Budget,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    // Nothing is sent: the channel closes when the work ends, whether or not by a panic.
    let (running, ended) = mpsc::channel::<()>();
    let ended = Mutex::new(ended);
    let is_running = || {
        let ended = ended.lock().expect("only this thread takes the lock");
        ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            work()
        })?;
        let mut signals = Ok(());
        while signals.is_ok() && py.detach(is_running) {
            signals = py.check_signals();
        }
        if signals.is_err() {
            budget.cancel();
        }
        let outcome = py.detach(|| worker.join());
        signals?;
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
