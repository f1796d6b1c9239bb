//! Measures BFS, A* and `auto` on the same instances.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::time::Instant;

use gridturn::{Error, Instance, Options, Puzzle, Recipe, Search, Size, Solver};

#[derive(Clone, Default)]
pub struct Counts {
    pub searches: u64,
    pub expanded: u64,
}
use gridturn::verify;

/// The searches and their names. Ratios are taken to the first.
pub const SEARCHES: [(Search, &str); 3] =
    [(Search::Bfs, "bfs"), (Search::AStar, "astar"), (Search::Auto, "auto")];

/// All that was measured on the instances of one size from one source.
pub struct Case {
    /// The file, or the suite's kind of board.
    pub name: String,
    pub size: Size,
    pub instances: u64,
    /// In the order of [`SEARCHES`].
    pub totals: [Totals; 3],
}

/// One search's sums over the instances of a case.
#[derive(Clone, Default)]
pub struct Totals {
    /// For each round.
    pub seconds: Vec<f64>,
    pub counts: Counts,
    pub moves: u64,
}

pub struct Comparison {
    solvers: [Solver; 3],
    rounds: usize,
    pub cases: Vec<Case>,
}

impl Comparison {
    pub fn new(rounds: usize) -> Self {
        let solvers = SEARCHES.map(|(search, _)| {
            let mut options = Options::default();
            options.search = search;
            Solver::new(options)
        });
        Self { solvers, rounds, cases: Vec::new() }
    }

    /// Measures bead instances, adding them to the cases of this name.
    pub fn add(&mut self, name: &str, instances: &mut [Instance]) -> Result<(), Error> {
        instances.sort_by_key(|instance| instance.size());
        instances
            .chunk_by(|one, other| one.size() == other.size())
            .try_for_each(|alike| self.add_alike(name, alike))
    }

    fn add_alike(&mut self, name: &str, instances: &[Instance]) -> Result<(), Error> {
        let size = instances[0].size();
        let mut same_name =
            self.cases.iter().enumerate().rev().take_while(|(_, case)| case.name == name);
        let place = same_name
            .find(|(_, case)| case.size == size)
            .map_or(self.cases.len(), |(place, _)| place);
        if place == self.cases.len() {
            let totals = Totals { seconds: vec![0.0; self.rounds], ..Totals::default() };
            self.cases.push(Case {
                name: name.into(),
                size,
                instances: 0,
                totals: std::array::from_fn(|_| totals.clone()),
            });
        }
        let case = &mut self.cases[place];
        case.instances += instances.len() as u64;
        // The pass that counts and replays is not timed. It also warms each solver up.
        for (solver, totals) in self.solvers.iter_mut().zip(&mut case.totals) {
            for instance in instances {
                let (answer, statistics) = solver.solve_counting(instance)?;
                totals.counts.searches += statistics.routes;
                totals.counts.expanded += statistics.nodes;
                verify(instance, &answer)?;
                totals.moves += answer.solution().map_or(0, |solution| solution.moves());
                solver.recycle(answer);
            }
        }
        // The searches take turns, so that a noisy moment hits them all.
        for round in 0..self.rounds {
            for (solver, totals) in self.solvers.iter_mut().zip(&mut case.totals) {
                let began = Instant::now();
                for instance in instances {
                    let answer = black_box(solver.solve(instance)?);
                    solver.recycle(answer);
                }
                totals.seconds[round] += began.elapsed().as_secs_f64();
            }
        }
        Ok(())
    }

    /// Measures the built-in suite.
    pub fn add_suite(&mut self, rules: gridturn::Rules) -> Result<(), Error> {
        /// Each case has about this many cells, and so takes some milliseconds.
        const CELLS: usize = 10_000;
        const SQUARES: &[(usize, usize)] =
            &[(5, 6), (10, 10), (20, 20), (30, 30), (50, 50), (100, 100)];
        const STRIPS: &[(usize, usize)] = &[(2, 30), (2, 150), (5, 180), (10, 300)];
        let kinds = [
            ("distinct", 0, SQUARES),
            ("6 colours", 6, SQUARES),
            ("2 colours", 2, SQUARES),
            ("distinct strips", 0, STRIPS),
        ];
        for (name, colours, sizes) in kinds {
            for &(rows, cols) in sizes {
                let mut recipe = Recipe::new(Puzzle::Beads);
                recipe.rows = rows;
                recipe.cols = cols;
                recipe.colours = NonZeroU32::new(colours);
                recipe.neighbours = rules.neighbours;
                recipe.hold = rules.hold;
                let instances =
                    (0..CELLS.div_ceil(rows * cols) as u64).map(|index| recipe.instance(index));
                self.add(name, &mut instances.collect::<Result<Vec<_>, _>>()?)?;
            }
        }
        Ok(())
    }
}
