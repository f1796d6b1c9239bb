//! The puzzles and their rules.

use super::{Cell, Choice, Error, ErrorKind, MAX_SIDE, Size, Step};

/// The longest side of a rotation board with 2×2 blocks and plain tiles.
pub const MAX_ROTATION_SIDE: usize = 40;
/// The longest side of a board with larger blocks or orientable tiles, or one played for combos.
pub const MAX_SMALL_SIDE: usize = 8;
/// The most colours on a board that is played for combos.
pub const MAX_COMBO_COLOURS: usize = 16;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Drag one bead until the board matches its target.
    #[default]
    Beads,
    /// Turn square blocks until the board matches its target.
    Rotation,
    /// The 15-puzzle and its kin: beads with 4 neighbours, holding the blank, which is tile 0.
    Sliding,
}

impl Puzzle {
    /// Whether a solution is the path of a held bead, and not a list of turns.
    pub fn is_drag(self) -> bool {
        self != Self::Rotation
    }
}

impl Choice for Puzzle {
    const ALL: &'static [Self] = &[Self::Beads, Self::Rotation, Self::Sliding];

    fn name(self) -> &'static str {
        match self {
            Self::Beads => "beads",
            Self::Rotation => "rotation",
            Self::Sliding => "sliding",
        }
    }
}

/// Which cells the held bead may move to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Any cell that shares a side or a corner.
    #[default]
    Eight,
    /// Only cells that share a side.
    Four,
}

impl Neighbours {
    #[inline]
    pub(crate) fn steps(self) -> &'static [Step] {
        match self {
            Self::Eight => &Step::ALL,
            Self::Four => &Step::STRAIGHT,
        }
    }

    /// The steps needed to cover an offset on an open board.
    #[inline]
    pub(crate) fn span(self, offset: (i32, i32)) -> u32 {
        let (rows, cols) = offset;
        match self {
            Self::Eight => rows.unsigned_abs().max(cols.unsigned_abs()),
            Self::Four => rows.unsigned_abs() + cols.unsigned_abs(),
        }
    }

    #[inline]
    pub(crate) fn distance(self, from: Cell, to: Cell) -> u32 {
        self.span(from.offset_to(to))
    }
}

impl Choice for Neighbours {
    const ALL: &'static [Self] = &[Self::Eight, Self::Four];

    fn name(self) -> &'static str {
        match self {
            Self::Eight => "8",
            Self::Four => "4",
        }
    }
}

/// Which way a block may be turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Clockwise or anticlockwise.
    #[default]
    Both,
    /// Clockwise only.
    Clockwise,
    /// Anticlockwise only.
    Anticlockwise,
}

impl Direction {
    /// Whether a turn in this sense is legal.
    pub fn allows(self, clockwise: bool) -> bool {
        match self {
            Self::Both => true,
            Self::Clockwise => clockwise,
            Self::Anticlockwise => !clockwise,
        }
    }
}

impl Choice for Direction {
    const ALL: &'static [Self] = &[Self::Both, Self::Clockwise, Self::Anticlockwise];

    fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Clockwise => "cw",
            Self::Anticlockwise => "ccw",
        }
    }
}

/// What a drag is to achieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Reach the target.
    #[default]
    Target,
    /// Make the most Puzzle & Dragons combos, in the fewest moves. There is no target.
    Combos,
}

impl Choice for Goal {
    const ALL: &'static [Self] = &[Self::Target, Self::Combos];

    fn name(self) -> &'static str {
        match self {
            Self::Target => "target",
            Self::Combos => "combos",
        }
    }
}

/// How an instance is played. Start from [`Rules::new`] and set fields; those of another puzzle
/// have no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Which puzzle.
    pub puzzle: Puzzle,
    /// Beads: where the held bead may move. A sliding puzzle always has four neighbours.
    pub neighbours: Neighbours,
    /// Beads: the cell whose bead must be picked up. A sliding puzzle always holds its blank.
    pub hold: Option<Cell>,
    /// Beads: what the drag is to achieve.
    pub goal: Goal,
    /// Beads played for combos: the most moves that the drag may have.
    pub max_moves: Option<u32>,
    /// Rotation: which way blocks may turn.
    pub direction: Direction,
    /// Rotation: the side of a block.
    pub block: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Puzzle::default())
    }
}

impl Rules {
    /// The side of a block, unless the rules say otherwise.
    pub(crate) const USUAL_BLOCK: u16 = 2;

    /// The usual rules of a puzzle.
    pub const fn new(puzzle: Puzzle) -> Self {
        let is_sliding = matches!(puzzle, Puzzle::Sliding);
        Self {
            puzzle,
            neighbours: if is_sliding { Neighbours::Four } else { Neighbours::Eight },
            hold: None,
            goal: Goal::Target,
            max_moves: None,
            direction: Direction::Both,
            block: Self::USUAL_BLOCK,
        }
    }

    /// Whether the board is played for combos, and so has no target.
    pub fn is_for_combos(&self) -> bool {
        self.puzzle == Puzzle::Beads && self.goal == Goal::Combos
    }

    pub(crate) fn beads(&self) -> BeadRules {
        BeadRules { neighbours: self.neighbours, hold: self.hold }
    }

    /// Checks that a board of this size can be played.
    ///
    /// # Errors
    /// If it has no cells, is past a limit, or has no room for the held cell or the block.
    #[inline]
    pub fn check(&self, size: Size) -> Result<(), Error> {
        if size.rows == 0 || size.cols == 0 {
            return Err(Error::invalid(format!("a {size} board has no cells")));
        }
        match self.puzzle {
            Puzzle::Sliding => check_sides(size, MAX_SIDE, "a sliding puzzle"),
            Puzzle::Beads => self.check_beads(size),
            Puzzle::Rotation => self.check_rotation(size),
        }
    }

    #[inline]
    fn check_beads(&self, size: Size) -> Result<(), Error> {
        match self.goal {
            Goal::Target => check_sides(size, MAX_SIDE, "a beads board")?,
            Goal::Combos => check_sides(size, MAX_SMALL_SIDE, "a board played for combos")?,
        }
        match self.hold {
            Some(hold) if !size.contains(hold) => Err(Error::invalid(format!(
                "the held cell {},{} is off the {size} board",
                hold.row, hold.col
            ))),
            _ => Ok(()),
        }
    }

    #[inline]
    fn check_rotation(&self, size: Size) -> Result<(), Error> {
        let block = self.block;
        if block == Self::USUAL_BLOCK {
            // A single line is allowed too. It has no block, and so is solved or impossible.
            return check_sides(size, MAX_ROTATION_SIDE, "a rotation board");
        }
        if block < Self::USUAL_BLOCK {
            return Err(Error::invalid(format!("a block has a side of 2 or more, not {block}")));
        }
        if usize::from(block) > size.rows.min(size.cols) {
            return Err(Error::invalid(format!(
                "a {block}x{block} block does not fit a {size} board"
            )));
        }
        check_sides(size, MAX_SMALL_SIDE, "a board with blocks larger than 2x2")
    }
}

#[inline]
pub(super) fn check_sides(size: Size, limit: usize, board: &str) -> Result<(), Error> {
    if size.rows.max(size.cols) <= limit {
        return Ok(());
    }
    let cause = format!("the size {size} is past the limit: {board} has sides of at most {limit}");
    Err(Error::new(ErrorKind::PastLimit, cause))
}

/// How the held bead moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeadRules {
    pub neighbours: Neighbours,
    /// The cell whose bead must be picked up.
    pub hold: Option<Cell>,
}
