//! The arrangements of a pattern and the turns between them, as the database builder sees them.
//!
//! A turn takes at most one tile from each half of the board to the other. So what it does to the
//! low half depends only on the class that enters it, and can be listed beforehand; and within a run
//! it leads to at most four high halves, one for each class that may leave the low half.

use std::array::from_fn;
use std::ops::Range;

use super::numbering::{Numbering, Run};
use super::views::{CLASS_BITS, CLASSES, Pattern};
use crate::model::Direction;
use crate::rotation::packed::PackedTurn;
use crate::search::pattern::{Link, Space, Way};

pub struct Arrangements<'a> {
    numbering: &'a Numbering,
    /// Those with the same low halves come together, since they read the same lists.
    runs: Vec<&'a Run>,
    goal: u64,
    forwards: Vec<ListedTurn>,
    /// `None` where every turn can be taken back.
    backwards: Option<Vec<ListedTurn>>,
}

struct ListedTurn {
    turn: PackedTurn<CLASS_BITS>,
    /// The lowest bit of the cell that a tile of the other half enters, or 0 if none does.
    low_entrance: u64,
    high_entrance: u64,
    /// For each class that enters, and each of the numbering's low halves. Empty if the turn leaves
    /// the low half alone.
    images: Vec<Vec<LowImage>>,
}

/// What a turn makes of a low half: its new place in a run, and in the lowest bits the class that
/// leaves it.
#[derive(Clone, Copy)]
struct LowImage(u16);

impl LowImage {
    fn new(place: u16, leaving: usize) -> Self {
        Self(place << CLASS_BITS | leaving as u16)
    }

    #[inline]
    fn place(self) -> usize {
        usize::from(self.0 >> CLASS_BITS)
    }

    #[inline]
    fn leaving(self) -> usize {
        usize::from(self.0) % CLASSES
    }
}

impl<'a> Arrangements<'a> {
    pub fn new(pattern: &Pattern, numbering: &'a Numbering) -> Self {
        let turns = pattern.variant.turns();
        let listed = |turn| ListedTurn::new(PackedTurn::new(pattern.variant.size, turn), numbering);
        let is_one_way = pattern.variant.direction != Direction::Both;
        let mut runs: Vec<&Run> = numbering.runs().iter().collect();
        runs.sort_by_key(|run| run.low_halves.start);
        Self {
            numbering,
            runs,
            goal: pattern.goal(),
            forwards: turns.iter().copied().map(listed).collect(),
            backwards: is_one_way
                .then(|| turns.iter().map(|turn| listed(turn.inverse())).collect()),
        }
    }
}

impl ListedTurn {
    fn new(turn: PackedTurn<CLASS_BITS>, numbering: &Numbering) -> Self {
        let low_mask = numbering.low_mask();
        let lowest_bit = |bits: u64| bits & bits.wrapping_neg();
        let low_entrance = lowest_bit(turn.apply(!low_mask) & low_mask);
        let high_entrance = lowest_bit(turn.apply(low_mask) & !low_mask);
        let images_with = |entering: usize| {
            let image = |&low_half: &u16| {
                let turned = turn.apply(low_half.into()) | (entering as u64 * low_entrance);
                LowImage::new(numbering.place_in_run(turned), class_at(high_entrance, turned))
            };
            numbering.low_halves().iter().map(image).collect()
        };
        let entering_classes = match low_entrance {
            0 if !turn.moves_any(low_mask) => 0,
            0 => 1,
            _ => CLASSES,
        };
        let images = (0..entering_classes).map(images_with).collect();
        Self { turn, low_entrance, high_entrance, images }
    }
}

/// The class in the cell whose lowest bit is `entrance`, or 0 if there is no such cell.
fn class_at(entrance: u64, board: u64) -> usize {
    board.checked_shr(entrance.trailing_zeros()).unwrap_or(0) as usize % CLASSES
}

impl Space for Arrangements<'_> {
    fn states(&self) -> usize {
        self.numbering.arrangements()
    }

    fn goal(&self) -> usize {
        self.numbering.number(self.goal)
    }

    fn runs(&self) -> usize {
        self.runs.len()
    }

    fn run(&self, run: usize) -> Range<usize> {
        let run = self.runs[run];
        run.first..run.first + run.low_halves.len()
    }

    fn links(&self, run: usize, way: Way) -> impl Iterator<Item = Link<impl Fn(usize) -> usize>> {
        let run = self.runs[run];
        let turns = match (way, &self.backwards) {
            (Way::Backwards, Some(backwards)) => backwards,
            _ => &self.forwards,
        };
        turns.iter().map(|listed| {
            let turned = listed.turn.apply(run.high_bits);
            if listed.images.is_empty() {
                return Link::SamePlace { first: self.numbering.first_of_run(turned) };
            }
            let entering = class_at(listed.low_entrance, turned);
            let images = &listed.images[entering][run.low_halves.clone()];
            let firsts: [usize; CLASSES] = from_fn(|leaving| {
                self.numbering.first_of_run(turned | (leaving as u64 * listed.high_entrance))
            });
            Link::AnyPlace(move |place: usize| {
                let image = images[place];
                firsts[image.leaving()] + image.place()
            })
        })
    }
}
