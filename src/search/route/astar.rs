//! A* search for a shortest route.

use super::Tally;
use super::maze::{Maze, Trip};
use super::stamps::SiteMap;
use crate::model::{Neighbours, Step};

/// Turns away from the direction of the goal, the most promising first.
const TURNS: [i8; 8] = [0, -1, 1, -2, 2, -3, 3, 4];

/// An expanded site, and how many of [`TURNS`] it has been through in the current bucket.
#[derive(Clone, Copy)]
struct Node {
    site: u32,
    tried: u8,
    /// By how much the steps now being tried raise the estimate of the route's length.
    rise: u8,
}

/// The search's memory, kept from one route to the next.
///
/// The bound is the open-board distance (Chebyshev, or Manhattan with 4 neighbours), so a step
/// raises a route's estimate by 0, 1 or 2, and two buckets make the whole queue: this estimate and
/// the next. A site yields only the successors that belong in the current bucket, one at a time,
/// and then moves to the next bucket. The bucket is a stack, which breaks ties towards the goal:
/// where nothing is in the way, no site off the route is even looked at.
#[derive(Default)]
pub struct AStar {
    bucket: Vec<Node>,
    next_bucket: Vec<Node>,
    came_by: SiteMap<u8>,
}

impl AStar {
    /// Puts a shortest route in `route`, last step first, and says whether there is one.
    #[inline]
    pub fn route(
        &mut self,
        maze: &mut Maze,
        trip: Trip,
        route: &mut Vec<Step>,
        tally: &mut impl Tally,
    ) -> bool {
        if maze.begin(trip, route, tally).is_break() {
            return true;
        }
        self.bucket.clear();
        self.next_bucket.clear();
        let (mut node, mut expanded) = (Node { site: trip.from as u32, tried: 0, rise: 0 }, 1);
        let found = loop {
            if let Some((step, next)) = Self::successor(maze, &mut node, trip) {
                self.came_by[next] = step.index() as u8;
                if next == trip.to {
                    break true;
                }
                self.bucket.push(node);
                node = Node { site: next as u32, tried: 0, rise: 0 };
                expanded += 1;
                continue;
            }
            if node.rise < 2 {
                self.next_bucket.push(Node { tried: 0, rise: node.rise + 1, ..node });
            }
            if self.bucket.is_empty() {
                // Dead ends leave the stack deepest first, and the deepest should be tried first.
                self.bucket.extend(self.next_bucket.drain(..).rev());
            }
            match self.bucket.pop() {
                Some(next) => node = next,
                None => break false,
            }
        };
        tally.searched(expanded);
        if found {
            maze.trace(trip, &self.came_by, route);
        }
        found
    }

    /// Visits the node's next new neighbour whose estimate is the current one.
    #[inline]
    fn successor(maze: &mut Maze, node: &mut Node, trip: Trip) -> Option<(Step, usize)> {
        let (site, neighbours) = (node.site as usize, maze.neighbours());
        let (rows, cols) = maze.offset(site, trip.to);
        let (wanted, ahead) =
            (neighbours.span((rows, cols)) + u32::from(node.rise), Step::towards(rows, cols));
        while let Some(&turn) = TURNS.get(usize::from(node.tried)) {
            node.tried += 1;
            let step = ahead.turned(turn);
            let (down, right) = step.offset();
            let left = neighbours.span((rows - i32::from(down), cols - i32::from(right)));
            let (next, allowed) =
                (maze.after(site, step), neighbours == Neighbours::Eight || !step.is_diagonal());
            if allowed && left + 1 == wanted && maze.stamps.visit(next) {
                return Some((step, next));
            }
        }
        None
    }
}
