//! Bad text gets its place and its cause, and no invented answer.

use super::{GRIDS, QUERIES};
use crate::command::Sandbox;

#[test]
fn a_bad_grid_is_refused_after_the_good_one_before_it() {
    let faults = [
        ("2 2\n1 2\n3 4\n1 2\n", ":8:1: instance 2: truncated"),
        ("2 2\n1 2\n3 y\n1 2\n3 4\n", ":6:3: instance 2: \"y\" is not a number"),
        ("2 2\n1 1.5\n", ":5:3: instance 2: \"1.5\" is not a whole number"),
        ("2 2\n1\u{3000}-3\n", ":5:3: instance 2: \"-3\" is negative"),
        (
            "1 1\n4294967296\n1\n",
            ":5:1: instance 2: \"4294967296\" is past the limit of 4294967295",
        ),
        ("301 2\n", ":4:1: instance 2: the size 301x2 is past the limit"),
        ("0 2\n", ":4:1: instance 2: a 0x2 board has no cells"),
        ("2 3\n1 2 3\n4 5\n1 2 3\n4 5 6\n", ":6:4: instance 2: a number is missing"),
        (
            "2 3\n1 2 3\n4 5\n1 2 3\n4 5 6\n2 2\n1 2\n3 4\n1 2\n3 4\n",
            ":6:4: instance 2: a number is missing",
        ),
        ("2 2\n1 2\n3 4\n1 2\n3 4 5\n", ":8:5: instance 2: wrong count of numbers"),
    ];
    let sandbox = Sandbox::new();
    for (bad, message) in faults {
        for line_end in ["\n", "\r\n", "\r"] {
            sandbox.write("x.in", format!("1 2\n1 2\n2 1\n{bad}").replace('\n', line_end));
            sandbox
                .run("solve x.in", "")
                .exits(1)
                .prints("1\n1 1\n1 2\n")
                .says(&format!("x.in{message}"));
        }
    }
}

#[test]
fn a_wrong_count_or_first_line_is_named() {
    let faults = [
        ("", format!("3\n{GRIDS}"), "the count is 3, but the input ends after 2"),
        ("", format!("1\n{GRIDS}"), "-:7:1: instance 2: wrong count"),
        ("", QUERIES.replacen("4 1 3 ", "4 1 ", 1), "-:2:16: instance 1: a number is missing"),
        ("", QUERIES.replacen("4 1 3 ", "4 1 3 3 ", 1), "-:2:20: instance 1: wrong count"),
        (
            "",
            "2 4 3\n1 8\n7 9 6\n1 2 3\n4 5 6\n7 8 9\n".into(),
            "-:2:4: instance 1: a number is missing",
        ),
        ("", " \n# nothing\n".into(), "empty"),
        ("", "hello\n".into(), "-:1:1: instance 1: \"hello\" is not a number"),
        ("--hold 3,1", "1 2\n1 2\n2 1\n".into(), "the held cell 3,1 is off the 1x2 board"),
        ("--puzzle rotation", "41 2\n".into(), "sides of at most 40"),
    ];
    let sandbox = Sandbox::new();
    for (flags, text, message) in faults {
        sandbox.run(&format!("solve {flags}"), text).exits(1).says(message);
    }
    sandbox.run("solve", "0\n").exits(0).prints("");
}

#[test]
fn a_number_lost_deep_in_a_file_stops_its_answers_there_for_any_number_of_threads() {
    let query = "4 1 3 5 2 6 7 8 9\n1 2 3 4 5 6 7 8 9\n";
    let text = format!("60001\n{}{}{}", query.repeat(30_000), &query[2..], query.repeat(30_000));
    let sandbox = Sandbox::new();
    sandbox.write("x.in", text);
    for jobs in [1, 3] {
        let finished = sandbox.run(&format!("solve x.in --jobs {jobs}"), "").exits(1);
        assert!(finished.stdout == "Number Of Move(s) Needed: 1\n".repeat(30_000));
        finished.says("x.in:60002:16: instance 30001: a number is missing");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn huge_input_is_refused_under_a_256_mib_cap() {
    let endless = |byte: &str| format!("tr '\\0' '{byte}' < /dev/zero | head -c 300000000");
    let cases = [
        ("echo 1000000000 1000000000".into(), "past the limit"),
        ("echo 100000000 100000000".into(), "past the limit"),
        ("printf '4000000000\\n1 1\\n1\\n1\\n'".into(), "the input ends after 1"),
        ("echo 99999999999999999999".into(), "past the limit"),
        ("echo 10000000000000000000".into(), "past the limit"),
        ("echo 999999999x999999999n2:1".into(), "past the limit"),
        (endless("0"), "past the limit"),
        (format!("printf '1 1\\n'; {}", endless("7")), "past the limit"),
        (format!("printf '3x3:'; {}", endless("7")), "past the limit"),
        (endless("R"), "past the limit"),
        (endless("y"), "past the limit"),
        (endless("["), "nested more than 32 deep"),
        (format!("printf '{{\"id\":\"'; {}", endless("a")), "past the limit of 16 MiB"),
    ];
    for (producer, message) in cases {
        let script = format!("({producer}) | (ulimit -v 262144; gridturn solve --jobs 2)");
        Sandbox::new().shell(&script).exits(1).says(message);
    }
}
