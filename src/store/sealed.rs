//! Tables on disk: mapped into memory, and trusted only after length and checksum agree.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use super::atomic;

/// What a table file must be.
pub struct Spec {
    /// The file's name in the cache. A table whose meaning changes gets a new name.
    pub name: String,
    pub len: usize,
    pub seal: Seal,
}

/// Where a table's CRC-32 is kept.
#[derive(Clone, Copy)]
pub enum Seal {
    /// In the program: the file is the bare table.
    Known(u32),
    /// In four little-endian bytes after the table. It covers the name too, so that one table
    /// cannot pass for another.
    Trailing,
}

/// A table's bytes.
pub enum Table {
    Mapped { map: Mmap, len: usize },
    InMemory(Vec<u8>),
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped { map, len } => &map[..*len],
            Self::InMemory(bytes) => bytes,
        }
    }
}

impl Spec {
    /// Maps the file at `path`, if it is this table.
    pub fn open(&self, path: &Path) -> io::Result<Table> {
        let damaged = |why: String| io::Error::new(io::ErrorKind::InvalidData, why);
        let expected = self.len + if matches!(self.seal, Seal::Trailing) { 4 } else { 0 };
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(damaged("it is not a regular file".into()));
        }
        let map = map(&File::open(path)?)?;
        if map.len() != expected {
            return Err(damaged(format!("it has {} bytes, not {expected}", map.len())));
        }
        let (table, trailer) = map.split_at(self.len);
        let intact = match self.seal {
            Seal::Known(checksum) => crc32fast::hash(table) == checksum,
            Seal::Trailing => trailer == self.trailer(table),
        };
        if !intact {
            return Err(damaged("its checksum is wrong".into()));
        }
        Ok(Table::Mapped { map, len: self.len })
    }

    pub fn save(&self, path: &Path, table: &[u8]) -> io::Result<()> {
        match self.seal {
            Seal::Known(_) => atomic::write(path, &[table]),
            Seal::Trailing => atomic::write(path, &[table, &self.trailer(table)]),
        }
    }

    fn trailer(&self, table: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.name.as_bytes());
        hasher.update(table);
        hasher.finalize().to_le_bytes()
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapping is sound while the file does not change. Tables are only ever replaced by
    // rename, which leaves the mapped file as it is; the manual tells users to do the same.
    unsafe { Mmap::map(file) }
}
