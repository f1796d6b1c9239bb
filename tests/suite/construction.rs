//! Tests of construction.
