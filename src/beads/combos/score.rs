//! How far a board in the middle of a drag seems from its best, in points. The lower, the nearer.
//!
//! The score has three parts: [`Scorer::gathering_cost`] for each kind, [`Scorer::unfinished`] and
//! [`Scorer::layout`].
//!
//! The weights only steer the beam: no answer is wrong for a bad one. They were fitted on random
//! boards, to tell the states that led to a beam's answer from the others on their level.

use super::bitboard::{
    BOTTOM_ROW, Bit, Bitboard, COLUMN, Cascade, CellSet, INERT, Kind, LEFT_COLUMN, column,
};
use super::gathering::{Beads, Gathering, Gatherings};
use super::problem::Problem;

/// For each combo that the cascade lacks. It is little: a combo made early is often in the way.
const MISSING_COMBO: i32 = 7;
/// In the last moves that the rules allow, only combos count. So each of them adds to that weight.
const LAST_MOVES: u32 = 14;
const MISSING_COMBO_PER_LAST_MOVE: i32 = 4;
/// For each missing combo that the leftovers cannot make either, as when four of six beads match.
const SPOILED_TRIPLE: i32 = 22;
/// The leftovers' gatherings count for this fraction of the whole board's.
const LEFTOVER_DIVISOR: i32 = 12;
/// For each column that the leftover triples span.
const SPAN: i32 = 11;
/// For each column between the held bead and the nearer end of that span, from outside and inside.
const OUTSIDE_SPAN: i32 = 14;
const INSIDE_SPAN: i32 = -3;

// Beads that match already are best out of the way, so that the held bead need not cross them.
const MATCHED_BEAD: i32 = 2;
const MATCHED_AT_WALL: i32 = -4;
const MATCHED_BESIDE_HELD: i32 = 4;
/// For each side between a matched bead and an unmatched one.
const FRONTIER: i32 = 1;

/// For each pair of equal beads that share a side.
const LINK: i32 = -2;
/// The held bead is about to move on, so equal beads beside it are no gain.
const EQUAL_BESIDE_HELD: i32 = 4;
/// In the top or bottom row it has fewer ways on.
const HELD_IN_OUTER_ROW: i32 = 6;

pub struct Scorer<'a> {
    problem: &'a Problem,
    gatherings: Gatherings,
    triples: i32,
    /// The weight of a missing combo on this level.
    missing_combo: i32,
    /// The cells that have a neighbour above them, and to their right.
    below_top: CellSet,
    before_right: CellSet,
    /// The left and right columns.
    sides: CellSet,
    /// The top and bottom rows.
    outer_rows: CellSet,
}

impl<'a> Scorer<'a> {
    /// For a beam of this width.
    pub fn new(problem: &'a Problem, width: usize) -> Self {
        let size = problem.size;
        let cells: CellSet = problem.cells().map(|bit| 1 << bit).sum();
        let top_row = BOTTOM_ROW << (size.rows - 1);
        let right_column = LEFT_COLUMN << (usize::from(COLUMN) * (size.cols - 1));
        Self {
            problem,
            gatherings: Gatherings::new(size, width),
            missing_combo: MISSING_COMBO,
            triples: problem.triples() as i32,
            below_top: cells & !top_row,
            before_right: cells & !right_column,
            sides: LEFT_COLUMN | right_column,
            outer_rows: BOTTOM_ROW | top_row,
        }
    }

    /// Prepares to score boards after which only so many moves are allowed.
    pub fn hurry(&mut self, moves_left: u32) {
        let last_moves_made = LAST_MOVES.saturating_sub(moves_left);
        self.missing_combo = MISSING_COMBO + MISSING_COMBO_PER_LAST_MOVE * last_moves_made as i32;
    }

    /// How far the beads of one kind are from forming triples where they lie.
    #[inline(always)]
    pub fn gathering_cost<const PLANES: usize>(
        &self,
        board: &Bitboard<PLANES>,
        held: Bit,
        kind: Kind,
    ) -> i16 {
        if kind == INERT {
            return 0;
        }
        let cells = board.cells_of(kind);
        let beads = Beads { cells: cells & !(1 << held), with_held: cells >> held & 1 == 1 };
        self.gatherings.of(beads).cost
    }

    /// What would be left undone if the held bead were dropped now, and how far it has to travel.
    #[inline(always)]
    pub fn unfinished<const PLANES: usize>(&self, cascade: &Cascade<PLANES>, held: Bit) -> i32 {
        let mut leftovers = Gathering::default();
        for kind in self.problem.matching_kinds() {
            let beads = Beads { cells: cascade.leftovers.cells_of(kind), with_held: false };
            leftovers = leftovers.and(self.gatherings.of(beads));
        }
        let missing = self.triples - cascade.combos as i32;
        self.missing_combo * missing
            + SPOILED_TRIPLE * (missing - i32::from(leftovers.triples))
            + i32::from(leftovers.cost) / LEFTOVER_DIVISOR
            + travel(leftovers.columns, held)
    }

    /// How well the board is laid out for the moves to come.
    #[inline(always)]
    pub fn layout<const PLANES: usize>(&self, board: &Bitboard<PLANES>, held: Bit) -> i32 {
        let count = |cells: CellSet| cells.count_ones() as i32;
        let links = board.links();
        let matched = links.runs();
        let beside_held = self.problem.neighbours[usize::from(held)];
        let frontier = count((matched ^ matched >> 1) & self.below_top)
            + count((matched ^ matched >> COLUMN) & self.before_right);
        MATCHED_BEAD * count(matched)
            + MATCHED_AT_WALL * (count(matched & self.sides) + count(matched & BOTTOM_ROW))
            + MATCHED_BESIDE_HELD * count(matched & beside_held)
            + FRONTIER * frontier
            + LINK * (count(links.up) + count(links.right))
            + EQUAL_BESIDE_HELD * count(board.cells_of(board.kind(held)) & beside_held)
            + HELD_IN_OUTER_ROW * count(self.outer_rows & 1 << held)
    }
}

/// The points for having to work in `columns`, which has a bit for each.
#[inline(always)]
fn travel(columns: u8, held: Bit) -> i32 {
    if columns == 0 {
        return 0;
    }
    let left = columns.trailing_zeros() as i32;
    let right = columns.ilog2() as i32;
    let here = i32::from(column(held));
    let depth = (here - left).min(right - here);
    SPAN * (right - left) + INSIDE_SPAN * depth.max(0) + OUTSIDE_SPAN * (-depth).max(0)
}
