//! JSON instances.

use std::time::Duration;

use gridturn::io::WarningKind;
use gridturn::{Cell, Direction, Effort, Goal, Hint, Instance, Neighbours, Puzzle};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{JSON, Reading, read_plainly, target_of};
use crate::command::Sandbox;

const SWAP: &str = r#""start":[[1,2],[3,4]],"target":[[4,2],[3,1]]"#;

fn swap_with(fields: &str) -> Reading {
    read_plainly(format!("{{{SWAP},{fields}}}\n{{{fields},{SWAP}}}\n"))
}

#[test]
fn json_may_be_an_array_or_pretty_printed() {
    let mut values: Vec<Value> =
        JSON.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    values[1]["id"] = json!({"set": ["a b", "}{\n"], "n": 2});
    let expected = read_plainly(JSON).instances();
    let array = json!(values);
    for text in [
        array.to_string(),
        format!("{array:#}"),
        format!("[\n{},\n{}\n]", values[0], values[1]),
        format!("{:#}\n{:#}", values[0], values[1]),
        format!("{} {}", values[0], values[1]),
    ] {
        let reading = read_plainly(&text);
        assert_eq!(reading.instances(), expected, "{text}");
        assert_eq!(reading.entries[1].as_ref().unwrap().id, values[1]["id"].to_string());
    }
    let unclosed = read_plainly(array.to_string().trim_end_matches(']'));
    assert!(unclosed.entries[2].as_ref().unwrap_err().cause().contains("the array is not closed"));
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn boards_read_as_a_general_parser_wrote_them(
        rows in (1..5usize).prop_flat_map(|cols| {
            let colour = (any::<u32>(), 0..32u32).prop_map(|(bits, shift)| bits >> shift);
            prop::collection::vec(prop::collection::vec(colour, cols), 1..5)
        }),
        note in ".*",
    ) {
        let value = json!({"start": rows, "target": rows, "id": note, "the user's": {"a": [note]}});
        for text in [value.to_string(), format!("{value:#}")] {
            let reading = read_plainly(text);
            prop_assert_eq!(reading.only(), Instance::beads(&rows, &rows).unwrap());
            prop_assert_eq!(&reading.entries[0].as_ref().unwrap().id, &value["id"].to_string());
        }
    }
}

#[test]
fn a_bad_line_gets_a_record_and_the_next_is_solved() {
    let good = r#"{"start":[[1]],"target":[[1]],"direction":"ignored for beads"}"#;
    let deep =
        format!(r#"{{"start":[[1]],"target":[[1]],"x":{}{}}}"#, "[".repeat(32), "]".repeat(32));
    let faults = [
        (r#"{"start":[[1,2],"#, "truncated"),
        ("not json", "not a JSON object"),
        ("[1,2]", "not a JSON object"),
        ("{", "truncated"),
        (r#"{"id":"open"#, "truncated"),
        (r#"{"start":[[1]]}"#, "missing field `target`"),
        (r#"{"start":[[1]],"start":[[1]],"target":[[1]]}"#, "duplicate field `start`"),
        (r#"{"start":[[1,2],[3]],"target":[[1]]}"#, "row 2 has 1, but row 1 has 2"),
        (r#"{"start":[[1,2]],"target":[[1],[2]]}"#, "start is 1x2 but target is 2x1"),
        (r#"{"start":[[-3]],"target":[[1]]}"#, "-3 is negative"),
        (r#"{"start":[[1.5]],"target":[[1]]}"#, "expected a whole number"),
        (r#"{"start":[[01,2,3,4]],"target":[[1]]}"#, "not valid JSON"),
        (r#"{"start":[[1,]],"target":[[1]]}"#, "not valid JSON"),
        (r#"{"start":[[null]],"target":[[1]]}"#, "only a target"),
        (r#"{"start":[1,2],"target":[2,1]}"#, "expected a row"),
        (r#"{"start":[],"target":[]}"#, "no cells"),
        (r#"{"start":[[1]],"target":"tidy"}"#, "\"sorted\""),
        (r#"{"start":[[1]],"target":[[null]],"puzzle":"rotation"}"#, "free cells are for beads"),
        (r#"{"start":[[1]],"target":[[1]],"puzzle":"rotation","orientation":[[4]]}"#, "0 to 3"),
        (r#"{"start":[[1]],"target":[[1]],"neighbors":6}"#, ":43: instance"),
        (r#"{"start":[[1]],"target":[[1]],"hold":[1,2]}"#, "off the 1x1 board"),
        (r#"{"start":[[1]],"target":[[1]],"puzzle":"chess"}"#, "\"puzzle\" must be"),
        (&deep, "nested more than 32 deep"),
    ];
    let text = faults.map(|(bad, _)| format!("{good}\n{bad}\n")).concat() + good;
    let sandbox = Sandbox::new();
    let records = sandbox.run("solve", &text).exits(1).records();
    assert_eq!(records.len(), 2 * faults.len() + 1);
    for (pair, (_, cause)) in records.chunks(2).zip(faults) {
        assert_eq!(pair[0]["status"], "solved");
        let error = pair[1]["error"].as_str().unwrap();
        assert!(
            error.starts_with(&format!("-:{}:", pair[1]["index"])) && error.contains(cause),
            "{error}"
        );
    }
    let after_bad_first_line = sandbox.run("solve", format!("// first\n{good}")).exits(1).records();
    assert_eq!(after_bad_first_line[1]["status"], "solved");
    sandbox.run("solve --format text", &text).exits(1).prints("0\n1 1\n");
}

#[test]
fn an_error_record_keeps_its_id() {
    let lines = [
        r#"{"id":7,"start":[[1,2],"#,
        r#"{"start":[[1,2],[3]],"target":[[1]],"id":7}"#,
        r#"{"start":"none","target":[[1]],"id":7}"#,
        r#"{"start":[[1]],"id":7}"#,
        r#"{"start":[[1]],"target":[[1]],"hold":[9,9],"id":7}"#,
    ];
    let records = Sandbox::new().run("solve", lines.join("\n")).exits(1).records();
    assert_eq!(records.len(), lines.len());
    for record in records {
        assert_eq!([&record["status"], &record["id"]], [&json!("error"), &json!(7)]);
    }
}

#[test]
fn fields_override_the_flags() {
    let beads = r#""puzzle":"beads""#;
    let text = format!(
        "{{{SWAP}}}\n{{{SWAP},{beads}}}\n{{{SWAP},{beads},\"neighbours\":8,\"hold\":[2,2]}}\n"
    );
    let flags = "solve --puzzle rotation --neighbors 4 --hold 1,1 --effort optimal";
    let records = Sandbox::new().run(flags, text).exits(0).records();
    assert_eq!(records[0]["puzzle"], "rotation");
    assert_eq!(records[1]["status"], "unsolvable");
    assert_eq!(records[2]["path"], json!([[2, 2], [1, 1]]));
}

#[test]
fn every_rule_and_setting_has_a_field() {
    let reading = swap_with(r#""effort":"short","beam":40,"time_limit":0.25"#);
    let options = reading.entries[0].as_ref().unwrap().options;
    assert_eq!(options.effort, Some(Effort::Short));
    assert_eq!(options.beam.map(usize::from), Some(40));
    assert_eq!(options.time_limit, Some(Duration::from_millis(250)));

    let turned =
        swap_with(r#""puzzle":"rotation","direction":"ccw","block":2,"orientation":[[0,1],[2,3]]"#);
    assert_eq!(turned.warnings, []);
    assert_eq!(turned.instances()[1].rules().direction, Direction::Anticlockwise);
    assert_eq!(turned.instances()[1].orientation(), Some(&[0, 1, 2, 3][..]));

    let combos = read_plainly(r#"{"start":[[1,2]],"goal":"combos","max_moves":9}"#).only().rules();
    assert_eq!(
        (combos.goal, combos.max_moves, combos.neighbours),
        (Goal::Combos, Some(9), Neighbours::Four)
    );

    let sliding =
        read_plainly(r#"{"start":[[2,0,1]],"target":"sorted","puzzle":"sliding"}"#).only();
    assert_eq!(target_of(&sliding), [1, 2, 0]);

    let pattern = read_plainly(r#"{"start":[[1,2,3]],"target":[[null,1,null]]}"#).only();
    assert_eq!([1, 2, 3].map(|col| pattern.wanted(Cell::new(1, col))), [None, Some(1), None]);
}

#[test]
fn a_field_that_has_no_effect_gets_one_warning() {
    let cases = [
        (r#""Neighbours":4"#, WarningKind::UnknownField, "\"neighbours\""),
        (r#""nieghbors":4"#, WarningKind::UnknownField, "\"neighbours\""),
        (r#""time-limit":4"#, WarningKind::UnknownField, "\"time_limit\""),
        (r#""maxMoves":4"#, WarningKind::UnknownField, "\"max_moves\""),
        (r#""effort":3"#, WarningKind::WrongValue, "\"optimal\""),
        (r#""beam":"wide""#, WarningKind::WrongValue, "whole number"),
        (r#""time_limit":-1"#, WarningKind::WrongValue, "seconds"),
        (r#""goal":[[1]]"#, WarningKind::WrongValue, "\"combos\""),
        (r#""direction":"cw""#, WarningKind::IdleRule, "\"direction\""),
        (r#""orientation":"portrait""#, WarningKind::IdleRule, "\"orientation\""),
        (r#""max_moves":5"#, WarningKind::IdleRule, "\"max_moves\""),
    ];
    let plain =
        swap_with(r#""expected_moves":3,"most":8,"name":"x","moves":1,"starts":2,"hold":null"#);
    assert_eq!(plain.warnings, []);
    for (field, kind, cure) in cases {
        let reading = swap_with(field);
        assert!(reading.instances()[0].start().eq(plain.instances()[0].start()));
        assert_eq!(reading.instances()[0].rules().neighbours, Neighbours::Eight);
        let [warning] = &reading.warnings[..] else { panic!("{field}: {:?}", reading.warnings) };
        assert!(warning.kind == kind && warning.cause.contains(cure), "{warning:?}");
    }
    let idle = swap_with(r#""direction":"cw""#);
    assert_eq!(idle.warnings[0].hint, Some(Hint::NamePuzzle(Puzzle::Rotation)));
}

/// After many records of one layout, the reader takes a shortcut through those that fit it.
#[test]
fn a_record_reads_the_same_after_many_of_its_layout_as_alone() {
    let records = [
        r#"{"id":170,"start":[[1,2],[3,4]],"target":[[4,3],[2,1]],"hold":[1,2],"neighbours":4}"#,
        r#"{"id": "a7", "puzzle": "rotation", "start": [[1, 2], [3, 4]], "target": "sorted"}"#,
        r#"{"start":[[1,20]],"target":[[20,null]],"x1":1.5e10}"#,
        r#"{"st\u0061rt":[[1,2]],"target":[[2,1]]}"#,
    ];
    let outcome = |entry: &Result<gridturn::io::Entry, gridturn::Error>| match entry {
        Ok(entry) => Ok((entry.instance.clone(), entry.id.clone(), entry.options)),
        Err(error) => Err((error.kind(), error.place().map(|place| place.column))),
    };
    for record in records {
        let earlier = format!("{record}\n").repeat(70);
        for index in 2..record.len() - 1 {
            for stray in ["0", "1", "8", ":", "/"] {
                let changed = format!("{}{stray}{}\n", &record[..index], &record[index + 1..]);
                let alone = read_plainly(&changed);
                let late = read_plainly(format!("{earlier}{changed}"));
                assert_eq!(outcome(&late.entries[70]), outcome(&alone.entries[0]), "{changed}");
            }
        }
    }
}
