//! Larger blocks and orientable tiles.
