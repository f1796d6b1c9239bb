//! An instance and its answer, ready to be drawn.

use gridturn::io::Entry;
use gridturn::{
    Answer, Cell, Choice, Combo, Error, Instance, Move, Referee, Rules, Solution, combos,
};

use super::legend::Legend;
use super::snapshot::{Snapshot, Window};
use super::step::{Arrow, Step};
use crate::console::counted;

/// No picture shows more moves than this, so no more are kept.
const MOST_STEPS: usize = 1_000_000;
/// A board of more cells is large.
const DETAILED_CELLS: usize = 2500;

pub struct Scene<'a> {
    pub(super) instance: &'a Instance,
    pub(super) title: String,
    pub(super) legend: Legend,
    /// The cell whose bead is picked up.
    pub(super) pick_up: Option<Cell>,
    /// The first moves.
    pub(super) steps: Vec<Step>,
    /// Has played every move, kept or not.
    referee: Referee<'a>,
    /// Why there is no solution.
    obstacle: Option<String>,
}

impl<'a> Scene<'a> {
    /// Plays `answer` on the entry's board. Fails if a move is illegal.
    pub fn new(entry: &'a Entry, title: String, answer: &Answer) -> Result<Self, Error> {
        let notation = entry.notation();
        let mut scene = Self {
            instance: &entry.instance,
            title,
            legend: Legend::new(&entry.instance, notation),
            pick_up: None,
            steps: Vec::new(),
            referee: Referee::new(&entry.instance),
            obstacle: None,
        };
        if let Answer::Impossible(reason) = answer {
            scene.obstacle = Some(notation.explain(reason));
        }
        for play in answer.solution().into_iter().flat_map(Solution::plays) {
            scene.play(play)?;
        }
        Ok(scene)
    }

    fn play(&mut self, play: Move) -> Result<(), Error> {
        let held = self.referee.held();
        self.referee.play(play)?;
        match (play, held) {
            _ if self.steps.len() == MOST_STEPS => {}
            (Move::Visit(cell), None) => self.pick_up = Some(cell),
            (Move::Visit(to), Some(from)) => self.steps.push(Step::Drag(Arrow { from, to })),
            (Move::Turn(turn), _) => {
                self.steps.push(Step::Turn { turn, side: self.instance.rules().block });
            }
            _ => unreachable!("every move is a visit or a turn"),
        }
        Ok(())
    }

    /// Whether the board has too many cells for each to be a shape of its own.
    pub(super) fn is_large(&self) -> bool {
        self.instance.size().area() > DETAILED_CELLS
    }

    /// One line: the puzzle, its size, and how it ends.
    pub(super) fn summary(&self) -> String {
        let moves = counted(self.referee.moves(), "move");
        let outcome = match &self.obstacle {
            Some(reason) => format!("impossible ({reason})"),
            None if self.instance.rules().is_for_combos() => {
                format!("{} in {moves}", counted(self.combos().len() as u64, "combo"))
            }
            None => moves,
        };
        let puzzle = self.instance.puzzle().name();
        format!("{puzzle} {}{}, {outcome}", self.instance.size(), self.turning_rules())
    }

    /// The rules of rotation that are not the usual ones, each after a comma.
    fn turning_rules(&self) -> String {
        let Rules { puzzle, block, direction, .. } = self.instance.rules();
        let usual = Rules::new(puzzle);
        let mut words = String::new();
        if !puzzle.is_drag() && block != usual.block {
            words += &format!(", {block}x{block} blocks");
        }
        if !puzzle.is_drag() && direction != usual.direction {
            words += &format!(", {} only", direction.name());
        }
        words
    }

    /// A heading for a view of the first `shown` moves, which says so if there are more.
    pub(super) fn heading(&self, name: &str, shown: usize) -> String {
        let moves = self.referee.moves();
        if (shown as u64) < moves {
            format!("{name}: the first {shown} of {moves} moves")
        } else {
            name.into()
        }
    }

    /// The target, unless the board is played for combos and has none.
    pub(super) fn target(&self) -> Option<Snapshot> {
        (!self.instance.rules().is_for_combos()).then(|| Snapshot::target(self.instance))
    }

    /// The board after the last move, where the target does not fix it. What was asked for stands
    /// out: the pattern's cells, or the combos.
    pub(super) fn end(&self) -> Option<Snapshot> {
        if !self.instance.has_free_cells() || self.obstacle.is_some() {
            return None;
        }
        let size = self.instance.size();
        let in_pattern = size.cells().filter(|&cell| self.instance.wanted(cell).is_some());
        let in_combos = self.combos().into_iter().flat_map(|combo| combo.cells);
        let mut end = Snapshot::of(&self.referee, Window::whole(size));
        end.single_out(in_pattern.chain(in_combos));
        Some(end)
    }

    /// The combos at the end, if the board is played for them.
    pub(super) fn combos(&self) -> Vec<Combo> {
        if self.instance.rules().is_for_combos() {
            combos(self.instance.size(), self.referee.board())
        } else {
            Vec::new()
        }
    }

    /// A phrase for each combo, such as `#5: 3 beads of R, after 1 fall`.
    pub(super) fn combo_list(&self) -> Vec<String> {
        let describe = |(number, combo): (usize, Combo)| {
            let colour = self.legend.label(Some(combo.colour));
            let beads = format!("#{number}: {} beads of {colour}", combo.cells.len());
            match combo.round - 1 {
                0 => beads,
                falls => format!("{beads}, after {}", counted(falls.into(), "fall")),
            }
        };
        (1..).zip(self.combos()).map(describe).collect()
    }
}
