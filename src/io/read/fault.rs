//! Errors in input, with where they are.

use crate::model::{Instance, Rules, Size, check_same_size};
pub use crate::model::{Place, printable};

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place that follows `text`, if that begins here.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let mut place = self;
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                b'\r' if text.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => place = Self { line: place.line + 1, column: 1 },
                // The later bytes of a UTF-8 character take no column.
                0x80..0xc0 => {}
                _ => place.column += 1,
            }
        }
        place
    }

    pub(crate) fn fault(self, cause: impl Into<String>) -> Fault {
        Fault(Box::new(Details {
            place: self,
            instance: None,
            cause: cause.into(),
            undecided: false,
        }))
    }
}

/// Boxed, to keep the results of the hot reading functions small.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    place: Place,
    instance: Option<u64>,
    cause: String,
    undecided: bool,
}

impl Fault {
    /// Not a fault of the input: a look ahead in a pipe went as far as it may.
    pub fn undecided(place: Place) -> Self {
        let mut fault =
            place.fault("4 MiB of the pipe do not show its layout: name it with --input-format");
        fault.0.undecided = true;
        fault
    }

    pub fn is_undecided(&self) -> bool {
        self.0.undecided
    }

    pub fn in_instance(mut self, index: u64) -> Self {
        self.0.instance = Some(index);
        self
    }

    pub fn noting(mut self, note: &str) -> Self {
        self.0.cause += note;
        self
    }

    pub fn place(&self) -> Place {
        self.0.place
    }

    /// `file:line:column: instance N: cause`
    pub fn describe(&self, file: &str) -> String {
        let Details { place: Place { line, column }, instance, cause, .. } = &*self.0;
        let instance = instance.map(|index| format!("instance {index}: ")).unwrap_or_default();
        format!("{file}:{line}:{column}: {instance}{cause}")
    }
}

/// The start of some input, in quotes, for a message.
pub fn quote(bytes: &[u8]) -> String {
    const SHOWN: usize = 32;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN)]);
    format!("\"{}{}\"", printable(&text), if bytes.len() > SHOWN { "…" } else { "" })
}

impl Instance {
    /// Sets rules and size, given the sizes of the start and the target.
    pub(crate) fn pose(&mut self, rules: Rules, [start, target]: [Size; 2]) -> Result<(), String> {
        self.rules = rules;
        self.boards.size = start;
        check_same_size(start, "target", target)
            .and_then(|()| rules.check(start))
            .map_err(|error| error.to_string())
    }
}
