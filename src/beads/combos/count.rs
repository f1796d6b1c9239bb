//! Counts combos as the rules word it, cell by cell. It shares no code with the search, whose
//! answers it judges.

use crate::model::{Cell, Colour, Size};

/// The fewest beads in a line that match.
const RUN: usize = 3;

/// Beads of one colour that vanish together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combo {
    /// The colour of its beads.
    pub colour: Colour,
    /// Its round of the cascade: 1 if it is there when the drag ends, 2 after one fall, and so on.
    pub round: u32,
    /// Where its beads lie when the drag ends, before any has fallen, in reading order.
    pub cells: Vec<Cell>,
}

/// The combos that a board makes, round by round. The board is given row by row.
///
/// Every bead in a run of three or more of one colour, across or down, is marked. Marked beads of
/// one colour that share a side are one combo. All are removed, the rest fall with no refill, and
/// the next round begins.
///
/// ```
/// use gridturn::{Size, combos};
///
/// let made = combos(Size::new(2, 3), &[1, 1, 1, 2, 3, 2]);
/// assert_eq!(made.len(), 1);
/// assert_eq!(made[0].colour, 1);
/// ```
///
/// # Panics
/// If the board does not have one bead for each cell of `size`.
pub fn combos(size: Size, board: &[Colour]) -> Vec<Combo> {
    assert_eq!(board.len(), size.area(), "a board has one bead for each cell");
    let mut stacks = Stacks::new(size, board);
    let mut combos = Vec::new();
    for round in 1.. {
        if !stacks.mark_runs() {
            break;
        }
        let earlier = combos.len();
        for place in stacks.places() {
            combos.extend(stacks.take_combo(place, round));
        }
        combos[earlier..].sort_by_key(|combo: &Combo| size.index(combo.cells[0]));
        stacks.fall();
    }
    combos
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Stays,
    Marked,
    Taken,
}

struct Bead {
    colour: Colour,
    /// Where it lay before anything fell.
    origin: Cell,
    fate: Fate,
}

/// A place in the stacks, from 0 at the bottom left.
#[derive(Clone, Copy)]
struct StackPlace {
    column: usize,
    height: usize,
}

impl StackPlace {
    /// The places that share a side with this one. Some may hold no bead.
    fn sides(self) -> [Self; 4] {
        [
            Self { column: self.column + 1, ..self },
            Self { column: self.column.saturating_sub(1), ..self },
            Self { height: self.height + 1, ..self },
            Self { height: self.height.saturating_sub(1), ..self },
        ]
    }
}

/// The beads that are left: each column, from the bottom up.
struct Stacks(Vec<Vec<Bead>>);

impl Stacks {
    fn new(size: Size, board: &[Colour]) -> Self {
        let mut columns: Vec<Vec<Bead>> = (0..size.cols).map(|_| Vec::new()).collect();
        for (index, &colour) in board.iter().enumerate().rev() {
            let bead = Bead { colour, origin: size.cell(index), fate: Fate::Stays };
            columns[index % size.cols].push(bead);
        }
        Self(columns)
    }

    fn places(&self) -> Vec<StackPlace> {
        let mut places = Vec::new();
        for (column, stack) in self.0.iter().enumerate() {
            places.extend((0..stack.len()).map(|height| StackPlace { column, height }));
        }
        places
    }

    fn bead(&self, place: StackPlace) -> Option<&Bead> {
        self.0.get(place.column)?.get(place.height)
    }

    fn colour(&self, place: StackPlace) -> Option<Colour> {
        self.bead(place).map(|bead| bead.colour)
    }

    fn set_fate(&mut self, place: StackPlace, fate: Fate) {
        self.0[place.column][place.height].fate = fate;
    }

    /// Marks the beads of every run, and says whether there is one.
    fn mark_runs(&mut self) -> bool {
        let mut found = false;
        for first in self.places() {
            let across = std::array::from_fn(|i| StackPlace { column: first.column + i, ..first });
            let upward = std::array::from_fn(|i| StackPlace { height: first.height + i, ..first });
            let lines: [[StackPlace; RUN]; 2] = [across, upward];
            for line in lines {
                if line.iter().all(|&place| self.colour(place) == self.colour(first)) {
                    found = true;
                    for place in line {
                        self.set_fate(place, Fate::Marked);
                    }
                }
            }
        }
        found
    }

    /// Takes the combo that the bead at `first` belongs to, if that bead is marked.
    fn take_combo(&mut self, first: StackPlace, round: u32) -> Option<Combo> {
        let colour = self.bead(first).filter(|bead| bead.fate == Fate::Marked)?.colour;
        let mut cells = Vec::new();
        let mut waiting = vec![first];
        while let Some(place) = waiting.pop() {
            let Some(bead) = self.bead(place) else { continue };
            if bead.fate == Fate::Marked && bead.colour == colour {
                cells.push(bead.origin);
                self.set_fate(place, Fate::Taken);
                waiting.extend(place.sides());
            }
        }
        cells.sort_by_key(|cell| (cell.row, cell.col));
        Some(Combo { colour, round, cells })
    }

    fn fall(&mut self) {
        for stack in &mut self.0 {
            stack.retain(|bead| bead.fate == Fate::Stays);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The colour, the round and the number of beads of each combo.
    fn summary(rows: &[&str]) -> Vec<(char, u32, usize)> {
        let size = Size::new(rows.len(), rows[0].len());
        let board: Vec<Colour> = rows.concat().chars().map(Colour::from).collect();
        let summarise =
            |combo: Combo| (char::from(combo.colour as u8), combo.round, combo.cells.len());
        combos(size, &board).into_iter().map(summarise).collect()
    }

    #[test]
    fn only_straight_runs_of_three_match() {
        assert_eq!(summary(&["RRG", "RRB", "GBR"]), []);
        assert_eq!(summary(&["RRRR", "RGBG"]), [('R', 1, 4)]);
        assert_eq!(summary(&["R", "R", "R"]), [('R', 1, 3)]);
    }

    #[test]
    fn runs_that_share_a_side_are_one_combo() {
        assert_eq!(summary(&["RRRGB", "GBRRR"]), [('R', 1, 6)]);
        assert_eq!(summary(&["RRR", "RGR", "RRR"]), [('R', 1, 8)]);
        assert_eq!(summary(&["RRRGBG", "GBGRRR"]), [('R', 1, 3), ('R', 1, 3)]);
    }

    #[test]
    fn an_unmarked_bead_joins_nothing() {
        assert_eq!(summary(&["RRRGBG", "GBRRGB", "BGBRRR"]), [('R', 1, 3), ('R', 1, 3)]);
    }

    #[test]
    fn a_later_round_names_the_cells_before_the_fall() {
        let board = [1, 3, 4, 2, 4, 3, 2, 3, 4, 2, 1, 1];
        let found = combos(Size::new(4, 3), &board);
        assert_eq!(found.len(), 2);
        assert_eq!((found[1].colour, found[1].round), (1, 2));
        assert_eq!(found[1].cells, [Cell::new(1, 1), Cell::new(4, 2), Cell::new(4, 3)]);
    }
}
