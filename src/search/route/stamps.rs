//! A visited set that is emptied by counting up, not by clearing.
//!
//! Each search has a number, its *epoch*, and stamps that on the sites it visits. A site with a
//! lower stamp is new to it.

use super::sites::{SITES, Site, SiteMap};

/// Above every epoch, so that one comparison rules out walls and visited sites alike.
const WALL: u16 = u16::MAX;
/// Below every epoch.
const UNVISITED: u16 = 0;

/// For each site, the epoch of the last search that visited it.
#[derive(Default)]
pub struct Stamps {
    stamps: SiteMap<u16>,
    epoch: u16,
    /// How many sites are in use.
    sites: usize,
}

impl Stamps {
    /// Starts over with so many sites, all of them walls.
    pub fn wall_all(&mut self, sites: usize) {
        self.sites = sites;
        self.stamps[..sites].fill(WALL);
    }

    /// Opens `len` sites in a row.
    pub fn open(&mut self, first: Site, len: usize) {
        self.stamps[first..first + len].fill(UNVISITED);
    }

    /// Closes a site for good.
    #[inline]
    pub fn wall(&mut self, site: Site) {
        self.stamps[site] = WALL;
    }

    /// Whether `site` is no wall.
    #[inline]
    pub fn is_open(&self, site: Site) -> bool {
        self.stamps[site] != WALL
    }

    /// Forgets every visit, and lends the stamps to a new search.
    #[inline]
    pub fn next_epoch(&mut self) -> Visits<'_> {
        self.epoch += 1;
        if self.epoch == WALL {
            self.restart_epochs();
        }
        Visits { stamps: &mut self.stamps, epoch: self.epoch }
    }

    /// The only time that the stamps are really cleared: once in 65,534 searches.
    #[cold]
    fn restart_epochs(&mut self) {
        for stamp in self.stamps[..self.sites].iter_mut().filter(|stamp| **stamp != WALL) {
            *stamp = UNVISITED;
        }
        self.epoch = UNVISITED + 1;
    }
}

/// The sites that one search has visited.
pub struct Visits<'a> {
    stamps: &'a mut [u16; SITES],
    epoch: u16,
}

impl Visits<'_> {
    /// Whether `site` is open and not yet visited.
    #[inline]
    pub fn is_new(&self, site: Site) -> bool {
        self.stamps[site] < self.epoch
    }

    /// Marks `site` as visited, and says whether it was new.
    #[inline]
    pub fn visit(&mut self, site: Site) -> bool {
        let is_new = self.is_new(site);
        if is_new {
            self.stamps[site] = self.epoch;
        }
        is_new
    }
}
