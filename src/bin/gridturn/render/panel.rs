//! Cuts a solution into panels: a few moves each, on the board as it stands before them.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use gridturn::{Cell, Move, Referee, Size};

use super::Scene;
use super::snapshot::{Emphasis, Snapshot, Window};
use super::step::{Arrow, Step};

/// About as much of a drag as the eye can follow.
const EASY_DRAG_MOVES: usize = 8;
/// All panels together show at most so many moves, and so many cells.
const MOST_MOVES: usize = 1000;
const MOST_CELLS: usize = 11_000;
/// Fewer on a large board, whose start and target already take most of a picture's 5 MB.
const MOST_CELLS_ON_LARGE_BOARDS: usize = 4000;
/// A longer side of the board is cropped to the panel's moves and a margin round them.
const LONGEST_WHOLE_SIDE: usize = 10;
const MARGIN_CELLS: u16 = 1;

pub struct Panel<'a> {
    /// How many moves come before the panel's own.
    earlier: usize,
    pub steps: &'a [Step],
    pub board: Snapshot,
}

/// An arrow, and the number of its move where a panel has several.
#[derive(Clone, Copy)]
pub struct NumberedArrow {
    pub arrow: Arrow,
    pub number: Option<usize>,
}

impl<'a> Panel<'a> {
    /// `referee` has played the moves before `steps`.
    fn new(referee: &Referee, steps: &'a [Step], window: Window) -> Self {
        let mut board = Snapshot::of(referee, window);
        board.single_out(steps.iter().flat_map(|step| step.shifts()).map(|shift| shift.to));
        match steps[0] {
            Step::Drag(arrow) => board.emphasise([arrow.from], Emphasis::Marked),
            turn => board.emphasise(turn.window().cells(), Emphasis::Marked),
        }
        Self { earlier: referee.moves() as usize, steps, board }
    }

    /// Such as `Moves 9–16, from 2,3` or `Turn 4: 1,2 cw`.
    pub fn caption(&self) -> String {
        let first = self.earlier + 1;
        let last = self.earlier + self.steps.len();
        let Cell { row, col } = self.steps[0].origin();
        match self.steps {
            [Step::Turn { turn, .. }] => format!("Turn {first}: {row},{col} {}", turn.sense()),
            [Step::Turn { .. }, ..] => format!("Turns {first}–{last}"),
            [_] => format!("Move {first}, from {row},{col}"),
            _ => format!("Moves {first}–{last}, from {row},{col}"),
        }
    }

    pub fn arrows(&self) -> Vec<NumberedArrow> {
        let mut arrows = Vec::new();
        for (number, step) in (self.earlier + 1..).zip(self.steps) {
            let number = (self.steps.len() > 1).then_some(number);
            arrows.extend(step.arrows().into_iter().map(|arrow| NumberedArrow { arrow, number }));
        }
        arrows
    }
}

/// The panels of a scene, as far as the limits allow.
pub struct Storyboard<'a> {
    pub heading: String,
    pub panels: Vec<Panel<'a>>,
}

impl<'a> Storyboard<'a> {
    pub fn new(scene: &'a Scene, moves_per_panel: Option<NonZeroUsize>) -> Self {
        let mut referee = Referee::new(scene.instance);
        referee.play_all(scene.pick_up.map(Move::Visit)).expect("the scene picked this bead up");
        let mut panels = Vec::new();
        let mut cells_left = if scene.is_large() { MOST_CELLS_ON_LARGE_BOARDS } else { MOST_CELLS };
        let mut rest = &scene.steps[..scene.steps.len().min(MOST_MOVES)];
        while !rest.is_empty() {
            let len = moves_per_panel.map_or_else(|| easy_to_follow(rest), usize::from);
            let (wanted, later) = rest.split_at(len.min(rest.len()));
            rest = later;
            let Some((steps, window)) = fit(wanted, scene.instance.size(), cells_left) else {
                break;
            };
            cells_left -= window.size().area();
            panels.push(Panel::new(&referee, steps, window));
            let plays = steps.iter().map(|step| step.as_move());
            referee.play_all(plays).expect("the scene has played these moves");
            if steps.len() < wanted.len() {
                break;
            }
        }
        Self { heading: scene.heading("Step by step", referee.moves() as usize), panels }
    }
}

/// How many of `steps` make a panel, unless the user says: one turn, or a few moves of a drag whose
/// arrows neither cross nor double each other.
fn easy_to_follow(steps: &[Step]) -> usize {
    // Two such arrows have the same window: a pair of cells, or the square of two diagonals.
    let mut taken = Vec::new();
    for step in steps.iter().take(EASY_DRAG_MOVES) {
        if matches!(step, Step::Turn { .. }) {
            return 1;
        }
        if taken.contains(&step.window()) {
            break;
        }
        taken.push(step.window());
    }
    taken.len()
}

/// As many of `steps` as a window of `most_cells` can show, if any, and that window.
fn fit(steps: &[Step], size: Size, most_cells: usize) -> Option<(&[Step], Window)> {
    let mut fitting = None;
    let mut covered = steps.first()?.window();
    for (index, step) in steps.iter().enumerate() {
        covered = covered.joined(step.window());
        let rows = shown_range(covered.rows(), size.rows);
        let cols = shown_range(covered.cols(), size.cols);
        let window = Window {
            first: Cell::new(*rows.start(), *cols.start()),
            last: Cell::new(*rows.end(), *cols.end()),
        };
        if window.size().area() > most_cells {
            break;
        }
        fitting = Some((&steps[..=index], window));
    }
    fitting
}

/// The rows, or columns, that a panel shows when its moves cover these of `side`.
fn shown_range(covered: RangeInclusive<u16>, side: usize) -> RangeInclusive<u16> {
    let end = side as u16;
    if side <= LONGEST_WHOLE_SIDE {
        return 1..=end;
    }
    covered.start().saturating_sub(MARGIN_CELLS).max(1)..=(covered.end() + MARGIN_CELLS).min(end)
}
