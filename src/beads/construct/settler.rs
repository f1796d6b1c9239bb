//! Settling one cell: giving it a bead of the colour that it needs, for good.

use super::finder::Finder;
use super::haul::Hauler;
use crate::model::{Cell, Neighbours, Search, Shade, Size, Step};
use crate::search::peel::Line;
use crate::search::route::Tally;
use crate::search::route::sites::Site;

/// The 2×2 cells in the bottom right corner.
pub const LAST_BLOCK: Size = Size::new(2, 2);

/// How a cell gets its bead. With 8 neighbours it is always by a haul.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Haul,
    /// The last cell of a line has one open neighbour, so a bead that is pulled into it would trap
    /// the held bead there. See [`DeadEnd`].
    DeadEnd,
    /// The first cell of the last block, in which the beads can only go round.
    Circle,
    /// The other cells of the last block, whose beads are right by then, or swapped.
    Leave,
}

impl Method {
    #[inline]
    pub fn of(neighbours: Neighbours, line: Line, index: usize) -> Self {
        if neighbours == Neighbours::Eight {
            Self::Haul
        } else if line.rest.area() > LAST_BLOCK.area() {
            if index + 1 < line.len { Self::Haul } else { Self::DeadEnd }
        } else if line.rest == LAST_BLOCK && index == 0 {
            Self::Circle
        } else {
            Self::Leave
        }
    }
}

/// The cells at the end of a line, with 4 neighbours.
///
/// ```text
///  # # # end       → along
///  . . . door      ↓ inward
///  . . . porch
/// ```
pub struct DeadEnd {
    pub end: Cell,
    pub door: Cell,
    pub porch: Cell,
}

impl DeadEnd {
    pub fn of(line: Line) -> Self {
        let end = line.cell(line.len - 1);
        let door = end.after(line.inward);
        Self { end, door, porch: door.after(line.inward) }
    }

    /// The moves that bring the bead B from the porch to the end, with the held bead H at the door.
    /// They borrow the settled bead A, and give it back; x is the wrong bead.
    ///
    /// ```text
    ///  A x      . A      . A      A B
    ///  . H  →   x H  →   H B  →   . H
    ///  . B      . B      x .      x .
    /// ```
    fn moves(line: Line) -> [Step; 10] {
        let Line { inward, along, .. } = line;
        let outward = inward.reversed();
        let back = along.reversed();
        [outward, back, inward, along, inward, back, outward, outward, along, inward]
    }
}

/// Plans moves with a [`Hauler`], and plays them on the beads of a [`Finder`].
pub struct Settler<'a, F, T> {
    hauler: Hauler<'a, T>,
    finder: &'a mut F,
}

impl<'a, F: Finder, T: Tally> Settler<'a, F, T> {
    /// The hauler's maze must have the size of `board`, whose shades are below `shades`.
    pub fn new(hauler: Hauler<'a, T>, finder: &'a mut F, board: &[Shade], shades: usize) -> Self {
        finder.load(hauler.maze(), board, shades, hauler.held);
        Self { hauler, finder }
    }

    /// How many steps the path has by now.
    pub fn moves(&self) -> usize {
        self.hauler.steps.len()
    }

    pub fn set_search(&mut self, search: Search) {
        self.hauler.search = search;
    }

    /// Takes a cell as settled. No bead that is still needed may have its shade.
    pub fn skip(&mut self, cell: Cell) {
        let site = self.site(cell);
        self.hauler.router.maze.stamps.wall(site);
    }

    /// Gives a cell of a line the nearest bead of a shade, and walls it in. False if, with 4
    /// neighbours, it is one of two beads that stay swapped in the last block.
    #[inline(always)]
    pub fn settle(&mut self, line: Line, index: usize, shade: Shade) -> bool {
        let goal = self.site(line.cell(index));
        match Method::of(self.hauler.maze().neighbours(), line, index) {
            Method::Haul => {
                let bead = self.nearest(shade, goal);
                if bead != goal {
                    self.act(|hauler| hauler.haul_to_line(bead, line, index));
                }
            }
            Method::DeadEnd => self.fill_dead_end(line, shade),
            Method::Circle => self.circle_last_block(shade, goal),
            Method::Leave if self.finder.holds(goal, shade) => {}
            Method::Leave => return false,
        }
        self.finder.remove(goal, shade);
        self.hauler.router.maze.stamps.wall(goal);
        true
    }

    #[inline]
    fn site(&self, cell: Cell) -> Site {
        self.hauler.maze().site(cell)
    }

    #[inline]
    fn nearest(&self, shade: Shade, goal: Site) -> Site {
        self.finder.nearest(self.hauler.maze(), shade, goal, self.hauler.held)
    }

    /// Lets `plan` make moves, and then plays them on the beads in one loop.
    #[inline(always)]
    fn act(&mut self, plan: impl FnOnce(&mut Hauler<'a, T>)) {
        let held = self.hauler.held;
        let before = self.moves();
        plan(&mut self.hauler);
        self.finder.play(held, &self.hauler.steps[before..], &self.hauler.maze().strides);
    }

    #[inline(never)]
    fn fill_dead_end(&mut self, line: Line, shade: Shade) {
        let cells = DeadEnd::of(line);
        let [end, door, porch] = [cells.end, cells.door, cells.porch].map(|cell| self.site(cell));
        if self.hauler.held == end {
            self.act(|hauler| hauler.walk(&[line.inward]));
        }
        if self.finder.holds(end, shade) {
            return;
        }
        self.hauler.router.maze.stamps.wall(end);
        let bead = self.nearest(shade, porch);
        self.act(|hauler| {
            hauler.haul(bead, porch);
            hauler.route(door, porch);
            hauler.walk(&DeadEnd::moves(line));
        });
    }

    /// Goes round the last block, whichever way is shorter, until a bead of the shade is at `goal`
    /// and the held bead is in the last cell.
    #[inline(never)]
    fn circle_last_block(&mut self, shade: Shade, goal: Site) {
        /// The steps round the block from its last cell, clockwise and anticlockwise.
        const LAPS: [[Step; 4]; 2] = [
            [Step::Left, Step::Up, Step::Right, Step::Down],
            [Step::Up, Step::Left, Step::Down, Step::Right],
        ];
        /// Twelve moves bring all four beads back, so one way round takes at most half as many.
        const MOST_MOVES: usize = 6;

        let maze = self.hauler.maze();
        let last = maze.site(maze.size().cell(maze.size().area() - 1));
        let first_bead = self.nearest(shade, goal);
        for lap in LAPS {
            // Leave out the steps of the lap that lead to where the held bead is.
            let mut steps = lap.into_iter().cycle();
            let mut held = last;
            while held != self.hauler.held {
                held = maze.after(held, steps.next().expect("a cycle has no end"));
            }
            let steps: [Step; MOST_MOVES + 1] =
                std::array::from_fn(|_| steps.next().expect("a cycle has no end"));
            let mut bead = first_bead;
            for (moves, &step) in steps.iter().enumerate() {
                if held == last && bead == goal {
                    return self.act(|hauler| hauler.walk(&steps[..moves]));
                }
                let next = maze.after(held, step);
                bead = if bead == next { held } else { bead };
                held = next;
            }
        }
        unreachable!("going round the block brings any of its beads to any of its cells");
    }
}
