//! Reads answers back: a file for each format, and the [`AnswerReader`] that tells them apart.

mod block;
mod games;
mod json;
mod moves;
mod text;
mod words;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::block::BlockReader;
use super::Contest;
use super::cursor::StreamCursor;
use super::replay::MoveFeed;
use super::statement::{Claim, Statement};
use crate::io::read::encoding::decoded;
use crate::io::{Entry, twiddle};
use crate::model::{Error, ErrorKind};

/// So many bytes show which format an answer is in.
const TELLING_BYTES: usize = 80;

/// Reads the answers to the instances of one input, in their order, in every format that a
/// [`Writer`](crate::io::Writer) writes moves in. A [`Judge`](super::Judge) tells whether they hold.
///
/// ```
/// use gridturn::Instance;
/// use gridturn::io::{AnswerReader, Claim, Entry};
///
/// let entry = Entry::new(1, Instance::beads(&[[1, 2, 3]], &[[2, 3, 1]])?);
/// let mut answers = AnswerReader::new("1,1 R R".as_bytes(), None)?;
/// let Claim::Solution(solution) = answers.read(&entry)? else { panic!("it lists moves") };
/// assert_eq!(solution.moves(), 2);
/// answers.finish()?;
/// # Ok::<(), gridturn::Error>(())
/// ```
pub struct AnswerReader {
    cursor: StreamCursor,
    blocks: Box<BlockReader>,
    contest: Option<Contest>,
    name: Option<String>,
    context: Expectation,
}

/// What the text so far means for the next answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expectation {
    /// No answer has been read, after so many empty lines.
    Start { empty_lines: u64 },
    /// The last answer was a line of moves, and so many empty lines have followed.
    Lines { empty_lines: u64 },
    /// A JSON array is open.
    Array,
    /// Anything may follow, and empty lines mean nothing.
    Other,
}

impl AnswerReader {
    /// Opens a file, whose name errors then carry. With a `contest`, only its format is taken.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, contest: Option<Contest>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|why| Error::reading(&why).in_file(path))?;
        let reader = Self::new(file, contest).map_err(|error| error.in_file(path))?;
        Ok(reader.named(&path.to_string_lossy()))
    }

    /// Reads from a stream. With a `contest`, only its format is taken.
    ///
    /// # Errors
    /// If its first bytes cannot be read.
    pub fn new(input: impl Read + Send + 'static, contest: Option<Contest>) -> Result<Self, Error> {
        let input: Box<dyn Read + Send> = match contest {
            Some(_) => Box::new(input),
            None => decoded(input).map_err(|why| Error::reading(&why))?,
        };
        Ok(Self {
            cursor: StreamCursor::new(input),
            blocks: Box::new(BlockReader::new()),
            contest,
            name: None,
            context: Expectation::Start { empty_lines: 0 },
        })
    }

    /// Sets the name that errors carry.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Reads the answer to `entry`. Its moves are legal, but need not reach the target.
    ///
    /// # Errors
    /// If the answer is missing or malformed, or a move breaks the rules.
    pub fn read(&mut self, entry: &Entry) -> Result<Claim, Error> {
        let mut replay = MoveFeed::new(&entry.instance).keeping_moves();
        let statement = self.read_statement(entry, &mut replay)?;
        replay.into_claim(&statement).map_err(|error| self.about(entry, error))
    }

    /// Passes over the answer to `entry`, right or wrong. The entry may be one that was read with
    /// an error.
    ///
    /// # Errors
    /// If the answer is missing or malformed.
    pub fn skip(&mut self, entry: &Entry) -> Result<(), Error> {
        self.read_statement(entry, &mut MoveFeed::skipping(entry.instance.puzzle())).map(drop)
    }

    /// Checks that nothing follows the answers that have been read.
    ///
    /// # Errors
    /// If something does.
    pub fn finish(mut self) -> Result<(), Error> {
        let outcome = match self.has_more() {
            Ok(true) => Err(self.cursor.malformed("more follows the last answer")),
            Ok(false) if self.context == Expectation::Array => {
                Err(self.cursor.truncated("the array of answers is not closed"))
            }
            outcome => outcome.map(drop),
        };
        outcome.map_err(|error| self.in_file(error))
    }

    pub(super) fn contest(&self) -> Option<Contest> {
        self.contest
    }

    /// Whether there is certainly nothing more to read.
    pub(super) fn is_empty(&mut self) -> bool {
        self.has_more() == Ok(false)
    }

    /// Reads the answer to `entry`, and hands its moves to `replay`.
    pub(super) fn read_statement(
        &mut self,
        entry: &Entry,
        replay: &mut MoveFeed,
    ) -> Result<Statement, Error> {
        let statement = match self.contest {
            Some(contest) => contest.read_answer(&mut self.cursor, replay),
            None => self.read_any_format(entry, replay),
        };
        // A move that breaks the rules comes before any fault in what follows it.
        statement.map_err(|error| self.about(entry, replay.check_moves().err().unwrap_or(error)))
    }

    /// Adds to an error that it is about the answer to `entry` in this file.
    pub(super) fn about(&self, entry: &Entry, error: Error) -> Error {
        self.in_file(error.in_instance(entry.index))
    }

    fn in_file(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }

    fn read_any_format(
        &mut self,
        entry: &Entry,
        replay: &mut MoveFeed,
    ) -> Result<Statement, Error> {
        let has_more = self.has_more()?;
        let cursor = &mut self.cursor;
        let window = cursor.look(TELLING_BYTES)?;
        let head = &window[..window.len().min(TELLING_BYTES)];
        let is_line_of_moves = moves::resembles(head, replay);

        // A line of no turns is empty. Anywhere else, an empty line is just a gap.
        if let Expectation::Start { empty_lines } | Expectation::Lines { empty_lines } =
            self.context
            && empty_lines > 0
            && (is_line_of_moves || !has_more)
            && !replay.is_drag()
            && replay.may_be_solved()
        {
            self.context = Expectation::Lines { empty_lines: empty_lines - 1 };
            return Ok(Statement::moves(None));
        }
        if !has_more {
            return Err(cursor.truncated("the answer is missing"));
        }
        if self.context == Expectation::Array {
            return json::read(cursor, &entry.instance, replay);
        }
        if is_line_of_moves {
            self.context = Expectation::Lines { empty_lines: 0 };
            return moves::read(cursor, replay);
        }
        self.context = Expectation::Other;
        match head {
            [b'{', ..] => json::read(cursor, &entry.instance, replay),
            [b'N', ..] if !replay.is_drag() => text::read_bare_count(cursor),
            [b'S', ..] if twiddle::begins_save(head) => games::read_save(cursor, entry, replay),
            _ if head.starts_with(b"http") => games::read_link(cursor, entry, replay),
            _ if head.starts_with(b"source,index,") => {
                Err(cursor
                    .error(ErrorKind::Unsupported, "CSV holds figures, and no moves to replay"))
            }
            _ => text::read_moves(cursor, &mut self.blocks, replay),
        }
    }

    /// Passes what may stand between answers, and says whether more follows.
    fn has_more(&mut self) -> Result<bool, Error> {
        if self.contest.is_some() {
            return super::contest::has_more_than_blanks(&mut self.cursor);
        }
        loop {
            let is_comment = self.cursor.peek()? == Some(b'#');
            let line_has_more = self.cursor.skip_gaps_in_line()?;
            match &mut self.context {
                Expectation::Start { .. } if self.cursor.skip("[")? => {
                    self.context = Expectation::Array
                }
                Expectation::Array if self.cursor.skip("]")? => self.context = Expectation::Other,
                _ if line_has_more => return Ok(true),
                _ if !self.cursor.skip_line_end()? => return Ok(false),
                Expectation::Start { empty_lines } | Expectation::Lines { empty_lines } => {
                    *empty_lines += u64::from(!is_comment);
                }
                Expectation::Array | Expectation::Other => {}
            }
        }
    }
}
