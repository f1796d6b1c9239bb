//! An instance with what its input says about it.

use crate::io::{Notation, Origin};
use crate::model::{Instance, Place, Size, StatedOptions};

/// One instance of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The instance's number in its input, from 1.
    pub index: u64,
    /// The instance's id as compact JSON. Empty if it has none.
    pub id: String,
    /// Where the instance begins.
    pub place: Place,
    /// The puzzle to solve.
    pub instance: Instance,
    /// The settings that the instance asks for.
    pub options: StatedOptions,
    pub(crate) origin: Origin,
}

impl Entry {
    /// An entry for an instance that was not read, so that it can be given to a writer.
    pub fn new(index: u64, instance: Instance) -> Self {
        Self {
            index,
            id: String::new(),
            place: Place::START,
            instance,
            options: StatedOptions::default(),
            origin: Origin::Plain,
        }
    }

    /// How the instance's colours were written.
    pub fn notation(&self) -> Notation {
        self.origin.notation()
    }

    /// Makes way for another instance, and keeps the memory of this one.
    #[inline]
    pub(crate) fn begin(&mut self, index: u64, place: Place) {
        self.index = index;
        self.place = place;
        self.id.clear();
        self.options = StatedOptions::default();
        self.origin = Origin::Plain;
        let boards = &mut self.instance.boards;
        boards.start.clear();
        boards.target.clear();
        boards.free.clear();
        boards.orientation.clear();
    }
}

/// Memory for [`Reader::read`](super::Reader::read) to fill. It holds a solved board of one cell.
impl Default for Entry {
    fn default() -> Self {
        let mut instance = Instance::blank();
        instance.boards.size = Size::new(1, 1);
        instance.boards.start = vec![0];
        instance.boards.target = vec![0];
        Self::new(0, instance)
    }
}
