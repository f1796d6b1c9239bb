//! Tests of sliding.
