//! Lets many threads read one file of numbers.
//!
//! A thread books a stretch of the file, loads it and finds its numbers, all by itself. Only then
//! does it need the cutter, which is passed on in the order of the bookings, and held briefly.
//!
//! ```text
//!  thread 1   load 1 ▓ solve 1 ......... load 3 ▓ solve 3 .....
//!  thread 2    load 2 ▓ solve 2 ......... load 4 ▓ solve 4 ....      ▓ has the cutter
//! ```

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::cutter::{Cut, Cutter, Piece};
use super::supply::SharedFile;
use crate::model::Error;

pub struct Relay {
    baton: Mutex<Baton>,
    passed: Condvar,
    has_ended: AtomicBool,
}

pub struct Baton {
    pub cutter: Cutter,
    /// How many bookings have had the cutter.
    turn: u64,
    /// The first booking that was dropped before its turn was over. No later one can have a turn.
    dropped: Option<u64>,
    /// How many threads sleep until the next turn.
    waiting: usize,
}

impl Relay {
    pub fn new(cutter: Cutter) -> Self {
        Self {
            baton: Mutex::new(Baton { cutter, turn: 0, dropped: None, waiting: 0 }),
            passed: Condvar::new(),
            has_ended: AtomicBool::new(false),
        }
    }

    /// Whether a booking has met the end of the input, or an error that ends it.
    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Relaxed)
    }

    /// The baton, whoever's turn it is.
    pub fn lock(&self) -> MutexGuard<'_, Baton> {
        // A thread that panics with the baton drops its booking, which keeps others off the cutter.
        self.baton.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until so many bookings have had their turn. An error says that they never will.
    pub fn wait_for(&self, turn: u64) -> Result<MutexGuard<'_, Baton>, Error> {
        let mut baton = self.lock();
        while baton.turn < turn {
            if baton.dropped.is_some_and(|dropped| dropped < turn) {
                return Err(Error::cancelled());
            }
            baton.waiting += 1;
            baton = self.passed.wait(baton).unwrap_or_else(PoisonError::into_inner);
            baton.waiting -= 1;
        }
        Ok(baton)
    }

    fn wake_others(&self, baton: MutexGuard<'_, Baton>) {
        let is_awaited = baton.waiting > 0;
        drop(baton);
        if is_awaited {
            self.passed.notify_all();
        }
    }
}

/// A claim on the instances that begin in one stretch of a file.
pub struct Booking {
    pub relay: Arc<Relay>,
    pub turn: u64,
    pub file: SharedFile,
    pub range: Range<u64>,
    /// See [`Portion::queries`](super::Portion::queries).
    pub queries: bool,
}

impl Booking {
    /// The part of the work that needs no other thread.
    pub fn load(&self, cut: &mut Cut) {
        cut.block.load(&self.file, self.range.clone(), self.queries);
    }

    /// Waits for the booking's turn, and takes its instances.
    pub fn cut(self, cut: &mut Cut) {
        match self.relay.wait_for(self.turn) {
            Ok(mut baton) => {
                baton.cutter.cut_until(cut, self.range.end);
                self.relay.has_ended.store(baton.cutter.has_ended(), Relaxed);
                baton.turn += 1;
                self.relay.wake_others(baton);
            }
            Err(error) => cut.pieces.push_back(Piece::Failed(error)),
        }
    }
}

/// A booking that is given up must not leave the later ones waiting.
impl Drop for Booking {
    fn drop(&mut self) {
        let mut baton = self.relay.lock();
        if baton.turn <= self.turn {
            baton.dropped = Some(baton.dropped.map_or(self.turn, |other| other.min(self.turn)));
            self.relay.wake_others(baton);
        }
    }
}
