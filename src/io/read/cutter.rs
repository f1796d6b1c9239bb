//! Finds where each instance begins and ends. Only this part of reading must be done in order, so
//! it leaves all that it can for later.

use std::collections::VecDeque;
use std::ops::Range;

use super::detect::{Form, detect};
use super::numbers::{self, Block, Cells, Found, Run};
use super::scanner::Gaps;
use super::source::Source;
use super::supply::SharedFile;
use super::{InputFormat, Portion, ReadOptions, Warnings, lines};
use crate::io::letters;
use crate::model::{Error, Place, Puzzle};

/// The formats whose instances are cut as text, and parsed later.
#[derive(Clone, Copy)]
pub enum Syntax {
    Json,
    Twiddle,
    Letters,
}

/// One instance, or a run of them, as the cutter leaves it.
pub enum Piece {
    /// Instances whose numbers are in [`Cut::block`].
    Run(Run),
    /// An instance whose numbers are in [`Cut::cells`].
    Numbers(Found),
    /// An instance that is still a part of [`Cut::text`].
    Text {
        syntax: Syntax,
        range: Range<usize>,
        place: Place,
        puzzle: Option<Puzzle>,
    },
    Failed(Error),
}

/// Some instances that follow each other, and the memory that holds them.
#[derive(Default)]
pub struct Cut {
    pub pieces: VecDeque<Piece>,
    /// The number of the first piece's first instance.
    pub index: u64,
    pub block: Block,
    pub cells: Cells,
    pub text: Vec<u8>,
    pub warnings: Warnings,
}

impl Cut {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.block.clear();
        self.cells.clear();
        self.text.clear();
        self.warnings.clear();
    }
}

pub struct Cutter {
    source: Source,
    options: ReadOptions,
    /// An error here is the input's one entry.
    form: Result<Form, Error>,
    next_index: u64,
    has_ended: bool,
}

impl Cutter {
    /// Reads as much as shows the format.
    pub fn new(mut source: Source, options: ReadOptions) -> Self {
        let form = detect(&mut source, &options);
        Self { source, options, form, next_index: 1, has_ended: false }
    }

    /// A cutter for an input that could not be read at all.
    pub fn failed(source: Source, options: ReadOptions, error: Error) -> Self {
        Self { source, options, form: Err(error), next_index: 1, has_ended: false }
    }

    pub fn format(&self) -> InputFormat {
        self.form.as_ref().map_or(InputFormat::Grid, Form::format)
    }

    /// The file, if blocks of it can be loaded ahead of the cutter.
    pub fn file_of_numbers(&self) -> Option<SharedFile> {
        self.source.plain_file().filter(|_| matches!(self.form, Ok(Form::Numbers(_)))).cloned()
    }

    pub fn position(&self) -> u64 {
        self.source.position()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn warnings(&mut self) -> &mut Warnings {
        &mut self.source.warnings
    }

    /// Cuts the next portion, which has at least one instance unless the input has ended.
    pub fn cut_portion(&mut self, cut: &mut Cut, portion: Portion) {
        let mut limit = self.position() + portion.bytes as u64;
        if !self.has_ended && matches!(self.form, Ok(Form::Numbers(_))) {
            match cut.block.load_next(&mut self.source, portion) {
                Ok(end) => limit = limit.min(end),
                Err(error) => self.form = Err(error),
            }
        }
        self.cut_until(cut, limit);
        while cut.pieces.is_empty() && !self.has_ended {
            self.cut_until(cut, self.position() + 1);
        }
    }

    /// Cuts instances until one ends at or after the offset `limit`, or the next must be waited for.
    #[inline(never)]
    pub fn cut_until(&mut self, cut: &mut Cut, limit: u64) {
        if cut.pieces.is_empty() {
            cut.index = self.next_index;
        }
        // Where nothing is left, it is worth finding that out now: it saves an empty chunk.
        while !self.has_ended && (self.position() < limit || self.source.is_spent()) {
            if !cut.pieces.is_empty() && self.may_stall() {
                break;
            }
            if let Err(error) = self.cut_piece(cut, limit) {
                self.has_ended = true;
                cut.pieces.push_back(Piece::Failed(self.with_cure(error)));
            }
        }
        cut.warnings.absorb(&mut self.source.warnings);
    }

    /// Whether the next instance may be a while coming, so that those at hand should go out first.
    fn may_stall(&self) -> bool {
        self.source.may_block()
            || matches!(&self.form, Ok(Form::Json(splitter)) if splitter.is_mid_line())
    }

    /// Cuts at most one piece. An error ends the input, since it leaves the next place unknown.
    fn cut_piece(&mut self, cut: &mut Cut, limit: u64) -> Result<(), Error> {
        let source = &mut self.source;
        let text_start = cut.text.len();
        let text_piece = |syntax, place, source: &Source, text: &[u8]| Piece::Text {
            syntax,
            range: text_start..text.len(),
            place,
            puzzle: source.directive().map(|directive| directive.puzzle),
        };
        let piece = match &mut self.form {
            Err(error) => return Err(error.clone()),
            Ok(Form::Numbers(reader)) => {
                if let Some(run) = reader.read_run(source, &mut cut.block, limit) {
                    self.next_index += run.len as u64;
                    cut.pieces.push_back(Piece::Run(run));
                    return Ok(());
                }
                // After a comment, a run may be possible again.
                if source.skip_next_comment()? {
                    return Ok(());
                }
                reader.read(source, &mut cut.cells)?.map(Piece::Numbers)
            }
            Ok(Form::Json(splitter)) => {
                splitter.take(source, &mut cut.text)?.map(|record| match record {
                    Ok(place) => text_piece(Syntax::Json, place, source, &cut.text),
                    Err(error) => Piece::Failed(error),
                })
            }
            Ok(_) if source.skip(Gaps::Punctuated)?.is_none() => None,
            Ok(Form::Twiddle) => {
                let place = source.place();
                lines::take_game(source, &mut cut.text)?;
                Some(text_piece(Syntax::Twiddle, place, source, &cut.text))
            }
            Ok(Form::Letters) => {
                let place = source.place();
                letters::take(source, &mut cut.text, &self.options)?;
                Some(text_piece(Syntax::Letters, place, source, &cut.text))
            }
        };
        match piece {
            Some(piece) => {
                self.next_index += 1;
                cut.pieces.push_back(piece);
            }
            None => self.has_ended = true,
        }
        Ok(())
    }

    /// Adds a hint to an error among numbers, if the input would read well with another setting.
    fn with_cure(&self, error: Error) -> Error {
        let may_be_numbers = matches!(self.form, Ok(Form::Numbers(_)) | Err(_));
        if may_be_numbers && error.hint().is_none() {
            return numbers::with_cure(error, &self.source, &self.options);
        }
        error
    }
}
