//! One thread of a batch: takes chunks, solves them, and writes their answers.

use super::Settings;
use super::chunk::Chunk;
use super::lane::Note;
use super::schedule::{Assignment, Job, Schedule, Style};
use crate::Solver;
use crate::io::json::write::Label;
use crate::io::read::bnuoj::{self, Run};
use crate::io::read::fault::{Fault, printable};
use crate::io::read::reader::Entry;
use crate::io::write::output::Output;
use crate::io::write::text;
use crate::io::{json, letters, twiddle};
use crate::model::{Boards, Effort, Error, Instance, Puzzle, Rules};
use crate::rotation::table;

pub struct Worker<'a, 'b> {
    schedule: &'b Schedule<'a>,
    effort: Effort,
    solver: Solver,
}

/// Why an instance got no answer.
enum Failure {
    Input(Fault),
    /// No later instance of the file would fare better.
    Table(Error),
}

impl<'a, 'b> Worker<'a, 'b> {
    pub fn new(schedule: &'b Schedule<'a>, settings: &Settings) -> Self {
        let solver = Solver::new(settings.options)
            .with_tables(settings.tables.clone())
            .with_budget(settings.budget.clone());
        Self { schedule, effort: settings.options.effort, solver }
    }

    pub fn run(mut self) {
        let (mut chunk, mut buffer) = (Chunk::default(), Vec::new());
        while let Some(Assignment { job, mut ticket, rules, mut note, unreadable }) =
            self.schedule.next(&mut chunk)
        {
            let (file, is_first) = (ticket.file, ticket.chunk == 0);
            let mut drain = |buffer: &mut Vec<u8>, len| {
                job.lane.deliver(ticket, buffer, len, Note::default());
                ticket.part += 1;
            };
            let mut out = Output::new(&mut buffer, &mut drain);
            if is_first && job.has_heading {
                out.text(&format!("# {}\n", printable(&job.name)));
            }
            if let Some(message) = unreadable {
                fail(&job, 1, "", |_| message.clone(), &mut out, &mut note);
            }
            for entry in chunk.entries() {
                if note.stops || job.lane.has_stopped(file) {
                    break;
                }
                match self.answer(&job, entry, rules, &mut out, &mut note) {
                    Ok(()) => note.answers += 1,
                    Err(Failure::Input(fault)) => fail(
                        &job,
                        entry.index,
                        &entry.id,
                        |file| fault.describe(file),
                        &mut out,
                        &mut note,
                    ),
                    Err(Failure::Table(error)) => {
                        fail(
                            &job,
                            entry.index,
                            &entry.id,
                            |file| format!("{file}: {error}"),
                            &mut out,
                            &mut note,
                        );
                        note.stops = true;
                    }
                }
            }
            if chunk.run.queries > 0 && !note.stops {
                match self.answer_run(&chunk.run, &mut out) {
                    Ok(()) => note.answers += chunk.run.queries as u64,
                    Err(error) => {
                        fail(&job, 0, "", |file| format!("{file}: {error}"), &mut out, &mut note)
                    }
                }
            }
            let len = out.finish();
            job.lane.deliver(ticket, &mut buffer, len, note);
        }
    }

    #[inline]
    fn answer(
        &mut self,
        job: &Job,
        entry: &mut Entry,
        rules: Rules,
        out: &mut Output,
        note: &mut Note,
    ) -> Result<(), Failure> {
        entry.decode(rules).map_err(Failure::Input)?;
        let instance = &entry.instance;
        match job.style {
            Style::Bnuoj => {
                bnuoj::write_count(out, self.solver.count_moves(instance).map_err(Failure::Table)?);
                return Ok(());
            }
            Style::Twiddle if entry.index > 1 => {
                Err("--format twiddle holds one instance per file".into())
            }
            Style::Twiddle => twiddle::check(instance),
            Style::Dawnglare => letters::check(instance),
            Style::Grid | Style::Json => Ok(()),
        }
        .map_err(|cause| Failure::Input(entry.fault(cause)))?;

        let answer = self.solver.solve(instance).map_err(Failure::Table)?;
        match job.style {
            Style::Json => json::write::write_answer(
                out,
                Label { source: &job.source, index: entry.index, id: &entry.id },
                instance,
                &answer,
            ),
            Style::Twiddle => twiddle::write_answer(out, instance, &answer),
            Style::Dawnglare => letters::write_link(out, instance, &answer),
            Style::Grid | Style::Bnuoj => text::write_answer(out, instance, &answer),
        }
        let unproven = answer
            .solution()
            .filter(|solution| self.effort == Effort::Optimal && !solution.is_optimal());
        if let (Some(solution), true) = (unproven, job.style != Style::Json) {
            let (moves, bound) = (solution.moves(), solution.lower_bound().unwrap_or(0));
            let remark = format!(
                "{moves} moves is the best found, not proven optimal within the time limit and memory; the lower bound is {bound}"
            );
            note.messages.push(entry.fault(remark).describe(&job.path));
        }
        self.solver.recycle(answer);
        Ok(())
    }

    fn answer_run(&mut self, run: &Run, out: &mut Output) -> Result<(), Error> {
        let tables = self.solver.tables().clone();
        let rules = Rules { puzzle: Puzzle::Rotation, ..Rules::default() };
        run.answer(tables.three_by_three()?, out, |pair| {
            let [start, target] = pair.map(|board| board.map(Into::into).to_vec());
            let instance = Instance {
                rules,
                boards: Boards { size: table::SIZE, start, target, ..Boards::default() },
            };
            self.solver.count_moves(&instance).expect("the table is open")
        });
        Ok(())
    }
}

/// Reports an error. JSON Lines has a record for it and goes on; any other output stops.
fn fail(
    job: &Job,
    index: u64,
    id: &str,
    describe: impl Fn(&str) -> String,
    out: &mut Output,
    note: &mut Note,
) {
    note.messages.push(describe(&job.path));
    note.failed = true;
    match job.style {
        Style::Json => json::write::write_error(
            out,
            Label { source: &job.source, index, id },
            &describe(&job.name),
        ),
        _ => note.stops = true,
    }
}
