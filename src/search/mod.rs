//! Search algorithms. Nothing here knows either puzzle.

pub mod beam;
pub mod guided;
pub mod ida;
pub mod matching;
pub mod pattern;
pub mod peel;
pub mod permutation;
pub mod route;
pub mod schedule;
pub mod symmetry;

/// Spreads the bits of a number (the SplitMix64 finaliser), for hashing states.
pub fn scatter(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
