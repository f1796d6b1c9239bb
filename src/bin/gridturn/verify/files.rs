//! Finds, opens and judges the files of one case, or of all the cases in a directory.

use std::io;
use std::path::{Path, PathBuf};

use gridturn::batch::Input;
use gridturn::io::{Accepted, AnswerReader, Contest, Entry, Judge, Objection, Verdict, Warning};
use gridturn::{Error, IdleRules};
use rayon::prelude::*;

use super::verdict::{Ruling, summary};
use super::{Args, Call, mismatch};
use crate::console::{self, Failure, counted, explain, say, shown};

/// A file of instances, with its files of answers.
pub struct CaseFiles {
    pub input: Input,
    pub output: PathBuf,
    pub jury: Option<PathBuf>,
}

impl CaseFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [self.input.path(), &self.output].into_iter().chain(self.jury.as_deref())
    }
}

pub struct FoundCases {
    pub cases: Vec<CaseFiles>,
    /// What could not be looked into.
    pub errors: Vec<Error>,
}

/// What had no effect on the verdict, but was perhaps meant to.
pub struct Remarks {
    idle_rules: IdleRules,
    warnings: Vec<Warning>,
}

impl Remarks {
    pub fn new(args: &Args) -> Self {
        Self { idle_rules: IdleRules::new(args.input.stated()), warnings: Vec::new() }
    }

    fn merge(&mut self, other: Self) {
        self.idle_rules.merge(&other.idle_rules);
        self.warnings.extend(other.warnings);
    }

    pub fn tell(self) {
        console::warn_of_input(self.warnings);
        for (rule, hint) in self.idle_rules.iter() {
            console::warn_of_idle_rule(rule, hint);
        }
    }
}

/// Pairs each input of a directory with the files that `solve --out` would write for it.
pub fn find_cases(args: &Args, call: &Call) -> Result<FoundCases, Failure> {
    if let Some(file) = [call.output].into_iter().chain(call.jury).find(|path| !path.is_dir()) {
        return Err(mismatch(&args.instances, file));
    }
    let filter = args.filter.filter()?;
    let found = gridturn::batch::discover(&[&args.instances], &filter, Some(call.output));
    if found.inputs.is_empty() && found.errors.is_empty() {
        return Err(Failure::Error(format!(
            "{} holds no input files: looked for {filter}; name others with --include",
            shown(&args.instances)
        )));
    }
    let case = |input: Input| CaseFiles {
        output: input.answer_file(call.output),
        jury: call.jury.map(|directory| input.answer_file(directory)),
        input,
    };
    Ok(FoundCases { cases: found.inputs.into_iter().map(case).collect(), errors: found.errors })
}

pub fn judge_file(args: &Args, case: &CaseFiles, remarks: &mut Remarks) -> Ruling {
    let mut judge = Judge::new(args.input.table.tables());
    match judge_case(args, &mut judge, case, remarks) {
        Ok(accepted) => Ruling::ok(summary(accepted)),
        Err(objection) => objection.into(),
    }
}

/// Tells each objection, and sums them up under the gravest.
pub fn judge_directory(args: &Args, found: FoundCases, remarks: &mut Remarks) -> Ruling {
    let tables = args.input.table.tables();
    let judge_one = |judge: &mut Judge, case| {
        let mut own_remarks = Remarks::new(args);
        (judge_case(args, judge, case, &mut own_remarks), own_remarks)
    };
    let judge_all =
        || found.cases.par_iter().map_init(|| Judge::new(tables.clone()), judge_one).collect();
    let outcomes: Vec<_> = match args.jobs.budget().in_parallel(found.cases.len(), judge_all) {
        Ok(outcomes) => outcomes,
        Err(error) => return Ruling::fail(explain(&error)),
    };

    let files = counted((outcomes.len() + found.errors.len()) as u64, "file");
    let mut accepted = Accepted::default();
    let mut objections: Vec<Ruling> = Vec::new();
    for (outcome, own_remarks) in outcomes {
        remarks.merge(own_remarks);
        match outcome {
            Ok(more) => accepted.add(more),
            Err(objection) => objections.push(objection.into()),
        }
    }
    objections.extend(found.errors.iter().map(|error| Ruling::fail(explain(error))));
    for objection in &objections {
        say(&objection.line());
    }
    match objections.iter().map(|objection| objection.standing).max() {
        Some(standing) => {
            Ruling { standing, reason: format!("{} of {files} did not pass", objections.len()) }
        }
        None => Ruling::ok(format!("{} in {files}", summary(accepted))),
    }
}

fn judge_case(
    args: &Args,
    judge: &mut Judge,
    case: &CaseFiles,
    remarks: &mut Remarks,
) -> Result<Accepted, Objection> {
    let mut instances = case.input.open(args.input.read_options()).map_err(Objection::fail)?;
    let jury = case.jury.as_deref().map(|path| open_answers(path, None));
    let jury = jury.transpose().map_err(Objection::fail)?;
    // With no output the judge's own files are still read, since their faults come first.
    let (answers, unopened) = match open_answers(&case.output, args.contest) {
        Ok(answers) => (answers, None),
        Err(error) => {
            (AnswerReader::new(io::empty(), args.contest).map_err(Objection::fail)?, Some(error))
        }
    };
    let observe = |entry: &Entry| remarks.idle_rules.observe(&entry.instance.rules());
    let outcome = judge.judge_all(&mut instances, answers, jury, observe);
    remarks.warnings.extend(instances.take_warnings());
    match (outcome, unopened) {
        (Err(objection), _) if objection.verdict == Verdict::Fail => Err(objection),
        (_, Some(error)) => Err(Objection::against_answer(error)),
        (outcome, None) => outcome,
    }
}

fn open_answers(path: &Path, contest: Option<Contest>) -> Result<AnswerReader, Error> {
    if path.as_os_str() == "-" {
        Ok(AnswerReader::new(io::stdin(), contest)?.named("-"))
    } else {
        AnswerReader::open(path, contest)
    }
}
