//! Picks the best distinct states out of all that one level offers.

use crate::search::scatter;

/// Entries of the duplicate table for each state of the beam, before rounding up.
const SEEN_PER_STATE: usize = 8;

#[derive(Clone, Copy)]
pub struct Offer<M> {
    score: i64,
    hash: u64,
    pub parent: u32,
    pub step: M,
}

impl<M> Offer<M> {
    /// Ties go by hash: repeatable, and without a bias towards one part of the board.
    #[inline]
    fn key(&self) -> i128 {
        i128::from(self.score) << 64 | i128::from(self.hash)
    }
}

/// The candidates for the next level.
pub struct Offers<M> {
    /// The slot of the state that is being expanded.
    pub(super) parent: u32,
    width: usize,
    offers: Vec<Offer<M>>,
    cutoff: i64,
    /// Whether any state has been turned away for lack of width.
    has_overflowed: bool,
    /// The duplicate table: salted hashes of states. A newcomer overwrites, so a duplicate can slip
    /// through, which only wastes a slot. Changing a salt forgets all that was stored with it.
    seen: Vec<u64>,
    /// For the states that any level has kept.
    kept_salt: u64,
    /// For the states that this level has offered.
    level_salt: u64,
}

impl<M: Copy> Offers<M> {
    pub(super) const BYTES_PER_STATE: usize =
        2 * size_of::<Offer<M>>() + 2 * SEEN_PER_STATE * size_of::<u64>();

    pub(super) fn new(width: usize) -> Self {
        Self {
            parent: 0,
            width,
            offers: Vec::with_capacity(2 * width),
            cutoff: i64::MAX,
            has_overflowed: false,
            seen: vec![0; (width * SEEN_PER_STATE).max(1024).next_power_of_two()],
            kept_salt: scatter(0),
            level_salt: scatter(0),
        }
    }

    /// Scores from here up have no chance, so their hashes need not be worked out.
    #[inline]
    pub fn cutoff(&self) -> i64 {
        self.cutoff
    }

    /// Whether this state would be turned away as a duplicate, so that it need not be scored.
    #[inline]
    pub fn is_known(&self, hash: u64) -> bool {
        let salt = self.seen[self.place(hash)] ^ hash;
        salt == self.kept_salt || salt == self.level_salt
    }

    /// Offers a move from the state that is being expanded, with the score and hash it leads to.
    #[inline(always)]
    pub fn offer(&mut self, step: M, score: i64, hash: u64) {
        if score >= self.cutoff || self.is_known(hash) {
            return;
        }
        let place = self.place(hash);
        self.seen[place] = hash ^ self.level_salt;
        self.offers.push(Offer { score, hash, parent: self.parent, step });
        if self.offers.len() >= 2 * self.width {
            self.drop_worst();
        }
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        (hash >> 24) as usize & (self.seen.len() - 1)
    }

    #[inline(never)]
    fn drop_worst(&mut self) {
        if self.offers.len() > self.width {
            self.offers.select_nth_unstable_by_key(self.width - 1, Offer::key);
            self.offers.truncate(self.width);
            self.cutoff = self.offers[self.width - 1].score;
            self.has_overflowed = true;
        }
    }

    pub(super) fn begin_level(&mut self, width: usize) {
        self.width = width;
        self.offers.clear();
        self.cutoff = i64::MAX;
        self.level_salt = scatter(self.level_salt);
    }

    /// Keeps the best offers, in order.
    pub(super) fn choose(&mut self) {
        self.drop_worst();
        self.offers.sort_unstable_by_key(Offer::key);
        for offer in &self.offers {
            let place = self.place(offer.hash);
            self.seen[place] = offer.hash ^ self.kept_salt;
        }
    }

    pub(super) fn chosen(&self) -> &[Offer<M>] {
        &self.offers
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Lets the states of earlier levels be offered again.
    pub(super) fn forget(&mut self) {
        self.level_salt = scatter(self.level_salt);
        self.kept_salt = self.level_salt;
    }
}
