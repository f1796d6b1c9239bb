//! Keeps the summary of a batch, and passes its notices on to the observer.

use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::{Notice, Observer, Summary, lock};
use crate::io::WarningKind;
use crate::model::Error;

pub struct Report<'a> {
    observer: &'a dyn Observer,
    summary: Mutex<Summary>,
    told: Mutex<FxHashSet<Cause>>,
}

/// What a notice that is told only once is about.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    Warning(WarningKind, String),
    Memory,
}

impl<'a> Report<'a> {
    pub fn new(observer: &'a dyn Observer, inputs: usize) -> Self {
        let summary = Summary { inputs: inputs as u64, ..Summary::default() };
        observer.progress(&summary);
        Self { observer, summary: Mutex::new(summary), told: Mutex::default() }
    }

    pub fn observer(&self) -> &dyn Observer {
        self.observer
    }

    pub fn summary(&self) -> Summary {
        *lock(&self.summary)
    }

    pub fn update(&self, change: impl FnOnce(&mut Summary)) {
        let mut summary = lock(&self.summary);
        change(&mut summary);
        self.observer.progress(&summary);
    }

    /// Counts an input whose answers were there already.
    pub fn keep(&self) {
        self.update(|summary| {
            summary.files += 1;
            summary.kept += 1;
        });
    }

    /// Counts an input that `error` has left without an answer file.
    pub fn fail(&self, error: Error) {
        self.tell(&Notice::Error(error));
        self.update(|summary| {
            summary.files += 1;
            summary.failed += 1;
        });
    }

    pub fn tell(&self, notice: &Notice) {
        let cause = match notice {
            Notice::Warning(warning) => Some(Cause::Warning(warning.kind, warning.key.clone())),
            Notice::Narrowed { .. } => Some(Cause::Memory),
            _ => None,
        };
        if cause.is_none_or(|cause| lock(&self.told).insert(cause)) {
            self.observer.notice(notice);
        }
    }
}
