//! `count_moves`.

use std::ops::Range;

use gridturn::{Budget, Colour, Options, Order, Rules, Solver, StatedOptions, Targets};
use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use rayon::prelude::*;

use crate::arrays::{self, Loan, Stack};
use crate::errors::{self, exception, located};
use crate::intake::Intake;
use crate::keywords::{Dict, Keywords};
use crate::solve::for_each_task;
use crate::values::{self, Value};
use crate::work;

const IMPOSSIBLE: i32 = -1;
/// Boards are counted in chunks: small enough for the processor's cache, and so many for each
/// thread that slow boards are shared out evenly.
const MOST_CHUNK_CELLS: usize = 576;
const CHUNKS_PER_THREAD: usize = 64;

/// Counts the moves of the answers that `solve_many` would give, without listing them.
///
/// It is quickest on arrays of N × rows × cols, which it reads in place. The counts are the fewest
/// moves wherever `solve` is optimal, as for ``puzzle="rotation"`` on 3×3 boards.
///
/// Returns:
///     An array of N counts, with -1 where an instance is unsolvable.
#[pyfunction]
#[pyo3(signature = (starts, targets = None, jobs = None, **rules))]
pub fn count_moves<'py>(
    starts: &Value<'py>,
    targets: Option<&Value<'py>>,
    jobs: Option<&Value<'py>>,
    rules: Option<&Dict<'py>>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let py = starts.py();
    let mut intake = Intake::new(py, Keywords::new(py, rules)?.with("jobs", jobs)?)?;
    let budget = intake.allowance.budget();
    if let Some(targets) = targets
        && intake.stated.orientation.is_none()
        && let Some(counts) = count_arrays(&mut intake, starts, targets, &budget)?
    {
        return Ok(PyArray1::from_vec(py, counts));
    }
    let tasks = intake.many(starts, targets)?;
    let counts = for_each_task(py, &tasks, &budget, Solver::count_moves)?;
    Ok(PyArray1::from_iter(py, counts.into_iter().map(as_count)))
}

fn as_count(moves: Option<u64>) -> i32 {
    moves.map_or(IMPOSSIBLE, |moves| i32::try_from(moves).expect("no board takes so many moves"))
}

/// The counts, if the boards come as arrays that fit the rules and each other. Anything else is
/// left to be taken board by board, which also finds the words for what is wrong.
fn count_arrays<'py>(
    intake: &mut Intake<'py>,
    starts: &Value<'py>,
    targets: &Value<'py>,
    budget: &Budget,
) -> PyResult<Option<Vec<i32>>> {
    let py = starts.py();
    let Some(start_loan) = arrays::borrow(starts)? else { return Ok(None) };
    let start_stack = start_loan.stack();
    let rules = intake.stated.rules.resolve();
    if rules.check(start_stack.size()).is_err() {
        return Ok(None);
    }
    let target_loan = arrays::borrow(targets)?;
    let Some(goals) = Goals::new(targets, target_loan.as_deref(), &*start_stack) else {
        return Ok(None);
    };
    let batch = Batch {
        rules,
        options: intake.options(StatedOptions::default()),
        starts: &*start_stack,
        goals,
    };
    match work::interruptibly(py, budget, || batch.count(budget))?? {
        Ok(counts) => {
            intake.idle.observe(&batch.rules);
            errors::warn_of_idle_rules(py, &intake.idle)?;
            Ok(Some(counts))
        }
        Err(boards) => {
            // Taken one by one, the boards tell what is wrong with them.
            for index in boards {
                let is_own = matches!(batch.goals, Goals::Each(_));
                let target = if is_own { targets.get_item(index)? } else { targets.clone() };
                let task = intake.one(&starts.get_item(index)?, Some(&target));
                task.map_err(|error| located(py, error, format!("at index {index}")))?;
            }
            Ok(None)
        }
    }
}

/// The targets of a stack of starts.
enum Goals<'a> {
    Each(Box<dyn Stack + 'a>),
    Same(Vec<Colour>),
    Ordered(Order),
}

impl<'a> Goals<'a> {
    fn new(targets: &Value, loan: Option<&'a (dyn Loan + '_)>, starts: &dyn Stack) -> Option<Self> {
        if let Some(stack) = loan.map(Loan::stack) {
            let is_paired = stack.boards() == starts.boards() && stack.size() == starts.size();
            return is_paired.then_some(Self::Each(stack));
        }
        if targets.is_instance_of::<PyString>() {
            return values::choice(targets).ok().map(Self::Ordered);
        }
        let board = values::board(targets).ok()?;
        (board.size() == starts.size()).then(|| Self::Same(board.cells().to_vec()))
    }
}

struct Batch<'a> {
    rules: Rules,
    options: Options,
    starts: &'a dyn Stack,
    goals: Goals<'a>,
}

/// What one thread counts its chunks with.
struct Desk {
    solver: Solver,
    starts: Vec<Colour>,
    targets: Vec<Colour>,
}

impl Batch<'_> {
    /// The counts, or the indices of a chunk that could not be counted.
    fn count(&self, budget: &Budget) -> PyResult<Result<Vec<i32>, Range<usize>>> {
        let boards = self.starts.boards();
        let even_share = boards / (CHUNKS_PER_THREAD * budget.threads());
        let chunk_len = even_share.min(MOST_CHUNK_CELLS / self.starts.size().area()).max(1);
        let desk = || Desk {
            solver: work::solver(self.options, budget),
            starts: Vec::new(),
            targets: Vec::new(),
        };
        let mut counts = Vec::new();
        counts.try_reserve_exact(boards).map_err(|why| PyMemoryError::new_err(why.to_string()))?;
        counts.resize(boards, 0);
        let chunks = counts.par_chunks_mut(chunk_len).enumerate();
        let count_all = || {
            chunks.try_for_each_init(desk, |desk, (index, counts)| {
                let boards = index * chunk_len..index * chunk_len + counts.len();
                let is_counted = !budget.is_cancelled() && self.count_chunk(desk, &boards, counts);
                if is_counted { Ok(()) } else { Err(boards) }
            })
        };
        let outcome = budget.in_parallel(boards, count_all).map_err(exception)?;
        Ok(outcome.map(|()| counts))
    }

    /// Fills `counts` for some of the boards, and says whether that could be done.
    fn count_chunk(&self, desk: &mut Desk, boards: &Range<usize>, counts: &mut [i32]) -> bool {
        let mut are_colours = self.starts.copy(boards.clone(), &mut desk.starts);
        let targets = match &self.goals {
            Goals::Ordered(order) => Targets::Ordered(*order),
            Goals::Each(stack) => {
                are_colours &= stack.copy(boards.clone(), &mut desk.targets);
                Targets::Each(&desk.targets)
            }
            Goals::Same(board) => {
                if desk.targets.len() != desk.starts.len() {
                    desk.targets = board.repeat(counts.len());
                }
                Targets::Each(&desk.targets)
            }
        };
        let mut filled = 0;
        let found = |moves| {
            counts[filled] = as_count(moves);
            filled += 1;
        };
        let size = self.starts.size();
        are_colours
            && desk.solver.count_many(self.rules, size, &desk.starts, targets, found).is_ok()
    }
}
