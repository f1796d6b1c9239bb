//! Puzzle & Dragons boards.

use gridturn::io::{Notation, ReadOptions, WarningKind};
use gridturn::{Cell, Goal, Hint, Size};

use super::{read, read_plainly, start_of};

const START: &str = "RBGLDHHRBGLDDHRBGLLDHRBGGLDHRB";
const TARGET: &str = "BRGLDHHRBGLDDHRBGLLDHRBGGLDHRB";

fn for_combos() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rules.goal = Some(Goal::Combos);
    options
}

fn in_parts(board: &str, len: usize, between: &str) -> String {
    let parts: Vec<&str> =
        (0..board.len()).step_by(len).map(|first| &board[first..first + len]).collect();
    parts.join(between)
}

fn digits(board: &str) -> String {
    board.chars().map(|letter| "RGBLDHJP".find(letter).unwrap().to_string()).collect()
}

fn ways_to_write(board: &str) -> Vec<(String, Notation)> {
    let spelt_out: Vec<String> =
        in_parts(board, 6, " ").split(' ').map(|row| in_parts(row, 1, " ")).collect();
    let mut ways = vec![
        (board.to_owned(), Notation::Capitals),
        (board.to_lowercase(), Notation::SmallLetters),
        (digits(board), Notation::Digits),
        (spelt_out.join("\n"), Notation::Capitals),
        (format!("https://pad.dawnglare.com/?patt={board}&replay=0|1"), Notation::Capitals),
        (
            format!("http://example.org/a.html?layout={}&route=05,34567&date=1#top", digits(board))
                .replace(',', ""),
            Notation::Digits,
        ),
    ];
    for between in [" ", "/", " / ", "\n"] {
        ways.push((in_parts(board, 6, between), Notation::Capitals));
        ways.push((in_parts(&digits(board), 6, between), Notation::Digits));
    }
    ways
}

#[test]
fn a_board_reads_the_same_in_every_form_and_keeps_its_notation() {
    let expected = read_plainly(format!("{START} {TARGET}")).only();
    assert_eq!(start_of(&expected)[..7], [1, 2, 3, 4, 5, 6, 6]);
    for ((start, notation), (target, _)) in
        ways_to_write(START).into_iter().zip(ways_to_write(TARGET))
    {
        let may_share_a_line = !start.contains('\n');
        for between in ["\n", "\n\n"].into_iter().chain(may_share_a_line.then_some(" ")) {
            let text = format!("{start}{between}{target}\n").repeat(2);
            let reading = read_plainly(&text);
            assert_eq!(reading.instances(), [expected.clone(), expected.clone()], "{text}");
            assert_eq!(reading.entries[1].as_ref().unwrap().notation(), notation);
            assert_eq!(reading.warnings, []);
        }
        let lone = read(format!("{start}\n{start}\n"), for_combos()).instances();
        assert_eq!(
            lone.iter().map(start_of).collect::<Vec<_>>(),
            [start_of(&expected), start_of(&expected)]
        );
        assert_eq!(read_plainly(&start).refusal().hint(), Some(Hint::PlayForCombos), "{start}");
    }
}

#[test]
fn there_are_eleven_colours_and_three_sizes() {
    for size in [Size::new(4, 5), Size::new(5, 6), Size::new(6, 7)] {
        let board: String = "RBGLDHJPMXZ".chars().cycle().take(size.area()).collect();
        for text in [board.clone(), in_parts(&board, size.cols, "\n")] {
            let instance = read(text, for_combos()).only();
            assert_eq!(instance.size(), size);
            assert!(start_of(&instance).into_iter().take(11).eq(1..=11));
        }
    }
    let mut options = for_combos();
    options.size = Some(Size::new(2, 4));
    assert_eq!(read("RBGL\nRRBB\nRBGLRRBB\n", options).instances().len(), 2);
}

#[test]
fn a_target_may_have_free_cells() {
    for target in [format!("{}RRRRR?", ".".repeat(24)), format!("{}RRRRR.", "??????\n".repeat(4))] {
        let instance = read_plainly(format!("{START}\n{target}\n")).only();
        let wanted: Vec<Cell> =
            instance.size().cells().filter(|&cell| instance.wanted(cell).is_some()).collect();
        assert_eq!(wanted, [1, 2, 3, 4, 5].map(|col| Cell::new(5, col)));
    }
}

#[test]
fn a_bad_board_is_refused_and_the_next_is_read() {
    let six_rows = "RBGLDH\n".repeat(6);
    let faults = [
        (format!("{} {TARGET}", &START[1..]), "this one has 29"),
        (
            format!("{} {TARGET}", START.replacen('G', "Q", 1)),
            "1:3: instance 1: \"Q\" is not one of the letters",
        ),
        (format!("{} {TARGET}", START.replacen('G', ".", 1)), "only a target"),
        (format!("{} {TARGET}", digits(START).replacen('1', "8", 1)), "digits 0 to 7"),
        (format!("{START} {TARGET} {TARGET}"), "more follow"),
        (START.to_owned(), "this one has 1"),
        (
            format!("{} {TARGET}", in_parts(START, 6, "/").replacen("HRB", "HB", 1)),
            "this row has 5",
        ),
        (format!("{six_rows}\n{six_rows}"), "has 5 rows, but this one has 1"),
        (format!("https://pad.dawnglare.com/?s=Qx3Fz0 {TARGET}"), "stored on the site"),
        (
            "https://pad.dawnglare.com/?patt=RBGL&height=2&width=2 RBGL".to_owned(),
            "ignores the size 2x2",
        ),
    ];
    for (bad, cause) in faults {
        let reading = read_plainly(format!("{bad}\n\n{START} {TARGET}\n"));
        assert!(reading.refusal().to_string().contains(cause), "{}", reading.refusal());
        assert!(reading.entries.last().unwrap().is_ok(), "{bad}");
    }
    assert_eq!(read(six_rows, for_combos()).refusal().hint(), Some(Hint::NameSize));
}

#[test]
fn a_list_of_lone_boards_that_reads_as_pairs_gets_a_warning() {
    let reading = read_plainly(format!("{START}\n{}\n", START.replace('R', "B")));
    assert_eq!(reading.warnings[0].kind, WarningKind::Pairing);
    assert_eq!(reading.warnings[0].hint, Some(Hint::PlayForCombos));
}
