//! The directory in which built tables are kept.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::atomic;
use super::sealed::{Spec, Table};
use crate::model::Budget;

/// `gridturn` under `XDG_CACHE_HOME`, or else under the system's cache directory for this user.
pub fn default_directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    Some(chosen.filter(|path| path.is_absolute()).or_else(dirs::cache_dir)?.join("gridturn"))
}

/// Maps a cached table. One that is missing or damaged is built and saved; where it cannot be
/// saved, it is used from memory. `None` if `build` gives up.
pub fn open_or_build(
    directory: Option<&Path>,
    spec: &Spec,
    budget: &Budget,
    build: impl FnOnce() -> Option<Vec<u8>>,
) -> Option<Table> {
    let Some(directory) = directory else { return build().map(Table::InMemory) };
    let path = directory.join(&spec.name);
    if let Ok(table) = spec.open(&path) {
        return Some(table);
    }
    // The lock only saves work: a second process waits, then finds the table there.
    let _lock = lock(directory, spec, budget);
    if let Ok(table) = spec.open(&path) {
        return Some(table);
    }
    let tag = atomic::owner_tag(&path);
    atomic::remove_stale_drafts(directory, |owner| owner == tag);
    let bytes = build()?;
    let saved = spec.save(&path, &bytes).and_then(|()| spec.open(&path));
    Some(saved.unwrap_or(Table::InMemory(bytes)))
}

/// Waits until no other process is building this table, or the budget is cancelled.
fn lock(directory: &Path, spec: &Spec, budget: &Budget) -> Option<File> {
    fs::create_dir_all(directory).ok()?;
    let file = File::create(directory.join(format!(".{}.lock", spec.name))).ok()?;
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !budget.is_cancelled() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Some(file)
}
