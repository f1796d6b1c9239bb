//! One thread's means of answering chunks: a solver, and the memory that it reuses.

use std::time::Instant;

use super::destination::Note;
use super::feed::Job;
use super::{Batch, Location, Notice, Observer};
use crate::io::{Chunk, Cost, Entry, Item, Needs, Output};
use crate::model::{Answer, Effort, Error, ErrorKind, IdleRules, Place, Puzzle, Rules};
use crate::rotation::rank::Columns;
use crate::solver::ahead::{LookAhead, Walk};
use crate::solver::{Solver, counts};

pub struct Worker<'a> {
    batch: &'a Batch,
    observer: &'a dyn Observer,
    wants_reasons: bool,
    solver: Solver,
    ahead: LookAhead,
    pub idle_rules: IdleRules,
    /// How many instances have asked for more than the fast effort.
    pub searches: u64,
}

/// Where the answers to one chunk go, and what is said about them.
pub struct Sheet<'a, 'b> {
    pub job: &'a Job<'a>,
    pub out: &'a mut Output<'b>,
    pub note: &'a mut Note,
}

impl<'a> Worker<'a> {
    pub fn new(batch: &'a Batch, observer: &'a dyn Observer) -> Self {
        let solver = Solver::new(batch.options)
            .with_tables(batch.tables.clone())
            .with_budget(batch.budget.clone());
        Self {
            batch,
            observer,
            wants_reasons: observer.wants_reasons(),
            solver,
            ahead: LookAhead::default(),
            idle_rules: IdleRules::new(batch.reading.rules),
            searches: 0,
        }
    }

    /// Answers the items of `chunk` for as long as `is_wanted` says so.
    ///
    /// # Errors
    /// Only if the budget is cancelled. What is wrong with an instance goes on the sheet.
    pub fn answer_chunk(
        &mut self,
        chunk: &mut Chunk,
        sheet: &mut Sheet,
        is_wanted: impl Fn() -> bool,
    ) -> Result<(), Error> {
        while let Some(item) = chunk.next_item() {
            match item {
                Item::Entries(entries) => self.answer_group(entries, sheet),
                Item::Queries { starts, targets, len, first_index } => {
                    let queries = QueryRun { starts, targets, len, first_index };
                    if let Err(error) = self.answer_queries(&queries, sheet) {
                        self.fail(first_index, "", error, sheet);
                    }
                }
                Item::Error { index, id, error } => self.fail(index, id, error, sheet),
            }
            if self.batch.budget.is_cancelled() {
                return Err(Error::cancelled());
            }
            if sheet.note.stops || !is_wanted() {
                break;
            }
        }
        // A doubt about the input may be the cause of an error, so it comes first.
        sheet.note.notices.splice(..0, chunk.take_warnings().into_iter().map(Notice::Warning));
        Ok(())
    }

    /// Notes that an instance got no answer. A format with records has one for that, and goes on.
    #[cold]
    pub fn fail(&self, index: u64, id: &str, error: Error, sheet: &mut Sheet) {
        let Job { input, encoder, .. } = sheet.job;
        let message = self.observer.describe(&error.clone().in_file(input.name()));
        encoder.error(sheet.out, index, id, &message);
        // Without its table, no later instance would fare better.
        sheet.note.stops = encoder.stops_at_error() || error.kind() == ErrorKind::Table;
        sheet.note.notices.push(Notice::Error(error.in_file(input.path())));
    }

    #[inline]
    fn answer_group(&mut self, entries: &[Entry], sheet: &mut Sheet) {
        let mut walks = None;
        if entries.len() > 1 && sheet.job.encoder.needs() == Needs::Moves {
            let instances = entries.iter().map(|entry| &entry.instance);
            walks = self.ahead.look_up(&mut self.solver, instances);
        }
        for (slot, entry) in entries.iter().enumerate() {
            let walk = walks.as_ref().and_then(|walks| walks[slot]);
            if let Err(error) = self.answer(entry, walk, sheet) {
                self.fail(entry.index, &entry.id, error, sheet);
            }
            if sheet.note.stops || self.batch.budget.is_cancelled() {
                break;
            }
        }
    }

    /// `walk` is the entry's solution, if that has been looked up already.
    #[inline]
    fn answer(
        &mut self,
        entry: &Entry,
        walk: Option<Walk>,
        sheet: &mut Sheet,
    ) -> Result<(), Error> {
        let encoder = &sheet.job.encoder;
        let options = entry.options.applied_to(self.batch.options);
        self.searches += u64::from(options.effort != Effort::Fast);
        self.idle_rules.observe(&entry.instance.rules);
        self.solver.set_options(options);
        encoder.check(entry)?;
        let locate = |error: Error| error.at(entry.place).in_instance(entry.index);
        match encoder.needs() {
            Needs::Count => {
                let moves = self.solver.count_moves(&entry.instance).map_err(locate)?;
                encoder.count(sheet.out, moves);
                if moves.is_none() {
                    self.explain(entry, Some(entry.place), sheet);
                }
            }
            Needs::Moves => match walk {
                Some(walk) => self.write_walk(entry, walk, sheet),
                None => {
                    let answer = self.solver.solve(&entry.instance).map_err(locate)?;
                    self.write(entry, answer, None, sheet);
                }
            },
            Needs::Statistics => {
                let began = Instant::now();
                let (answer, work) = self.solver.solve_counting(&entry.instance).map_err(locate)?;
                self.write(entry, answer, Some(Cost::new(work.nodes, began.elapsed())), sheet);
            }
        }
        sheet.note.answers += 1;
        Ok(())
    }

    #[inline]
    fn write(&mut self, entry: &Entry, answer: Answer, cost: Option<Cost>, sheet: &mut Sheet) {
        sheet.job.encoder.answer(sheet.out, entry, &answer, cost);
        match answer.solution() {
            None => self.explain(entry, Some(entry.place), sheet),
            Some(_) if self.solver.options().effort == Effort::Fast => {}
            Some(solution) => {
                let is_owed_a_proof = self.solver.options().effort == Effort::Optimal;
                if self.solver.statistics().narrowed {
                    sheet.note.notices.push(Notice::Narrowed { location: sheet.location(entry) });
                }
                if is_owed_a_proof
                    && !solution.is_optimal()
                    && !sheet.job.encoder.tells_optimality()
                {
                    sheet.note.notices.push(Notice::Unproven {
                        location: sheet.location(entry),
                        moves: solution.moves(),
                        lower_bound: solution.lower_bound().unwrap_or(0),
                    });
                }
            }
        }
        self.solver.recycle(answer);
    }

    #[inline]
    fn answer_queries(&mut self, queries: &QueryRun, sheet: &mut Sheet) -> Result<(), Error> {
        self.idle_rules.observe(&Rules::new(Puzzle::Rotation));
        match sheet.job.encoder.needs() {
            Needs::Count => self.count_queries(queries, sheet)?,
            _ => self.solve_queries(queries, sheet)?,
        }
        sheet.note.answers += queries.len as u64;
        Ok(())
    }

    #[inline]
    fn count_queries(&mut self, queries: &QueryRun, sheet: &mut Sheet) -> Result<(), Error> {
        let moves = self.solver.count_queries(queries.starts, queries.targets, queries.len)?;
        sheet.job.encoder.counts(sheet.out, &moves[..queries.len]);
        if self.wants_reasons {
            for slot in (0..queries.len).filter(|&slot| moves[slot] == counts::IMPOSSIBLE) {
                self.explain(&queries.entry(slot), None, sheet);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn solve_queries(&mut self, queries: &QueryRun, sheet: &mut Sheet) -> Result<(), Error> {
        let QueryRun { starts, targets, len, first_index } = *queries;
        let walks = self.ahead.look_up_queries(&mut self.solver, starts, targets, len);
        // The format looks at no board, so one entry can stand for all that have a walk.
        let mut stand_in = queries.entry(0);
        for (slot, walk) in walks.unwrap_or_default().into_iter().take(len).enumerate() {
            if let Some(walk) = walk {
                stand_in.index = first_index + slot as u64;
                self.write_walk(&stand_in, walk, sheet);
                continue;
            }
            let entry = queries.entry(slot);
            let answer = self.solver.solve(&entry.instance)?;
            sheet.job.encoder.answer(sheet.out, &entry, &answer, None);
            if answer.solution().is_none() {
                self.explain(&entry, None, sheet);
            }
            self.solver.recycle(answer);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_walk(&mut self, entry: &Entry, walk: Walk, sheet: &mut Sheet) {
        let answer = self.solver.answer_from(walk);
        sheet.job.encoder.answer(sheet.out, entry, &answer, None);
        self.solver.recycle(answer);
    }

    /// Says why an instance is impossible, if that is wanted and its answer does not.
    #[inline]
    fn explain(&self, entry: &Entry, place: Option<Place>, sheet: &mut Sheet) {
        if self.wants_reasons && !sheet.job.encoder.tells_reason() {
            let location = Location { place, ..sheet.location(entry) };
            sheet.note.notices.extend(impossible(entry, location));
        }
    }
}

/// A run of 3×3 queries, cell by cell.
#[derive(Clone, Copy)]
struct QueryRun<'a> {
    starts: &'a Columns,
    targets: &'a Columns,
    len: usize,
    first_index: u64,
}

impl QueryRun<'_> {
    /// One of the queries. Its place in the input is not known.
    fn entry(&self, slot: usize) -> Entry {
        Entry::new(self.first_index + slot as u64, counts::query(self.starts, self.targets, slot))
    }
}

impl Sheet<'_, '_> {
    fn location(&self, entry: &Entry) -> Location {
        let file = self.job.input.path().to_string_lossy().into_owned();
        Location { file, place: Some(entry.place), index: entry.index }
    }
}

fn impossible(entry: &Entry, location: Location) -> Option<Notice> {
    let reason = entry.instance.obstacle()?;
    let explanation = entry.notation().explain(&reason);
    Some(Notice::Impossible { location, reason, explanation })
}
