//! Levels at an exact distance, on boards few enough to list: each is drawn with the same chance.
//!
//! Distinct tiles can be renamed at will, so one list of arrangements serves every target.

use super::dice::Dice;
use super::draft::Draft;
use super::drags::{Arrangement, Drags};
use super::{Generator, Recipe, out_of_reach};
use crate::model::{Error, Meter, Neighbours, Puzzle};
use crate::rotation::distances::{self, Distances};

/// The most cells of a board whose drags are listed. With a free choice of bead, there are as many
/// states as cells for each arrangement; a sliding puzzle has one state for every two.
const MOST_BEADS: usize = 9;
const MOST_SLIDING_CELLS: usize = 10;

/// All boards at one distance.
pub enum Layer {
    /// Each names, for every start cell, the cell where its tile must end.
    Dragged {
        cells: usize,
        goals: Vec<Arrangement>,
    },
    Turned {
        distances: Distances,
        ranks: Vec<u32>,
    },
}

impl Layer {
    /// The layer at `distance`, or `None` if the recipe's boards are too many to list.
    pub fn find(generator: &Generator, distance: u64) -> Result<Option<Self>, Error> {
        let recipe = &generator.recipe;
        let size = recipe.size();
        let cells = size.area();
        let meter = Meter::new(generator.budget.clone());
        match recipe.puzzle {
            Puzzle::Rotation if size.is_line() && distance > 0 => {
                Err(no_board(recipe, distance, 0))
            }
            _ if recipe.colours.is_some() => Ok(None),
            Puzzle::Beads if cells <= MOST_BEADS => {
                let drags = Drags::new(size, recipe.neighbours, recipe.hold);
                let ends = ends_at(distance, drags, recipe, &meter)?;
                let goals = ends.into_iter().map(|end| end.inverse(cells)).collect();
                Ok(Some(Self::Dragged { cells, goals }))
            }
            // The blank leaves from its place in the target, which an order makes the same for all.
            Puzzle::Sliding if cells <= MOST_SLIDING_CELLS && recipe.target.is_some() => {
                let blank = Draft::new(recipe, &mut Dice::new(0, 0)).blank();
                let drags = Drags::new(size, Neighbours::Four, blank);
                Ok(Some(Self::Dragged { cells, goals: ends_at(distance, drags, recipe, &meter)? }))
            }
            Puzzle::Rotation if has_table(recipe) => {
                let distances = Distances::open(size, recipe.direction, &generator.tables, &meter)?;
                let ranks = distances.ranks_at(distance);
                if ranks.is_empty() {
                    return Err(no_board(recipe, distance, distances.histogram().len() as u64 - 1));
                }
                Ok(Some(Self::Turned { distances, ranks }))
            }
            _ => Ok(None),
        }
    }

    /// One of the boards: for each start cell, the cell where its tile must end.
    pub fn pick(&self, dice: &mut Dice) -> Vec<usize> {
        match self {
            Self::Dragged { cells, goals } => {
                let goals = goals[dice.below(goals.len())];
                (0..*cells).map(|cell| goals.tile(cell)).collect()
            }
            Self::Turned { distances, ranks } => distances.goals(ranks[dice.below(ranks.len())]),
        }
    }
}

fn has_table(recipe: &Recipe) -> bool {
    let size = recipe.size();
    !recipe.has_special_blocks() && !size.is_line() && size.area() <= distances::MOST_CELLS
}

/// The arrangements to which a shortest drag has `distance` moves, in rising order.
fn ends_at(
    distance: u64,
    mut drags: Drags,
    recipe: &Recipe,
    meter: &Meter,
) -> Result<Vec<Arrangement>, Error> {
    let mut farthest = 0;
    let mut moves = 0;
    while !drags.is_exhausted() {
        if !drags.newest().is_empty() {
            if moves == distance {
                let mut ends = drags.newest().to_vec();
                ends.sort_unstable();
                return Ok(ends);
            }
            farthest = moves;
        }
        drags.advance(meter).map_err(|_| Error::cancelled())?;
        moves += 1;
    }
    Err(no_board(recipe, distance, farthest))
}

fn no_board(recipe: &Recipe, distance: u64, farthest: u64) -> Error {
    out_of_reach(format!(
        "no {} board is at distance {distance} under these rules: the farthest is at {farthest}",
        recipe.size()
    ))
}
