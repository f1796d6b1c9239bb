//! The words that [`discovery`] finds, as a table in the cache.
//!
//! A spin is two bytes, its block and its quarters. Two zeros end a word, and zeros fill the table.

use super::discovery;
use super::mechanism::{Spin, Word};
use super::motion::CellSet;
use super::shape::Shape;
use crate::store::sealed::{Seal, Spec};
use crate::tables::Tables;

const TABLE_BYTES: usize = 2048;

/// A few short 3-cycles for each orbit.
pub fn three_cycles(shape: Shape, orbits: &[CellSet], tables: &Tables) -> Vec<Word> {
    let name = format!("three-cycles-v1-{shape}");
    let spec = Spec { name, len: TABLE_BYTES, seal: Seal::Trailing };
    decode(&tables.load_small(&spec, || encode(&discovery::three_cycles(shape, orbits))))
}

fn encode(words: &[Word]) -> Vec<u8> {
    let spins = words.join(&Spin::default());
    let mut bytes: Vec<u8> = spins.iter().flat_map(|spin| [spin.block, spin.quarters]).collect();
    assert!(bytes.len() <= TABLE_BYTES, "the words of every shape fit");
    bytes.resize(TABLE_BYTES, 0);
    bytes
}

fn decode(bytes: &[u8]) -> Vec<Word> {
    let (pairs, _) = bytes.as_chunks();
    let spins: Word = pairs.iter().map(|&[block, quarters]| Spin { block, quarters }).collect();
    let words = spins.split(|&spin| spin == Spin::default());
    words.filter(|word| !word.is_empty()).map(Word::from).collect()
}
