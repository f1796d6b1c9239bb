//! Chooses the layout of an input in which each start board is followed by its target.

use super::head::{Opening, TextLine};
use super::layout::{Layout, Sizing};
use super::trial::{Trial, ambiguous};
use super::{NumberReader, starts};
use crate::io::read::source::Source;
use crate::io::{InputFormat, ReadOptions};
use crate::model::{Error, ErrorKind, Hint, Size};
use crate::rotation::rank::CELLS;
use crate::rotation::table;

/// The first of these that applies decides:
///
/// 1. the lengths of the first lines;
/// 2. a first pair of boards with no size that is convincing;
/// 3. a trial of every layout on the whole input.
pub fn choose(source: &mut Source, options: &ReadOptions) -> Result<NumberReader, Error> {
    let chooser = Chooser { head: Opening::peek(source)?, options };
    chooser.check_not_side_by_side(source)?;
    if let Some(layout) = chooser.shown_by_head() {
        let reader = NumberReader::new(layout, source, options);
        check_count_can_hold(&reader, &chooser.head, source, options)?;
        return Ok(reader);
    }
    // Smaller boards hold the same tiles by chance too often.
    if let Some(layout) = chooser.bare_layout().filter(|_| chooser.bare_size().area() >= CELLS) {
        let reader = NumberReader::new(layout, source, options);
        if reader.first_boards(source).are_convincing {
            return Ok(reader);
        }
    }
    chooser.by_trial(source)
}

struct Chooser<'a> {
    head: Opening,
    options: &'a ReadOptions,
}

impl Chooser<'_> {
    /// The size of boards that come without one.
    fn bare_size(&self) -> Size {
        let named = self.options.size.filter(|_| self.options.format != InputFormat::Bnuoj);
        named.unwrap_or(table::SIZE)
    }

    /// Whether the first line of cells is as long as a row or the whole of such a board.
    fn opens_with_bare_board(&self) -> bool {
        let size = self.bare_size();
        [size.cols, size.area()].contains(&self.head.body.width)
    }

    /// The layout, if the format allows it.
    fn layout(&self, sizing: Sizing, is_counted: bool) -> Option<Layout> {
        let other_format =
            if sizing == Sizing::Stated { InputFormat::Bnuoj } else { InputFormat::Grid };
        (self.options.format != other_format).then(|| Layout::new(sizing, is_counted, self.options))
    }

    /// Boards with no size, with or without a count, typed or not, as the first lines are.
    fn bare_layout(&self) -> Option<Layout> {
        let layout =
            self.layout(Sizing::Known(self.bare_size()), self.head.lone_number.is_some())?;
        Some(Layout { is_typed: self.head.has_typed, ..layout })
    }

    /// Refuses a start with its target beside it, as textbooks print them. Some layout may fit those
    /// numbers by chance.
    fn check_not_side_by_side(&self, source: &mut Source) -> Result<(), Error> {
        let size = self.bare_size();
        let has_double_rows = self.head.body.width == 2 * size.cols && size.area() >= CELLS;
        let Some(layout) = self.bare_layout().filter(|_| has_double_rows) else { return Ok(()) };
        let boards = NumberReader::new(layout, source, self.options).first_boards(source);
        if boards.have_same_tiles || !boards.fit_side_by_side {
            return Ok(());
        }
        let cause =
            format!("two {size} boards stand side by side: write the target below the start");
        Err(source.place().error(ErrorKind::Ambiguous, cause))
    }

    fn shown_by_head(&self) -> Option<Layout> {
        let is_counted = self.head.lone_number.is_some();
        let width = self.head.body.width;
        if self.head.has_typed {
            None
        } else if is_counted && self.options.format == InputFormat::Bnuoj {
            self.bare_layout()
        } else if self.opens_with_bare_board() {
            // With no count, a line of three may also be a count and a size.
            let is_sure = width > 2 && (is_counted || self.options.size.is_some());
            self.bare_layout().filter(|_| is_sure)
        } else {
            self.layout(Sizing::Stated, is_counted).filter(|_| width == 2)
        }
    }

    fn candidates(&self) -> Vec<Layout> {
        let mut layouts = Vec::new();
        for sizing in [Sizing::Stated, Sizing::Known(self.bare_size())] {
            for layout in
                [false, true].into_iter().filter_map(|counted| self.layout(sizing, counted))
            {
                layouts.push(layout);
                if self.head.has_typed {
                    layouts.push(Layout { is_typed: true, ..layout });
                }
            }
        }
        layouts
    }

    fn by_trial(&self, source: &mut Source) -> Result<NumberReader, Error> {
        let mut trials = Vec::new();
        let mut failures = Vec::new();
        for layout in self.candidates() {
            let reader = NumberReader::new(layout, source, self.options);
            match reader.try_out(source) {
                Ok(trial) if self.is_credible(&trial, source) => trials.push(trial),
                Ok(_) => {}
                Err(error) => failures.push((layout, error)),
            }
        }
        prefer(&mut trials, |trial| trial.agrees_with_lines);
        if self.options.size.is_some() {
            prefer(&mut trials, |trial| trial.reader().layout.sizing != Sizing::Stated);
        }
        match &trials[..] {
            [] => Err(self.likeliest_error(failures, source)),
            // A count of 0 means the same in every layout.
            [trial, ..] if trial.instances == 0 => Ok(trial.reader()),
            [trial] => self.check_against_lines(trial, source).map(|()| trial.reader()),
            several => Err(ambiguous(several, source.place(), Hint::NameFormat)),
        }
    }

    fn is_credible(&self, trial: &Trial, source: &mut Source) -> bool {
        let reader = trial.reader();
        let layout = reader.layout;
        if layout.is_typed {
            return trial.has_met_typed;
        }
        // Any 18 numbers are two 3×3 boards. With no count or size to check, more must speak for it.
        let is_bare = layout.sizing != Sizing::Stated && !layout.is_counted;
        if !is_bare || self.options.size.is_some() || trial.agrees_with_lines {
            return true;
        }
        let boards = reader.first_boards(source);
        boards.have_same_distinct_tiles
            || (boards.have_same_tiles && (3..=2 * CELLS).contains(&self.head.body.width))
    }

    /// Refuses a reading that ignores the lines and makes the first instance impossible, if the
    /// lines look like those of boards: it then fits by chance.
    fn check_against_lines(&self, trial: &Trial, source: &mut Source) -> Result<(), Error> {
        let reader = trial.reader();
        if self.options.format != InputFormat::Auto {
            return Ok(());
        }
        let boards = reader.first_boards(source);
        if boards.have_same_tiles {
            return Ok(());
        }
        let is_size_guessed = reader.layout.sizing != Sizing::Stated && self.options.size.is_none();
        if is_size_guessed && boards.are_parted {
            let cause = format!("an empty line parts the rows of a {} board", self.bare_size());
            return Err(source
                .place()
                .error(ErrorKind::Ambiguous, cause)
                .with_hint(Hint::NameSize));
        }
        if trial.agrees_with_lines {
            return Ok(());
        }
        let is_in_rows = begins_evenly(source)?;
        let hint = match starts::try_without_targets(source, self.options) {
            Some(lone) if is_in_rows || lone.reader().first_boards(source).are_convincing => {
                starts::cure(&lone)
            }
            _ if is_in_rows && trial.has_met_ragged && self.opens_with_bare_board() => {
                Hint::NameFormat
            }
            _ => return Ok(()),
        };
        let cause = format!(
            "the numbers fit only as {}, but the lines look like other boards",
            reader.layout.describe()
        );
        Err(source.place().error(ErrorKind::Ambiguous, cause).with_hint(hint))
    }

    /// The error of the layout that the first lines nearly show, or else of the one that got furthest.
    fn likeliest_error(&self, failures: Vec<(Layout, Error)>, source: &mut Source) -> Error {
        let width = self.head.body.width;
        let is_one_off = width.abs_diff(self.bare_size().area()) == 1 && width > 2;
        let likely = if self.head.has_typed && width == 2 {
            self.layout(Sizing::Stated, self.head.lone_number.is_some())
                .map(|layout| Layout { is_typed: true, ..layout })
        } else {
            self.bare_layout()
                .filter(|_| self.head.has_typed || is_one_off || self.opens_with_bare_board())
        };
        let of_likely = likely.and_then(|layout| {
            Some((layout, NumberReader::new(layout, source, self.options).read_to_error(source)?))
        });
        let has_header = |layout: &Layout| layout.is_counted || layout.sizing == Sizing::Stated;
        let furthest = || {
            let failures = failures.into_iter().filter(|(layout, _)| has_header(layout));
            failures.rev().max_by_key(|(_, error)| error.place())
        };
        match of_likely.or_else(furthest) {
            Some((layout, error)) => error
                .noting(&format!(" (read as {}; no other layout fits either)", layout.describe())),
            None => source.place().malformed("the numbers fit no layout"),
        }
    }
}

/// Keeps only the trials that `is_better` picks, if it picks any.
fn prefer(trials: &mut Vec<Trial>, is_better: impl Fn(&Trial) -> bool) {
    if trials.iter().any(&is_better) {
        trials.retain(is_better);
    }
}

/// Whether the first two lines hold as many numbers.
fn begins_evenly(source: &mut Source) -> Result<bool, Error> {
    source.look_ahead(|source| Ok(TextLine::read(source)?.width == TextLine::read(source)?.width))
}

/// Refuses a file that is too short for its count of pairs, if that counts start boards. Otherwise
/// every second board would be taken for a target, and answered, before the error showed.
fn check_count_can_hold(
    reader: &NumberReader,
    head: &Opening,
    source: &mut Source,
    options: &ReadOptions,
) -> Result<(), Error> {
    let (Some(count), Sizing::Known(size)) = (head.lone_number, reader.layout.sizing) else {
        return Ok(());
    };
    // Each cell of each of two boards takes a digit and a gap.
    let least_bytes = (4 * u64::from(count)).saturating_mul(size.area() as u64);
    if source.plain_file().is_none_or(|file| file.len >= least_bytes) {
        return Ok(());
    }
    let lone = Layout { has_targets: false, ..reader.layout };
    if NumberReader::new(lone, source, options).try_out(source).is_err() {
        return Ok(());
    }
    let cause =
        format!("wrong count: the count is {count}, but that many boards follow, not pairs");
    Err(source.place().malformed(cause).with_hint(Hint::NameTarget))
}
