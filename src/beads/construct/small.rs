//! The construction for boards of up to 32 cells, as a finite automaton.
//!
//! On one shape, a haul depends only on the cell being settled, the held bead's cell and the
//! hauled bead's cell. So each is worked out once and kept as its steps and a shuffle of the
//! board. The shuffle also sorts the board by nearness to the next cell, which makes the nearest
//! bead of a colour the first one.

use rustc_hash::FxHashMap;

use super::Task;
use super::drag::{Drag, Ground};
use super::stock::{ByBead, fetch_cost};
use crate::model::{Cell, Colour, Neighbours, Path, Search, Shade, Size, Step};
use crate::search::peel;
use crate::simd::{self, LANES, Lanes, NO_LANE};

const MAX_SIDE: usize = 8;
/// No haul on these shapes takes more moves.
const MAX_STEPS: usize = 29;

/// One haul: a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Edge {
    shuffle: [u8; LANES],
    steps: [Step; MAX_STEPS],
    len: u8,
    /// Never the first node, so 0 means "not worked out yet".
    next: u16,
}

struct Node {
    settled: usize,
    held: Cell,
    /// The cell that each lane of the board stands for.
    lanes: Vec<Cell>,
}

struct Automaton {
    size: Size,
    order: Vec<Cell>,
    /// The target cell whose colour each edge looks for: the last, to hold, then the order.
    wanted: Vec<u8>,
    /// The first node is the board before a bead is picked up.
    nodes: Vec<Node>,
    /// `LANES` edges per node.
    edges: Vec<Edge>,
    numbers: FxHashMap<(usize, Cell), u16>,
}

/// The automata of the shapes met so far. They hold geometry only, nothing of any instance.
#[derive(Default)]
pub struct SmallBoards {
    automata: FxHashMap<Size, Automaton>,
    ground: Ground,
    stock: ByBead,
}

impl SmallBoards {
    pub fn fit(size: Size) -> bool {
        !size.is_line() && size.area() <= LANES && size.rows.max(size.cols) <= MAX_SIDE
    }

    /// Solves with 8 neighbours. False if the boards' colours differ, or any is above 254.
    pub fn solve(
        &mut self,
        size: Size,
        start: &[Colour],
        target: &[Colour],
        path: &mut Path,
    ) -> bool {
        let (Some(start), Some(target)) = (to_lanes(start), to_lanes(target)) else { return false };
        let automaton = self.automata.entry(size).or_insert_with(|| Automaton::new(size));
        loop {
            match simd::dispatch(Run { automaton, start: &start, target: &target, path }) {
                Outcome::Solved => return true,
                Outcome::ColourMissing => return false,
                Outcome::EdgeMissing(edge) => {
                    automaton.work_out(edge, &mut self.ground, &mut self.stock)
                }
            }
        }
    }
}

/// Colours count from 1 here, because a shuffle leaves 0 in the lanes of settled cells.
fn to_lanes(colours: &[Colour]) -> Option<[u8; LANES]> {
    let mut lanes = [0; LANES];
    let mut too_large = false;
    for (lane, &colour) in lanes.iter_mut().zip(colours) {
        *lane = (colour as u8).wrapping_add(1);
        too_large |= colour >= u8::MAX.into();
    }
    (!too_large).then_some(lanes)
}

enum Outcome {
    Solved,
    ColourMissing,
    EdgeMissing(usize),
}

struct Run<'a> {
    automaton: &'a Automaton,
    start: &'a [u8; LANES],
    target: &'a [u8; LANES],
    path: &'a mut Path,
}

impl simd::Work for Run<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self, cpu: L) -> Outcome {
        let Automaton { wanted, edges, nodes, .. } = self.automaton;
        let mut steps = [Step::default(); LANES * MAX_STEPS];
        let (mut board, mut node, mut len) = (cpu.load(self.start), 0, 0);
        for &cell in wanted {
            let lane = cpu.find(board, self.target[usize::from(cell) % LANES]);
            if lane == LANES {
                return Outcome::ColourMissing;
            }
            let edge = &edges[node * LANES + lane];
            if edge.next == 0 {
                return Outcome::EdgeMissing(node * LANES + lane);
            } else if node == 0 {
                self.path.first = nodes[0].lanes[lane];
            }
            steps[len..len + MAX_STEPS].copy_from_slice(&edge.steps);
            len += usize::from(edge.len);
            board = cpu.shuffle(&[board], &edge.shuffle);
            node = usize::from(edge.next);
        }
        self.path.steps.clear();
        self.path.steps.extend_from_slice(&steps[..len]);
        Outcome::Solved
    }
}

impl Automaton {
    fn new(size: Size) -> Self {
        let order: Vec<Cell> = peel::order(size).collect();
        let mut wanted: Vec<u8> = order.iter().map(|&cell| size.index(cell) as u8).collect();
        wanted.rotate_right(1);
        let first = Node { settled: 0, held: order[0], lanes: size.cells().collect() };
        Self {
            size,
            order,
            wanted,
            nodes: vec![first],
            edges: vec![Edge::default(); LANES],
            numbers: FxHashMap::default(),
        }
    }

    /// Records one edge by running the general construction on a board that marks its bead.
    fn work_out(&mut self, edge: usize, ground: &mut Ground, stock: &mut ByBead) {
        let (size, from) = (self.size, edge / LANES);
        let Node { settled, held, ref lanes } = self.nodes[from];
        let bead = lanes[edge % LANES];
        let mut path = Path { first: if from == 0 { bead } else { held }, steps: Vec::new() };
        if from != 0 {
            let start: Vec<Shade> = size.cells().map(|cell| Shade::from(cell == bead)).collect();
            let (neighbours, search) = (Neighbours::Eight, Search::Auto);
            let task = Task {
                size,
                neighbours,
                search,
                start: &start,
                target: &[],
                shades: 2,
                held,
                cells: 0,
            };
            let tally = &mut ();
            let mut drag = Drag::begin(task, ground, stock, &mut path.steps, tally);
            self.order[..settled].iter().for_each(|&cell| drag.wall(cell));
            drag.settle(self.order[settled], 1);
        }
        let mut lane_at = vec![NO_LANE; size.area()];
        lanes.iter().enumerate().for_each(|(lane, &cell)| lane_at[size.index(cell)] = lane as u8);
        let held = path.apply(size, &mut lane_at);
        let next = self.node(settled + usize::from(from != 0), held);

        let edge = &mut self.edges[edge];
        *edge = Edge { shuffle: [NO_LANE; LANES], len: path.moves() as u8, next, ..*edge };
        edge.steps[..path.moves()].copy_from_slice(&path.steps);
        for (source, &cell) in edge.shuffle.iter_mut().zip(&self.nodes[usize::from(next)].lanes) {
            *source = lane_at[size.index(cell)];
        }
    }

    fn node(&mut self, settled: usize, held: Cell) -> u16 {
        *self.numbers.entry((settled, held)).or_insert_with(|| {
            let goal = self.order[settled];
            let mut lanes: Vec<Cell> =
                self.order[settled..].iter().copied().filter(|&cell| cell != held).collect();
            lanes.sort_by_key(|&cell| {
                (fetch_cost(cell.offset_to(goal)), cell.squared_distance(held))
            });
            self.nodes.push(Node { settled, held, lanes });
            self.edges.resize(self.nodes.len() * LANES, Edge::default());
            self.nodes.len() as u16 - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_haul_of_every_shape_fits_an_edge() {
        let (mut ground, mut stock) = Default::default();
        let sizes = (1..=LANES).flat_map(|rows| (1..=LANES).map(move |cols| Size::new(rows, cols)));
        for size in sizes.filter(|&size| SmallBoards::fit(size)) {
            let mut automaton = Automaton::new(size);
            let mut node = 0;
            while node < automaton.nodes.len() {
                for edge in (node * LANES..).take(automaton.nodes[node].lanes.len()) {
                    automaton.work_out(edge, &mut ground, &mut stock);
                    assert_ne!(automaton.edges[edge].next, 0);
                }
                node += 1;
            }
        }
    }
}
