//! Benchmarks of writing.

fn main() {}
