//! One input of a batch, and the name of its answer file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::io::{ReadOptions, Reader};
use crate::model::Error;

/// The path that stands for standard input.
pub(super) const STANDARD_INPUT: &str = "-";

/// One input: a file, or standard input.
#[derive(Clone, Debug)]
pub struct Input {
    path: PathBuf,
    relative: PathBuf,
    /// Whether the file was named directly or is a link, and so might go by another name as well.
    pub(super) may_be_alias: bool,
}

impl Input {
    /// The file at `path`, or standard input for `-`.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let relative = path.file_name().map_or(&*path, Path::new).to_owned();
        Self { path, relative, may_be_alias: true }
    }

    /// A file that a walk through a directory came upon.
    pub(super) fn found(path: PathBuf, relative: PathBuf, is_link: bool) -> Self {
        Self { path, relative, may_be_alias: is_link }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is standard input.
    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == STANDARD_INPUT
    }

    /// What answers call the file: its path from the directory in which it was found, with `/`
    /// between the parts, or else its base name.
    pub fn name(&self) -> String {
        String::from_utf8_lossy(&self.portable_name()).into_owned()
    }

    /// The bytes of [`name`](Self::name), which are the same on every platform.
    pub(super) fn portable_name(&self) -> Vec<u8> {
        let parts: Vec<&[u8]> = self.relative.iter().map(OsStr::as_encoded_bytes).collect();
        parts.join(&b'/')
    }

    /// Begins to read the instances.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(&self, options: ReadOptions) -> Result<Reader, Error> {
        if self.is_stdin() {
            return Ok(Reader::new(std::io::stdin(), options).named(STANDARD_INPUT));
        }
        Reader::open(&self.path, options)
    }

    /// Where the file's answers belong under `directory`.
    pub fn answer_file(&self, directory: &Path) -> PathBuf {
        let mut file = directory.join(&self.relative);
        file.set_extension("out");
        file
    }
}
