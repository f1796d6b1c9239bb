//! What exact search remembers about states, by their hashes.
//!
//! A proof rests on these look-ups, so the hashes have 128 bits. An entry keeps the top 112, of
//! which at most 23 also choose its slot. So a look-up mistakes one state for another with a chance
//! of about 2⁻⁸⁹, and a search of 10¹² look-ups is misled less than once in 10¹⁴.

use crate::model::{Lease, Meter};

const VALUE_BITS: u32 = 16;
const FIRST_SLOT_BITS: u32 = 9;
/// 128 MiB.
const MOST_SLOT_BITS: u32 = 23;

/// Hashes mapped to small numbers; a newcomer overwrites. It doubles as it fills, while there is
/// memory to lease.
pub struct Memo<'a> {
    entries: Vec<u128>,
    slot_bits: u32,
    /// How many more entries may be written before it tries to grow.
    writes_to_growth: usize,
    meter: &'a Meter,
    memory: Option<Lease>,
}

impl<'a> Memo<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        let slots = 1 << FIRST_SLOT_BITS;
        Self {
            entries: vec![0; slots],
            slot_bits: FIRST_SLOT_BITS,
            writes_to_growth: slots / 2,
            meter,
            memory: None,
        }
    }

    #[inline]
    pub fn get(&self, hash: u128) -> Option<u32> {
        let entry = self.entries[self.slot(hash)];
        (entry >> VALUE_BITS == hash >> VALUE_BITS).then_some(u32::from(entry as u16))
    }

    /// Values too large to store are not remembered.
    #[inline]
    pub fn set(&mut self, hash: u128, value: u32) {
        let Ok(value) = u16::try_from(value) else { return };
        let slot = self.slot(hash);
        self.entries[slot] = hash >> VALUE_BITS << VALUE_BITS | u128::from(value);
        self.writes_to_growth -= 1;
        if self.writes_to_growth == 0 {
            self.grow();
        }
    }

    #[inline]
    fn slot(&self, hash: u128) -> usize {
        ((hash >> u64::BITS) as u64 >> (u64::BITS - self.slot_bits)) as usize
    }

    #[cold]
    fn grow(&mut self) {
        self.writes_to_growth = self.entries.len();
        if self.slot_bits == MOST_SLOT_BITS {
            return;
        }
        let slots = 2 * self.entries.len();
        let Some(memory) = self.meter.lease_whole(slots * size_of::<u128>()) else { return };
        self.slot_bits += 1;
        let old_entries = std::mem::replace(&mut self.entries, vec![0; slots]);
        for entry in old_entries.into_iter().filter(|&entry| entry != 0) {
            let slot = self.slot(entry);
            self.entries[slot] = entry;
        }
        self.memory = Some(memory);
    }
}
