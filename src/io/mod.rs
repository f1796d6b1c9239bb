//! Bytes to instances, and answers to bytes.

pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod letters;
pub(crate) mod read;
pub(crate) mod twiddle;
pub(crate) mod write;

pub use judge::*;
pub use read::*;
pub use write::*;
