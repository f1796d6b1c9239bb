//! `generate` and `completions`.

use crate::command::Sandbox;

#[test]
fn a_seed_always_gives_the_same_instances() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate beads --size 2x3 --seed 5", "")
        .exits(0)
        .prints("2 3\n5 2 1\n5 6 6\n5 2 1\n6 5 6\n");
    sandbox.run("generate rotation --scramble 3 --direction cw --format jsonl", "").exits(0).prints(concat!(r#"{"puzzle":"rotation","start":[[3,1,2],[8,4,6],[9,7,5]],"target":[[9,3,2],[8,1,4],[5,7,6]],"direction":"cw"}"#, "\n"));
    sandbox.run("generate beads --size 3x3 --scramble 9 --neighbours 4 --hold 2,2 --format jsonl", "").exits(0).prints(concat!(r#"{"puzzle":"beads","start":[[4,5,5],[6,5,6],[3,2,6]],"target":[[5,5,6],[4,3,2],[6,5,6]],"neighbours":4,"hold":[2,2]}"#, "\n"));
    sandbox.run("generate beads --files 3 --count 2 --out set", "").exits(0);
    sandbox
        .run("generate beads --count 6", "")
        .prints(&String::from_utf8(sandbox.tree("set").into_values().flatten().collect()).unwrap());
    sandbox.run("generate beads --files 3 --out set", "").exits(1).says("--force");
    for flags in [
        "beads --size 301x1",
        "rotation --size 41x2",
        "beads --size 0x3",
        "beads --colours 0",
        "beads --hold 6,1",
        "beads --files 2",
    ] {
        sandbox.run(&format!("generate {flags}"), "").exits(2).prints("");
    }
}

#[test]
fn completions_know_the_flags_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new().run(&format!("completions {shell}"), "").exits(0).stdout;
        assert!(script.contains("time-limit") && script.contains("astar"));
    }
}

#[test]
fn a_flag_that_applies_to_no_instance_is_warned_of() {
    let sandbox = Sandbox::new();
    let board = "2 2\n1 2\n3 4\n3 1\n4 2\n";
    let drag = sandbox.run("solve", board).exits(0).stdout;
    sandbox.run("solve --direction cw", board).exits(0).prints(&drag).says("--puzzle rotation");
    sandbox.run("solve --max-moves 9", board).exits(0).prints(&drag).says("--goal combos");
    sandbox.run("solve --beam 9", board).exits(0).prints(&drag).says("--effort short");
    sandbox.run("solve --puzzle rotation --hold 1,1", board).exits(0).says("--hold had no effect");
    assert_eq!(sandbox.run("solve --puzzle rotation --direction cw", board).exits(0).stderr, "");
}

/// util-linux's `script` lends the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_told_why_a_board_is_impossible_and_how_a_search_is_going() {
    let sandbox = Sandbox::new();
    let on_a_terminal = |command: &str| {
        let script =
            format!("TERM=xterm script -qec 'stty cols 200; gridturn {command}' /dev/null");
        sandbox.shell(&script).exits(0).stdout
    };
    sandbox.write("impossible.in", "1 1\n1\n2\n");
    assert!(on_a_terminal("solve impossible.in").contains("impossible: colour 1"));
    assert_eq!(sandbox.run("solve impossible.in", "").prints("-1\n").stderr, "");

    sandbox.write("hard.in", sandbox.run("generate beads --size 9x9", "").stdout);
    let shown = on_a_terminal("solve hard.in --effort optimal --time-limit 2");
    assert!(shown.contains("the best so far has"), "{shown}");
}

#[test]
fn text_output_says_when_optimal_is_not_proven() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate beads --size 9x9", "").stdout;
    sandbox
        .run("solve --effort optimal --time-limit 0.05", &board)
        .exits(0)
        .says("not proven optimal");
    assert_eq!(
        sandbox
            .run("solve --effort optimal --time-limit 0.05 --format jsonl", &board)
            .exits(0)
            .records()[0]["optimal"],
        false
    );
}
