//! Any instances, in any layout of the manual, read back as themselves or are refused.

use gridturn::io::ReadOptions;
use gridturn::{Order, Puzzle, Size};
use proptest::prelude::*;
use proptest::sample::select;

use super::{read, start_of, starts_only, target_of};

/// How one board is put on lines.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lines {
    Rows,
    OneLine,
    /// After a serial number.
    Numbered,
    /// As one word.
    Typed,
}

/// What comes before the boards.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Header {
    Nothing,
    Sizes,
    Side,
}

/// Some instances, and a way to write them down.
#[derive(Clone, Debug)]
struct File {
    size: Size,
    /// Each instance's start, and its target if it has one.
    instances: Vec<Vec<Vec<u32>>>,
    is_counted: bool,
    header: Header,
    lines: Lines,
    /// What follows each board.
    gap: &'static str,
}

impl File {
    fn text(&self) -> String {
        let mut text = String::new();
        if self.is_counted {
            text += &format!("{}\n", self.instances.len());
        }
        for (serial, boards) in (1..).zip(&self.instances) {
            match self.header {
                Header::Sizes => text += &format!("{} {}\n", self.size.rows, self.size.cols),
                Header::Side if serial == 1 => text += &format!("{}\n", self.size.rows),
                Header::Side | Header::Nothing => {}
            }
            for board in boards {
                let words: Vec<String> = board.iter().map(u32::to_string).collect();
                text += &match self.lines {
                    Lines::Rows => {
                        words.chunks(self.size.cols).map(|row| row.join(" ") + "\n").collect()
                    }
                    Lines::OneLine => words.join(" ") + "\n",
                    Lines::Numbered => format!("{serial}  {}\n", words.join(" ")),
                    Lines::Typed => words.concat() + "\n",
                };
                text += self.gap;
            }
        }
        text
    }

    /// Checks that what is read is this file's own instances, and says whether it was all of them.
    fn reads_back(&self, options: ReadOptions) -> bool {
        let text = self.text();
        let reading = read(&text, options);
        let entries: Vec<_> = reading.entries.iter().flatten().collect();
        assert!(entries.len() <= self.instances.len(), "{text}");
        for (entry, boards) in entries.iter().zip(&self.instances) {
            assert_eq!(entry.instance.size(), self.size, "{text}");
            assert_eq!(start_of(&entry.instance), boards[0], "{text}");
            assert!(
                boards.get(1).is_none_or(|target| *target == target_of(&entry.instance)),
                "{text}"
            );
        }
        let is_all = entries.len() == self.instances.len();
        assert_eq!(is_all, entries.len() == reading.entries.len(), "{text}");
        is_all
    }
}

/// Files of `boards` to an instance. Their tiles are a shuffle, or with `colours` a random choice.
fn files(size: Size, boards: usize, colours: Option<u32>) -> impl Strategy<Value = File> {
    let board = match colours {
        Some(colours) => prop::collection::vec(1..=colours, size.area()).boxed(),
        None => Just((1..=size.area() as u32).collect::<Vec<_>>()).prop_shuffle().boxed(),
    };
    let instances = prop::collection::vec(prop::collection::vec(board, boards), 1..11);
    (instances, any::<bool>(), select(&["", "\n"][..])).prop_map(
        move |(instances, is_counted, gap)| File {
            size,
            instances,
            is_counted,
            header: Header::Nothing,
            lines: Lines::Rows,
            gap,
        },
    )
}

fn colours() -> impl Strategy<Value = Option<u32>> {
    prop::option::of(1..10u32)
}

fn grids(boards: usize) -> impl Strategy<Value = File> {
    (1..6usize, 1..6usize, colours())
        .prop_flat_map(move |(rows, cols, colours)| files(Size::new(rows, cols), boards, colours))
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn grids_read_back_as_themselves(file in grids(2), lines in select(&[Lines::Rows, Lines::OneLine][..])) {
        let file = File { header: Header::Sizes, lines, ..file };
        prop_assert!(file.reads_back(ReadOptions::default()), "{}", file.text());
    }

    #[test]
    fn pairs_of_three_by_three_read_back_as_themselves(
        file in colours().prop_flat_map(|colours| files(Size::new(3, 3), 2, colours)),
        lines in select(&[Lines::Rows, Lines::OneLine, Lines::Typed][..]),
    ) {
        let file = File { lines, ..file };
        prop_assert!(file.reads_back(ReadOptions::default()), "{}", file.text());
    }

    #[test]
    fn boards_of_a_named_size_read_back_as_themselves_or_are_refused(
        file in prop_oneof![grids(1), grids(2)],
        lines in select(&[Lines::Rows, Lines::OneLine][..]),
    ) {
        let mut options = ReadOptions::default();
        options.size = Some(file.size);
        options.target = (file.instances[0].len() == 1).then_some(Order::Sorted);
        let file = File { lines, ..file };
        prop_assert!(file.reads_back(options) || file.size.cols <= 2, "{}", file.text());
    }

    #[test]
    fn start_grids_read_back_as_themselves_or_are_refused(file in grids(1)) {
        let file = File { header: Header::Sizes, ..file };
        prop_assert!(file.reads_back(starts_only(Puzzle::Beads)) || file.size.cols <= 2, "{}", file.text());
    }

    #[test]
    fn square_starts_read_back_as_themselves_or_are_refused(
        (file, colours) in (select(&[3, 4, 5, 9, 10][..]), colours())
            .prop_flat_map(|(side, colours)| (files(Size::new(side, side), 1, colours), Just(colours))),
        lines in select(&[Lines::Rows, Lines::OneLine, Lines::Numbered][..]),
        has_side: bool,
    ) {
        let lines = if file.size.rows > 5 { Lines::Rows } else { lines };
        let header = if has_side && !file.is_counted { Header::Side } else { Header::Nothing };
        let file = File { header, lines, ..file };
        prop_assert!(file.reads_back(starts_only(Puzzle::Beads)) || colours.is_some(), "{}", file.text());
    }
}
