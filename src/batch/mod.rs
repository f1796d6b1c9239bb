//! Many files, or one long one, on many threads: found, scheduled, and written in order.

mod filter;
mod input;
pub(crate) mod old;
mod shard;
mod walk;

pub use filter::Filter;
pub use input::Input;
pub(crate) use old::discover;
pub use shard::Shard;
pub use walk::{Discovery, discover};
