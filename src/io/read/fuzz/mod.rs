//! Feeds the reader damaged input of every form. However that arrives and is cut, it must give what
//! reading word by word gives.

mod seeds;

use std::io::{self, Cursor, Read, Write};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use self::seeds::SEEDS;
use super::{Chunk, InputFormat, Item, Portion, ReadOptions, Reader};
use crate::model::{Choice, Error, ErrorKind, Goal, Instance, Order, Place, Puzzle, Size};
use crate::solver::counts::query;

const DEBRIS: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "0",
    "9",
    "-",
    ".",
    "#",
    ",",
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    "x",
    "&",
    "://",
    "/",
    "?",
    "\u{a0}",
    "\u{3000}",
    "\u{feff}",
    "4294967295",
    "18446744073709551615",
];

/// Some bytes taken out at a place, and others put in.
#[derive(Clone, Debug)]
struct Edit {
    at: Index,
    removed: usize,
    added: Vec<u8>,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let added = prop_oneof![
        5 => select(DEBRIS).prop_map(|text| text.as_bytes().to_vec()),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let edit = (any::<Index>(), 0..4usize, added).prop_map(|(at, removed, added)| Edit {
        at,
        removed,
        added,
    });
    prop::collection::vec(edit, 0..4)
}

fn damaged(mut bytes: Vec<u8>, edits: Vec<Edit>, cut: Option<Index>) -> Vec<u8> {
    for edit in edits {
        let at = edit.at.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + edit.removed), edit.added);
    }
    // Half of all cuts fall past the end.
    bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(2 * bytes.len() + 1)));
    bytes
}

/// Settings that need not suit the input.
fn any_options() -> impl Strategy<Value = ReadOptions> {
    let sizes = vec![
        Size::new(3, 3),
        Size::new(1, 2),
        Size::new(2, 1),
        Size::new(0, 0),
        Size::new(usize::MAX, 2),
    ];
    let format = prop_oneof![Just(InputFormat::Auto), select(InputFormat::ALL)];
    let target = prop::option::of(select(Order::ALL));
    let size = prop::option::of(select(sizes));
    let puzzle = prop::option::of(select(Puzzle::ALL));
    let goal = prop::option::of(select(Goal::ALL));
    (format, target, size, puzzle, goal).prop_map(|(format, target, size, puzzle, goal)| {
        let mut options = ReadOptions { format, target, size, ..ReadOptions::default() };
        options.rules.puzzle = puzzle;
        options.rules.goal = goal;
        options
    })
}

/// A stream that gives only a few bytes at a time.
struct Dribble {
    bytes: Cursor<Vec<u8>>,
    most: usize,
}

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.most);
        self.bytes.read(&mut buffer[..len])
    }
}

fn stream(bytes: &[u8], most: usize, options: ReadOptions) -> Reader {
    Reader::new(Dribble { bytes: Cursor::new(bytes.to_vec()), most }, options)
}

#[derive(Debug, PartialEq)]
struct ReadItem {
    index: u64,
    /// Queries that come in a batch have none.
    place: Option<Place>,
    instance: Result<Instance, Error>,
}

fn read_all(mut reader: Reader, portion: Portion) -> Vec<ReadItem> {
    let mut outcomes = Vec::new();
    let mut chunk = Chunk::default();
    loop {
        let has_more = reader.fill(&mut chunk, portion);
        while let Some(item) = chunk.next_item() {
            match item {
                Item::Entries(entries) => outcomes.extend(entries.iter().map(|entry| ReadItem {
                    index: entry.index,
                    place: (!portion.queries).then_some(entry.place),
                    instance: Ok(entry.instance.clone()),
                })),
                Item::Error { index, error, .. } => {
                    outcomes.push(ReadItem { index, place: None, instance: Err(error) })
                }
                Item::Queries { starts, targets, len, first_index } => {
                    for (index, lane) in (first_index..).zip(0..len) {
                        outcomes.push(ReadItem {
                            index,
                            place: None,
                            instance: Ok(query(starts, targets, lane)),
                        });
                    }
                }
            }
        }
        if !has_more {
            return outcomes;
        }
    }
}

/// A portion so small that no block is loaded.
fn word_by_word(queries: bool) -> Portion {
    Portion { bytes: 1, shared: false, queries }
}

fn check_outcomes(outcomes: &[ReadItem], input_len: usize) {
    for (index, outcome) in (1..).zip(outcomes) {
        assert_eq!(outcome.index, index);
        match &outcome.instance {
            Ok(instance) => {
                let mut checked = instance.clone();
                assert_eq!(checked.complete(instance.rules()), Ok(()));
                assert_eq!(instance.boards.target.len(), instance.size().area());
                assert!([0, instance.size().area()].contains(&instance.boards.free.len()));
            }
            Err(error) => {
                let place = error.place().expect("every error has a place");
                assert!(place.line.max(place.column) <= input_len as u64 + 1, "{error}");
                assert!(!error.to_string().contains(char::is_control), "{error}");
            }
        }
    }
}

/// An error as it is shown.
type Message = String;

/// A hint rests on as much of a stream as happens to have come.
fn without_hints(outcomes: Vec<ReadItem>) -> Vec<(Option<Place>, Result<Instance, Message>)> {
    let plain =
        |outcome: ReadItem| (outcome.place, outcome.instance.map_err(|error| error.to_string()));
    outcomes.into_iter().map(plain).collect()
}

fn file_with(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

#[test]
fn every_seed_is_good_input() {
    for seed in SEEDS {
        let outcomes =
            read_all(stream(&seed.text(3), usize::MAX, seed.options()), word_by_word(false));
        assert!(outcomes.iter().all(|outcome| outcome.instance.is_ok()), "{seed:?}: {outcomes:?}");
        assert_eq!(outcomes.len(), 3 * seed.instances, "{seed:?}");
    }
}

#[test]
fn a_chunk_that_is_dropped_leaves_no_later_one_waiting() {
    let file = file_with(&SEEDS[0].text(2000));
    let mut reader = Reader::open(file.path(), ReadOptions::default()).unwrap();
    let portion = Portion { bytes: 10_000, shared: true, queries: false };
    let [mut first, mut second, mut third] = [(); 3].map(|()| Chunk::default());
    for chunk in [&mut first, &mut second, &mut third] {
        assert!(reader.fill(chunk, portion));
    }
    drop(second);
    let last = third.next_item();
    assert!(
        matches!(last, Some(Item::Error { error, .. }) if error.kind() == ErrorKind::Cancelled)
    );
    assert!(matches!(first.next_item(), Some(Item::Entries([entry, ..])) if entry.index == 1));
}

proptest! {
    #![proptest_config(crate::seeded(8000))]

    #[test]
    fn a_stream_reads_alike_however_it_arrives(
        seed in select(SEEDS),
        repeats in prop_oneof![1..3usize, 8..20usize],
        edits in edits(),
        cut in any::<Option<Index>>(),
        other_options in prop::option::weighted(0.3, any_options()),
        dribble in prop_oneof![1..7usize, 200..400usize],
        queries: bool,
    ) {
        let bytes = damaged(seed.text(repeats), edits, cut);
        let options = other_options.unwrap_or(seed.options());
        let expected = read_all(stream(&bytes, usize::MAX, options), word_by_word(queries));
        check_outcomes(&expected, bytes.len());
        let expected = without_hints(expected);
        for most in [dribble, usize::MAX] {
            let portion = Portion { bytes: 1 << 16, shared: false, queries };
            let found = without_hints(read_all(stream(&bytes, most, options), portion));
            // A batch of queries has no rules but those of its puzzle.
            let has_other_rules = queries && other_options.is_some();
            prop_assert_eq!(found.len(), expected.len());
            prop_assert!(has_other_rules || found == expected, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_file_reads_alike_however_it_is_cut(
        seed in select(SEEDS),
        edits in edits(),
        cut in any::<Option<Index>>(),
        portion in (300..12_000usize, any::<bool>(), any::<bool>())
            .prop_map(|(bytes, shared, queries)| Portion { bytes, shared, queries }),
    ) {
        let bytes = damaged(seed.text(40_000 / seed.body.len()), edits, cut);
        let file = file_with(&bytes);
        let open = || Reader::open(file.path(), seed.options()).unwrap();
        let expected = read_all(open(), word_by_word(portion.queries));
        let found = read_all(open(), portion);
        prop_assert_eq!(found.len(), expected.len());
        prop_assert_eq!(found.iter().zip(&expected).find(|(one, other)| one != other), None);
    }
}
