//! The exact searches of boards with more than 10 cells, and which of them a board gets.
//!
//! | Board | Search |
//! |---|---|
//! | Up to 16 cells | From both ends |
//! | The same at effort optimal, once it has proven hard | IDA* on pattern databases |
//! | Larger | Around the wrong tiles, if few turns may do |

use std::time::Duration;

use super::meet::{self, Meet, Meeting};
use super::optimal::Prover;
use super::problem::Problem;
use super::{near, packed};
use crate::model::{Effort, Lease, Meter, Turn};
use crate::search::ida::Outcome;
use crate::solver::Context;

/// The boards that a search from both ends may keep: at first, and at the very most.
const FEW_BOARDS: usize = 14_000;
const MOST_BOARDS: usize = FEW_BOARDS << 10;
/// Keeping so many boards is as much work as one node of IDA*.
const BOARDS_PER_NODE: usize = 2;
/// The search from both ends looks at the meter after so many boards.
const BOARDS_PER_LOOK: usize = 2000;
/// Making more room moves every board, which takes about this long for each.
const TIME_TO_MOVE_A_BOARD: Duration = Duration::from_nanos(60);
/// Around the wrong tiles, each turn more takes a hundred times as long.
const MOST_NEAR_TURNS: u64 = 8;

/// What a stretch of exact search found out.
pub enum Finding {
    Shortest(Vec<Turn>),
    /// No solution has fewer turns than this.
    AtLeast(u64),
    /// The work allowed or the time ran out.
    Paused,
    /// No search can do more.
    Exhausted,
}

/// The exact search of one board.
pub struct Exact<'a> {
    problem: Problem<'a>,
    context: Context<'a>,
    method: ExactMethod<'a>,
    wants_databases: bool,
}

enum ExactMethod<'a> {
    BothEnds(BothEnds),
    Databases(Prover<'a>),
    Near,
    None,
}

impl<'a> Exact<'a> {
    /// The nodes that every effort above fast spends first.
    pub const FIRST_NODES: u64 = (FEW_BOARDS / BOARDS_PER_NODE) as u64;

    pub fn new(problem: Problem<'a>, context: Context<'a>) -> Self {
        let is_packed = problem.variant.size.area() <= packed::MOST_CELLS;
        let method = if is_packed {
            ExactMethod::BothEnds(BothEnds::new(problem))
        } else {
            ExactMethod::Near
        };
        let wants_databases = is_packed && context.options.effort == Effort::Optimal;
        Self { problem, context, method, wants_databases }
    }

    /// Whether the databases are to take over, and have not been tried yet.
    pub fn wants_databases(&self) -> bool {
        self.wants_databases
    }

    /// Changes to the databases, if they suit the problem and can be had.
    pub fn open_databases(&mut self) {
        self.wants_databases = false;
        if let Some(prover) = Prover::open(self.problem, self.context) {
            self.method = ExactMethod::Databases(prover);
        }
    }

    /// The searches on the databases, once they are open.
    pub fn prover(&self) -> Option<&Prover<'a>> {
        match &self.method {
            ExactMethod::Databases(prover) => Some(prover),
            _ => None,
        }
    }

    /// Goes on until more is known than `bound`, or the meter's count of nodes reaches `last_node`.
    pub fn advance(&mut self, bound: u64, last_node: u64) -> Finding {
        let meter = self.context.meter;
        let outcome = match &mut self.method {
            ExactMethod::BothEnds(search) => {
                let finding = search.advance(bound, last_node, meter);
                if matches!(finding, Finding::Exhausted) {
                    // Beams can use its memory.
                    self.method = ExactMethod::None;
                }
                return finding;
            }
            ExactMethod::Databases(prover) => prover.search(bound as u8, last_node),
            ExactMethod::Near if bound <= MOST_NEAR_TURNS => {
                near::search(self.problem, bound as usize, last_node, meter)
            }
            ExactMethod::Near | ExactMethod::None => return Finding::Exhausted,
        };
        match outcome {
            Outcome::Found(turns) => Finding::Shortest(turns),
            Outcome::TooFew => Finding::AtLeast(bound + 1),
            Outcome::Unfinished => Finding::Paused,
        }
    }
}

/// A search from both ends that keeps to the budget.
struct BothEnds {
    meet: Meet,
    /// The boards that there is memory for.
    room: usize,
    memory: Option<Lease>,
}

impl BothEnds {
    fn new(problem: Problem) -> Self {
        Self { meet: Meet::new(problem), room: FEW_BOARDS, memory: None }
    }

    fn advance(&mut self, bound: u64, last_node: u64, meter: &Meter) -> Finding {
        while self.meet.bound() <= bound {
            if meter.nodes() >= last_node {
                return Finding::Paused;
            }
            let before = self.meet.boards();
            if before >= self.room && !self.double_room(meter) {
                return Finding::Exhausted;
            }
            let meeting = self.meet.resume(self.room.min(before + BOARDS_PER_LOOK));
            let spent = meter.spend((self.meet.boards() - before).div_ceil(BOARDS_PER_NODE) as u64);
            match meeting {
                Meeting::Shortest(turns) => return Finding::Shortest(turns),
                Meeting::Unreachable => {
                    unreachable!("a board this large reaches every arrangement")
                }
                Meeting::Unfinished if spent.is_err() => return Finding::Paused,
                Meeting::Unfinished => {}
            }
        }
        Finding::AtLeast(self.meet.bound())
    }

    /// False if there is no memory or no time for that.
    fn double_room(&mut self, meter: &Meter) -> bool {
        let time_needed = TIME_TO_MOVE_A_BOARD * self.room as u32;
        if self.room >= MOST_BOARDS || meter.time_left().is_some_and(|left| left < time_needed) {
            return false;
        }
        self.room *= 2;
        self.memory = meter.lease_whole(self.room * meet::BYTES_PER_BOARD);
        self.memory.is_some()
    }
}
