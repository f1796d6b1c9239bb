//! Finds the input files, and names their answer files.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::io::read::fault::printable;
use crate::io::read::source::Source;

/// One input: a file, or standard input.
#[derive(Clone, Debug)]
pub struct Input {
    /// `-` is standard input.
    pub path: PathBuf,
    /// From the directory that was named, or the base name of a file that was named.
    pub relative: PathBuf,
    /// Whether the file might go by another name as well.
    pub(super) may_be_alias: bool,
}

impl Input {
    pub fn named(path: &Path) -> Self {
        let relative = path.file_name().map_or(path, Path::new).to_owned();
        Self { path: path.to_owned(), relative, may_be_alias: true }
    }

    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// An error is the whole message for the user.
    pub fn open(&self) -> Result<Source, String> {
        let source = if self.is_stdin() {
            Ok(Source::stream(io::stdin()))
        } else {
            Source::open(&self.path)
        };
        source.map_err(|why| format!("{}: cannot read: {why}", self.shown()))
    }

    /// The path, for messages.
    pub fn shown(&self) -> String {
        shown(&self.path)
    }

    /// The relative path with `/` between its parts, on every platform.
    pub fn portable_name(&self) -> Vec<u8> {
        self.relative.iter().map(OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&b'/')
    }

    pub fn answer_file(&self, directory: &Path) -> PathBuf {
        directory.join(self.relative.with_extension("out"))
    }
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The inputs under some paths.
#[derive(Default)]
pub struct Discovery {
    pub inputs: Vec<Input>,
    /// What could not be looked into.
    pub errors: Vec<String>,
    pub has_directory: bool,
}

/// Lists files as they are named, and the inputs in directories in sorted order, apart from those
/// in `answers`. With no paths, the input is standard input.
pub fn discover(paths: &[PathBuf], answers: Option<&Path>) -> Discovery {
    let mut found = Discovery::default();
    let answers = answers.and_then(|directory| directory.canonicalize().ok());
    if paths.is_empty() {
        found.inputs.push(Input::named(Path::new("-")));
    }
    for path in paths {
        if path.as_os_str() != "-" && path.is_dir() {
            found.has_directory = true;
            found.walk(path, answers.as_deref());
        } else {
            found.inputs.push(Input::named(path));
        }
    }
    found
}

impl Discovery {
    fn walk(&mut self, root: &Path, answers: Option<&Path>) {
        let is_answers = |entry: &DirEntry| {
            answers.is_some()
                && entry.file_type().is_dir()
                && entry.path().canonicalize().ok().as_deref() == answers
        };
        // Siblings differ only in their names, so their whole paths sort alike, and need no parsing.
        let walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
        for entry in walk.into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !(is_hidden(entry.path()) || is_answers(entry))
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_input(entry.path()) => {
                    let relative =
                        entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned();
                    self.inputs.push(Input {
                        relative,
                        may_be_alias: entry.path_is_symlink(),
                        path: entry.into_path(),
                    });
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    let cause = error
                        .io_error()
                        .map_or("it is a loop of symbolic links".into(), io::Error::to_string);
                    if error.depth() == 0 || (!is_hidden(path) && (is_input(path) || path.is_dir()))
                    {
                        self.errors.push(format!("{}: cannot read: {cause}", shown(path)));
                    }
                }
            }
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_input(path: &Path) -> bool {
    path.extension().is_none_or(|extension| {
        ["in", "txt", "jsonl"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}
