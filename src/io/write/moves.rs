//! Answers for people: a line for each instance, such as `2,6 D L UR` or `1,1cw 2,1ccw`.

use super::cells::TurnStyle;
use super::output::Output;
use super::snippet::Snippet;
use crate::io::Notation;
use crate::model::{Answer, Moves};

static FURTHER_TURNS: TurnStyle = TurnStyle::new(" ", ",", "cw", "ccw");

/// In the order of `Step::ALL`.
const STEPS: [Snippet; 8] = [
    Snippet::new(" U"),
    Snippet::new(" UR"),
    Snippet::new(" R"),
    Snippet::new(" DR"),
    Snippet::new(" D"),
    Snippet::new(" DL"),
    Snippet::new(" L"),
    Snippet::new(" UL"),
];

pub(super) fn write_answer(out: &mut Output, answer: &Answer, notation: Notation) {
    match answer {
        Answer::Solved(solution) => write_moves(out, &solution.moves),
        Answer::Impossible(reason) => {
            out.text("impossible: ");
            out.text(&notation.explain(reason));
        }
    }
    out.text("\n");
}

fn write_moves(out: &mut Output, moves: &Moves) {
    match moves {
        Moves::Drag(path) => {
            out.cell(path.first, ",");
            for step in &path.steps {
                out.snippet(STEPS[step.index()]);
            }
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
