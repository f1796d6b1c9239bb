//! The label and the fill of each colour. Every fill is light, so that a dark label reads on it.

use std::collections::{BTreeMap, BTreeSet};

use gridturn::io::Notation;
use gridturn::{Cell, Colour, Instance, Puzzle, Size};

pub type Rgb = [u8; 3];

/// The first eight are those that players know colours 1 to 8 by.
const PALETTE: [Rgb; 16] = [
    [255, 138, 122],
    [125, 188, 255],
    [134, 219, 143],
    [255, 226, 110],
    [195, 155, 245],
    [255, 184, 222],
    [200, 208, 216],
    [178, 170, 130],
    [255, 178, 102],
    [120, 224, 220],
    [205, 232, 120],
    [238, 214, 190],
    [232, 130, 220],
    [190, 200, 255],
    [120, 180, 165],
    [200, 255, 225],
];
/// For the blank, a free cell, and a colour that is shaded by its place but has none.
const NEUTRAL: Rgb = [245, 245, 245];
/// Shades change in this many bands across and down.
const BANDS: usize = 8;
/// From this many cells on, tiles that all differ are shaded by where they belong.
const FEWEST_SHADED: usize = 9;
/// A sliding puzzle's empty cell.
const BLANK: Colour = 0;

pub struct Legend {
    notation: Notation,
    has_blank: bool,
    fills: BTreeMap<Colour, Rgb>,
}

impl Legend {
    pub fn new(instance: &Instance, notation: Notation) -> Self {
        let size = instance.size();
        let wanted = size.cells().filter_map(|cell| instance.wanted(cell));
        let colours: BTreeSet<Colour> = instance.start().flatten().copied().chain(wanted).collect();
        let all_differ = colours.len() >= size.area().max(FEWEST_SHADED);
        let fills = if all_differ || colours.len() > PALETTE.len() {
            shades(instance, &colours)
        } else {
            from_palette(&colours)
        };
        Self { notation, has_blank: instance.puzzle() == Puzzle::Sliding, fills }
    }

    /// Whether this is a free cell or the blank, which have no colour to show.
    pub fn is_hollow(&self, colour: Option<Colour>) -> bool {
        colour.is_none_or(|colour| self.has_blank && colour == BLANK)
    }

    pub fn fill(&self, colour: Option<Colour>) -> Rgb {
        colour.filter(|_| !self.is_hollow(colour)).map_or(NEUTRAL, |colour| self.fills[&colour])
    }

    /// The colour as the input wrote it. `None` is a free cell.
    pub fn label(&self, colour: Option<Colour>) -> String {
        match colour {
            None => "?".into(),
            Some(BLANK) if self.has_blank => "_".into(),
            Some(colour) => self.notation.label(colour),
        }
    }

    /// The characters in the longest label.
    pub fn label_width(&self) -> usize {
        self.label(self.fills.keys().next_back().copied()).len()
    }
}

/// Colour N gets the N-th fill if every colour has one, and else they take the fills in order.
fn from_palette(colours: &BTreeSet<Colour>) -> BTreeMap<Colour, Rgb> {
    let own_fill =
        |&colour: &Colour| Some((colour, *PALETTE.get(colour.checked_sub(1)? as usize)?));
    let own_fills: Option<_> = colours.iter().map(own_fill).collect();
    own_fills.unwrap_or_else(|| colours.iter().copied().zip(PALETTE).collect())
}

/// Shades each colour by its cell in the target, so that a solved board is a smooth gradient.
fn shades(instance: &Instance, colours: &BTreeSet<Colour>) -> BTreeMap<Colour, Rgb> {
    let mut fills: BTreeMap<_, _> = colours.iter().map(|&colour| (colour, NEUTRAL)).collect();
    for cell in instance.size().cells() {
        if let Some(colour) = instance.wanted(cell) {
            fills.insert(colour, shade(instance.size(), cell));
        }
    }
    fills
}

/// Salmon at the top left, turning yellow to the right and blue downwards.
fn shade(size: Size, cell: Cell) -> Rgb {
    let band = |place: u16, side: usize| {
        ((usize::from(place) - 1) * (BANDS - 1) / (side - 1).max(1)) as u8
    };
    let down = band(cell.row, size.rows);
    let across = band(cell.col, size.cols);
    [255 - 18 * down, 150 + 13 * across, 130 + 17 * down]
}
