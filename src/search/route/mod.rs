//! Shortest routes on a board with walls.

pub mod astar;
pub mod bfs;
pub mod maze;
pub mod stamps;

/// Receives a route search's counts. `()` drops them, and compiles to nothing.
pub trait Tally {
    fn searched(&mut self, expanded: usize);
}

impl Tally for () {
    fn searched(&mut self, _: usize) {}
}

/// The work done by route searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub searches: u64,
    pub expanded: u64,
}

impl Tally for Counts {
    fn searched(&mut self, expanded: usize) {
        self.searches += 1;
        self.expanded += expanded as u64;
    }
}

#[cfg(test)]
mod tests;
