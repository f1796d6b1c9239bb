//! The additive pattern databases of sliding puzzles: for each state of a part, how many moves of
//! its own tiles it takes to bring them home. No move counts for two parts, so the parts' distances
//! add up to a lower bound.

use std::ops::Range;
use std::sync::Arc;

use super::cells::Adjacency;
use super::numbering::{Numbering, Placement, Scene};
use super::partition::Pattern;
use crate::model::Meter;
use crate::search::pattern::{self, Link, Space, Way};
use crate::store::sealed::{Seal, Spec, Table};
use crate::tables::Tables;

/// A database of no more states than this is built sooner than a file could be written.
const MOST_UNCACHED_STATES: usize = 200_000;

pub struct Database {
    pub numbering: Arc<Numbering>,
    table: Table,
}

impl Database {
    /// Maps the database from the cache, or else builds it. `None` if that was cancelled, or could
    /// not have its memory.
    pub fn open(pattern: Pattern, tables: &Tables, meter: &Meter) -> Option<Arc<Self>> {
        let Pattern { size, home } = pattern;
        let name = format!("sliding-v1-{size}-{:04x}-{:04x}.bin", home.cells.0, home.region.0);
        tables.shared(&name, meter, || {
            let tiles = home.cells.len();
            let numbering_name = format!("the states of {tiles} tiles on {size}");
            let numbering =
                tables.shared(&numbering_name, meter, || Some(Numbering::new(size, tiles)))?;
            let space = States { numbering: &numbering, adjacency: Adjacency::new(size), home };
            let table = if space.states() <= MOST_UNCACHED_STATES {
                let build = || pattern::distances(&space, || false, |_| {});
                Table::InMemory(meter.budget().in_parallel(1, build).ok()??)
            } else {
                let spec = Spec { name: name.clone(), len: space.states(), seal: Seal::Trailing };
                tables.load_pattern(&spec, meter, || space)?
            };
            Some(Self { numbering, table })
        })
    }

    /// By state.
    #[inline]
    pub fn distances(&self) -> &[u8] {
        &self.table
    }
}

/// All states of a part, and the moves between them. Each scene is a run.
struct States<'a> {
    numbering: &'a Numbering,
    adjacency: Adjacency,
    home: Scene,
}

impl Space for States<'_> {
    fn states(&self) -> usize {
        self.runs() * self.numbering.orders()
    }

    fn goal(&self) -> usize {
        let blank = self.home.region.cells().next().expect("the blank has a cell");
        self.numbering.state(Placement { cells: self.home.cells, order: 0 }, blank)
    }

    fn runs(&self) -> usize {
        self.numbering.scenes().len()
    }

    fn run(&self, scene: usize) -> Range<usize> {
        scene * self.numbering.orders()..(scene + 1) * self.numbering.orders()
    }

    /// Every slide can be taken back, so both ways are alike.
    fn links(&self, scene: usize, _: Way) -> impl Iterator<Item = Link<impl Fn(usize) -> usize>> {
        let Scene { cells, region } = self.numbering.scenes()[scene];
        cells.cells().flat_map(move |from| {
            let free = self.adjacency.around(from).cells().filter(move |&to| region.contains(to));
            free.map(move |to| {
                let slide = self.numbering.slide(cells, from, to);
                // The first order is rising, and any tile that passes another changes it.
                if slide.order(0) == 0 {
                    return Link::SamePlace { first: slide.state(0) };
                }
                Link::AnyPlace(move |order| slide.state(slide.order(order as u16)))
            })
        })
    }
}
