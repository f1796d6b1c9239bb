//! Benchmarks of combos.

fn main() {}
