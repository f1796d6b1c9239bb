//! The puzzle as the beam sees it. A turn is scored by the edges that it changes, without being
//! made.

use super::mechanism::{Mechanism, Spin};
use super::motion::{MOST_POSES, Motion, Pose, undoing};
use super::pairs::{Edge, PairScores, edges};
use super::tiles::Tiles;
use crate::search::beam::{Offers, SearchSpace};

#[derive(Clone, Copy)]
pub struct State {
    pub tiles: Tiles,
    pub score: u32,
    last: Spin,
}

/// How to score one edge after a motion: by the tiles now in two cells, each with a tilt added.
#[derive(Clone, Copy)]
struct EdgeScorer {
    square: u32,
    first: Pose,
    second: Pose,
}

/// The edges that one block's turns change.
struct BlockLookups {
    before: Vec<EdgeScorer>,
    turns: Vec<TurnLookups>,
}

struct TurnLookups {
    turn: Spin,
    after: Vec<EdgeScorer>,
}

/// For each cell and added tilt, the code of a board's tile.
type Codes = [u8; MOST_POSES];

pub struct PairSpace<'a> {
    mechanism: &'a Mechanism,
    scores: &'a PairScores,
    whole_board: Vec<EdgeScorer>,
    blocks: Vec<BlockLookups>,
}

impl<'a> PairSpace<'a> {
    pub fn new(mechanism: &'a Mechanism, scores: &'a PairScores) -> Self {
        let edges = edges(mechanism.shape);
        let of_block = |turns: &[Spin]| {
            let cells = mechanism.support(turns[0]);
            let is_changed = |edge: Edge| cells.contains(edge.first) || cells.contains(edge.second);
            let of_turn = |&turn: &Spin| TurnLookups {
                turn,
                after: lookups(scores, &edges, is_changed, mechanism.motion(turn)),
            };
            BlockLookups {
                before: lookups(scores, &edges, is_changed, &Motion::still()),
                turns: turns.iter().map(of_turn).collect(),
            }
        };
        let by_block = mechanism.legal_turns().chunk_by(|one, next| one.block == next.block);
        Self {
            mechanism,
            scores,
            whole_board: lookups(scores, &edges, |_| true, &Motion::still()),
            blocks: by_block.map(of_block).collect(),
        }
    }

    pub fn state(&self, tiles: Tiles) -> State {
        let score = self.sum(&self.whole_board, &self.codes(&tiles));
        State { tiles, score, last: Spin::default() }
    }

    /// The look-ups that it takes to expand a state.
    pub fn work(&self) -> usize {
        self.blocks.iter().map(|block| block.before.len() * (1 + block.turns.len())).sum()
    }

    #[inline]
    fn codes(&self, tiles: &Tiles) -> Codes {
        let shape = self.mechanism.shape;
        let mut codes = [0; MOST_POSES];
        for tilt in 0..shape.tilts() {
            for cell in 0..shape.cells() {
                let code = self.scores.code(tiles[cell].tilted(tilt));
                codes[Pose::new(cell, tilt).index()] = code as u8;
            }
        }
        codes
    }

    #[inline]
    fn sum(&self, lookups: &[EdgeScorer], codes: &Codes) -> u32 {
        let code = |pose: Pose| usize::from(codes[pose.index()]);
        let score = |lookup: &EdgeScorer| {
            self.scores.get(lookup.square as usize, code(lookup.first), code(lookup.second))
        };
        lookups.iter().map(score).sum()
    }
}

/// The look-ups that score the chosen edges as they will be after `motion`.
fn lookups(
    scores: &PairScores,
    edges: &[Edge],
    is_chosen: impl Fn(Edge) -> bool,
    motion: &Motion,
) -> Vec<EdgeScorer> {
    let back = motion.inverse();
    let source = |cell| {
        let from = back.destination(cell);
        Pose::new(from.cell(), undoing(from.tilt()))
    };
    let mut scorers = Vec::new();
    for (number, &edge) in edges.iter().enumerate() {
        if is_chosen(edge) {
            scorers.push(EdgeScorer {
                square: scores.square(number) as u32,
                first: source(edge.first),
                second: source(edge.second),
            });
        }
    }
    scorers
}

/// A turn, and the score that it leads to.
#[derive(Clone, Copy)]
pub struct ScoredTurn {
    pub turn: Spin,
    score: u32,
}

impl SearchSpace for PairSpace<'_> {
    type Head = State;
    type Cell = ();
    type Move = ScoredTurn;
    type Written = [usize; 0];

    fn expand(&self, state: &State, _: &[()], offers: &mut Offers<ScoredTurn>) {
        let codes = self.codes(&state.tiles);
        for block in &self.blocks {
            let unchanged = state.score - self.sum(&block.before, &codes);
            for &TurnLookups { turn, ref after } in &block.turns {
                if turn == state.last.inverse() {
                    continue;
                }
                let score = unchanged + self.sum(after, &codes);
                if i64::from(score) < offers.cutoff() {
                    let child = self.mechanism.after(&state.tiles, turn);
                    let hash = child.hash(self.mechanism.shape.cells());
                    offers.offer(ScoredTurn { turn, score }, score.into(), hash);
                }
            }
        }
    }

    fn apply(&self, state: &mut State, _: &mut [()], step: ScoredTurn) -> [usize; 0] {
        let tiles = self.mechanism.after(&state.tiles, step.turn);
        *state = State { tiles, score: step.score, last: step.turn };
        []
    }
}
