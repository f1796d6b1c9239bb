use super::automaton::Automaton;
use super::run::Solving;
use super::{SMALL_CELLS, SmallBoard, SmallBoards};
use crate::beads::construct::plain::Plain;
use crate::beads::construct::{Constructor, Region};
use crate::model::{BeadRules, Colour, Meter, Neighbours, Path, Search, Size};
use crate::search::scatter;
use crate::simd::Portable;

/// Boards and rules that follow from a seed.
struct TestBoard {
    size: Size,
    rules: BeadRules,
    start: Vec<Colour>,
    target: Vec<Colour>,
}

impl TestBoard {
    fn new(size: Size, neighbours: Neighbours, seed: u64) -> Self {
        let random = |index: usize| scatter(seed << u8::BITS | index as u64) as usize;
        let area = size.area();
        // Few colours, one pair of equal beads, or none.
        let colours = [2, 6, area - 1, area][random(u8::MAX.into()) % 4];
        let start: Vec<Colour> = (0..area).map(|cell| (cell % colours) as Colour).collect();
        let mut target = start.clone();
        for cell in 1..area {
            target.swap(cell, random(cell) % (cell + 1));
        }
        let hold = seed.is_multiple_of(2).then(|| size.cell(random(0) % area));
        Self { size, rules: BeadRules { neighbours, hold }, start, target }
    }

    fn solve(&self, constructor: &mut Constructor) -> Option<Path> {
        let Self { size, rules, ref start, ref target } = *self;
        let meter = &Meter::default();
        let region =
            Region { size, rules, start, target, search: Search::Auto, mixes: true, meter };
        let mut path = Path::default();
        constructor.solve_region(region, &mut path, &mut ()).ok().map(|()| path)
    }

    /// By the plain construction, as the first board of its shape.
    fn solve_as_first(&self, constructor: &mut Constructor) -> Option<Path> {
        constructor.small = SmallBoards::default();
        self.solve(constructor)
    }
}

fn shapes() -> impl Iterator<Item = (Size, Neighbours)> {
    let sizes = (2..=SMALL_CELLS / 2)
        .flat_map(|rows| (2..=SMALL_CELLS / rows).map(move |cols| Size::new(rows, cols)));
    sizes.flat_map(|size| [(size, Neighbours::Eight), (size, Neighbours::Four)])
}

#[test]
fn every_automaton_makes_the_moves_of_the_plain_construction_on_either_processor() {
    let mut constructor = Constructor::default();
    let mut plain = Plain::default();
    for (size, neighbours) in shapes() {
        let mut automaton = Automaton::new(size, neighbours);
        let mut solved = 0;
        for seed in 0..12 {
            let case = TestBoard::new(size, neighbours, seed);
            let TestBoard { start, target, rules, .. } = &case;
            let board = SmallBoard { start, target, hold: rules.hold, grip: None };
            let mut path = Path::default();
            let is_solved = automaton.solve(board, &mut plain, &mut path);
            let mut twin_path = Path::default();
            let solving = Solving {
                automaton: &mut automaton,
                board,
                plain: &mut plain,
                path: &mut twin_path,
            };
            assert_eq!(Portable.run(solving), is_solved);
            assert_eq!(twin_path, path);
            if is_solved {
                assert_eq!(Some(path), case.solve_as_first(&mut constructor), "{size} {seed}");
                solved += 1;
            }
        }
        assert!(solved > 0, "{size}");
    }
}

#[test]
fn an_answer_is_the_same_early_and_late_in_a_batch() {
    let mut fresh = Constructor::default();
    let mut seasoned = Constructor::default();
    for size in [Size::new(2, 2), Size::new(4, 4), Size::new(5, 6), Size::new(6, 7)] {
        for neighbours in [Neighbours::Eight, Neighbours::Four] {
            for seed in 0..1500 {
                let mut case = TestBoard::new(size, neighbours, seed);
                if seed.is_multiple_of(3) {
                    // These colours fit no byte.
                    for colour in case.start.iter_mut().chain(&mut case.target) {
                        *colour = *colour * 256 + 255;
                    }
                }
                if seed.is_multiple_of(50) {
                    case.target[0] += 1;
                }
                assert_eq!(
                    case.solve(&mut seasoned),
                    case.solve_as_first(&mut fresh),
                    "{size} {seed}"
                );
            }
            assert!(seasoned.small.automaton(size, neighbours).is_some());
        }
    }
}
