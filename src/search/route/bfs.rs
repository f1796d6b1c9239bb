//! Breadth-first search for a shortest route.

use super::Tally;
use super::maze::{Maze, Trip};
use super::stamps::SiteMap;
use crate::model::{Neighbours, Step};

/// The search's memory, kept from one route to the next.
#[derive(Default)]
pub struct Bfs {
    queue: SiteMap<u32>,
    came_by: SiteMap<u8>,
}

impl Bfs {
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
        tally.searched(match maze.neighbours() {
            Neighbours::Eight => self.flood(maze, trip, Step::ALL),
            Neighbours::Four => self.flood(maze, trip, Step::STRAIGHT),
        });
        let found = !maze.stamps.is_new(trip.to);
        if found {
            maze.trace(trip, &self.came_by, route);
        }
        found
    }

    /// Visits sites in order of distance until the goal is among them, and returns how many it
    /// expanded. The loop over the steps is unrolled into one comparison and one branch each.
    #[inline]
    fn flood<const N: usize>(&mut self, maze: &mut Maze, trip: Trip, steps: [Step; N]) -> usize {
        let strides = steps.map(|step| maze.stride_of(step));
        let (mut queue, mut came_by) = (self.queue.view(), self.came_by.view());
        let mut visits = maze.stamps.visits();
        let (mut head, mut tail) = (0, 1);
        queue[0] = trip.from as u32;
        while head < tail && visits.is_new(trip.to) {
            let site = queue[head] as usize;
            head += 1;
            let mut around = visits.around(site);
            for (step, stride) in steps.into_iter().zip(strides) {
                if around.visit(stride) {
                    let next = site.wrapping_add(stride);
                    (queue[tail], came_by[next]) = (next as u32, step.index() as u8);
                    tail += 1;
                }
            }
        }
        head
    }
}
