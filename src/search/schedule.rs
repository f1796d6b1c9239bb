//! Beams in turn with exact search.
