//! The known short ways of the held bead, ready to be copied into a path.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::model::{Neighbours, Step};

/// A side of a step, as seen when looking along it. It is also a way to circle a bead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flank {
    Clockwise,
    Anticlockwise,
}

impl Flank {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    /// `step`, turned to this side by so many eighths of a circle.
    #[inline]
    pub fn turn(self, step: Step, eighths: i8) -> Step {
        step.turned(if self == Self::Clockwise { eighths } else { -eighths })
    }

    /// The step at right angles to `step`, on this side.
    #[inline]
    pub fn of(self, step: Step) -> Step {
        self.turn(step, 2)
    }
}

/// A few steps that are made over and over.
#[derive(Clone, Copy)]
pub struct Repeat {
    /// The cycle, repeated to fill a block that is copied whole.
    block: [Step; 64],
    /// The moves that it takes to gain one cell.
    moves_per_cell: usize,
}

impl Repeat {
    /// This many of a block's steps are whole cycles, of any length up to six.
    const WHOLE_CYCLES: usize = 60;

    /// `steps` gain so many `cells`.
    fn new(steps: &[Step], cells: usize) -> Self {
        assert!(Self::WHOLE_CYCLES.is_multiple_of(steps.len()));
        let block = from_fn(|index| steps[index % steps.len()]);
        Self { block, moves_per_cell: steps.len() / cells }
    }

    /// Appends the moves that gain so many cells. It copies too much and cuts that back, which
    /// takes no branch on the length.
    #[inline]
    pub fn append(&self, steps: &mut Vec<Step>, cells: usize) {
        let end = steps.len() + cells * self.moves_per_cell;
        loop {
            let whole = steps.len() + Self::WHOLE_CYCLES;
            steps.extend_from_slice(&self.block);
            steps.truncate(whole.min(end));
            if whole >= end {
                return;
            }
        }
    }
}

/// A way round the hauled bead to the cell ahead of it, and then the swap with it.
#[derive(Clone, Copy, Default)]
pub struct WayRound {
    steps: [Step; 8],
    moves: u8,
    /// The directions from the hauled bead of the cells on the way, padded with the last.
    passes: [Step; 7],
}

impl WayRound {
    /// From the bead's neighbour in direction `from` to the one in direction `to`.
    fn new(neighbours: Neighbours, from: Step, to: Step, side: Flank) -> Self {
        let mut way = Self { passes: [to; 7], ..Self::default() };
        let mut at = from;
        while at != to {
            let cuts_corner =
                neighbours == Neighbours::Eight && !at.is_diagonal() && side.turn(at, 1) != to;
            let next = side.turn(at, if cuts_corner { 2 } else { 1 });
            let (row, col) = at.offset();
            let (next_row, next_col) = next.offset();
            way.passes[usize::from(way.moves)] = next;
            way.push(Step::towards((next_row - row).into(), (next_col - col).into()));
            at = next;
        }
        way.push(to.reversed());
        way
    }

    fn push(&mut self, step: Step) {
        self.steps[usize::from(self.moves)] = step;
        self.moves += 1;
    }

    /// Whether `is_open` holds for the direction of every cell on the way.
    #[inline(always)]
    pub fn is_free(&self, is_open: impl Fn(Step) -> bool) -> bool {
        /// A way of this many moves passes two cells, and the one ahead, which is always open.
        const SHORT: u8 = 4;
        let [first, second, rest @ ..] = &self.passes;
        let rest_is_open = self.moves <= SHORT || rest.iter().all(|&step| is_open(step));
        is_open(*first) & is_open(*second) & rest_is_open
    }

    #[inline]
    pub fn append(&self, steps: &mut Vec<Step>) {
        let end = steps.len() + usize::from(self.moves);
        steps.extend_from_slice(&self.steps);
        steps.truncate(end);
    }
}

/// The known ways for one rule of movement.
pub struct Manoeuvres {
    walks: [Repeat; 8],
    overtakes: [[Repeat; 2]; 8],
    zigzags: [[Repeat; 2]; 8],
    ways_round: [[[WayRound; 2]; 8]; 8],
}

impl Manoeuvres {
    pub fn of(neighbours: Neighbours) -> &'static Self {
        static EIGHT: LazyLock<Manoeuvres> = LazyLock::new(|| Manoeuvres::new(Neighbours::Eight));
        static FOUR: LazyLock<Manoeuvres> = LazyLock::new(|| Manoeuvres::new(Neighbours::Four));
        if neighbours == Neighbours::Eight { &EIGHT } else { &FOUR }
    }

    fn new(neighbours: Neighbours) -> Self {
        let for_all = |cycle: fn(Neighbours, Step, Flank) -> Repeat| {
            Step::ALL.map(|step| Flank::BOTH.map(|side| cycle(neighbours, step, side)))
        };
        let both_ways = |from, to| {
            let mut ways = Flank::BOTH.map(|side| WayRound::new(neighbours, from, to, side));
            ways.sort_by_key(|way| way.moves);
            ways
        };
        Self {
            walks: Step::ALL.map(|step| Repeat::new(&[step], 1)),
            overtakes: for_all(overtake),
            zigzags: for_all(zigzag),
            ways_round: Step::ALL.map(|from| Step::ALL.map(|to| both_ways(from, to))),
        }
    }

    /// Walking straight on.
    #[inline]
    pub fn walk(&self, step: Step) -> &Repeat {
        &self.walks[step.index()]
    }

    /// From right behind the bead: passing it on one side, and pulling it on by `step`.
    #[inline]
    pub fn overtake(&self, step: Step, side: Flank) -> &Repeat {
        &self.overtakes[step.index()][side as usize]
    }

    /// Just after a pull by `last`: pulling by `next`, at right angles, and by `last` in turn.
    #[inline]
    pub fn zigzag(&self, last: Step, next: Step) -> &Repeat {
        let side =
            if Flank::Clockwise.of(next) == last { Flank::Clockwise } else { Flank::Anticlockwise };
        &self.zigzags[next.index()][side as usize]
    }

    /// Both ways from the bead's neighbour in direction `from` to a pull by `step`, the shorter
    /// first.
    #[inline]
    pub fn ways_round(&self, from: Step, step: Step) -> &[WayRound; 2] {
        &self.ways_round[from.index()][step.index()]
    }
}

/// ```text
///  8 neighbours    4 neighbours       H: the held bead, which visits 1, 2, … and swaps with B
///     H B 2           H B 4           B: the hauled bead, to be pulled to the right
///     . 1 .           1 2 3
/// ```
fn overtake(neighbours: Neighbours, step: Step, side: Flank) -> Repeat {
    let aside = side.of(step);
    let back = step.reversed();
    match neighbours {
        Neighbours::Eight => Repeat::new(&[side.turn(step, 1), side.turn(step, -1), back], 1),
        Neighbours::Four => Repeat::new(&[aside, step, step, aside.reversed(), back], 1),
    }
}

/// ```text
///  8 neighbours    4 neighbours       B has just been pulled down. It is now pulled to the right,
///      H .             H 1            then down again, and so on
///      B 1             B 2
/// ```
fn zigzag(neighbours: Neighbours, step: Step, side: Flank) -> Repeat {
    let aside = side.of(step);
    let back = step.reversed();
    let diagonal = side.turn(step, 1);
    match neighbours {
        Neighbours::Eight => Repeat::new(&[diagonal, back, diagonal, aside.reversed()], 2),
        Neighbours::Four => Repeat::new(&[step, aside, back, aside, step, aside.reversed()], 2),
    }
}
