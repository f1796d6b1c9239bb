//! Which files of a directory are inputs.

use std::fmt;
use std::path::Path;

use globset::{Glob, GlobSet};

use crate::model::{Error, ErrorKind, printable};

/// Files with these extensions, in any letter case, and files with none are inputs by default.
const USUAL_EXTENSIONS: [&str; 3] = ["in", "txt", "jsonl"];

/// Chooses the files of a directory by their relative paths. The default chooses `*.in`, `*.txt`,
/// `*.jsonl` and files with no extension. Its [`Display`](fmt::Display) says what it looks for.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    include: Globs,
    exclude: Globs,
}

#[derive(Clone, Debug, Default)]
struct Globs {
    as_written: Vec<String>,
    set: GlobSet,
}

impl Filter {
    /// Chooses the files that match any glob of `include`, or the usual ones if there is none,
    /// unless they or a directory above them match any of `exclude`. A `*` matches `/` too.
    ///
    /// # Errors
    /// If a glob is malformed.
    pub fn new(include: &[impl AsRef<str>], exclude: &[impl AsRef<str>]) -> Result<Self, Error> {
        Ok(Self { include: Globs::new(include)?, exclude: Globs::new(exclude)? })
    }

    pub(super) fn chooses(&self, file: &Path) -> bool {
        let is_included = if self.include.set.is_empty() {
            file.extension().is_none_or(|extension| {
                USUAL_EXTENSIONS.iter().any(|usual| extension.eq_ignore_ascii_case(usual))
            })
        } else {
            self.include.set.is_match(file)
        };
        is_included && !self.excludes(file)
    }

    pub(super) fn excludes(&self, path: &Path) -> bool {
        !self.exclude.set.is_empty() && self.exclude.set.is_match(path)
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.include.set.is_empty() {
            let globs = USUAL_EXTENSIONS.map(|extension| format!("*.{extension}"));
            write!(f, "{} and files with no extension", globs.join(", "))?;
        } else {
            f.write_str(&printable(&self.include.as_written.join(", ")))?;
        }
        if !self.exclude.set.is_empty() {
            write!(f, ", but not {}", printable(&self.exclude.as_written.join(", ")))?;
        }
        Ok(())
    }
}

impl Globs {
    fn new(globs: &[impl AsRef<str>]) -> Result<Self, Error> {
        let malformed =
            |why: globset::Error| Error::new(ErrorKind::Malformed, printable(&why.to_string()));
        let as_written: Vec<String> = globs.iter().map(|glob| glob.as_ref().to_owned()).collect();
        let mut set = GlobSet::builder();
        for glob in &as_written {
            // Shells complete a directory as `./name/`, and no relative path is written so.
            let glob = glob.trim_start_matches("./").trim_end_matches('/');
            set.add(Glob::new(glob).map_err(malformed)?);
        }
        Ok(Self { as_written, set: set.build().map_err(malformed)? })
    }
}
