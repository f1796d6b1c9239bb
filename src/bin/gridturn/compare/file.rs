//! The instances of one file, as cases.

use std::collections::BTreeMap;

use gridturn::batch::Input;
use gridturn::io::{Entry, ReadOptions};
use gridturn::{Error, IdleRules, Instance, Puzzle};

use super::case::{self, Case};
use super::measure::Bench;
use crate::console::{self, counted, say};

/// A long file is measured in blocks of about this many cells, to bound the memory.
const BLOCK_CELLS: usize = 1 << 20;

/// Measures one file, with a case for each size of board in it.
pub struct FileCases<'a> {
    input: &'a Input,
    bench: &'a mut Bench,
    idle: &'a mut IdleRules,
    /// Instances that are read, and not yet measured.
    block: Vec<Instance>,
    block_cells: usize,
    cases: Vec<Case>,
    /// How many instances of each kind have no routes to search for.
    passed_over: BTreeMap<&'static str, u64>,
}

impl<'a> FileCases<'a> {
    pub fn new(input: &'a Input, bench: &'a mut Bench, idle: &'a mut IdleRules) -> Self {
        Self {
            input,
            bench,
            idle,
            block: Vec::new(),
            block_cells: 0,
            cases: Vec::new(),
            passed_over: BTreeMap::new(),
        }
    }

    /// Measures the file up to its first bad instance.
    pub fn measure(&mut self, options: ReadOptions) -> Result<(), Error> {
        let mut reader = self.input.open(options)?;
        let mut entry = Entry::default();
        loop {
            let outcome = reader.read(&mut entry);
            console::warn_of_input(reader.take_warnings());
            if outcome != Ok(true) {
                self.measure_block()?;
                return outcome.map(drop);
            }
            self.add(&entry.instance)?;
        }
    }

    fn add(&mut self, instance: &Instance) -> Result<(), Error> {
        self.idle.observe(&instance.rules());
        if instance.puzzle() == Puzzle::Rotation {
            *self.passed_over.entry("rotation instance").or_default() += 1;
        } else if instance.rules().is_for_combos() {
            *self.passed_over.entry("combo board").or_default() += 1;
        } else {
            self.block.push(instance.clone());
            self.block_cells += instance.size().area();
        }
        if self.block_cells >= BLOCK_CELLS { self.measure_block() } else { Ok(()) }
    }

    fn measure_block(&mut self) -> Result<(), Error> {
        let mut block = std::mem::take(&mut self.block);
        self.block_cells = 0;
        block.sort_by_key(Instance::size);
        for alike in block.chunk_by(|one, other| one.size() == other.size()) {
            self.cases.push(self.bench.measure(&self.input.name(), alike)?);
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Case> {
        let path = console::shown(self.input.path());
        for (kind, count) in self.passed_over {
            say(&format!("{path}: passed over {}, where no bead is routed", counted(count, kind)));
        }
        case::pool(&self.cases, &self.input.name(), |case| case.size)
    }
}
