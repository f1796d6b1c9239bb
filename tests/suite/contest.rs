//! The contests' statements and exact formats.

use std::io::Cursor;

use gridturn::io::{Contest, ReadOptions, Reader};
use gridturn::{Direction, Instance, Neighbours, Puzzle, Recipe};

use crate::command::Sandbox;

const BEADS: &str = "2 2\n1 2\n3 900\n2 900\n3 1\n";
const PAIR: &str = "1 2 3 4 5 6 7 8 9\n4 1 3 5 2 6 7 8 9\n\n";

fn queries(count: usize) -> String {
    format!("{count}\n\n{}", PAIR.repeat(count))
}

#[track_caller]
fn assert_breaks(contest: Contest, input: &str, message: &str) {
    let error = contest.validate(input.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(message), "{input:?}: {error}");
}

#[test]
fn a_codeforces_input_is_held_to_its_statement() {
    assert_eq!(Contest::Cf472e.validate(BEADS.as_bytes()), Ok(1));
    let cases = [
        ("2 2\n", "31 2\n", "1:1: the number of rows is 31"),
        ("2 2\n", "2 0\n", "1:3: the number of columns is 0"),
        ("2 2\n", "\u{feff}2 2\n", "1:1: expected the number of rows, found a byte-order mark"),
        ("2 2\n", "2 2\r\n", "1:4: expected the end of the line, found a carriage return"),
        ("2 2\n", "2 2\n\n", "2:1: expected a colour, found the end of the line"),
        ("3 900", "3 901", "3:3: a colour is 901"),
        ("3 900", "0 900", "3:1: a colour is 0"),
        ("3 900", "03 900", "3:1: expected a colour with no plus sign or leading zero"),
        ("3 900", "+3 900", "3:1: expected a colour with no plus sign"),
        ("3 900", "3  900", "3:3: expected a colour, found a space"),
        ("3 900", "3\t900", "3:2: expected a space and a further number, found a tab"),
        ("3 900", "3,900", "3:1: expected a colour, found \"3,900\""),
        ("3 900", "3 900 ", "3:6: expected the end of the line, found a space"),
        ("3 1\n", "3 1", "5:4: expected the end of the line, found the end of the file"),
        ("3 1\n", "3 1\n1 1\n", "6:1: expected the end of the file"),
        ("2 900\n3 1", "1 2\n3 900", "4:1: the target equals the start"),
    ];
    for (from, to, message) in cases {
        assert_breaks(Contest::Cf472e, &BEADS.replacen(from, to, 1), message);
    }
}

#[test]
fn a_bnuoj_input_is_held_to_its_statement() {
    let contest = Contest::Bnuoj1071;
    assert_eq!(contest.validate(queries(50).as_bytes()), Ok(50));
    assert_breaks(contest, &queries(51), "1:1: the number of pairs is 51");
    let cases = [
        ("2\n\n", "2\n", "2:1: expected a blank line"),
        ("2\n\n", "1\n\n", "6:1: expected the end of the file"),
        ("2\n\n", "3\n\n", "9:1: instance 3: expected a tile, found the end of the file"),
        ("9\n\n", "9\n", "5:1: instance 1: expected a blank line"),
        ("4 1 3", "4 1 4", "4:5: instance 1: the tile 4 comes twice"),
        ("4 1 3", "4 0 3", "4:3: instance 1: a tile is 0"),
        ("1 2 3 ", "1 2 3\n", "3:6: instance 1: expected a space"),
    ];
    for (from, to, message) in cases {
        assert_breaks(contest, &queries(2).replacen(from, to, 1), message);
    }
}

#[test]
fn written_files_are_valid_and_read_back() {
    for (contest, puzzle) in
        [(Contest::Cf472e, Puzzle::Beads), (Contest::Bnuoj1071, Puzzle::Rotation)]
    {
        let count = contest.most_instances() as u64;
        let instances: Vec<_> =
            (0..count).map(|index| Recipe::new(puzzle).instance(index).unwrap()).collect();
        let mut file = Vec::new();
        contest.write(&mut file, &instances).unwrap();
        assert_eq!(contest.validate(&file[..]), Ok(count));
        let reader = Reader::new(Cursor::new(file), ReadOptions::default());
        assert!(reader.map(|entry| entry.unwrap().instance).eq(instances));
    }
}

#[test]
fn what_the_statement_forbids_is_not_written() {
    let beads = |start: u32, target: u32| Instance::beads(&[[start]], &[[target]]).unwrap();
    let query = Recipe::new(Puzzle::Rotation).instance(0).unwrap();
    let repeated = Instance::rotation(&[[1; 3]; 3], &[[1; 3]; 3]).unwrap();
    let cases = [
        (Contest::Cf472e, vec![beads(1, 1)], "equals the start"),
        (Contest::Cf472e, vec![beads(1, 901)], "a colour is 901"),
        (Contest::Cf472e, vec![beads(1, 2); 2], "one instance, not 2"),
        (Contest::Cf472e, vec![beads(1, 2).with_neighbours(Neighbours::Four)], "8 neighbours"),
        (Contest::Cf472e, vec![query.clone()], "has bead boards"),
        (Contest::Bnuoj1071, vec![], "1 to 50 instances, not 0"),
        (Contest::Bnuoj1071, vec![query.clone(), repeated], "instance 2: the tile 1 comes twice"),
        (Contest::Bnuoj1071, vec![query.with_direction(Direction::Clockwise)], "either way"),
    ];
    for (contest, instances, message) in cases {
        let mut file = Vec::new();
        let error = contest.write(&mut file, &instances).unwrap_err().to_string();
        assert!(error.contains(message) && file.is_empty(), "{error}");
    }
}

#[test]
fn validate_names_every_file_that_breaks_the_statement() {
    let sandbox = Sandbox::new();
    let validate = |paths, stdin| sandbox.run(&format!("validate --contest cf472e {paths}"), stdin);
    validate("", BEADS).exits(0).says("ok 1 instance");
    validate("--testset tests --group 1", "0 1\n").exits(3).says("FAIL -:1:1: the number of rows");
    sandbox.write("set/good.in", BEADS);
    sandbox.write("set/bad.in", BEADS.replace("900", "901"));
    validate("set missing.in", "")
        .exits(3)
        .says("bad.in:3:3: a colour")
        .says("missing.in: cannot read")
        .says("2 of 3 files");
    validate("set --exclude bad.in", "").exits(0);
    validate("set --include *.none", "").exits(3).says("no input");
}

#[test]
fn under_a_contest_only_its_format_is_an_answer() {
    let count = "Number Of Move(s) Needed: 1";
    let cases = [
        ("cf472e", "2\n1 1\n1 2\n2 2\n", 0),
        ("cf472e", "2 \r\n1 1\r\n1 2 \r\n2 2\r\n\r\n", 0),
        ("cf472e", "2\n1 1\n1 2\n2 2", 0),
        ("cf472e", "-1\n", 1),
        ("cf472e", "0\n1 1\n", 1),
        ("cf472e", "1000001\n", 1),
        ("cf472e", "2\n1 1\n1 -2\n2 2\n", 1),
        ("cf472e", "-2\n", 2),
        ("cf472e", "# a comment\n2\n1 1\n1 2\n2 2\n", 2),
        ("cf472e", "2\n1 1\n1 2\n2 2\n# a comment\n", 2),
        ("cf472e", "2\n1,1\n1,2\n2,2\n", 2),
        ("cf472e", "2\n+1 1\n1 2\n2 2\n", 2),
        ("cf472e", "2\n01 1\n1 2\n2 2\n", 2),
        ("cf472e", "2 1 1 1 2 2 2\n", 2),
        ("cf472e", "\u{feff}2\n1 1\n1 2\n2 2\n", 2),
        ("cf472e", "1,1 R D\n", 2),
        ("cf472e", r#"{"path":[[1,1],[1,2],[2,2]]}"#, 2),
        ("bnuoj1071", count, 0),
        ("bnuoj1071", &count.replace('1', "3"), 1),
        ("bnuoj1071", &count.replace('1', "+1"), 2),
        ("bnuoj1071", &count.replace(' ', "  "), 2),
        ("bnuoj1071", "1\n1 1 cw\n", 2),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("cf472e.in", BEADS);
    sandbox.write("bnuoj1071.in", queries(1));
    for (contest, output, code) in cases {
        let finished = sandbox.run(&format!("verify --contest {contest} {contest}.in -"), output);
        assert_eq!(finished.code, Some(code), "{output:?}: {}", finished.stderr);
    }
    sandbox.run("verify --contest cf472e bnuoj1071.in -", "-1").exits(3).says("has bead boards");
}
