//! How a target's tiles are split into parts, and which database serves each.
//!
//! A walk winds through the board in bands, and is cut into pieces of equal length. A piece less the
//! blank's cell is a part. The walk can start in any corner and go either way; the two that leave the
//! largest parts are the views. Only the 15-puzzle's large parts are listed, in [`FIFTEEN_VIEWS`].

use std::cmp::Reverse;

use super::LARGE_PART;
use super::cells::{Adjacency, CellSet};
use super::numbering::Scene;
use crate::model::{Cell, Size};
use crate::search::symmetry::Symmetry;

pub const MOST_VIEWS: usize = 2;
pub const MOST_PARTS: usize = 4;

const FIFTEEN: Size = Size::new(4, 4);
/// The views of the 15-puzzle, row by row, for a blank (`_`) in a corner, on a side and inside. Of
/// some dozens of compact splits that were tried on random boards, these are among those that left
/// the fewest nodes: under half as many as the walk's, but for a blank inside.
const FIFTEEN_VIEWS: [[&[u8; 16]; MOST_VIEWS]; 3] = [
    [b"_aaaaaacbbbcbbbc", b"_abbaabbaabbaccc"],
    [b"a_aaaaacbbbcbbbc", b"c_ccaabbaabbaabb"],
    [b"aaaaa_accbbbcbbb", b"aacca_bbaabbacbb"],
];

/// What a database is for: the scene in which a part's tiles are home, on a board that is no taller
/// than wide.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub size: Size,
    pub home: Scene,
}

/// The views of a target whose blank is in `blank`. Each is a list of parts, as target cells.
pub fn views(size: Size, blank: usize, part_cells: usize) -> Vec<Vec<CellSet>> {
    let listed = (size == FIFTEEN && part_cells == LARGE_PART).then(|| listed_views(blank));
    listed.unwrap_or_else(|| walked_views(size, blank, part_cells))
}

fn listed_views(blank: usize) -> Vec<Vec<CellSet>> {
    for symmetry in Symmetry::all() {
        let images: Vec<usize> = symmetry.indices(FIFTEEN).collect();
        let Some(views) = FIFTEEN_VIEWS.iter().find(|views| views[0][images[blank]] == b'_') else {
            continue;
        };
        let part = |view: &[u8; 16], letter| {
            (0..view.len()).filter(|&cell| view[images[cell]] == letter).collect()
        };
        return views.iter().map(|view| b"abc".map(|letter| part(view, letter)).into()).collect();
    }
    unreachable!("every cell is a mirror image of a listed one")
}

fn walked_views(size: Size, blank: usize, part_cells: usize) -> Vec<Vec<CellSet>> {
    let mut views: Vec<Vec<CellSet>> = Vec::new();
    for symmetry in Symmetry::laying_flat(size) {
        let flat = symmetry.size(size);
        let on_board = |cell| size.index(symmetry.inverse().cell(flat, cell));
        let walk: Vec<usize> = walk(flat).into_iter().map(on_board).collect();
        let part = |piece: &[usize]| piece.iter().copied().filter(|&cell| cell != blank).collect();
        let mut parts: Vec<CellSet> = walk.chunks(part_cells).map(part).collect();
        parts.retain(|part| part.len() > 0);
        parts.sort_unstable();
        assert!(parts.len() <= MOST_PARTS, "a node has room for every part");
        if !views.contains(&parts) {
            views.push(parts);
        }
    }
    // A database sees how any two of its tiles hinder each other.
    let pairs = |parts: &[CellSet]| parts.iter().map(|part| part.len().pow(2)).sum::<usize>();
    views.sort_by_key(|parts| Reverse(pairs(parts)));
    views.truncate(MOST_VIEWS);
    views
}

/// The cells of a flat board: band after band, there and back; and in a band, down and up.
fn walk(size: Size) -> Vec<Cell> {
    let band_rows = if size.rows.is_multiple_of(2) { 2 } else { size.rows };

    let there_or_back = |lap: usize, line: usize, lines: usize| {
        if lap.is_multiple_of(2) { line } else { lines - 1 - line }
    };
    let mut walk = Vec::new();
    for band in 0..size.rows / band_rows {
        for column in 0..size.cols {
            for line in 0..band_rows {
                let row = band * band_rows + there_or_back(column, line, band_rows);
                let col = there_or_back(band, column, size.cols);
                walk.push(size.cell(row * size.cols + col));
            }
        }
    }
    walk
}

/// The pattern of a part, and for each cell of the board its index in the pattern. Of all the part's
/// mirror images the least is taken, so that they share one database.
pub fn pattern_of(size: Size, part: CellSet, blank: usize) -> (Pattern, Vec<usize>) {
    let region = Adjacency::new(size).region(blank, part);
    let images = Symmetry::laying_flat(size).map(|symmetry| {
        let indices: Vec<usize> = symmetry.indices(size).collect();
        let image = |set: CellSet| set.cells().map(|cell| indices[cell]).collect();
        let home = Scene { cells: image(part), region: image(region) };
        (Pattern { size: symmetry.size(size), home }, indices)
    });
    let least = images.min_by_key(|(pattern, _)| (pattern.home.cells, pattern.home.region));
    least.expect("every board can be laid flat")
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::beads::sliding::numbering::Numbering;

    /// With no hold, one target may need the databases of every cell for the blank.
    #[test]
    fn views_cover_the_tiles_and_a_shapes_databases_total_under_256_mib() {
        for [rows, cols] in [[2, 2], [3, 2], [2, 5], [2, 7], [8, 2], [3, 4], [5, 3], [4, 4]] {
            let size = Size::new(rows, cols);
            let mut homes = HashSet::new();
            for blank in 0..size.area() {
                for parts in views(size, blank, LARGE_PART) {
                    let mut tiles: Vec<usize> =
                        parts.iter().flat_map(|part| part.cells()).collect();
                    tiles.sort_unstable();
                    assert!(tiles.into_iter().eq((0..size.area()).filter(|&cell| cell != blank)));
                    let patterns = parts.iter().map(|&part| pattern_of(size, part, blank).0);
                    homes
                        .extend(patterns.map(|Pattern { home, .. }| [home.cells.0, home.region.0]));
                }
            }
            let mut states = HashMap::new();
            let mut bytes = 0;
            for [cells, _] in homes {
                bytes += *states.entry(CellSet(cells).len()).or_insert_with_key(|&tiles| {
                    let numbering = Numbering::new(size, tiles);
                    numbering.scenes().len() * numbering.orders()
                });
            }
            assert!(bytes <= 256 << 20, "{size}: {bytes}");
        }
    }
}
