//! Which layout a stream of numbers is read in.

use gridturn::io::{InputFormat, ReadOptions};
use gridturn::{Cell, Hint, Puzzle, Size};

use super::{QUERIES, QUERY_ANSWERS, for_puzzle, read, read_plainly, start_of, starts_only};
use crate::command::Sandbox;

#[test]
fn a_pair_with_no_count_is_no_grid() {
    let sandbox = Sandbox::new();
    let rows = "2 4 3\n1 8 5\n7 9 6\n\n1 2 3\n4 5 6\n7 8 9\n";
    for text in [rows, "2 4 3 1 8 5 7 9 6\n1 2 3 4 5 6 7 8 9\n", &rows.replace('\n', " ")] {
        sandbox
            .run("solve --puzzle rotation", text)
            .exits(0)
            .prints("Number Of Move(s) Needed: 7\n");
    }
    let one_line_grid = read_plainly("2 4 1 2 3 4 5 6 7 8 8 7 6 5 4 3 2 1").only();
    assert_eq!(one_line_grid.size(), Size::new(2, 4));
    let count_beside_size =
        read_plainly("1 3 3\n1 2 3\n4 5 6\n7 8 9\n2 1 3\n4 5 6\n7 8 9\n").only();
    assert_eq!(count_beside_size.puzzle(), Puzzle::Beads);
    let impossible = read_plainly("1 2 3\n1 3 2\n2 3 1\n4 2 3\n1 2 1\n").only();
    assert_eq!(impossible.size(), Size::new(2, 3));
    // With a number too many, these would fit as a count, a size and two 2×4 boards.
    let spoilt = read_plainly("1 2 4\n3 8 5\n7 9 6 6\n1 2 3\n4 5 6\n7 8 9\n");
    assert_eq!(spoilt.refusal().hint(), Some(Hint::NameFormat));
}

#[test]
fn typed_boards_are_told_from_nine_digit_tiles() {
    let sandbox = Sandbox::new();
    for typed in [
        "2\n413526789\n123456789\n987654321\n123456789\n",
        "2\n413526789 123456789\n987654321 1 2 3 4 5 6 7 8 9",
        "413526789 123456789\n876543210 012345678\n",
    ] {
        sandbox.run("solve", typed).exits(0).prints(QUERY_ANSWERS);
    }
    sandbox
        .run("solve --puzzle rotation", "3 3\n413526789\n123456789\n")
        .exits(0)
        .prints("1\n1 1 ccw\n");
    let large = "1\n413526789\n2\n3\n4\n5\n6\n7\n8\n9\n4\n413526789\n3\n5\n2\n6\n7\n8\n9\n";
    assert_eq!(start_of(&read_plainly(large).only())[0], 413_526_789);
}

#[test]
fn pairs_are_of_the_puzzle_that_is_named() {
    for text in
        ["413726580 123456780", "1\n413726580 123456780", "4 1 3 7 2 6 5 8 0\n1 2 3 4 5 6 7 8 0"]
    {
        assert_eq!(read_plainly(text).only().puzzle(), Puzzle::Rotation);
        for puzzle in [Puzzle::Beads, Puzzle::Sliding] {
            assert_eq!(read(text, for_puzzle(puzzle)).only().puzzle(), puzzle);
        }
        assert_eq!(read_plainly(format!("# puzzle: beads\n{text}")).only().puzzle(), Puzzle::Beads);
    }
    let sandbox = Sandbox::new();
    let drag = "solve --puzzle beads --neighbours 4 --hold 3,3 --effort optimal";
    assert!(sandbox.run(drag, "413726580 123456780\n").exits(0).stdout.starts_with("8\n3 3\n"));
    sandbox.run("solve --puzzle beads", QUERIES).exits(0).prints(QUERY_ANSWERS).says("--puzzle");
}

#[test]
fn numbers_that_fit_two_layouts_need_the_format_named() {
    let both = "1 2 4 1 2 3 4 5 6 7 8 1 2 3 4 5 6 7 8";
    assert_eq!(read_plainly(both).refusal().hint(), Some(Hint::NameFormat));
    for (format, size) in
        [(InputFormat::Grid, Size::new(2, 4)), (InputFormat::Bnuoj, Size::new(3, 3))]
    {
        let mut options = ReadOptions::default();
        options.format = format;
        assert_eq!(read(both, options).only().size(), size);
    }
}

#[test]
fn a_long_file_is_tried_to_its_end_but_a_long_pipe_is_not() {
    let sandbox = Sandbox::new();
    let text = format!("150001 {}", "9 ".repeat(18 * 150_001));
    let expected = "Number Of Move(s) Needed: 0\n".repeat(150_001);
    sandbox.write("long.in", &text);
    assert!(sandbox.run("solve long.in", "").exits(0).stdout == expected);
    assert!(sandbox.run("solve --input-format bnuoj", &text).exits(0).stdout == expected);
    sandbox.run("solve", &text).exits(1).prints("").says("--input-format");
}

#[test]
fn start_boards_are_solved_once_a_target_is_named() {
    let cases = [
        (
            "--puzzle rotation --direction cw --target sorted",
            "2\n2 5 3\n1 4 6\n7 8 9\n1 2 3\n4 8 5\n7 9 6\n",
            &[1, 3][..],
        ),
        ("--puzzle sliding --target sorted", "3\n 1 5 2\n 4 0 3\n 7 8 6\n", &[4]),
        ("--puzzle sliding --target sorted", "1524x3786\n1 2 3 4 5 6 7 . 8\n", &[4, 1]),
        ("--puzzle sliding --target sorted", "2\n2\n1 2\n_ 3\n3\n1 2 3\n4 5 6\nX 7 8\n", &[1, 2]),
        (
            "--puzzle sliding --target blank-first",
            "1: 1 2 0 3 4 5 6 7 8\n2: 3 1 2 0 4 5 6 7 8\n",
            &[2, 1],
        ),
        ("--puzzle sliding --target sorted --size 2x3", "1 2 3\n0 4 5\n", &[2]),
    ];
    let sandbox = Sandbox::new();
    for (flags, text, moves) in cases {
        let records = sandbox
            .run(&format!("solve --effort optimal --format jsonl {flags}"), text)
            .exits(0)
            .records();
        assert_eq!(
            records.iter().map(|record| &record["moves"]).collect::<Vec<_>>(),
            moves.iter().collect::<Vec<_>>()
        );
    }
}

#[test]
fn start_boards_with_no_target_named_get_the_hint() {
    let texts = [
        "2\n2 5 3\n1 4 6\n7 8 9\n1 2 3\n4 8 5\n7 9 6\n",
        "3\n 1 5 2\n 4 0 3\n 7 8 6\n",
        "413526789\n",
        "2 3\n1 2 3\n4 5 6\n2 3\n1 2 3\n6 5 4\n",
        "1  1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n2  4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15\n",
        // These also fit as a 1×7 start and target.
        "1 7 3 4\n5 6 2 8\n9 10 11 12\n13 14 15 0\n",
        "1 7 3 4 5 6 2 8 9 10 11 12 13 14 15 0\n",
        "{\"start\":[[2,1]]}\n",
    ];
    let sandbox = Sandbox::new();
    for text in texts {
        sandbox.write("x.in", text);
        sandbox.run("solve x.in --format text", "").exits(1).prints("").says("--target");
        sandbox.run("solve", text).exits(1).says("--target");
    }
}

#[test]
fn boards_that_are_not_square_need_their_size_named() {
    let board = "1 2 3 4\n5 6 7 8\n9 10 11 12\n";
    for text in [board.to_owned(), format!("{board}\n").repeat(4)] {
        assert_eq!(read(&text, starts_only(Puzzle::Beads)).refusal().hint(), Some(Hint::NameSize));
    }
}

#[test]
fn an_empty_line_may_part_the_rows_of_a_board_of_different_tiles() {
    let parted = read("1 2 3\n4 0 6\n\n7 5 8\n", starts_only(Puzzle::Sliding)).only();
    assert_eq!(start_of(&parted), [1, 2, 3, 4, 0, 6, 7, 5, 8]);
}

#[test]
fn a_target_in_text_may_have_free_cells() {
    let pattern = read_plainly("2 2\n1 2\n3 4\n. 1\n? 0\n").only();
    let wanted: Vec<_> = pattern.size().cells().map(|cell| pattern.wanted(cell)).collect();
    assert_eq!(wanted, [None, Some(1), None, Some(0)]);
    let sliding = read("1 3\n1 . 2\n. ? 2\n", for_puzzle(Puzzle::Sliding)).only();
    assert_eq!([1, 2].map(|col| sliding.wanted(Cell::new(1, col))), [Some(0), None]);
    assert!(read_plainly("1 2\n1 ?\n1 2\n").refusal().cause().contains("only a target"));
}

#[test]
fn numbers_that_fit_a_layout_only_by_chance_are_refused() {
    let pairs = [
        ("2 4 3 1 2 3\n1 8 5 4 5 6\n7 9 6 7 8 9\n", "side by side"),
        ("1\n4 1 3 1 2 3\n5 2 6 4 5 6\n7 8 9 7 8 9\n", "side by side"),
        ("4 1 3\n5 2 6\n\n1 2 3\n4 5 6\n\n1 5 2\n4 6 3\n", "an empty line"),
        (&"2 4 3 1 8 5 7 9 6 1 2 3 4 5 6 7 8 9\n".replace(' ', "\n"), "several layouts"),
    ];
    for (text, cause) in pairs {
        let refusal = read(text, for_puzzle(Puzzle::Rotation)).refusal().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    let starts = [
        ("1 2 3 4 0 5 7 8 6 2\n1 2 3 4 5 0 7 8 6 1\n", "seems to be the last"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15 41\n", "seems to be the last"),
        ("123\n405\n786\n", "rows of digits"),
        ("b13425786\n123450786\n", "b13425786"),
        ("p1:123405786\n123450786\n", "p1:123405786"),
        ("board = [[1,2],[3,0]]\n1 2\n0 3\n", "board"),
    ];
    for (text, cause) in starts {
        let refusal = read(text, starts_only(Puzzle::Sliding)).refusal().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    // A pair that is only impossible stays an instance, and a date does not spoil a title.
    read_plainly("1 2 3\n4 5 6\n7 8 9\n\n1 2 3\n4 5 6\n7 8 8\n").only();
    read_plainly("Generated 2024 01 02 10 30 00\n1 2\n1 2\n2 1\n").only();
}

#[test]
fn a_lone_grid_may_stand_on_one_line() {
    let options = starts_only(Puzzle::Beads);
    assert_eq!(read("2 3 1 1 2 1 2 2\n", options).only().size(), Size::new(2, 3));
    assert_eq!(
        read("1 2 3 4\n5 6 7 8\n9 9 9 9\n1 1 1 1\n", options).only().size(),
        Size::new(4, 4)
    );
    let either = read("2 7 1 2 3 1 2 3 1 2 3 1 2 3 1 2\n", options);
    assert_eq!(either.refusal().hint(), Some(Hint::NameFormat));
}
