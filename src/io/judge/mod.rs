//! Reads answers back, and judges them.

pub(crate) mod claim;
pub(crate) mod files;

#[doc(hidden)]
pub mod internal {
    pub use super::claim::Claim;
    pub use super::files::{Answers, Objection, Verdict, check_output, judge};
    pub use crate::io::write::output::Output;
    pub mod text {
        pub use crate::io::write::text::*;
    }
    pub mod json {
        pub use crate::io::json::write;
    }
}
