//! The tables on disk, and the command that builds, checks and describes them.

use std::fs;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use gridturn::{Budget, Choice, Direction, ErrorKind, Progress, Puzzle, Recipe, Size, Tables};

use crate::command::{Sandbox, project};
use crate::oracle;
use crate::rotation::tables;

const QUERY: &str = "1\n9 8 7 6 5 4 3 2 1\n1 2 3 4 5 6 7 8 9\n";
const ANSWER: &str = "Number Of Move(s) Needed: 10\n";
const CACHED: &str = ".cache/gridturn/rotation-3x3.bin";

fn committed() -> Vec<u8> {
    fs::read(project().join("data/rotation-3x3.bin")).unwrap()
}

fn damaged_tables() -> [Vec<u8>; 4] {
    let mut flipped = committed();
    flipped[362_879] ^= 1;
    [flipped, committed()[1..].to_vec(), [committed(), vec![0]].concat(), Vec::new()]
}

#[test]
fn the_built_table_is_the_committed_one_and_passes_its_proof() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --table new/t.bin", "").exits(0);
    assert!(fs::read(sandbox.path("new/t.bin")).unwrap() == committed());
    assert!(sandbox.run("table check --table new/t.bin", "").exits(0).stdout.starts_with("ok"));
    assert!(sandbox.run("table stats", "").exits(0).stdout.contains("    7  130042\n"));
}

#[test]
fn the_cached_table_is_built_when_first_needed_and_again_when_damaged() {
    let sandbox = Sandbox::new();
    sandbox.run("solve", "1 1\n1\n1\n").exits(0);
    assert!(!sandbox.path(CACHED).exists());
    for table in damaged_tables() {
        sandbox.run("solve", QUERY).exits(0).prints(ANSWER);
        sandbox.write(CACHED, table);
    }
    sandbox.run("solve", QUERY).exits(0).prints(ANSWER);
    assert!(fs::read(sandbox.path(CACHED)).unwrap() == committed());
}

#[test]
fn a_damaged_named_table_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("q.in", QUERY);
    for table in damaged_tables() {
        sandbox.write("t.bin", &table);
        sandbox
            .run("solve --table t.bin", QUERY)
            .exits(1)
            .prints("")
            .says("gridturn table build --table t.bin");
        sandbox.run("table check --table t.bin", "").exits(1);
        sandbox.run("verify q.in - --table t.bin", ANSWER).exits(3);
        sandbox.run("table stats --table t.bin", "").exits(1).prints("");
        let named_by_variable =
            sandbox.command("solve q.in").env("GRIDTURN_TABLE", "t.bin").output();
        assert_eq!(named_by_variable.unwrap().status.code(), Some(1));
        assert!(fs::read(sandbox.path("t.bin")).unwrap() == table);
    }
}

#[cfg(unix)]
#[test]
fn building_into_a_link_or_a_pipe_leaves_it_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("real.bin", "old");
    let script = "ln -s real.bin link; mkfifo pipe; cat pipe > piped.bin & gridturn table build --table pipe; wait";
    sandbox
        .shell(&format!("{script}; gridturn table build --table link; test -L link -a -p pipe"))
        .exits(0);
    for name in ["real.bin", "piped.bin"] {
        assert!(fs::read(sandbox.path(name)).unwrap() == committed());
    }
}

#[test]
fn without_a_writable_cache_the_table_is_built_in_memory() {
    let sandbox = Sandbox::new();
    sandbox.write(".cache", "a file, where a directory would have to be");
    sandbox.run("solve", QUERY).exits(0).prints(ANSWER);
}

#[test]
fn pattern_databases_survive_a_race_and_are_rebuilt_when_damaged() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.txt", "4x3:12,11,10,9,8,7,6,5,4,3,2,1\n");
    let solve = "solve hard.txt --effort optimal --beam 1";
    let racers = [(); 3].map(|()| {
        sandbox.command(solve).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    });
    for racer in racers {
        assert!(racer.wait_with_output().unwrap().stdout.starts_with(b"18\n"));
    }
    assert_eq!(sandbox.run(solve, "").exits(0).stderr, "");
    let whole = sandbox.tree(".cache");
    let (name, bytes) = whole.iter().find(|(name, _)| name.contains("/pattern-v1-")).unwrap();
    sandbox.write(format!(".cache/{name}"), vec![20; bytes.len()]);
    assert!(
        sandbox.run(solve, "").exits(0).says("building pattern-v1-").stdout.starts_with("18\n")
    );
    assert!(sandbox.tree(".cache") == whole);
}

/// A release that numbered or filled its databases otherwise could not use those already cached.
#[test]
fn pattern_databases_keep_their_names_and_bytes() {
    let sandbox = Sandbox::new();
    let solve = "solve --effort optimal --direction ccw";
    sandbox.run(solve, "4x3:12,11,10,9,8,7,6,5,4,3,2,1\n").exits(0);
    for (classes, checksum) in
        [("000011112222", 0xd376dd9a), ("001122332233", 0x753bbb3f), ("012301230123", 0x8b366b9c)]
    {
        let name = format!(".cache/gridturn/pattern-v1-3x4-cw-{classes}.bin");
        let bytes = fs::read(sandbox.path(name)).unwrap();
        assert_eq!(u32::from_le_bytes(*bytes.last_chunk().unwrap()), checksum, "{classes}");
    }
}

#[test]
fn histograms_match_brute_force_in_every_direction() {
    for [rows, cols] in [[1, 4], [2, 2], [2, 3], [3, 2], [4, 2]] {
        for &direction in Direction::ALL {
            let mut game = Recipe::new(Puzzle::Rotation);
            game.rows = rows;
            game.cols = cols;
            game.direction = direction;
            let distances = oracle::fewest_moves(&game, &(0..(rows * cols) as u32).collect());
            let mut expected = vec![0; *distances.values().max().unwrap() as usize + 1];
            for &distance in distances.values() {
                expected[distance as usize] += 1;
            }
            assert_eq!(
                tables().histogram(game.size(), direction, &Budget::default()),
                Ok(expected)
            );
        }
    }
}

#[test]
fn stats_build_a_table_once_and_then_read_it() {
    const BOARDS: [u32; 19] = [
        1, 8, 40, 174, 713, 2711, 9845, 34457, 109317, 288376, 596371, 880186, 856234, 546664,
        234911, 61587, 6962, 237, 6,
    ];
    let rows = BOARDS.iter().enumerate().map(|(moves, boards)| format!("{moves},{boards}\n"));
    let csv = format!("moves,boards\n{}", rows.collect::<String>());
    let sandbox = Sandbox::new();
    let first = sandbox.run("table stats --size 2x5 --format csv", "");
    first.exits(0).prints(&csv).says("building distance-v1-2x5-both.bin");
    let second = sandbox.run("table stats --size 5x2", "").exits(0);
    assert_eq!(second.stderr, "");
    assert!(second.stdout.ends_with("   18        6\ntotal  3628800\n"));
}

#[test]
fn stats_refuse_a_board_with_no_table_and_their_flags_fit_no_other_action() {
    let sandbox = Sandbox::new();
    sandbox.run("table stats --size 3x4", "").exits(2).prints("").says("at most 10 cells");
    sandbox.run("table stats --size 4294967296x4294967296", "").exits(2).says("past the limit");
    sandbox.run("table stats --size 0x3", "").exits(2).prints("");
    sandbox.run("table build --size 2x5", "").exits(2).says("for stats");
}

#[test]
fn a_build_keeps_to_its_memory_tells_its_progress_and_leaves_nothing_when_cancelled() {
    let sandbox = Sandbox::new();
    let tables = Tables::cached_in(sandbox.path(""));
    let failure = |budget: &Budget| {
        tables.histogram(Size::new(2, 5), Direction::Clockwise, budget).unwrap_err().kind()
    };
    assert_eq!(failure(&Budget::default().with_memory(1 << 20)), ErrorKind::OutOfReach);

    let canceller = Budget::default();
    let steps = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&steps);
    let budget = canceller.clone().with_progress(move |progress| {
        let Progress::Table { done, total, .. } = progress else { return };
        heard.lock().unwrap().push(done as f64 / total as f64);
        if done > 1000 {
            canceller.cancel();
        }
    });
    assert_eq!(failure(&budget), ErrorKind::Cancelled);
    let steps = steps.lock().unwrap();
    assert!(steps.len() > 3 && steps.is_sorted() && steps.last() == Some(&1.0));
    assert!(sandbox.tree("").keys().all(|name| name.ends_with(".lock")));
}
