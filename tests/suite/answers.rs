//! Writes answers in every format, and reads them back.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use gridturn::io::{
    AnswerReader, Claim, Cost, Entry, InputFormat, InstanceFormat, InstanceWriter, Judge,
    OutputFormat, ReadOptions, Reader, Writer,
};
use gridturn::{
    Answer, Board, Cell, Direction, ErrorKind, Goal, Instance, Move, Neighbours, Order, Puzzle,
    Recipe, Rules, Size, Solution, Solver, Tables, Target, Turn,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::command::Sandbox;

const LETTERS: &str = "RBGLDHJPRBGLDHJPRBGL";

/// One of the `sound` texts, with a few bytes changed, added or lost.
pub fn damaged(sound: Vec<String>) -> impl Strategy<Value = Vec<u8>> {
    let byte =
        prop_oneof![4 => select(&b"0123456789-,: \n\r#%[]{}\"MSUcnox"[..]), 1 => any::<u8>()];
    let edit = (any::<Index>(), 0..3usize, prop::collection::vec(byte, 0..3));
    (select(sound), prop::collection::vec(edit, 0..4)).prop_map(|(text, edits)| {
        let mut bytes = text.into_bytes();
        for (index, lost, added) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + lost), added);
        }
        bytes
    })
}

/// Hands over a few bytes at a time, as a slow pipe does.
struct Dribble {
    bytes: Cursor<Vec<u8>>,
    piece: usize,
}

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.piece);
        self.bytes.read(&mut buffer[..len])
    }
}

fn answer_reader(bytes: impl Into<Vec<u8>>, piece: usize) -> AnswerReader {
    AnswerReader::new(Dribble { bytes: Cursor::new(bytes.into()), piece }, None).unwrap()
}

fn written(format: OutputFormat, entry: &Entry, answer: &Answer) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(entry, answer).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn solve(instance: &Instance) -> Answer {
    Solver::default().with_tables(Tables::in_memory()).solve(instance).unwrap()
}

fn drag(cells: &[(u16, u16)]) -> Answer {
    Solution::from_path(cells.iter().map(|&(row, col)| Cell::new(row, col))).unwrap().into()
}

fn random(puzzle: Puzzle, size: Size, index: u64) -> Instance {
    let mut recipe = Recipe::new(puzzle);
    recipe.rows = size.rows;
    recipe.cols = size.cols;
    recipe.instance(index).unwrap()
}

#[test]
fn each_format_writes_a_drag() {
    let rows = [[1, 2, 3], [4, 5, 6], [7, 8, 11]];
    let mut entry = Entry::new(2, Instance::beads(&rows, &rows).unwrap());
    entry.id = r#""a""#.into();
    let answer = drag(&[(2, 2), (1, 2), (2, 3), (2, 2), (3, 1)]);
    let record = r#"{"source":"-","index":2,"id":"a","puzzle":"beads","status":"solved","moves":4,"path":[[2,2],[1,2],[2,3],[2,2],[3,1]]}"#;
    let link = "https://pad.dawnglare.com/?patt=RBGLDHJPZ&replay=4|1|5|4|6&height=3&width=3";
    for (format, expected) in [
        (OutputFormat::Text, "4\n2 2\n1 2\n2 3\n2 2\n3 1"),
        (OutputFormat::Moves, "2,2 U DR L DL"),
        (OutputFormat::Jsonl, record),
        (OutputFormat::Dawnglare, link),
    ] {
        assert_eq!(written(format, &entry, &answer), format!("{expected}\n"));
    }
}

#[test]
fn each_format_writes_turns() {
    let entry = Entry::new(1, random(Puzzle::Rotation, Size::new(12, 12), 0));
    let first = Turn { cell: Cell::new(1, 11), clockwise: true };
    let second = Turn { cell: Cell::new(10, 2), clockwise: false };
    let answer = Solution::from_turns([first, second]).into();
    assert_eq!(written(OutputFormat::Text, &entry, &answer), "2\n1 11 cw\n10 2 ccw\n");
    assert_eq!(written(OutputFormat::Moves, &entry, &answer), "1,11cw 10,2ccw\n");
    let record: Value =
        serde_json::from_str(&written(OutputFormat::Jsonl, &entry, &answer)).unwrap();
    assert_eq!(record["turns"], json!([[1, 11, "cw"], [10, 2, "ccw"]]));
}

#[test]
fn what_is_written_reads_back_as_the_same_moves() {
    let mut instances = vec![Instance::rotation(&[[1, 2], [3, 4]], &[[1, 2], [3, 4]]).unwrap()];
    for (puzzle, rows, cols) in [
        (Puzzle::Beads, 1, 1),
        (Puzzle::Beads, 1, 9),
        (Puzzle::Beads, 5, 6),
        (Puzzle::Beads, 12, 63),
        (Puzzle::Beads, 64, 3),
        (Puzzle::Beads, 2, 300),
        (Puzzle::Rotation, 2, 2),
        (Puzzle::Rotation, 4, 11),
    ] {
        instances.extend((0..2).map(|index| random(puzzle, Size::new(rows, cols), index)));
    }
    instances.push(instances[0].clone());
    let entries: Vec<Entry> =
        (1..).zip(instances).map(|(index, one)| Entry::new(index, one)).collect();
    let answers: Vec<Answer> = entries.iter().map(|entry| solve(&entry.instance)).collect();
    assert!(answers.iter().any(|answer| answer.solution().is_none()));

    for format in [OutputFormat::Text, OutputFormat::Jsonl, OutputFormat::Moves] {
        let pairs = || entries.iter().zip(&answers);
        let text: String = pairs().map(|(entry, answer)| written(format, entry, answer)).collect();
        for (text, piece) in [(text.replace('\n', "\r\n"), 7), (text, usize::MAX)] {
            let mut reader = answer_reader(text, piece);
            for (entry, answer) in pairs() {
                let plays = |solution: &Solution| solution.plays().collect::<Vec<Move>>();
                match (reader.read(entry).unwrap(), answer.solution()) {
                    (Claim::Solution(read), Some(found)) => assert!(plays(&read) == plays(found)),
                    (Claim::Impossible, None) => {}
                    (claim, _) => panic!("{format:?}, instance {}: {claim:?}", entry.index),
                }
            }
            reader.finish().unwrap();
        }
    }
}

#[test]
fn a_wrong_answer_can_be_skipped() {
    let entry = Entry::new(1, Instance::beads(&[[1, 2, 3]], &[[2, 1, 3]]).unwrap());
    for wrong in ["1\n1 1\n9 9\n", r#"{"status":"solved","turns":[[1,1,"cw"]]}"#, "1,1 U U\n"] {
        let mut reader = answer_reader(format!("{wrong}1 1 1 1 2"), usize::MAX);
        reader.skip(&entry).unwrap();
        let claim = Judge::new(Tables::in_memory()).judge_next(&entry, &mut reader).unwrap();
        assert_eq!(
            Some(&claim),
            drag(&[(1, 1), (1, 2)]).solution().cloned().map(Claim::Solution).as_ref()
        );
    }
}

#[test]
fn moves_that_do_not_fit_the_board_are_not_written() {
    let entry = Entry::new(1, Instance::beads(&[[1, 2]], &[[2, 1]]).unwrap());
    for answer in [drag(&[(1, 2), (1, 3)]), Solution::from_turns([]).into()] {
        let error = Writer::new(Vec::new(), OutputFormat::Text).write(&entry, &answer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WrongAnswer);
    }
}

#[test]
fn a_failing_destination_is_an_error() {
    let entry = Entry::new(1, Instance::beads(&[[1, 2]], &[[2, 1]]).unwrap());
    let mut room = [0; 3];
    let mut writer = Writer::new(&mut room[..], OutputFormat::Text);
    assert_eq!(
        writer.write(&entry, &drag(&[(1, 1), (1, 2)])).unwrap_err().kind(),
        ErrorKind::Write
    );
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let mut entry = Entry::new(1, Instance::beads(&[[1, 2]], &[[2, 1]]).unwrap());
    let mut writer = Writer::new(Vec::new(), OutputFormat::Csv);
    writer.set_source("@home.in", InputFormat::Jsonl);
    let cost = Cost::new(7, Duration::from_micros(1500));
    let ids =
        [json!("=1+1"), json!(" -2"), json!("\tx"), json!("a,\"b\"\nc"), json!(-5), json!([1, 2])];
    for id in &ids {
        entry.id = id.to_string();
        writer.write_with_cost(&entry, &drag(&[(1, 1), (1, 2)]), cost).unwrap();
    }
    let bytes = writer.finish().unwrap();
    let mut table = csv::Reader::from_reader(&bytes[..]);
    let header = "source,index,id,puzzle,status,moves,lower_bound,optimal,nodes,seconds";
    assert!(table.headers().unwrap().iter().eq(header.split(',')));
    let rows: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();
    let first =
        ["'@home.in", "1", "'=1+1", "beads", "solved", "1", "", "false", "7", "0.001500000"];
    assert_eq!(rows[0], first[..]);
    let ids: Vec<&str> = rows.iter().map(|row| &row[2]).collect();
    assert_eq!(ids, ["'=1+1", "' -2", "'\tx", "a,\"b\"\nc", "-5", "[1,2]"]);
}

#[test]
fn a_bad_instance_keeps_its_id_in_a_record_and_a_row() {
    let sandbox = Sandbox::new();
    let input = "{\"id\":\"x\",\"start\":[[1]]}\n{\"start\":[[1,2]],\"target\":[[1,1]]}\n";
    let records = sandbox.run("solve", input).exits(1).records();
    assert_eq!(records[0]["id"], "x");
    assert_eq!(records[0]["status"], "error");
    let table = sandbox.run("solve --format csv", input).exits(1).stdout;
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[1], "-,1,x,,error,,,,,");
    assert!(rows[2].starts_with("-,2,,beads,unsolvable,,,,"), "{table}");
}

#[test]
fn moves_are_given_for_queries_and_reasons_in_the_users_letters() {
    let sandbox = Sandbox::new();
    let queries = "2\n1 2 3 4 5 6 7 8 9\n4 1 3 5 2 6 7 8 9\n1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 8 9\n";
    sandbox.run("solve --format moves", queries).exits(0).prints("1,1cw\n\n");
    let other = LETTERS.replacen('R', "B", 1);
    let reason = "impossible: colour R: 3 in start, 2 in target\n";
    let boards = format!("{LETTERS} {other}");
    sandbox.run("solve --format moves", &boards).exits(0).prints(reason);
    sandbox.run("solve --format moves", boards.to_lowercase()).prints(&reason.to_lowercase());
}

#[test]
fn a_record_has_the_end_where_the_target_does_not_fix_it() {
    let sandbox = Sandbox::new();
    let record = |input: Value| {
        sandbox.run("solve --effort optimal", input.to_string()).exits(0).records().remove(0)
    };
    let full = record(json!({"start": [[1, 2, 3]], "target": [[2, 1, 3]]}));
    assert!(full.get("end").is_none() && full.get("combos").is_none());
    let pattern = record(json!({"start": [[1, 2, 3]], "target": [[2, null, null]]}));
    assert_eq!(pattern["end"], json!([[2, 1, 3]]));
    assert!(pattern.get("combos").is_none());
    let combos = record(json!({"start": [[1, 2, 1, 1]], "goal": "combos"}));
    assert_eq!(combos["end"], json!([[2, 1, 1, 1]]));
    assert_eq!(combos["combos"], 1);
    assert_eq!(combos["combo_bound"], 1);
}

#[test]
fn a_link_is_refused_for_a_board_that_the_site_would_not_show() {
    let refusal = |rows: usize, cols: usize, colour: u32| {
        let board = vec![vec![colour; cols]; rows];
        let entry = Entry::new(1, Instance::beads(&board, &board).unwrap());
        let outcome =
            Writer::new(Vec::new(), OutputFormat::Dawnglare).write(&entry, &drag(&[(1, 1)]));
        outcome.err().map(|error| error.to_string())
    };
    assert_eq!(refusal(3, 9, 1), None);
    assert!(refusal(2, 6, 1).unwrap().contains("ignores the size 2x6"));
    assert!(refusal(5, 10, 1).unwrap().contains("ignores the size 5x10"));
    assert!(refusal(5, 6, 12).unwrap().contains("none for 12"));
    assert!(refusal(5, 6, 0).unwrap().contains("none for 0"));
}

#[test]
fn written_instances_read_back_with_their_rules() {
    let board = || Board::from_rows(&[[1, 2, 3], [4, 0, 6], [7, 5, 8]]).unwrap();
    let sorted = |rules| Instance::new(rules, board(), Target::Ordered(Order::Sorted)).unwrap();
    let pattern =
        Board::new(Size::new(3, 3), [[Some(2), None, Some(0)], [None; 3], [None; 3]].concat());
    let as_text = vec![
        sorted(Rules::new(Puzzle::Rotation)),
        Instance::new(Rules::default(), board(), Target::Pattern(pattern.unwrap())).unwrap(),
        sorted(Rules::new(Puzzle::Sliding)),
    ];
    let mut blocks = Rules::new(Puzzle::Rotation);
    blocks.block = 3;
    blocks.direction = Direction::Anticlockwise;
    let mut combos = Rules::default();
    combos.goal = Goal::Combos;
    combos.max_moves = Some(5);
    let mut as_json = as_text.clone();
    as_json.extend([
        sorted(blocks).with_orientation(Board::new(Size::new(3, 3), vec![3; 9]).unwrap()).unwrap(),
        Instance::new(combos, board(), Target::None).unwrap(),
        sorted(Rules::default())
            .with_neighbours(Neighbours::Four)
            .with_hold(Cell::new(1, 2))
            .unwrap(),
    ]);
    for (format, instances) in [(InstanceFormat::Text, as_text), (InstanceFormat::Jsonl, as_json)] {
        let mut writer = InstanceWriter::new(Vec::new(), format);
        for instance in &instances {
            writer.write(instance).unwrap();
        }
        let reader = Reader::new(Cursor::new(writer.finish().unwrap()), ReadOptions::default());
        let read: Vec<Instance> = reader.map(|entry| entry.unwrap().instance).collect();
        assert_eq!(read, instances);
    }
}

const START: [[u32; 3]; 3] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];

/// Right answers: the drags lead from [`START`] to one target, and the turns to another.
fn sound_answers() -> Vec<String> {
    let save = "SAVEFILE:1:x\nVERSION :1:1\nGAME    :7:Twiddle\nCPARAMS :5:3x3n2\n\
                DESC    :17:1,2,3,4,5,6,7,8,9\nNSTATES :1:2\nSTATEPOS:1:2\nMOVE    :7:M0,0,-1\n";
    let answers = [
        "6\n1 1\n1 2\n2 2\n3 3\n2 2\n1 2\n2 2\n",
        "# a heading\r\n2\r\n1,1\r\n1,2\r\n2,2",
        "1,1 R D DR UL\n",
        r#"[{"id":{"a":[1,"]"]},"status":"solved","moves":2,"path":[[1,1], [1,2],[2,2]]}]"#,
        "https://pad.dawnglare.com/?patt=RBGLDHJPM&replay=0|1%7C4&height=3&width=3\n",
        "3\n1 1 ccw\n1 1 ccw\n1 1 ccw\n",
        "1,1cw 2,2cw 2,2ccw\n",
        r#"{"turns":[[1,1,"cw"]],"status":"solved"}"#,
        save,
    ];
    answers.map(String::from).to_vec()
}

fn sound_entries() -> [Entry; 2] {
    let beads = Instance::beads(&START, &[[2, 5, 3], [4, 1, 6], [7, 8, 9]]);
    let rotation = Instance::rotation(&START, &[[4, 1, 3], [5, 2, 6], [7, 8, 9]]);
    [beads, rotation].map(|instance| Entry::new(1, instance.unwrap()))
}

#[test]
fn the_answers_that_are_damaged_below_pass_while_sound() {
    let mut judge = Judge::new(Tables::in_memory());
    for answer in sound_answers() {
        let mut passes = |entry| judge.judge_next(entry, &mut answer_reader(&*answer, 1)).is_ok();
        assert_eq!(sound_entries().iter().filter(|&entry| passes(entry)).count(), 1, "{answer}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_damaged_answer_passes_only_if_it_solves(bytes in damaged(sound_answers()), piece in 1..5usize) {
        let mut judge = Judge::new(crate::rotation::tables());
        for entry in sound_entries() {
            let outcome = judge.judge_next(&entry, &mut answer_reader(&*bytes, usize::MAX));
            prop_assert_eq!(&outcome, &judge.judge_next(&entry, &mut answer_reader(&*bytes, piece)));
            match outcome {
                Ok(Claim::Solution(solution)) => gridturn::verify(&entry.instance, &solution.into())?,
                Ok(claim) => prop_assert_eq!(claim, Claim::Count(1)),
                Err(objection) => prop_assert!(!objection.to_string().contains(char::is_control)),
            }
        }
    }
}
