//! Twiddle and Fifteen: game IDs, links and saves.

use std::io::Cursor;

use gridturn::io::{Entry, OutputFormat, ReadOptions, Reader, WriteOptions, Writer};
use gridturn::{Cell, Colour, Direction, Error, ErrorKind, Puzzle, Size, Solution, Turn};
use proptest::prelude::*;

use crate::answers::damaged;
use crate::command::Sandbox;

const PAGE: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";

fn read_with(text: impl AsRef<[u8]>, options: ReadOptions) -> Result<Vec<Entry>, Error> {
    Reader::new(Cursor::new(text.as_ref().to_vec()), options).collect()
}

#[track_caller]
fn read(text: &str) -> Entry {
    let mut entries = read_with(text, ReadOptions::default()).unwrap();
    assert_eq!(entries.len(), 1);
    entries.remove(0)
}

#[track_caller]
fn refusal(text: &str) -> Error {
    read_with(text, ReadOptions::default()).unwrap_err()
}

fn start(entry: &Entry) -> Vec<Colour> {
    entry.instance.start().flatten().copied().collect()
}

/// A save of the game `id`, with `done` of the entries of its history not undone.
fn save(game: &str, id: &str, history: &[(&str, &str)], done: usize) -> String {
    let (parameters, tiles) = id.split_once(':').unwrap();
    let states = (history.len() + 1).to_string();
    let position = (done + 1).to_string();
    let setup = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", parameters),
        ("CPARAMS", parameters),
        ("DESC", tiles),
        ("NSTATES", &states),
        ("STATEPOS", &position),
    ];
    let line = |(key, value): &(&str, &str)| format!("{key:8}:{}:{value}\n", value.len());
    setup.iter().chain(history).map(line).collect()
}

#[test]
fn an_id_gives_its_size_block_and_orientation() {
    let wide = read("3x2n2m4r:4,1,3,5,2,6");
    assert_eq!(wide.instance.size(), Size::new(2, 3));
    assert_eq!(wide.instance.target().collect::<Vec<_>>(), [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(read("3n3:7,4,1,8,5,2,9,6,3").instance.rules().block, 3);

    let orientable = read("2x2n2o:3r1u4l12d");
    assert_eq!(start(&orientable), [3, 1, 4, 12]);
    assert_eq!(orientable.instance.orientation().unwrap(), [1, 0, 3, 2]);
}

#[test]
fn an_id_with_only_a_size_and_a_zero_is_fifteen() {
    let fifteen = read("2x2:1,2,0,3");
    assert_eq!(fifteen.instance.puzzle(), Puzzle::Sliding);
    assert_eq!(fifteen.instance.target().collect::<Vec<_>>(), [[1, 2], [3, 0]]);
    for id in ["2x2n2:1,2,0,3", "2x2m3:1,2,0,3", "2x2:1,2,4,3", "2x2:0,0,1,2"] {
        assert_eq!(read(id).instance.puzzle(), Puzzle::Rotation, "{id}");
    }
    let mut options = ReadOptions::default();
    options.rules.puzzle = Some(Puzzle::Rotation);
    assert_eq!(read_with("2x2:1,2,0,3", options).unwrap()[0].instance.puzzle(), Puzzle::Rotation);
}

#[test]
fn stated_rules_fill_in_what_an_id_leaves_open() {
    let mut options = ReadOptions::default();
    options.rules.block = Some(3);
    options.rules.direction = Some(Direction::Anticlockwise);
    let entries = read_with("3x3:1,2,3,4,5,6,7,8,9\n3x3n2:1,2,3,4,5,6,7,8,9", options).unwrap();
    assert_eq!(entries[0].instance.rules().block, 3);
    assert_eq!(entries[1].instance.rules().block, 2);
    assert_eq!(entries[1].instance.rules().direction, Direction::Anticlockwise);
}

#[test]
fn a_link_reads_as_its_id() {
    let id = read("2x2n2:3,1,4,2").instance;
    for link in [
        format!("{PAGE}/twiddle.html#2x2n2:3,1,4,2"),
        format!("{PAGE}/twiddle.html#2x2n2%3A3%2C1%2c4%2C2 # from a friend"),
        format!("<{PAGE}/twiddle.html#2x2n2:3,1,4,2>"),
        format!("\"{PAGE}/twiddle.html#2x2n2:3,1,4,2\""),
        "twiddle.html#2x2:3,1,4,2".to_owned(),
    ] {
        assert_eq!(read(&link).instance, id, "{link}");
    }
    let puzzle = |page| read(&format!("{PAGE}/{page}.html#2x2:1,2,0,3")).instance.puzzle();
    assert_eq!(puzzle("twiddle"), Puzzle::Rotation);
    assert_eq!(puzzle("fifteen"), Puzzle::Sliding);
}

#[test]
fn a_bad_id_or_link_is_refused_with_its_place() {
    let cases = [
        ("4x4n2#123", 1, "#seed"),
        ("4x4n2", 1, "parameters alone"),
        ("2x2:1,2,3", 10, "lists 3 tiles"),
        ("2x2:1,2,x,4", 9, "\"x\" is not a number"),
        ("2x2n2:1u2u3u4u", 7, "need an o"),
        ("2x2n2o:1u2x3u4u", 11, "u, l, d and r"),
        ("2x2n3:1,2,3,4", 1, "does not fit"),
        ("9x9n3:1", 1, "at most 8"),
        ("99999999999x99999999999n2:1", 1, "past the limit"),
        ("3x3q:1", 1, "not the start of a Twiddle game ID"),
        ("js/twiddle.html", 1, "holds no game"),
        ("js/twiddle.html#3x3n2%23123", 17, "#seed"),
        ("js/sixteen.html#2x2:1,2,3,4", 4, "neither Twiddle nor Fifteen"),
        ("js/fifteen.html#2x2:1,2,3,4", 21, "tiles 0 to 3"),
    ];
    for (text, column, cause) in cases {
        let error = refusal(text);
        assert!(error.cause().contains(cause), "{text}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
    }
}

#[test]
fn a_save_is_read_from_the_players_position() {
    let history = [
        ("MOVE", "M0,0,1"),
        ("SOLVE", "S"),
        ("MOVE", "M1,0,-1"),
        ("RESTART", "6,5,4,3,2,1"),
        ("MOVE", "M0,0,2"),
    ];
    let boards = [
        [6, 5, 4, 3, 2, 1],
        [5, 2, 4, 6, 3, 1],
        [1, 2, 3, 4, 5, 6],
        [1, 5, 2, 4, 6, 3],
        [6, 5, 4, 3, 2, 1],
        [2, 3, 4, 5, 6, 1],
    ];
    for (done, board) in boards.into_iter().enumerate() {
        assert_eq!(start(&read(&save("Twiddle", "3x2n2:6,5,4,3,2,1", &history, done))), board);
    }
}

#[test]
fn a_move_of_a_save_turns_orientable_tiles_and_slides_whole_rows() {
    let turned = read(&save("Twiddle", "2x2n2o:1u2u3u4l", &[("MOVE", "M0,0,1")], 1));
    assert_eq!(turned.instance, read("2x2n2o:2l4d1l3l").instance);
    let slid = read(&save("Fifteen", "3x2:1,2,3,4,5,0", &[("MOVE", "M0,1"), ("MOVE", "M0,0")], 2));
    assert_eq!(slid.instance, read("3x2:0,2,3,1,4,5").instance);
}

#[test]
fn saves_read_alike_however_they_were_passed_on() {
    let clean = save("Twiddle", "2x2n2:1,2,3,4", &[("MOVE", "M0,0,1")], 1);
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \n\n"),
        clean.replace("    :", " :"),
        clean.replace('\'', "’"),
        clean.replace("DESC", "SEED    :3:1#2\nUI      :0:\nDESC"),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_eq!(start(&read(&text)), [2, 4, 1, 3], "{text}");
    }
    let entries = read_with(format!("{clean}{clean}2x2n2:1,2,3,4"), ReadOptions::default());
    assert_eq!(entries.unwrap().len(), 3);
}

#[test]
fn a_damaged_save_is_refused_with_its_line() {
    let clean = save("Twiddle", "2x2n2:1,2,3,4", &[("MOVE", "M0,0,-1")], 1);
    let cases = [
        ("M0,0,-1", "M0,0,1", 9, "the length"),
        ("M0,0,-1", "M1,0,-1", 9, "does not fit the board"),
        ("M0,0,-1", "X0,0,-1", 9, "no move of this game"),
        ("MOVE    :7:M0,0,-1\n", "", 7, "its history makes 1"),
        ("STATEPOS:1:2", "STATEPOS:1:3", 8, "none of the save's states"),
        ("Twiddle", "Sixteen", 3, "neither Twiddle nor Fifteen"),
        ("VERSION :1:1", "VERSION :1:2", 2, "only 1 is known"),
        ("DESC    :7:1,2,3,4\n", "", 8, "no DESC line"),
    ];
    for (from, to, line, cause) in cases {
        let error = refusal(&clean.replace(from, to));
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(error.place().unwrap().line, line, "{error}");
    }
}

#[test]
fn a_solution_is_added_to_the_history_in_place_of_the_undone_moves() {
    let id = "3x2n2:1,2,3,4,5,6";
    let played = [("MOVE", "M0,0,1"), ("RESTART", "1,2,3,4,5,6"), ("MOVE", "M1,0,-1")];
    let with_undone = [&played[..], &[("MOVE", "M0,0,-1")]].concat();
    let with_solution = [&played[..], &[("MOVE", "M1,0,1")]].concat();
    let entry = read(&save("Twiddle", id, &with_undone, 3));
    let answer = Solution::from_turns([Turn { cell: Cell::new(1, 2), clockwise: false }]).into();
    gridturn::verify(&entry.instance, &answer).unwrap();
    for (rewind, done) in [(false, 4), (true, 3)] {
        let mut options = WriteOptions::from(OutputFormat::Twiddle);
        options.rewind = rewind;
        let mut writer = Writer::new(Vec::new(), options);
        writer.write(&entry, &answer).unwrap();
        let written = String::from_utf8(writer.finish().unwrap()).unwrap();
        assert_eq!(written, save("Twiddle", id, &with_solution, done));
    }
}

#[test]
fn the_commands_own_saves_read_back_solved_or_rewound() {
    let sandbox = Sandbox::new();
    for id in
        ["3x2n2:1,5,2,4,6,3", "3x3n2r:2,1,1,2,1,2,3,3,3", "2x2n2o:2l4l1l3l", "3x2:0,2,3,1,4,5"]
    {
        sandbox.write("game.txt", id);
        let solved = sandbox.run("solve game.txt --format twiddle", "").exits(0).stdout;
        let instance = read(&solved).instance;
        assert!(instance.start().eq(instance.target()), "{solved}");
        let rewound = sandbox.run("solve game.txt --format twiddle --rewind", "").exits(0).stdout;
        assert_eq!(read(&rewound).instance, read(id).instance);
        sandbox.run("verify game.txt -", solved).exits(0);
        sandbox.run("verify game.txt -", rewound).exits(0);
    }
}

#[test]
fn a_save_passes_as_an_answer_only_if_moves_solve_the_same_game() {
    let sandbox = Sandbox::new();
    let id = "2x2n2:1,2,3,4";
    let first = ("MOVE", "M0,0,1");
    sandbox.write("game.sav", save("Twiddle", id, &[first], 1));
    let verify = |id, history| sandbox.run("verify game.sav -", save("Twiddle", id, history, 0));
    let [back, on, solve] = [("MOVE", "M0,0,-1"), first, ("SOLVE", "S")].map(|next| [first, next]);
    verify(id, &back).exits(0);
    verify(id, &on).exits(1).says("after all 1 moves");
    verify(id, &solve).exits(1).says("no moves");
    verify("2x2n2:4,3,2,1", &back).exits(1).says("another game");
}

#[test]
fn what_no_game_can_show_is_not_saved() {
    let sandbox = Sandbox::new();
    let solve = |input| sandbox.run("solve --format twiddle", input);
    solve("2x2n2:3,1,4,2\n2x2n2:3,1,4,2").exits(1).says("one instance per file");
    solve("# puzzle: rotation\n2 2\n1 2\n3 4\n3 1\n4 2").exits(1).says("rising order");
    solve("1 2\n1 2\n2 1").exits(1).says("only rotation and sliding");
    solve("2x2n2:2,1,3,4").exits(0).prints("-1\n");
    let large = solve("2x2n2:3000000000,1,4000000000,2").exits(0).stdout;
    assert!(large.contains("DESC    :7:3,1,4,2\n"), "{large}");
}

fn sound_games() -> Vec<String> {
    let turns =
        [("MOVE", "M0,0,1"), ("RESTART", "1u2l3d4r5u6u"), ("SOLVE", "S"), ("MOVE", "M1,0,-1")];
    vec![
        save("Twiddle", "3x2n2o:1u2l3d4r5u6u", &turns, 4),
        save(
            "Fifteen",
            "3x2:1,2,3,4,5,0",
            &[("MOVE", "M0,1"), ("SOLVE", "S"), ("MOVE", "M2,0")],
            3,
        ),
        "3x3n3rm5:1,1,1,2,2,2,3,3,3\n2x2:1,0,3,2\n".to_owned(),
        format!("{PAGE}/twiddle.html#2x2n2o%3A1u2d3l4r"),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_damaged_game_is_an_instance_or_an_error_with_a_place(bytes in damaged(sound_games())) {
        match read_with(&bytes, ReadOptions::default()) {
            Ok(entries) => {
                for entry in entries {
                    prop_assert_eq!(start(&entry).len(), entry.instance.size().area());
                }
            }
            Err(error) => {
                prop_assert!(error.place().is_some(), "{}", error);
                prop_assert_ne!(error.kind(), ErrorKind::Read);
                prop_assert!(!error.to_string().contains(char::is_control), "{}", error);
            }
        }
    }
}
