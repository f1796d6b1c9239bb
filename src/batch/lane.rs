//! Inputs whose answers go to one destination in order, however many threads work on them.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use super::Input;
use super::crew::{Crew, Hand};
use super::destination::{Destination, Note, Outlet};
use super::feed::{Assignment, Content, Feed};
use super::reorder::Reorder;
use super::worker::Sheet;
use crate::io::Output;
use crate::model::{Error, ErrorKind};

pub struct Lane<'a, 'b> {
    crew: &'b Crew<'a>,
    feed: Feed<'a>,
    reorder: Reorder<Destination<'b>>,
    /// Whether each input's answers are set off by a heading.
    has_headings: bool,
    /// What has ended the whole batch: a cancellation or a panic.
    failure: OnceLock<Error>,
}

impl<'a, 'b> Lane<'a, 'b> {
    pub fn new(crew: &'b Crew<'a>, inputs: &'a [&'a Input], outlet: Outlet<'b>) -> Self {
        Self {
            crew,
            feed: Feed::new(crew.batch, inputs, crew.threads > 1),
            reorder: Reorder::new(Destination::new(outlet, crew.report)),
            has_headings: false,
            failure: OnceLock::new(),
        }
    }

    pub fn with_headings(self, has_headings: bool) -> Self {
        Self { has_headings, ..self }
    }

    /// Answers all the inputs. Idle threads of the pool join in if there is more than one chunk.
    pub fn run(self) -> Result<(), Error> {
        self.with_a_hand(|hand| {
            let first = self.feed.next(&mut hand.chunk, &hand.pace);
            if self.crew.threads == 1 || self.feed.is_drained() {
                return self.work(hand, first);
            }
            self.crew.in_parallel(|| {
                rayon::scope(|scope| {
                    for _ in 1..self.crew.threads {
                        scope.spawn(|_| self.help());
                    }
                    self.guard(|| self.work(hand, first));
                });
            })
        });
        match self.failure.into_inner() {
            Some(error) => Err(error),
            None => self.reorder.into_sink().finish(),
        }
    }

    fn help(&self) {
        if !self.feed.is_drained() && !self.reorder.is_closed() {
            self.with_a_hand(|hand| {
                let first = self.feed.next(&mut hand.chunk, &hand.pace);
                self.work(hand, first)
            });
        }
    }

    fn with_a_hand(&self, work: impl FnOnce(&mut Hand<'a>) -> Result<(), Error>) {
        self.guard(|| self.crew.with_a_hand(work));
    }

    /// Closes the lane if `work` fails or panics. The other workers would else wait for ever for
    /// the parcel that it owes.
    fn guard(&self, work: impl FnOnce() -> Result<(), Error>) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        if let Err(error) = outcome.unwrap_or_else(|payload| Err(panicked(&*payload))) {
            self.failure.get_or_init(|| error);
            self.reorder.close();
        }
    }

    fn work(&self, hand: &mut Hand, mut next: Option<Assignment<'a>>) -> Result<(), Error> {
        while let Some(assignment) = next {
            self.answer(hand, assignment)?;
            if self.reorder.is_closed() {
                break;
            }
            next = self.feed.next(&mut hand.chunk, &hand.pace);
        }
        Ok(())
    }

    fn answer(&self, hand: &mut Hand, assignment: Assignment) -> Result<(), Error> {
        let Assignment { job, ticket: first_ticket, ends, content } = assignment;
        let Hand { worker, chunk, buffer, pace } = hand;
        // The answers to one chunk may fill many buffers, and each goes out under the next ticket.
        let mut ticket = first_ticket;
        let mut drain = |buffer: &mut Vec<u8>, len| {
            self.reorder.deliver(ticket, buffer, len, Note::default());
            ticket.part += 1;
        };
        let mut out = Output::new(buffer, &mut drain);
        if first_ticket.file == 0 && first_ticket.chunk == 0 {
            job.encoder.header(&mut out);
        }
        if first_ticket.chunk == 0 && self.has_headings {
            job.encoder.heading(&mut out);
        }

        let mut note = Note { ends, ..Note::default() };
        let mut sheet = Sheet { job: &job, out: &mut out, note: &mut note };
        let is_wanted = || !self.reorder.is_closed() && !job.has_stopped_before(first_ticket.chunk);
        match content {
            Content::Chunk => {
                let earlier_searches = worker.searches;
                pace.begin_chunk();
                worker.answer_chunk(chunk, &mut sheet, is_wanted)?;
                pace.end_chunk(worker.searches > earlier_searches);
            }
            Content::Unreadable(error) => worker.fail(1, "", error, &mut sheet),
            Content::Nothing => {}
        }
        if note.stops {
            job.stop_after(first_ticket.chunk);
        }
        let len = out.finish();
        self.reorder.deliver(ticket, buffer, len, note);
        Ok(())
    }
}

fn panicked(payload: &(dyn Any + Send)) -> Error {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Error::new(ErrorKind::Thread, format!("a worker panicked: {message}"))
}
