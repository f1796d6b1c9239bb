//! The look-up tables that solvers share, each opened when it is first needed.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::model::{Budget, Direction, Error, ErrorKind, Meter, Progress, Size};
use crate::rotation::{distances, table};
use crate::search::pattern::{self, Space};
use crate::store::cache;
use crate::store::sealed::{Spec, Table};

/// Where the look-up tables come from. Clones share the tables that have been opened.
///
/// By default they are kept in the user's cache directory, and built there on first use.
#[derive(Clone, Default)]
pub struct Tables(Arc<Shared>);

#[derive(Default)]
struct Shared {
    cache: Cache,
    /// The 3×3 table, if the user named one.
    file: Option<PathBuf>,
    three_by_three: OnceLock<Result<Arc<Table>, Error>>,
    by_name: Mutex<FxHashMap<String, Arc<SharedValue>>>,
}

/// Locked while its value is made, so that other threads wait for that and make no second one.
type SharedValue = Mutex<Option<Arc<dyn Any + Send + Sync>>>;

#[derive(Clone, Default)]
enum Cache {
    #[default]
    OfUser,
    Directory(PathBuf),
    None,
}

impl Tables {
    /// Tables that are built in memory when needed, and never touch the disk.
    pub fn in_memory() -> Self {
        Self(Arc::new(Shared { cache: Cache::None, ..Shared::default() }))
    }

    /// Tables that are kept in `directory`.
    pub fn cached_in(directory: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Shared { cache: Cache::Directory(directory.into()), ..Shared::default() }))
    }

    /// Takes the 3×3 table from `file`. If that is missing or damaged, it is an error to need the
    /// table; the file is not rebuilt unasked.
    #[must_use]
    pub fn with_table_file(self, file: impl Into<PathBuf>) -> Self {
        let cache = self.0.cache.clone();
        Self(Arc::new(Shared { cache, file: Some(file.into()), ..Shared::default() }))
    }

    /// Writes the 3×3 table afresh, to the named file or else to the cache, and returns where.
    ///
    /// # Errors
    /// If there is neither, or the file cannot be written.
    pub fn rebuild_table(&self) -> Result<PathBuf, Error> {
        let spec = table::spec();
        let cached = || Some(self.directory()?.join(&spec.name));
        let Some(file) = self.0.file.clone().or_else(cached) else {
            return Err(Error::new(ErrorKind::Table, "there is no cache directory"));
        };
        spec.save(&file, &table::build()).map_err(|why| Error::writing(&why).in_file(&file))?;
        Ok(file)
    }

    /// Proves every entry of the 3×3 table against its neighbours, and returns how many there are.
    ///
    /// # Errors
    /// If the table cannot be had, or an entry is wrong.
    pub fn check_table(&self) -> Result<usize, Error> {
        let table = self.three_by_three()?;
        table::check(table)?;
        Ok(table.len())
    }

    /// How many arrangements of a rotation board's distinct tiles lie 0, 1, 2… turns from any one of
    /// them, with 2×2 blocks. It reads the board's table, which is built within `budget` if need be.
    ///
    /// ```
    /// use gridturn::{Budget, Direction, Size, Tables};
    ///
    /// let tables = Tables::in_memory();
    /// let boards = tables.histogram(Size::new(2, 3), Direction::Both, &Budget::default())?;
    /// assert_eq!(boards, [1, 4, 10, 22, 42, 33, 7, 1]);
    /// # Ok::<(), gridturn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board has no cells or more than 10, or its table cannot be had.
    pub fn histogram(
        &self,
        size: Size,
        direction: Direction,
        budget: &Budget,
    ) -> Result<Vec<u64>, Error> {
        distances::histogram(size, direction, self, &Meter::new(budget.clone()))
    }

    /// The 3×3 table, mapped by the first call.
    #[inline]
    pub(crate) fn three_by_three(&self) -> Result<&Arc<Table>, Error> {
        let table = self.0.three_by_three.get_or_init(|| match &self.0.file {
            Some(file) => open_named(file).map(Arc::new),
            None => Ok(Arc::new(self.load_small(&table::spec(), table::build))),
        });
        table.as_ref().map_err(Error::clone)
    }

    /// The value called `name`, which the first caller makes and all others share. If `make` gives
    /// up, the next caller tries again. The time limit stands still meanwhile.
    pub(crate) fn shared<T: Any + Send + Sync>(
        &self,
        name: &str,
        meter: &Meter,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<Arc<T>> {
        let mut slots = self.0.by_name.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(name.to_owned()).or_default());
        drop(slots);
        let value = meter.pause_for(|| {
            let mut value = slot.lock().unwrap_or_else(PoisonError::into_inner);
            if value.is_none() {
                *value = Some(Arc::new(make()?));
            }
            value.clone()
        })?;
        Some(value.downcast().expect("one name stands for one type"))
    }

    /// Whether the cache has a file of this table's name, whole or not.
    pub(crate) fn is_stored(&self, spec: &Spec) -> bool {
        self.directory().is_some_and(|directory| directory.join(&spec.name).exists())
    }

    /// The 3×3 table's file, if one was named.
    pub(crate) fn table_file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Maps a table from the cache, or else builds it on this thread, which takes a moment at most.
    pub(crate) fn load_small(&self, spec: &Spec, build: impl FnOnce() -> Vec<u8>) -> Table {
        let never_cancelled = Budget::default();
        let build = || Some(build());
        cache::open_or_build(self.directory().as_deref(), spec, &never_cancelled, build)
            .expect("the build does not give up")
    }

    /// Maps a table from the cache, or else builds it with `scratch_bytes` of memory besides its
    /// own. Rayon's iterators in `build` run on the budget's threads. `None` if the build was
    /// cancelled, or could not have its memory.
    pub(crate) fn load(
        &self,
        spec: &Spec,
        scratch_bytes: usize,
        meter: &Meter,
        build: impl FnOnce(&TableBuild) -> Option<Vec<u8>> + Send,
    ) -> Option<Table> {
        let budget = meter.budget();
        let mut lease = None;
        cache::open_or_build(self.directory().as_deref(), spec, budget, || {
            lease = Some(meter.lease_whole(spec.len + scratch_bytes)?);
            let watch = TableBuild { spec, budget };
            watch.report(0, 1);
            let bytes = budget.in_parallel(usize::MAX, || build(&watch));
            watch.tell(1, 1);
            bytes.ok()?
        })
    }

    /// [`load`](Self::load) for the pattern database of a space, which is made only for a build.
    pub(crate) fn load_pattern<S: Space>(
        &self,
        spec: &Spec,
        meter: &Meter,
        space: impl FnOnce() -> S + Send,
    ) -> Option<Table> {
        self.load(spec, pattern::scratch_bytes(spec.len), meter, |build| {
            let report = |done| build.report(done, spec.len);
            pattern::distances(&space(), || build.is_cancelled(), report)
        })
    }

    fn directory(&self) -> Option<PathBuf> {
        match &self.0.cache {
            Cache::OfUser => cache::default_directory(),
            Cache::Directory(directory) => Some(directory.clone()),
            Cache::None => None,
        }
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tables").field("directory", &self.directory()).finish_non_exhaustive()
    }
}

/// A table build's link to the budget, for all of its threads.
pub struct TableBuild<'a> {
    spec: &'a Spec,
    budget: &'a Budget,
}

impl TableBuild<'_> {
    /// Whether to give up. Ask at least a few times a second.
    pub fn is_cancelled(&self) -> bool {
        self.budget.is_cancelled()
    }

    /// Tells how far the build has come.
    pub fn report(&self, done: usize, total: usize) {
        // Only `Tables::load` says that a build is over.
        if done < total {
            self.tell(done as u64, total as u64);
        }
    }

    fn tell(&self, done: u64, total: u64) {
        let bytes = self.spec.len as u64;
        self.budget.tell(Progress::Table { name: &self.spec.name, bytes, done, total });
    }
}

fn open_named(file: &Path) -> Result<Table, Error> {
    let file_name = file.display();
    table::spec()
        .open(file)
        .map_err(|why| Error::Table(format!("cannot use the table {file_name}: {why}")))
}
