//! Finds, before any work, the answer files that would be written over an input or each other.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Input;
use crate::model::{Error, ErrorKind, printable};
use crate::store::atomic::{directory_of, folds_case};

/// Standard input can be read only once.
pub fn check_standard_input(inputs: &[Input]) -> Result<(), Error> {
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(clash("standard input is named more than once"));
    }
    Ok(())
}

/// Checks that each input has an answer file of its own under `directory`, and that none of those
/// is an input, or the `table` that the run reads.
pub fn check_answer_files(
    inputs: &[Input],
    table: Option<&Path>,
    directory: &Path,
) -> Result<(), Error> {
    if inputs.iter().any(Input::is_stdin) {
        return Err(clash(
            "answer files are named after their inputs, and standard input has no name",
        ));
    }
    check_inputs_are_safe(inputs, table, directory)?;
    check_names_differ(inputs, directory, || folds_case(directory))
}

fn check_inputs_are_safe(
    inputs: &[Input],
    table: Option<&Path>,
    directory: &Path,
) -> Result<(), Error> {
    let suspects = inputs.iter().filter(|input| input.may_be_alias || ends_in_out(input.path()));
    let mut at_risk = FxHashSet::default();
    for path in suspects.map(Input::path).chain(table) {
        let names = [path.canonicalize().ok(), real_name(path)];
        at_risk.extend(names.into_iter().flatten().filter(|name| ends_in_out(name)));
    }
    if at_risk.is_empty() {
        return Ok(());
    }
    for answer_file in inputs.iter().map(|input| input.answer_file(directory)) {
        // Resolving the whole path also finds the file's true spelling, where case is folded.
        let is_link = answer_file.is_symlink();
        let names = [answer_file.canonicalize().ok().filter(|_| !is_link), real_name(&answer_file)];
        if names.iter().flatten().any(|name| at_risk.contains(name)) {
            return Err(clash(format!("the answer file {} is also an input", shown(&answer_file))));
        }
    }
    Ok(())
}

/// `folds_case` is asked only if two names differ in nothing but case.
fn check_names_differ(
    inputs: &[Input],
    directory: &Path,
    folds_case: impl FnOnce() -> bool,
) -> Result<(), Error> {
    let answer_name = |input: &Input| input.answer_file(Path::new("")).into_os_string();
    let folded_name = |input: &Input| answer_name(input).to_string_lossy().to_lowercase();
    let sharing = match first_pair_sharing(inputs, folded_name) {
        Some(_) if !folds_case() => first_pair_sharing(inputs, answer_name),
        sharing => sharing,
    };
    let Some([one, other]) = sharing else { return Ok(()) };
    Err(clash(format!(
        "{} and {} would share the answer file {}",
        shown(one.path()),
        shown(other.path()),
        shown(&other.answer_file(directory))
    )))
}

fn first_pair_sharing<K: Eq + std::hash::Hash>(
    inputs: &[Input],
    key: impl Fn(&Input) -> K,
) -> Option<[&Input; 2]> {
    let mut owners = FxHashMap::default();
    owners.reserve(inputs.len());
    for input in inputs {
        match owners.entry(key(input)) {
            Entry::Occupied(owner) => return Some([*owner.get(), input]),
            Entry::Vacant(name) => name.insert(input),
        };
    }
    None
}

fn ends_in_out(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out"))
}

/// The path with the links in its directories resolved, but not its last part.
fn real_name(path: &Path) -> Option<PathBuf> {
    Some(directory_of(path).canonicalize().ok()?.join(path.file_name()?))
}

fn clash(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Clash, cause)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_in_case_clash_only_where_case_is_folded() {
        let check = |names: [&str; 3], folds| {
            check_names_differ(&names.map(Input::named), Path::new("answers"), || folds)
        };
        assert_eq!(check(["a.in", "b.in", "A.txt"], false), Ok(()));
        let error = check(["a.in", "b.in", "A.txt"], true).unwrap_err();
        assert!(error.cause().starts_with("a.in and A.txt would share"), "{error}");
        assert!(check(["É.in", "b.in", "é.in"], true).is_err());
        assert!(check(["a.in", "A.in", "A.txt"], false).is_err());
        assert_eq!(check(["a.in", "b.in", "c.in"], true), Ok(()));
    }
}
