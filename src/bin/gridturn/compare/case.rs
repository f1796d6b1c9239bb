//! Measurements, and how they add up.

use std::collections::BTreeMap;

use gridturn::{Search, Size};

/// The searches that are compared. Ratios are taken to the first.
pub const SEARCHES: [Search; 3] = [Search::Bfs, Search::AStar, Search::Auto];

/// All that was measured on some instances.
#[derive(Clone)]
pub struct Case {
    /// The file, the suite's kind of board, or what was pooled.
    pub name: String,
    /// `None` for the total over all sizes.
    pub size: Option<Size>,
    pub instances: u64,
    /// In the order of [`SEARCHES`].
    pub sums: [Sums; 3],
}

/// One search's sums over the instances of a case.
#[derive(Clone, Default)]
pub struct Sums {
    /// The CPU time of each round.
    pub seconds: Vec<f64>,
    pub searches: u64,
    pub expanded: u64,
    pub moves: u64,
}

/// How a figure varies over the rounds.
#[derive(Clone, Copy)]
pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Spread {
    fn of(rounds: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = rounds.collect();
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
        Self { least: values[0], median, most: values[last] }
    }
}

impl Case {
    pub fn bfs(&self) -> &Sums {
        &self.sums[0]
    }

    /// The seconds that one of this case's searches takes for an instance.
    pub fn time(&self, sums: &Sums) -> Spread {
        Spread::of(sums.seconds.iter().map(|seconds| seconds / self.instances as f64))
    }

    /// BFS's median time over that of `sums`, between the extremes of that ratio in single rounds.
    pub fn speed(&self, sums: &Sums) -> Spread {
        let rounds = self.bfs().seconds.iter().zip(&sums.seconds).map(|(bfs, own)| bfs / own);
        let median = self.time(self.bfs()).median / self.time(sums).median;
        Spread { median, ..Spread::of(rounds) }
    }

    fn add(&mut self, other: &Self) {
        self.instances += other.instances;
        for (sums, more) in self.sums.iter_mut().zip(&other.sums) {
            for (seconds, more_seconds) in sums.seconds.iter_mut().zip(&more.seconds) {
                *seconds += more_seconds;
            }
            sums.searches += more.searches;
            sums.expanded += more.expanded;
            sums.moves += more.moves;
        }
    }
}

/// Adds up the cases that have the same `key`, into cases called `name` in the order of their keys.
/// Each has the size of its first part.
pub fn pool<Key: Ord>(cases: &[Case], name: &str, key: impl Fn(&Case) -> Key) -> Vec<Case> {
    let mut pools: BTreeMap<Key, Case> = BTreeMap::new();
    for case in cases {
        let first = || Case { name: name.into(), ..case.clone() };
        pools.entry(key(case)).and_modify(|pool| pool.add(case)).or_insert_with(first);
    }
    pools.into_values().collect()
}
