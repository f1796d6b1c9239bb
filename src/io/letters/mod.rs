//! Puzzle & Dragons boards: letters, digits and links.

pub(crate) mod link;
mod notation;
mod parse;
mod piece;
mod recognise;
mod split;
pub(crate) mod write;

pub(crate) use self::link::is_link;
pub use self::notation::Notation;
pub(crate) use self::parse::read;
pub(crate) use self::recognise::come_next;
pub(crate) use self::split::take;
pub(crate) use self::write::check_link;
