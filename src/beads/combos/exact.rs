//! Exact search: every drag of one move, then of two, and so on.

use super::bitboard::{Bit, Bitboard, CellSet, Kind, bits, column};
use super::columns::{ColumnDistances, Histogram};
use super::problem::{KINDS, Problem, ScoredDrag};
use crate::model::{Meter, OutOfTime};

/// Shorter drags are so few that trying them all is quicker than building the tables that prune.
const FIRST_PRUNED_LENGTH: u32 = 8;

/// Iterative deepening that can be put down and taken up again.
pub struct Deepening<'a, const PLANES: usize> {
    problem: &'a Problem,
    meter: &'a Meter,
    /// The moves of the drags that are being tried. No shorter drag beats the best.
    length: u32,
    /// The first cells that are still to be tried at this length.
    untried: CellSet,
    /// For each matching kind. Empty until they are needed.
    tables: Vec<ColumnTables>,
    nodes: u64,
}

/// The column distances of one kind.
struct ColumnTables {
    if_held: ColumnDistances,
    otherwise: ColumnDistances,
}

impl<'a, const PLANES: usize> Deepening<'a, PLANES> {
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        Self { problem, meter, length: 1, untried: problem.holds, tables: Vec::new(), nodes: 0 }
    }

    /// No drag of fewer moves than this is better than the best.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The nodes that it has expanded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether every drag has been tried.
    pub fn is_complete(&self) -> bool {
        // A drag never turns back, since that only undoes a move. On a line, it soon has to stop.
        let size = self.problem.size;
        self.length > self.problem.max_moves || size.is_line() && self.length >= size.area() as u32
    }

    /// Tries the drags from one more first cell, and puts any that is better in place of `best`.
    pub fn advance(&mut self, best: &mut ScoredDrag) -> Result<(), OutOfTime> {
        let first = bits(self.untried).next().expect("some bead may be picked up");
        let needs_every_triple = best.combos_to_beat(self.length) == self.problem.triples();
        if needs_every_triple && self.length >= FIRST_PRUNED_LENGTH && self.tables.is_empty() {
            self.build_tables();
        }
        let tables = if needs_every_triple { &self.tables[..] } else { &[] };
        let nodes_before = self.meter.nodes();
        DepthFirstPass::new(self, tables, first, best).run()?;
        self.nodes += self.meter.nodes() - nodes_before;
        self.untried ^= 1 << first;
        if self.untried == 0 {
            self.untried = self.problem.holds;
            self.length += 1;
        }
        Ok(())
    }

    fn build_tables(&mut self) {
        let size = self.problem.size;
        for &beads in &self.problem.counts[1..] {
            self.tables.push(ColumnTables {
                if_held: ColumnDistances::new(size, beads, true),
                otherwise: ColumnDistances::new(size, beads, false),
            });
        }
    }
}

/// Where the beads of one kind stand, the held one aside, and how many columns they have to go.
#[derive(Clone, Copy, Default)]
struct KindStanding<'a> {
    table: Option<&'a ColumnDistances>,
    histogram: Histogram,
    distance: u32,
}

/// A drag that is under way.
#[derive(Clone, Copy)]
struct Node<const PLANES: usize> {
    board: Bitboard<PLANES>,
    held: Bit,
    /// The cells that are not worth moving to.
    barred: CellSet,
    moves_left: u32,
    /// The sum of the standings' distances.
    distance: u32,
}

/// A depth-first search through the drags of one length from one cell.
struct DepthFirstPass<'a, const PLANES: usize> {
    problem: &'a Problem,
    meter: &'a Meter,
    length: u32,
    standings: [KindStanding<'a>; KINDS],
    /// The drag so far.
    cells: Vec<Bit>,
    best: &'a mut ScoredDrag,
}

impl<'a, const PLANES: usize> DepthFirstPass<'a, PLANES> {
    fn new(
        deepening: &Deepening<'a, PLANES>,
        tables: &'a [ColumnTables],
        first: Bit,
        best: &'a mut ScoredDrag,
    ) -> Self {
        let Deepening { problem, meter, length, .. } = *deepening;
        let board = problem.start::<PLANES>();
        let mut standings = [KindStanding::default(); KINDS];
        for (kind, tables) in problem.matching_kinds().zip(tables) {
            let table = if kind == board.kind(first) { &tables.if_held } else { &tables.otherwise };
            let histogram = Histogram::of(board.cells_of(kind) & !(1 << first));
            standings[usize::from(kind)] =
                KindStanding { table: Some(table), histogram, distance: table.get(histogram) };
        }
        Self { problem, meter, length, standings, cells: vec![first], best }
    }

    fn run(mut self) -> Result<(), OutOfTime> {
        let board = self.problem.start::<PLANES>();
        let held = self.cells[0];
        self.search(Node {
            board,
            held,
            // A first move onto a bead of the same kind only does what picking that one up does.
            barred: board.cells_of(board.kind(held)) & self.problem.holds,
            moves_left: self.length,
            distance: self.standings.iter().map(|standing| standing.distance).sum(),
        })
    }

    fn search(&mut self, node: Node<PLANES>) -> Result<(), OutOfTime> {
        self.meter.spend(1)?;
        for next in bits(self.problem.neighbours[usize::from(node.held)] & !node.barred) {
            let kind = node.board.kind(next);
            let before = self.standings[usize::from(kind)];
            let after = self.standing_after_move(kind, next, node.held);
            let distance = node.distance + after.distance - before.distance;
            if distance >= node.moves_left {
                continue;
            }
            let board = node.board.swapped(node.held, next);
            self.cells.push(next);
            if node.moves_left == 1 {
                self.judge(board);
            } else {
                self.standings[usize::from(kind)] = after;
                let moves_left = node.moves_left - 1;
                self.search(Node {
                    board,
                    held: next,
                    barred: 1 << node.held,
                    moves_left,
                    distance,
                })?;
                self.standings[usize::from(kind)] = before;
            }
            self.cells.pop();
        }
        Ok(())
    }

    #[inline]
    fn standing_after_move(&self, kind: Kind, from: Bit, to: Bit) -> KindStanding<'a> {
        let mut standing = self.standings[usize::from(kind)];
        if let Some(table) = standing.table.filter(|_| column(from) != column(to)) {
            standing.histogram = standing.histogram.after_move(from, to);
            standing.distance = table.get(standing.histogram);
        }
        standing
    }

    #[inline]
    fn judge(&mut self, board: Bitboard<PLANES>) {
        let combos = board.cascade().combos;
        if combos >= self.best.combos_to_beat(self.length) {
            *self.best = ScoredDrag { cells: self.cells.clone(), combos };
        }
    }
}
