//! An instance in the making: one board is drawn, and the other is derived from it.

use super::dice::Dice;
use super::walk::RandomWalk;
use super::{Recipe, out_of_reach};
use crate::model::{
    BLANK, Boards, Cell, Colour, Direction, Error, Instance, Neighbours, Puzzle, Quarters,
};

/// The shuffles that are tried for a verdict, before another way is. Where half of all shuffles
/// have it, they all miss once in 2⁴⁰ times.
const SHUFFLES: usize = 40;

pub struct Draft<'a> {
    recipe: &'a Recipe,
    /// The board that was drawn.
    anchor: Vec<Colour>,
    /// The anchor is the start, unless more is asked of the target: an order, or upright tiles.
    anchors_target: bool,
}

impl<'a> Draft<'a> {
    pub fn new(recipe: &'a Recipe, dice: &mut Dice) -> Self {
        let is_sliding = recipe.puzzle == Puzzle::Sliding;
        let mut anchor = draw_board(recipe, dice);
        if let Some(order) = recipe.target {
            let mut boards = Boards { start: anchor, ..Boards::default() };
            boards.order_target(order, recipe.puzzle);
            anchor = boards.target;
        }
        let anchors_target = recipe.target.is_some() || recipe.has_orientation() || is_sliding;
        Self { recipe, anchor, anchors_target }
    }

    /// The instance of a recipe that names no distance.
    pub fn finish(&self, dice: &mut Dice) -> Result<Instance, Error> {
        if self.recipe.rules().is_for_combos() {
            let mut boards = self.boards(self.anchor.clone());
            boards.free_target();
            return self.instance(boards);
        }
        match (self.recipe.scramble, self.recipe.verdict()) {
            (Some(moves), _) => self.scrambled(moves, dice),
            (None, None) => self.shuffled(dice),
            (None, Some(true)) => self.solvable(dice),
            (None, Some(false)) => self.impossible(dice),
        }
    }

    fn shuffled(&self, dice: &mut Dice) -> Result<Instance, Error> {
        let mut boards = self.boards(dice.shuffled(self.anchor.clone()));
        boards.orientation.fill_with(|| dice.below(4) as Quarters);
        self.instance(boards)
    }

    fn scrambled(&self, moves: u64, dice: &mut Dice) -> Result<Instance, Error> {
        let mut walk = self.walk(dice);
        walk.extend(moves, dice);
        self.walked(&walk)
    }

    /// A shuffle, or where few shuffles are solvable, a walk long enough to mix as well.
    fn solvable(&self, dice: &mut Dice) -> Result<Instance, Error> {
        let shuffles = if self.recipe.has_special_blocks() { 0 } else { SHUFFLES };
        for _ in 0..shuffles {
            let instance = self.shuffled(dice)?;
            if instance.obstacle().is_none() {
                return Ok(instance);
            }
        }
        // The length varies, since its parity, and on a line the length itself, decides the board.
        let moves = 100 * self.anchor.len();
        self.scrambled((moves + dice.below(moves)) as u64, dice)
    }

    /// A shuffle; or where few shuffles are impossible, the anchor with two tiles swapped; or where
    /// none is and colours are drawn freely, a shuffle with one tile of another colour.
    fn impossible(&self, dice: &mut Dice) -> Result<Instance, Error> {
        for make in [Self::shuffled, Self::swapped, Self::recoloured] {
            for _ in 0..SHUFFLES {
                let instance = make(self, dice)?;
                if instance.obstacle().is_some() {
                    return Ok(instance);
                }
            }
        }
        Err(out_of_reach(format!(
            "no impossible instance was found: under these rules, every {} board that was tried \
             can be solved",
            self.recipe.size()
        )))
    }

    fn swapped(&self, dice: &mut Dice) -> Result<Instance, Error> {
        let mut other = self.anchor.clone();
        other.swap(dice.below(self.anchor.len()), dice.below(self.anchor.len()));
        self.instance(self.boards(other))
    }

    fn recoloured(&self, dice: &mut Dice) -> Result<Instance, Error> {
        let mut instance = self.shuffled(dice)?;
        if let Some(colours) = self.recipe.colours.filter(|_| self.recipe.target.is_none()) {
            let cell = dice.below(self.anchor.len());
            instance.boards.target[cell] = dice.below(colours.get() as usize) as Colour + 1;
        }
        Ok(instance)
    }

    /// Where a sliding puzzle's blank lies in the anchor.
    pub fn blank(&self) -> Option<Cell> {
        let index = self.anchor.iter().position(|&tile| tile == BLANK)?;
        Some(self.recipe.size().cell(index))
    }

    /// A walk of no moves yet, that leads away from the anchor.
    pub fn walk(&self, dice: &mut Dice) -> RandomWalk {
        let size = self.recipe.size();
        let mut rules = self.recipe.rules();
        match rules.puzzle {
            Puzzle::Beads => RandomWalk::drag(size, rules, dice),
            Puzzle::Sliding => {
                rules.neighbours = Neighbours::Four;
                rules.hold = self.blank();
                RandomWalk::drag(size, rules, dice)
            }
            Puzzle::Rotation => {
                if self.anchors_target {
                    rules.direction = backwards(rules.direction);
                }
                RandomWalk::turns(size, rules, self.recipe.orientable)
            }
        }
    }

    /// The instance whose boards lie at the two ends of `walk`.
    pub fn walked(&self, walk: &RandomWalk) -> Result<Instance, Error> {
        let begins_at_hold = self.recipe.puzzle == Puzzle::Beads && self.recipe.hold.is_some();
        let mut other = self.anchor.clone();
        for (cell, origin) in walk.origins().enumerate() {
            if self.anchors_target && begins_at_hold {
                // Such a drag can only be the solution itself, which ends on the anchor.
                other[origin] = self.anchor[cell];
            } else {
                other[cell] = self.anchor[origin];
            }
        }
        let mut boards = self.boards(other);
        boards.orientation.copy_from_slice(walk.orientation());
        self.instance(boards)
    }

    /// The instance whose target is the anchor, and whose start tiles belong in the cells `goals`.
    pub fn rearranged(mut self, goals: &[usize]) -> Result<Instance, Error> {
        self.anchors_target = true;
        self.instance(self.boards(goals.iter().map(|&goal| self.anchor[goal]).collect()))
    }

    /// The anchor and the other board, each in its role, with all tiles upright.
    fn boards(&self, other: Vec<Colour>) -> Boards {
        let size = self.recipe.size();
        let mut boards =
            Boards { size, start: self.anchor.clone(), target: other, ..Boards::default() };
        if self.anchors_target {
            std::mem::swap(&mut boards.start, &mut boards.target);
        }
        if self.recipe.has_orientation() {
            boards.orientation = vec![0; size.area()];
        }
        boards
    }

    fn instance(&self, boards: Boards) -> Result<Instance, Error> {
        let rules = self.recipe.rules();
        let mut instance = Instance { rules, boards };
        instance.complete(rules)?;
        Ok(instance)
    }
}

/// Tiles from 1 up. In a sliding puzzle, one of them gives way to the blank.
fn draw_board(recipe: &Recipe, dice: &mut Dice) -> Vec<Colour> {
    let area = recipe.size().area();
    let mut board: Vec<Colour> = match recipe.colours {
        Some(colours) => {
            (0..area).map(|_| dice.below(colours.get() as usize) as Colour + 1).collect()
        }
        None => dice.shuffled((1..=area as Colour).collect()),
    };
    if recipe.puzzle == Puzzle::Sliding {
        let blank = match recipe.colours {
            Some(_) => board.get_mut(dice.below(area)),
            None => board.iter_mut().max(),
        };
        *blank.expect("a board has cells") = BLANK;
    }
    board
}

/// The turns that undo those of `direction`.
fn backwards(direction: Direction) -> Direction {
    match direction {
        Direction::Both => Direction::Both,
        Direction::Clockwise => Direction::Anticlockwise,
        Direction::Anticlockwise => Direction::Clockwise,
    }
}
