//! Judges a file of answers against its file of instances, in testlib's terms.

use std::path::Path;

use crate::model::Move;
use crate::verify::Referee;

fn check_impossible(instance: &Instance) -> Result<(), String> {
    crate::verify::check_impossible(instance).map_err(|error| error.to_string())
}

use crate::Solver;
use crate::batch::discover::Input;
use crate::io::judge::claim::{self, Claim};
use crate::io::read::reader::{Entry, Reader, Reading};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::model::{Instance, Puzzle};
use crate::rotation::table;

/// Codeforces 472E allows this many moves, on boards with sides up to `CONTEST_SIDE`.
const CONTEST_MOVES: u64 = 1_000_000;
const CONTEST_SIDE: usize = 30;

/// testlib's verdicts. Each one's value is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok = 0,
    WrongAnswer = 1,
    WrongFormat = 2,
    /// The judge's own files or arguments are at fault.
    Fail = 3,
}

impl Verdict {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong output format",
            Self::Fail => "FAIL",
        }
    }
}

/// A verdict other than ok, with its reason.
pub type Objection = (Verdict, String);

/// A file of answers, with its name for messages.
pub struct Answers {
    pub source: Source,
    pub name: String,
}

impl Answers {
    /// `verdict` is what it means that the file cannot be read.
    pub fn open(path: &Path, verdict: Verdict) -> Result<Self, Objection> {
        let input = Input::named(path);
        let source = input.open().map_err(|why| (verdict, why))?;
        Ok(Self { source, name: input.shown() })
    }

    fn has_more(&mut self) -> bool {
        !matches!(self.source.skip(Gaps::Punctuated), Ok(None))
    }

    /// Reads the answer to the instance numbered `index`, passing each move on.
    pub fn read(
        &mut self,
        puzzle: Puzzle,
        index: u64,
        most_moves: u64,
        on_move: &mut dyn FnMut(Move),
    ) -> Result<Claim, String> {
        let claim = claim::read(&mut self.source, puzzle, most_moves, on_move);
        let claim = claim.and_then(|claim| {
            claim.ok_or_else(|| self.source.place().fault("truncated: the answer is missing"))
        });
        claim.map_err(|fault| fault.in_instance(index).describe(&self.name))
    }
}

/// Judges `output`, and gives the number of instances. `jury` is a reference answer: any legal
/// solution passes without it, but one that disagrees with the rules is the judge's failure.
pub fn judge(
    input: &Input,
    output: &Path,
    jury: Option<&Path>,
    reading: Reading,
    solver: &mut Solver,
) -> Result<u64, Objection> {
    let source = input.open().map_err(|why| (Verdict::Fail, why))?;
    let (mut reader, mut entry) = (Reader::new(source, reading), Entry::default());
    let mut jury = jury.map(|path| Answers::open(path, Verdict::Fail)).transpose()?;
    // Judges leave the file empty where a checker needs none.
    jury.take_if(|jury| !jury.has_more());
    let mut output = Answers::open(output, Verdict::WrongFormat);
    let mut instances = 0;
    // After a wrong answer the judge's files are still read, since their faults come first.
    while reader
        .next(&mut entry)
        .map_err(|fault| (Verdict::Fail, fault.describe(&input.shown())))?
    {
        instances += 1;
        if let Some(jury) = &mut jury {
            check_jury(&entry, jury, solver).map_err(|why| (Verdict::Fail, why))?;
        }
        if let Ok(answers) = &mut output
            && let Err(objection) =
                check_output(&entry.instance, entry.index, answers, solver, &mut |_| {})
        {
            output = Err(objection);
        }
    }
    let surplus = |answers: &mut Answers, verdict| match answers.has_more() {
        true => Err((
            verdict,
            answers.source.place().fault("more follows the last answer").describe(&answers.name),
        )),
        false => Ok(instances),
    };
    jury.map_or(Ok(0), |mut jury| surplus(&mut jury, Verdict::Fail))?;
    surplus(&mut output?, Verdict::WrongFormat)
}

/// Reads and judges the next answer, showing each move to `on_move` as well.
pub fn check_output(
    instance: &Instance,
    index: u64,
    output: &mut Answers,
    solver: &mut Solver,
    on_move: &mut dyn FnMut(Move),
) -> Result<Claim, Objection> {
    let size = instance.boards.size;
    let is_contest = instance.puzzle() == Puzzle::Beads && size.rows.max(size.cols) <= CONTEST_SIDE;
    let most_moves = if is_contest { CONTEST_MOVES } else { u64::MAX - 1 };
    let mut fault = None;
    let mut referee = Referee::new(instance);
    let claim = output.read(instance.puzzle(), index, most_moves, &mut |step| {
        if fault.is_none() {
            fault = referee.play(step).err().map(|error| error.to_string());
        }
        on_move(step);
    });
    let wrong =
        |why: String| (Verdict::WrongAnswer, format!("{}: instance {index}: {why}", output.name));
    let too_long = |moves| wrong(format!("{moves} moves are past the limit of {CONTEST_MOVES}"));
    let claim = claim.map_err(|why| fault.take().map_or((Verdict::WrongFormat, why), wrong))?;
    match claim {
        Claim::Impossible => check_impossible(instance).map_err(wrong)?,
        Claim::Error => return Err(wrong("an error record stands in place of the answer".into())),
        Claim::Count(_) if size != table::SIZE => {
            return Err((
                Verdict::WrongFormat,
                wrong("only a 3x3 answer may leave out its turns".into()).1,
            ));
        }
        Claim::Count(turns) => check_count(instance, turns, solver)
            .map_err(|why| (Verdict::Fail, why))?
            .map_err(wrong)?,
        Claim::Moves(Some(stated)) if stated > most_moves => return Err(too_long(stated)),
        Claim::Moves(stated) => match (
            fault
                .map_or_else(|| referee.finish().map_err(|error| error.to_string()), Err)
                .map_err(wrong)?,
            stated,
        ) {
            (moves, _) if moves > most_moves => return Err(too_long(moves)),
            (moves, Some(stated)) if moves != stated => {
                return Err(wrong(format!("it says {stated} moves, but lists {moves}")));
            }
            _ => {}
        },
    }
    Ok(claim)
}

/// The outer error is the table's; the inner one is the count's.
fn check_count(
    instance: &Instance,
    turns: u64,
    solver: &mut Solver,
) -> Result<Result<(), String>, String> {
    Ok(match solver.count_moves(instance).map_err(|error| error.to_string())? {
        Some(fewest) if fewest == turns => Ok(()),
        Some(fewest) => Err(format!("it says {turns} moves, but the fewest is {fewest}")),
        None => Err(format!("it says {turns} moves, but no solution exists")),
    })
}

fn check_jury(entry: &Entry, jury: &mut Answers, solver: &mut Solver) -> Result<(), String> {
    let instance = &entry.instance;
    match jury.read(instance.puzzle(), entry.index, u64::MAX - 1, &mut |_| {})? {
        Claim::Impossible => check_impossible(instance),
        Claim::Error => Err("an error record stands in place of the answer".into()),
        Claim::Count(turns) if instance.boards.size == table::SIZE => {
            check_count(instance, turns, solver)?
        }
        Claim::Count(_) | Claim::Moves(_) => instance.obstacle().map_or(Ok(()), |reason| {
            Err(format!("it gives a solution, but none exists: {reason}"))
        }),
    }
    .map_err(|why| format!("{}: instance {}: {why}", jury.name, entry.index))
}
