//! Which inputs this run solves, and where their answers go.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::discover::{Input, shown};
use crate::store::atomic;

/// What to do about an answer file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
    KeepIfFresh,
}

/// One of several disjoint parts of the inputs.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: u32,
    of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        parts
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl Shard {
    fn holds(self, input: &Input) -> bool {
        1 + crc32fast::hash(&input.portable_name()) % self.of == self.number
    }
}

pub struct Plan {
    pub inputs: Vec<Input>,
    /// The directory for answer files; without one, answers go to a stream.
    pub(super) out: Option<(PathBuf, Existing)>,
    /// Whether text in the stream needs a heading per file. Shards do not change this.
    pub(super) several: bool,
}

/// Whether an input still needs solving.
pub(super) enum Need {
    Solve,
    Keep,
    Refuse(String),
}

impl Plan {
    /// Fails, before any work, where one answer would overwrite another or an input.
    pub fn new(
        mut inputs: Vec<Input>,
        out: Option<(PathBuf, Existing)>,
        shard: Option<Shard>,
    ) -> Result<Self, String> {
        if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
            return Err("standard input is named more than once".into());
        }
        if let Some((directory, _)) = &out {
            check_answer_files(&inputs, directory)?;
        }
        let several = inputs.len() > 1;
        inputs.retain(|input| shard.is_none_or(|shard| shard.holds(input)));
        Ok(Self { inputs, out, several })
    }

    pub(super) fn need(&self, input: &Input) -> Need {
        let Some((directory, existing)) =
            self.out.as_ref().filter(|(_, existing)| *existing != Existing::Replace)
        else {
            return Need::Solve;
        };
        let answer_file = input.answer_file(directory);
        let Ok(answer) = answer_file.symlink_metadata() else { return Need::Solve };
        let is_fresh = || {
            Some(
                answer.is_file()
                    && answer.modified().ok()? >= input.path.metadata().ok()?.modified().ok()?,
            )
        };
        match existing {
            Existing::Refuse => Need::Refuse(format!(
                "{} exists: pass --force to replace it, or --resume to keep it if it is up to date",
                shown(&answer_file)
            )),
            _ if is_fresh() == Some(true) => Need::Keep,
            _ => Need::Solve,
        }
    }

    /// Removes what killed runs left of this plan's answer files, and of no other shard's.
    pub(super) fn remove_stale_drafts(&self) {
        let Some((directory, _)) = self.out.as_ref().filter(|(directory, _)| directory.exists())
        else {
            return;
        };
        let mut owners: FxHashMap<PathBuf, FxHashSet<String>> = FxHashMap::default();
        for answer_file in self.inputs.iter().map(|input| input.answer_file(directory)) {
            owners
                .entry(atomic::directory_of(&answer_file).to_owned())
                .or_default()
                .insert(atomic::owner_tag(&answer_file));
        }
        for (directory, tags) in owners {
            atomic::remove_stale_drafts(&directory, |tag| tags.contains(tag));
        }
    }
}

fn check_answer_files(inputs: &[Input], directory: &Path) -> Result<(), String> {
    if inputs.iter().any(Input::is_stdin) {
        return Err(
            "--out needs files or directories to name the answers after, not standard input".into(),
        );
    }
    // Directories yield no `.out` inputs, so only a named file or a link can be an answer file.
    let real_paths = inputs
        .iter()
        .filter(|input| input.may_be_alias)
        .flat_map(|input| [input.path.canonicalize().ok(), real_name(&input.path)]);
    let at_risk: FxHashSet<PathBuf> = real_paths
        .flatten()
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("out")))
        .collect();
    let mut owners = FxHashMap::default();
    for input in inputs {
        let answer_file = input.answer_file(directory);
        if !at_risk.is_empty()
            && real_name(&answer_file).is_some_and(|path| at_risk.contains(&path))
        {
            return Err(format!("the answer file {} is also an input", shown(&answer_file)));
        } else if let Some(other) = owners.insert(answer_file.into_os_string(), input) {
            let answer_file = shown(&input.answer_file(directory));
            return Err(format!(
                "{} and {} would share the answer file {answer_file}",
                other.shown(),
                input.shown()
            ));
        }
    }
    Ok(())
}

/// The path with the links in its directories resolved, but not its last part.
fn real_name(path: &Path) -> Option<PathBuf> {
    Some(atomic::directory_of(path).canonicalize().ok()?.join(path.file_name()?))
}
