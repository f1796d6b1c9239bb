//! The tests that use gridturn from outside, in one program so that they link once.

mod answers;
mod batches;
mod beads;
mod blocks;
mod combos;
mod command;
mod compare;
mod construction;
mod contest;
mod documentation;
mod formats;
mod game;
mod games;
mod levels;
mod library;
mod moves;
mod oracle;
mod patterns;
mod pictures;
mod released;
mod rotation;
mod sliding;
mod tables;
mod tools;
mod verification;

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
