//! Turning 2×2 blocks until the board matches its target.

pub mod blocks;
mod bound;
mod construct;
mod meet;
mod optimal;
mod packed;
pub mod rank;
mod replay;
mod short;
pub mod table;
mod turn;

use self::meet::{Meet, Meeting};
use self::optimal::{Deepening, OutOfTime};
pub use self::replay::Replay;
use crate::model::{
    Boards, Direction, Effort, Error, Instance, Meter, Options, Palette, Reason, Size, Turn,
};
use crate::solver::Context;
use crate::tables::Tables;

/// Boards of up to this many cells get a shortest solution at every effort.
const ALWAYS_EXACT: usize = 10;
/// Boards of up to this many cells fit one word, and can be searched exactly.
const PACKED: usize = 16;
/// The boards that a search from both ends may keep: as a first try, and as the last resort.
const FEW_BOARDS: usize = 20_000;
const MANY_BOARDS: usize = 14_000_000;
/// Past this many ways to tell equal tiles apart, searching from both ends beats trying each way.
const MOST_LABELLINGS: u64 = 100_000;

/// A proven lower bound, or why there is no solution.
pub type Verdict = Result<u64, Reason>;

/// Why no solution exists, if none does. Every board larger than 2×3 reaches every arrangement.
pub fn obstacle(boards: &Boards) -> Option<Reason> {
    if boards.size.is_line() || boards.size.area() <= 6 {
        RotationSolver::default()
            .search(
                boards,
                Direction::Both,
                Context {
                    options: &Options::default(),
                    tables: &Tables::in_memory(),
                    meter: &Meter::default(),
                },
                &mut Vec::new(),
            )
            .err()
    } else {
        Palette::of(boards).err()
    }
}

/// The rotation solvers' memory, reused from one board to the next.
#[derive(Default)]
pub struct RotationSolver {
    palette: Palette,
    meet: Meet,
}

impl RotationSolver {
    /// Writes a solution to `turns`.
    pub fn solve(
        &mut self,
        instance: &Instance,
        context: Context,
        turns: &mut Vec<Turn>,
    ) -> Result<Verdict, Error> {
        let boards = &instance.boards;
        let direction = instance.rules.direction;
        turns.clear();
        match table_tiles(boards, direction) {
            Some(tiles) => {
                table::solve(context.tables.three_by_three()?, tiles, turns);
                Ok(Ok(turns.len() as u64))
            }
            None => Ok(self.search(boards, direction, context, turns)),
        }
    }

    fn search(
        &mut self,
        boards: &Boards,
        direction: Direction,
        context: Context,
        best: &mut Vec<Turn>,
    ) -> Verdict {
        let Context { options, tables, meter } = context;
        let unlimited = Meter::default();
        self.palette.load(boards)?;
        let size = boards.size;
        if boards.is_solved() {
            return Ok(0);
        } else if size.is_line() {
            return Err(Reason::Line);
        }
        let mut attempt = Attempt {
            game: (size, direction),
            palette: &self.palette,
            meet: &mut self.meet,
            meter,
            best,
            bound: 0,
        };
        if size.area() <= ALWAYS_EXACT {
            attempt.meter = &unlimited;
            return if attempt.meet(usize::MAX) {
                Ok(attempt.bound)
            } else {
                Err(Reason::Unreachable)
            };
        }
        attempt.bound = bound::lower_bound(size, attempt.palette);
        *attempt.best = attempt.finish(Vec::new());
        if options.effort == Effort::Fast
            || attempt.is_proven()
            || (size.area() <= PACKED && attempt.meet(FEW_BOARDS))
        {
            return Ok(attempt.bound);
        }
        attempt.shorten(options.beam.map_or_else(|| short::default_width(size), usize::from));
        if options.effort == Effort::Optimal && size.area() <= PACKED && !attempt.is_proven() {
            attempt.prove(tables);
        }
        Ok(attempt.bound)
    }
}

/// The start's tiles as the 3×3 table names them, if the table covers this puzzle.
pub fn table_tiles(boards: &Boards, direction: Direction) -> Option<rank::Tiles> {
    let covered = boards.size == table::SIZE && direction == Direction::Both;
    rank::relabel(boards.start.first_chunk().filter(|_| covered)?, boards.target.first_chunk()?)
}

/// The best solution of one board so far, and the best bound.
struct Attempt<'a> {
    game: (Size, Direction),
    palette: &'a Palette,
    meet: &'a mut Meet,
    meter: &'a Meter,
    best: &'a mut Vec<Turn>,
    bound: u64,
}

impl Attempt<'_> {
    fn is_proven(&self) -> bool {
        self.bound == self.best.len() as u64
    }

    /// Searches from both ends, and says whether that found a solution.
    fn meet(&mut self, most_boards: usize) -> bool {
        let palette = self.palette;
        match self.meet.search(
            self.game,
            (&palette.start, &palette.target),
            most_boards,
            self.meter,
        ) {
            Meeting::Shortest(turns) => {
                (self.bound, *self.best) = (turns.len() as u64, turns);
                return true;
            }
            Meeting::AtLeast(moves) => {
                self.bound = self.bound.max(bound::with_parity(palette, moves))
            }
            Meeting::Unreachable => {}
        }
        false
    }

    /// Completes `turns` with the construction.
    fn finish(&mut self, mut turns: Vec<Turn>) -> Vec<Turn> {
        let (size, direction) = self.game;
        let mut board = self.palette.start.clone();
        turns.iter().for_each(|turn| turn.apply(size, &mut board));
        construct::solve(self.game, (&board, &self.palette.target), self.meet, &mut turns);
        turn::simplify(&mut turns, direction);
        turns
    }

    fn shorten(&mut self, width: usize) {
        let turns = self.finish(short::descend(self.game, self.palette, width, self.meter));
        if turns.len() < self.best.len() {
            *self.best = turns;
        }
    }

    /// Raises the bound until it meets a solution, or time or memory runs out.
    fn prove(&mut self, tables: &Tables) {
        if optimal::labellings(self.palette) > MOST_LABELLINGS {
            self.meet(MANY_BOARDS);
            *self.meet = Meet::default();
            return;
        }
        let Some(mut search) = Deepening::new(self.game, self.palette, self.meter, tables) else {
            return;
        };
        while !self.is_proven() {
            match search.search(self.bound as u8) {
                Ok(Some(turns)) => *self.best = turns,
                Ok(None) => self.bound = bound::with_parity(self.palette, self.bound + 1),
                Err(OutOfTime) => return,
            }
        }
    }
}
