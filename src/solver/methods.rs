//! Picks the method for an instance.

use super::Context;
use crate::beads::{BeadSolver, combos};
use crate::model::{Answer, Error, Instance, Moves, Path, Solution, Turn};
use crate::rotation::walks::Walk;
use crate::rotation::{RotationSolver, blocks};
use crate::search::route::Tally;

/// The methods that keep their memory from one instance to the next.
#[derive(Default)]
pub struct Methods {
    /// Boxed and made on first use, since its arrays are large.
    beads: Option<Box<BeadSolver>>,
    rotation: RotationSolver,
    spare_path: Path,
    spare_turns: Vec<Turn>,
}

impl Methods {
    #[inline]
    pub fn solve(
        &mut self,
        instance: &Instance,
        context: Context,
        tally: &mut impl Tally,
    ) -> Result<Answer, Error> {
        if instance.rules.is_for_combos() {
            Ok(combos::solve(instance, context).into())
        } else if instance.puzzle().is_drag() {
            Ok(self.drag_to_target(instance, context, tally))
        } else if instance.is_plain_rotation() {
            self.turn_plain_blocks(instance, context)
        } else {
            Ok(blocks::solve(instance, context))
        }
    }

    /// The answer of a 3×3 board that has been looked up already.
    #[inline]
    pub fn take_walk(&mut self, walk: Walk) -> Answer {
        let mut turns = std::mem::take(&mut self.spare_turns);
        walk.write(&mut turns);
        let fewest = turns.len() as u64;
        Solution::new(Moves::Turns(turns), Some(fewest)).into()
    }

    /// Keeps an answer's memory for the next.
    #[inline]
    pub fn recycle(&mut self, answer: Answer) {
        let Answer::Solved(solution) = answer else { return };
        match solution.moves {
            Moves::Drag(path) => self.spare_path = path,
            Moves::Turns(turns) => self.spare_turns = turns,
        }
    }

    fn drag_to_target(
        &mut self,
        instance: &Instance,
        context: Context,
        tally: &mut impl Tally,
    ) -> Answer {
        let solver = self.beads.get_or_insert_default();
        match solver.solve(instance, context, &mut self.spare_path, tally) {
            Ok(bound) => {
                let path = std::mem::take(&mut self.spare_path);
                Solution::new(Moves::Drag(path), bound).into()
            }
            Err(reason) => Answer::Impossible(reason),
        }
    }

    fn turn_plain_blocks(
        &mut self,
        instance: &Instance,
        context: Context,
    ) -> Result<Answer, Error> {
        Ok(match self.rotation.solve(instance, context, &mut self.spare_turns)? {
            Ok(bound) => {
                let turns = std::mem::take(&mut self.spare_turns);
                Solution::new(Moves::Turns(turns), Some(bound)).into()
            }
            Err(reason) => Answer::Impossible(reason),
        })
    }
}
