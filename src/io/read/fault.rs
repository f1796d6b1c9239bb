//! Errors in input, with where they are.

pub use super::text::quote;
pub use crate::model::{Error as Fault, Place, printable};
use crate::model::{ErrorKind, Instance, Rules, Size, check_same_size};

impl Place {
    pub(crate) fn fault(self, cause: impl Into<String>) -> Fault {
        self.malformed(cause)
    }
}

impl Fault {
    pub(crate) fn undecided(place: Place) -> Self {
        let cause = "4 MiB of the pipe do not show its layout: name it with --input-format";
        place.error(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.kind() == ErrorKind::Ambiguous
    }

    #[doc(hidden)]
    pub fn describe(&self, file: &str) -> String {
        self.clone().in_file(file).to_string()
    }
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
