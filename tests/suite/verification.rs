//! `gridturn verify`, as people and judges call it.

use crate::command::Sandbox;

const BEADS: &str = "2 2\n1 2\n3 4\n2 4\n3 1\n";
const RIGHT: &str = "2\n1 1\n1 2\n2 2\n";
const WRONG: &str = "2\n1 1\n2 1\n2 2\n";
const RECORD: &str = r#"{"status":"solved","moves":2,"path":[[1,1],[1,2],[2,2]]}"#;
const IMPOSSIBLE: &str = "1 3\n1 2 3\n3 2 1\n";
const ROTATION: &str = "# puzzle: rotation\n2 2\n1 2\n3 4\n3 1\n4 2\n";
const QUERY: &str = "1\n1 2 3 4 5 6 7 8 9\n4 1 3 5 2 6 7 8 9\n";
const DETOUR: &str = "3\n1 1 ccw\n1 1 ccw\n1 1 ccw\n";

const PREFIXES: [&str; 4] = ["ok ", "wrong answer ", "wrong output format ", "FAIL "];

/// Each case is an output, its exit code, and a part of the message.
#[track_caller]
fn assert_verdicts(input: &str, flags: &str, cases: &[(&str, i32, &str)]) {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", input);
    for &(output, code, message) in cases {
        let finished = sandbox.run(&format!("verify x.in - {flags}"), output);
        let said = &finished.stderr;
        let is_right = said.starts_with(PREFIXES[code as usize]) && said.contains(message);
        assert!(is_right && finished.code == Some(code), "{output:?}: {said}");
    }
}

#[test]
fn a_path_in_text_gets_its_verdict() {
    let cases = [
        (RIGHT, 0, "ok 1 instance"),
        ("4 1 1 2 1 1 1 1 2 2 2", 0, "ok"),
        ("\u{feff}\"2\";\r\n1;+1 # held\r\n\r\n1\u{a0}2\r2,2\u{1a}", 0, "ok"),
        (WRONG, 1, "cell 1 1 holds 3, but the target has 2"),
        ("3\n1 1\n1 2\n1 3\n9 9\n", 1, "move 2, from 1 2 to 1 3, leaves the board"),
        ("3\n1 1\n1 1\nrubbish", 1, "move 1, from 1 1 to 1 1, stays in place"),
        ("-1\n", 1, "a solution exists"),
        ("1000001\n", 1, "past the limit"),
        ("", 2, "truncated"),
        ("2\n1 1\n1 2\n", 2, "truncated"),
        ("2\n1 1\nup\n", 2, "-:3:1"),
        ("-2\n", 2, "-:1:1"),
        ("2 1 1 1 2 2 2 0", 2, "more follows"),
        ("source,index,id\n", 2, "CSV"),
    ];
    assert_verdicts(BEADS, "", &cases);
    assert_verdicts(BEADS, "--neighbours 4", &[("1\n1 1\n2 2\n", 1, "is diagonal")]);
    assert_verdicts(BEADS, "--hold 2,2", &[(RIGHT, 1, "must be held")]);
    assert_verdicts(IMPOSSIBLE, "", &[("-1\n", 0, "ok"), ("1\n1 1\n1 3\n", 1, "jumps")]);
}

#[test]
fn answers_in_utf16_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", BEADS);
    let text = format!("\u{feff}{RIGHT}");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.run("verify x.in -", bytes).exits(0);
}

#[test]
fn a_fault_deep_in_a_long_path_keeps_its_move_and_its_line() {
    let path = |last_lines: &str| format!("100002\n{}{last_lines}", "1 1\n2 1\n".repeat(50_000));
    let cases = [
        (&*path("1 1\n1 2\n2 2\n"), 0, "ok"),
        (&*path("1 1\n1 1002\n2 2\n"), 1, "move 100001, from 1 1 to 1 1002, leaves the board"),
        (&*path("1 1\n1 2.0\n2 2\n"), 2, "-:100003:3"),
    ];
    assert_verdicts(BEADS, "", &cases);
}

#[test]
fn a_bad_cell_is_quoted_as_it_was_written() {
    let cases = [
        ("2\n1 1\n65537 2\n2 2\n", 1, "move 1, from 1 1 to 65537 2, leaves the board"),
        ("0\n-1 1\n", 1, "the first cell, -1 1, is off the 2x2 board"),
        (r#"{"path":[[1,1],[1,-70000]]}"#, 1, "from 1 1 to 1 -70000"),
        ("0\n1 99999999999999999999\n", 2, "\"99999999999999999999\""),
    ];
    assert_verdicts(BEADS, "", &cases);
    assert_verdicts(ROTATION, "", &[("1\n-3 1 cw", 1, "move 1, -3 1 cw, names no block")]);
}

#[test]
fn a_path_in_json_gets_its_verdict() {
    let spread = RECORD.replace(',', " ,\n  ").replace('[', "[\r\n\t");
    let cases = [
        (RECORD, 0, "ok"),
        (&spread, 0, "ok"),
        (&format!("[\n{spread}\n]\n"), 0, "ok"),
        (&RECORD.replace('{', r#"{"end":"noon","combos":"many","#), 0, "ok"),
        (&RECORD.replace(":2,", ":1,"), 1, "says 1 moves, but lists 2"),
        (r#"{"status":"solved","path":[]}"#, 1, "no cell"),
        (r#"{"status":"error"}"#, 1, "error record"),
        (r#"{"status":"solved","moves":2}"#, 2, "missing field `path`"),
        (r#"{"path":[[1,1]],"path":[[1,2],[2,2]]}"#, 2, "duplicate field"),
        (r#"{"path":[[1,1],[1,2],[2,2],]}"#, 2, "not valid JSON"),
        (r#"{"path":[[1,1],[1,2,3],[2,2]]}"#, 2, "[1,2,3]"),
        (&RECORD[..40], 2, "truncated"),
        (&format!("[{RECORD}"), 2, "not closed"),
        (&format!("[{RECORD},{RECORD}]"), 2, "more follows"),
        ("[]", 2, "the answer is missing"),
    ];
    assert_verdicts(BEADS, "", &cases);
}

#[test]
fn a_line_of_moves_gets_its_verdict() {
    let drags = [
        ("1,1 R D\n", 0, "ok"),
        ("1, 1 r d", 0, "ok"),
        ("2,1\n1,1\n2,2\n2\n", 0, "ok"),
        ("1,1 U\n", 1, "move 1, from 1 1 to 0 1, leaves the board"),
        ("impossible: I gave up\n", 1, "a solution exists"),
        ("1,1 R down\n", 2, "-:1:7"),
    ];
    assert_verdicts(BEADS, "", &drags);
    let turns = [("1,1cw\n", 0, "ok"), ("1,1ccw", 1, "holds 2"), ("\n", 2, "missing")];
    assert_verdicts(ROTATION, "", &turns);
    let solved_and_not = "2x2n2:1,2,3,4\n2x2n2:2,4,1,3\n2x2n2:1,2,3,4\n";
    let cases = [
        ("\n1,1cw\n\n", 0, "ok 3"),
        ("\n1,1cw\n", 2, "instance 3"),
        ("\n0\n\n1 1 1 cw\n0", 0, "ok"),
    ];
    assert_verdicts(solved_and_not, "", &cases);
}

#[test]
fn turns_get_their_verdict() {
    let cases = [
        (DETOUR, 0, "ok"),
        ("1\n2 1 cw\n", 1, "names no block"),
        ("1\n1 1 left\n", 2, "expected cw or ccw"),
        ("Number Of Move(s) Needed: 1", 2, "only a 3x3"),
    ];
    assert_verdicts(ROTATION, "", &cases);
    assert_verdicts(
        ROTATION,
        "--direction cw",
        &[(DETOUR, 1, "move 1, 1 1 ccw, is anticlockwise")],
    );
    assert_verdicts(
        ROTATION,
        "--direction ccw",
        &[(DETOUR, 0, "ok"), ("1 1 1 cw", 1, "is clockwise")],
    );
}

#[test]
fn blocks_and_orientation_are_replayed() {
    let cases = [("1\n1 1 ccw", 0, "ok"), ("1\n2 2 ccw", 1, "names no block"), ("-1", 1, "exists")];
    assert_verdicts("3x3n3:7,4,1,8,5,2,9,6,3", "", &cases);
    assert_verdicts("2x2n2o:2l4l1l3l", "", &[("1\n1 1 cw", 0, "ok")]);
    assert_verdicts("2x2n2o:2l4l1l3u", "", &[("1\n1 1 cw", 1, "not upright"), ("-1", 0, "ok")]);
}

#[test]
fn a_query_asks_for_the_fewest_turns() {
    let cases = [
        ("Number Of Move(s) Needed: 1", 0, "ok"),
        (r#"{"status":"solved","turns":[[1,1,"cw"]]}"#, 0, "ok"),
        (r#"{"status":"solved","moves":1}"#, 0, "ok"),
        (DETOUR, 1, "lists 3 moves, but the fewest is 1"),
        ("1,1ccw 1,1ccw 1,1ccw", 1, "the fewest is 1"),
        ("Number Of Move(s) Needed: 3", 1, "the fewest is 1"),
        ("Number Of Move(s) Needed: -1", 1, "a solution exists"),
        ("Number of moves: 1", 2, "expected"),
    ];
    assert_verdicts(QUERY, "", &cases);
    assert_verdicts(QUERY, "--direction ccw", &[(DETOUR, 0, "ok")]);
    assert_verdicts("3x3n2:2,5,3,1,4,6,7,8,9", "", &[(DETOUR, 0, "ok")]);
}

#[test]
fn a_sliding_puzzle_is_answered_by_the_path_of_its_blank() {
    let cases =
        [("1\n2 1\n2 2", 0, "ok"), ("1\n2 2\n2 1", 1, "must be held"), ("2,1 UR", 1, "diagonal")];
    assert_verdicts("2x2:1,2,0,3", "", &cases);
    assert_verdicts("2 2\n1 2\n0 3\n", "--puzzle sliding --target sorted", &cases);
}

#[test]
fn a_pattern_is_judged_by_its_fixed_cells_and_a_claimed_end() {
    let cases = [
        ("1,1 R", 0, "ok"),
        ("1,1 R R", 0, "ok"),
        ("1,2 R", 1, "cell 1 1 holds 1, but the target has 2"),
        (r#"{"end":[[2,1,3]],"path":[[1,1],[1,2]]}"#, 0, "ok"),
        (r#"{"end":[[2,3,1]],"path":[[1,1],[1,2]]}"#, 1, "cell 1 2 ends with 3"),
        (r#"{"end":[[2,1]],"path":[[1,1],[1,2]]}"#, 1, "no 1x3 board"),
    ];
    assert_verdicts(r#"{"start":[[1,2,3]],"target":[[2,null,null]]}"#, "", &cases);
}

#[test]
fn combos_are_recounted() {
    let cases = [
        ("1,1 R", 0, "ok 1 instance with 1 combo"),
        ("1,1", 0, "ok 1 instance with 0 combos"),
        ("1,2 R R R", 1, "leaves the board"),
        ("1,1 R L R", 1, "move 3"),
        ("-1", 1, "a solution exists"),
        (r#"{"combos":1,"combo_bound":1,"path":[[1,1],[1,2]]}"#, 0, "ok"),
        (r#"{"combos":2,"path":[[1,1],[1,2]]}"#, 1, "says 2 combos, but makes 1"),
        (r#"{"combo_bound":0,"path":[[1,1],[1,2]]}"#, 1, "no drag beats 0"),
    ];
    assert_verdicts(r#"{"start":[[1,2,1,1]],"goal":"combos","max_moves":2}"#, "", &cases);
}

#[test]
fn a_letter_board_is_spoken_of_in_letters_and_answered_by_a_link() {
    let link = "https://pad.dawnglare.com/?patt=RBGLDHJPRBGLDHJPRBGL&replay=0|1&height=4&width=5";
    let cases = [
        (link, 0, "ok"),
        (&link.replace("0|1", "0|5"), 1, "holds H, but the target has B"),
        (&link.replace("=RB", "=BR"), 1, "another board"),
        (&link.replace("0|1", "0|x"), 2, "\"x\""),
    ];
    assert_verdicts("RBGLDHJPRBGLDHJPRBGL BRGLDHJPRBGLDHJPRBGL", "", &cases);
}

#[test]
fn the_judges_own_faults_come_first_and_warnings_last() {
    assert_verdicts("2 2\n1 2\n", "", &[("rubbish", 3, "truncated")]);
    assert_verdicts(&format!("{BEADS}2 2\n1 2\n"), "", &[(WRONG, 3, "instance 2")]);
    assert_verdicts(BEADS, "--no-such-flag", &[(RIGHT, 3, "--no-such-flag")]);
    assert_verdicts(BEADS, "--direction cw", &[(RIGHT, 0, "warning: --direction had no effect")]);
    let sandbox = Sandbox::new();
    sandbox.write("good.in", BEADS);
    sandbox.write("bad.in", "2 2\n1 2\n");
    sandbox.run("verify good.in missing.out", "").exits(2).says("missing.out: cannot read");
    sandbox.run("verify bad.in missing.out", "").exits(3);
    sandbox.run("verify - -", BEADS).exits(3);
}

#[test]
fn the_jurys_answer_matters_only_when_it_is_wrong() {
    let count = "Number Of Move(s) Needed: 1";
    let cases = [
        (BEADS, "4 1 1 2 1 1 1 1 2 2 2", RIGHT, 0),
        (BEADS, RIGHT, "", 0),
        (BEADS, WRONG, RIGHT, 1),
        (BEADS, RIGHT, "-1", 3),
        (BEADS, RIGHT, WRONG, 3),
        (BEADS, RIGHT, "1 1 1 9 9", 3),
        (BEADS, RIGHT, "2 1 1 1 2 2 2 0", 3),
        (BEADS, WRONG, "-1", 3),
        (IMPOSSIBLE, "-1", "0 1 1", 3),
        (QUERY, count, "Number Of Move(s) Needed: 2", 3),
        (QUERY, count, DETOUR, 3),
    ];
    let sandbox = Sandbox::new();
    for (input, output, jury, code) in cases {
        sandbox.write("x.in", input);
        sandbox.write("x.ans", jury);
        sandbox.run("verify x.in - x.ans", output).exits(code);
    }
}

#[test]
fn testlib_gets_its_report() {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", BEADS);
    sandbox.write("x.ans", RIGHT);
    sandbox.run("verify --testset tests --group 2 x.in - x.ans report", WRONG).exits(1);
    assert!(sandbox.read("report").contains("cell 1 1 holds 3"));
    for (input, output, code, outcome, message) in [
        ("x.in", RIGHT, 0, "accepted", "1 instance"),
        ("x.in", WRONG, 1, "wrong-answer", "holds 3"),
        ("x.in", "<&\u{1}é>", 2, "presentation-error", "\"<&\\u{1}é>\""),
        ("missing.in", RIGHT, 3, "fail", "missing.in"),
    ] {
        sandbox.run(&format!("verify {input} - x.ans report -appes --jobs 1"), output).exits(code);
        let report = sandbox.read("report");
        let document = roxmltree::Document::parse(&report).unwrap();
        assert!(report.contains(&format!("<result outcome = \"{outcome}\">")), "{report}");
        assert!(document.root_element().text().unwrap().contains(message), "{report}");
    }
    sandbox.run("verify x.in - x.ans report -apples", RIGHT).exits(3).says("only -appes");
}

#[test]
fn kattis_gets_its_codes_and_a_message() {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", BEADS);
    sandbox.write("feedback/x.ans", RIGHT);
    let call = "verify --kattis x.in feedback/x.ans feedback/";
    for (output, code, prefix) in
        [(RIGHT, 42, PREFIXES[0]), (WRONG, 43, PREFIXES[1]), ("?", 43, PREFIXES[2])]
    {
        let flags = "case_sensitive float_tolerance 1e-6 space_change_sensitive";
        let finished = sandbox.run(&format!("{call} {flags}"), output).exits(code);
        assert!(finished.stderr.starts_with(prefix));
        assert_eq!(sandbox.read("feedback/judgemessage.txt"), finished.stderr);
    }
    let diagonal = "1,1 DR UL R D";
    sandbox.run(call, diagonal).exits(42);
    sandbox.run(&format!("{call} case_sensitive --neighbours 4"), diagonal).exits(43);
    sandbox.run(&format!("{call} neighbours=4"), RIGHT).exits(42).says("had no effect");
    sandbox.run("verify --kattis missing.in feedback/x.ans feedback/", RIGHT).exits(3);
}

#[test]
fn no_report_replaces_a_file_that_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("set/x.in", BEADS);
    for name in ["out/x.out", "jury/x.out", "feedback/judgemessage.txt"] {
        sandbox.write(name, RIGHT);
    }
    std::fs::hard_link(sandbox.path("set/x.in"), sandbox.path("alias")).unwrap();
    let before = sandbox.tree("");
    for arguments in [
        "set/x.in out/x.out jury/x.out set/../set/x.in",
        "set/x.in out/x.out jury/x.out out/x.out -appes",
        "set/x.in out/x.out jury/x.out jury/x.out",
        "set/x.in out/x.out jury/x.out alias",
        "set out jury set/x.in",
        "set out jury jury/x.out",
        "--kattis set/x.in feedback/judgemessage.txt feedback",
    ] {
        sandbox.run(&format!("verify {arguments}"), RIGHT).exits(3).says("would be lost");
        assert_eq!(sandbox.tree(""), before, "{arguments}");
    }
}

#[test]
fn directories_get_the_gravest_verdict() {
    let sandbox = Sandbox::new();
    for name in ["a", "b/c"] {
        sandbox.write(format!("set/{name}.in"), BEADS);
        sandbox.write(format!("answers/{name}.out"), RIGHT);
    }
    sandbox.run("verify set answers", "").exits(0).says("ok 2 instances in 2 files");
    sandbox.write("answers/b/c.out", WRONG);
    sandbox.run("verify set answers", "").exits(1).says("c.out: instance 1");
    sandbox.write("set/unanswered.in", BEADS);
    sandbox.run("verify set answers", "").exits(2).says("2 of 3 files");
    sandbox.run("verify set answers --include a.*", "").exits(0).says("in 1 file");
    sandbox.run("verify set answers --exclude b --exclude un*", "").exits(0).says("in 1 file");
    sandbox.run("verify answers answers", "").exits(3).says("no input files: looked for *.in");
    sandbox.run("verify set answers/a.out", "").exits(3);
}
