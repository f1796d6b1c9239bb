//! Answers for people: a line for each instance, such as `2,6 D L UR` or `1,1cw 2,1ccw`.

use super::cells::TurnStyle;
use super::output::Output;
use super::snippet::Snippet;
use crate::io::Notation;
use crate::model::{Answer, Moves, Step};

static FURTHER_TURNS: TurnStyle = TurnStyle::new(" ", ",", "cw", "ccw");

/// What stands before the reason why there is no solution.
pub(crate) const IMPOSSIBLE_PREFIX: &str = "impossible:";

/// In the order of `Step::ALL`.
pub(crate) const STEP_NAMES: [&str; 8] = ["U", "UR", "R", "DR", "D", "DL", "L", "UL"];

/// Each step's name, after a space.
const STEPS: [Snippet; 8] = {
    let mut steps = [Snippet::new(" "); 8];
    let mut index = 0;
    while index < steps.len() {
        steps[index] = steps[index].then(STEP_NAMES[index]);
        index += 1;
    }
    steps
};

pub(super) fn write_answer(out: &mut Output, answer: &Answer, notation: Notation) {
    match answer {
        Answer::Solved(solution) => write_moves(out, &solution.moves),
        Answer::Impossible(reason) => {
            out.text(IMPOSSIBLE_PREFIX);
            out.text(" ");
            out.text(&notation.explain(reason));
        }
    }
    out.text("\n");
}

fn write_moves(out: &mut Output, moves: &Moves) {
    match moves {
        Moves::Drag(path) => {
            out.cell(path.first, ",");
            write_steps(out, &path.steps);
        }
        Moves::Turns(turns) => {
            if let Some((first, further)) = turns.split_first() {
                out.cell(first.cell, ",");
                out.text(first.sense());
                FURTHER_TURNS.write(out, further);
            }
        }
    }
}

fn write_steps(out: &mut Output, steps: &[Step]) {
    /// Steps are written a block at a time, so that one request for room serves them all.
    const BLOCK: usize = 256;
    for block in steps.chunks(BLOCK) {
        let room = out.room::<{ BLOCK * Snippet::CAPACITY }>();
        let mut len = 0;
        for step in block {
            len = STEPS[step.index()].write_at(room, len);
        }
        out.wrote(len);
    }
}
