//! The share of an input that one thread decodes at a time.

use super::cutter::{Cut, Piece, Syntax};
use super::numbers::{Queries, set_boards};
use super::relay::Booking;
use super::{Entry, ReadOptions, Warning};
use crate::io::{json, letters, twiddle};
use crate::model::{Error, Place};
use crate::rotation::rank::{BATCH, Columns};
use crate::rotation::table;

/// How much of an input a chunk is to take, and in what form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portion {
    /// About how much text.
    pub bytes: usize,
    /// Whether other threads take chunks of the same input. If so, a chunk may be empty, and must
    /// be begun or dropped soon after it is filled, as the next one waits for that.
    pub shared: bool,
    /// Whether 3×3 queries may come as [`Item::Queries`].
    pub queries: bool,
}

/// What a chunk holds.
pub(crate) enum Item<'a> {
    /// One instance, or up to a [`BATCH`] of them where they are 3×3 boards.
    Entries(&'a [Entry]),
    Error {
        index: u64,
        id: &'a str,
        error: Error,
    },
    Queries {
        starts: &'a Columns,
        targets: &'a Columns,
        len: usize,
        first_index: u64,
    },
}

/// Some instances that follow each other in an input.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(super) decoder: Decoder,
    /// Set while the chunk's text is still to be loaded.
    pub(super) booking: Option<Booking>,
    /// Reused from one item to the next.
    entries: Vec<Entry>,
    /// The slot among them, and the error, of a bad instance that is still to be handed out.
    pub(super) failure: Option<(usize, Error)>,
    pub(super) takes_queries: bool,
    queries: Queries,
}

impl Chunk {
    /// Decodes the next instances. If the chunk is only booked, the first call loads and cuts it.
    #[inline]
    pub fn next_item(&mut self) -> Option<Item<'_>> {
        if let Some(booking) = self.booking.take() {
            booking.load(&mut self.decoder.cut);
            booking.cut(&mut self.decoder.cut);
        }
        let first_index = self.decoder.cut.index;
        if let Some(len) = self.decode_queries() {
            let [starts, targets] = self.queries.boards();
            return Some(Item::Queries { starts, targets, len, first_index });
        }
        let len = self.decode_group();
        if len > 0 {
            return Some(Item::Entries(&self.entries[..len]));
        }
        let (slot, error) = self.failure.take()?;
        let entry = &self.entries[slot];
        Some(Item::Error { index: entry.index, id: &entry.id, error })
    }

    /// Fills the batch of queries and says how many it has, if queries come next.
    #[inline]
    fn decode_queries(&mut self) -> Option<usize> {
        if !self.takes_queries || self.failure.is_some() {
            return None;
        }
        let cut = &mut self.decoder.cut;
        let Piece::Run(run) = cut.pieces.front_mut()? else { return None };
        let len = run.take_queries(&cut.block, &mut self.queries)?;
        if run.len == 0 {
            cut.pieces.pop_front();
        }
        cut.index += len as u64;
        Some(len)
    }

    /// Fills the first entries, and says how many. A bad instance ends the group, and waits in
    /// `failure` until the good ones before it have gone out.
    #[inline]
    fn decode_group(&mut self) -> usize {
        let mut len = 0;
        while len < BATCH && self.failure.is_none() && (len == 0 || !self.has_queries_next()) {
            if len == self.entries.len() {
                self.entries.push(Entry::default());
            }
            let entry = &mut self.entries[len];
            match self.decoder.next(entry) {
                Some(Ok(())) if entry.instance.size() == table::SIZE => len += 1,
                Some(Ok(())) => return len + 1,
                Some(Err(error)) => self.failure = Some((len, error)),
                None => break,
            }
        }
        len
    }

    #[inline]
    fn has_queries_next(&self) -> bool {
        let next = self.decoder.cut.pieces.front();
        self.takes_queries && matches!(next, Some(Piece::Run(run)) if run.has_queries())
    }

    /// The warnings about the items so far. Other chunks may repeat their causes.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.decoder.cut.warnings.take(self.decoder.name.as_deref())
    }
}

/// Turns the pieces of a cut into entries.
#[derive(Default)]
pub(super) struct Decoder {
    pub cut: Cut,
    pub options: ReadOptions,
    pub name: Option<String>,
    json: json::Parser,
}

impl Decoder {
    /// Fills `entry` with the next instance, or with its index, place and id if it is bad.
    #[inline]
    pub fn next(&mut self, entry: &mut Entry) -> Option<Result<(), Error>> {
        let cut = &mut self.cut;
        let index = cut.index;
        let mut is_used_up = true;
        let outcome = match cut.pieces.front_mut()? {
            Piece::Run(run) => {
                let (place, numbers) = run.take_instance(&cut.block);
                is_used_up = run.len == 0;
                entry.begin(index, place);
                let options = &self.options;
                let resolve = || options.for_puzzle(Some(run.puzzle)).rules.resolve();
                set_boards(entry, run.size, numbers, run.rules.get_or_insert_with(resolve), options)
            }
            Piece::Numbers(found) => {
                entry.begin(index, found.place);
                cut.cells.set_boards(entry, found, &self.options.for_puzzle(Some(found.puzzle)))
            }
            Piece::Text { syntax, range, place, puzzle } => {
                entry.begin(index, *place);
                let text = &cut.text[range.clone()];
                let options = &self.options.for_puzzle(*puzzle);
                match syntax {
                    Syntax::Json => self.json.read(text, options, entry, &mut cut.warnings),
                    Syntax::Letters => letters::read(text, options, entry, &mut cut.warnings),
                    Syntax::Twiddle => twiddle::read(text, *place, options, entry),
                }
            }
            Piece::Failed(error) => {
                entry.begin(index, error.place().unwrap_or(Place::START));
                Err(error.clone())
            }
        };
        if is_used_up {
            cut.pieces.pop_front();
        }
        cut.index += 1;
        Some(outcome.map_err(|error| self.locate(error, entry)))
    }

    /// Says in `error` where it is. Whatever knows no better place is about the whole instance.
    #[cold]
    fn locate(&self, error: Error, entry: &mut Entry) -> Error {
        // A bad instance may have left its boards half filled.
        entry.instance = Entry::default().instance;
        let place = error.place().unwrap_or(entry.place);
        let error = error.at(place).in_instance(entry.index);
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}
