//! Steers a beam through the mixing and the sweep of one board.

use super::hills;
use super::landscape::{Beads, Index};
use super::potential::{UNIT, slope};
use crate::beads::construct::{Constructor, Task};
use crate::model::{Meter, Neighbours, Path, Search, Shade, Step};
use crate::search::beam::Beam;

/// Mixing ends at this mean potential: beads are then a step or two from their goals.
const MIXED: i64 = UNIT * 5 / 2;
/// What a move towards settling the next cell is worth at first.
const FIRST_PULL: i64 = UNIT * 7 / 10;

pub struct Sweeper<'a, I: Index> {
    beads: Beads<I>,
    beam: Beam<Beads<I>>,
    width: usize,
    /// The moves before the beam's root.
    steps: Vec<Step>,
    moves_left: usize,
    meter: &'a Meter,
}

impl<'a, I: Index> Sweeper<'a, I> {
    pub fn new(
        beads: Beads<I>,
        (goals, held): (&[usize], usize),
        width: usize,
        moves_left: usize,
        meter: &'a Meter,
    ) -> Self {
        let (head, cells) = beads.state(goals, held);
        Self {
            beads,
            beam: Beam::rooted(width, head, &cells),
            width,
            steps: Vec::new(),
            moves_left,
            meter,
        }
    }

    pub fn into_steps(mut self) -> Vec<Step> {
        self.steps.extend(self.beam.best_moves().1);
        self.steps
    }

    fn may_go_on(&mut self) -> bool {
        self.moves_left = self.moves_left.saturating_sub(1);
        self.moves_left > 0 && self.beam.best().0.potential > 0 && !self.meter.has_run_out()
    }

    /// Lowers the potential all over the board, for as long as that pays.
    pub fn mix(&mut self) {
        let size = self.beads.size;
        let cells = size.area() as i64;
        let low_enough = if self.beads.neighbours == Neighbours::Eight { MIXED } else { 2 * MIXED };
        let mut potential = self.beam.best().0.potential;
        // Gains are poor until the hills have filled the first hollows, which grow with the board.
        let (mut poor_rounds, patience) = (0, 3.max(size.area().isqrt() / 8));
        while potential > low_enough * cells && poor_rounds < patience {
            let (levels, slope) = (cells / 4, slope(potential / cells));
            // Hills outlast the hollows that they fill, and on a large board very many pile up.
            let height = slope * (1800 / cells.isqrt()).clamp(20, 60) / 100;
            for _ in 0..levels {
                if !(self.may_go_on() && self.beam.advance(&self.beads)) {
                    break;
                }
                hills::raise(
                    &mut self.beads.ground,
                    size,
                    size.cell(self.beam.best().0.held as usize),
                    height,
                );
            }
            let before = std::mem::replace(&mut potential, self.beam.best().0.potential);
            poor_rounds =
                if (before - potential) * 8 < levels * slope { poor_rounds + 1 } else { 0 };
        }
        self.beads.ground.fill(0);
    }

    /// Settles cell after cell, and says whether that reached the target.
    pub fn sweep(&mut self, constructor: &mut Constructor) -> bool {
        let patience = 4 * (self.beads.size.rows + self.beads.size.cols) as i64;
        let (mut settled, mut idle) = (0, 0);
        while self.may_go_on() {
            // The longer a cell takes, the more it matters, or the beam could circle for ever.
            self.beads.pull = FIRST_PULL + idle;
            let moved = self.beam.advance(&self.beads);
            let head = self.beam.best().0;
            idle = if head.settled > settled { 0 } else { idle + 1 };
            settled = settled.max(head.settled);
            if head.potential > 0 && (!moved || idle > patience || self.beads.is_dead_end(settled))
            {
                (settled, idle) = (settled + 1, 0);
                if !self.construct(constructor, settled) {
                    break;
                }
            }
        }
        self.beam.best().0.potential == 0
    }

    /// Has the construction settle the first cells from the best state, and starts the beam again
    /// from there. False if the goals turn out to have the wrong parity.
    fn construct(&mut self, constructor: &mut Constructor, settled: u32) -> bool {
        let (size, neighbours) = (self.beads.size, self.beads.neighbours);
        let (head, cells) = self.beam.best();
        let mut goals: Vec<Shade> =
            cells[..size.area()].iter().map(|goal| goal.get() as Shade).collect();
        let (target, held): (Vec<Shade>, _) =
            ((0..size.area() as Shade).collect(), size.cell(head.held as usize));
        let task = Task {
            size,
            neighbours,
            search: Search::Auto,
            start: &goals,
            target: &target,
            shades: size.area(),
            held,
            cells: settled as usize,
        };
        let mut haul = Path::default();
        let possible = constructor.settle(task, &mut haul, &mut ());
        let held = size.index(haul.apply(size, &mut goals));
        self.steps.extend(self.beam.best_moves().1.into_iter().chain(haul.steps));
        let (mut head, cells) =
            self.beads.state(&goals.iter().map(|&goal| goal as usize).collect::<Vec<_>>(), held);
        head.settled = settled;
        self.beam = Beam::rooted(self.width, head, &cells);
        possible
    }
}
