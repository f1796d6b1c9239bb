//! The tree of moves behind a beam's states, with its dead branches cut away.
//!
//! ```text
//! root ── trunk ──┬── link ──┬── link   living state
//!                 │          └── link   living state
//!                 └── link ───── link   dead: dropped by the next pruning
//! ```

/// A place in the tree: an index into the links, or a root's number with `ROOT` set.
pub type Node = u32;

const ROOT: Node = 1 << 31;
/// Below this many links, pruning is not worth its time.
const FEW_LINKS: usize = 1 << 14;
/// The room for each state of the beam. Branches die so fast that a third of it is typical.
const LINKS_PER_STATE: usize = 32;
/// The widest beam whose links can all be told from roots.
pub const MOST_STATES: usize = ROOT as usize / (2 * LINKS_PER_STATE);

/// The way to one of a beam's states.
pub struct Trail<M> {
    /// The number of the state that it starts from.
    pub root: usize,
    pub moves: Vec<M>,
}

#[derive(Clone, Copy)]
struct HistoryLink<M> {
    parent: Node,
    step: M,
}

pub struct History<M> {
    /// The moves that all living states share. The links hang from its end.
    trunk: Vec<M>,
    /// A parent always stands before its children.
    links: Vec<HistoryLink<M>>,
    room: usize,
    links_after_pruning: usize,
    /// While pruning: for each link, first the living states below it, then its new name.
    scratch: Vec<u32>,
}

/// The node of the root with this number.
pub fn root(number: usize) -> Node {
    ROOT | number as Node
}

fn is_root(node: Node) -> bool {
    node & ROOT != 0
}

impl<M: Copy> History<M> {
    pub const BYTES_PER_STATE: usize =
        LINKS_PER_STATE * (size_of::<HistoryLink<M>>() + size_of::<u32>());

    pub fn new(width: usize) -> Self {
        let room = FEW_LINKS + LINKS_PER_STATE * width;
        Self {
            trunk: Vec::new(),
            links: Vec::with_capacity(room),
            room,
            links_after_pruning: 0,
            scratch: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.trunk.clear();
        self.links.clear();
        self.links_after_pruning = 0;
    }

    #[inline]
    pub fn extend(&mut self, parent: Node, step: M) -> Node {
        self.links.push(HistoryLink { parent, step });
        self.links.len() as Node - 1
    }

    pub fn trail(&self, mut node: Node) -> Trail<M> {
        let mut moves = self.trunk.clone();
        while !is_root(node) {
            let link = self.links[node as usize];
            moves.push(link.step);
            node = link.parent;
        }
        moves[self.trunk.len()..].reverse();
        Trail { root: (node ^ ROOT) as usize, moves }
    }

    /// Whether to prune before a level of this width is added.
    pub fn needs_pruning(&self, width: usize) -> bool {
        let has_grown = self.links.len() >= FEW_LINKS + 3 * self.links_after_pruning;
        has_grown || self.links.len() + width > self.room
    }

    /// Whether the living branches alone take most of the room.
    pub fn is_crowded(&self) -> bool {
        4 * self.links_after_pruning > 3 * self.room
    }

    /// Drops every link that leads to no living slot, and renames those slots' nodes.
    pub fn prune(&mut self, nodes: &mut [Node], living: &[u32]) {
        self.count_descendants(nodes, living);
        let mut kept = 0;
        for index in 0..self.links.len() {
            let descendants = self.scratch[index] as usize;
            if descendants == 0 {
                continue;
            }
            let mut link = self.links[index];
            if !is_root(link.parent) {
                link.parent = self.scratch[link.parent as usize];
            }
            if descendants == living.len() {
                self.trunk.push(link.step);
                self.scratch[index] = link.parent;
            } else {
                self.links[kept] = link;
                self.scratch[index] = kept as Node;
                kept += 1;
            }
        }
        self.links.truncate(kept);
        self.links_after_pruning = kept;
        for &slot in living {
            let node = &mut nodes[slot as usize];
            *node = self.scratch[*node as usize];
        }
    }

    fn count_descendants(&mut self, nodes: &[Node], living: &[u32]) {
        let counts = &mut self.scratch;
        counts.clear();
        counts.reserve_exact(self.links.len());
        counts.resize(self.links.len(), 0);
        for &slot in living {
            counts[nodes[slot as usize] as usize] = 1;
        }
        for (index, link) in self.links.iter().enumerate().rev() {
            if !is_root(link.parent) {
                counts[link.parent as usize] += counts[index];
            }
        }
    }
}
