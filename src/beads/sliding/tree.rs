//! A sliding puzzle as IDA* sees it. A tile is named by its goal.

use std::sync::Arc;

use super::cells::{Adjacency, CellSet, MOST_CELLS};
use super::database::Database;
use super::numbering::Placement;
use super::partition::{self, MOST_PARTS, MOST_VIEWS};
use crate::model::Size;
use crate::search::ida::{Lookup, Tree};
use crate::search::{permutation, scatter};
use crate::solver::Context;

const TILE_BITS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The tile in each cell, from the lowest bits. The blank's cell holds 0.
    tiles: u64,
    blank: u8,
    /// The cell that the blank came from; at a root, its own.
    previous: u8,
    views: [Sight; MOST_VIEWS],
}

/// A board as one view sees it.
#[derive(Clone, Copy, Default)]
struct Sight {
    placements: [Placement; MOST_PARTS],
    distances: [u8; MOST_PARTS],
    /// The sum of the distances.
    estimate: u8,
}

impl Node {
    #[inline]
    fn tile(&self, cell: u8) -> usize {
        (self.tiles >> (TILE_BITS * usize::from(cell))) as usize % MOST_CELLS
    }

    /// A number of moves that no solution from here can beat.
    pub fn estimate(&self) -> u8 {
        self.views.iter().map(|sight| sight.estimate).max().unwrap_or(0)
    }
}

pub struct SlideTree {
    views: Vec<View>,
    /// For each cell of the blank, and each that it may have come from: the moves but the way back.
    moves: Vec<[Exits; MOST_CELLS]>,
}

#[derive(Clone, Copy, Default)]
struct Exits {
    cells: [u8; 4],
    len: u8,
}

struct View {
    parts: Vec<Part>,
    part_of_tile: [u8; MOST_CELLS],
}

struct Part {
    tiles: CellSet,
    database: Arc<Database>,
    /// For each cell of the board, its index in the database's pattern.
    pattern_cells: [u8; MOST_CELLS],
}

/// A move, and what each view has found out about it. Only the part of the tile that slides can
/// change: for all others, the blank stays in its region.
#[derive(Clone, Copy, Default)]
pub struct TileMove {
    /// Where the blank goes.
    pub cell: u8,
    placements: [Placement; MOST_VIEWS],
    estimates: [u8; MOST_VIEWS],
}

impl SlideTree {
    /// The tree of a target whose blank is in the cell `blank_goal`, with parts of up to `part_cells`
    /// tiles. `None` if a database cannot be had.
    pub fn open(
        size: Size,
        blank_goal: usize,
        part_cells: usize,
        context: Context,
    ) -> Option<Self> {
        let mut views = Vec::new();
        for parts in partition::views(size, blank_goal, part_cells) {
            let mut view = View { parts: Vec::new(), part_of_tile: [0; MOST_CELLS] };
            for tiles in parts {
                for tile in tiles.cells() {
                    view.part_of_tile[tile] = view.parts.len() as u8;
                }
                let (pattern, indices) = partition::pattern_of(size, tiles, blank_goal);
                let database = Database::open(pattern, context.tables, context.meter)?;
                let pattern_cells =
                    std::array::from_fn(|cell| *indices.get(cell).unwrap_or(&0) as u8);
                view.parts.push(Part { tiles, database, pattern_cells });
            }
            views.push(view);
        }
        let adjacency = Adjacency::new(size);
        let moves_from =
            |blank| std::array::from_fn(|back| Exits::new(adjacency.around(blank), back));
        Some(Self { views, moves: (0..size.area()).map(moves_from).collect() })
    }

    /// The node of a board that can be solved, whose tiles have these goals.
    pub fn root(&self, goals: &[usize], blank: usize) -> Node {
        let mut root = Node { blank: blank as u8, previous: blank as u8, ..Node::default() };
        for (cell, &goal) in goals.iter().enumerate().filter(|&(cell, _)| cell != blank) {
            root.tiles |= (goal as u64) << (TILE_BITS * cell);
        }
        for (sight, view) in root.views.iter_mut().zip(&self.views) {
            for (index, part) in view.parts.iter().enumerate() {
                let placement = part.placement(goals);
                let state = part.database.numbering.state(placement, part.pattern_cell(blank));
                let distance = part.database.distances()[state];
                sight.placements[index] = placement;
                sight.distances[index] = distance;
                sight.estimate += distance;
            }
        }
        root
    }
}

impl Exits {
    fn new(neighbours: CellSet, back: usize) -> Self {
        let mut moves = Self::default();
        for cell in neighbours.cells().filter(|&cell| cell != back) {
            moves.cells[usize::from(moves.len)] = cell as u8;
            moves.len += 1;
        }
        moves
    }
}

impl Part {
    #[inline]
    fn pattern_cell(&self, cell: usize) -> usize {
        self.pattern_cells[cell].into()
    }

    /// Where the part stands in its pattern, on a board whose tiles have these goals.
    fn placement(&self, goals: &[usize]) -> Placement {
        let mut cells: Vec<usize> =
            (0..goals.len()).filter(|&cell| self.tiles.contains(goals[cell])).collect();
        cells.sort_unstable_by_key(|&cell| self.pattern_cells[cell]);
        let order: Vec<u8> = cells.iter().map(|&cell| self.pattern_cells[goals[cell]]).collect();
        Placement {
            cells: cells.iter().map(|&cell| self.pattern_cell(cell)).collect(),
            order: permutation::rank(&order) as u16,
        }
    }
}

impl Sight {
    #[inline]
    fn estimate_without(&self, part: usize) -> u8 {
        self.estimate - self.distances[part]
    }
}

impl Tree for SlideTree {
    type Node = Node;
    type Move = TileMove;

    #[inline]
    fn moves(&self, node: &Node) -> impl Iterator<Item = TileMove> {
        let moves = &self.moves[usize::from(node.blank)][usize::from(node.previous)];
        moves.cells[..moves.len.into()].iter().map(|&cell| TileMove { cell, ..TileMove::default() })
    }

    fn views(&self) -> usize {
        self.views.len()
    }

    #[inline]
    fn estimator<'a>(&'a self, view: usize) -> impl Fn(&Node, &mut TileMove) -> Lookup<'a> {
        assert!(view < MOST_VIEWS, "the nodes have this view");
        let View { parts, part_of_tile } = &self.views[view];
        move |node, step| {
            let sight = &node.views[view];
            let index = usize::from(part_of_tile[node.tile(step.cell)]);
            let part = &parts[index];
            let before = sight.placements[index];
            let from = part.pattern_cell(step.cell.into());
            let to = part.pattern_cell(node.blank.into());
            let slide = part.database.numbering.slide(before.cells, from, to);
            let order = slide.order(before.order);
            step.placements[view] = Placement { cells: slide.cells, order };
            let entry = &part.database.distances()[slide.state(order)];
            Lookup { entry, known: sight.estimate_without(index) }
        }
    }

    #[inline]
    fn note_estimate(step: &mut TileMove, view: usize, estimate: u8) {
        step.estimates[view] = estimate;
    }

    #[inline]
    fn child(&self, node: &Node, step: TileMove) -> Node {
        let tile = node.tile(step.cell);
        let mut child = Node { blank: step.cell, previous: node.blank, ..*node };
        for cell in [step.cell, node.blank] {
            child.tiles ^= (tile as u64) << (TILE_BITS * usize::from(cell));
        }
        for (index, view) in self.views.iter().enumerate() {
            let part = usize::from(view.part_of_tile[tile]);
            let estimate = step.estimates[index];
            let sight = &mut child.views[index];
            sight.placements[part] = step.placements[index];
            sight.distances[part] = estimate - node.views[index].estimate_without(part);
            sight.estimate = estimate;
        }
        child
    }

    /// Every tile is in some part, and a part's distance is 0 only at home.
    fn is_goal(&self, node: &Node) -> bool {
        node.estimate() == 0
    }

    #[inline]
    fn hash(node: &Node) -> u64 {
        scatter(scatter(node.tiles) ^ u64::from(node.blank))
    }
}
