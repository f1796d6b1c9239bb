//! Measures every search on the same instances.

use std::hint::black_box;
use std::num::NonZeroU16;
use std::time::Duration;

use cpu_time::ThreadTime;
use gridturn::{Error, Instance, Options, Solution, Solver, Tables, verify};

use super::case::{Case, SEARCHES, Sums};

/// A timing lasts at least this long, and at least so many ticks of the clock, which on some
/// systems are milliseconds apart.
const SHORTEST_TIMING: Duration = Duration::from_micros(100);
const FEWEST_TICKS: u32 = 4;

pub struct Bench {
    /// In the order of [`SEARCHES`].
    solvers: [Solver; 3],
    rounds: NonZeroU16,
    shortest_timing: Duration,
}

impl Bench {
    pub fn new(rounds: NonZeroU16, tables: &Tables) -> Self {
        let solvers = SEARCHES.map(|search| {
            let mut options = Options::default();
            options.search = search;
            options.skips_mixing = true;
            Solver::new(options).with_tables(tables.clone())
        });
        let shortest_timing = SHORTEST_TIMING.max(FEWEST_TICKS * clock_tick());
        Self { solvers, rounds, shortest_timing }
    }

    /// Measures `instances`, which are of one size, as a case called `name`.
    pub fn measure(&mut self, name: &str, instances: &[Instance]) -> Result<Case, Error> {
        let mut all_sums: [Sums; 3] = Default::default();
        // The pass that counts and replays is not timed. It also warms each solver up.
        for (solver, sums) in self.solvers.iter_mut().zip(&mut all_sums) {
            *sums = count(solver, instances)?;
        }
        // The searches take turns, so that a noisy moment hits them all.
        for _ in 0..self.rounds.get() {
            for (solver, sums) in self.solvers.iter_mut().zip(&mut all_sums) {
                sums.seconds.push(time(solver, instances, self.shortest_timing)?);
            }
        }
        let size = instances.first().map(Instance::size);
        Ok(Case { name: name.into(), size, instances: instances.len() as u64, sums: all_sums })
    }
}

fn count(solver: &mut Solver, instances: &[Instance]) -> Result<Sums, Error> {
    let mut sums = Sums::default();
    for instance in instances {
        let (answer, statistics) = solver.solve_counting(instance)?;
        verify(instance, &answer)?;
        sums.searches += statistics.routes;
        sums.expanded += statistics.nodes;
        sums.moves += answer.solution().map_or(0, Solution::moves);
        solver.recycle(answer);
    }
    Ok(sums)
}

/// The seconds of this thread's CPU time that one pass over `instances` takes. Passes are repeated
/// until they have taken `shortest`.
fn time(solver: &mut Solver, instances: &[Instance], shortest: Duration) -> Result<f64, Error> {
    let began = ThreadTime::now();
    let mut passes: u32 = 0;
    loop {
        // Doubling the passes keeps the looks at the clock, which are system calls, few.
        for _ in 0..passes.max(1) {
            for instance in instances {
                let answer = black_box(solver.solve(instance)?);
                solver.recycle(answer);
            }
            passes += 1;
        }
        let elapsed = began.elapsed();
        if elapsed >= shortest {
            return Ok(elapsed.as_secs_f64() / f64::from(passes));
        }
    }
}

/// The least time that the thread's clock can show.
fn clock_tick() -> Duration {
    let began = ThreadTime::now();
    loop {
        let elapsed = began.elapsed();
        if !elapsed.is_zero() {
            return elapsed;
        }
    }
}
