//! Directories, answer files, shards, threads and pipes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::command::Sandbox;

const SWAP: &str = "1 2\n1 2\n2 1\n";
const SWAPPED: &str = "1\n1 1\n1 2\n";

/// Small files of every kind, and some whose output fills many buffers.
fn mixed_set(sandbox: &Sandbox, files: usize) {
    for recipe in [
        "beads --out set/a",
        "rotation --out set/a",
        "beads --format jsonl --neighbours 4 --hold 2,2 --out set/b/c",
        "rotation --size 3x5 --colours 4 --direction cw --format jsonl --out set",
    ] {
        sandbox.run(&format!("generate {recipe} --count 2 --files {}", files / 4), "").exits(0);
    }
    sandbox
        .run("generate beads --size 30x30 --colours distinct --count 30 --files 2 --out set/b", "")
        .exits(0);
    sandbox
        .run("generate beads --size 120x120 --colours distinct --format jsonl --out set/b", "")
        .exits(0);
}

#[test]
fn ten_thousand_mixed_files_are_solved_and_verified() {
    let sandbox = Sandbox::new();
    mixed_set(&sandbox, 10_000);
    sandbox
        .run("solve set --out answers", "")
        .exits(0)
        .prints("")
        .says("10003 files: 20061 instances answered, 0 kept, 0 failed");
    sandbox.run("verify set answers", "").exits(0).says("ok 20061 instances in 10003 files");
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let sandbox = Sandbox::new();
    mixed_set(&sandbox, 200);
    let long = sandbox.run("generate beads --count 5000 --format jsonl", "").stdout;
    sandbox.write("set/a/broken.jsonl", format!("{long}oops\n{long}"));
    for format in ["auto", "text"] {
        let run = |jobs| {
            sandbox.run(&format!("solve set/a set/b --format {format} --jobs {jobs}"), "").exits(1)
        };
        let alone = run(1);
        for other in [run(2), run(9)] {
            assert!(other.stdout == alone.stdout);
            assert_eq!(other.stderr.split(", in ").next(), alone.stderr.split(", in ").next());
        }
    }
}

#[test]
fn directories_are_walked_in_order_and_only_inputs_are_read() {
    let sandbox = Sandbox::new();
    for name in [
        "b.TXT",
        "a/x.in",
        "a.in",
        "tests/01",
        ".hidden.in",
        ".git/config",
        "notes.md",
        "x.out",
        "answers/stray.in",
    ] {
        sandbox.write(format!("set/{name}"), SWAP);
    }
    let headed = ["a/x.in", "a.in", "answers/stray.in", "b.TXT", "tests/01", "notes.md"]
        .map(|name| format!("# {name}\n{SWAPPED}"));
    sandbox.run("solve set set/notes.md", "").exits(0).prints(&headed.concat());
    sandbox.run("solve set --out set/answers", "").exits(0);
    assert!(sandbox.tree("set/answers").keys().eq([
        "a.out",
        "a/x.out",
        "b.out",
        "stray.in",
        "tests/01.out"
    ]));
    assert_eq!(sandbox.read("set/answers/a/x.out"), SWAPPED);
}

#[test]
fn globs_choose_the_inputs_of_a_directory() {
    let sandbox = Sandbox::new();
    for name in ["a.in", "b.dat", "old/c.in", "old/d.dat", "new/e.dat"] {
        sandbox.write(format!("set/{name}"), SWAP);
    }
    let chosen = |flags: &str| {
        let records = sandbox.run(&format!("solve set --format jsonl {flags}"), "").records();
        records
            .iter()
            .map(|record| record["source"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(chosen("--include *.dat"), ["b.dat", "new/e.dat", "old/d.dat"]);
    assert_eq!(
        chosen("--include *.dat --include a.* --exclude old"),
        ["a.in", "b.dat", "new/e.dat"]
    );
    assert_eq!(chosen("--exclude ./old/"), ["a.in"]);
    assert_eq!(chosen("--include new/*"), ["new/e.dat"]);
    sandbox.run("solve set --include [", "").exits(2).prints("");
    sandbox.run("solve set --include *.sav", "").exits(0).says("no inputs: looked for *.sav");
    sandbox.run("solve set/new", "").exits(0).says("looked for *.in, *.txt, *.jsonl and files");
}

#[cfg(unix)]
#[test]
fn answers_never_land_on_an_input_by_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("answers/x.out", SWAP);
    sandbox.write("y.in", SWAP);
    sandbox.shell("mkdir set; ln -s ../answers/x.out set/x.in; ln -s answers alias").exits(0);
    for command in [
        "solve set --out answers --force",
        "solve set --out alias --force",
        "solve answers --include '*' --out alias --force",
        "solve y.in >> y.in",
        "solve < y.in >> y.in",
    ] {
        sandbox.shell(&format!("gridturn {command}")).exits(2).says("also an input");
    }
    assert_eq!([sandbox.read("answers/x.out"), sandbox.read("y.in")], [SWAP, SWAP]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_thousand_jobs_start_no_more_threads_than_there_are_cores() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("generate beads --count 50", "").stdout;
    let mut command = sandbox.command("solve --jobs 1000");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(boards.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(threads <= 1 + std::thread::available_parallelism().unwrap().get());
}

#[test]
fn a_bad_file_gets_no_answer_file_and_the_rest_are_solved() {
    let sandbox = Sandbox::new();
    let long = sandbox.run("generate beads --size 30x30 --colours distinct --count 9", "").stdout;
    sandbox.write("set/bad.in", long + "2 2\n1\n");
    sandbox.write("set/bad2.jsonl", "{}\n{\"start\":[[1]],\"target\":[[1]]}\n");
    sandbox.write("set/good.in", SWAP);
    sandbox
        .run("solve set missing.in --out answers", "")
        .exits(1)
        .says("set/bad.in:")
        .says("missing.in: cannot read")
        .says("3 failed");
    assert!(sandbox.tree("answers").keys().eq(["good.out"]));
}

#[test]
fn answer_files_are_replaced_only_when_asked() {
    let sandbox = Sandbox::new();
    for name in ["fresh", "stale"] {
        sandbox.write(format!("set/{name}.in"), SWAP);
        sandbox.write(format!("answers/{name}.out"), "old");
    }
    let stale = File::options().write(true).open(sandbox.path("answers/stale.out")).unwrap();
    stale.set_modified(SystemTime::now() - Duration::from_secs(100)).unwrap();
    let answers = || ["fresh", "stale"].map(|name| sandbox.read(&format!("answers/{name}.out")));
    sandbox.run("solve set --out answers", "").exits(1).says("--force");
    assert_eq!(answers(), ["old", "old"]);
    sandbox.run("solve set --out answers --resume", "").exits(0).says("1 kept");
    assert_eq!(answers(), ["old", SWAPPED]);
    sandbox.run("solve set --out answers --force", "").exits(0);
    assert_eq!(answers(), [SWAPPED, SWAPPED]);
}

#[test]
fn clashing_answer_files_and_other_bad_usage_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    for name in ["set/a.in", "set/x.in", "set/x.txt", "y.out"] {
        sandbox.write(name, SWAP);
    }
    sandbox.run("solve set --out answers", "").exits(2).says("would share");
    sandbox.run("solve y.out --out . --force", "").exits(2).says("also an input");
    for flags in [
        "--out answers",
        "--force",
        "set --out answers --force --resume",
        "--jobs 0",
        "--shard 3/2",
        "--shard 0/2",
        "--beam 0",
        "--time-limit nan",
        "--hold 0,1",
        "- -",
    ] {
        sandbox.run(&format!("solve {flags}"), SWAP).exits(2).prints("");
    }
    assert!(sandbox.tree("answers").is_empty() && sandbox.read("y.out") == SWAP);
}

#[test]
fn shards_split_by_checksum_and_together_make_the_whole() {
    let sandbox = Sandbox::new();
    for file in 0..30 {
        sandbox.write(format!("set/d/{file}.in"), SWAP);
    }
    let shard_of = |file: &u32| 1 + crc32fast::hash(format!("d/{file}.in").as_bytes()) % 3;
    for shard in 1..=3 {
        sandbox.run(&format!("solve set --out answers --shard {shard}/3"), "").exits(0);
        let due = (0..30).filter(|file| shard_of(file) <= shard);
        let due: BTreeSet<String> = due.map(|file| format!("d/{file}.out")).collect();
        assert!(sandbox.tree("answers").into_keys().eq(due));
    }
    assert_eq!(sandbox.tree("answers").len(), 30);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_no_partial_answer_and_resumes_to_the_same_tree() {
    let sandbox = Sandbox::new();
    sandbox.run("generate beads --size 30x30 --count 40 --out set", "").exits(0);
    let (name, instances) = sandbox.tree("set").pop_first().unwrap();
    sandbox.run("solve set --out whole", "").exits(0);

    // Standard input that never ends holds the run in mid-file for as long as need be.
    sandbox.shell(&format!("mkdir live && ln -s /dev/stdin live/{name}")).exits(0);
    let mut command = sandbox.command(&format!("solve live/{name} --out answers"));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&instances).unwrap();
    while sandbox.tree("answers").values().all(Vec::is_empty) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let drafts = sandbox.tree("answers");
    assert!(drafts.len() == 1 && drafts.keys().all(|draft| draft.starts_with('.')));

    let other_shard = 2 - crc32fast::hash(name.as_bytes()) % 2;
    sandbox.run(&format!("solve set --out answers --resume --shard {other_shard}/2"), "").exits(0);
    assert!(sandbox.tree("answers") == drafts);
    sandbox.run("solve set --out answers --resume", "").exits(0);
    assert!(sandbox.tree("answers") == sandbox.tree("whole"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error_and_a_closed_pipe_is_not() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate beads --size 30x30 --colours distinct --count 100 --out set", "")
        .exits(0);
    sandbox.write("set/small.in", SWAP);
    for command in
        ["solve set", "generate beads", "table stats", "completions bash", "show set/small.in"]
    {
        sandbox.shell(&format!("gridturn {command} > /dev/full")).exits(1).says("cannot write");
    }
    for writer in ["solve set", "generate beads --count 999999999999 | gridturn solve"] {
        let piped = sandbox.shell(&format!("set -o pipefail; gridturn {writer} | head -1"));
        assert_eq!(piped.exits(0).stderr, "");
    }
    // A limit on file size fails a write as a full disk does.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 1000; gridturn solve set --out answers")
        .exits(1)
        .says("cannot write");
    assert!(sandbox.tree("answers").keys().eq(["small.out"]));
}

#[cfg(target_os = "linux")]
#[test]
fn loops_dead_links_and_odd_names_do_not_stop_the_rest() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let odd = |extension: &str| {
        std::ffi::OsStr::from_bytes(&[b"\xff\"\n\x1b.", extension.as_bytes()].concat()).to_owned()
    };
    sandbox.write(std::path::Path::new("set").join(odd("in")), SWAP);
    sandbox.write(format!("set/{}.in", "z".repeat(251)), SWAP);
    sandbox
        .shell("cd set; ln -s . loop; ln -s gone dead.in; ln -s gone dead.png; mkfifo pipe")
        .exits(0);
    sandbox
        .run("solve set --out answers", "")
        .exits(1)
        .says("set/loop")
        .says("set/dead.in")
        .says("2 failed");
    assert!(
        sandbox.path("answers").join(odd("out")).exists() && sandbox.tree("answers").len() == 2
    );
    assert!(
        sandbox
            .run("solve set", "")
            .stdout
            .ends_with(&format!("# \u{fffd}\"\\n\\u{{1b}}.in\n{SWAPPED}"))
    );
    assert_eq!(
        sandbox.run("solve set --format jsonl", "").records()[1]["source"],
        "\u{fffd}\"\n\u{1b}.in"
    );
}

#[test]
fn each_answer_comes_before_the_next_instance_is_sent() {
    let json = "{\"start\":[[1]],\"target\":[[2]]}\n";
    let query = "1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 8 9\n";
    for (opening, instance) in
        [("", "1 1\n1\n2\n"), ("", json), ("99\n", query), ("", "2x2:2,1,3,4\n")]
    {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.command("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let stdout = child.stdout.take().unwrap();
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        stdin.write_all(opening.as_bytes()).unwrap();
        for _ in 0..3 {
            stdin.write_all(instance.as_bytes()).unwrap();
            assert!(lines.recv_timeout(Duration::from_secs(60)).is_ok(), "{instance}");
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

/// Late in a long run, 3×3 boards are looked up in groups.
#[test]
fn boards_get_the_same_answers_late_in_a_run_as_at_its_start() {
    let sandbox = Sandbox::new();
    let generate =
        |flags: &str| sandbox.run(&format!("generate {flags} --format jsonl"), "").exits(0).stdout;
    let mixed = [
        generate("rotation --count 40 --seed 2"),
        generate("rotation --count 3 --direction cw"),
        generate("rotation --count 3 --colours 3"),
        generate("beads --count 3 --size 3x3 --colours distinct"),
        generate("rotation --count 3 --seed 3").replace('9', "300"),
        "{\"start\":[[1]]}\n".to_owned(),
        generate("rotation --count 3 --seed 4").replacen('9', "0", 1),
        generate("rotation --count 3 --size 2x3"),
    ]
    .concat();
    let answers = |text: &str| {
        let mut records = sandbox.run("solve --jobs 1", text).exits(1).records();
        for record in &mut records {
            record["index"].take();
            record["error"].take();
        }
        records
    };
    let late = answers(&(generate("rotation --count 9000") + &mixed));
    assert_eq!(late[9000..], answers(&mixed));

    let grids = |flags: &str| sandbox.run(&format!("generate rotation {flags}"), "").stdout;
    let mixed = grids("--count 50 --seed 2").replacen('9', "0", 1) + &grids("--colours 3");
    sandbox.write("late.in", grids("--count 9000") + &mixed);
    let late = sandbox.run("solve late.in --jobs 1", "").exits(0).stdout;
    assert!(late.ends_with(&sandbox.run("solve", &mixed).stdout));
    sandbox.run("verify late.in -", late).exits(0);
}
