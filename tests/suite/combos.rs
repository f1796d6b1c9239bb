//! Tests of combos.
