//! One puzzle to solve.

use bitvec::vec::BitVec;

use super::rules::check_sides;
use super::{
    BLANK, Board, Cell, Colour, Direction, Error, ErrorKind, MAX_COMBO_COLOURS, MAX_SMALL_SIDE,
    Neighbours, Order, Puzzle, Rules, Size, Target,
};

/// A tile's clockwise quarter turns from upright: 0 to 3.
pub type Quarters = u8;

/// A start board and a target board of one size, each row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boards {
    pub size: Size,
    pub start: Vec<Colour>,
    /// A free cell holds 0 here, which means nothing.
    pub target: Vec<Colour>,
    /// The target cells in which any colour may end. Empty where there are none.
    pub free: BitVec,
    /// How each start tile is turned. Empty where tiles have no orientation.
    pub orientation: Vec<Quarters>,
}

impl Boards {
    /// Whether the start is an answer as it stands.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.first_mismatch(&self.start).is_none()
            && self.orientation.iter().all(|&quarters| quarters == 0)
    }

    /// The index of the first cell in which `board` lacks the colour that the target asks for.
    #[inline]
    pub fn first_mismatch(&self, board: &[Colour]) -> Option<usize> {
        (0..board.len()).find(|&index| board[index] != self.target[index] && !self.is_free(index))
    }

    #[inline]
    pub fn is_pattern(&self) -> bool {
        !self.free.is_empty()
    }

    #[inline]
    pub fn is_free(&self, index: usize) -> bool {
        self.is_pattern() && self.free[index]
    }

    /// Makes the target the start's own tiles, in `order`.
    pub fn order_target(&mut self, order: Order, puzzle: Puzzle) {
        self.free.clear();
        self.target.clone_from(&self.start);
        self.target.sort_unstable();
        let blank_goes_last = order == Order::Sorted && puzzle == Puzzle::Sliding;
        if blank_goes_last && self.target.first() == Some(&BLANK) {
            self.target.rotate_left(1);
        }
    }

    /// Makes every cell of the target free.
    pub fn free_target(&mut self) {
        self.target.clear();
        self.target.resize(self.start.len(), 0);
        self.free.clear();
        self.free.resize(self.start.len(), true);
    }
}

/// A start board, a target and the rules for getting from one to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub(crate) rules: Rules,
    pub(crate) boards: Boards,
}

impl Instance {
    /// A bead puzzle, from the rows of its two boards: 8 neighbours, and any bead may be held.
    ///
    /// # Errors
    /// [`Error::Instance`], if the boards are empty, ragged, of different sizes, or have a side
    /// above 300.
    pub fn beads(start: &[impl AsRef<[u32]>], target: &[impl AsRef<[u32]>]) -> Result<Self, Error> {
        Self::from_rows(Puzzle::Beads, start, target).map_err(Error::into_plain)
    }

    /// A rotation puzzle, from the rows of its two boards: 2×2 blocks that turn either way.
    ///
    /// # Errors
    /// [`Error::Instance`], if the boards are empty, ragged, of different sizes, or have a side
    /// above 40.
    pub fn rotation(
        start: &[impl AsRef<[u32]>],
        target: &[impl AsRef<[u32]>],
    ) -> Result<Self, Error> {
        Self::from_rows(Puzzle::Rotation, start, target).map_err(Error::into_plain)
    }

    fn from_rows(
        puzzle: Puzzle,
        start: &[impl AsRef<[Colour]>],
        target: &[impl AsRef<[Colour]>],
    ) -> Result<Self, Error> {
        let start = Board::from_rows(start).map_err(|error| error.noting(", in the start"))?;
        let target = Board::from_rows(target).map_err(|error| error.noting(", in the target"))?;
        Self::new(Rules::new(puzzle), start, Target::Board(target))
    }

    /// An instance of any puzzle, under any rules.
    ///
    /// ```
    /// use gridturn::{Board, Instance, Order, Puzzle, Rules, Target};
    ///
    /// let start = Board::from_rows(&[[1, 2, 3], [4, 0, 6], [7, 5, 8]])?;
    /// let instance = Instance::new(Rules::new(Puzzle::Sliding), start, Target::Ordered(Order::Sorted))?;
    /// assert_eq!(instance.target().last().unwrap(), [7, 8, 0]);
    /// # Ok::<(), gridturn::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the boards differ in size or are past a limit, or the rules do not fit them.
    pub fn new(rules: Rules, start: Board, target: Target) -> Result<Self, Error> {
        let size = start.size;
        let mut boards = Boards { size, start: start.cells, ..Boards::default() };
        match target {
            Target::None if rules.is_for_combos() => boards.free_target(),
            Target::None => return Err(Error::invalid("the board has no target")),
            _ if rules.is_for_combos() => {
                return Err(Error::invalid("a board played for combos has no target"));
            }
            Target::Ordered(order) => boards.order_target(order, rules.puzzle),
            Target::Board(board) => {
                check_same_size(size, "target", board.size)?;
                boards.target = board.cells;
            }
            Target::Pattern(pattern) => {
                check_same_size(size, "target", pattern.size)?;
                boards.target = pattern.cells.iter().map(|cell| cell.unwrap_or(0)).collect();
                boards.free = pattern.cells.iter().map(Option::is_none).collect();
            }
        }
        let mut instance = Self { rules, boards };
        instance.complete(rules)?;
        Ok(instance)
    }

    /// Memory for a reader to fill, and then to [`complete`](Self::complete).
    pub(crate) fn blank() -> Self {
        Self { rules: Rules::default(), boards: Boards::default() }
    }

    /// Gives filled boards their rules, and checks that the two make an instance.
    #[inline(always)]
    pub(crate) fn complete(&mut self, rules: Rules) -> Result<(), Error> {
        self.rules = rules;
        rules.check(self.boards.size)?;
        debug_assert_eq!(self.boards.start.len(), self.boards.size.area());
        debug_assert_eq!(self.boards.target.len(), self.boards.size.area());
        if self.boards.is_pattern() && self.boards.free.not_any() {
            self.boards.free.clear();
        }
        if rules.puzzle.is_drag() {
            self.boards.orientation.clear();
        }
        match rules.puzzle {
            Puzzle::Beads if rules.is_for_combos() => self.check_combo_colours(),
            Puzzle::Beads => Ok(()),
            Puzzle::Rotation => self.check_tiles(),
            Puzzle::Sliding => self.hold_blank(),
        }
    }

    fn check_combo_colours(&self) -> Result<(), Error> {
        let mut colours = self.boards.start.clone();
        colours.sort_unstable();
        colours.dedup();
        if colours.len() <= MAX_COMBO_COLOURS {
            return Ok(());
        }
        let cause = format!(
            "{} colours are past the limit: a board played for combos has at most {MAX_COMBO_COLOURS}",
            colours.len()
        );
        Err(Error::new(ErrorKind::PastLimit, cause))
    }

    #[inline]
    fn check_tiles(&self) -> Result<(), Error> {
        let boards = &self.boards;
        if boards.is_pattern() {
            let cause = "free cells are for beads: a rotation target needs a tile in every cell";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        if boards.orientation.is_empty() {
            return Ok(());
        }
        if let Some(quarters) = boards.orientation.iter().find(|&&quarters| quarters > 3) {
            return Err(Error::invalid(format!("an orientation is 0 to 3, not {quarters}")));
        }
        check_sides(boards.size, MAX_SMALL_SIDE, "a board with orientable tiles")
    }

    fn hold_blank(&mut self) -> Result<(), Error> {
        let start = &self.boards.start;
        let blanks = start.iter().filter(|&&tile| tile == BLANK).count();
        let only_blank = start.iter().position(|&tile| tile == BLANK).filter(|_| blanks == 1);
        let Some(index) = only_blank else {
            return Err(Error::invalid(format!(
                "a sliding puzzle has one blank, the tile 0, but this start has {blanks}"
            )));
        };
        self.rules.neighbours = Neighbours::Four;
        self.rules.hold = Some(self.boards.size.cell(index));
        Ok(())
    }

    /// Sets where the held bead may move. Rotation and sliding puzzles ignore this.
    #[must_use]
    pub fn with_neighbours(mut self, neighbours: Neighbours) -> Self {
        if self.puzzle() != Puzzle::Sliding {
            self.rules.neighbours = neighbours;
        }
        self
    }

    /// Sets which bead must be picked up. Rotation and sliding puzzles ignore this.
    ///
    /// # Errors
    /// [`Error::Instance`], if the cell is off a bead board.
    pub fn with_hold(mut self, cell: Cell) -> Result<Self, Error> {
        self.complete(Rules { hold: Some(cell), ..self.rules }).map_err(Error::into_plain)?;
        Ok(self)
    }

    /// Sets which way blocks may turn. A bead puzzle ignores this.
    #[must_use]
    pub fn with_direction(mut self, direction: Direction) -> Self {
        self.rules.direction = direction;
        self
    }

    /// Makes the tiles orientable: each starts so many clockwise quarter turns from upright, turns
    /// with its block, and must end upright. A bead puzzle ignores this.
    ///
    /// # Errors
    /// If the size is not the board's or has a side above 8, or a value is above 3.
    pub fn with_orientation(mut self, orientation: Board<Quarters>) -> Result<Self, Error> {
        check_same_size(self.size(), "orientation", orientation.size)?;
        self.boards.orientation = orientation.cells;
        self.complete(self.rules)?;
        Ok(self)
    }

    /// Which puzzle this is.
    pub fn puzzle(&self) -> Puzzle {
        self.rules.puzzle
    }

    /// How the instance is played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The shape of the board.
    pub fn size(&self) -> Size {
        self.boards.size
    }

    /// The rows of the start board.
    pub fn start(&self) -> impl Iterator<Item = &[u32]> {
        self.boards.start.chunks(self.boards.size.cols)
    }

    /// The rows of the target board. A [free cell](Self::wanted) shows as 0.
    pub fn target(&self) -> impl Iterator<Item = &[u32]> {
        self.boards.target.chunks(self.boards.size.cols)
    }

    /// The colour that must end in `cell`; `None` if the cell is free, or off the board.
    pub fn wanted(&self, cell: Cell) -> Option<Colour> {
        let index = self.size().contains(cell).then(|| self.size().index(cell))?;
        (!self.boards.is_free(index)).then(|| self.boards.target[index])
    }

    /// Whether the target leaves any cell free. For a board played for combos, all are.
    pub fn has_free_cells(&self) -> bool {
        self.boards.is_pattern()
    }

    /// How each start tile is turned, row by row, if the tiles are orientable.
    pub fn orientation(&self) -> Option<&[Quarters]> {
        (!self.boards.orientation.is_empty()).then_some(&self.boards.orientation)
    }

    /// Whether this is a rotation puzzle with 2×2 blocks whose tiles have no orientation.
    pub(crate) fn is_plain_rotation(&self) -> bool {
        self.puzzle() == Puzzle::Rotation
            && self.rules.block == Rules::USUAL_BLOCK
            && self.boards.orientation.is_empty()
    }
}

/// Checks that the board called `name` has the start's size.
pub fn check_same_size(start: Size, name: &str, size: Size) -> Result<(), Error> {
    if start == size {
        return Ok(());
    }
    Err(Error::invalid(format!("start is {start} but {name} is {size}")))
}
