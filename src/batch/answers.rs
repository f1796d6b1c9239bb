//! A directory of answer files: which are still to be written, and what killed runs left there.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Input;
use super::answer_file::AnswerFile;
use crate::model::{Error, ErrorKind, Hint};
use crate::store::atomic;

/// What to do about an answer file that is there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave it alone, and count its input as failed.
    #[default]
    Refuse,
    /// Replace it.
    Replace,
    /// Keep it if it is at least as new as its input, and else replace it.
    KeepIfFresh,
}

/// Whether an input still needs solving.
pub enum Need {
    Solve(AnswerFile),
    Keep,
    Refuse(Error),
}

pub struct AnswerDirectory<'a> {
    path: &'a Path,
    existing: Existing,
    /// Then there is no need to ask after each file.
    was_empty: bool,
}

impl<'a> AnswerDirectory<'a> {
    /// Removes the drafts that killed runs left for these inputs, and for no other shard's.
    pub fn prepare(path: &'a Path, existing: Existing, inputs: &[&Input]) -> Self {
        let was_empty = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(why) => why.kind() == std::io::ErrorKind::NotFound,
        };
        if was_empty {
            return Self { path, existing, was_empty };
        }
        let mut owners: FxHashMap<PathBuf, FxHashSet<String>> = FxHashMap::default();
        for answer_file in inputs.iter().map(|input| input.answer_file(path)) {
            let directory = atomic::directory_of(&answer_file).to_owned();
            owners.entry(directory).or_default().insert(atomic::owner_tag(&answer_file));
        }
        for (directory, tags) in owners {
            atomic::remove_stale_drafts(&directory, |tag| tags.contains(tag));
        }
        Self { path, existing, was_empty }
    }

    pub fn need(&self, input: &Input) -> Need {
        let path = input.answer_file(self.path);
        if self.was_empty || self.existing == Existing::Replace {
            return Need::Solve(AnswerFile::new(path, self.was_empty));
        }
        let Ok(answer) = path.symlink_metadata() else {
            return Need::Solve(AnswerFile::new(path, true));
        };
        if self.existing == Existing::Refuse {
            let error = Error::new(ErrorKind::Clash, "the answer file exists");
            return Need::Refuse(error.in_file(path).with_hint(Hint::ReplaceOrResume));
        }
        let asked_at = input.path().metadata().and_then(|input| input.modified());
        match (answer.modified(), asked_at) {
            (Ok(answered_at), Ok(asked_at)) if answer.is_file() && answered_at >= asked_at => {
                Need::Keep
            }
            _ => Need::Solve(AnswerFile::new(path, false)),
        }
    }
}
