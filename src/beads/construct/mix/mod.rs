//! Mixing: bringing all beads close to their goals at once, before any cell is settled.
//!
//! A haul spends three moves on each step of one bead, and shifts the other beads at random. Yet
//! every move shifts some bead, and so could do good. In the mixing the held bead crosses the board
//! again and again, each time by the way that brings the beads it meets nearest to their goals.
//!
//! | Module | Its part |
//! |---|---|
//! | [`goals`] | Which cell each bead is to go to |
//! | [`roaming`] | Where the held bead goes, and when it stops |
//! | [`leg`] | The best way there |
//! | [`field`] | The board, laid out for that |
//!
//! All of it is in whole numbers, so the moves are the same on every machine.

mod field;
mod goals;
mod leg;
mod roaming;

use self::field::GoalField;
use self::goals::Goals;
use self::roaming::Roaming;
use super::plain::Task;
use super::small::SMALL_CELLS;
use crate::model::{Cell, Meter, Neighbours, Shade, Size, Step};
use crate::simd;

/// On a narrower board the held bead has too little choice.
const NARROWEST: usize = 3;
/// Mixing pays if beads are on average this many tenths of a step from their goals.
const FAR_TENTHS: u64 = 45;
/// With fewer colours than this, most beads that a haul disturbs stay among their like.
const FEWEST_SHADES: usize = 8;

/// A board to mix, which is no line.
#[derive(Clone, Copy)]
pub struct Mixture<'a> {
    pub size: Size,
    pub neighbours: Neighbours,
    /// The goal of the bead in each cell, row by row.
    pub goals: &'a [Cell],
    pub held: Cell,
    /// Stop when the beads have no more than this many steps to go in all, if that comes before
    /// the point from which the plain construction does better.
    pub near_enough: u32,
    /// Stop if this runs out.
    pub meter: Option<&'a Meter>,
}

/// The mixing's memory, reused from one board to the next.
#[derive(Default)]
pub struct Mixer {
    goals: Goals,
    field: GoalField,
    mixed: Vec<Shade>,
}

impl Mixer {
    /// Appends the moves of the mixing to `steps`.
    pub fn mix(&mut self, mixture: Mixture, steps: &mut Vec<Step>) {
        self.field.load(mixture.size, mixture.goals, mixture.held);
        simd::dispatch(Roaming::new(&mut self.field, mixture, steps));
    }

    /// Mixes the board if its beads have far to go, and returns what is left of the task.
    pub fn mix_if_it_pays<'a>(&'a mut self, task: Task<'a>, steps: &mut Vec<Step>) -> Task<'a> {
        let Task { size, neighbours, held, .. } = task;
        let is_roomy = size.area() > SMALL_CELLS && size.rows.min(size.cols) >= NARROWEST;
        if !is_roomy || task.shades < FEWEST_SHADES {
            return task;
        }
        // Choosing goals among equal beads takes long, so first guess whether they will be far.
        let is_far = |distance: u64| 10 * distance >= FAR_TENTHS * size.area() as u64;
        if task.shades < size.area() && !is_far(self.goals.guess_distance(task)) {
            return task;
        }
        self.goals.assign(task);
        if !is_far(self.goals.distance(size)) {
            return task;
        }
        let goals = std::mem::take(&mut self.goals.of_cell);
        self.mix(
            Mixture { size, neighbours, goals: &goals, held, near_enough: 0, meter: None },
            steps,
        );
        self.goals.of_cell = goals;
        self.field.read_back(task.target, &mut self.mixed);
        Task { start: &self.mixed, held: self.field.held_cell(), ..task }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Path;
    use crate::search::scatter;
    use crate::simd::Portable;

    /// Boards narrower and wider than a vector, and longer than a leg.
    const SIZES: [Size; 6] = [
        Size::new(2, 40),
        Size::new(300, 3),
        Size::new(15, 17),
        Size::new(16, 16),
        Size::new(30, 30),
        Size::new(20, 70),
    ];

    fn shuffled_cells(size: Size) -> Vec<Cell> {
        let mut cells: Vec<Cell> = size.cells().collect();
        cells.sort_by_key(|&cell| scatter(size.index(cell) as u64));
        cells
    }

    fn total_distance(mixture: Mixture, goals: &[Cell], held: Cell) -> u32 {
        let beads = mixture.size.cells().zip(goals).filter(|&(cell, _)| cell != held);
        beads.map(|(cell, &goal)| mixture.neighbours.distance(cell, goal)).sum()
    }

    #[test]
    fn mixing_brings_beads_near_and_is_the_same_on_the_plain_twin() {
        for size in SIZES {
            for neighbours in [Neighbours::Eight, Neighbours::Four] {
                let goals = shuffled_cells(size);
                let held = Cell::new(2, 2);
                let mixture =
                    Mixture { size, neighbours, goals: &goals, held, near_enough: 0, meter: None };
                let mut mixer = Mixer::default();
                let mut path = Path { first: held, steps: Vec::new() };
                mixer.mix(mixture, &mut path.steps);

                assert!(path.cells().all(|cell| size.contains(cell)));
                assert!(path.steps.iter().all(|step| neighbours.steps().contains(step)));
                let mut mixed = goals.clone();
                let last = path.apply(size, &mut mixed);
                assert_eq!(mixer.field.held_cell(), last);
                let indices: Vec<Shade> = (0..size.area() as Shade).collect();
                mixer.field.read_back(&indices, &mut mixer.mixed);
                for index in (0..size.area()).filter(|&index| index != size.index(last)) {
                    assert_eq!(size.cell(mixer.mixed[index] as usize), mixed[index]);
                }
                let before = total_distance(mixture, &goals, held);
                let after = total_distance(mixture, &mixed, last);
                assert!(3 * after < before, "{size}: from {before} to {after}");

                let mut twin_steps = Vec::new();
                mixer.field.load(size, &goals, held);
                Portable.run(Roaming::new(&mut mixer.field, mixture, &mut twin_steps));
                assert_eq!(twin_steps, path.steps);
            }
        }
    }
}
