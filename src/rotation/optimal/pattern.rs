//! Pattern databases. Colour the target in up to four classes; the turns needed just to get every
//! tile to a cell of its class are a lower bound, and few enough such boards exist to list all.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::model::{Direction, Size, Turn};
use crate::rotation::packed::{PackedTurn, pack};
use crate::store::sealed::{Seal, Spec};

const UNREACHED: u8 = u8::MAX;

/// A colouring of a board's cells, and the rule for turning it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    pub direction: Direction,
    /// The class, 0 to 3, of each target cell.
    pub classes: Vec<u32>,
}

/// Numbers the arrangements of a pattern without gaps, by one look-up for each half of the board.
pub struct Numbering {
    low_bits: usize,
    /// For each high half, the number of its first arrangement.
    first: Vec<u32>,
    /// For each low half, its place among those with the same class counts.
    place: Vec<u16>,
    /// Each high half that occurs, with the index in `lows` of the halves that complete it.
    highs: Vec<(u32, usize)>,
    lows: Vec<Vec<u32>>,
    pub len: usize,
}

impl Numbering {
    pub fn new(pattern: &Pattern) -> Self {
        let cells = pattern.classes.len();
        let (low_cells, high_cells) = (cells / 2, cells - cells / 2);
        let census = |word: u64, cells: usize| {
            let mut counts = [0usize; 4];
            (0..cells).for_each(|cell| counts[(word >> (2 * cell)) as usize & 3] += 1);
            counts
        };
        let group = |counts: [usize; 4]| counts.iter().fold(0, |group, count| group * 9 + count);
        let mut lows = vec![Vec::new(); 9usize.pow(4)];
        let place = (0..1 << (2 * low_cells)).map(|low| {
            let group = &mut lows[group(census(low, low_cells))];
            group.push(low as u32);
            group.len() as u16 - 1
        });
        let place = place.collect();
        let total = census(pack::<2>(pattern.classes.iter().copied()), cells);
        let (mut first, mut highs, mut len) = (Vec::new(), Vec::new(), 0);
        for high in 0..1 << (2 * high_cells) {
            first.push(len as u32);
            let used = census(high, high_cells);
            if (0..4).all(|class| used[class] <= total[class]) {
                let group = group(std::array::from_fn(|class| total[class] - used[class]));
                highs.push((high as u32, group));
                len += lows[group].len();
            }
        }
        Self { low_bits: 2 * low_cells, first, place, highs, lows, len }
    }

    #[inline]
    pub fn index(&self, board: u64) -> usize {
        let low = board as usize & ((1 << self.low_bits) - 1);
        self.first[(board >> self.low_bits) as usize] as usize + usize::from(self.place[low])
    }
}

impl Pattern {
    pub fn spec(&self, numbering: &Numbering) -> Spec {
        let rule = if self.direction == Direction::Both { "both" } else { "cw" };
        let classes: String = self.classes.iter().map(u32::to_string).collect();
        let name = format!("pattern-v1-{}-{rule}-{classes}.bin", self.size);
        Spec { name, len: numbering.len, seal: Seal::Trailing }
    }

    /// A byte per arrangement: its distance from the pattern. Reports how many are done.
    pub fn build(&self, numbering: &Numbering, report: impl Fn(usize)) -> Vec<u8> {
        let turns = Turn::all(self.size, self.direction);
        let packed = |turn| PackedTurn::new(self.size, turn, 2);
        let forward: Vec<_> = turns.iter().map(|&turn| packed(turn)).collect();
        let backward: Vec<_> = turns.iter().map(|turn| packed(turn.inverse())).collect();
        let table: Vec<AtomicU8> = (0..numbering.len).map(|_| AtomicU8::new(UNREACHED)).collect();
        let entry = |board| &table[numbering.index(board)];
        entry(pack::<2>(self.classes.iter().copied())).store(0, Relaxed);
        let (mut depth, mut frontier, mut reached) = (0, 1, 1);
        while frontier > 0 && reached < numbering.len {
            // Spread from the frontier while it is small; later, let the few boards left ask.
            let spread = frontier * 2 < numbering.len - reached;
            // Threads that race for an entry all write the same value.
            numbering.highs.par_iter().for_each(|&(high, group)| {
                let entries = &table[numbering.first[high as usize] as usize..];
                for (own, &low) in entries.iter().zip(&numbering.lows[group]) {
                    let board = u64::from(high) << numbering.low_bits | u64::from(low);
                    match own.load(Relaxed) {
                        found if spread && found == depth => {
                            let before = backward.iter().map(|turn| entry(turn.apply(board)));
                            before
                                .filter(|entry| entry.load(Relaxed) == UNREACHED)
                                .for_each(|entry| entry.store(depth + 1, Relaxed));
                        }
                        UNREACHED
                            if !spread
                                && forward.iter().any(|turn| {
                                    entry(turn.apply(board)).load(Relaxed) == depth
                                }) =>
                        {
                            own.store(depth + 1, Relaxed);
                        }
                        _ => {}
                    }
                }
            });
            depth += 1;
            frontier = table.par_iter().filter(|entry| entry.load(Relaxed) == depth).count();
            reached += frontier;
            report(reached);
        }
        table.into_iter().map(AtomicU8::into_inner).collect()
    }
}
