//! The additive pattern databases of sliding puzzles: for each state of a part, how many moves of
//! its own tiles it takes to bring them home. No move counts for two parts, so the parts' distances
//! add up to a lower bound.

use std::ops::Range;
use std::sync::Arc;

use super::cells::Adjacency;
use super::numbering::{Numbering, Placement, Scene};
use super::partition::Pattern;
use crate::model::Meter;
use crate::search::pattern::{self, Links, Space, Way};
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
                tables.load_pattern(&spec, &space, meter)?
            };
            Some(Self { numbering, table })
        })
    }

    #[inline(always)]
    pub fn distance(&self, placement: Placement, blank: usize) -> &u8 {
        &self.table[self.numbering.state(placement, blank)]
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
    fn links(&self, scene: usize, _: Way) -> impl Links {
        let Scene { cells, region } = self.numbering.scenes()[scene];
        let mut slides = Vec::with_capacity(region.len() + cells.len());
        for from in cells.cells() {
            for to in self.adjacency.around(from).cells().filter(|&to| region.contains(to)) {
                let first = Placement { cells: cells.toggled(from).toggled(to), order: 0 };
                slides.push(Slide {
                    first_state: self.numbering.state(first, from),
                    reordering: self.numbering.reordering(cells, from, to),
                });
            }
        }
        slides
    }
}

/// A move that all states of a scene have.
struct Slide<'a> {
    /// Of the scene that it leads to.
    first_state: usize,
    reordering: &'a [u16],
}

impl Links for Vec<Slide<'_>> {
    #[inline]
    fn neighbours(&self, order: usize) -> impl Iterator<Item = usize> {
        self.iter().map(move |slide| slide.first_state + usize::from(slide.reordering[order]))
    }
}
