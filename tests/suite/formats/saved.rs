//! Files as people save them: line ends, encodings, gaps, titles and comments.

use gridturn::io::{ReadOptions, WarningKind};
use gridturn::{Hint, Puzzle};

use super::{GRIDS, JSON, QUERIES, read, read_plainly, starts_only};
use crate::command::Sandbox;

const PAIR: &str = "2 4 3\n1 8 5\n7 9 6\n1 2 3\n4 5 6\n7 8 9\n";
const TWIDDLE: &str = "3x2n2:4,1,3,5,2,6\n3n2r:2,1,1,2,1,2,3,3,3\n";
const LETTERS: &str = "RBGLDHJPRBGLDHJPRBGL BRGLDHJPRBGLDHJPRBGL\n";
const LETTER_ROWS: &str = "RBGLD\nHJPRB\nGLDHJ\nPRBGL\nBRGLD\nHJPRB\nGLDHJ\nPRBGL\n";
const STARTS: &str = "2\nx 5 3\n1 4 6\n7 8 2\n1 2 3\n4 8 5\n7 _ 6\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn ways_to_save(clean: &str) -> Vec<Vec<u8>> {
    let mut texts = vec![
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n"),
        clean.replace('\n', " # note\n"),
        clean.replace('\n', "\n# a comment, 1 2 3\n"),
        format!("\u{feff}{clean}"),
        format!("Übung 12: boards\n{clean}"),
        format!("{clean}\u{1a}"),
        clean.trim_end().into(),
    ];
    texts.extend(["\t", "\u{a0}", "\u{3000}"].map(|space| clean.replace(' ', space)));
    if clean != JSON && !clean.starts_with('#') {
        for mark in [",", ";", ", "] {
            texts.push(clean.replace(' ', mark).replace('\n', &format!("{mark}{mark}\n")));
        }
    }
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let mut files: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    files.push(utf16(&marked, u16::to_le_bytes));
    files.push(utf16(&marked, u16::to_be_bytes));
    files.push(utf16(clean, u16::to_le_bytes));
    files
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let counted = format!("2\n{GRIDS}");
    let declared = format!("# puzzle: rotation\n{GRIDS}");
    let pairs = [GRIDS, &counted, &declared, QUERIES, PAIR, JSON, TWIDDLE, LETTERS, LETTER_ROWS];
    let mut cases = pairs.map(|clean| (clean, ReadOptions::default())).to_vec();
    cases.push((STARTS, starts_only(Puzzle::Sliding)));
    let sandbox = Sandbox::new();
    for (clean, options) in cases {
        let expected = read(clean, options).instances();
        for saved in ways_to_save(clean) {
            let shown = String::from_utf8_lossy(&saved);
            assert_eq!(read(&saved, options).instances(), expected, "{shown:?}");
            sandbox.write("saved", &saved);
            let reader = gridturn::io::Reader::open(sandbox.path("saved"), options).unwrap();
            let from_file: Vec<_> = reader.map(|entry| entry.unwrap().instance).collect();
            assert_eq!(from_file, expected, "{shown:?}");
        }
    }
}

#[test]
fn line_breaks_may_be_anywhere_among_counted_or_sized_numbers() {
    for clean in [GRIDS, &format!("2\n{GRIDS}"), QUERIES] {
        let expected = read_plainly(clean).instances();
        assert_eq!(read_plainly(clean.replace('\n', " ")).instances(), expected);
        assert_eq!(read_plainly(clean.replace(' ', "\n")).instances(), expected);
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for title in
        ["Round 1", "Problem", "graph", "rows,cols", "Test 3 of 10", "From https://example.org/1"]
    {
        let reading = read_plainly(format!("{title}\n{QUERIES}"));
        assert_eq!(reading.instances().len(), 2, "{title}");
        assert_eq!(reading.warnings[0].to_string(), format!("1:1: skipped the title \"{title}\""));
    }
}

#[test]
fn what_looks_like_an_instance_is_never_a_title() {
    let lines = [
        "https://example.org/twiddle.html#3x3n2:1,5,2,4,6,3,7,8,9",
        "https://example.org/some/page",
        "pad.dawnglare.com/?s=AbCdE0",
        "x 1 2",
        "start: 4 1 3 5 2 6 7 8 9",
        "Case 413526789 123456789",
        "ID 3x3n2:4,1,3,5,2,6,7,8,9",
        "RBGLDH",
        r#"first {"start":[[1]],"target":[[1]]}"#,
    ];
    for line in lines {
        for rest in [GRIDS, TWIDDLE, JSON] {
            let reading = read_plainly(format!("{line}\n{rest}"));
            assert_eq!(reading.warnings, [], "{line}");
            assert!(
                reading.entries[0].as_ref().map_or(true, |entry| entry.place.line == 1),
                "{line}"
            );
        }
    }
    let error = read_plainly("x 1 2\n3 4 5\n6 7 8\n").refusal();
    assert_eq!(error.hint(), Some(Hint::NamePuzzle(Puzzle::Sliding)));
}

#[test]
fn a_directive_may_have_a_remark_after_it() {
    for line in
        ["# puzzle: rotation # 2x2 test", "#Puzzle : \"Rotation\" (small)", "# puzzle: rotation,,"]
    {
        let reading = read_plainly(format!("{line}\n2 2\n1 2\n3 4\n3 1\n4 2\n"));
        assert_eq!(reading.only().puzzle(), Puzzle::Rotation, "{line}");
        assert_eq!(reading.warnings, []);
    }
}

#[test]
fn a_comment_that_is_nearly_a_directive_gets_a_warning() {
    let doubtful = [
        "# puzzle: rotaton",
        "# puzle: rotation",
        "# puzzle rotation",
        "# puzzle = rotation",
        "# puzzle: rotation or not",
    ];
    let harmless = ["# puzzles: 100", "# puzzle 12", "# size: 2x2", "# a rotation puzzle"];
    for line in doubtful.into_iter().chain(harmless) {
        let reading = read_plainly(format!("1 1\n5\n5\n{line}\n1 1\n5\n5\n{line}\n"));
        assert_eq!(reading.instances()[1].puzzle(), Puzzle::Beads);
        let warned: Vec<_> =
            reading.warnings.iter().map(|warning| (warning.kind, warning.place.line)).collect();
        let expected = doubtful.contains(&line).then_some((WarningKind::Directive, 4));
        assert_eq!(warned, expected.as_slice(), "{line}");
    }
}

#[test]
fn a_directive_takes_effect_at_its_line_wherever_chunks_end() {
    let json = "{\"start\":[[1,2],[3,4]],\"target\":[[3,1],[4,2]]}\n";
    let sandbox = Sandbox::new();
    for instance in [json, "2 2\n1 2\n3 4\n3 1\n4 2\n"] {
        let many = instance.repeat(1777);
        sandbox
            .write("x.in", format!("{many}# puzzle: rotation\n{many}# puzzle: beads\n{instance}"));
        let records = sandbox.run("solve x.in --format jsonl --jobs 3", "").exits(0).records();
        let is_rotation: Vec<bool> =
            records.iter().map(|record| record["puzzle"] == "rotation").collect();
        assert!(is_rotation == [vec![false; 1777], vec![true; 1777], vec![false]].concat());
    }
}
