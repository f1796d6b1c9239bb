//! A sliding puzzle as IDA* sees it. A tile is named by its goal, and a move by the cell that the
//! blank goes to.

use std::sync::Arc;

use super::cells::{Adjacency, CellSet, MOST_CELLS};
use super::database::Database;
use super::numbering::Placement;
use super::partition::{self, MOST_PARTS, MOST_VIEWS};
use crate::model::Size;
use crate::search::ida::{Lookup, Tree};
use crate::search::permutation;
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
    moves: Vec<[Moves; MOST_CELLS]>,
}

#[derive(Clone, Copy, Default)]
struct Moves {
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

/// A part after one of its tiles has slid.
struct Slid<'a> {
    part: usize,
    placement: Placement,
    distance: &'a u8,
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
            |blank| std::array::from_fn(|back| Moves::new(adjacency.around(blank), back));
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
                let distance = *part.database.distance(placement, part.pattern_cell(blank));
                sight.placements[index] = placement;
                sight.distances[index] = distance;
                sight.estimate += distance;
            }
        }
        root
    }
}

impl Moves {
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

impl View {
    /// Only the part of the tile that slides can change: for all others, the blank stays in its
    /// region.
    #[inline(always)]
    fn slide(&self, node: &Node, sight: &Sight, cell: u8) -> Slid<'_> {
        let index = usize::from(self.part_of_tile[node.tile(cell)]);
        let part = &self.parts[index];
        let from = part.pattern_cell(cell.into());
        let to = part.pattern_cell(node.blank.into());
        let placement = part.database.numbering.slide(sight.placements[index], from, to);
        Slid { part: index, placement, distance: part.database.distance(placement, from) }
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
    type Move = u8;

    #[inline]
    fn moves(&self, node: &Node) -> &[u8] {
        let moves = &self.moves[usize::from(node.blank)][usize::from(node.previous)];
        &moves.cells[..moves.len.into()]
    }

    fn views(&self) -> usize {
        self.views.len()
    }

    #[inline]
    fn estimator<'a>(&'a self, index: usize) -> impl Fn(&Node, u8) -> Lookup<'a> {
        let view = &self.views[index];
        move |node, cell| {
            let sight = &node.views[index];
            let slid = view.slide(node, sight, cell);
            Lookup { entry: slid.distance, known: sight.estimate_without(slid.part) }
        }
    }

    #[inline]
    fn child(&self, node: &Node, cell: u8) -> Node {
        let tile = node.tile(cell) as u64;
        let lifted = node.tiles ^ tile << (TILE_BITS * usize::from(cell));
        let tiles = lifted | tile << (TILE_BITS * usize::from(node.blank));
        let mut child = Node { tiles, blank: cell, previous: node.blank, views: node.views };
        for (sight, view) in child.views.iter_mut().zip(&self.views) {
            let slid = view.slide(node, sight, cell);
            sight.estimate = sight.estimate_without(slid.part) + slid.distance;
            sight.placements[slid.part] = slid.placement;
            sight.distances[slid.part] = *slid.distance;
        }
        child
    }

    /// Every tile is in some part, and a part's distance is 0 only at home.
    fn is_goal(&self, node: &Node) -> bool {
        node.estimate() == 0
    }
}
