//! The cheapest way to a new file that is whole or absent: on Linux, a file can be written before it
//! has a name. That saves making and removing a draft's name, which is a quarter of all the time
//! that a directory of tiny files takes.

use std::path::Path;

/// Creates the file `path` with these bytes, and says whether it could. If not, nothing has
/// changed, and a draft will either do the job or tell what is wrong.
#[cfg(target_os = "linux")]
pub fn create(path: &Path, bytes: &[u8]) -> bool {
    use std::fs::File;
    use std::io::Write;
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::Relaxed;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
    use rustix::io::Errno;

    /// Kernels before 6.10 let only root give such a file its name.
    static MAY_NAME: AtomicBool = AtomicBool::new(true);

    if !MAY_NAME.load(Relaxed) {
        return false;
    }
    let directory = crate::store::atomic::directory_of(path);
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(mut file) = open(directory, flags, Mode::from_raw_mode(0o666)).map(File::from) else {
        return false;
    };
    if file.write_all(bytes).is_err() {
        return false;
    }
    let naming = linkat(&file, c"", CWD, path, AtFlags::EMPTY_PATH);
    if naming == Err(Errno::NOENT) {
        MAY_NAME.store(false, Relaxed);
    }
    naming.is_ok()
}

#[cfg(not(target_os = "linux"))]
pub fn create(_: &Path, _: &[u8]) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_made_whole_or_not_at_all_and_never_replaced() {
        let directory = tempfile::tempdir().unwrap();
        let new = directory.path().join("new");
        let is_made = create(&new, b"whole");
        assert_eq!(fs::read(&new).ok(), is_made.then(|| b"whole".to_vec()));

        let old = directory.path().join("old");
        fs::write(&old, "kept").unwrap();
        assert!(!create(&old, b"other"));
        assert_eq!(fs::read(&old).unwrap(), b"kept");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1 + usize::from(is_made));
    }
}
