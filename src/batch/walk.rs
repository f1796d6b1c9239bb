//! Finds the input files under some paths.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::input::STANDARD_INPUT;
use super::{Filter, Input};
use crate::model::{Error, ErrorKind};

/// The inputs under some paths.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Discovery {
    /// In the order of the paths, and sorted within each directory.
    pub inputs: Vec<Input>,
    /// What could not be looked into.
    pub errors: Vec<Error>,
    /// Whether any path was a directory.
    pub has_directory: bool,
    /// The directories named in which the filter chose nothing.
    pub empty_directories: Vec<PathBuf>,
}

/// Lists the files that are named, and those that `filter` chooses in the directories that are
/// named, apart from the directory `answers`. With no paths, the input is standard input.
pub fn discover(paths: &[impl AsRef<Path>], filter: &Filter, answers: Option<&Path>) -> Discovery {
    let mut found = Discovery::default();
    if paths.is_empty() {
        found.inputs.push(Input::named(STANDARD_INPUT));
    }
    let answers = answers.and_then(|directory| directory.canonicalize().ok());
    for path in paths.iter().map(AsRef::as_ref) {
        if path.as_os_str() != STANDARD_INPUT && path.is_dir() {
            let answers = answers.as_deref();
            DirectoryWalk { filter, answers, ancestors: Vec::new(), found: &mut found }.start(path);
        } else {
            found.inputs.push(Input::named(path));
        }
    }
    found
}

/// A walk through one directory that was named. It follows links, and passes over hidden names.
struct DirectoryWalk<'a> {
    filter: &'a Filter,
    /// This and the ancestors have their links resolved.
    answers: Option<&'a Path>,
    /// The directories that the walk is in now.
    ancestors: Vec<PathBuf>,
    found: &'a mut Discovery,
}

impl DirectoryWalk<'_> {
    fn start(mut self, root: &Path) {
        self.found.has_directory = true;
        let known = self.found.inputs.len() + self.found.errors.len();
        self.enter(root, Path::new(""));
        if self.found.inputs.len() + self.found.errors.len() == known {
            self.found.empty_directories.push(root.to_owned());
        }
    }

    fn enter(&mut self, directory: &Path, relative: &Path) {
        if let Err(error) = self.visit_entries(directory, relative) {
            self.found.errors.push(error.in_file(directory));
        }
    }

    fn visit_entries(&mut self, directory: &Path, relative: &Path) -> Result<(), Error> {
        let real_path = directory.canonicalize().map_err(|why| Error::reading(&why))?;
        if self.ancestors.contains(&real_path) {
            return Err(Error::new(ErrorKind::Read, "cannot read: it is a loop of symbolic links"));
        }
        if !self.ancestors.is_empty() && self.answers == Some(&real_path) {
            return Ok(());
        }
        let entries = sorted_entries(directory).map_err(|why| Error::reading(&why))?;
        self.ancestors.push(real_path);
        for (name, kind) in entries {
            self.visit(directory.join(&name), relative.join(&name), kind);
        }
        self.ancestors.pop();
        Ok(())
    }

    fn visit(&mut self, path: PathBuf, relative: PathBuf, kind: FileType) {
        let is_link = kind.is_symlink();
        let followed =
            if is_link { path.metadata().map(|file| file.file_type()) } else { Ok(kind) };
        match followed {
            Ok(kind) if kind.is_dir() && !self.filter.excludes(&relative) => {
                self.enter(&path, &relative);
            }
            Ok(kind) if kind.is_file() && self.filter.chooses(&relative) => {
                self.found.inputs.push(Input::found(path, relative, is_link));
            }
            Err(why) if self.filter.chooses(&relative) => {
                self.found.errors.push(Error::reading(&why).in_file(&path));
            }
            _ => {}
        }
    }
}

/// The names in a directory that are not hidden, and what each stands for.
fn sorted_entries(directory: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            entries.push((name, entry.file_type()?));
        }
    }
    entries.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
    Ok(entries)
}
