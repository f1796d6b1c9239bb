//! Judges three players' drags, and compares those that work with the shortest.
//!
//! `cargo run --example judge_moves`

use gridturn::{Cell, Effort, Error, Instance, Neighbours, Options, Solution, Solver, verify};

fn main() -> Result<(), Error> {
    let start = [[1, 2], [3, 4]];
    let target = [[2, 4], [3, 1]];
    let instance = Instance::beads(&start, &target)?.with_neighbours(Neighbours::Four);

    let mut options = Options::default();
    options.effort = Effort::Optimal;
    let best = Solver::new(options).solve(&instance)?;
    let fewest = best.solution().expect("this board can be solved").moves();

    let drags: [&[(u16, u16)]; 3] =
        [&[(1, 1), (2, 1), (1, 1), (1, 2), (2, 2)], &[(1, 1), (2, 2)], &[(1, 1), (1, 2)]];
    for drag in drags {
        let solution = Solution::from_path(drag.iter().map(|&(row, col)| Cell::new(row, col)))?;
        let moves = solution.moves();
        match verify(&instance, &solution.into()) {
            Ok(()) => println!("solved in {moves} moves, where {fewest} would do"),
            Err(error) => println!("rejected: {error}"),
        }
    }
    Ok(())
}
