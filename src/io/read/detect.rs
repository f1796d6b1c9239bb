//! Tells the input formats apart.

use crate::io::read::fault::{Fault, Place, quote};
use crate::io::read::numbers::{Layout, NumberReader};
use crate::io::read::scanner::Gaps;
use crate::io::read::source::Source;
use crate::io::{InputFormat, letters, twiddle};
use crate::model::Rules;

/// A longer first line is no title.
const LONGEST_TITLE: usize = 4096;

pub enum Detected {
    Numbers(NumberReader),
    Json,
    Twiddle,
    Letters,
}

/// Skips a title, which it describes in `notes`, and decides what follows.
pub fn detect(
    source: &mut Source,
    format: InputFormat,
    rules: Rules,
    notes: &mut Vec<Fault>,
) -> Result<Detected, Fault> {
    let mut first = source.skip(Gaps::Punctuated)?;
    if first.is_some_and(char::is_alphabetic)
        && let Some(len) = source.line_length(LONGEST_TITLE)?
        && !letters::resembles(&source.window()[..len])
    {
        let (place, title) = (source.place(), quote(&source.window()[..len]));
        source.advance(len);
        first = source.skip(Gaps::Punctuated)?;
        if first.is_none() {
            return Err(place.fault(format!(
                "{title} is not a number, fits no other format, and has no instance after it"
            )));
        }
        notes.push(place.fault(format!("skipped the title {title}")));
    }
    let Some(first) = first else {
        return Err(Place::START.fault("the input is empty: it holds no instance"));
    };
    Ok(match format {
        InputFormat::Jsonl => Detected::Json,
        InputFormat::Twiddle => Detected::Twiddle,
        InputFormat::Letters => Detected::Letters,
        InputFormat::Auto if matches!(first, '{' | '[') => Detected::Json,
        InputFormat::Auto if first.is_alphabetic() && looks_like_letters(source)? => {
            Detected::Letters
        }
        InputFormat::Auto if twiddle::begins(source)? => Detected::Twiddle,
        InputFormat::Auto if !first.is_ascii_digit() && is_json_from_next_line(source)? => {
            Detected::Json
        }
        _ => Detected::Numbers(choose_layout(source, format, rules)?),
    })
}

/// A bad first line must not cost a file of JSON Lines its other answers.
fn is_json_from_next_line(source: &mut Source) -> Result<bool, Fault> {
    let Some(len) = source.line_length(LONGEST_TITLE)? else { return Ok(false) };
    source.look_ahead(|source| {
        source.advance(len);
        matches!(source.skip(Gaps::Blank), Ok(Some('{')))
    })
}

fn looks_like_letters(source: &mut Source) -> Result<bool, Fault> {
    let len = source.line_length(LONGEST_TITLE)?.unwrap_or(LONGEST_TITLE);
    Ok(letters::resembles(&source.window()[..len]))
}

/// What the first lines show.
#[derive(Default)]
struct Head {
    layout: Option<Layout>,
    /// A count, then a 3×3 board with one number too few or too many.
    spoilt_bnuoj: bool,
    /// A word of nine digits that stands nearly alone on its line.
    typed_board: Option<Vec<u8>>,
}

impl Head {
    fn read(source: &mut Source) -> Result<Self, Fault> {
        let mut head = Self::default();
        let first = head.count_line(source)?;
        if first <= 2 {
            let second = head.count_line(source)?;
            head.spoilt_bnuoj = first == 1 && matches!(second, 8 | 10);
            head.layout = match (first, second) {
                (2, _) => Some(Layout::Grids),
                (1, 2) => head.count_line(source).map(|_| Some(Layout::CountedGrids))?,
                (1, 3 | 9) => Some(Layout::Bnuoj),
                _ => None,
            };
        }
        Ok(head)
    }

    /// Counts the words on the next line that has any, up to eleven.
    fn count_line(&mut self, source: &mut Source) -> Result<usize, Fault> {
        let (mut words, mut typed) = (0, None);
        while words < 11
            && let Some(word) = source.word()?
        {
            words += 1;
            if word.bytes().len() == 9 && word.number().is_ok() {
                typed.get_or_insert(word.bytes().to_vec());
            }
            if source.skip_in_line(Gaps::Punctuated)?.is_none() {
                break;
            }
        }
        let telling = typed.filter(|digits| words <= 2 || are_distinct(digits));
        self.typed_board = self.typed_board.take().or(telling);
        Ok(words)
    }
}

fn are_distinct(digits: &[u8]) -> bool {
    (1..digits.len()).all(|index| !digits[..index].contains(&digits[index]))
}

fn choose_layout(
    source: &mut Source,
    format: InputFormat,
    rules: Rules,
) -> Result<NumberReader, Fault> {
    let layouts: &[Layout] = match format {
        InputFormat::Grid => &[Layout::Grids, Layout::CountedGrids],
        InputFormat::Bnuoj => &[Layout::Bnuoj, Layout::TypedPairs],
        _ => &[Layout::Grids, Layout::CountedGrids, Layout::Bnuoj, Layout::TypedPairs],
    };
    let reader = |layout, typed| NumberReader::new(layout, typed, format != InputFormat::Auto);
    let head = source.look_ahead(Head::read)??;
    let evident = if format == InputFormat::Bnuoj {
        Some(Layout::Bnuoj)
    } else {
        head.layout.filter(|layout| layouts.contains(layout))
    };
    if let (Some(layout), None) = (evident, &head.typed_board) {
        return Ok(reader(layout, false));
    }
    // Nine different digits are hardly a size or a colour.
    let surely_typed = head.typed_board.as_deref().is_some_and(are_distinct);
    let (mut fitting, mut undecided, mut furthest) = (Vec::new(), Vec::new(), None::<Fault>);
    for &layout in layouts {
        for typed in [false, true] {
            let possible = if layout == Layout::TypedPairs {
                typed && surely_typed
            } else {
                !typed || head.typed_board.is_some()
            };
            if !possible || fitting.iter().any(|fit: &NumberReader| fit.layout == layout) {
                continue;
            }
            let mut candidate = reader(layout, typed);
            match candidate.rehearse(source, rules)? {
                Ok(()) => fitting.push(candidate),
                Err(fault) if fault.is_undecided() => undecided.push(reader(layout, typed)),
                Err(fault) => {
                    let ties_win = typed && surely_typed;
                    if furthest.as_ref().is_none_or(|best| {
                        best.place() < fault.place() || (ties_win && best.place() == fault.place())
                    }) {
                        furthest = Some(fault.noting(&format!(
                            " (read as {}; no other layout fits either)",
                            layout.name()
                        )));
                    }
                }
            }
        }
    }
    if surely_typed && undecided.iter().any(|reader| reader.typed) {
        undecided.retain(|reader| reader.typed);
    }
    let left = if fitting.is_empty() { &undecided } else { &fitting };
    let place = source.place();
    match (left.iter().find(|reader| Some(reader.layout) == evident), &left[..]) {
        (Some(&reader), _) | (None, &[reader]) => Ok(reader),
        (None, []) => match evident {
            Some(layout) if !surely_typed => Ok(reader(layout, false)),
            // This reader will fail at once, and point at the odd line.
            None if head.spoilt_bnuoj && format == InputFormat::Auto => {
                Ok(reader(Layout::Bnuoj, false))
            }
            _ => Err(furthest.unwrap_or_else(|| place.fault("no layout fits"))),
        },
        (None, _) if fitting.is_empty() => Err(Fault::undecided(place)),
        // A count of 0 means the same in every layout.
        (None, &[reader, ..]) if source.look_ahead(Source::number)?? == Some(0) => Ok(reader),
        (None, several) => {
            let names: Vec<_> = several.iter().map(|reader| reader.layout.name()).collect();
            let cure = "name the format with --input-format, or give the count and each size a line of its own";
            Err(place
                .fault(format!("the numbers fit several layouts ({}): {cure}", names.join(", "))))
        }
    }
}
