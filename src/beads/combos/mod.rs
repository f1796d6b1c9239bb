//! The most combos.
