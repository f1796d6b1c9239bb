//! One reader for every input format.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::chunk::Decoder;
use super::cutter::{Cutter, Piece};
use super::relay::{Booking, Relay};
use super::source::Source;
use super::supply::{SharedFile, Supply};
use super::{Chunk, Entry, InputFormat, Portion, ReadOptions, Warning, Warnings};
use crate::model::{Error, Puzzle};
use crate::rotation::table;
use crate::solver::counts::is_query;

/// The numbers of more text would leave the processor's cache before they are used. Only queries
/// are answered so quickly that fewer, larger chunks pay.
const LARGEST_PORTION: usize = 64 << 10;
/// How much [`Reader::read`] cuts at a time.
const OWN_PORTION: Portion = Portion { bytes: LARGEST_PORTION, shared: false, queries: false };
/// A smaller portion is not worth a system call of its own.
const SMALLEST_BOOKING: usize = 8 << 10;

/// Reads the instances of one input, in any [`InputFormat`].
///
/// A bad instance gives an error, and the next is read all the same wherever its start is certain.
///
/// ```
/// use gridturn::io::{ReadOptions, Reader};
///
/// let text = "1 2\n7 8\n8 7\n";
/// for entry in Reader::new(text.as_bytes(), ReadOptions::default()) {
///     assert_eq!(entry?.instance.size().cols, 2);
/// }
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct Reader {
    relay: Arc<Relay>,
    options: ReadOptions,
    format: InputFormat,
    name: Option<String>,
    /// Set if chunks can load their own text.
    file: Option<SharedFile>,
    bookings: u64,
    /// The offset up to which the input has been handed out.
    handed_out: u64,
    /// What [`Self::read`] takes its instances from.
    decoder: Option<Box<Decoder>>,
    warnings: Warnings,
}

impl Reader {
    /// Opens a file, whose name errors and warnings then carry.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let supply = Supply::open(path).map_err(|why| Error::reading(&why).in_file(path))?;
        let cutter = Cutter::new(Source::new(supply), options);
        Ok(Self::with_cutter(cutter, options).named(&path.to_string_lossy()))
    }

    /// Reads from a stream. This waits for its first lines.
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        let cutter = match Supply::stream(input) {
            Ok(supply) => Cutter::new(Source::new(supply), options),
            Err(why) => {
                let nothing = Source::new(Supply::Stream(Box::new(io::empty())));
                Cutter::failed(nothing, options, Error::reading(&why))
            }
        };
        Self::with_cutter(cutter, options)
    }

    fn with_cutter(cutter: Cutter, options: ReadOptions) -> Self {
        Self {
            options,
            format: cutter.format(),
            name: None,
            file: cutter.file_of_numbers(),
            bookings: 0,
            handed_out: cutter.position(),
            decoder: None,
            warnings: Warnings::default(),
            relay: Arc::new(Relay::new(cutter)),
        }
    }

    /// Sets the name that errors and warnings carry.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        name.clone_into(self.name.get_or_insert_default());
        self
    }

    /// The format that the input is read in.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// Reads the next instance into `entry`, and says whether there was one.
    ///
    /// # Errors
    /// If the instance is bad. The index, id and place of `entry` are then still set.
    pub fn read(&mut self, entry: &mut Entry) -> Result<bool, Error> {
        let mut decoder = self.decoder.take().unwrap_or_default();
        if decoder.cut.pieces.is_empty() {
            self.prepare(&mut decoder);
            self.cut_now(&mut decoder, OWN_PORTION);
        }
        let outcome = decoder.next(entry);
        self.warnings.absorb(&mut decoder.cut.warnings);
        self.decoder = Some(decoder);
        outcome.transpose().map(|read| read.is_some())
    }

    /// The warnings that have come up since the last call, each cause only once.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        if self.decoder.is_none() {
            self.warnings.absorb(self.relay.lock().cutter.warnings());
        }
        self.warnings.take(self.name.as_deref())
    }

    /// Gives `chunk` the next instances, and says whether more may follow.
    pub(crate) fn fill(&mut self, chunk: &mut Chunk, portion: Portion) -> bool {
        chunk.takes_queries = portion.queries && self.allows_queries();
        // Only with no size before them can queries be told by their spacing alone.
        let are_bare = chunk.takes_queries && self.format == InputFormat::Bnuoj;
        let bytes = if are_bare { portion.bytes } else { portion.bytes.min(LARGEST_PORTION) };
        let portion = Portion { bytes, queries: are_bare, ..portion };
        self.prepare(&mut chunk.decoder);
        chunk.failure = None;
        chunk.booking = self.book(portion);
        match chunk.booking {
            // The chunk will load and cut its own text, and the last of a file is never booked.
            Some(_) => true,
            None => self.cut_now(&mut chunk.decoder, portion),
        }
    }

    /// Whether the options leave a 3×3 rotation pair as the table has it.
    fn allows_queries(&self) -> bool {
        let rules = self.options.for_puzzle(Some(Puzzle::Rotation)).rules.resolve();
        self.options.has_targets() && is_query(&rules, table::SIZE)
    }

    fn prepare(&self, decoder: &mut Decoder) {
        decoder.cut.clear();
        decoder.options = self.options;
        decoder.name.clone_from(&self.name);
    }

    /// Books the next stretch of the file, if that is worth while. The last is never booked, so
    /// that the caller learns of the end together with the last instances.
    fn book(&mut self, portion: Portion) -> Option<Booking> {
        let file = self.file.as_ref()?;
        let range = self.handed_out..self.handed_out + portion.bytes as u64;
        let is_worth_it = portion.shared && portion.bytes >= SMALLEST_BOOKING;
        if !is_worth_it || range.end >= file.len || self.relay.has_ended() {
            return None;
        }
        let turn = self.bookings;
        self.bookings += 1;
        self.handed_out = range.end;
        let relay = Arc::clone(&self.relay);
        Some(Booking { relay, turn, file: file.clone(), range, queries: portion.queries })
    }

    /// Cuts a portion after all that are booked, and says whether more may follow.
    fn cut_now(&mut self, decoder: &mut Decoder, portion: Portion) -> bool {
        match self.relay.wait_for(self.bookings) {
            Ok(mut baton) => {
                baton.cutter.cut_portion(&mut decoder.cut, portion);
                self.handed_out = baton.cutter.position();
                !baton.cutter.has_ended()
            }
            Err(error) => {
                decoder.cut.pieces.push_back(Piece::Failed(error));
                false
            }
        }
    }

    /// Cuts the whole input into chunks of `bytes`, as the threads of a batch would, and returns
    /// the time of the steps that they cannot take side by side. It serves the benchmarks.
    #[doc(hidden)]
    pub fn serial_time(mut self, bytes: usize) -> Duration {
        let portion = Portion { bytes, shared: true, queries: true };
        let mut chunk = Chunk::default();
        let mut serial = Duration::ZERO;
        loop {
            let began = Instant::now();
            let has_more = self.fill(&mut chunk, portion);
            serial += began.elapsed();
            if let Some(booking) = chunk.booking.take() {
                booking.load(&mut chunk.decoder.cut);
                let began = Instant::now();
                booking.cut(&mut chunk.decoder.cut);
                serial += began.elapsed();
            }
            if !has_more {
                return serial;
            }
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut entry = Entry::default();
        self.read(&mut entry).map(|is_read| is_read.then_some(entry)).transpose()
    }
}
