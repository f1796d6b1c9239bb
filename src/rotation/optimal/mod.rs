//! Shortest solutions of 11 to 16 cells, by iterative deepening (IDA*) on pattern databases.

mod order;
pub mod pattern;
mod views;

use std::sync::Arc;

use self::order::Order;
use self::pattern::{Numbering, Pattern};
use self::views::views;
use super::Turn;
use super::packed::{PackedTurn, pack};
use crate::model::{Direction, Meter, Palette, Size, is_odd};
use crate::store::sealed::Table;

/// The most views that any shape has.
const VIEWS: usize = 4;
/// The most turns that any shape has.
const TURNS: usize = 18;

/// A pattern's distances, ready for look-ups.
pub struct Database {
    pub numbering: Numbering,
    pub table: Table,
}

/// A board: its tiles, named by their target cells, and its classes in each view.
#[derive(Clone, Copy, Default)]
struct State {
    tiles: u64,
    classes: [u64; VIEWS],
}

struct Lens {
    database: Arc<Database>,
    turns: Vec<PackedTurn>,
}

pub struct Deepening<'a> {
    turns: Vec<Turn>,
    tile_turns: Vec<PackedTurn>,
    lenses: Vec<Lens>,
    order: Order,
    sorted: u64,
    /// One start for each way to tell equal tiles apart, with whether it is an odd permutation.
    roots: Vec<(State, bool)>,
    meter: &'a Meter,
    visits: u32,
    solution: Vec<Turn>,
}

pub use crate::model::OutOfTime;

fn database(pattern: &Pattern, tables: &crate::Tables, meter: &Meter) -> Option<Arc<Database>> {
    tables.shared(&format!("{pattern:?}"), meter, || {
        let numbering = Numbering::new(pattern);
        let spec = pattern.spec(&numbering);
        let table = tables.load(&spec, 0, meter, |build| {
            Some(pattern.build(&numbering, |done| build.report(done, spec.len)))
        })?;
        Some(Database { numbering, table })
    })
}

/// In how many ways equal tiles can be told apart.
pub fn labellings(palette: &Palette) -> u64 {
    palette.counts.iter().flat_map(|&count| 1..=u64::from(count)).product()
}

impl<'a> Deepening<'a> {
    /// The time that `database` takes does not count against the deadline.
    pub fn new(
        (size, direction): (Size, Direction),
        palette: &Palette,
        meter: &'a Meter,
        tables: &crate::Tables,
    ) -> Option<Self> {
        let (turns, views) = (Turn::all(size, direction), views(size, direction));
        let lens = |view: &views::View| {
            Some(Lens {
                database: database(&view.pattern, tables, meter)?,
                turns: turns
                    .iter()
                    .map(|&turn| PackedTurn::new(view.pattern.size, view.turn(turn), 2))
                    .collect(),
            })
        };
        let lenses = views.iter().map(lens).collect::<Option<_>>()?;
        let places: Vec<Vec<usize>> = views
            .iter()
            .map(|view| size.cells().map(|cell| view.pattern.size.index(view.cell(cell))).collect())
            .collect();
        let mut roots = Vec::new();
        each_labelling(palette, &mut Vec::new(), &mut |goals| {
            let mut state = State {
                tiles: pack::<4>(goals.iter().map(|&goal| goal as u32)),
                ..State::default()
            };
            for ((classes, view), place) in state.classes.iter_mut().zip(&views).zip(&places) {
                let class = |(at, &goal): (usize, &usize)| {
                    u64::from(view.pattern.classes[place[goal]]) << (2 * place[at])
                };
                *classes = goals.iter().enumerate().map(class).sum();
            }
            roots.push((state, is_odd(goals)));
        });
        Some(Self {
            tile_turns: turns.iter().map(|&turn| PackedTurn::new(size, turn, 4)).collect(),
            order: Order::new(&turns, direction),
            sorted: pack::<4>(0..size.area() as u32),
            turns,
            lenses,
            roots,
            meter,
            visits: 0,
            solution: Vec::new(),
        })
    }

    /// A solution of exactly `moves` turns, given that none is shorter.
    pub fn search(&mut self, moves: u8) -> Result<Option<Vec<Turn>>, OutOfTime> {
        for index in 0..self.roots.len() {
            // Every turn is an odd permutation.
            let (root, odd) = self.roots[index];
            if odd == (moves % 2 == 1) && self.descend(&root, Order::START, moves)? {
                return Ok(Some(self.solution.drain(..).rev().collect()));
            }
        }
        Ok(None)
    }

    fn descend(&mut self, state: &State, history: usize, moves: u8) -> Result<bool, OutOfTime> {
        if moves == 0 {
            return Ok(state.tiles == self.sorted);
        }
        self.visits = self.visits.wrapping_add(1);
        if self.visits.is_multiple_of(4096) && self.meter.has_run_out() {
            return Err(OutOfTime);
        }
        // One view at a time over all children, without branches, so the cache misses overlap.
        let (mut children, mut count) = self.order.after(history);
        for (lens, &classes) in self.lenses.iter().zip(&state.classes) {
            let (numbering, table) = (&lens.database.numbering, &*lens.database.table);
            let mut distances = [0; TURNS];
            for (distance, &code) in distances.iter_mut().zip(&children[..count]) {
                *distance = table[numbering.index(lens.turns[usize::from(code)].apply(classes))];
            }
            let mut kept = 0;
            for place in 0..count {
                children[kept] = children[place];
                kept += usize::from(distances[place] < moves);
            }
            count = kept;
        }
        for code in children[..count].iter().map(|&code| usize::from(code)) {
            let mut child = State { tiles: self.tile_turns[code].apply(state.tiles), ..*state };
            for (classes, lens) in child.classes.iter_mut().zip(&self.lenses) {
                *classes = lens.turns[code].apply(*classes);
            }
            if self.descend(&child, Order::next(history, code), moves - 1)? {
                self.solution.push(self.turns[code]);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Calls `found` with every way to give each start tile its own target cell of the same shade.
fn each_labelling(palette: &Palette, goals: &mut Vec<usize>, found: &mut impl FnMut(&[usize])) {
    let Some(&shade) = palette.start.get(goals.len()) else { return found(goals) };
    for goal in 0..palette.target.len() {
        if palette.target[goal] == shade && !goals.contains(&goal) {
            goals.push(goal);
            each_labelling(palette, goals, found);
            goals.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_databases_of_all_shapes_and_rules_total_under_512_mib() {
        let mut patterns = HashSet::new();
        for (rows, cols) in [(2, 6), (2, 7), (2, 8), (3, 4), (3, 5), (4, 4)] {
            for size in [Size::new(rows, cols), Size::new(cols, rows)] {
                for direction in [Direction::Both, Direction::Clockwise] {
                    let views = views(size, direction);
                    assert!(views.len() <= VIEWS && Turn::all(size, direction).len() <= TURNS);
                    patterns.extend(views.into_iter().map(|view| view.pattern));
                }
            }
        }
        let bytes: usize = patterns.iter().map(|pattern| Numbering::new(pattern).len + 4).sum();
        assert!(bytes <= 512 << 20, "{bytes}");
    }
}
