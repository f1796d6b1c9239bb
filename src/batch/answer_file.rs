//! One input's answer file, which appears whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::unnamed;
use crate::store::atomic::AtomicFile;

pub struct AnswerFile {
    path: PathBuf,
    /// Whether it is known that there was no such file before.
    is_new: bool,
    /// Made when the first bytes come.
    draft: Option<AtomicFile>,
}

impl AnswerFile {
    pub fn new(path: PathBuf, is_new: bool) -> Self {
        Self { path, is_new, draft: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = self.take_draft()?;
        draft.write_all(bytes)?;
        self.draft = Some(draft);
        Ok(())
    }

    /// Writes the last bytes, and puts the file in its place.
    pub fn finish(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_new && self.draft.is_none() && unnamed::create(&self.path, bytes) {
            return Ok(());
        }
        let mut draft = self.take_draft()?;
        draft.write_all(bytes)?;
        draft.commit()
    }

    fn take_draft(&mut self) -> io::Result<AtomicFile> {
        self.draft.take().map_or_else(|| AtomicFile::replacing(self.path.clone()), Ok)
    }
}
