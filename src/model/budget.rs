//! What all searches and table builds of a run may use, and how they are watched and stopped.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{Error, ErrorKind, Lease, MemoryPool};

type Listener = dyn Fn(Progress) + Send + Sync;
type Clock = dyn Fn() -> Duration + Send + Sync;

/// The threads and memory that solvers share, a way to cancel them, and a listener for their
/// progress. Clones share the memory and the cancellation.
///
/// ```
/// use gridturn::{Budget, Progress, Solver};
///
/// let budget = Budget::default().with_memory(256 << 20).with_progress(|progress| {
///     if let Progress::Search { moves, lower_bound, .. } = progress {
///         eprintln!("{moves} moves so far, and no fewer than {lower_bound} will do");
///     }
/// });
/// let solver = Solver::default().with_budget(budget.clone());
/// budget.cancel(); // From any thread.
/// ```
#[derive(Clone, Default)]
pub struct Budget {
    threads: Option<NonZeroUsize>,
    memory: Arc<MemoryPool>,
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<Listener>>,
    clock: Option<Arc<Clock>>,
}

/// News of long work, told on the thread that does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A search has a better solution or a better bound.
    #[non_exhaustive]
    Search {
        /// The length of the best solution so far.
        moves: u64,
        /// A length that no solution can beat.
        lower_bound: u64,
    },
    /// The search that this thread last told of has ended.
    SearchEnded,
    /// A table is being built. It is finished, or given up, when `done` reaches `total`.
    #[non_exhaustive]
    Table {
        /// The table's name in the cache.
        name: &'a str,
        /// The table's size.
        bytes: u64,
        /// The steps of the build that are done.
        done: u64,
        /// The steps in all.
        total: u64,
    },
}

impl Budget {
    /// Uses at most this many threads, and never more than the machine runs at once, which is also
    /// the default.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Lets all searches together use this many bytes. One that cannot get what it wants narrows.
    /// The default is half of what the machine and the process's limits allow.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Arc::new(MemoryPool::of(bytes)), ..self }
    }

    /// Tells `listener` of searches and table builds as they go. It should return quickly.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Measures time limits on `clock`, such as CPU time, in place of the wall clock. It gives the
    /// time since any fixed moment.
    #[must_use]
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), ..self }
    }

    /// Ends every search as if its time were up, now and from now on: each gives the best answer
    /// that it holds. Table builds are given up, and a batch stops with an error.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called on this budget or a clone of it.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads.map(usize::from) {
            None => cores(),
            Some(1) => 1,
            Some(asked) => asked.min(cores()),
        }
    }

    /// Runs `work` with rayon's parallel iterators on at most [`threads`](Self::threads) threads,
    /// and on no more than there are `tasks`.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn in_parallel<T: Send>(
        &self,
        tasks: usize,
        work: impl FnOnce() -> T + Send,
    ) -> Result<T, Error> {
        let threads = self.threads().min(tasks).max(1);
        let failure = |why: &dyn std::error::Error| {
            Error::new(ErrorKind::Thread, format!("cannot start {threads} threads: {why}"))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|why| failure(&why))?;
        if rayon::current_thread_index().is_none() {
            return Ok(pool.install(work));
        }
        // A rayon thread that waits for another pool takes on more jobs of its own meanwhile, and
        // one of those could wait for this very work. A plain thread only waits.
        std::thread::scope(|scope| {
            let waiter = std::thread::Builder::new().spawn_scoped(scope, || pool.install(work));
            let outcome = waiter.map_err(|why| failure(&why))?.join();
            Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    pub(crate) fn tell(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    pub(super) fn now(&self) -> Duration {
        static EPOCH: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
        match &self.clock {
            Some(clock) => clock(),
            None => EPOCH.elapsed(),
        }
    }

    pub(super) fn memory(&self) -> &Arc<MemoryPool> {
        &self.memory
    }

    /// Up to `wanted` bytes. Where other threads may want some too, half of what is free is left.
    pub(super) fn lease(&self, wanted: usize) -> Lease {
        let is_alone = self.threads.is_some_and(|threads| threads.get() == 1);
        self.memory.lease(|free| wanted.min(if is_alone { free } else { free / 2 }))
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget")
            .field("threads", &self.threads)
            .field("cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
