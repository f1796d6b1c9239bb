//! Iterative deepening.
