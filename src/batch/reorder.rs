//! Puts the output of many workers back in order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;

/// A worker that finds this many bytes parked waits for its turn.
const MOST_PARKED: usize = 12 << 20;
/// What a parked parcel costs beyond its bytes.
const OVERHEAD: usize = 256;

/// A parcel's place in the output. Files are read in chunks, whose answers are written in parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    pub file: usize,
    pub chunk: u64,
    pub part: u64,
}

/// What a parcel is the last of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ends {
    #[default]
    Nothing,
    Chunk,
    File,
}

impl Ticket {
    /// The ticket of the parcel that follows this one.
    pub fn next(self, ends: Ends) -> Self {
        match ends {
            Ends::Nothing => Self { part: self.part + 1, ..self },
            Ends::Chunk => Self { chunk: self.chunk + 1, part: 0, ..self },
            Ends::File => Self { file: self.file + 1, chunk: 0, part: 0 },
        }
    }
}

/// What comes with a parcel's bytes.
pub trait Note {
    fn ends(&self) -> Ends;

    /// Roughly the memory that the note holds.
    fn bytes(&self) -> usize;
}

/// Where parcels go, once it is their turn.
pub trait Sink {
    type Note: Note;

    /// Returns whether it can take more.
    fn write(&mut self, bytes: &[u8], note: Self::Note) -> bool;
}

/// Takes parcels in any order, and gives them to a sink in the order of their tickets.
pub struct Reorder<S: Sink> {
    queue: Mutex<Queue<S::Note>>,
    advanced: Condvar,
    /// Only the worker whose turn it is takes this, so nobody waits for a slow write to park.
    sink: Mutex<S>,
    is_closed: AtomicBool,
}

struct Queue<N> {
    next: Ticket,
    parked: BTreeMap<Ticket, Parcel<N>>,
    parked_bytes: usize,
    spare_buffers: Vec<Vec<u8>>,
    /// How many workers wait. Waking nobody would still cost a system call.
    waiting: usize,
}

struct Parcel<N> {
    buffer: Vec<u8>,
    len: usize,
    note: N,
    /// Whether the buffer was a worker's own, and can serve as one again.
    is_swapped: bool,
}

impl<N: Note> Parcel<N> {
    fn cost(&self) -> usize {
        OVERHEAD + self.buffer.len() + self.note.bytes()
    }
}

impl<S: Sink> Reorder<S> {
    pub fn new(sink: S) -> Self {
        let queue = Queue {
            next: Ticket::default(),
            parked: BTreeMap::new(),
            parked_bytes: 0,
            spare_buffers: Vec::new(),
            waiting: 0,
        };
        Self {
            queue: Mutex::new(queue),
            advanced: Condvar::new(),
            sink: Mutex::new(sink),
            is_closed: AtomicBool::new(false),
        }
    }

    pub fn into_sink(self) -> S {
        self.sink.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops every parcel from now on, and frees the workers that wait for their turn.
    pub fn close(&self) {
        // Under the lock, so that no worker is between looking at the flag and going to sleep.
        let _queue = lock(&self.queue);
        self.is_closed.store(true, Relaxed);
        self.advanced.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Writes the first `len` bytes of `buffer` if it is their turn, and else parks them. A buffer
    /// that is well filled is swapped for another of its size, not copied.
    pub fn deliver(&self, ticket: Ticket, buffer: &mut Vec<u8>, len: usize, note: S::Note) {
        let mut queue = lock(&self.queue);
        while queue.next != ticket && queue.parked_bytes > MOST_PARKED && !self.is_closed() {
            queue.waiting += 1;
            queue = self.advanced.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.waiting -= 1;
        }
        if self.is_closed() {
            return;
        }
        if queue.next != ticket {
            return queue.park(ticket, buffer, len, note);
        }
        drop(queue);
        let next = self.write(ticket, &buffer[..len], note);
        self.write_parked(next);
    }

    /// Makes it the turn of `ticket`, and writes on for as long as the next parcel is parked.
    fn write_parked(&self, mut ticket: Ticket) {
        let mut emptied = None;
        loop {
            let mut queue = lock(&self.queue);
            queue.next = ticket;
            queue.spare_buffers.extend(emptied);
            let parcel = queue.parked.remove(&ticket);
            queue.parked_bytes -= parcel.as_ref().map_or(0, Parcel::cost);
            if queue.waiting > 0 {
                self.advanced.notify_all();
            }
            drop(queue);
            let Some(parcel) = parcel.filter(|_| !self.is_closed()) else { return };
            ticket = self.write(ticket, &parcel.buffer[..parcel.len], parcel.note);
            emptied = parcel.is_swapped.then_some(parcel.buffer);
        }
    }

    /// Returns the ticket that comes next.
    fn write(&self, ticket: Ticket, bytes: &[u8], note: S::Note) -> Ticket {
        let next = ticket.next(note.ends());
        if !lock(&self.sink).write(bytes, note) {
            self.close();
        }
        next
    }
}

impl<N: Note> Queue<N> {
    fn park(&mut self, ticket: Ticket, buffer: &mut Vec<u8>, len: usize, note: N) {
        let is_swapped = len >= buffer.len() / 4;
        let buffer = if is_swapped {
            let spare = self.spare_buffers.pop().unwrap_or_else(|| vec![0; buffer.len()]);
            std::mem::replace(buffer, spare)
        } else {
            buffer[..len].to_vec()
        };
        let parcel = Parcel { buffer, len, note, is_swapped };
        self.parked_bytes += parcel.cost();
        self.parked.insert(ticket, parcel);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Note for Ends {
        fn ends(&self) -> Ends {
            *self
        }

        fn bytes(&self) -> usize {
            0
        }
    }

    impl Sink for Vec<u8> {
        type Note = Ends;

        fn write(&mut self, bytes: &[u8], _: Ends) -> bool {
            self.extend_from_slice(bytes);
            true
        }
    }

    fn part(part: u64) -> Ticket {
        Ticket { part, ..Ticket::default() }
    }

    /// Fills the queue behind a first parcel that has not come, then runs `free` once a further
    /// worker is waiting. Returns what was written.
    fn with_a_waiting_worker(free: impl FnOnce(&Reorder<Vec<u8>>)) -> Vec<u8> {
        let reorder = Reorder::new(Vec::new());
        reorder.deliver(part(1), &mut vec![1; MOST_PARKED], MOST_PARKED, Ends::Nothing);
        std::thread::scope(|scope| {
            scope.spawn(|| reorder.deliver(part(2), &mut vec![2], 1, Ends::File));
            while lock(&reorder.queue).waiting == 0 {
                std::thread::yield_now();
            }
            assert_eq!(lock(&reorder.queue).parked.len(), 1);
            free(&reorder);
        });
        reorder.into_sink()
    }

    #[test]
    fn a_worker_that_is_far_ahead_waits_until_the_writer_catches_up() {
        let written = with_a_waiting_worker(|reorder| {
            reorder.deliver(part(0), &mut vec![0], 1, Ends::Nothing)
        });
        assert!(written.len() == MOST_PARKED + 2 && written.is_sorted());
    }

    #[test]
    fn closing_frees_a_waiting_worker_and_drops_its_piece() {
        assert!(with_a_waiting_worker(Reorder::close).is_empty());
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn pieces_come_out_in_order_however_they_go_in(
            order in Just((0..30).collect::<Vec<usize>>()).prop_shuffle(),
            ends in prop::collection::vec(prop::sample::select(&[Ends::Nothing, Ends::Chunk, Ends::File][..]), 30),
            lens in prop::collection::vec(0..=16usize, 30),
        ) {
            let mut tickets = vec![Ticket::default()];
            for index in 0..29 {
                tickets.push(tickets[index].next(ends[index]));
            }
            let reorder = Reorder::new(Vec::new());
            let mut buffer = vec![0; 16];
            for index in order {
                buffer.fill(index as u8);
                reorder.deliver(tickets[index], &mut buffer, lens[index], ends[index]);
                prop_assert_eq!(buffer.len(), 16);
            }
            prop_assert_eq!(lock(&reorder.queue).parked_bytes, 0);
            let expected: Vec<u8> = (0..30).flat_map(|index| vec![index as u8; lens[index]]).collect();
            prop_assert_eq!(reorder.into_sink(), expected);
        }
    }
}
