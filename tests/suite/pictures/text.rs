//! What `show` prints.

use crate::command::Sandbox;

/// Shows `instance` with `answer`, and checks that the text holds `expected`, trailing spaces aside.
#[track_caller]
fn shows(instance: &str, answer: &str, flags: &str, expected: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", instance);
    let shown = sandbox.run(&format!("show x.in - {flags}"), answer).exits(0).stdout;
    let lines: Vec<&str> = shown.lines().map(str::trim_end).collect();
    assert!(lines.join("\n").contains(expected), "{shown}");
}

#[test]
fn each_panel_starts_from_the_board_that_the_last_one_left() {
    let expected = "
start     target
 1  2      1  4
 3  4      3  2

Step by step

Moves 1–2, from 1,1    Move 3, from 2,2
   1     2                1     2
1 [1] 1→ 2             1  2     4
         2↓                  ↖
2  3     4             2  3    [1]
";
    let instance = "2 2\n1 2\n3 4\n1 4\n3 2\n";
    shows(instance, "3\n1 1\n1 2\n2 2\n1 1\n", "--steps 2", expected);
}

#[test]
fn moves_between_the_same_cells_share_a_gap_only_on_request() {
    let there_and_back = "5\n1 1\n1 2\n1 1\n1 2\n1 1\n1 2\n";
    shows("1 2\n1 2\n2 1\n", there_and_back, "--steps 5", "1 [1]1→ 2← 3→ … 2");
    shows("1 2\n1 2\n2 1\n", there_and_back, "", "Move 1, from 1,1    Move 2, from 1,2");
}

#[test]
fn a_turn_has_arrows_round_its_block_and_tiles_point_as_they_lie() {
    let instance = r#"{"puzzle":"rotation","block":3,"start":[[7,4,1],[8,5,2],[9,6,3]],
        "target":"sorted","orientation":[[1,1,1],[1,1,1],[1,1,1]]}"#;
    let expected = "
Turn 1: 1,1 ccw
    1      2      3
1 [7>] ← [4>] ← [1>]
    ↓             ↑
2 [8>]   [5>]   [2>]
    ↓             ↑
3 [9>] → [6>] → [3>]
";
    shows(instance, "1\n1 1 ccw\n", "", expected);
}

#[test]
fn a_pattern_shows_its_free_cells_and_the_end() {
    let instance = r#"{"start":[[1,2],[3,1]],"target":[[1,1],[null,null]]}"#;
    let expected =
        "start     target    end\n 1  2      1  1      1  1\n 3  1      ?  ?      3  2\n";
    shows(instance, "1\n2 2\n1 2\n", "", expected);
}

#[test]
fn the_blank_of_a_sliding_puzzle_is_held() {
    let instance = r#"{"puzzle":"sliding","start":[[1,2],[0,3]],"target":"sorted"}"#;
    shows(instance, "1\n2 1\n2 2\n", "", "2 [_] →  3");
}

#[test]
fn combos_are_numbered_on_the_final_board() {
    let instance = r#"{"goal":"combos","start":[[2,3,4],[1,1,2],[3,2,1]]}"#;
    let answer = "1\n3 3\n2 3\n";
    shows(instance, answer, "", "1 combo in 1 move");
    shows(instance, answer, "", " 1  1  2      1#1  1#1  1#1\n");

    let cascade = r#"{"goal":"combos","start":[[2,3,4],[1,3,4],[1,4,3],[1,2,2]]}"#;
    let list = "#1: 3 beads of 1\n#2: 3 beads of 2, after 1 fall";
    shows(cascade, "0\n1 1\n", "", list);
}

#[test]
fn colours_keep_the_letters_that_were_typed() {
    let sandbox = Sandbox::new();
    let rest = "gldhrrbgldhhrbglddhrbglldhgb";
    let shown = sandbox.run("show -", format!("rb{rest} br{rest}")).exits(0).stdout;
    assert!(shown.contains(" r  b  g  l  d  h      b  r  g  l  d  h"), "{shown}");
    let impossible = sandbox.run("show -", format!("rb{rest} bb{rest}").to_uppercase()).stdout;
    assert!(impossible.contains("impossible (colour R: "), "{impossible}");
}

#[test]
fn a_long_drag_on_a_large_board_is_cropped_and_cut() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate beads --size 40x40", "").stdout;
    let shown = sandbox.run("show -", board).exits(0).stdout;
    let (_, panels) = shown.split_once("Step by step: the first 1000 of").unwrap();
    assert!(panels.matches("Move").count() >= 1000 / 8);
    assert!(panels.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn colour_codes_appear_only_where_they_are_wanted() {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", "1 2\n1 2\n2 1\n");
    let forced = sandbox.command("show x.in").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(forced.stdout.contains(&b'\x1b'));
    assert!(!sandbox.run("show x.in", "").exits(0).stdout.contains('\x1b'));
}
