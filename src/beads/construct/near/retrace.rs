//! A short search for the very drag that did the damage, backwards.
//!
//! A move puts at most one cell right: the one that the held bead leaves. So a drag needs as many
//! moves as there are wrong cells besides the held bead's, and one that does not cross itself, on
//! distinct beads, needs no more. A depth-first search with that bound follows such a drag of any
//! length without a wrong turning. It tries ever longer drags for as long as its nodes last.

use super::Damage;
use crate::model::{Cell, Colour, Path, Step};

/// A drag of up to this many moves is found however many nodes that takes.
const ALWAYS_FOUND: usize = 3;
/// A drag that leaves more beads than this far from home crosses itself too often to be found.
const MOST_STRAYS: usize = 8;

/// A short drag that solves the board, if one turns up within so many nodes.
pub fn retrace(damage: &Damage, nodes: usize) -> Option<Path> {
    // The held bead is the only one that a drag takes far, so strays are the likely starts.
    let (mut starts, others): (Vec<Cell>, Vec<Cell>) =
        damage.wrong.iter().partition(|&&cell| is_stray(damage, cell));
    if starts.len() > MOST_STRAYS {
        return None;
    }
    starts.extend(others);
    if let Some(hold) = damage.rules.hold {
        starts = vec![hold];
    }
    let mut search = Retracing {
        damage,
        board: damage.start.to_vec(),
        steps: Vec::new(),
        choices: Vec::new(),
        nodes_left: nodes,
    };
    for limit in (damage.wrong.len() - 1).max(1).. {
        for &first in &starts {
            if search.reaches_target(first, limit)? {
                return Some(Path { first, steps: search.steps });
            }
        }
    }
    None
}

/// Whether no wrong neighbour of a cell wants its bead.
fn is_stray(damage: &Damage, cell: Cell) -> bool {
    let Damage { size, rules, start, target, .. } = *damage;
    let bead = start[size.index(cell)];
    let neighbours = rules.neighbours.steps().iter().map(|&step| cell.after(step));
    let mut indices = neighbours.filter(|&next| size.contains(next)).map(|next| size.index(next));
    !indices.any(|index| target[index] == bead && start[index] != bead)
}

struct Retracing<'a> {
    damage: &'a Damage<'a>,
    /// The start, after `steps`.
    board: Vec<Colour>,
    steps: Vec<Step>,
    /// For each of `steps`, its index among the steps that the rules allow.
    choices: Vec<usize>,
    nodes_left: usize,
}

impl Retracing<'_> {
    /// Whether a drag of at most `limit` moves from `held` solves the board; if so it is in `steps`,
    /// and if not the board is as before. None when the nodes are used up.
    fn reaches_target(&mut self, mut held: Cell, limit: usize) -> Option<bool> {
        let Damage { size, rules, .. } = *self.damage;
        let allowed = rules.neighbours.steps();
        // The wrong cells, not counting the one with the held bead.
        let mut wrong = self.damage.wrong.len() - usize::from(self.is_wrong(held));
        let mut choice = 0;
        self.spend_node(limit)?;
        loop {
            if let Some(&step) = allowed.get(choice) {
                let next = held.after(step);
                let goes_back = self.steps.last() == Some(&step.reversed());
                let is_in_reach =
                    || self.steps.len() + 1 + self.wrong_after(held, next, wrong) <= limit;
                if goes_back || !size.contains(next) || !is_in_reach() {
                    choice += 1;
                    continue;
                }
                self.spend_node(limit)?;
                wrong = self.drag(held, next, wrong);
                held = next;
                self.steps.push(step);
                self.choices.push(choice);
                choice = 0;
                if wrong == 0 && !self.is_wrong(held) {
                    return Some(true);
                }
            } else if let Some((step, taken)) = self.steps.pop().zip(self.choices.pop()) {
                let previous = held.after(step.reversed());
                wrong = self.drag(held, previous, wrong);
                held = previous;
                choice = taken + 1;
            } else {
                return Some(false);
            }
        }
    }

    fn spend_node(&mut self, limit: usize) -> Option<()> {
        if limit > ALWAYS_FOUND {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
        }
        Some(())
    }

    fn is_wrong(&self, cell: Cell) -> bool {
        let index = self.damage.size.index(cell);
        self.board[index] != self.damage.target[index]
    }

    /// What the count of `wrong` cells would be if the held bead went on to `next`.
    fn wrong_after(&self, held: Cell, next: Cell, wrong: usize) -> usize {
        let Damage { size, target, .. } = *self.damage;
        let leaves_wrong = self.board[size.index(next)] != target[size.index(held)];
        wrong + usize::from(leaves_wrong) - usize::from(self.is_wrong(next))
    }

    /// Moves the held bead, and returns the new count of wrong cells.
    fn drag(&mut self, held: Cell, next: Cell, wrong: usize) -> usize {
        let size = self.damage.size;
        let wrong = self.wrong_after(held, next, wrong);
        self.board.swap(size.index(held), size.index(next));
        wrong
    }
}
