//! Good input in every form.

use crate::io::ReadOptions;
use crate::model::Order;

/// An input: what comes once, with `N` for the count, and what may come many times.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    opening: &'static str,
    pub body: &'static str,
    pub instances: usize,
    starts_only: bool,
}

const fn pairs(opening: &'static str, body: &'static str, instances: usize) -> Seed {
    Seed { opening, body, instances, starts_only: false }
}

const fn starts(opening: &'static str, body: &'static str, instances: usize) -> Seed {
    Seed { opening, body, instances, starts_only: true }
}

pub const SEEDS: &[Seed] = &[
    pairs("", "2 3\n1 2 3\n4 5 60\n2 3 60\n1 4 5\n1 2\n7 8\n8 7\n", 2),
    pairs(
        "",
        " 1 3\n12345 7 99999999\n\n7 . 12345\n# puzzle: sliding\n1 2 x 4 4 _\n# puzzle: beads\n",
        2,
    ),
    pairs(
        "Title\r\n# puzzle: rotation\r\nN\r\n",
        "2,2,\r\n1;2\r\n3;4\r\n3 1\r\n4 2\r\n1 1 5 5\r\n",
        2,
    ),
    pairs("N\n", "\n4 1 3 5 2 6 7 8 9\n1 2 3 4 5 6 7 8 9\n", 1),
    pairs("N\r\n", "4 1 3\r\n5 2 6\r\n7 8 9\r\n1 2 3 4 5 6 7 8 9 \r\n", 1),
    pairs(
        "N\n",
        "4 10 3 5 2 6 7 8 9\n10 2 3 4 5 6 7 8 9 \n4 1 3 5 2 6 7 8 300\r1 2 3 4 5 6 7 8 300\n",
        2,
    ),
    pairs("", "2 4 3\n1 8 5\n7 9 6\n\n1 2 3\n4 5 6\n7 8 9\n", 1),
    pairs("N\n", "413526789\n123456789\n413526789 1 2 3 4 5 6 7 8 9\n", 2),
    starts("N\n", "2 5 3\n1 4 6\n7 8 9\n\n", 1),
    starts("# puzzle: sliding\n", "3\n 1 5 2\n 4 x 3\n 7 8 6\n1 5 2 4 0 3 7 8 6\n", 2),
    starts("", "1. 1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n", 1),
    starts("", "2 3\n3 1 2\n6 5 4\n", 1),
    pairs(
        "",
        "{\"id\":\"é\\\"\",\"start\":[[1,2]],\"target\":[[2,null]],\"hold\":[1,2],\"Beam\":3}\n# puzzle: rotation\n\
         {\"start\":[[1,2],[3,44]],\"target\":\"sorted\",\"orientation\":[[0,1],[2,3]],\"time_limit\":0.5}\n\
         # puzzle: beads\n",
        2,
    ),
    pairs(
        "",
        "[\n {\n  \"start\": [[1, 2]],\n  \"target\": [[2, 1]], \"id\": {\"a\": []}\n }\n]\n",
        1,
    ),
    pairs(
        "",
        "3x2n2:4,1,3,5,2,6\nhttps://example.org/twiddle.html#2n2o:2u1l4d3r\n2x2:1,2,0,3\n",
        3,
    ),
    pairs(
        "",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :7:Twiddle\n\
         PARAMS  :5:2x2n2\nCPARAMS :5:2x2n2\nDESC    :7:3,1,4,2\nNSTATES :1:1\nSTATEPOS:1:1\n",
        1,
    ),
    pairs(
        "",
        "RBGLDHJPRBGLDHJPRBGL https://pad.dawnglare.com/?patt=BRGLDHJPRBGLDHJPRBGL&height=4&width=5\n",
        1,
    ),
    pairs("", "rbgld\nhjpmx\nzrbgl\nrrbbg\n\nRRRR./...../.???./.....\n", 1),
    starts("", "01234567012345670123\nhttps://example.org/?layout=01234567012345670123\n", 2),
];

impl Seed {
    pub fn text(&self, repeats: usize) -> Vec<u8> {
        let opening = self.opening.replace('N', &(repeats * self.instances).to_string());
        (opening + &self.body.repeat(repeats)).into_bytes()
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions { target: self.starts_only.then_some(Order::Sorted), ..ReadOptions::default() }
    }
}
