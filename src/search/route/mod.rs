//! Shortest routes on a board with walls.
//!
//! A [`Maze`](maze::Maze) numbers the cells of a board, and of the walls round it, as *sites*.
//! [`Bfs`](bfs::Bfs) and [`AStar`](astar::AStar) search it, and keep the sites that they have
//! visited in its [`Stamps`](stamps::Stamps).

pub mod astar;
pub mod bfs;
pub mod maze;
pub mod sites;
pub mod stamps;
#[cfg(test)]
mod tests;

/// Receives a route search's counts. `()` drops them, and compiles to nothing.
pub trait Tally {
    /// Notes one search, which expanded so many sites.
    fn searched(&mut self, expanded: usize);
}

impl Tally for () {
    #[inline]
    fn searched(&mut self, _: usize) {}
}

/// The work done by route searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How many routes were searched for.
    pub searches: u64,
    /// The sites whose neighbours were looked at, over all searches.
    pub expanded: u64,
}

impl Tally for Counts {
    #[inline]
    fn searched(&mut self, expanded: usize) {
        self.searches += 1;
        self.expanded += expanded as u64;
    }
}
