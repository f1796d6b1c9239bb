//! The hauls of one shape of board, as a finite automaton that is filled in as it is used.
//!
//! Each *stage* settles one cell. A state is a stage and the held bead's cell. It has an edge for
//! each unsettled bead, which hauls that bead to the stage's cell.

use rustc_hash::FxHashMap;

use super::SMALL_CELLS;
use crate::beads::construct::finder::preference;
use crate::beads::construct::plain::{Plain, SingleHaul};
use crate::beads::construct::settler::{DeadEnd, Method};
use crate::beads::construct::to_last_cell;
use crate::model::{Cell, Neighbours, Path, Size, Step};
use crate::search::peel::{self, Line};
use crate::simd::{LANES, NO_LANE};

/// An edge has room for this many steps, which is enough for nearly every haul.
pub const EDGE_STEPS: usize = 24;

/// Edges are numbered through. Those of one state follow each other, one for each lane.
pub type EdgeNumber = u32;

/// One haul, or the picking up of a bead.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Transition {
    /// The first edge of the state that it leads to, or else [`UNKNOWN`] or [`SWAPPED`].
    pub next: EdgeNumber,
    pub moves: u16,
    /// Its steps, if there is room for them.
    pub steps: [Step; EDGE_STEPS],
}

/// The edge is not worked out yet.
pub const UNKNOWN: EdgeNumber = 0;
/// The bead cannot be brought to the cell: it is one of the last two, and they are swapped.
pub const SWAPPED: EdgeNumber = 1;

/// For one vector of the board after an edge, the lane that each bead was in before it.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Shuffle(pub [u8; LANES]);

/// What follows from the cell where the held bead is to end.
pub struct Ending {
    pub cell: Cell,
    /// Takes the target to the colour that each stage wants.
    pub wanted: [Shuffle; SMALL_CELLS / LANES],
    /// From the last cell, where settling leaves the held bead.
    pub steps: Vec<Step>,
}

impl Ending {
    fn new(size: Size, neighbours: Neighbours, cell: Cell) -> Self {
        let detour = to_last_cell(size, cell, neighbours);
        let mut target: Vec<u8> = (0..size.area() as u8).collect();
        detour.apply(size, &mut target);
        let mut wanted = [Shuffle([NO_LANE; LANES]); _];
        fill(&mut wanted, peel::order(size).map(|cell| target[size.index(cell)]));
        Self { cell, wanted, steps: detour.backwards().collect() }
    }
}

fn fill(shuffles: &mut [Shuffle], lanes: impl Iterator<Item = u8>) {
    for (source, lane) in shuffles.iter_mut().flat_map(|shuffle| &mut shuffle.0).zip(lanes) {
        *source = lane;
    }
}

/// All that a haul depends on, besides the bead that it fetches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    /// How many cells are settled.
    stage: usize,
    held: Cell,
}

struct State {
    position: Situation,
    first_edge: EdgeNumber,
    /// The cell of the bead in each lane, the best to fetch first.
    lanes: Vec<Cell>,
}

/// It holds geometry only, and nothing of any instance.
pub struct Automaton {
    pub size: Size,
    neighbours: Neighbours,
    /// The cell that is settled in each stage, as a line and an index. The last cell has no stage.
    stages: Vec<(Line, usize)>,
    /// By the cell where the held bead is to end.
    pub endings: Vec<Ending>,
    /// The first are one for each cell, row by row: they pick up its bead.
    pub edges: Vec<Transition>,
    /// For each edge, as many as the board has vectors.
    pub shuffles: Vec<Shuffle>,
    /// The steps of the edges that have no room for them.
    pub long_hauls: FxHashMap<EdgeNumber, Vec<Step>>,
    /// Room for the longest drag that the edges could make.
    pub drag: Vec<Step>,
    /// In the order of their edges.
    states: Vec<State>,
    first_edges: FxHashMap<Situation, EdgeNumber>,
}

impl Automaton {
    pub fn new(size: Size, neighbours: Neighbours) -> Self {
        let places_in = |line: Line| (0..line.len).map(move |index| (line, index));
        let mut stages: Vec<_> = peel::lines(size).flat_map(places_in).collect();
        stages.pop();
        let mut automaton = Self {
            size,
            neighbours,
            stages,
            endings: size.cells().map(|cell| Ending::new(size, neighbours, cell)).collect(),
            edges: Vec::new(),
            shuffles: Vec::new(),
            long_hauls: FxHashMap::default(),
            drag: Vec::new(),
            states: Vec::new(),
            first_edges: FxHashMap::default(),
        };
        automaton.add_edges(size.area());
        automaton
    }

    /// The vectors that a board takes.
    pub fn vectors(&self) -> usize {
        self.size.area().div_ceil(LANES)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const BYTES_PER_LONG_HAUL: usize = 128;
        size_of_val(&self.edges[..])
            + size_of_val(&self.shuffles[..])
            + self.long_hauls.len() * BYTES_PER_LONG_HAUL
    }

    /// Fills in an edge, by having the plain construction make its haul.
    #[cold]
    #[inline(never)]
    pub fn work_out(&mut self, edge: EdgeNumber, plain: &mut Plain) {
        let size = self.size;
        if (edge as usize) < size.area() {
            let path = Path { first: size.cell(edge as usize), steps: Vec::new() };
            let lanes: Vec<Cell> = size.cells().collect();
            return self.record(edge, &lanes, &path, 0);
        }
        let state = &self.states[self.states.partition_point(|state| state.first_edge <= edge) - 1];
        let Situation { stage, held } = state.position;
        let lanes = state.lanes.clone();
        let bead = lanes[(edge - state.first_edge) as usize];
        let (line, index) = self.stages[stage];
        let haul = SingleHaul { size, neighbours: self.neighbours, line, index, held, bead };
        match plain.single_haul(haul) {
            Some(steps) => self.record(edge, &lanes, &Path { first: held, steps }, stage + 1),
            None => self.edges[edge as usize].next = SWAPPED,
        }
    }

    /// Makes `edge` the drag `path`, from a board with these `lanes` to the state of `next_stage`.
    fn record(&mut self, edge: EdgeNumber, lanes: &[Cell], path: &Path, next_stage: usize) {
        let size = self.size;
        let mut lane_at = vec![NO_LANE; size.area()];
        for (lane, &cell) in lanes.iter().enumerate() {
            lane_at[size.index(cell)] = lane as u8;
        }
        let held = path.apply(size, &mut lane_at);
        let next = self.first_edge_of(Situation { stage: next_stage, held });

        if next_stage < self.stages.len() {
            let vectors = self.vectors();
            let state = &self.states[self.states.partition_point(|state| state.first_edge < next)];
            let sources = state.lanes.iter().map(|&cell| lane_at[size.index(cell)]);
            fill(&mut self.shuffles[edge as usize * vectors..][..vectors], sources);
        }

        let mut steps = [Step::default(); EDGE_STEPS];
        if let Some(room) = steps.get_mut(..path.moves()) {
            room.copy_from_slice(&path.steps);
        } else {
            self.long_hauls.insert(edge, path.steps.clone());
        }
        self.edges[edge as usize] = Transition { next, moves: path.moves() as u16, steps };
        let longest_drag = size.area() * path.moves().max(EDGE_STEPS);
        self.drag.resize(longest_drag.max(self.drag.len()), Step::default());
    }

    /// Adds the state of this position if it is new.
    fn first_edge_of(&mut self, position: Situation) -> EdgeNumber {
        if let Some(&first_edge) = self.first_edges.get(&position) {
            return first_edge;
        }
        let first_edge = self.edges.len() as EdgeNumber;
        self.first_edges.insert(position, first_edge);
        if position.stage < self.stages.len() {
            let lanes = self.beads_by_preference(position);
            self.add_edges(lanes.len());
            self.states.push(State { position, first_edge, lanes });
        }
        first_edge
    }

    fn add_edges(&mut self, count: usize) {
        self.edges.resize(self.edges.len() + count, Transition::default());
        self.shuffles.resize(self.edges.len() * self.vectors(), Shuffle([NO_LANE; LANES]));
    }

    /// The cells of the unsettled beads, in the order in which the plain construction would take
    /// them for the next cell.
    fn beads_by_preference(&self, position: Situation) -> Vec<Cell> {
        let Situation { stage, held } = position;
        let mut beads: Vec<Cell> =
            peel::order(self.size).skip(stage).filter(|&cell| cell != held).collect();
        let (line, index) = self.stages[stage];
        if Method::of(self.neighbours, line, index) == Method::DeadEnd {
            // The held bead first steps out of the dead end, which puts the door's bead there.
            let DeadEnd { end, door, porch } = DeadEnd::of(line);
            let in_place = if held == end { door } else { end };
            let held = if held == end { door } else { held };
            beads.sort_by_cached_key(|&bead| (bead != in_place, preference(bead, porch, held)));
        } else {
            beads.sort_by_cached_key(|&bead| preference(bead, line.cell(index), held));
        }
        beads
    }
}
