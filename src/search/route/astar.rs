//! A* search for a shortest route.
//!
//! A site's *estimate* is the length of the route to it plus its distance from the goal on an open
//! board (Chebyshev, or Manhattan with 4 neighbours). A step raises the estimate by 0, 1 or 2, so
//! two buckets make the whole queue: the current estimate and the next.
//!
//! A site yields only the successors that belong in the current bucket, one at a time, and then
//! moves to the next bucket. The bucket is a stack, which breaks ties towards the goal: where
//! nothing is in the way, no site off the route is even looked at.

use super::Tally;
use super::maze::{Maze, Strides, Trip};
use super::sites::{Site, SiteMap};
use super::stamps::Visits;
use crate::model::{Neighbours, Step};

/// Turns away from the direction of the goal, in eighths of a circle, the most promising first.
const TURNS: [i8; 8] = [0, -1, 1, -2, 2, -3, 3, 4];
/// The most that one step can raise an estimate.
const MOST_RISE: u32 = 2;

/// A site whose successors have not all been made.
#[derive(Clone, Copy)]
struct Node {
    site: Site,
    /// How far down the goal lies.
    rows: i32,
    /// How far right the goal lies.
    cols: i32,
    /// How many of [`TURNS`] have been tried in the current bucket.
    tried: usize,
    /// By how much the steps now being tried raise the estimate.
    rise: u32,
}

impl Node {
    /// Visits the next new neighbour whose estimate is the current one.
    #[inline(always)]
    fn successor(
        &mut self,
        neighbours: Neighbours,
        strides: &Strides,
        visits: &mut Visits,
    ) -> Option<(Step, Self)> {
        let wanted = neighbours.span((self.rows, self.cols)) + self.rise - 1;
        let ahead = Step::towards(self.rows, self.cols);
        while let Some(&turn) = TURNS.get(self.tried) {
            self.tried += 1;
            let step = ahead.turned(turn);
            let (down, right) = step.offset();
            let rows = self.rows - i32::from(down);
            let cols = self.cols - i32::from(right);
            let site = strides.after(self.site, step);
            let is_allowed = neighbours == Neighbours::Eight || !step.is_diagonal();
            if is_allowed && neighbours.span((rows, cols)) == wanted && visits.visit(site) {
                return Some((step, Self { site, rows, cols, tried: 0, rise: 0 }));
            }
        }
        None
    }
}

/// The search's memory, kept from one route to the next.
#[derive(Default)]
pub struct AStar {
    bucket: Vec<Node>,
    next_bucket: Vec<Node>,
    came_by: SiteMap<u8>,
}

impl AStar {
    /// Appends a shortest route to `steps`, and says whether there is one.
    #[inline]
    pub fn route(
        &mut self,
        maze: &mut Maze,
        trip: Trip,
        steps: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> bool {
        if let Some(expanded) = maze.step_to_neighbour(trip, steps) {
            tally.searched(expanded);
            return true;
        }
        // Each call is compiled for its own rule.
        let is_found = match maze.neighbours() {
            Neighbours::Eight => self.search(maze, trip, Neighbours::Eight, tally),
            Neighbours::Four => self.search(maze, trip, Neighbours::Four, tally),
        };
        if is_found {
            maze.trace(trip, &self.came_by, steps);
        }
        is_found
    }

    #[inline(always)]
    fn search(
        &mut self,
        maze: &mut Maze,
        trip: Trip,
        neighbours: Neighbours,
        tally: &mut impl Tally,
    ) -> bool {
        let (rows, cols) = maze.offset(trip.from, trip.to);
        let mut node = Node { site: trip.from, rows, cols, tried: 0, rise: 0 };
        let mut visits = maze.stamps.next_epoch();
        visits.visit(trip.avoid);
        visits.visit(trip.from);
        self.bucket.clear();
        self.next_bucket.clear();
        let mut expanded = 1;
        let is_found = loop {
            if let Some((step, next)) = node.successor(neighbours, &maze.strides, &mut visits) {
                self.came_by[next.site] = step.index() as u8;
                if next.site == trip.to {
                    break true;
                }
                self.bucket.push(node);
                node = next;
                expanded += 1;
            } else if let Some(waiting) = self.put_back(node) {
                node = waiting;
            } else {
                break false;
            }
        };
        tally.searched(expanded);
        is_found
    }

    /// Moves a node with no more successors in this bucket to the next, and takes another.
    #[inline]
    fn put_back(&mut self, node: Node) -> Option<Node> {
        if node.rise < MOST_RISE {
            self.next_bucket.push(Node { tried: 0, rise: node.rise + 1, ..node });
        }
        if self.bucket.is_empty() {
            // Dead ends leave the stack deepest first, and the deepest should be tried first.
            self.bucket.extend(self.next_bucket.drain(..).rev());
        }
        self.bucket.pop()
    }
}
