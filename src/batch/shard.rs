//! Splits a batch between machines.

use std::str::FromStr;

use super::Input;
use crate::model::{Error, ErrorKind};

/// One of several disjoint parts of the inputs. It is written `I/N`, with I from 1 to N.
///
/// A file belongs to the shard 1 + (CRC-32 of its [name](Input::name)) mod N, so machines agree on
/// their shares without talking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// Part `number`, from 1, `of` so many, if there is such a part.
    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Whether `input` belongs to this shard.
    pub fn holds(self, input: &Input) -> bool {
        1 + crc32fast::hash(&input.portable_name()) % self.of == self.number
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('/');
        let shard =
            parts.and_then(|(number, of)| Self::new(number.parse().ok()?, of.parse().ok()?));
        let cause = "expected I/N with I from 1 to N, such as 2/8";
        shard.ok_or_else(|| Error::new(ErrorKind::Malformed, cause))
    }
}
