//! A visited set that is emptied by counting up, not by clearing.

use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A cell's number in a [`Maze`](super::maze::Maze), which surrounds the board with walls.
pub type Site = usize;

/// Room for the largest board and its walls.
const SITES: usize = 1 << 17;
/// No neighbour is this many sites away, and no board starts before this site.
pub const REACH: usize = 512;

/// Adds a stride. Masking here, once, lets every look-up of the result go without.
#[inline]
pub fn moved(site: Site, stride: usize) -> Site {
    site.wrapping_add(stride) % SITES
}

/// One value per site. The length is a power of two, so a mask replaces the bounds check, and
/// the system hands out only the pages that a board touches.
pub struct Sites<A>(A);

pub type SiteMap<T> = Sites<Box<[T; SITES]>>;

impl<T: Clone + Default> Default for SiteMap<T> {
    fn default() -> Self {
        let values = vec![T::default(); SITES].into_boxed_slice().try_into();
        Self(values.unwrap_or_else(|_| unreachable!("the vector has SITES items")))
    }
}

impl<T> SiteMap<T> {
    /// A borrow for hot loops: its address stays in a register however much is written.
    #[inline]
    pub fn view(&mut self) -> Sites<&mut [T; SITES]> {
        Sites(&mut self.0)
    }

    pub fn span(&self, first: Site, len: usize) -> &[T] {
        &self.0[first..first + len]
    }

    #[inline]
    pub fn chunk<const N: usize>(&self, first: Site) -> &[T; N] {
        self.0[first..].first_chunk().expect("every board ends well before the last site")
    }

    pub fn span_mut(&mut self, first: Site, len: usize) -> &mut [T] {
        &mut self.0[first..first + len]
    }
}

impl<T, A: Deref<Target = [T; SITES]>> Index<Site> for Sites<A> {
    type Output = T;

    #[inline]
    fn index(&self, site: Site) -> &T {
        &self.0[site % SITES]
    }
}

impl<T, A: DerefMut<Target = [T; SITES]>> IndexMut<Site> for Sites<A> {
    #[inline]
    fn index_mut(&mut self, site: Site) -> &mut T {
        &mut self.0[site % SITES]
    }
}

/// Above every epoch, so that one comparison rules out walls and visited sites alike.
const WALL: u16 = u16::MAX;

/// For each site, the last search (epoch) that visited it.
#[derive(Default)]
pub struct Stamps {
    stamps: SiteMap<u16>,
    epoch: u16,
    sites: usize,
}

impl Stamps {
    /// Starts over with `sites` walls.
    pub fn wall_all(&mut self, sites: usize) {
        self.sites = sites;
        self.stamps.span_mut(0, sites).fill(WALL);
    }

    pub fn open(&mut self, first: Site, len: usize) {
        self.stamps.span_mut(first, len).fill(0);
    }

    #[inline]
    pub fn wall(&mut self, site: Site) {
        self.stamps[site] = WALL;
    }

    #[inline]
    pub fn is_open(&self, site: Site) -> bool {
        self.stamps[site] != WALL
    }

    /// Forgets every visit.
    #[inline]
    pub fn next_epoch(&mut self) {
        self.epoch += 1;
        if self.epoch == WALL {
            self.wrap_around();
        }
    }

    #[cold]
    fn wrap_around(&mut self) {
        for stamp in self.stamps.span_mut(0, self.sites) {
            *stamp = if *stamp == WALL { WALL } else { 0 };
        }
        self.epoch = 1;
    }

    /// Whether `site` is open and not yet visited.
    #[inline]
    pub fn is_new(&self, site: Site) -> bool {
        self.stamps[site] < self.epoch
    }

    /// Marks `site` as visited, and says whether it was new.
    #[inline]
    pub fn visit(&mut self, site: Site) -> bool {
        visit(&mut self.stamps[site], self.epoch)
    }

    #[inline]
    pub fn visits(&mut self) -> Visits<'_> {
        Visits { stamps: self.stamps.view(), epoch: self.epoch }
    }
}

#[inline]
fn visit(stamp: &mut u16, epoch: u16) -> bool {
    let is_new = *stamp < epoch;
    if is_new {
        *stamp = epoch;
    }
    is_new
}

/// The stamps, borrowed for a hot loop.
pub struct Visits<'a> {
    stamps: Sites<&'a mut [u16; SITES]>,
    epoch: u16,
}

impl Visits<'_> {
    #[inline]
    pub fn is_new(&self, site: Site) -> bool {
        self.stamps[site] < self.epoch
    }

    /// One bounds check here serves all of a site's neighbours.
    #[inline]
    pub fn around(&mut self, site: Site) -> Around<'_> {
        let stamps = self.stamps.0[site - REACH..].first_chunk_mut();
        Around {
            stamps: stamps.expect("every board ends well before the last site"),
            epoch: self.epoch,
        }
    }
}

/// The stamps near one site.
pub struct Around<'a> {
    stamps: &'a mut [u16; 2 * REACH],
    epoch: u16,
}

impl Around<'_> {
    /// Visits the site that lies `stride` away, wrapping, and says whether it was new.
    #[inline]
    pub fn visit(&mut self, stride: usize) -> bool {
        visit(&mut self.stamps[REACH.wrapping_add(stride) % (2 * REACH)], self.epoch)
    }
}
