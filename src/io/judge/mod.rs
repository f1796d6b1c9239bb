//! Reads answers back, and judges them.

mod answers;
mod contest;
mod cursor;
mod figures;
mod replay;
mod statement;
mod verdict;

pub use self::answers::AnswerReader;
pub use self::contest::Contest;
use self::replay::MoveFeed;
pub use self::statement::Claim;
use self::statement::{Figures, Statement};
pub use self::verdict::{Accepted, Objection, Verdict};
use crate::io::{Entry, InputFormat, Reader};
use crate::model::{Effort, Error, ErrorKind, Instance, Options, Puzzle, Size};
use crate::verify::check_impossible;
use crate::{Solver, Tables};

/// Judges answers. Any legal solution passes, however long, with two exceptions that contests make:
/// a path has at most 10⁶ moves on a bead board with sides up to 30, and the queries of
/// [`InputFormat::Bnuoj`] ask for the fewest turns.
///
/// ```
/// use gridturn::Tables;
/// use gridturn::io::{AnswerReader, Judge, ReadOptions, Reader, Verdict};
///
/// let mut instances = Reader::new("1 3\n1 2 3\n2 3 1\n".as_bytes(), ReadOptions::default());
/// let answers = AnswerReader::new("1\n1 1\n1 3\n".as_bytes(), None)?;
/// let mut judge = Judge::new(Tables::default());
/// let objection = judge.judge_all(&mut instances, answers, None, |_| {}).unwrap_err();
/// assert_eq!(objection.verdict, Verdict::WrongAnswer);
/// assert_eq!(objection.to_string(), "instance 1: move 1, from 1 1 to 1 3, jumps");
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct Judge {
    /// Finds the fewest turns of a 3×3 board, and nothing else.
    solver: Solver,
}

/// What the moves of an answer must achieve.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    Solve,
    SolveInFewest,
}

impl Judge {
    /// A judge that looks up the fewest turns of 3×3 boards in `tables`.
    pub fn new(tables: Tables) -> Self {
        let options = Options { effort: Effort::Optimal, ..Options::default() };
        Self { solver: Solver::new(options).with_tables(tables) }
    }

    /// Reads and judges the next of `answers`, which is for `entry`.
    ///
    /// # Errors
    /// If the answer does not pass.
    pub fn judge_next(
        &mut self,
        entry: &Entry,
        answers: &mut AnswerReader,
    ) -> Result<Claim, Objection> {
        let mut replay = MoveFeed::new(&entry.instance).limiting_moves().keeping_moves();
        let statement =
            answers.read_statement(entry, &mut replay).map_err(Objection::against_answer)?;
        let placed = |objection| about(entry, answers, objection);
        self.check(entry, &statement, &replay, Demand::Solve).map_err(placed)?;
        replay.into_claim(&statement).map_err(Objection::against_answer).map_err(placed)
    }

    /// Judges the answers to all the `instances`, each of which is also shown to `on_entry`.
    ///
    /// The `jury`'s answers are never needed, and an empty file of them is ignored. Otherwise they
    /// are judged too.
    ///
    /// # Errors
    /// The first fault in the instances or the jury's answers, as [`Verdict::Fail`]; or if they
    /// have none, the first in the `answers`.
    pub fn judge_all(
        &mut self,
        instances: &mut Reader,
        mut answers: AnswerReader,
        mut jury: Option<AnswerReader>,
        mut on_entry: impl FnMut(&Entry),
    ) -> Result<Accepted, Objection> {
        jury.take_if(|jury| jury.is_empty());
        let mut accepted = Accepted::default();
        let mut objection = None;
        let mut entry = Entry::default();
        while instances.read(&mut entry).map_err(Objection::fail)? {
            on_entry(&entry);
            let is_query =
                instances.format() == InputFormat::Bnuoj && is_countable(&entry.instance);
            let task = if is_query { Demand::SolveInFewest } else { Demand::Solve };
            if let Some(jury) = &mut jury {
                self.judge_one(&entry, jury, task)
                    .map_err(|objection| Objection::fail(objection.error))?;
            }
            if objection.is_none() {
                match self.judge_one(&entry, &mut answers, task) {
                    Ok(one) => accepted.add(one),
                    Err(first) => objection = Some(first),
                }
            }
        }
        if let Some(jury) = jury {
            jury.finish().map_err(Objection::fail)?;
        }
        if let Some(objection) = objection {
            return Err(objection);
        }
        answers.finish().map_err(Objection::against_answer)?;
        Ok(accepted)
    }

    /// Reads and judges one answer, and keeps none of its moves.
    fn judge_one(
        &mut self,
        entry: &Entry,
        answers: &mut AnswerReader,
        task: Demand,
    ) -> Result<Accepted, Objection> {
        if let Some(contest) = answers.contest() {
            let error = |error: Error| error.in_instance(entry.index);
            contest.check_puzzle(&entry.instance).map_err(error).map_err(Objection::fail)?;
        }
        let mut replay = MoveFeed::new(&entry.instance).limiting_moves();
        let statement =
            answers.read_statement(entry, &mut replay).map_err(Objection::against_answer)?;
        self.check(entry, &statement, &replay, task)
            .map_err(|objection| about(entry, answers, objection))
    }

    fn check(
        &mut self,
        entry: &Entry,
        statement: &Statement,
        replay: &MoveFeed,
        task: Demand,
    ) -> Result<Accepted, Objection> {
        let instance = &entry.instance;
        let mut combos = None;
        match statement {
            Statement::Impossible => {
                check_impossible(instance).map_err(Objection::against_answer)?
            }
            Statement::Error => {
                return Err(Objection::against_answer(wrong(
                    "an error record stands in place of the answer",
                )));
            }
            Statement::Count(_) if !is_countable(instance) => {
                let cause = "only a 3x3 answer may leave out its turns";
                return Err(Objection::against_answer(Error::new(ErrorKind::Malformed, cause)));
            }
            Statement::Count(turns) => self.check_fewest(instance, "says", *turns)?,
            Statement::Moves(figures) => {
                combos = check_moves(entry, figures, replay).map_err(Objection::against_answer)?;
                if task == Demand::SolveInFewest {
                    self.check_fewest(instance, "lists", replay.referee().moves())?;
                }
            }
        }
        Ok(Accepted { instances: 1, combos })
    }

    /// `verb` is how the answer gives its number of turns.
    fn check_fewest(
        &mut self,
        instance: &Instance,
        verb: &str,
        turns: u64,
    ) -> Result<(), Objection> {
        let truth = match self.solver.count_moves(instance).map_err(Objection::fail)? {
            Some(fewest) if fewest == turns => return Ok(()),
            Some(fewest) => format!("the fewest is {fewest}"),
            None => "no solution exists".to_owned(),
        };
        Err(Objection::against_answer(wrong(format!("it {verb} {turns} moves, but {truth}"))))
    }
}

/// Checks the moves that have been played. Returns their combos, if the board is played for them.
fn check_moves(entry: &Entry, figures: &Figures, replay: &MoveFeed) -> Result<Option<u64>, Error> {
    let notation = entry.notation();
    replay.check_length(figures.moves.unwrap_or(0))?;
    replay.check_moves()?;
    let moves = replay.referee().finish_naming(|colour| notation.label(colour))?;
    replay.check_length(moves)?;
    figures::check(figures, replay.referee(), notation)
}

/// Whether the fewest turns can be found at once.
fn is_countable(instance: &Instance) -> bool {
    instance.puzzle() == Puzzle::Rotation && instance.size() == Size::new(3, 3)
}

/// Adds to an objection which answer it is about, unless it is about none.
fn about(entry: &Entry, answers: &AnswerReader, objection: Objection) -> Objection {
    match objection.verdict {
        Verdict::Fail => objection,
        verdict => Objection { verdict, error: answers.about(entry, objection.error) },
    }
}

fn wrong(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::WrongAnswer, cause)
}
