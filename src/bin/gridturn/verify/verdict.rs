//! A verdict as testlib and Kattis want to be told it.

use std::process::ExitCode;

use gridturn::io::{Accepted, Objection, Verdict};

use crate::console::{Failure, counted, explain};
use crate::render::svg::escape;

const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;

/// testlib's outcomes. Each one's value is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Ok = 0,
    WrongAnswer = 1,
    WrongFormat = 2,
    Fail = 3,
}

impl Standing {
    pub fn testlib_code(self) -> ExitCode {
        ExitCode::from(self as u8)
    }

    pub fn kattis_code(self) -> ExitCode {
        match self {
            Self::Ok => ExitCode::from(KATTIS_ACCEPTED),
            Self::WrongAnswer | Self::WrongFormat => ExitCode::from(KATTIS_REJECTED),
            // Kattis takes any other code for a fault of the judge.
            Self::Fail => self.testlib_code(),
        }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong output format",
            Self::Fail => "FAIL",
        }
    }

    fn xml_outcome(self) -> &'static str {
        match self {
            Self::Ok => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::WrongFormat => "presentation-error",
            Self::Fail => "fail",
        }
    }
}

/// An outcome, with its reason.
pub struct Ruling {
    pub standing: Standing,
    pub reason: String,
}

impl Ruling {
    pub fn ok(reason: String) -> Self {
        Self { standing: Standing::Ok, reason }
    }

    pub fn fail(reason: impl Into<String>) -> Self {
        Self { standing: Standing::Fail, reason: reason.into() }
    }

    pub fn line(&self) -> String {
        format!("{} {}", self.standing.prefix(), self.reason)
    }

    /// The report that testlib writes under `-appes`.
    pub fn xml(&self) -> String {
        let reason = escape(&self.reason);
        let outcome = self.standing.xml_outcome();
        format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{outcome}\">{reason}</result>\n"
        )
    }
}

impl From<Objection> for Ruling {
    fn from(objection: Objection) -> Self {
        let standing = match objection.verdict {
            Verdict::WrongAnswer => Standing::WrongAnswer,
            Verdict::WrongFormat => Standing::WrongFormat,
            _ => Standing::Fail,
        };
        Self { standing, reason: explain(&objection.error) }
    }
}

impl From<Failure> for Ruling {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Usage(reason) | Failure::Error(reason) => Self::fail(reason),
            Failure::Reported => Self::fail("see above"),
        }
    }
}

/// "3 instances", or "3 instances with 20 combos".
pub fn summary(accepted: Accepted) -> String {
    let instances = counted(accepted.instances, "instance");
    match accepted.combos {
        Some(combos) => format!("{instances} with {}", counted(combos, "combo")),
        None => instances,
    }
}
