//! A fill for each colour. All are light, so that the dark label on top always reads.

use std::collections::BTreeMap;

use gridturn::Colour;

use super::Boards;

pub type Rgb = [u8; 3];

/// The first eight are those that players know colours 1 to 8 by.
const FEW: [Rgb; 12] = [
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
    [240, 240, 240],
];
/// Many colours are shaded by where they belong, in this many bands each way.
const BANDS: usize = 8;

pub struct Fills(BTreeMap<Colour, Rgb>);

impl Fills {
    pub fn new(boards: &Boards) -> Self {
        let size = boards.size;
        let mut fills: BTreeMap<Colour, Rgb> =
            boards.start.iter().map(|&colour| (colour, FEW[11])).collect();
        for (cell, &colour) in size.cells().zip(&boards.target) {
            let band = |place: u16, side: usize| {
                ((usize::from(place) - 1) * (BANDS - 1) / (side - 1).max(1)) as u8
            };
            let (down, right) = (band(cell.row, size.rows), band(cell.col, size.cols));
            fills.insert(colour, [255 - 18 * down, 150 + 13 * right, 130 + 17 * down]);
        }
        if fills.len() <= FEW.len() {
            let by_number = fills.keys().all(|&colour| (1..=FEW.len() as Colour).contains(&colour));
            for (place, (&colour, fill)) in fills.iter_mut().enumerate() {
                *fill = FEW[if by_number { colour as usize - 1 } else { place }];
            }
        }
        Self(fills)
    }

    pub fn of(&self, colour: Colour) -> Rgb {
        self.0[&colour]
    }

    /// The length of the longest label.
    pub fn digits(&self) -> usize {
        self.0.keys().next_back().map_or(1, |colour| colour.to_string().len())
    }
}
