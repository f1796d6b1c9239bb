//! How much of a file a worker takes at a time.

use std::time::{Duration, Instant};

use crate::model::Effort;

/// A chunk should take about this long: enough to dwarf the cost of scheduling, and little enough
/// to share a file out evenly.
const CHUNK_TIME: Duration = Duration::from_millis(1);
/// The bytes of input to begin with at the fast effort: few, as an instance may ask for another.
const FIRST_BYTES: usize = 512;
const MOST_BYTES: usize = 256 << 10;
/// A search may take microseconds or minutes, so quick ones say little about the next.
const MOST_BYTES_TO_SEARCH: usize = 2 << 10;

/// Grows a worker's chunks while they are quickly done, and shrinks them when they are not.
pub struct ChunkPace {
    bytes: usize,
    /// `None` for a worker that has nobody to share with.
    began: Option<Instant>,
}

impl ChunkPace {
    pub fn new(effort: Effort, is_shared: bool) -> Self {
        let bytes = match effort {
            _ if !is_shared && effort == Effort::Fast => MOST_BYTES,
            Effort::Fast => FIRST_BYTES,
            Effort::Short | Effort::Optimal => 1,
        };
        Self { bytes, began: (bytes < MOST_BYTES).then(Instant::now) }
    }

    /// About how many bytes the next chunk should have. It has one instance at least.
    pub fn portion(&self) -> usize {
        self.bytes
    }

    pub fn begin_chunk(&mut self) {
        self.began = self.began.map(|_| Instant::now());
    }

    /// `has_searched` says whether any instance of the chunk asked for more than the fast effort.
    pub fn end_chunk(&mut self, has_searched: bool) {
        if let Some(began) = self.began {
            self.bytes = next_portion(self.bytes, began.elapsed(), has_searched);
        }
    }
}

fn next_portion(bytes: usize, took: Duration, has_searched: bool) -> usize {
    let most = if has_searched { MOST_BYTES_TO_SEARCH } else { MOST_BYTES };
    let in_proportion = bytes as f64 * CHUNK_TIME.div_duration_f64(took);
    (in_proportion as usize).clamp(1, most.min(4 * bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn portions_grow_by_steps_up_to_a_limit_and_shrink_at_once() {
        assert_eq!(next_portion(1000, CHUNK_TIME / 2, false), 2000);
        assert_eq!(next_portion(1000, Duration::ZERO, false), 4000);
        assert_eq!(next_portion(MOST_BYTES, Duration::ZERO, false), MOST_BYTES);
        assert_eq!(next_portion(MOST_BYTES, Duration::ZERO, true), MOST_BYTES_TO_SEARCH);
        assert_eq!(next_portion(MOST_BYTES, Duration::from_secs(600), false), 1);
    }
}
