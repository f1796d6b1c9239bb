//! Arrays with one value for each site.

use std::ops::{Deref, DerefMut};

/// The number of a cell, or of a piece of wall, in a [`Maze`](super::maze::Maze).
pub type Site = usize;

/// Room for the largest board and its walls.
pub const SITES: usize = 1 << 17;

/// No neighbour is this many sites away, and no board starts before this site.
pub const REACH: usize = 512;

/// One value for each site. The length is fixed, which makes a bounds check one comparison with a
/// constant. It costs little memory, as the system hands out only the pages that a board touches.
pub struct SiteMap<T>(Box<[T; SITES]>);

impl<T: Clone + Default> Default for SiteMap<T> {
    fn default() -> Self {
        let values = vec![T::default(); SITES].into_boxed_slice().try_into();
        Self(values.unwrap_or_else(|_| unreachable!("the vector has SITES items")))
    }
}

impl<T> Deref for SiteMap<T> {
    type Target = [T; SITES];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for SiteMap<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
