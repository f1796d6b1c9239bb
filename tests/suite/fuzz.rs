//! Feeds the readers damaged input, whole and in dribbles.

use std::io::{self, Cursor, Read};

use gridturn::internal::{Entry, InputFormat, Reader, Reading, Source};
use gridturn::{Instance, Solver};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const INSTANCES: &[&str] = &[
    "2 3\n1 2 3\n4 5 60\n2 3 60\n1 4 5\n1 2\n7 8\n8 7\n",
    "Title\r\n# puzzle: rotation\r\n2\r\n2,2,\r\n1;2\r\n3;4\r\n3 1\r\n4 2\r\n1 1 5 5",
    "2\n4 1 3 5 2 6 7 8 9\n1 2 3 4 5 6 7 8 9\n413526789\n123456789\n",
    "1\n413526789 123456789\n",
    "{\"id\":\"é\\\"\",\"start\":[[1,2]],\"target\":[[2,1]],\"hold\":[1,2]}\n{\"puzzle\":\"rotation\",\"start\":[[1]],\"target\":[[1]]}\n",
    "[\n {\n  \"start\": [[1, 2]],\n  \"target\": [[2, 1]], \"id\": {\"a\": []}\n },\n {}\n]",
    "3x2n2:4,1,3,5,2,6\n2n2r:2,1,1,2\n",
    "RBGLDHJPRBGLDHJPRBGL https://pad.dawnglare.com/?patt=BRGLDHJPRBGLDHJPRBGL&height=4&width=5\n",
];
const FORMATS: &[InputFormat] = &[
    InputFormat::Auto,
    InputFormat::Grid,
    InputFormat::Bnuoj,
    InputFormat::Jsonl,
    InputFormat::Twiddle,
    InputFormat::Letters,
];

fn damaged(seeds: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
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
        "\u{a0}",
        "\u{3000}",
        "\u{feff}",
        "4294967295",
        "18446744073709551615",
    ];
    let piece = prop_oneof![5 => select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec()), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    (
        select(seeds),
        prop::collection::vec((any::<Index>(), 0..4usize, piece), 0..5),
        any::<Option<Index>>(),
    )
        .prop_map(|(seed, edits, cut)| {
            let mut bytes = seed.as_bytes().to_vec();
            for (at, removed, piece) in edits {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..(at + removed).min(bytes.len()), piece);
            }
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(2 * bytes.len() + 1)));
            bytes
        })
}

struct Dribble(Cursor<Vec<u8>>, usize);

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn read_all(bytes: &[u8], format: InputFormat, piece: usize) -> Vec<Result<Instance, String>> {
    let source = Source::stream(Dribble(Cursor::new(bytes.to_vec()), piece));
    let (mut reader, mut entry) =
        (Reader::new(source, Reading { format, ..Reading::default() }), Entry::default());
    let next = || match reader.next(&mut entry) {
        Ok(more) => more.then(|| Ok(entry.instance.clone())),
        Err(fault) => Some(Err(fault.describe("x"))),
    };
    std::iter::from_fn(next).take(bytes.len() + 2).collect()
}

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn damaged_input_gives_instances_or_located_errors_however_it_arrives(
        bytes in damaged(INSTANCES),
        format in prop_oneof![3 => Just(InputFormat::Auto), 1 => select(FORMATS)],
        piece in 1..7usize,
    ) {
        let entries = read_all(&bytes, format, usize::MAX);
        prop_assert!(entries.len() <= bytes.len() + 1, "the reader makes no progress");
        prop_assert_eq!(&entries, &read_all(&bytes, format, piece));
        let mut solver = Solver::default().with_tables(crate::rotation::tables());
        for entry in entries {
            match entry {
                Ok(instance) => gridturn::verify(&instance, &solver.solve(&instance).unwrap()).unwrap(),
                Err(message) => {
                    let place: Vec<usize> = message.split(':').skip(1).take(2).map(|part| part.parse().unwrap()).collect();
                    prop_assert!(place.iter().all(|part| (1..=bytes.len() + 1).contains(part)), "{}", message);
                    prop_assert!(!message.contains(char::is_control), "{}", message);
                }
            }
        }
    }
}
