//! What kind of instances to make.

use std::num::NonZeroU32;

use super::Generator;
use crate::model::{
    Cell, Direction, Error, ErrorKind, Goal, Instance, MAX_COMBO_COLOURS, MAX_SMALL_SIDE,
    Neighbours, Order, Puzzle, Rules, Size,
};

/// No search here proves a longer solution shortest.
const MAX_DISTANCE: u64 = 10_000;

/// What kind of instances to make. Start from [`Recipe::new`] and set fields. The rules of another
/// puzzle have no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Which puzzle.
    pub puzzle: Puzzle,
    /// The boards' rows.
    pub rows: usize,
    /// The boards' columns.
    pub cols: usize,
    /// Cells are drawn uniformly from this many colours. With `None`, all differ.
    pub colours: Option<NonZeroU32>,
    /// The target has the tiles in this order. With `None`, it is as random as the start.
    pub target: Option<Order>,
    /// The target is this many random moves from the start, some of which may cancel. With neither
    /// this nor a distance, it is a shuffle.
    pub scramble: Option<u64>,
    /// The shortest solution is proven to have exactly this many moves.
    pub distance: Option<u64>,
    /// Whether the instance has a solution. With `None`, a shuffle decides; but sliding puzzles,
    /// larger blocks and orientable tiles are then solvable, as a game would deal them.
    pub solvable: Option<bool>,
    /// Whether the start may happen to equal its target. By default it may.
    pub may_be_solved: bool,
    /// Where the held bead may move.
    pub neighbours: Neighbours,
    /// Which bead must be picked up.
    pub hold: Option<Cell>,
    /// With [`Goal::Combos`], an instance is a lone board.
    pub goal: Goal,
    /// The most moves of a drag for combos.
    pub max_moves: Option<u32>,
    /// Which way blocks may turn.
    pub direction: Direction,
    /// The side of a block.
    pub block: u16,
    /// Whether tiles turn with their block, and must end upright.
    pub orientable: bool,
    /// Picks the series of instances.
    pub seed: u64,
}

impl Recipe {
    /// Beads are 5×6 in six colours, and rotation is 3×3 with distinct tiles. A sliding puzzle is
    /// the 15-puzzle: 4×4, with a sorted target.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::with_rules(Rules::new(puzzle))
    }

    /// As [`new`](Self::new), under these rules. A larger block gets a board one side larger.
    pub fn with_rules(rules: Rules) -> Self {
        let puzzle = rules.puzzle;
        let around_block = (usize::from(rules.block) + 1).min(MAX_SMALL_SIDE);
        let size = match puzzle {
            Puzzle::Beads => Size::new(5, 6),
            Puzzle::Rotation => Size::new(around_block, around_block),
            Puzzle::Sliding => Size::new(4, 4),
        };
        Self {
            puzzle,
            rows: size.rows,
            cols: size.cols,
            colours: NonZeroU32::new(6).filter(|_| puzzle == Puzzle::Beads),
            target: (puzzle == Puzzle::Sliding).then_some(Order::Sorted),
            scramble: None,
            distance: None,
            solvable: None,
            may_be_solved: true,
            neighbours: rules.neighbours,
            hold: rules.hold,
            goal: rules.goal,
            max_moves: rules.max_moves,
            direction: rules.direction,
            block: rules.block,
            orientable: false,
            seed: 0,
        }
    }

    /// The instance at `index` in the series. For many at a distance, a [`Generator`] is far
    /// quicker.
    ///
    /// # Errors
    /// [`Error::Instance`], if the size is past the puzzle's limit, the held cell is off the board,
    /// or fields contradict each other. Otherwise as for [`Generator::instance`].
    pub fn instance(&self, index: u64) -> Result<Instance, Error> {
        Generator::new(*self)
            .and_then(|generator| generator.instance(index))
            .map_err(Error::into_plain)
    }

    /// The shape of the boards.
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    /// The rules that the instances are played by.
    pub fn rules(&self) -> Rules {
        Rules {
            puzzle: self.puzzle,
            neighbours: self.neighbours,
            hold: self.hold,
            goal: self.goal,
            max_moves: self.max_moves,
            direction: self.direction,
            block: self.block,
        }
    }

    pub(super) fn has_orientation(&self) -> bool {
        self.orientable && self.puzzle == Puzzle::Rotation
    }

    /// Whether this is rotation with larger blocks or orientable tiles, where few shuffles can be
    /// solved.
    pub(super) fn has_special_blocks(&self) -> bool {
        self.puzzle == Puzzle::Rotation && (self.orientable || self.block != Rules::USUAL_BLOCK)
    }

    /// Whether instances must be solvable, or must not be. `None` if either will do.
    pub(super) fn verdict(&self) -> Option<bool> {
        let is_dealt_solvable = self.puzzle == Puzzle::Sliding || self.has_special_blocks();
        self.solvable.or(is_dealt_solvable.then_some(true))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.rules().check(self.size())?;
        if let Some(contradiction) = self.contradiction() {
            return Err(Error::invalid(contradiction));
        }
        let colours = self.colours.map_or(self.size().area(), |colours| colours.get() as usize);
        let limit = if self.rules().is_for_combos() && colours > MAX_COMBO_COLOURS {
            format!("a board played for combos has at most {MAX_COMBO_COLOURS} colours")
        } else if self.distance.is_some_and(|distance| distance > MAX_DISTANCE) {
            format!("a distance is at most {MAX_DISTANCE}")
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::PastLimit, format!("past the limit: {limit}")))
    }

    fn contradiction(&self) -> Option<&'static str> {
        let is_moved = self.scramble.is_some() || self.distance.is_some();
        let is_impossible = self.solvable == Some(false);
        let needs_target =
            is_moved || is_impossible || self.target.is_some() || !self.may_be_solved;
        if self.rules().is_for_combos() && needs_target {
            Some("a board played for combos has no target to order, scramble, reach or miss")
        } else if self.scramble.is_some() && self.distance.is_some() {
            Some("a board is either scrambled or at an exact distance, not both")
        } else if is_moved && is_impossible {
            Some("a board that is some moves from its target is always solvable")
        } else if self.distance == Some(0) && !self.may_be_solved {
            Some("at distance 0, the start cannot differ from its target")
        } else {
            None
        }
    }
}
