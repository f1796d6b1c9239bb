//! Pictures of instances, solutions and measurements.

mod board;
mod colours;
mod drag;
pub mod picture;
pub mod plot;
mod replay;
mod svg;
pub mod terminal;

use gridturn::{Answer, Cell, Choice, Colour, Instance, Move, Size, Turn};

/// No picture shows more moves than this, so no more are kept.
const MOST_MOVES: usize = 1_000_000;

pub struct Boards {
    size: Size,
    start: Vec<Colour>,
    target: Vec<Colour>,
}

impl Boards {
    fn of(instance: &Instance) -> Self {
        Self {
            size: instance.size(),
            start: instance.start().flatten().copied().collect(),
            target: instance.target().flatten().copied().collect(),
        }
    }
}

/// An instance and its solution, ready to be drawn.
pub struct Scene<'a> {
    instance: &'a Instance,
    title: String,
    /// The beginning of the path or of the turns.
    path: Vec<Cell>,
    turns: Vec<Turn>,
    /// All cells or turns, kept or not.
    played: u64,
    /// Why there is no solution.
    obstacle: Option<String>,
}

impl<'a> Scene<'a> {
    pub fn new(instance: &'a Instance, title: String) -> Self {
        Self { instance, title, path: Vec::new(), turns: Vec::new(), played: 0, obstacle: None }
    }

    /// Adds the next move. They must make a legal solution before the scene is drawn.
    pub fn play(&mut self, step: Move) {
        self.played += 1;
        match step {
            _ if self.played > MOST_MOVES as u64 => {}
            Move::Visit(cell) => self.path.push(cell),
            Move::Turn(turn) => self.turns.push(turn),
            _ => {}
        }
    }

    /// Replaces whatever was played.
    pub fn play_answer(&mut self, answer: &Answer) {
        (self.path, self.turns, self.played) = Default::default();
        match answer {
            Answer::Solved(solution) => solution.plays().for_each(|step| self.play(step)),
            Answer::Impossible(reason) => self.obstacle = Some(reason.to_string()),
            _ => {}
        }
    }

    fn moves(&self) -> u64 {
        self.played - u64::from(!self.path.is_empty())
    }

    /// One line: the puzzle, its size, and how it ends.
    fn summary(&self) -> String {
        let outcome = match (&self.obstacle, self.moves()) {
            (Some(reason), _) => format!("impossible ({reason})"),
            (None, 1) => "1 move".into(),
            (None, moves) => format!("{moves} moves"),
        };
        format!("{} {}, {outcome}", self.instance.puzzle().name(), self.instance.size())
    }

    /// A heading for a view of the first `shown` moves.
    fn caption(&self, name: &str, shown: usize) -> String {
        if (shown as u64) < self.moves() {
            format!("{name}: the first {shown} of {} moves", self.moves())
        } else {
            name.into()
        }
    }
}
