//! Breadth-first search for a shortest route.

use super::Tally;
use super::maze::{Maze, Trip};
use super::sites::{REACH, SITES, Site, SiteMap};
use crate::model::{Neighbours, Step};

/// The search's memory, kept from one route to the next.
#[derive(Default)]
pub struct Bfs {
    queue: SiteMap<u32>,
    came_by: SiteMap<u8>,
}

impl Bfs {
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
        let is_found = match maze.neighbours() {
            Neighbours::Eight => self.flood(maze, trip, Step::ALL, tally),
            Neighbours::Four => self.flood(maze, trip, Step::STRAIGHT, tally),
        };
        if is_found {
            maze.trace(trip, &self.came_by, steps);
        }
        is_found
    }

    /// Visits sites in order of distance until the goal is among them, or none is left.
    #[inline(always)]
    fn flood<const N: usize>(
        &mut self,
        maze: &mut Maze,
        trip: Trip,
        steps: [Step; N],
        tally: &mut impl Tally,
    ) -> bool {
        let width = maze.strides.of(Step::Down);
        let queue = &mut *self.queue;
        let came_by = &mut *self.came_by;
        let mut visits = maze.stamps.next_epoch();
        visits.visit(trip.avoid);
        visits.visit(trip.from);
        queue[0] = trip.from as u32;
        let mut head = 0;
        let mut tail = 1;
        while head < tail && visits.is_new(trip.to) {
            let site = queue[head] as usize;
            head += 1;
            // With these two assertions, the neighbours need no bounds checks of their own.
            assert!(width < REACH);
            assert!((REACH..SITES - REACH).contains(&site));
            for step in steps {
                let next = neighbour(site, step, width);
                if visits.visit(next) {
                    came_by[next] = step.index() as u8;
                    queue[tail] = next as u32;
                    tail += 1;
                }
            }
        }
        tally.searched(head);
        !visits.is_new(trip.to)
    }
}

/// The site one step on, in a maze with so many sites to a row.
#[inline(always)]
fn neighbour(site: Site, step: Step, width: usize) -> Site {
    let (down, right) = step.offset();
    let in_row = match down {
        -1 => site - width,
        0 => site,
        _ => site + width,
    };
    in_row.wrapping_add_signed(right.into())
}
