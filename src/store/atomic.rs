//! A file that appears whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::search::scatter;

const DRAFT_PREFIX: &str = ".gridturn-";
const DRAFT_SUFFIX: &str = ".tmp";

/// A file that appears under its name only when it is committed, and then whole.
///
/// Until then it is a hidden draft beside its destination. Dropping it removes the draft.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// `None` once the draft is renamed, and for a device or a pipe, which is written through.
    draft: Option<PathBuf>,
    destination: PathBuf,
}

impl AtomicFile {
    /// Begins to replace `destination`, making its directory if need be. A link is followed, and a
    /// device or a pipe is written through, since a rename would destroy them.
    ///
    /// # Errors
    /// If the draft cannot be made.
    pub fn create(destination: &Path) -> io::Result<Self> {
        if destination.metadata().is_ok_and(|found| !found.is_file()) {
            let file = File::options().write(true).open(destination)?;
            return Ok(Self { file, draft: None, destination: destination.to_owned() });
        }
        Self::replacing(destination.canonicalize().unwrap_or_else(|_| destination.to_owned()))
    }

    /// Begins to replace the name `destination`, whatever it stands for now.
    pub(crate) fn replacing(destination: PathBuf) -> io::Result<Self> {
        let directory = directory_of(&destination);
        let tag = owner_tag(&destination);
        let unique = RandomState::new().hash_one(0);
        let draft = directory.join(format!("{DRAFT_PREFIX}{tag}-{unique:016x}{DRAFT_SUFFIX}"));
        let file = match File::create_new(&draft) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => {
                fs::create_dir_all(directory)?;
                File::create_new(&draft)?
            }
            outcome => outcome?,
        };
        // The lock marks the draft as in use. Some network file systems have none; go on without.
        let _ = file.try_lock();
        Ok(Self { file, draft: Some(draft), destination })
    }

    /// Puts the file in its place, replacing what was there.
    ///
    /// # Errors
    /// If the draft cannot be renamed.
    pub fn commit(mut self) -> io::Result<()> {
        if let Some(draft) = &self.draft {
            fs::rename(draft, &self.destination)?;
        }
        self.draft = None;
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            // If this fails, the next run finds a stale draft and removes it.
            let _ = fs::remove_file(draft);
        }
    }
}

/// Writes a file whole, from its parts.
pub fn write(destination: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut file = AtomicFile::create(destination)?;
    for part in parts {
        file.write_all(part)?;
    }
    file.commit()
}

/// Whether names that differ only in case are one file in `directory`, or would be once it is made.
pub fn folds_case(directory: &Path) -> bool {
    let nearest = directory.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new("."));
    let Ok(probe) = AtomicFile::replacing(nearest.join("probe")) else { return false };
    let name = probe.draft.as_deref().and_then(Path::file_name).unwrap_or_default();
    nearest.join(name.to_ascii_uppercase()).exists()
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The part of a draft's name that says which file it is for. A hash keeps long names legal.
pub fn owner_tag(destination: &Path) -> String {
    let name = destination.file_name().unwrap_or_default().as_encoded_bytes();
    let hash = name.iter().fold(0, |hash, &byte| scatter(hash ^ u64::from(byte)));
    format!("{hash:016x}")
}

/// Removes the drafts that killed processes left in `directory`, for the owners picked by tag.
pub fn remove_stale_drafts(directory: &Path, mut is_ours: impl FnMut(&str) -> bool) {
    let Ok(entries) = fs::read_dir(directory) else { return };
    for entry in entries.flatten() {
        if tag_of_draft(&entry.file_name()).is_some_and(&mut is_ours) && is_stale(&entry.path()) {
            // Someone else may have removed it first.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Only a lock that is granted proves that nobody is writing. NFS grants one only to a writer.
fn is_stale(draft: &Path) -> bool {
    File::options().write(true).open(draft).is_ok_and(|file| file.try_lock().is_ok())
}

fn tag_of_draft(name: &OsStr) -> Option<&str> {
    let middle = name.to_str()?.strip_prefix(DRAFT_PREFIX)?.strip_suffix(DRAFT_SUFFIX)?;
    Some(middle.split_once('-')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_draft_survives_a_clean_up_and_an_abandoned_one_does_not() {
        let directory = tempfile::tempdir().unwrap();
        let destination = directory.path().join("x.out");
        let abandoned =
            directory.path().join(format!(".gridturn-{}-0.tmp", owner_tag(&destination)));
        fs::write(&abandoned, "half").unwrap();
        let mut live = AtomicFile::create(&destination).unwrap();
        live.write_all(b"whole").unwrap();

        remove_stale_drafts(directory.path(), |_| true);
        assert!(!abandoned.exists() && !destination.exists());
        live.commit().unwrap();
        assert_eq!(fs::read(&destination).unwrap(), b"whole");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
