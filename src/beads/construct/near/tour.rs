//! Mending scattered damage by a tour that leaves no trace.
//!
//! Any moves can be taken back by making them in reverse. If two beads are swapped in between,
//! those two alone stay changed. That is used twice over:
//!
//! ```text
//!  walk to some wrong beads
//!      gather them in a corner,  swap them there,  take back the gathering
//!  walk on to the next
//!      gather,  swap,  take back
//!  take back the whole walk
//! ```
//!
//! So the moves grow with the distances between wrong cells, and not with the area that they span.

use super::swaps::{self, Swap};
use super::{Damage, retrace};
use crate::beads::construct::{Constructor, Region, Task, straight_path};
use crate::beads::rectangle::Rectangle;
use crate::beads::solvability::Grip;
use crate::model::{BeadRules, Cell, Meter, Neighbours, Path, Search, Shade, Size, Step};
use crate::search::peel;

/// Swaps are made two at a time, since with 4 neighbours a single one cannot be.
const SWAPS_PER_STOP: usize = 2;
/// In a window of up to this many cells, beads are swapped where they lie.
const CLOSE_TOGETHER: usize = 9;
/// The nodes that a search for the shortest way to swap them may take.
const NODES_PER_STOP: usize = 1000;

/// A low guess at the moves of a tour, from the steps between the cells that it swaps.
pub fn moves_for(steps: usize, neighbours: Neighbours) -> usize {
    steps * if neighbours == Neighbours::Eight { 10 } else { 15 }
}

/// A drag with this grip that solves the board, unless parity forbids it or it would take
/// `most_moves` or more. The board must be no line, and its colours those of the target.
pub fn tour(
    constructor: &mut Constructor,
    damage: &Damage,
    grip: Grip,
    most_moves: usize,
    meter: &Meter,
) -> Option<Path> {
    let Damage { size, rules, target, .. } = *damage;
    // The tour ends where it begins, so the held bead first goes to its own place.
    let mut path = straight_path(size.cell(grip.from), size.cell(grip.to), rules.neighbours);
    let mut start = damage.start.to_vec();
    let held = path.apply(size, &mut start);
    let damage = Damage::new(size, rules, &start, target);

    let rings = swaps::rings(&damage, meter);
    let links = rings.iter().flat_map(|ring| ring.windows(2));
    let steps = links.map(|link| rules.neighbours.distance(link[0], link[1]) as usize).sum();
    if moves_for(steps, rules.neighbours) >= most_moves {
        return None;
    }
    let mut swaps = swaps::in_order(rings, held);
    if !swaps::make_even(&mut swaps, &damage, held) {
        return None;
    }

    let mut walk = Itinerary::new(size, held);
    for swaps in swaps.chunks(SWAPS_PER_STOP) {
        let way = walk.go_next_to(swaps[0][0], rules.neighbours);
        append_cancelling(&mut path.steps, way);
        let swaps = swaps.iter().map(|swap| swap.map(|cell| walk.now_at(cell))).collect();
        let stop = Stop { size, neighbours: rules.neighbours, held: walk.held, swaps, meter };
        append_cancelling(&mut path.steps, stop.moves(constructor));
        if path.moves() + walk.path.moves() >= most_moves || meter.budget().is_cancelled() {
            return None;
        }
    }
    append_cancelling(&mut path.steps, walk.path.backwards());
    (path.moves() < most_moves).then_some(path)
}

/// Appends steps, and drops each that undoes the one before it together with that one.
fn append_cancelling(steps: &mut Vec<Step>, more: impl IntoIterator<Item = Step>) {
    for step in more {
        if steps.pop_if(|last| *last == step.reversed()).is_none() {
            steps.push(step);
        }
    }
}

/// The walk from stop to stop, and how it has shifted the beads.
struct Itinerary {
    size: Size,
    path: Path,
    held: Cell,
    /// For each cell, the cell that its bead returns to when the walk is taken back.
    home_of: Vec<Cell>,
    /// The inverse of that.
    away_at: Vec<Cell>,
}

impl Itinerary {
    fn new(size: Size, held: Cell) -> Self {
        let cells: Vec<Cell> = size.cells().collect();
        let path = Path { first: held, steps: Vec::new() };
        Self { size, path, held, home_of: cells.clone(), away_at: cells }
    }

    /// Where the bead that returns to `home` is now.
    fn now_at(&self, home: Cell) -> Cell {
        self.away_at[self.size.index(home)]
    }

    /// Walks up to the bead that returns to `home`, and gives the steps.
    fn go_next_to(&mut self, home: Cell, neighbours: Neighbours) -> Vec<Step> {
        let size = self.size;
        let mut steps = straight_path(self.held, self.now_at(home), neighbours).steps;
        steps.pop();
        for &step in &steps {
            let left = self.held;
            self.held = left.after(step);
            self.home_of.swap(size.index(left), size.index(self.held));
            self.away_at[size.index(self.home_of[size.index(left)])] = left;
        }
        self.path.steps.extend(&steps);
        steps
    }
}

/// Swaps to make, with everything else left as it is, the held bead included.
struct Stop<'a> {
    size: Size,
    neighbours: Neighbours,
    held: Cell,
    swaps: Vec<Swap>,
    meter: &'a Meter,
}

impl Stop<'_> {
    fn moves(mut self, constructor: &mut Constructor) -> Vec<Step> {
        if self.window().size().area() <= CLOSE_TOGETHER {
            return self.swap_in_place(constructor);
        }
        let gathering = self.gather(constructor);
        let mut steps = gathering.steps.clone();
        append_cancelling(&mut steps, self.swap_in_place(constructor));
        append_cancelling(&mut steps, gathering.backwards());
        steps
    }

    /// The cells involved, and enough besides for the held bead to get round them.
    fn window(&self) -> Rectangle {
        let window = Rectangle::around(self.swaps.iter().flatten().copied().chain([self.held]));
        if window.size().is_line() { window.grown(1, self.size) } else { window }
    }

    /// Hauls the beads to the first cells of the window, and notes where they and the held bead are
    /// then.
    fn gather(&mut self, constructor: &mut Constructor) -> Path {
        const GATHERED: Shade = 1;
        let window = self.window();
        let size = window.size();
        let mut start = vec![0; size.area()];
        for &cell in self.swaps.iter().flatten() {
            start[size.index(window.inner(cell))] = GATHERED;
        }
        let cells = start.iter().filter(|&&shade| shade == GATHERED).count();
        let mut target = vec![0; size.area()];
        for cell in peel::order(size).take(cells) {
            target[size.index(cell)] = GATHERED;
        }
        let task = Task {
            size,
            neighbours: self.neighbours,
            search: Search::Auto,
            start: &start,
            target: &target,
            shades: 2,
            held: window.inner(self.held),
            cells,
        };
        let mut path = Path::default();
        constructor.settle(task, &mut path, &mut ());

        path.first = self.held;
        for next in path.cells().skip(1) {
            for cell in self.swaps.iter_mut().flatten().filter(|cell| **cell == next) {
                *cell = self.held;
            }
            self.held = next;
        }
        path
    }

    /// Solves the window as a board of distinct beads, whose target is its start after the swaps.
    fn swap_in_place(&self, constructor: &mut Constructor) -> Vec<Step> {
        let window = self.window();
        let size = window.size();
        let start: Vec<Shade> = (0..size.area() as Shade).collect();
        let mut target = start.clone();
        for swap in &self.swaps {
            let [one, other] = swap.map(|cell| size.index(window.inner(cell)));
            target.swap(one, other);
        }
        if start == target {
            return Vec::new();
        }
        let rules = BeadRules { neighbours: self.neighbours, hold: Some(window.inner(self.held)) };
        if let Some(path) = retrace(&Damage::new(size, rules, &start, &target), NODES_PER_STOP) {
            return path.steps;
        }
        let mut path = Path::default();
        let meter = self.meter;
        let region = Region {
            size,
            rules,
            start: &start,
            target: &target,
            search: Search::Auto,
            mixes: false,
            meter,
        };
        let outcome = constructor.solve_region(region, &mut path, &mut ());
        outcome.expect("with 4 neighbours the swaps are two, which is an even permutation");
        path.steps
    }
}
