//! One reader for every input format.

use crate::io::json::split::Splitter;
use crate::io::read::bnuoj::{Measured, Run, Spacing};
use crate::io::read::detect::{Detected, detect};
use crate::io::read::fault::{Fault, Place};
use crate::io::read::numbers::{Layout, NumberReader};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::io::{InputFormat, json, letters, twiddle};
use crate::model::{Instance, Rules};

/// The longest game ID or line of letter boards.
const LONGEST_LINE: usize = 1 << 20;

/// How to read: the format, and the rules for input that does not state its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub format: InputFormat,
    pub rules: Rules,
}

pub use super::Entry;

type LineParser = fn(&str, Place, Rules, &mut Instance) -> Result<(), Fault>;

#[derive(Clone, Debug)]
pub(super) enum State {
    Ready,
    Json,
    Line(LineParser),
    Bad(Fault),
}

#[doc(hidden)]
impl Entry {
    /// Makes `instance` valid, or says why it cannot be. Call it once.
    pub fn decode(&mut self, rules: Rules) -> Result<(), Fault> {
        self.id.clear();
        match std::mem::replace(&mut self.state, State::Ready) {
            State::Ready => Ok(()),
            State::Json => {
                json::parse::parse(&self.text, self.place, rules, &mut self.instance, &mut self.id)
            }
            State::Line(parse) => {
                parse(&String::from_utf8_lossy(&self.text), self.place, rules, &mut self.instance)
            }
            State::Bad(fault) => Err(fault),
        }
        .map_err(|fault| fault.in_instance(self.index))
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.place.fault(cause).in_instance(self.index)
    }

    /// About how many cells the instance has, even before it is decoded.
    pub fn cells(&self) -> usize {
        match self.state {
            State::Ready => self.instance.boards.size.area(),
            _ => self.text.len() / 4,
        }
    }

    /// Roughly the bytes that the entry holds on to.
    pub fn footprint(&self) -> usize {
        self.text.capacity() + self.id.capacity() + 8 * self.instance.boards.start.capacity()
    }
}

enum Format {
    Numbers(NumberReader),
    Json(Splitter),
    Lines(LineParser),
    /// The format could not be told; this is the one entry.
    Unknown(Fault),
}

pub struct Reader {
    source: Source,
    rules: Rules,
    format: Format,
    entries: u64,
    ended: bool,
    /// Remarks for the user that are no errors.
    pub notes: Vec<Fault>,
}

impl Reader {
    pub fn new(mut source: Source, reading: Reading) -> Self {
        let mut notes = Vec::new();
        let format = match detect(&mut source, reading.format, reading.rules, &mut notes) {
            Ok(Detected::Numbers(reader)) => Format::Numbers(reader),
            Ok(Detected::Json) => Format::Json(Splitter::default()),
            Ok(Detected::Twiddle) => Format::Lines(twiddle::parse),
            Ok(Detected::Letters) => Format::Lines(letters::parse),
            Err(fault) => Format::Unknown(fault),
        };
        Self { source, rules: reading.rules, format, entries: 0, ended: false, notes }
    }

    /// The rules to decode entries with.
    pub fn rules(&self) -> Rules {
        Rules { puzzle: self.source.declared_puzzle().unwrap_or(self.rules.puzzle), ..self.rules }
    }

    pub fn is_json(&self) -> bool {
        matches!(self.format, Format::Json(_))
    }

    pub fn is_bnuoj(&self) -> bool {
        matches!(self.format, Format::Numbers(reader) if reader.is_bnuoj())
    }

    /// Whether the next entry may be a while coming, so that those at hand should go out first.
    pub fn may_stall(&self) -> bool {
        !self.ended
            && (self.source.may_block()
                || matches!(&self.format, Format::Json(splitter) if splitter.is_mid_line()))
    }

    /// Reads and decodes the next entry.
    pub fn next(&mut self, entry: &mut Entry) -> Result<bool, Fault> {
        if self.read(entry) { entry.decode(self.rules()).map(|()| true) } else { Ok(false) }
    }

    /// Fills `entry`, unless the input has ended. A stream of numbers ends with its first fault.
    pub fn read(&mut self, entry: &mut Entry) -> bool {
        if self.ended {
            return false;
        }
        let state = self.read_state(entry).transpose();
        self.ended = !matches!(state, Some(Ok(_)));
        let Some(state) = state else { return false };
        self.entries += 1;
        (entry.index, entry.state) = (self.entries, state.unwrap_or_else(State::Bad));
        true
    }

    fn read_state(&mut self, entry: &mut Entry) -> Result<Option<State>, Fault> {
        let source = &mut self.source;
        let (place, state) = match &mut self.format {
            Format::Unknown(fault) => return Err(fault.clone()),
            Format::Numbers(reader) => {
                (reader.read(source, self.rules, &mut entry.instance)?, State::Ready)
            }
            Format::Json(splitter) => match splitter.read(source, &mut entry.text)? {
                Some(Err(fault)) => (fault.place(), State::Bad(fault)),
                record => (record.and_then(Result::ok), State::Json),
            },
            Format::Lines(parse) => (read_line(source, &mut entry.text)?, State::Line(*parse)),
        };
        entry.place = place.unwrap_or(Place::START);
        Ok(place.map(|_| state))
    }

    /// Takes a run of evenly spaced `bnuoj` queries, if one comes next. Whatever is irregular or
    /// faulty is left for `read`.
    pub fn read_run(&mut self, run: &mut Run) -> bool {
        /// Shorter runs are not worth a batch.
        const SHORTEST: u64 = 16;
        let Format::Numbers(reader) = &mut self.format else { return false };
        let promised = reader.promised().unwrap_or(0);
        if self.ended || reader.layout != Layout::Bnuoj || promised < SHORTEST {
            return false;
        }
        let spacing = loop {
            match Spacing::measure(self.source.window(), reader.is_proven()) {
                Measured::Even(spacing) => break spacing,
                Measured::TooShort if self.source.read_more().unwrap_or(false) => {}
                Measured::TooShort | Measured::Irregular => return false,
            }
        };
        let alike = spacing.run_length(self.source.window()) as u64;
        let queries = alike.min(promised);
        if queries < SHORTEST {
            return false;
        }
        run.fill(&mut self.source, spacing, queries as usize);
        reader.skipped(queries);
        self.entries += queries;
        true
    }
}

fn read_line(source: &mut Source, text: &mut Vec<u8>) -> Result<Option<Place>, Fault> {
    if source.skip(Gaps::Punctuated)?.is_none() {
        return Ok(None);
    }
    let place = source.place();
    let len = source
        .line_length(LONGEST_LINE)?
        .ok_or_else(|| place.fault("the line is past the limit of 1 MiB"))?;
    text.clear();
    text.extend_from_slice(&source.window()[..len]);
    source.advance(len);
    Ok(Some(place))
}
