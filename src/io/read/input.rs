//! One reader for every input format.

use std::io::Read;
use std::path::Path;

use super::source::Source;
use super::{Entry, InputFormat, ReadOptions, Warning, WarningKind, reader};
use crate::model::{Error, Place, Rules};
use crate::rotation::rank::Columns;

/// Reads the instances of one input, in any [`InputFormat`].
pub struct Reader {
    inner: reader::Reader,
    name: Option<String>,
}

impl Reader {
    /// Opens a file, whose name errors and warnings then carry.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Source::open(path).map_err(|why| Error::reading(&why).in_file(path))?;
        Ok(Self::from_source(source, options).named(&path.to_string_lossy()))
    }

    /// Reads from a stream. This waits for its first lines.
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self::from_source(Source::stream(input), options)
    }

    fn from_source(source: Source, options: ReadOptions) -> Self {
        let reading = reader::Reading { format: options.format, rules: options.rules.resolve() };
        Self { inner: reader::Reader::new(source, reading), name: None }
    }

    /// Sets the name that errors and warnings carry.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The format that the input is read in.
    pub fn format(&self) -> InputFormat {
        match (self.inner.is_json(), self.inner.is_bnuoj()) {
            (true, _) => InputFormat::Jsonl,
            (_, true) => InputFormat::Bnuoj,
            _ => InputFormat::Grid,
        }
    }

    /// Reads the next instance into `entry`, and says whether there was one.
    ///
    /// # Errors
    /// If the instance is bad. The index, id and place of `entry` are then still set.
    pub fn read(&mut self, entry: &mut Entry) -> Result<bool, Error> {
        self.inner.next(entry).map_err(|error| in_input(error, &self.name))
    }

    /// The warnings that have come up since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let warning = |note: Error| Warning {
            kind: WarningKind::Title,
            key: note.cause().into(),
            file: self.name.clone(),
            place: note.place().unwrap_or(Place::START),
            cause: note.cause().into(),
            hint: None,
        };
        self.inner.notes.drain(..).map(warning).collect()
    }

    /// Gives `chunk` the next instances, and says whether more may follow.
    pub(crate) fn fill(&mut self, chunk: &mut Chunk, portion: Portion) -> bool {
        chunk.len = 0;
        chunk.next = 0;
        chunk.name.clone_from(&self.name);
        chunk.warnings = self.take_warnings();
        let mut bytes = 0;
        while chunk.len == 0 || (bytes < portion.bytes.min(1 << 16) && !self.inner.may_stall()) {
            if chunk.len == chunk.entries.len() {
                chunk.entries.push(Default::default());
            }
            let (entry, rules) = &mut chunk.entries[chunk.len];
            if !self.inner.read(entry) {
                return false;
            }
            *rules = self.inner.rules();
            bytes += 4 * entry.cells() + 1;
            chunk.len += 1;
        }
        true
    }
}

fn in_input(error: Error, name: &Option<String>) -> Error {
    match name {
        Some(name) => error.in_file(name),
        None => error,
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut entry = Entry::default();
        self.read(&mut entry).map(|is_read| is_read.then_some(entry)).transpose()
    }
}

/// How much of an input a chunk is to take, and in what form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portion {
    /// About how much text. A chunk has at least one instance, and at most one block.
    pub bytes: usize,
    /// Whether other threads take chunks of the same input.
    pub shared: bool,
    /// Whether 3×3 queries may come as [`Item::Queries`].
    pub queries: bool,
}

/// What a chunk holds.
pub(crate) enum Item<'a> {
    Entry(&'a Entry),
    Error { index: u64, id: &'a str, error: Error },
    Queries { starts: &'a Columns, targets: &'a Columns, len: usize, first_index: u64 },
}

/// Some instances that follow each other in an input.
#[derive(Default)]
pub(crate) struct Chunk {
    entries: Vec<(Entry, Rules)>,
    len: usize,
    next: usize,
    name: Option<String>,
    warnings: Vec<Warning>,
}

impl Chunk {
    pub fn next_item(&mut self) -> Option<Item<'_>> {
        let (entry, rules) = self.entries[..self.len].get_mut(self.next)?;
        self.next += 1;
        Some(match entry.decode(*rules) {
            Ok(()) => Item::Entry(entry),
            Err(error) => {
                let error = in_input(error, &self.name);
                Item::Error { index: entry.index, id: &entry.id, error }
            }
        })
    }

    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }
}
